"""From raw pointers to tensors, and from the basic API's instructions to ones that are not synchronised for you."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.basic.tensor import Tensor, element_format, tensor_at
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.ranges import RANGES, check_cache_mode, check_range
from ascendc_emu.machine import formats
from ascendc_emu.machine.formats import Format
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import PointerType, Type

bindings = Bindings()

BYTES = formats.find("uint8")

Arguments = SimpleNamespace
"""A call's arguments under the names of its parameters, with a tensor for each pointer."""


def _pointee(type: Type) -> Format | None:
    if not isinstance(type, PointerType):
        return None
    format = element_format(type.target) if type.target and type.target.size else BYTES
    return BYTES if format.dtype.kind == "V" and not formats.lookup(format.name) else format


def tensors_of(call: Call, type: Type, format: Format) -> Callable[[Pointer], Tensor]:
    """In a local memory, a null pointer is the first address."""
    assert isinstance(type, PointerType)
    into, space = call.session.addresses.into, type.space
    return lambda pointer: tensor_at(into(pointer, space), format)


def by_name(call: Call, body: Callable[[Arguments], None]) -> Body:
    """The C API has long lists of numbers whose order differs between overloads, so bodies take them by name."""
    machine, names = call.machine, call.names
    pointers = [(name, tensors_of(call, type, format)) for name, type in call.parameters if (format := _pointee(type))]
    # The pages of the transposing loads of 2201, which alone have that parameter, allow a repeat of 0.
    ranged = [name for name in names if name in RANGES and "enable_addr_decrement" not in names]
    hints = [name for name in names if name.startswith("l2_cache")]

    def run(*values: Any) -> None:
        core, given = machine.core, dict(zip(names, values, strict=True))
        for name in ranged:
            check_range(call, name, given[name], RANGES[name])
        for name in hints:
            check_cache_mode(call, name, given[name])
        for name, tensor_of in pointers:
            given[name] = tensor_of(given[name])
        core.raw_call = call.name
        body(SimpleNamespace(**given))
        core.raw_call = ""

    return run


def unmodelled(what: str) -> NoReturn:
    raise Unsupported(f"{what} is not modelled", code="unsupported-api")


def require_zero(call: Call, arguments: Arguments, *names: str) -> None:
    """For options that are modelled only when they are off."""
    for name in names:
        if getattr(arguments, name, 0):
            unmodelled(f"{call.name} with {name} other than 0")


@bindings.factory("tensor")
def tensor(call: Call) -> Body:
    return tensors_of(call, call.type_of("pointer"), element_format(call.result.arguments["T"]))


@bindings.factory("enter")
def enter(call: Call) -> Body:
    machine = call.machine
    return lambda name: setattr(machine.core, "raw_call", _text(name))


@bindings.factory("leave")
def leave(call: Call) -> Body:
    machine = call.machine
    return lambda: setattr(machine.core, "raw_call", "")


def _text(literal: Pointer) -> str:
    return literal.text().decode()


bindings.plain("refuse")(lambda what: unmodelled(_text(what)))
