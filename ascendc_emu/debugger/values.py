"""Reads and shows the program's values. It looks at the device's bytes directly, so the checks hear nothing of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.library.basic.queue import Holder, Queue
from ascendc_emu.library.basic.tensor import NO_BUFFER, Tensor
from ascendc_emu.library.basic.vector.rounding import decode, unpack
from ascendc_emu.library.std.string import String
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import ArrayType, IntegerType, PointerType, StructType, Type

PREVIEW = 8
"""How many elements are shown, unless a range is asked for."""
_DEEPEST = 3
_BUFFER_STATES = ("free", "allocated", "enqueued", "dequeued", "scratch")


class Value(NamedTuple):
    data: Any
    type: Type | None = None
    """None for what the debugger computed."""


def _quiet(storage: Any) -> Any:
    memory = getattr(storage, "buffer", storage)
    if not isinstance(memory, Buffer):
        return storage
    plain = Bytes(0)
    plain.data, plain.size = memory.memory.data, len(memory.memory.data)
    return plain


def dereferenced(pointer: Pointer, type: Type, index: int = 0) -> Value:
    return Value(Pointer(_quiet(pointer.base), pointer.offset).get(type, index), type)


def members(value: Value) -> dict[str, Value]:
    """Through a pointer too. Anything but a struct has none."""
    data, type = value
    if isinstance(type, PointerType) and type.target:
        return members(dereferenced(data, type.target))
    if not isinstance(type, StructType):
        return {}
    if hasattr(data, "storage_"):
        data = data.type.read(_quiet(data.storage_), data.offset_)
    elif type in data.type.ancestors:
        type = data.type
    present = (field for field in type.fields if hasattr(data, field.attribute))  # A constructor may be under way.
    return {field.name: Value(getattr(data, field.attribute), field.type) for field in present}


def _tensor_elements(tensor: Tensor) -> Array:
    if tensor.buffer is NO_BUFFER:
        raise UsageError("this tensor has no memory yet")
    memory, format = tensor.buffer.memory, tensor.format
    room = min(tensor.buffer.stop, memory.size) - tensor.offset if tensor.offset >= 0 else 0
    if room < format.size:
        return np.empty(0, format.dtype)
    stored = np.frombuffer(memory.data, format.dtype, room // format.size, tensor.offset)
    return unpack(stored) if format.bits < 8 else stored


def _sequence(value: Value) -> tuple[Pointer, Type, int | None] | None:
    """The start, the element type and the length of an array, a std::vector or what a pointer points to."""
    data, type = value
    if isinstance(type, ArrayType):
        return data, type.element, type.count
    if isinstance(type, PointerType) and type.target:
        return data, type.target, None
    if isinstance(type, StructType) and type.name.startswith("std::vector<"):
        fields = members(value)
        start = _sequence(fields["first_"]) if "size_" in fields else None
        return start and (start[0], start[1], fields["size_"].data)
    return None


def elements(value: Value, start: int, stop: int | None) -> list[Value]:
    """With no `stop`, to the end."""
    if isinstance(tensor := value.data, Tensor):
        stored = _tensor_elements(tensor)
        stop = _checked(start, stop, min(tensor.count or stored.size, stored.size) if stop is None else stored.size)
        return list(map(Value, decode(stored[start:stop], tensor.format)))
    if (found := _sequence(value)) is None:
        raise UsageError("only tensors, arrays, vectors and typed pointers have elements")
    pointer, type, count = found
    return [dereferenced(pointer, type, index) for index in range(start, _checked(start, stop, count))]


def _checked(start: int, stop: int | None, count: int | None) -> int:
    end = count if stop is None else stop
    if end is None:
        raise UsageError("a pointer has no length; give the end, as in p[0:16]")
    if count is not None and not 0 <= start <= end <= count:
        raise UsageError(f"there are {count} elements, from 0")
    return end


def show(value: Value, hexadecimal: bool = False, depth: int = 0) -> str:
    data, type = value

    def listed(values: list[Value], more: bool = False) -> str:
        return "{" + ", ".join([show(each, hexadecimal, depth + 1) for each in values] + ["..."] * more) + "}"

    def preview(count: int) -> str:
        return listed(elements(value, 0, min(count, PREVIEW)), count > PREVIEW)

    if isinstance(data, list):
        return listed(data)
    if isinstance(data, Tensor):
        if data.buffer is NO_BUFFER:
            return f"{data.format} tensor with no memory"
        room = _tensor_elements(data).size
        count = min(data.count or room, room)
        where = data.buffer.memory.name if data.kind == "GM" and data.buffer.memory.name else data.kind
        return f"{data.format}[{count}] at byte {data.offset} of {where}" + (f" {preview(count)}" if not depth else "")
    if isinstance(data, Holder):
        return describe_holder(data)
    if isinstance(data, String):
        return repr(data.text.decode(errors="replace"))
    if (found := _sequence(value)) and found[2] is not None:
        return preview(found[2])
    if isinstance(type, StructType):
        parts = (f"{name} = {show(each, hexadecimal, depth + 1)}" for name, each in members(value).items())
        return "{...}" if depth >= _DEEPEST else "{" + ", ".join(parts) + "}"
    if isinstance(data, Pointer):
        return _pointer(data, type)
    if isinstance(data, int | np.integer | np.bool_):
        return _integer(int(data), type, isinstance(data, bool | np.bool_), hexadecimal)
    if isinstance(data, float | np.generic):
        return str(data)
    return f"<{type.name if type else 'unknown'}>"


def _integer(number: int, type: Type | None, is_bool: bool, hexadecimal: bool) -> str:
    if hexadecimal:
        return hex(number % (1 << 8 * type.size) if type else number)
    if type.name == "bool" if type else is_bool:
        return "true" if number else "false"
    names = type.enumerators if isinstance(type, IntegerType) else {}
    return next((name for name, each in names.items() if each == number), str(number))


def _pointer(pointer: Pointer, type: Type | None) -> str:
    base = pointer.base
    if not pointer:
        return "nullptr"
    if isinstance(type, PointerType) and type.target and type.target.name == "char" and isinstance(base, Bytes):
        return repr(bytes(base.data[pointer.offset :][:200]).partition(b"\0")[0].decode(errors="replace"))
    where = (base.memory.name or base.memory.kind) if isinstance(base, Buffer) else f"an object of {base.size} bytes"
    return f"({type.name if type else 'pointer'}) byte {pointer.offset} of {where}"


def describe_holder(holder: Holder) -> str:
    buffers = ", ".join(f"bytes {each.start}..{each.stop - 1} {_BUFFER_STATES[each.state]}" for each in holder.buffers)
    waiting = f", {len(holder.pending)} of {holder.depth} enqueued" if isinstance(holder, Queue) else ""
    return f"{holder.name}{waiting}: {buffers or 'no buffers'}"


def holders(name: str, value: Value, depth: int = 0) -> Iterator[tuple[str, Holder]]:
    """The queues and TBufs within a value, each with its path."""
    data, type = value
    if isinstance(data, Holder):
        yield name, data
    elif isinstance(type, StructType) and depth <= _DEEPEST:
        for member, each in members(value).items():
            yield from holders(member if name == "this" else f"{name}.{member}", each, depth + 1)
    elif isinstance(type, ArrayType) and not type.innermost.is_scalar:
        for index, each in enumerate(elements(value, 0, None)):
            yield from holders(f"{name}[{index}]", each, depth)
