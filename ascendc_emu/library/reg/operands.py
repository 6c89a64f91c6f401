"""What the families share: the shape of a register, scalars as registers, and results under a mask."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.binding import Bindings, Body, Call, Factory, format_of
from ascendc_emu.library.reg.port import port_of
from ascendc_emu.library.reg.types import WIDTH, Mask, Register
from ascendc_emu.machine import formats
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import NativeType

UNSIGNED: dict[int, np.dtype[Any]] = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
MERGING = 1
_MOST_SCALARS = 256


class Shape:
    """`count` lanes of a format. `raw` is the unsigned type of a lane, which for a 4-bit format holds two elements."""

    def __init__(self, format: Format, registers: int = 1) -> None:
        self.format, self.dtype, self.size = format, format.dtype, format.size
        self.raw = UNSIGNED[format.size]
        self.count = registers * WIDTH // format.size


def shape_of(call: Call, parameter: str = "dstReg") -> Shape:
    type = call.type_of(parameter)
    element = type.arguments["T"]
    format = formats.find("int4b_t") if element.name == "int4x2_t" else format_of(element)
    return Shape(format, 1 if isinstance(type, NativeType) else 2)


def merges(call: Call) -> bool:
    return bool(call.arguments.get("mode") == MERGING)


def apart(call: Call, body: Body) -> Body:
    """For a function whose result has another width than its sources."""

    def run(dst: Register, *operands: Any) -> None:
        if any(each is dst for each in operands):
            call.report("warning", "param-overlap", f"the result of {call.name} must not be one of its sources")
        body(dst, *operands)

    return run


def require_two(call: Call, first: object, second: object) -> None:
    if first is second:
        call.report(
            "error", "param-overlap", f"the two results of {call.name} are one register", hint="declare another"
        )


def unwritten_lanes(register: Register, raw: np.dtype[Any]) -> Array:
    return (
        np.zeros(register.data.nbytes // raw.itemsize, raw)
        if register.unwritten is None
        else register.unwritten.view(raw)
    )


def moved(move: Callable[..., Any], raw: np.dtype[Any], *sources: Register) -> Register:
    """The result of a function that only moves, drops and zeroes elements."""
    result = Register(np.ascontiguousarray(move(*[each.data.view(raw) for each in sources])).ravel())
    for each in sources:
        if each.unwritten is not None:
            marks = np.ascontiguousarray(move(*[unwritten_lanes(source, raw) for source in sources])).ravel()
            result.unwritten = marks if marks.any() else None
            break
    return result


def computed(values: Array, raw: np.dtype[Any], *sources: Register) -> Register:
    """A result of which each lane comes from that lane of every source, whose lanes have the type `raw`."""
    marks = [each.unwritten.view(raw) for each in sources if each.unwritten is not None]
    if not marks:
        return Register(values)
    merged = np.maximum.reduce(marks)
    if raw.itemsize != values.itemsize:
        merged = merged.view(np.uint8).reshape(len(values), -1).max(1).repeat(values.itemsize)
    return Register(values, merged)


def put(machine: Machine, dst: Register, result: Register, mask: Mask, shape: Shape, merge: bool = False) -> None:
    """Lanes that are off become zero, or if `merge` stay as they were."""
    on = mask.lanes[shape.count]
    if on is not None:
        port_of(machine).narrow(mask.lanes.reach)
        if merge:
            result = moved(lambda new, old: np.where(on, new, old), shape.raw, result, dst)
        else:
            result = moved(lambda new: new * on, shape.raw, result)
        if (doubts := mask.lanes.unwritten) is not None:
            choice = Register(result.data, doubts[:: WIDTH // shape.count].repeat(shape.size))
            result = computed(result.data.view(shape.raw), shape.raw, result, choice)
    dst.data, dst.unwritten = result.data, result.unwritten


class Broadcast:
    """Fills registers with scalars of one type. Constants recur, so it keeps what it has made, by the scalar's id."""

    def __init__(self, call: Call, shape: Shape) -> None:
        self._type, self._shape, self._machine = call.type_of("scalarValue"), shape, call.machine
        self.known: dict[int, Register] = {}
        self._kept: list[Any] = []
        """The scalars, so that nothing else gets their ids."""

    def _element(self, scalar: Any) -> Array:
        type, shape = self._type, self._shape
        if not type.is_scalar:
            image = Bytes(type.size)
            type.write(image, 0, scalar)
            return np.frombuffer(image.data, shape.dtype)
        value = np.array([scalar])
        if value.dtype is shape.dtype:
            return value
        if shape.size == 1 or (not shape.format.is_float and value.dtype.kind in "iub"):
            return value.astype(np.int64).astype(shape.raw).view(shape.dtype)
        return rounding.convert(value, shape.format, rounding.RINT if shape.format.is_float else rounding.TRUNC)

    def fill(self, scalar: Any) -> Register:
        found = self.known.get(id(scalar))
        if found is None:
            found = Register(self._element(scalar).repeat(self._shape.count))
            if len(self._kept) > _MOST_SCALARS:
                self._kept.clear()
                self.known.clear()
            if self._type.is_scalar:
                self._kept.append(scalar)
                self.known[id(scalar)] = found
        origins = self._machine.origins
        if origins.operand:
            (site, origin), origins.operand = origins.operand, None
            if site == self._machine.cursor.site:
                return Register(found.data, ~np.full(found.data.nbytes, origin.number, np.uint8))
        return found


def interleaved(first: Array, second: Array) -> Array:
    both = np.empty((len(first), 2, *first.shape[1:]), first.dtype)
    both[:, 0], both[:, 1] = first, second
    return both.ravel()


def _on_pairs(call: Call, body: Body) -> Body:
    """A tensor of two registers goes to `body` as one that is twice as long, with whole elements."""
    types = {at: call.type_of(name) for at, name in enumerate(call.names)}
    halves = {
        at: UNSIGNED[type.arguments["T"].size // 2]
        for at, type in types.items()
        if "regTrait" in type.arguments and not isinstance(type, NativeType)
    }

    def run(*given: Any) -> Any:
        arguments = list(given)
        for at, raw in halves.items():
            arguments[at] = moved(interleaved, raw, *given[at].reg.base)
        result = body(*arguments)
        for at, raw in halves.items():
            if call.names[at].startswith("dst"):
                low, high = given[at].reg.base
                low.assign(moved(lambda x: x[::2], raw, arguments[at]))
                high.assign(moved(lambda x: x[1::2], raw, arguments[at]))
        return result

    return run if halves else body


class RegisterBindings(Bindings):
    """Its bodies need not know of RegTraitNumTwo."""

    def operation(self, *names: str) -> Callable[[Factory], Factory]:
        def register(factory: Factory) -> Factory:
            self.factory(*names)(lambda call: _on_pairs(call, factory(call)))
            return factory

        return register
