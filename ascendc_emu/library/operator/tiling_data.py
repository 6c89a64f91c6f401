"""Tiling data that the host defines by macros."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import StructType

bindings = Bindings()


class TilingClasses(dict[str, StructType]):
    """By the name that each is registered under: an operator's, perhaps with `_KEY`, or a struct's with `Op`."""


@bindings.with_call("register_tiling")
def register_tiling(call: Call, name: Pointer, size: int) -> int:
    call.session.state(TilingClasses)[name.text().decode()] = call.arguments["T"]
    return 0


@bindings.plain("save_tiling")
def save_tiling(buffer: Pointer, capacity: int, fields: Pointer, size: int) -> None:
    if size > capacity:
        raise Fault(f"{size} bytes of tiling data are saved to a buffer of {capacity}", code="bounds-object")
    buffer.write(bytes(fields.read(size)).ljust(min(size + -size % 8, capacity), b"\0"))
