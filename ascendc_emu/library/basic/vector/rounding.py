"""Conversions between element formats under each rounding mode ("精度转换规则"), as functions of arrays.

An array of a 4-bit format has one element in each byte here; `pack` and `unpack` go to and from the form in memory.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine import formats, ufuncs
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format

NONE, RINT, FLOOR, CEIL, ROUND, TRUNC, ODD, HYBRID = range(8)
MODE_NAMES = tuple(f"CAST_{name}" for name in ("NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"))


class _Grid(NamedTuple):
    """The values of a float format."""

    fraction_bits: int
    least_exponent: int
    """That of the smallest normal value."""
    largest: float


_GRIDS = {
    "half": _Grid(10, -14, 65504.0),
    "bfloat16_t": _Grid(7, -126, (2 - 2.0**-7) * 2.0**127),
    "float": _Grid(23, -126, (2 - 2.0**-23) * 2.0**127),
    "double": _Grid(52, -1022, (2 - 2.0**-52) * 2.0**1023),
    "fp8_e4m3fn_t": _Grid(3, -6, 448.0),
    "fp8_e5m2_t": _Grid(2, -14, 57344.0),
    "fp8_e8m0_t": _Grid(0, -127, 2.0**127),
    "hifloat8_t": _Grid(3, -22, 32768.0),
    "fp4x2_e2m1_t": _Grid(1, 0, 6.0),
    "fp4x2_e1m2_t": _Grid(2, 0, 1.75),
}


def _hifloat8(code: int) -> float:
    """A prefix says how many bits the exponent has, and the fraction has the rest ("内置数据类型")."""
    sign, rest = (-1 if code >> 7 else 1), code & 0x7F
    if rest < 8:
        return sign * 2.0 ** (rest - 23) if rest else (np.nan if code else 0.0)
    if rest == 0x6F:
        return sign * np.inf
    exponent_bits, fraction_bits = {1: (0, 3), 2: (1, 3), 3: (1, 3)}.get(rest >> 3) or ((2, 3), (3, 2), (4, 1))[
        (rest >> 5) - 1
    ]
    exponent = 0
    if exponent_bits:
        field, top = rest >> fraction_bits, 1 << exponent_bits - 1
        exponent = (top | field & top - 1) * (-1 if field & top else 1)
    return sign * 2.0**exponent * (1 + (rest & (1 << fraction_bits) - 1) / (1 << fraction_bits))


@cache
def _code_values(name: str) -> Array | None:
    """The value of each code, for the formats that NumPy lacks."""
    if name == "int4b_t":
        return np.array([*range(8), *range(-8, 0)], np.int8)
    if name == "hifloat8_t":
        return np.array([_hifloat8(code) for code in range(256)], np.float32)
    if name.startswith("fp4"):
        positive = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6] if "e2m1" in name else np.arange(8) / 4, np.float32)
        return np.concatenate([positive, -positive])
    return None


def unpack(data: Array) -> Array:
    return np.stack([data & 15, data >> 4], -1).reshape(*data.shape[:-1], -1)


def pack(codes: Array) -> Array:
    packed: Array = codes[..., 0::2] & 15 | codes[..., 1::2] << 4
    return packed


def decode(data: Array, format: Format) -> Array:
    """Elements as numbers that NumPy can compute on."""
    if format.name == "complex32":
        return np.ascontiguousarray(data).view(np.float16).astype(np.float32).view(np.complex64)
    table = _code_values(format.name)
    return data if table is None else table[data]


def _round_away(values: Array) -> Array:
    whole = np.trunc(values)
    rounded: Array = whole + np.copysign(np.abs(values - whole) >= 0.5, values)
    return rounded


def _round_odd(values: Array) -> Array:
    whole = np.trunc(values)
    rounded: Array = whole + np.copysign((whole != values) & (whole % 2 == 0), values)
    return rounded


_ROUNDERS: dict[int, Callable[[Array], Array]] = {
    NONE: np.rint,
    RINT: np.rint,
    FLOOR: np.floor,
    CEIL: np.ceil,
    ROUND: _round_away,
    TRUNC: np.trunc,
    ODD: _round_odd,
}


def round_to_whole(values: Array, mode: int) -> Array:
    """The result is float64."""
    if mode not in _ROUNDERS:
        raise Fault("CAST_HYBRID rounds only to hifloat8_t", code="param-range")
    return _ROUNDERS[mode](values.astype(np.float64))


def saturated(values: Array, format: Format, keeps_nan: bool = False) -> Array:
    """Infinity becomes the largest value of the format, and NaN zero. The result is float32."""
    largest = _GRIDS[format.name].largest
    finite = np.clip(values.astype(np.float32), -largest, largest)
    return finite if keeps_nan else np.where(finite == finite, finite, np.float32(0))


def convert(values: Array, format: Format, mode: int = RINT, saturate: bool = False, wrap: bool = False) -> Array:
    """Numbers as elements of a format. Integers saturate unless `wrap`; narrow floats only if `saturate`."""
    if format.name.startswith("complex"):
        parts = np.ascontiguousarray(values, np.complex64).view(np.float32)
        return convert(parts, formats.find("half" if format.bits == 32 else "float"), mode, saturate).view(format.dtype)
    if not format.is_float:
        return _to_integers(values, format, mode, wrap)
    saturate = format.bits == 4 or (saturate and format.bits <= 16)
    table = _code_values(format.name)
    if format.name == "half" and values.dtype == np.float32 and not saturate and mode <= RINT:
        ufuncs.narrow(values, halves := np.empty_like(values, np.float16))
        return halves
    if table is None and not saturate and mode <= RINT and (values.dtype == np.float32 or values.itemsize <= 2):
        return (values if values.dtype.kind == format.dtype.kind else values.astype(np.float32, copy=False)).astype(
            format.dtype
        )
    rounded = _onto_grid(values, format, mode)
    if saturate:
        rounded = saturated(rounded, format)
    if table is None:
        return rounded.astype(format.dtype)
    half = len(table) // 2
    order = np.argsort(table[:half])
    codes = order[np.minimum(np.searchsorted(table[order], np.abs(rounded)), half - 1)]
    negative = np.signbit(rounded) if format.bits == 4 else rounded < 0  # hifloat8 has NaN in the place of -0.
    return np.where(rounded == rounded, codes + half * negative, half).astype(np.uint8)


def _to_integers(values: Array, format: Format, mode: int, wrap: bool) -> Array:
    signed = not format.name.startswith("u")
    lowest = -(1 << format.bits - 1) if signed else 0
    highest = lowest + (1 << format.bits) - 1
    result: Array
    if values.dtype.kind in "iu":
        own = np.iinfo(values.dtype)
        result = (values if wrap else np.clip(values, max(lowest, own.min), min(highest, own.max))).astype(format.dtype)
    else:
        whole = round_to_whole(values, mode)
        whole[whole != whole] = 0
        if wrap and format.bits < 64:
            whole = np.where(np.isinf(whole), np.clip(whole, lowest, highest), np.fmod(whole, 2.0**format.bits))
        else:
            whole = np.clip(whole, lowest, highest)
        result = whole.astype(np.int64 if format.bits < 64 else format.dtype).astype(format.dtype)
        if format.bits == 64:
            result[whole >= float(highest)] = highest
    return result & 15 if format.bits == 4 else result


def _onto_grid(values: Array, format: Format, mode: int) -> Array:
    """Round once, exactly, to values of the format. The result is float64."""
    grid = _GRIDS[format.name]
    if values.dtype.kind in "iu" and values.itemsize == 8:
        values = _wide_integers_rounded(values, grid.fraction_bits + 1, mode)
    from_half, values = values.dtype == np.float16, values.astype(np.float64)
    exponents = np.maximum(np.frexp(values)[1] - 1, grid.least_exponent)
    fraction_bits: Any = grid.fraction_bits
    if format.name == "hifloat8_t":
        fraction_bits = 3 - np.searchsorted([4, 8, 16], np.abs(exponents), "right")
    steps = exponents - fraction_bits
    scaled, is_hybrid = np.ldexp(values, -steps), mode == HYBRID and format.name == "hifloat8_t"
    rounded = np.ldexp(_round_hybrid(values, scaled, from_half) if is_hybrid else round_to_whole(scaled, mode), steps)
    inwards = values > 0 if mode == FLOOR else values < 0 if mode == CEIL else mode in (TRUNC, ODD)
    beyond = np.where(inwards & np.isfinite(values), grid.largest, np.inf)
    return np.where(np.abs(rounded) > grid.largest, np.copysign(beyond, values), rounded)


def _round_hybrid(values: Array, scaled: Array, from_half: bool) -> Array:
    """Far from 1, the source's own lowest bits are the threshold for what is cut off (Reg "Cast", the rules for hifloat8_t)."""
    significands, exponents = np.frexp(np.abs(values))
    bits, threshold = (2, significands * 2**11 % 2 * 2 + 1) if from_half else (14, significands * 2**24 % 2**14)
    cut, whole = np.modf(np.abs(scaled))
    upwards = (cut * 2**bits >= threshold) & (np.abs(scaled) >= 0.5)
    return np.where(np.abs(exponents - 1) < 4, _round_away(scaled), np.copysign(whole + upwards, scaled))


def _wide_integers_rounded(values: Array, bits: int, mode: int) -> Array:
    """A double cannot hold them, so only their lowest kept bit and those below it are rounded as one."""
    magnitudes = np.abs(values).astype(np.uint64)
    high = (magnitudes >> np.uint64(11)).astype(np.float64)
    lengths = np.where(high > 0, np.frexp(high)[1] + 11, np.frexp(magnitudes.astype(np.float64))[1])
    steps = np.maximum(lengths - bits, 0)
    low = magnitudes & (np.uint64(2) << steps.astype(np.uint64)) - np.uint64(1)
    signs = np.where(values < 0, -1.0, 1.0)
    rounded_low = np.ldexp(round_to_whole(np.ldexp(signs * low, -steps), mode), steps)
    rounded: Array = signs * (magnitudes - low) + rounded_low
    return rounded
