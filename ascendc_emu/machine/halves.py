"""Half precision on long arrays, bit for bit as NumPy has it and about twice as fast.

NumPy converts halves one at a time, in software. A few passes of its vectorised integer loops do the same. They handle
finite values only: an array with any other goes to NumPy, so the payloads of NaNs are NumPy's too.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from ascendc_emu.machine.footprints import Array

_LEAST = 6144
"""On fewer elements, the passes cost more than they save."""
_MOST = 1 << 17
"""More than any local memory holds. It bounds the scratch arrays."""

# NumPy takes an array with no axes faster than a scalar.
_SIGN_AND_VALUE, _SIGN = np.array(0x8FFFE000, np.uint32), np.array(0x8000, np.uint16)
_FRACTION_GAP, _FRACTION_BITS = np.array(13, np.uint32), np.array(23, np.uint32)
_BIAS_GAP = np.array(2.0**112, np.float32)
_LEAST_EXPONENT = 113
"""That of the smallest normal half, with the bias of a float."""
_PER_EXPONENT = np.array((1 << 23) + (1 << 10), np.uint32)
_EXPONENT_OFFSET = np.array((13 << 23) - (_LEAST_EXPONENT << 10), np.uint32)
_OVERFLOWS = 65520.0


class _Scratch:
    """Arrays of one shape, each as floats and as their bits."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.floats = [_aligned(shape, np.float32) for _ in range(2)]
        self.bits = [each.view(np.uint32) for each in self.floats]
        self.least_exponents = _aligned(shape, np.uint32)
        self.least_exponents[...] = _LEAST_EXPONENT
        self.negative, self.signs = np.empty(shape, bool), np.empty(shape, np.uint16)


_scratch = lru_cache(8)(_Scratch)


def _aligned(shape: tuple[int, ...], dtype: Any) -> Array:
    """At a multiple of 64 bytes, where wide loads and stores are fastest."""
    room = np.empty(4 * int(np.prod(shape)) + 64, np.uint8)
    return np.ndarray(shape, dtype, room, -room.ctypes.data % 64)


def _widened(halves: Array, floats: Array, bits: Array) -> bool:
    """False, with nothing written, if one is not finite."""
    signed = halves.view(np.int16)
    if np.maximum.reduce(signed, None) >= 0x7C00 or np.maximum.reduce(halves.view(np.uint16), None) >= 0xFC00:
        return False
    bits[...] = signed
    np.left_shift(bits, _FRACTION_GAP, bits)
    np.bitwise_and(bits, _SIGN_AND_VALUE, bits)
    np.multiply(floats, _BIAS_GAP, floats)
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
    if halves.size < _LEAST or np.may_share_memory(halves, out) or not _widened(halves, out, out.view(np.uint32)):
        out[...] = halves


def narrow(floats: Array, out: Array) -> None:
    """To the nearest half, and from a tie to the even one."""
    if not (_LEAST <= out.size <= _MOST and _narrowed(floats, out, _scratch(out.shape))):
        out[...] = floats


def in_floats(operation: np.ufunc) -> Callable[..., None]:
    """A sum, difference or product of halves. A float has so many more bits that rounding twice does no harm."""

    def kernel(x: Any, y: Any, out: Array) -> None:
        if _LEAST <= out.size <= _MOST and x.shape == out.shape:
            scratch = _scratch(out.shape)
            (left, right), (left_bits, right_bits) = scratch.floats, scratch.bits
            if _widened(x, left, left_bits) and (not y.shape or _widened(y, right, right_bits)):
                operation(left, right if y.shape else np.float32(y), left)
                if _narrowed(left, out, scratch):
                    return
        operation(x, y, out)

    return kernel
