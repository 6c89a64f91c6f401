"""The cube unit's inputs as float32, which holds each of them exactly and is what BLAS multiplies."""

from __future__ import annotations

from functools import cache

import numpy as np

from ascendc_emu.library.basic.cube.fractals import unpack
from ascendc_emu.machine import formats
from ascendc_emu.machine.footprints import Array

_MAGNITUDES_OF_NIBBLES = {"fp4x2_e2m1_t": (0, 0.5, 1, 1.5, 2, 3, 4, 6), "fp4x2_e1m2_t": tuple(n / 4 for n in range(8))}


def _hifloat8(code: int) -> float:
    """After the sign, a prefix says how many of the other bits are the exponent, which is a sign and a magnitude."""
    if code < 8:
        return 2.0 ** (code - 23) if code else 0.0
    if code == 0x6F:
        return np.inf
    exponent_bits = code // 32 + 1 if code >= 32 else code // 16
    mantissa_bits = min(3, 5 - exponent_bits)
    exponent = 0
    if exponent_bits:
        field, top = code >> mantissa_bits, 1 << exponent_bits - 1
        exponent = (field & top - 1 | top) * (-1 if field & top else 1)
    return 2.0**exponent * (1 + code % (1 << mantissa_bits) / (1 << mantissa_bits))


@cache
def values_of_codes(name: str) -> Array:
    """What each bit pattern of a format of at most eight bits stands for."""
    if name == "int4b_t":
        return np.array([*range(8), *range(-8, 0)], np.float32)
    if name in _MAGNITUDES_OF_NIBBLES:
        return np.outer((1, -1), _MAGNITUDES_OF_NIBBLES[name]).ravel().astype(np.float32)
    if name == "hifloat8_t":
        magnitudes = [_hifloat8(code) for code in range(128)]
        return np.array([*magnitudes, np.nan, *(-each for each in magnitudes[1:])], np.float32)
    return np.arange(256, dtype=np.uint8).view(formats.find(name).dtype).astype(np.float32)


def _widen_halves(data: Array) -> Array:
    """Moving the fields and rescaling the exponent is several times faster than NumPy's cast."""
    bits = data.view(np.int16).astype(np.int32)
    bits <<= 13
    bits &= ~0x7000_0000
    values = bits.view(np.float32)
    values *= np.float32(2.0**112)
    if values.max() > 65504 or values.min() < -65504:  # Infinities and NaNs came out finite.
        return data.view(np.float16).astype(np.float32)
    return values


def decode(data: Array, name: str) -> Array:
    """The elements that the bytes along the last axis hold."""
    if name == "half":
        return _widen_halves(data)
    if name == "float":
        return data.view(np.float32)
    if name == "bfloat16_t":
        return (data.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    if name == "int8_t":
        return data.view(np.int8).astype(np.float32)
    table = values_of_codes(name)
    return table.take(unpack(data) if len(table) == 16 else data)


def round_to_hf32(values: Array, mantissa_bits: int, ties_to_even: bool) -> Array:
    """To the nearest value with a shorter mantissa. A tie goes to even, or else towards zero."""
    bits, dropped = values.view(np.uint32), 23 - mantissa_bits
    raised = bits + np.uint32((1 << dropped - 1) - 1) + (bits >> dropped & 1 if ties_to_even else np.uint32(0))
    return np.where(np.isnan(values), values, (raised >> dropped << dropped).view(np.float32))


def round_to_hifloat8(values: Array) -> Array:
    """The codes of the nearest finite values, with ties away from zero."""
    table = values_of_codes("hifloat8_t")[:128].astype(np.float64)
    codes = np.argsort(table)[:-1]
    middles = (table[codes[:-1]] + table[codes[1:]]) / 2
    nearest = codes[np.searchsorted(middles, np.abs(values), side="right")]
    signed = nearest | ((values < 0) & (nearest > 0)) << 7
    return np.where(np.isnan(values), 0x80, signed).astype(np.uint8)
