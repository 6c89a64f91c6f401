"""Mathematics and activations, against float64 formulas, with the least scratch space that the host states."""

import math

import numpy as np
import pytest

from tests.adv.cases import BF16, F16, F32, Case, Out, check, padded, random, uniform, wide

N = 40


def each(function):
    return np.vectorize(function, otypes=[float])


def tanh_gelu(x):
    return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def digamma(x):
    return (each(math.lgamma)(x + 1e-6) - each(math.lgamma)(x - 1e-6)) / 2e-6


UNARY = {
    "Acos": (each(math.acos), -1, 1),
    "Acosh": (each(math.acosh), 1, 9),
    "Asin": (each(math.asin), -1, 1),
    "Asinh": (each(math.asinh), -9, 9),
    "Atan": (each(math.atan), -9, 9),
    "Atanh": (each(math.atanh), -0.9, 0.9),
    "Ceil": (each(math.ceil), -9, 9),
    "Cos": (each(math.cos), -9, 9),
    "Cosh": (each(math.cosh), -4, 4),
    "Digamma": (digamma, -3, 9),
    "Erf": (each(math.erf), -3, 3),
    "Erfc": (lambda x: 1 - each(math.erf)(x), -3, 3),
    "Floor": (each(math.floor), -9, 9),
    "Frac": (each(lambda x: math.modf(x)[0]), -9, 9),
    "Lgamma": (each(lambda x: math.log(abs(math.gamma(x)))), -3, 9),
    "Log2": (each(math.log2), 0.1, 9),
    "Round": (each(round), -9, 9),
    "Sigmoid": (lambda x: (1 + np.tanh(x / 2)) / 2, -9, 9),
    "Sign": (lambda x: x / abs(x), -9, 9),
    "Sin": (each(math.sin), -9, 9),
    "Sinh": (each(math.sinh), -4, 4),
    "Tan": (each(math.tan), -1.5, 1.5),
    "Tanh": (each(math.tanh), -9, 9),
    "Trunc": (each(math.trunc), -9, 9),
}


@pytest.mark.parametrize("dtype", [F16, F32])
def test_functions_of_one_tensor(tmp_path, dtype):
    cases = []
    for name, (formula, low, high) in UNARY.items():
        x = uniform(N, dtype, low, high)
        x = np.where(x == np.floor(x), dtype(0.5 if low < 1 else 1.5), x)
        platform = "PLATFORM, " if name == "Round" else ""
        code = f"Get{name}MaxMinTmpSize({platform}SHAPE({N}), {x.itemsize}, false, most, least); @"
        expected = np.append(formula(wide(x))[:-1], 7)
        cases.append(Case(f"{code} {name}(y, x, tmp, {N - 1});", x=x, y=Out(expected, dtype)))
    check(tmp_path, "2201", cases)


@pytest.mark.parametrize(("arch", "dtype"), [("2201", F16), ("3510", F32)])
def test_other_forms(tmp_path, arch, dtype):
    x, z, p = uniform(N, dtype), uniform(N, dtype), uniform(N, dtype, 0.5, 3)
    a, b, c = wide(x, z, p)
    kind = "half" if dtype is F16 else "float"
    step = np.sign(a) * (-0.1444 * (np.minimum(abs(0.7071 * a), 1.769) - 1.769) ** 2 + 0.5) + 0.5
    fraction = a - np.floor(a)
    formulas = {
        "Tanh(y, x)": np.tanh(a),
        "Sigmoid(y, x, tmp)": 1 / (1 + np.exp(-a)),
        f"Log(y, p, {N})": np.log(c),
        "Log10(y, p)": np.log(c) / math.log(10),
        f"Exp<{kind}, 15>(y, x, {N})": np.exp(a),
        f"Exp<{kind}, 0>(y, x, tmp, {N})": np.exp(a),
        f"Exp<{kind}, 2>(y, x, {N})": np.exp(np.floor(a)) * (1 + fraction + fraction**2 / 2),
        "Power(y, p, x)": np.exp(a * np.log(c)),
        f"Power(y, x, {kind}(3), tmp, {N})": a * a * a,
        f"Power(y, {kind}(2), x)": np.exp2(a),
        "Fmod(y, x, p)": a - np.trunc(a / c) * c,
        f"ClampMax(y, x, {kind}(1), {N})": np.where(a > 1, 1, a),
        f"ClampMin(y, x, tmp, {kind}(1), {N})": np.where(a < 1, 1, a),
        f"Axpy(y, x, {kind}(2), tmp, {N})": 2 * a + 7,
        f"Gelu(y, x, {N})": tanh_gelu(a),
        f"FasterGelu(y, x, tmp, {N})": a / (1 + np.exp(-1.702 * a)),
        f"FasterGeluV2<{kind}, true>(y, x, {N})": a * step,
        f"Silu(y, x, {N})": a / (1 + np.exp(-a)),
        f"Swish(y, x, {N}, {kind}(2))": a / (1 + np.exp(-2 * a)),
        "GeGLU(y, x, z)": a * tanh_gelu(b),
        f"SwiGLU(y, x, z, 0.5f, {N})": a * b / (1 + np.exp(-b / 2)),
        f"ReGlu(y, x, z, {N})": np.where(b > 0, a * b, 0),
    }
    if arch == "3510":
        formulas |= {
            "Hypot(y, x, z)": np.sqrt(a * a + b * b),
            f"Fma(y, x, z, p, {N})": a * b + c,
            f"Rint(y, x, {N})": each(round)(a),
            f"Clamp(y, x, -1.0f, p, {N})": np.clip(a, -1, c),
            f"SinCos(y, z, x, {N})": np.sin(a),
            f"SinCos(z, y, x, {N})": np.cos(a),
        }
    cases = [Case(f"{call};", x=x, z=z, p=p, y=Out(values, dtype)) for call, values in formulas.items()]
    i, j = (random.integers(-999, 999, N).astype(np.int16) for _ in range(2))
    cases.append(Case("Xor(y, i, j);", i=i, j=j, y=Out((i | j) - (i & j))))
    base, exponent = np.array([2, -3, 1, -1, 5, 0, 7, 2], np.int32), np.array([10, 3, -2, -3, -1, 0, 1, 31], np.int32)
    cases.append(Case("Power(y, i, j);", i=base, j=exponent, y=Out([1024, -27, 1, -1, 0, 1, 7, -(2**31)], np.int32)))
    check(tmp_path, arch, cases)


def test_logic_and_classification(tmp_path):
    i, j = (random.integers(-2, 3, N).astype(np.int32) for _ in range(2))
    j[0], x = 0, np.resize(np.array([1, np.inf, np.nan, -np.inf, 0], F32), N)
    p, q = i != 0, j != 0
    results = {
        "BitwiseAnd(y, i, j": i & j,
        "BitwiseOr(y, i, j": i | j,
        "BitwiseXor(y, i, j": i ^ j,
        "BitwiseNot(y, i": -1 - i,
        "LogicalAnd(y, i, j": p & q,
        "LogicalOr(y, i, j": p | q,
        "LogicalXor(y, i, j": p != q,
        "LogicalNot(y, i": i == 0,
        "LogicalAnds(y, 5, i": p,
        "LogicalOrs(y, i, j": p,
        "Where(y, i, 9, q": np.where(q, i, 9).astype(np.int32),
        "IsNan(y, x": x != x,
        "IsInf(y, x": (abs(x) == np.inf).astype(F32),
        "IsFinite(y, x": abs(x) < np.inf,
    }
    cases = [Case(f"{call}, {N});", i=i, j=j, q=q, x=x, y=Out(values)) for call, values in results.items()]
    b = uniform(N, BF16)
    cases.append(Case("Hypot(y, b, b, 33);", b=b, y=Out(padded(abs(wide(b))[:33] * 2**0.5, N), BF16)))
    check(tmp_path, "3510", cases)
