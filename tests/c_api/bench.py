"""Runs many C API statements in one kernel, each with a row of UB for its result."""

from typing import NamedTuple

import numpy as np

from tests.support import run_source

ROW = 1024
"""The bytes of each input and of each result."""
C_TYPES = {"float16": "half", "float32": "float", "bfloat16": "bfloat16_t"}


def c_type(dtype):
    name = np.dtype(dtype).name
    return C_TYPES.get(name, name + "_t")


class Case(NamedTuple):
    code: str
    """It finds its inputs in UB under their names and in GM with the prefix gm_, and writes to the zeroed `out`."""
    expected: np.ndarray
    rtol: float = 0


def _source(inputs, cases, in_registers):
    pointers = "".join(
        f"__ubuf__ {c_type(each.dtype)}* {name} = (__ubuf__ {c_type(each.dtype)}*)(ub + {at * ROW});\n"
        for at, (name, each) in enumerate(inputs.items())
    )
    far = "".join(
        f"__gm__ {c_type(each.dtype)}* gm_{name} = (__gm__ {c_type(each.dtype)}*)(given + {at * ROW});\n"
        for at, (name, each) in enumerate(inputs.items())
    )
    reset = "" if in_registers else "asc_sync(); asc_init();"
    statements = "".join(
        f"{{ using T = {c_type(case.expected.dtype)}; __ubuf__ T* out = (__ubuf__ T*)(ub + {at * ROW}); {case.code}; }} {reset}\n"
        for at, case in enumerate(cases, len(inputs))
    )
    size = (len(inputs) + len(cases)) * ROW
    function = f"__simd_vf__ void compute(__ubuf__ uint8_t* ub) {{ {pointers} {statements} }}" if in_registers else ""
    return f"""#include "c_api/asc_simd.h"
{function}
__global__ __vector__ void kernel(__gm__ uint8_t* given, __gm__ uint8_t* y) {{
    asc_init();
    __ubuf__ uint8_t ub[{size}];
    asc_copy_gm2ub_sync(ub, given, {size});
    {"asc_vf_call<compute>(ub); asc_sync();" if in_registers else pointers + far + statements}
    asc_copy_ub2gm_sync(y, ub, {size});
}}"""


def check(folder, target, inputs, cases, in_registers=False, allowed=()):
    """Whatever a case does not expect must stay zero."""
    data = np.zeros((len(inputs) + len(cases), ROW), np.uint8)
    for row, each in zip(data, inputs.values(), strict=False):
        row[: each.nbytes] = each.view(np.uint8)
    source = _source(inputs, cases, in_registers)
    result = run_source(folder, source, target=target, inputs={"given": data}, outputs={"y": f":uint8:{data.size}"})
    assert result.status == "ok" and set(result.codes) <= set(allowed), result.report
    wrong = []
    for row, case in zip(result.outputs["y"].reshape(-1, ROW)[len(inputs) :], cases, strict=True):
        expected = np.ravel(case.expected)
        found, rest = row[: expected.nbytes].view(expected.dtype), row[expected.nbytes :]
        if rest.any() or not np.allclose(found.astype(float), expected.astype(float), case.rtol, 0):
            wrong.append(f"{case.code}: {found[:12]} for {expected[:12]}")
    assert not wrong, "\n".join(wrong)
