"""Half precision on long arrays, bit for bit as NumPy has it and two to three times as fast.

NumPy converts halves one at a time, in software. A few passes of its vectorised loops do the same. They handle finite
values only: an array with any other goes to NumPy, so the payloads of NaNs are NumPy's too.

A half whose fields are moved into a float's is that float times 2^112, subnormals included. A float has so many more bits
that a sum or a product which is rounded to it first still rounds to the right half.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial
from threading import get_ident
from typing import Any

import numpy as np

from ascendc_emu.machine.footprints import Array

_LEAST = 6144
"""On fewer elements, the passes cost more than they save. Sums have fewer passes, and pay from half as many on."""
_MOST = 1 << 17
"""As many as the largest UB holds. It bounds the scratch arrays."""
_INFINITY, _TOO_LARGE_TO_ADD = 0x7C00, 0x7800
"""The second is 32768. No sum of two smaller halves overflows."""
_OVERFLOWS = 65520.0
_LEAST_EXPONENT = 113
"""That of the smallest normal half, with the bias of a float."""


def _word(value: int) -> Array:
    """NumPy takes an array with no axes faster than a scalar."""
    return np.array(value, np.uint32)


_ONE, _FRACTION_GAP, _FRACTION_BITS = _word(1), _word(13), _word(23)
_SIGN_AND_VALUE, _BELOW_A_TIE, _SIGN_TO_BIT_28 = _word(0x8FFF_E000), _word(0xFFF), _word(0x9000_0000)
_PER_EXPONENT, _EXPONENT_OFFSET = _word((1 << 23) + (1 << 10)), _word((13 << 23) - (_LEAST_EXPONENT << 10))
_SIGN, _BIAS_GAP = np.array(0x8000, np.uint16), np.array(2.0**112, np.float32)


class _Scratch:
    """Arrays of one shape. Two are both floats and their bits."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.bits = _aligned_words(shape), _aligned_words(shape)
        self.floats = [each.view(np.float32) for each in self.bits]
        self.least_exponents = np.full(shape, _LEAST_EXPONENT, np.uint32)
        self.negative, self.signs = np.empty(shape, bool), np.empty(shape, np.uint16)


@lru_cache(8)
def _scratch_of(thread: int, shape: tuple[int, ...]) -> _Scratch:
    return _Scratch(shape)


def _scratch(shape: tuple[int, ...]) -> _Scratch:
    """Runs in several threads must not share one."""
    return _scratch_of(get_ident(), shape)


def _aligned_words(shape: tuple[int, ...]) -> Array:
    """At a multiple of 64 bytes, where wide loads and stores are fastest."""
    room = np.empty(4 * math.prod(shape) + 64, np.uint8)
    return np.ndarray(shape, np.uint32, room, -room.ctypes.data % 64)


def _moved(halves: Array, bits: Array, bound: int = _INFINITY) -> bool:
    """Move the fields of halves into those of floats. False, with nothing written, unless all are smaller than `bound`."""
    signed, unsigned = halves.view(np.int16), halves.view(np.uint16)
    if signed.item(signed.argmax()) >= bound or unsigned.item(unsigned.argmax()) >= 0x8000 + bound:
        return False
    bits[...] = signed
    np.left_shift(bits, _FRACTION_GAP, bits)
    np.bitwise_and(bits, _SIGN_AND_VALUE, bits)
    return True


def _narrowed(values: Array, out: Array, scratch: _Scratch) -> bool:
    """False, with nothing written, if one would not be finite.

    Each magnitude is added to a float whose last place is that of the half, so the addition does the rounding. The low
    bits of that float hold the half's exponent already, and so those of the sum are the half.
    """
    (sizes, addends), (size_bits, addend_bits) = scratch.floats, scratch.bits
    np.signbit(values, scratch.negative)
    np.absolute(values, sizes)
    if not np.maximum.reduce(sizes, None) < _OVERFLOWS:
        return False
    np.right_shift(size_bits, _FRACTION_BITS, addend_bits)
    np.maximum(addend_bits, scratch.least_exponents, out=addend_bits)
    np.multiply(addend_bits, _PER_EXPONENT, addend_bits)
    np.add(addend_bits, _EXPONENT_OFFSET, addend_bits)
    np.add(sizes, addends, sizes)
    signs, result = scratch.signs, out.view(np.uint16)
    signs[...] = scratch.negative.view(np.uint8)
    np.multiply(signs, _SIGN, signs)
    result[...] = size_bits
    np.bitwise_or(result, signs, result)
    return True


def widen(halves: Array, out: Array) -> None:
    """`out` is of floats."""
    if halves.size >= _LEAST and not np.may_share_memory(halves, out) and _moved(halves, out.view(np.uint32)):
        np.multiply(out, _BIAS_GAP, out)
    else:
        out[...] = halves


def narrow(floats: Array, out: Array) -> None:
    """To the nearest half, and from a tie to the even one."""
    if not (_LEAST <= out.size <= _MOST and _narrowed(floats, out, _scratch(out.shape))):
        out[...] = floats


def _suit(x: Any, y: Any, out: Array) -> bool:
    return bool(x.shape == out.shape and x.dtype == y.dtype == out.dtype)


def _multiply(x: Array, y: Any, out: Array) -> None:
    if _LEAST <= out.size <= _MOST and _suit(x, y, out):
        scratch = _scratch(out.shape)
        (left, right), (left_bits, right_bits) = scratch.floats, scratch.bits
        if _moved(x, left_bits) and (not y.shape or _moved(y, right_bits)):
            np.multiply(left, _BIAS_GAP, left)
            np.multiply(left, np.multiply(right, _BIAS_GAP, right) if y.shape else np.float32(y), left)
            if _narrowed(left, out, scratch):
                return
    np.multiply(x, y, out)


def _sum(operation: np.ufunc, x: Array, y: Any, out: Array) -> None:
    """A sum needs no scaling, and its last 13 bits are then the ones to round away, even if it is subnormal."""
    if _LEAST // 2 <= out.size <= _MOST and _suit(x, y, out):
        scratch = _scratch(out.shape)
        (left, right), (sums, spare) = scratch.floats, scratch.bits
        if _moved(x, sums, _TOO_LARGE_TO_ADD) and (_moved(y, spare, _TOO_LARGE_TO_ADD) if y.shape else abs(y) < 32768):
            operation(left, right if y.shape else np.float32(y) / _BIAS_GAP, left)
            np.right_shift(sums, _FRACTION_GAP, spare)
            np.bitwise_and(spare, _ONE, spare)
            np.add(sums, spare, sums)
            np.add(sums, _BELOW_A_TIE, sums)
            np.add(sums, _SIGN_TO_BIT_28, spare)  # That makes a negative one smaller, and a positive one larger.
            np.minimum(sums, spare, out=sums)
            np.right_shift(sums, _FRACTION_GAP, sums)
            out.view(np.uint16)[...] = sums
            return
    operation(x, y, out)


OPERATIONS: dict[object, Callable[..., None]] = {
    np.add: partial(_sum, np.add),
    np.subtract: partial(_sum, np.subtract),
    np.multiply: _multiply,
}
"""What stands in for each ufunc. The operands are arrays or NumPy scalars."""
