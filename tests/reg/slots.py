"""Runs many vector functions in one kernel. Each reads the arrays below, and writes to a slot of its own, `out`."""

import re
from typing import NamedTuple

import ml_dtypes
import numpy as np
import pytest

from tests.support import run_source

SLOT, UNTOUCHED = 1024, 0xAA
_random = np.random.default_rng(7)
TYPES = {
    "float": np.float32,
    "half": np.float16,
    "bfloat16_t": ml_dtypes.bfloat16,
    **{f"{sign}int{bits}_t": np.dtype(f"{sign}int{bits}").type for sign in ("", "u") for bits in (8, 16, 32, 64)},
}


def _values(dtype):
    count = SLOT // np.dtype(dtype).itemsize
    if np.dtype(dtype).kind in "iu":
        return _random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype)
    return _random.uniform(-9, 9, count).astype(dtype)


DATA = {name: _values(dtype) for name, dtype in TYPES.items()}


def operands(type):
    """What the registers `a`, `b` and `d` hold at first."""
    return DATA[type].reshape(4, -1)[:3]


class Case(NamedTuple):
    """`code` has `T`, its array `in`, `N` lanes, and the masks `all`, `tail` (the first 13) and `third` (every third).

    Unless it uses `out` itself, `d` is stored afterwards. Only `expected`'s bytes may be written.
    """

    type: str
    code: str
    expected: np.ndarray
    rtol: float = 0


def _function(number, case):
    return f"""__simd_vf__ void case{number}(__ubuf__ {case.type}* in, __ubuf__ {case.type}* out) {{
    using T = {case.type}; constexpr int N = 256 / sizeof(T);
    RegTensor<T> a, b, d, e; LoadAlign(a, in); LoadAlign(b, in + N); LoadAlign(d, in + 2 * N);
    uint32_t n = 13; MaskReg m, k, all = CreateMask<T>(), tail = UpdateMask<T>(n), third = CreateMask<T, MaskPattern::M3>();
    {case.code}; {"" if "out" in re.findall("[a-zA-Z]+", case.code) else "StoreAlign(out, d, all);"}
}}"""


def run_cases(folder, cases, prelude=""):
    start = len(DATA) * SLOT
    image = np.concatenate(
        [*(each.view(np.uint8) for each in DATA.values()), np.full(len(cases) * SLOT, UNTOUCHED, np.uint8)]
    )
    calls = "\n".join(
        f"asc_vf_call<case{number}>((__ubuf__ {case.type}*){list(DATA).index(case.type) * SLOT}, "
        f"(__ubuf__ {case.type}*){start + number * SLOT});"
        for number, case in enumerate(cases)
    )
    functions = "\n".join(map(_function, range(len(cases)), cases))
    source = f"""#include "kernel_operator.h"
using namespace AscendC; using namespace AscendC::Reg;
template <class U, class R> __simd_callee__ RegTensor<U>& as(R& reg) {{ return (RegTensor<U>&)reg; }}
{prelude}
{functions}
__global__ __vector__ void run(__gm__ uint8_t* x, __gm__ uint8_t* y) {{
    GlobalTensor<uint8_t> xs, ys; xs.SetGlobalBuffer(x); ys.SetGlobalBuffer(y);
    LocalTensor<uint8_t> ub(TPosition::VECCALC, 0, {len(image)});
    DataCopy(ub, xs, {len(image)}); PipeBarrier<PIPE_ALL>(); SetVectorMask<half>(0x3, 0x105);
    {calls}
    PipeBarrier<PIPE_ALL>(); DataCopy(ys, ub, {len(image)});
}}"""
    result = run_source(folder, source, target="3510", inputs={"x": image}, outputs={"y": f":uint8:{len(image)}"})
    return result.clean().outputs["y"][start:].reshape(-1, SLOT)


def check(slot, case):
    expected = np.ascontiguousarray(case.expected).ravel()
    found = slot[: expected.nbytes].view(expected.dtype)
    if case.rtol:
        np.testing.assert_allclose(found.astype(np.float64), expected.astype(np.float64), case.rtol)
    else:
        assert found.tobytes() == expected.tobytes(), (found, expected)
    assert (slot[expected.nbytes :] == UNTOUCHED).all()


def suite(cases, prelude=""):
    """A module's fixture and its test."""

    @pytest.fixture(scope="module")
    def slots(tmp_path_factory):
        return run_cases(tmp_path_factory.mktemp("reg"), cases, prelude)

    @pytest.mark.parametrize("number", range(len(cases)), ids=[f"{each.type}: {each.code}" for each in cases])
    def test(slots, number):
        check(slots[number], cases[number])

    return slots, test


def tail(values, others=0):
    return np.where(np.arange(len(values)) < 13, values, others).astype(values.dtype)


def third(values, others=0):
    return np.where(np.arange(len(values)) % 3 == 0, values, others).astype(values.dtype)


def blank(type, count):
    """Elements of a slot that nothing has written."""
    return np.full(SLOT, UNTOUCHED, np.uint8).view(TYPES[type])[:count]


def padded(values, count):
    return np.pad(values, (0, count - len(values)))


def woven(*parts):
    return np.stack(parts, 1).ravel()
