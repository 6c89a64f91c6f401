"""Tiling data that the host defines by macros."""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.operator.context import TILING_CAPACITY, Running
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import Field, StructType, Type

bindings = Bindings()


class TilingClasses(dict[str, StructType]):
    """By the name that each is registered under: an operator's, perhaps with `_KEY`, or a struct's with `Op`."""


@bindings.with_call("register_tiling")
def register_tiling(call: Call, name: Pointer, size: int) -> int:
    classes, type = call.session.state(TilingClasses), call.arguments["T"]
    if any(each.name == type.name and saved_layout(each) != saved_layout(type) for each in classes.values()):
        message = f"two tiling structs of different layouts are registered as '{type.name}'"
        call.report("warning", "param-definition", message, hint="the name is global, so rename one")
    classes[name.text().decode()] = type
    return 0


@bindings.with_call("report_tiling_field")
def report_field(call: Call, type: Pointer, name: Pointer) -> None:
    message = f"the tiling field '{name.text().decode()}' is a {type.text().decode()}"
    call.machine.report("warning", "param-type", message, hint="a field may be an integer of 8 to 64 bits, or a float")


class Piece(NamedTuple):
    in_object: int
    in_data: int
    size: int


def by_macros(type: Type) -> bool:
    return isinstance(type, StructType) and bool(type.fields) and type.fields[-1].name == "ascemu_unused_"


def data_fields(type: StructType) -> list[Field]:
    return type.fields[:-1] if by_macros(type) else type.fields


def saved_layout(type: Type) -> tuple[list[Piece], int]:
    """Where SaveToBuffer puts each field, and the size. A struct starts and ends at a multiple of 8."""
    if not isinstance(type, StructType) or not by_macros(type):
        return [Piece(0, 0, type.size)], type.size
    pieces, end = [], 0
    for field in data_fields(type):
        inner, size = saved_layout(field.type)
        end += -end % (8 if isinstance(field.type, StructType) else field.type.innermost.size)
        pieces += [Piece(field.offset + each.in_object, end + each.in_data, each.size) for each in inner]
        end += size
    return pieces, end + -end % 8


bindings.with_call("tiling_size")(lambda call, _: saved_layout(call.arguments["T"])[1])


@bindings.with_call("save_tiling")
def save_tiling(call: Call, fields: Pointer, buffer: Pointer, capacity: int) -> None:
    type = call.arguments["T"]
    pieces, size = saved_layout(type)
    if size > capacity:
        raise Fault(f"{size} bytes of tiling data are saved to a buffer of {capacity}", code="bounds-object")
    source, data = fields.read(type.size), bytearray(size)
    for in_object, in_data, count in pieces:
        data[in_data : in_data + count] = source[in_object : in_object + count]
    buffer.write(bytes(data))


@bindings.with_call("tiling_in_place")
def save_at_the_end(call: Call, fields: Pointer, buffer: Pointer) -> None:
    """The real setters write straight into the buffer. Here it gets the fields when the tiling function returns."""
    invocation = call.session.state(Running).invocation
    if invocation is None or buffer.base is not invocation.tiling:
        message = "tiling data that is written in place is modelled only in the buffer of GetRawTilingData"
        raise Unsupported(message, code="unsupported-api", hint="use SaveToBuffer")
    invocation.on_return.append(lambda: save_tiling(call, fields, buffer, TILING_CAPACITY - buffer.offset))
