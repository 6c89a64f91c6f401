"""The cube unit's inputs as float32, which holds each of them exactly and is what BLAS multiplies."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.machine import formats, ufuncs
from ascendc_emu.machine.footprints import Array

EXACT_INT8_DEPTH = 1024
"""Sums of this many products of int8 are still exact in float32."""
_FLOAT = np.dtype(np.float32)

Room = Callable[[tuple[int, ...], np.dtype[Any]], Array]


@cache
def values_of_codes(name: str) -> Array:
    """What each bit pattern of a format of at most eight bits stands for."""
    format = formats.find(name)
    return rounding.decode(np.arange(1 << format.bits, dtype=np.uint8).view(format.dtype), format).astype(np.float32)


def _widen_halves(data: Array, room: Room) -> Array:
    source = data.view(np.float16)
    ufuncs.widen(source, values := room(source.shape, _FLOAT))
    return values


def decode(data: Array, name: str, room: Room = np.empty) -> Array:
    """The elements that the bytes along the last axis hold. `room` may be asked for the result's memory."""
    if name == "half":
        return _widen_halves(data, room)
    if name == "float":
        return data.view(np.float32)
    if name == "bfloat16_t":
        return (data.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    if name == "int8_t":
        return data.view(np.int8).astype(np.float32)
    table = values_of_codes(name)
    return table.take(rounding.unpack(data) if len(table) == 16 else data)


class DecodedTiles:
    """Operands that reach L0 as bytes. Each comes many times, and comparing it costs a tenth of decoding it."""

    _MOST_BYTES, _SAMPLES = 16 << 20, 61

    def __init__(self) -> None:
        self._tiles: dict[object, tuple[bytes, Array]] = {}
        self._bytes = 0

    def _slot(self, layout: object, data: bytes) -> object:
        return layout, data[:: len(data) // self._SAMPLES | 1]

    def find(self, layout: object, data: bytes) -> Array | None:
        known, values = self._tiles.get(self._slot(layout, data), (b"", None))
        return values if known == data else None

    def keep(self, layout: object, data: bytes, values: Array) -> Array:
        self._bytes += len(data) + values.nbytes
        if self._bytes > self._MOST_BYTES:
            self._tiles, self._bytes = {}, 0
        self._tiles[self._slot(layout, data)] = data, values
        return values


def round_to_hf32(values: Array, mantissa_bits: int, ties_to_even: bool) -> Array:
    """To the nearest value with a shorter mantissa. A tie goes to even, or else towards zero."""
    bits, dropped = values.view(np.uint32), 23 - mantissa_bits
    raised = bits + np.uint32((1 << dropped - 1) - 1) + (bits >> dropped & 1 if ties_to_even else np.uint32(0))
    return np.where(np.isnan(values), values, (raised >> dropped << dropped).view(np.float32))
