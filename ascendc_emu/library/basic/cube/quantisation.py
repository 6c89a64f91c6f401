"""What Fixpipe does to each value on its way out of L0C ("随路量化").

A quantisation word holds a float32 scale with ten bits of mantissa in bits 13 to 31, a right shift in 32 to 36,
a signed offset in 37 to 45, and in bit 46 whether an eight-bit result is signed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.machine import formats
from ascendc_emu.machine.footprints import Array

SIGNED = 1 << 46


class Mode(NamedTuple):
    name: str
    source: str
    """The C++ type in L0C. Empty if the mode changes no type."""
    results: tuple[str, ...]
    words: str = ""
    """`scalar` if one quantisation word serves the matrix, `vector` if each column has its own."""


_BYTES = ("int8_t", "uint8_t")
_SCALING = (
    ("DEQF16", "int32_t", ("half",)),
    ("QF322B8_PRE", "float", _BYTES),
    ("REQ8", "int32_t", _BYTES),
    ("QF322FP8_PRE", "float", ("fp8_e4m3fn_t",)),
    ("QF322HIF8_PRE", "float", ("hifloat8_t",)),
    ("QF322HIF8_PRE_HYBRID", "float", ("hifloat8_t",)),
    ("QS322BF16_PRE", "int32_t", ("bfloat16_t",)),
    ("QF322F16_PRE", "float", ("half",)),
    ("QF322BF16_PRE", "float", ("bfloat16_t",)),
    ("QF322F32_PRE", "float", ("float",)),
)
MODES = (
    Mode("NoQuant", "", ()),
    Mode("F322F16", "float", ("half",)),
    Mode("F322BF16", "float", ("bfloat16_t",)),
    *(
        Mode(prefix + name, source, results, words)
        for name, source, results in _SCALING
        for prefix, words in (("", "scalar"), ("V", "vector"))
    ),
)
"""In the order of QuantMode_t."""


def converts(mode: Mode, source: str, result: str) -> bool:
    return (source == mode.source and result in mode.results) if mode.source else source == result


def scales_of(words: Array) -> Array:
    return (words & 0xFFFF_E000).astype(np.uint32).view(np.float32)


def asks_for_shift(words: Array) -> bool:
    return bool((words >> 36 & 1).any())


def shifted(values: Array, words: Array) -> Array:
    """Where a word asks for it, to the right and into the range of int16."""
    return np.where(words >> 36 & 1, np.clip(values >> (words >> 32 & 15) + 1, -32768, 32767), values)


def offset_bytes(scaled: Array, words: Array) -> Array:
    """The bits of each rounded value plus its word's offset, signed if the word says so."""
    offset, lowest = (words >> 37 & 511 ^ 256) - 256, np.where(words & SIGNED, -128, 0)
    rounded = np.rint(np.clip(np.nan_to_num(scaled), -256, 255)).astype(np.int16) + offset.astype(np.int16)
    clipped: Array = np.clip(rounded, lowest, lowest + 255)
    return clipped.astype(np.uint8)


def quantise(
    values: Array,
    mode: Mode,
    words: Array | None = None,
    relu: bool = False,
    shifts: bool = False,
    saturates: bool = False,
) -> Array:
    """`words` are int64 and broadcast against `values`. `shifts` says whether the chip honours their shift.

    An eight-bit integer comes back as its bits, since the word and not the tensor says whether it is signed.
    """
    if relu:
        values = np.maximum(values, 0)
    if not mode.source:
        return values
    result = formats.find(mode.results[0])
    if words is None:
        return rounding.convert(values, result, saturate=saturates)
    if shifts and mode.source == "int32_t" and asks_for_shift(words):
        values = shifted(values, words)
    scaled: Array = values.astype(np.float32) * scales_of(words)
    if not result.is_float:
        return offset_bytes(scaled, words)
    if result.name == "float":
        return scaled
    # The vendor's reference formulas saturate whenever they scale.
    finite = rounding.saturated(scaled, result, keeps_nan=not saturates)
    if mode.name.endswith("HYBRID"):
        return rounding.convert(finite, result, rounding.HYBRID, saturate=saturates)
    return rounding.convert(finite, result, rounding.ROUND if result.name == "hifloat8_t" else rounding.RINT)
