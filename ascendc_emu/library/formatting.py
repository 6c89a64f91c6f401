"""C's printf formats, on the host and on the device."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine.unwritten import plain
from ascendc_emu.runtime.pointers import Addresses, Pointer

_CONVERSION = re.compile(rb"%([-+ #0]*)(\d+|\*)?(?:\.(\d*|\*))?(hh|h|ll|l|z|j|t|L)?([diuoxXfFeEgGaAcsp%])")
_BITS = {b"hh": 8, b"h": 16, None: 32}


def c_format(format: bytes, arguments: Sequence[Any], addresses: Addresses, by_argument: bool = False) -> bytes:
    """With `by_argument`, as on the device, a 64-bit value is printed whole whatever the format says."""
    pending = map(_printable, arguments)
    return _CONVERSION.sub(lambda match: _convert(match, pending, addresses, by_argument), format)


def _printable(argument: object) -> object:
    if isinstance(argument, int | float | np.generic | Pointer) or callable(argument):
        return argument
    hint = "pass one of its members, or c_str() of a string"
    raise Fault("a printf conversion is given an object, not a number or a pointer", code="param-type", hint=hint)


def _convert(match: re.Match[bytes], pending: Iterator[Any], addresses: Addresses, by_argument: bool) -> bytes:
    flags, width, precision, length, kind = match.groups()
    if kind == b"%":
        return kind
    width, precision = (b"%d" % next(pending, 0) if each == b"*" else each for each in (width, precision))
    head = b"%" + flags + (width or b"")
    exact = head + (b"" if precision is None else b"." + (precision or b"0"))
    value = next(map(plain, pending), 0)
    if kind == b"s":
        return (exact + kind) % (value.text() if isinstance(value, Pointer) and value else b"(null)")
    if not isinstance(value, int | float):
        value = addresses.of(value)
    if kind in b"pc":
        text = bytes([int(value) & 0xFF]) if kind == b"c" else b"%#x" % int(value) if value else b"(nil)"
        return (head + b"s") % text
    if kind in b"aA":
        return (head + b"s") % re.sub(rb"\.?0*p", b"p", float(value).hex().encode())
    if kind in b"fFeEgG":
        if math.isnan(value) and math.copysign(1, value) < 0:
            return (head + b"s") % b"-nan"
        return (exact + kind) % value
    number = int(value) if math.isfinite(value) else 0
    bits = 64 if by_argument and not -(1 << 31) <= number < 1 << 32 else _BITS.get(length, 64)
    unsigned = number % (1 << bits)
    if kind in b"di":
        return (exact + b"d") % (number if by_argument else unsigned - (unsigned >> bits - 1 << bits))
    text = (exact + kind) % unsigned
    return text.replace(b"0o", b"0") if unsigned else (exact.replace(b"#", b"") + kind) % 0
