"""Fractal layouts written as NumPy reshapes, and a kernel that runs a list of statements on a cube core."""

import re

import ml_dtypes
import numpy as np

from tests.support import run_source

ARCHS = ("2201", "3510")
DTYPES = {
    "half": np.float16,
    "bfloat16_t": ml_dtypes.bfloat16,
    "float": np.float32,
    "int8_t": np.int8,
    "uint8_t": np.uint8,
    "int32_t": np.int32,
    "int4b_t": ml_dtypes.int4,
    "fp8_e4m3fn_t": ml_dtypes.float8_e4m3fn,
    "fp8_e5m2_t": ml_dtypes.float8_e5m2,
    "fp4x2_e2m1_t": ml_dtypes.float4_e2m1fn,
}

PRELUDE = """
#include "kernel_operator.h"
using namespace AscendC;

template <class T> __aicore__ GlobalTensor<T> Gm(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T*)address);
    return tensor;
}
template <class T> __aicore__ LocalTensor<T> At(TPosition position, int address = 0, int bytes = 32768) {
    return LocalTensor<uint8_t>(position, address, bytes).ReinterpretCast<T>();
}
template <class T> __aicore__ LocalTensor<T> InL1(GM_ADDR source, int bytes, int address = 0) {
    DataCopy(At<uint8_t>(TPosition::A1, address), Gm<uint8_t>(source), bytes);
    PipeBarrier<PIPE_ALL>();
    return At<T>(TPosition::A1, address);
}
__aicore__ void ToL0(TPosition position, GM_ADDR source, int bytes) {
    LoadData(At<uint8_t>(position), InL1<uint8_t>(source, bytes, 65536), {0, uint8_t(bytes / 512), 1, 0, 0, false, 0});
}
"""


def run(folder, arch, statements, outputs, kind="__cube__", preface="", **inputs):
    """A full barrier follows each statement. `L1<T>(x)` copies input x to L1, and `TO_A2(x)` and `TO_B2(x)` on to L0."""
    inputs = {name: raw(values) for name, values in inputs.items()}
    body = "".join(f"{each};\nPipeBarrier<PIPE_ALL>();\n" for each in statements)
    body = re.sub(r"TO_(\w2)\((\w+)\)", lambda m: f"ToL0(TPosition::{m[1]}, {m[2]}, {inputs[m[2]].size})", body)
    body = re.sub(r"\bL1(<\w+>)\((\w+)", lambda m: f"InL1{m[1]}({m[2]}, {inputs[m[2]].size}", body)
    body = re.sub(r"\b(A2|B2|CO1)(<\w+>)", r"At\2(TPosition::\1)", body)
    parameters = ", ".join(f"GM_ADDR {name}" for name in {**inputs, **outputs})
    source = f"{PRELUDE}{preface}\n__global__ {kind} void test({parameters}) {{\n{body}}}\n"
    bound = {name: f":{shape}" for name, shape in outputs.items()}
    return run_source(folder, source, target=arch, inputs=inputs, outputs=bound)


def is_nibble(values):
    return values.dtype in (ml_dtypes.int4, ml_dtypes.float4_e2m1fn)


def raw(values):
    data = np.ascontiguousarray(values).view(np.uint8).ravel()
    data = data[::2] & 15 | data[1::2] << 4 if is_nibble(values) else data
    return np.pad(data, (0, -data.size % 32))


def matrix(type, rows, columns, seed=0):
    """Small integers, whose products and sums are exact in every format."""
    return np.random.default_rng([rows, columns, seed]).integers(-4, 5, (rows, columns)).astype(DTYPES[type])


def c0(values):
    return 64 if is_nibble(values) else 32 // values.itemsize


def fractals(values, width=None):
    """By row of fractals, column of fractals, row and column. The padding is not zero, so that reading it shows."""
    width = width or c0(values)
    rows, columns = -(-values.shape[0] // 16), -(-values.shape[1] // width)
    padded = np.full((rows * 16, columns * width), 3, values.dtype)
    padded[: values.shape[0], : values.shape[1]] = values
    return padded.reshape(rows, 16, columns, width).transpose(0, 2, 1, 3)


def nz(values, width=None):
    return fractals(values, width).swapaxes(0, 1)


def for_l0a(arch, a):
    return fractals(a) if arch == "2201" else nz(a)


def product(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def sum_type(type):
    return "int32_t" if type.startswith("int") else "float"


def store(m, n, type="float", name="c"):
    return f"Fixpipe(Gm<{type}>({name}), CO1<{type}>, FixpipeParamsV220({n}, {m}, {-(-m // 16) * 16}, {n}, false))"


def mmad(type, m, n, k):
    return f"Mmad(CO1<{sum_type(type)}>, A2<{type}>, B2<{type}>, MmadParams({m}, {n}, {k}, 0, false, true))"


def check_operand(folder, arch, type, side, expected, statements, **inputs):
    """The statements should leave `expected` in L0A, or its transpose in L0B. A product with another matrix shows it."""
    other = matrix(type, 32, expected.shape[1], 1)
    a, b = (expected, other.T) if side == "A2" else (other, expected.T)
    (m, k), n = a.shape, b.shape[1]
    steps = [
        *statements,
        f"TO_{'B2' if side == 'A2' else 'A2'}(other)",
        mmad(type, m, n, k),
        store(m, n, sum_type(type)),
    ]
    image = nz(other) if side == "A2" else for_l0a(arch, other)
    result = run(folder, arch, steps, {"c": f"{sum_type(type)}:{m}x{n}"}, other=image, **inputs).clean()
    np.testing.assert_array_equal(result.outputs["c"], product(a, b))
