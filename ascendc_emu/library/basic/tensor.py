"""LocalTensor, GlobalTensor and LocalMemAllocator."""

from __future__ import annotations

from typing import Any, ClassVar, NoReturn

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.basic.positions import DEFAULT_POSITION_OF_HARDWARE, MEMORY_OF_POSITION, POSITIONS, memory_of
from ascendc_emu.library.binding import Bindings, Body, Call, format_of
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import SCALAR_READ, SCALAR_WRITE
from ascendc_emu.machine.l2_hints import Uncached
from ascendc_emu.machine.memory import GM, Buffer, Codec, Memory
from ascendc_emu.machine.scalars import loader, storer
from ascendc_emu.machine.unwritten import tainted
from ascendc_emu.runtime.pointers import NULL, BufferPointer, Pointer
from ascendc_emu.runtime.storage import Native
from ascendc_emu.runtime.types import Type

bindings = Bindings()


class _NoBuffer:
    """The buffer of a tensor that was never given one."""

    recipes: ClassVar[dict[object, object]] = {}

    def __getattr__(self, name: str) -> NoReturn:
        hint = "call SetGlobalBuffer, AllocTensor or Get before using it"
        raise Fault("this tensor has no memory", code="bounds-invalid-pointer", hint=hint)


NO_BUFFER: Any = _NoBuffer()


class _NoSize(int):
    """The count of a GlobalTensor that was given none."""


_NO_SIZE = _NoSize(0)
_PERSISTENT = 4
"""Of CacheMode."""


@bindings.native_class("LocalTensor", "GlobalTensor")
class Tensor(Native):
    """`offset` is in bytes from the start of the memory. `count` is what GetSize gives; the buffer is what bounds it.

    `details` is its ShapeInfo or its TensorTrait, which few tensors have. It is replaced, never changed in place. A tensor
    that has no memory yet keeps the machine there, from which `address_` can get it some.
    """

    __slots__ = ("buffer", "offset", "format", "count", "position", "details")

    def __init__(
        self, buffer: Buffer, offset: int, format: Format, count: int, position: str, details: Any = None
    ) -> None:
        self.buffer = buffer
        self.offset = offset
        self.format = format
        self.count = count
        self.position = position
        self.details = details

    def copy(self) -> Tensor:
        return Tensor(self.buffer, self.offset, self.format, self.count, self.position, self.details)

    def assign(self, other: Tensor) -> None:
        self.buffer, self.offset, self.format = other.buffer, other.offset, other.format
        self.count, self.position, self.details = other.count, other.position, other.details

    @property
    def kind(self) -> str:
        """Its memory: GM, UB, L1 and so on."""
        return self.buffer.memory.kind

    @property
    def address_(self) -> _Address | Pointer:
        """A LocalTensor's is a TBuffAddr, and a GlobalTensor's is a pointer."""
        if self.position != "GM" or isinstance(self.details, Machine):
            return _Address(self)
        return NULL if self.buffer is NO_BUFFER else element(self, 0)

    @address_.setter
    def address_(self, pointer: Pointer) -> None:
        set_global_buffer(self, pointer, self.count if self.buffer is not NO_BUFFER else _NO_SIZE)

    def place(self, position: str, address: int, size: int) -> None:
        """By hand, a field at a time. Until it is given a size, it reaches to the end of its memory."""
        machine = self.details if self.buffer is NO_BUFFER else self.buffer.memory.machine
        kind = memory_of(machine.target, position) if isinstance(machine, Machine) else MEMORY_OF_POSITION[position]
        self.position, self.offset, self.count = position, address, size * 8 // self.format.bits
        stays = self.buffer is not NO_BUFFER and self.kind == kind
        if kind != GM and not (stays and self.buffer.start <= address < address + size <= self.buffer.stop):
            memory = machine.core.memory(kind)
            room = max(memory.size - address, 0)
            self.buffer = memory.buffer(address, min(size or room, room), "LocalTensor")

    def elements(self) -> tuple[Pointer, int]:
        """What a compiled loop holds for it. A count that was never given is negative."""
        return element(self, 0), self.count if type(self.count) is int else -1

    def span(self, count: int, alignment: int = 0) -> Footprint:
        """The first `count` elements of its dtype."""
        return self.buffer.box(self.offset, self.format.dtype, (count,), None, alignment)

    def box(
        self,
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None = None,
        dtype: np.dtype[Any] | None = None,
        skip: int = 0,
        alignment: int = 0,
    ) -> Footprint:
        """`strides` and `skip` are in bytes."""
        return self.buffer.box(
            self.offset + skip, self.format.dtype if dtype is None else dtype, shape, strides, alignment
        )

    def scattered(self, offsets: Array, dtype: np.dtype[Any] | None = None, alignment: int = 0) -> Footprint:
        """The elements at these byte offsets."""
        return self.buffer.scattered(self.offset, self.format.dtype if dtype is None else dtype, offsets, alignment)


class _Address:
    """A LocalTensor's `address_`: a TBuffAddr whose fields are those of the tensor."""

    bufferHandle = NULL

    def __init__(self, tensor: Tensor) -> None:
        self._tensor = tensor

    def copy(self) -> _Address:
        return _Address(self._tensor.copy())

    def assign(self, other: Any) -> _Address:
        self._tensor.place(POSITIONS[other.logicPos], other.bufferAddr, other.dataLen)
        return self

    @property
    def logicPos(self) -> int:
        return POSITIONS.index(self._tensor.position)

    @logicPos.setter
    def logicPos(self, position: int) -> None:
        self._tensor.place(POSITIONS[position], self.bufferAddr, self.dataLen)

    @property
    def bufferAddr(self) -> int:
        return self._tensor.offset

    @bufferAddr.setter
    def bufferAddr(self, address: int) -> None:
        self._tensor.place(self._tensor.position, address, self.dataLen)

    @property
    def dataLen(self) -> int:
        return self._tensor.count * self._tensor.format.bits // 8

    @dataLen.setter
    def dataLen(self, size: int) -> None:
        self._tensor.place(self._tensor.position, self.bufferAddr, size)


def tensor_at(pointer: Pointer, format: Format, count: int = 0) -> Tensor:
    """The tensor that a raw pointer into the device's memory starts."""
    holder = pointer if isinstance(pointer, BufferPointer) else pointer.base
    memory = holder.buffer if isinstance(holder, BufferPointer | _Element) else holder
    if not isinstance(memory, Buffer):
        if not pointer.base.size:
            return Tensor(NO_BUFFER, pointer.offset, format, count, "GM")
        hint = "give a kernel memory from aclrtMalloc"
        raise Fault(
            "a pointer to the host's memory or to a local variable is used as device memory",
            code="bounds-host-pointer",
            hint=hint,
        )
    position = next(name for name, kind in MEMORY_OF_POSITION.items() if kind == memory.memory.kind)
    return Tensor(memory, pointer.offset, format, count, position)


class _Element:
    """The storage behind the reference that `tensor(i)` gives. Unlike a raw pointer, auto-sync covers it."""

    instructions = SCALAR_READ, SCALAR_WRITE

    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self.size = buffer.stop
        self.read_bytes, self.write_bytes = buffer.memory.read_bytes, buffer.memory.write_bytes

    def load(self, codec: Codec, offset: int) -> Any:
        if not codec.is_scalar:
            return codec.read(self, offset)
        return self.buffer.load_element(SCALAR_READ, codec, offset)

    def store(self, codec: Codec, offset: int, value: Any) -> None:
        self.buffer.store_element(SCALAR_WRITE, codec, offset, value)


def placed_tensor(call: Call, position: str, address: int, format: Format, count: int, name: str) -> Tensor:
    memory = call.core.memory(memory_of(call.target, position))
    return Tensor(memory.buffer(address, -(-count * format.bits // 8), name), address, format, count, position)


def element_format(type: Type) -> Format:
    """A tensor of structs can still be copied, and read an element at a time."""
    try:
        return format_of(type)
    except Unsupported:
        return Format(type.name, f"V{type.size}", 8 * type.size, False)


@bindings.factory("LocalTensor::LocalTensor", "GlobalTensor::GlobalTensor")
def construct(call: Call) -> Body:
    format = element_format(call.arguments["T"])
    if not call.parameters:
        machine = call.machine if call.name == "LocalTensor" else None
        return lambda: Tensor(NO_BUFFER, 0, format, 0, "GM", machine)

    def with_trait(address: int, given: Any) -> Tensor:
        tensor = placed_tensor(call, POSITIONS[given.position], address, format, given.count, "LocalTensor")
        tensor.details = given.trait
        return tensor

    if "layout" in call.names:
        return with_trait
    return lambda position, address, count: placed_tensor(
        call, POSITIONS[position], address, format, count, "LocalTensor"
    )


@bindings.plain("SetGlobalBuffer")
def set_global_buffer(tensor: Tensor, pointer: Pointer, count: int = _NO_SIZE) -> None:
    base = pointer.base
    tensor.buffer = base if isinstance(base, Memory) else tensor_at(pointer, tensor.format).buffer
    tensor.offset, tensor.count = pointer.offset, count


@bindings.with_call("SetL2CacheHint")
def set_l2_cache_hint(call: Call, tensor: Tensor, mode: int) -> None:
    """It holds for all that this core does with the allocation. Bit 0 of rwMode is for reads, and bit 1 for writes."""
    if mode == _PERSISTENT:
        call.report("warning", "param-range", "no chip supports CACHE_MODE_PERSISTENT yet")
    if tensor.buffer is not NO_BUFFER and not call.machine.on_host:
        uncached = call.machine.registers(Uncached)
        uses = {(tensor.buffer.memory, writes) for writes in (False, True) if call.arguments["rwMode"] >> writes & 1}
        (uncached.difference_update if mode else uncached.update)(uses)


@bindings.factory("operator[]")
def subscript(call: Call) -> Body:
    bits, blank = element_format(call.arguments["T"]).bits, object.__new__

    def from_index(tensor: Tensor, index: int) -> Tensor:
        if index >> 63:  # A negative offset arrives as a huge one, and the address wraps.
            index -= 1 << 64
        count = tensor.count - index
        offset = tensor.offset + (index * bits >> 3)
        if count <= 0 or not tensor.count:
            count = tensor.count and 0
        found = blank(Tensor)  # It is a third faster than the constructor.
        found.buffer, found.offset, found.format = tensor.buffer, offset, tensor.format
        found.count, found.position, found.details = count, tensor.position, tensor.details
        return found

    return from_index


@bindings.factory("GetValue")
def get_value(call: Call) -> Body:
    type = call.result
    size = type.size

    def nibble(tensor: Tensor, index: int) -> Any:
        value = type.copy(type.read(_Element(tensor.buffer), tensor.offset + index // 2))
        value.storage = value.storage >> index % 2 * 4 & 15
        return value

    if type.is_scalar:
        return loader(SCALAR_READ, type)
    if element_format(type).bits < 8:
        return nibble
    return lambda tensor, index: type.copy(type.read(_Element(tensor.buffer), tensor.offset + index * size))


@bindings.factory("SetValue")
def set_value(call: Call) -> Body:
    type = call.type_of("value")
    size = type.size

    def nibble(tensor: Tensor, index: int, value: Any) -> None:
        byte, shift = type.read(_Element(tensor.buffer), tensor.offset + index // 2), index % 2 * 4
        kept = tensor.buffer.box(tensor.offset + index // 2, tensor.format.dtype, (1,), None, 1).array[0]
        byte.storage = int(kept) & ~(15 << shift) | (value.storage & 15) << shift

    if type.is_scalar:
        return storer(SCALAR_WRITE, type)
    if element_format(type).bits < 8:
        return nibble
    return lambda tensor, index, value: type.write(_Element(tensor.buffer), tensor.offset + index * size, value)


@bindings.plain("operator()")
def element(tensor: Tensor, index: int) -> Pointer:
    return Pointer(_Element(tensor.buffer), tensor.offset + index * tensor.format.size)


@bindings.factory("ReinterpretCast")
def reinterpret(call: Call) -> Body:
    format = element_format(call.arguments["U"])
    return lambda old: Tensor(old.buffer, old.offset, format, old.count * old.format.bits // format.bits, old.position)


@bindings.plain("GlobalTensor::GetPhyAddr")
def global_address(tensor: Tensor, index: int = 0) -> Pointer:
    if tensor.buffer is NO_BUFFER:
        return NULL
    return Pointer(tensor.buffer.memory, tensor.offset + index * tensor.format.bits // 8)


@bindings.factory("LocalTensor::GetPhyAddr")
def local_address(call: Call) -> Body:
    lend = call.session.addresses.lend

    def address(tensor: Tensor, index: int) -> int:
        offset = tensor.offset + index * tensor.format.bits // 8
        return offset if tensor.buffer is NO_BUFFER else lend(tensor.buffer, offset)

    return address


bindings.plain("GetPosition")(lambda tensor: POSITIONS.index(tensor.position))
bindings.plain("SetSize")(lambda tensor, count: setattr(tensor, "count", count))
bindings.plain("GetLength")(lambda tensor: tensor.count * tensor.format.bits // 8)
bindings.plain("SetBufferLen")(lambda tensor, size: setattr(tensor, "count", size * 8 // tensor.format.bits))
bindings.plain("SetUserTag")(lambda tensor, tag: setattr(tensor.buffer, "user_tag", tag))
bindings.plain("GetUserTag")(lambda tensor: tensor.buffer.user_tag)


@bindings.factory("GetSize")
def get_size(call: Call) -> Body:
    """The page promises 0 for a tensor with no size, and a device was seen to give any value."""

    def size(tensor: Tensor) -> int:
        if tensor.count is not _NO_SIZE:
            return tensor.count
        machine, hint = call.machine, "give SetGlobalBuffer the number of elements"
        note = machine.cursor.site, "GetSize is asked here"
        return tainted(0, machine.origins.of_unset("the size of a tensor that was given none", hint, note))

    return size


@bindings.with_call("SetAddr")
def set_address(call: Call, tensor: Tensor, place: Any) -> None:
    format = tensor.format
    count = place.dataLen * 8 // format.bits
    tensor.assign(placed_tensor(call, POSITIONS[place.logicPos], place.bufferAddr, format, count, "LocalTensor"))


@bindings.plain("LocalTensor::InitBuffer")
def init_buffer(tensor: Tensor, address: int, count: int) -> None:
    tensor.place(tensor.position, address, count * tensor.format.bits // 8)


@bindings.with_call("SetShapeInfo", "SetTensorTrait")
def set_details(call: Call, tensor: Tensor, details: Any) -> None:
    tensor.details = call.type_of(call.names[0]).copy(details)


@bindings.with_call("GetShapeInfo", "GetTensorTrait")
def get_details(call: Call, tensor: Tensor) -> Any:
    if tensor.details is not None and not isinstance(tensor.details, Machine):
        return call.result.copy(tensor.details)
    if call.name == "GetShapeInfo":
        message = "GetShapeInfo is asked of a tensor that was given no shape; there is no default"
        call.report("warning", "param-missing", message, hint="call SetShapeInfo first")
    return call.result.new()


@bindings.native_class("LocalMemAllocator")
class Allocator(Native):
    __slots__ = ("head",)

    def __init__(self) -> None:
        self.head = 0


@bindings.with_call("LocalMemAllocator::LocalMemAllocator")
def construct_allocator(call: Call) -> Allocator:
    key, site = (Allocator, call.arguments["hard"]), call.machine.cursor.site
    if not call.machine.on_host and (first := call.core.state.setdefault(key, site)) != site:
        message = "a kernel may have one LocalMemAllocator for each memory: this one hands out the same addresses again"
        call.report(
            "warning", "queue-second-pipe", message, hint="pass the first by reference", related=[(first, "the first")]
        )
    return Allocator()


bindings.plain("GetCurAddr")(lambda allocator: allocator.head)


@bindings.factory("Alloc")
def allocate(call: Call) -> Body:
    format, given = element_format(call.arguments["T"]), call.arguments
    position = POSITIONS[given["pos"]] if "pos" in given else DEFAULT_POSITION_OF_HARDWARE[given["hard"]]

    def take(allocator: Allocator, count: int = given.get("tileSize", 0)) -> Tensor:
        tensor = placed_tensor(call, position, allocator.head, format, count, "LocalMemAllocator")
        allocator.head = tensor.buffer.stop
        return tensor

    return take
