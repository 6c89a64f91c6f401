"""Conversions, against exact rational arithmetic."""

import math
from fractions import Fraction

import ml_dtypes
import numpy as np

from tests.vector.bench import DTYPES, Tensor, blank, is_integer, masks, places, sample, written

DIRECTED = "RINT FLOOR CEIL ROUND TRUNC"
COMMON = {
    "NONE": "half>float bfloat16_t>float int8_t>half uint8_t>half int16_t>float int32_t>int16_t int32_t>int64_t int64_t>int32_t",
    DIRECTED: "half>int16_t half>int32_t bfloat16_t>int32_t float>float float>bfloat16_t float>int16_t float>int32_t"
    " float>int64_t int64_t>float",
    DIRECTED + " NONE": "half>int8_t half>uint8_t int16_t>half int32_t>float",
    DIRECTED + " NONE ODD": "float>half",
}
ADDED = {
    "NONE": "int8_t>int16_t int8_t>int32_t uint8_t>uint16_t uint8_t>uint32_t int16_t>uint8_t int16_t>int32_t"
    " int16_t>uint32_t uint16_t>uint8_t uint16_t>uint32_t int32_t>uint8_t int32_t>uint16_t uint32_t>uint8_t"
    " uint32_t>int16_t uint32_t>uint16_t fp8_e4m3fn_t>float fp8_e5m2_t>float",
    DIRECTED: "half>bfloat16_t bfloat16_t>half int64_t>double double>bfloat16_t double>float",
    "RINT": "float>fp8_e5m2_t float>fp8_e4m3fn_t",
    "TRUNC": "double>int32_t double>int64_t",
}


def whole(x, mode):
    low = math.floor(x)
    if x == low:
        return low
    away = math.floor(abs(x) + Fraction(1, 2)) * (1 if x > 0 else -1)
    return {"FLOOR": low, "CEIL": low + 1, "TRUNC": int(x), "ROUND": away, "ODD": low | 1}.get(mode, round(x))


def converted(value, source, type, mode):
    dtype = DTYPES[type]
    if is_integer(dtype):
        low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
        return (
            0 if value != value else min(max(value if math.isinf(value) else whole(Fraction(value), mode), low), high)
        )
    if not math.isfinite(value) or not value:
        return value
    if source == type:
        return float(whole(Fraction(value), mode))
    limits, exact = ml_dtypes.finfo(dtype), Fraction(value)
    exponent = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
    step = Fraction(2) ** (max(exponent, limits.minexp) - limits.nmant)
    rounded = whole(exact / step, mode) * step
    if abs(rounded) <= float(limits.max):
        return float(rounded)
    stays = mode in ("TRUNC", "ODD", "FLOOR" if value > 0 else "CEIL")
    return math.copysign(float(limits.max) if stays else math.inf, value)


def values_of(type):
    x = sample(type, 60)
    if is_integer(x.dtype):
        ties = [2049, 2051, -2049, 2**24 + 1, -(2**24) - 3, 2**53 + 1, -(2**53) - 3, 2**60 + 2**36 + 1, 2**62 - 1, 300]
        ties = [each for each in ties if np.iinfo(x.dtype).min <= each <= np.iinfo(x.dtype).max]
    else:
        ties = [
            0.5,
            1.5,
            2.5,
            -0.5,
            -2.5,
            0.49999997,
            1 + 2**-11,
            -1 - 2**-8,
            1 + 2**-8 + 2**-40,
            2**-25,
            1e-7,
            65520,
            -7e4,
            300.5,
            3e9,
        ]
    x[20 : 20 + len(ties)] = np.array(ties).astype(x.dtype)
    return x


def expected(x, source, type, mode):
    numbers = x.tolist() if is_integer(x.dtype) else x.astype(np.float64).tolist()
    return np.array([converted(each, source, type, mode) for each in numbers], DTYPES[type])


def test_every_pair_and_mode(bench):
    for modes, pairs in [*COMMON.items(), *list(ADDED.items()) * bench.modern]:
        for source, type in (pair.split(">") for pair in pairs.split()):
            x = values_of(source)
            for mode in modes.split():
                bench.check(
                    f"Cast(d, a, RoundMode::CAST_{mode}, 60)", d=written(type, expected(x, source, type, mode)), a=x
                )
    bench.run()


def test_masks_count_the_wider_type(bench):
    for source, type in ("half", "float"), ("float", "half"), ("half", "int8_t"):
        x = sample(source, 500)
        for mask, lanes in masks(source, type):
            values = expected(x[places(source, lanes, 2, 2, 4).ravel()], source, type, "NONE")
            call = f"Cast(d, a, RoundMode::CAST_NONE, {mask}, 2, {{1, 2, 8, 4}})"
            bench.check(call, d=written(type, values, places(type, lanes, 2)), a=x)
    bench.run()


def packed(codes, type):
    data = np.uint8([low & 15 | (high & 15) << 4 for low, high in zip(codes[::2], codes[1::2], strict=True)])
    return Tensor(data, type=type), written("uint8_t", data)._replace(type=type)


def test_int4(bench):
    numbers = [n * 5 % 16 - 8 for n in range(300)]
    source, result = packed(numbers, "int4b_t")
    for type in ["half"] + ["int16_t", "bfloat16_t"] * bench.modern:
        bench.check("Cast(d, a, RoundMode::CAST_NONE, 300)", d=written(type, numbers), a=source)
    for type in ["half"] + ["int16_t"] * bench.modern:
        bench.check("Cast(d, a, RoundMode::CAST_NONE, 300)", d=result, a=np.array(numbers, DTYPES[type]))
    bench.check("Cast(d, a, RoundMode::CAST_NONE, 128, 2, {1, 1, 8, 2})", d=written("half", numbers[:256]), a=source)
    bench.check(
        "Cast(d, a, RoundMode::CAST_FLOOR, 4)",
        d=packed([7, -8, -1, 2], "int4b_t")[1],
        a=np.float16([9, -20, -0.5, 2.9]),
    )
    bench.run()


def test_small_floats(on_3510):
    for type, positive in ("fp4x2_e2m1_t", [0, 0.5, 1, 1.5, 2, 3, 4, 6]), ("fp4x2_e1m2_t", [n / 4 for n in range(8)]):
        (source, result), values = (
            packed(range(16), type),
            np.array(positive + [-float(each) for each in positive], ml_dtypes.bfloat16),
        )
        on_3510.check("Cast(d, a, RoundMode::CAST_NONE, 16)", d=written("bfloat16_t", values), a=source)
        on_3510.check("Cast(d, a, RoundMode::CAST_RINT, 16)", d=result, a=values)
    x = np.array([2.5, -2.5, 100, 0.25], ml_dtypes.bfloat16)
    for mode, codes in {"RINT": [4, 12, 7, 0], "ROUND": [5, 13, 7, 1], "FLOOR": [4, 13, 7, 0]}.items():
        on_3510.check(f"Cast(d, a, RoundMode::CAST_{mode}, 4)", d=packed(codes, "fp4x2_e2m1_t")[1], a=x)
    # From the table of "内置数据类型": sign, prefix, exponent and fraction.
    known = {
        0b0_01_01_110: 14,
        0b0_0001_000: 1,
        0b1_001_1_100: -0.75,
        0b0_11_0111_0: 32768,
        0b0_0000_001: 2**-22,
        0b0_10_100_01: 5 / 64,
    }
    known |= {0x6F: np.inf, 0x80: np.nan, 0: 0}
    codes = np.uint8(list(known))
    for type in ("half", "float"):
        values = np.array(list(known.values()), DTYPES[type])
        on_3510.check(
            "Cast(d, a, RoundMode::CAST_NONE, 9)", d=written(type, values), a=Tensor(codes, type="hifloat8_t")
        )
        on_3510.check(
            "Cast(d, a, RoundMode::CAST_ROUND, 9)", d=written("uint8_t", codes)._replace(type="hifloat8_t"), a=values
        )
    rounded = written("uint8_t", [0b0_0001_001, 0x6F, 0])._replace(type="hifloat8_t")
    on_3510.check("Cast(d, a, RoundMode::CAST_ROUND, 3)", d=rounded, a=np.float32([1.0625, 5e4, -1e-9]))
    on_3510.run()


def test_complex_and_truncate(on_3510):
    x = np.complex64([1.5 - 2.5j, 2049 + 0.25j])
    halves = Tensor(blank("half", 4), np.float16([1.5, -2.5, 2050, 0.25]), "complex32")
    calls = (
        "Cast(d, a, RoundMode::CAST_CEIL, 2); Cast(e, d, RoundMode::CAST_NONE, 2); Cast(f, a, RoundMode::CAST_FLOOR, 2)"
    )
    on_3510.check(
        calls, d=halves, e=written("complex64", [1.5 - 2.5j, 2050 + 0.25j]), f=written("complex64", [1 - 3j, 2049]), a=x
    )
    for type in ("half", "float", "bfloat16_t"):
        for mode in DIRECTED.split():
            x = values_of(type)
            on_3510.check(
                f"Truncate<{type}, RoundMode::CAST_{mode}>(d, a, 60)",
                d=written(type, expected(x, type, type, mode)),
                a=x,
            )
    on_3510.run()


def test_scaling_to_half(bench):
    x, y = sample("int32_t", 140, extremes=False) * 999, sample("int32_t", 140, 1, extremes=False)
    forms = [("131", "131", np.arange(131), np.arange(131))]
    for mask, lanes in masks("int32_t"):
        where = places("half", lanes, 2, 1, 4), places("int32_t", lanes, 2)
        forms.append((f"{mask}, 2, {{1, 1, 4, 8}}", f"{mask}, 2, {{1, 1, 1, 4, 8, 8}}", *where))
    for unary, binary, to, at in forms:
        scaled, summed = written("half", x[at] * 0.375, to), written("half", np.maximum(x + y, 0)[at] * 0.375, to)
        calls = f"""SetDeqScale(half(0.375)); Cast(d, a, RoundMode::CAST_NONE, {unary}); CastDequant(e, a, {unary});
            AddDeqRelu(f, a, b, {binary}); AddDeqRelu<half, int32_t>(g, a, b, {binary})"""
        bench.check(calls, d=scaled, e=scaled, f=summed, g=summed, a=x, b=y)
    bench.run()


def test_dequantisation_to_bytes(bench):
    x = sample("int16_t", 256, extremes=False) * 3
    forms = [("150", np.arange(150))] + [
        (f"{mask}, 2, {{1, 1, 8, 8}}", places("half", lanes, 2)) for mask, lanes in masks("half")
    ]
    for extent, at in forms:
        to, flag = at // 16 * 32 + at % 16, "" if extent == "150" else "true, "
        calls = f"SetDeqScale(0.5f, -3, true); CastDeq<int8_t, int16_t, {flag}false, false>(d, a, {extent})"
        bench.check(calls, d=written("int8_t", (np.rint(x[at] / 2) - 3).clip(-128, 127), to), a=x)
        calls = f"""VdeqInfo info; for (int i = 0; i < 16; ++i) {{ info.vdeqScale[i] = i / 32.0f; info.vdeqOffset[i] = i; }}
            SetDeqScale(t, info); CastDequant(d, a, {extent})"""
        words = np.uint64([int(np.float32(i / 32).view(np.uint32)) | i << 37 for i in range(16)])
        values = (np.rint(x[at] * (at % 16) / 32) + at % 16).clip(0, 255)
        bench.check(calls, d=written("uint8_t", values, to + 16), t=written("uint64_t", words), a=x)
    bench.run()


def test_what_outlasts_init_soc_state(bench):
    x, scale = np.arange(8, dtype=np.int32), 1 if bench.modern else 2
    scaled = "SetDeqScale(half(2)); InitSocState(); Cast(y, x, RoundMode::CAST_NONE, 8)"
    bench.check(scaled, x=x, y=written("half", x * scale))
    saturated = "SetCtrlSpr<48, 48>(0); InitSocState(); Cast(y, x, RoundMode::CAST_NONE, 8); SetCtrlSpr<48, 48>(1)"
    bench.check(saturated, x=np.full(8, 1e6, np.float32), y=written("half", [65504] * 8))
    bench.run()
