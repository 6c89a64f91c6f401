"""Builds one kernel from many cases, as compiling costs more than running."""

import re
from typing import NamedTuple

import numpy as np

from tests.support import run_source

random = np.random.default_rng(7)

PREAMBLE = """
#include "kernel_operator.h"
#include "lib/matmul_intf.h"
using namespace AscendC;
using P = TPosition;
using F = CubeFormat;
template <class T, bool transposed = false> using Nd = MatmulType<P::GM, F::ND, T, transposed>;
template <class T, bool transposed = false> using Nz = MatmulType<P::GM, F::NZ, T, transposed>;
template <class T> using InUb = MatmulType<P::VECIN, F::ND, T>;
using Plain = Matmul<Nd<half>, Nd<half>, Nd<float>>;

template <class T> __aicore__ GlobalTensor<T> at(GM_ADDR address)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T*)address);
    return tensor;
}
__aicore__ inline TCubeTiling tiled(int m, int n, int k, int baseM = 16, int baseN = 32, int baseK = 32)
{
    TCubeTiling t;
    t.M = t.singleCoreM = m; t.N = t.singleCoreN = n; t.Ka = t.Kb = t.singleCoreK = k;
    t.baseM = baseM; t.baseN = baseN; t.baseK = baseK; t.stepM = t.stepN = t.isBias = 1;
    return t;
}
#define START(tiling, ...) __VA_ARGS__ mm; TCubeTiling t = tiling; REGIST_MATMUL_OBJ(pipe, GetSysWorkSpacePtr(), mm, &t)
#define HALVES mm.SetTensorA(at<half>(a)); mm.SetTensorB(at<half>(b))
"""


class Case(NamedTuple):
    """`body` is that of a function of the inputs and `c`, which starts as zeros. `before` precedes that function."""

    body: str
    inputs: dict
    expected: np.ndarray
    before: str = ""


def small(*shape, dtype=np.float16):
    """Whole numbers, whose products and sums are exact in any order."""
    return random.integers(-4, 5, shape).astype(dtype)


def product(a, b, dtype=np.float32):
    return (a.astype(np.float64) @ b.astype(np.float64)).astype(dtype)


def nz(matrix, width):
    return np.ascontiguousarray(matrix.reshape(len(matrix), -1, width).transpose(1, 0, 2))


def run_cases(folder, cases, kind, target, blocks=1, **options):
    """`kind` is the kernel's attribute. Each case has a scope, and so a registration, of its own."""
    source, calls, inputs, outputs = "#define ASCENDC_CUBE_ONLY\n" * (kind == "__cube__") + PREAMBLE, "", {}, {}
    for name, case in cases.items():
        given = {**case.inputs, "c": np.zeros_like(case.expected)}
        inputs |= {f"{name}_{key}": np.ascontiguousarray(value).view(np.uint8).ravel() for key, value in given.items()}
        outputs[f"{name}_c"] = ""
        parameters = "".join(f", GM_ADDR {key}" for key in given)
        source += f"{case.before}\n__aicore__ inline void {name}(TPipe* pipe{parameters})\n{{\n{case.body}\n}}\n"
        calls += f"    {name}(&pipe{''.join(f', {name}_{key}' for key in given)});\n"
    parameters = ", ".join(f"GM_ADDR {name}" for name in inputs)
    source += f"__global__ {kind} void cases({parameters})\n{{\n    TPipe pipe;\n{calls}}}\n"
    outputs = {name: f":uint8:{len(inputs[name])}" for name in outputs}
    result = run_source(folder, source, target=target, blocks=blocks, inputs=inputs, outputs=outputs, **options)
    result.source = source
    return result


def check(result, cases):
    result.clean()
    for name, case in cases.items():
        found = result.outputs[f"{name}_c"].view(case.expected.dtype).reshape(case.expected.shape)
        np.testing.assert_array_equal(found, case.expected, err_msg=name)


def findings(result):
    """The code of each diagnostic, by the case whose function holds its line."""
    lines, found = result.source.splitlines(), {}
    for each in result.diagnostics:
        name = re.findall(r"inline void (\w+)\(TPipe", "\n".join(lines[: each.location.line]))[-1]
        found.setdefault(name, set()).add(each.code)
    return found
