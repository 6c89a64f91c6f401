"""Runs many calls of the high-level API in one kernel, each on a freshly loaded UB."""

import re

import ml_dtypes
import numpy as np

from tests.support import run_source

F16, F32, BF16 = np.float16, np.float32, ml_dtypes.bfloat16
TYPES = {
    "float16": "half",
    "float32": "float",
    "bfloat16": "bfloat16_t",
    "bool": "bool",
    "float8_e4m3fn": "fp8_e4m3fn_t",
}
TOLERANCES = {"float16": 2e-3, "bfloat16": 1e-2, "float32": 2e-6}
ARCHS = ("2201", "3510")
random = np.random.default_rng(6)


def uniform(shape, dtype=F32, low=-3, high=3):
    return random.uniform(low, high, shape).astype(dtype)


def wide(*arrays):
    found = [each.astype(np.float64) for each in arrays]
    return found[0] if len(found) == 1 else found


def padded(values, pitch):
    """Rows whose padding is not compared."""
    result = np.ma.masked_all((*values.shape[:-1], pitch), values.dtype)
    result[..., : values.shape[-1]] = values
    return result


class Out:
    """An operand that is written. `expected` may be masked, and `initial` is what it holds before."""

    def __init__(self, expected, dtype=None, initial=None, tolerance=None):
        self.expected = np.ma.asarray(expected)
        self.dtype = np.dtype(dtype or self.expected.dtype)
        self.initial = np.full(self.expected.shape, 7, self.dtype) if initial is None else initial
        self.tolerance = TOLERANCES.get(self.dtype.name, 0) if tolerance is None else tolerance


class Case:
    """`code` sees `tmp`, and each operand as a LocalTensor.

    Code before an `@` runs on the host: `tmp` is cut down to the `least` that it sets, and a tiling `t` is passed on.
    """

    def __init__(self, code, **operands):
        self.code, self.operands = code, operands


PROLOGUE = """
#include "acl/acl.h"
#include "data_utils.h"
#include "kernel_operator.h"
#include "tiling/tiling_api.h"
using namespace AscendC;
#define SHAPE(...) ge::Shape(std::vector<int64_t>{__VA_ARGS__})
#define PLATFORM (*platform_ascendc::PlatformAscendCManager::GetInstance())
"""


def check(folder, arch, cases, declarations=""):
    blob, lines, expectations, fields, planning = bytearray(), [], [], "", ""
    for at, case in enumerate(cases):
        host, _, code = case.code.rpartition("@")
        start, tensors, tiling = len(blob), f"tmp.SetSize(plans.least{at}); ", re.search(r"(\w+Tiling) t;", host)
        fields += f"uint32_t least{at}; "
        planning += f"{{ uint32_t most, least = 65536; {host} plans.least{at} = least; "
        if tiling:
            fields += f"{tiling[1]} t{at}; "
            planning += f"plans.t{at} = t; "
            tensors += f"auto t = plans.t{at}; "
        planning += "}\n"
        for name, operand in case.operands.items():
            array = operand.initial if isinstance(operand, Out) else operand
            kind = TYPES.get(array.dtype.name, f"{array.dtype.name}_t")
            tensors += (
                f"auto {name} = ub[{len(blob) - start}].ReinterpretCast<{kind}>(); {name}.SetSize({array.size}); "
            )
            if isinstance(operand, Out):
                expectations.append((f"{name} of {case.code}", len(blob), operand))
            blob += array.tobytes() + bytes(-array.nbytes % 32)
        size = len(blob) - start
        lines.append(
            f"{{ DataCopy(ub, in[{start}], {size}); PipeBarrier<PIPE_ALL>(); auto tmp = spare; {tensors}\n{code}\n"
            f"PipeBarrier<PIPE_ALL>(); DataCopy(out[{start}], ub, {size}); PipeBarrier<PIPE_ALL>(); }}"
        )
    body = "\n".join(lines)
    source = f"""{PROLOGUE}{declarations}
    struct Plans {{ {fields} }};
    __global__ __vector__ void calls(GM_ADDR x, GM_ADDR y, Plans plans) {{
        TPipe pipe; TBuf<> operands, scratch; GlobalTensor<uint8_t> in, out;
        pipe.InitBuffer(operands, 65536); pipe.InitBuffer(scratch, 65536);
        auto ub = operands.Get<uint8_t>(), spare = scratch.Get<uint8_t>();
        in.SetGlobalBuffer(x); out.SetGlobalBuffer(y);
        {body}
    }}
    int main() {{
        Plans plans; size_t size = {len(blob)}; std::vector<uint8_t> bytes(size); uint8_t *x, *y;
        {planning}
        aclInit(nullptr); aclrtSetDevice(0); ReadFile("{folder}/x.bin", size, bytes.data(), size);
        aclrtMalloc((void**)&x, size, ACL_MEM_MALLOC_HUGE_FIRST); aclrtMalloc((void**)&y, size, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(x, size, bytes.data(), size, ACL_MEMCPY_HOST_TO_DEVICE);
        calls<<<1, nullptr, nullptr>>>(x, y, plans);
        aclrtSynchronizeDevice(); aclrtMemcpy(bytes.data(), size, y, size, ACL_MEMCPY_DEVICE_TO_HOST);
        return !WriteFile("{folder}/y.bin", bytes.data(), size);
    }}"""
    (folder / "x.bin").write_bytes(blob)
    run_source(folder, source, target=arch).clean()
    found = (folder / "y.bin").read_bytes()
    for label, offset, out in expectations:
        actual = np.frombuffer(found, out.dtype, out.expected.size, offset).reshape(out.expected.shape)
        compared = ~np.ma.getmaskarray(out.expected)
        if out.dtype.kind in "biu" and not out.tolerance:
            np.testing.assert_array_equal(actual[compared], out.expected.data[compared], label)
        else:
            pair = wide(actual[compared], out.expected.data[compared])
            np.testing.assert_allclose(*pair, rtol=out.tolerance, atol=out.tolerance, err_msg=label)
