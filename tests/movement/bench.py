"""Runs many copies in one kernel, each between a known source and a known destination.

A case's formula is given both as arrays of its type, and changes the destination as the vendor's pages describe.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tests.support import run_source

SIZE = 4096
TYPES = {
    **{f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "half": "float16",
    "bfloat16_t": "bfloat16",
    "float": "float32",
    "double": "float64",
    "fp8_e4m3fn_t": "uint8",
    "hifloat8_t": "uint8",
    "fp4x2_e2m1_t": "uint8",
    "int4b_t": "uint8",
}
BY_SIZE = ("int8_t", "half", "float", "int64_t")

PRELUDE = """
#include "kernel_operator.h"
using namespace AscendC;
constexpr uint32_t SIZE = 4096;
template <class T> __aicore__ GlobalTensor<T> global(GM_ADDR at)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T*)at);
    return tensor;
}
template <class T> __aicore__ LocalTensor<T> local(TPosition position, uint32_t at)
{
    return LocalTensor<uint8_t>(position, at, SIZE).template ReinterpretCast<T>();
}
__aicore__ void meet() { PipeBarrier<PIPE_ALL>(); SyncAll<false>(); }
__aicore__ bool leads() { return GetSubBlockIdx() == 0; }
__aicore__ void prepare(GM_ADDR x, GM_ADDR y)
{
    for (uint32_t at = 0; at < 2 * SIZE; at += SIZE) {
        DataCopy(local<uint8_t>(TPosition::VECIN, at), global<uint8_t>(x + at), SIZE);
        DataCopy(local<uint8_t>(TPosition::A1, at), global<uint8_t>(x + at), SIZE);
    }
    meet();
    if (leads()) DataCopy(global<uint8_t>(y), local<uint8_t>(TPosition::VECIN, SIZE), SIZE);
    meet();
}
__aicore__ void saveUB(GM_ADDR y)
{
    if (leads()) DataCopy(global<uint8_t>(y), local<uint8_t>(TPosition::VECIN, SIZE), SIZE);
    meet();
}
__aicore__ void saveL1(GM_ADDR y)
{
#if __NPU_ARCH__ == 3510
    DataCopyL1ToUB(local<uint8_t>(TPosition::VECIN, SIZE), local<uint8_t>(TPosition::A1, SIZE), SIZE);
    meet();
    saveUB(y);
#else
    DataCopy(global<uint8_t>(y), local<uint8_t>(TPosition::A1, SIZE), SIZE);
    meet();
#endif
}
__aicore__ void saveGM(GM_ADDR) {}
"""


class Case(NamedTuple):
    path: str
    type: str
    code: str
    formula: Callable


def dtype_of(type):
    if type == "bfloat16_t":
        import ml_dtypes

        return np.dtype(ml_dtypes.bfloat16)
    return np.dtype(TYPES[type])


def _operand(memory, in_gm, in_local):
    position = {"UB": "VECIN", "L1": "A1"}.get(memory)
    return f"local<T>(TPosition::{position}, {in_local})" if position else f"global<T>({in_gm})"


def check(folder, arch, cases, warnings=()):
    body = ""
    for at, case in enumerate(cases):
        source, target = case.path.split(">")
        out = f"y + {at} * SIZE"
        body += f"prepare(x, {out});\n{{ using T = {case.type}; auto src = {_operand(source, 'x', 0)};"
        body += f" auto dst = {_operand(target, out, 'SIZE')};\nif (leads()) {{ {case.code} }} }}\n"
        body += f"meet(); save{target}({out});\n"
    data = np.random.default_rng(1).integers(0, 256, 2 * SIZE, np.uint8)
    data[1::2] &= 0xBF  # No float is then infinite or a NaN.
    kernel = f"{PRELUDE}__global__ __mix__(1, 2) void copies(GM_ADDR x, GM_ADDR y) {{\n{body}}}"
    outputs = {"y": f":uint8:{len(cases) * SIZE}"}
    result = run_source(folder, kernel, target=arch, blocks=1, inputs={"x": data}, outputs=outputs)
    assert (result.status, set(result.codes)) == ("ok", set(warnings)), result.report
    for case, found in zip(cases, np.asarray(result.outputs["y"]).reshape(-1, SIZE), strict=True):
        src, dst = data.copy().view(dtype_of(case.type)).reshape(2, -1)
        case.formula(dst, src)
        np.testing.assert_array_equal(found, dst.view(np.uint8), f"{case.path} of {case.type}: {case.code}")


def bursts(count, length, dst_step, src_step, dst_start=0, src_start=0):
    """All in bytes."""

    def formula(dst, src):
        for at in range(count):
            into, out_of = dst_start + at * dst_step, src_start + at * src_step
            dst.view(np.uint8)[into : into + length] = src.view(np.uint8)[out_of : out_of + length]

    return formula


def all_of(*formulas):
    return lambda dst, src: [formula(dst, src) for formula in formulas]


def run_lines(folder, arch, lines, kind="__vector__", **options):
    """A kernel that has `gm` and `out` in GM, `ub` and `l1`, all of half."""
    kernel = f"""{PRELUDE}__global__ {kind} void copies(GM_ADDR x, GM_ADDR y) {{
        auto gm = global<half>(x), out = global<half>(y);
        auto ub = local<half>(TPosition::VECIN, 0), l1 = local<half>(TPosition::A1, 0);
        {lines}
    }}"""
    options = {"blocks": 1, "inputs": {"x": np.arange(2048, dtype=np.float16)}, **options}
    return run_source(folder, kernel, target=arch, outputs={"y": ":float16:2048"}, **options)
