"""<string.h>."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


def _order(left: bytes, right: bytes) -> int:
    return (left > right) - (left < right)


@bindings.plain("memcpy", "memmove")
def memmove(target: Pointer, source: Pointer, count: int) -> Pointer:
    target.write(source.read(count))
    return target


@bindings.plain("memset")
def memset(target: Pointer, value: int, count: int) -> Pointer:
    target.write(bytes([value & 0xFF]) * count)
    return target


bindings.plain("memcmp")(lambda left, right, count: _order(bytes(left.read(count)), bytes(right.read(count))))
bindings.plain("strcmp")(lambda left, right: _order(left.text(), right.text()))
bindings.plain("strlen")(lambda text: len(text.text()))
