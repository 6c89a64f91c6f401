"""`va_list`: the arguments that are left of those a function was given for its `...`."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime import arithmetic
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Native
from ascendc_emu.runtime.types import FloatType, IntegerType, PointerType

bindings = Bindings()


@bindings.native_class("va_list")
class Arguments(Native):
    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left: tuple[Any, ...] = ()


bindings.plain("va_list::va_list")(Arguments)


@bindings.plain("va_list::__start")
def start(arguments: Arguments, *values: Any) -> None:
    arguments.left = values


@bindings.with_call("va_list::__next")
def next_argument(call: Call, arguments: Arguments) -> Any:
    if not arguments.left:
        raise Fault("va_arg reads past the last argument", code="bounds-invalid-pointer")
    value, arguments.left, type = arguments.left[0], arguments.left[1:], call.result
    kinds = (IntegerType, int), (FloatType, float), (PointerType, Pointer)
    if any(isinstance(type, wanted) != isinstance(value, kind) for wanted, kind in kinds):
        raise Fault(f"va_arg reads a {type.name}, which this argument is not", code="bounds-invalid-pointer")
    if isinstance(type, IntegerType):
        lowest = -(1 << 8 * type.size - 1) if type.dtype.kind == "i" else 0
        return arithmetic.wrap(value, lowest, lowest + (1 << 8 * type.size) - 1)
    return value
