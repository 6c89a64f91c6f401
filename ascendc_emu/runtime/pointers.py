"""A pointer is a piece of storage and a byte offset into it. It can become an integer and come back."""

from __future__ import annotations

import bisect
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine.instructions import POINTER_READ, POINTER_WRITE
from ascendc_emu.machine.unwritten import Origin, Unwritten, tainted

if TYPE_CHECKING:
    from ascendc_emu.machine.memory import Buffer
    from ascendc_emu.runtime.types import Type

Value = Any
"""A C++ value, whose Python type follows from its C++ type alone (`library/binding.py`)."""
Code = Callable[..., Value]
"""A function, of the program or of the library."""

_BEYOND_PADDING = 4096


class Storage(Protocol):
    """Host bytes, a list of Python values, one object, or a memory of the device."""

    @property
    def size(self) -> int: ...

    def load(self, type: Type, offset: int) -> Value: ...

    def store(self, type: Type, offset: int, value: Value) -> None: ...

    def read_bytes(self, offset: int, count: int) -> bytes | memoryview: ...

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None: ...


class Pointer:
    __slots__ = ("base", "offset")

    def __init__(self, base: Storage, offset: int = 0) -> None:
        self.base = base
        self.offset = offset

    def get(self, type: Type, index: int = 0) -> Value:
        """A scalar's value, or for a class the object itself."""
        return self.base.load(type, self.offset + index * type.size)

    def put(self, type: Type, value: Value, index: int = 0) -> Value:
        self.base.store(type, self.offset + index * type.size, value)
        return value

    def moved(self, byte_count: int) -> Pointer:
        return Pointer(self.base, self.offset + byte_count)

    def read(self, count: int) -> bytes | memoryview:
        return self.base.read_bytes(self.offset, count) if count else b""

    def write(self, data: bytes | memoryview) -> None:
        if len(data):
            self.base.write_bytes(self.offset, data)

    def at_most(self, count: int) -> int:
        """A count to go with this pointer, cut so that it can be allocated, but still out of bounds if it was."""
        return min(count, max(self.base.size - self.offset, 0) + _BEYOND_PADDING)

    def fill(self, byte: int, count: int) -> None:
        if count > self.at_most(count):  # The write is refused by its length, so it needs no bytes.
            self.write(np.broadcast_to(np.uint8(0), min(count, sys.maxsize)).data)
        self.write(bytes([byte & 0xFF]) * count)

    def text(self) -> bytes:
        """The C string that starts here."""
        chunks: list[bytes] = []
        offset = self.offset
        while not chunks or 0 not in chunks[-1]:
            chunks.append(bytes(self.base.read_bytes(offset, max(min(self.base.size - offset, 256), 1))))
            offset += len(chunks[-1])
        return b"".join(chunks).partition(b"\0")[0]

    def __bool__(self) -> bool:
        return self.base is not NOWHERE or self.offset != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pointer):
            return False
        if self.base is other.base:
            return self.offset == other.offset
        mine, theirs = self.outermost().innermost(), other.outermost().innermost()
        return mine[0] is theirs[0] and mine[1] == theirs[1]

    def __hash__(self) -> int:
        return id(self.outermost().innermost()[0])

    def outermost(self) -> Pointer:
        """The same place, in the whole object or array that its storage is a part of."""
        pointer = self
        while home := getattr(pointer.base, "home_", None):
            pointer = Pointer(home[0], home[1] + pointer.offset)
        return pointer

    def innermost(self) -> tuple[Storage, int]:
        """Objects nest in Python storage, so one place can be reached through several of them."""
        base, offset = self.base, self.offset
        while (part := getattr(base, "part_at", None)) and (inner := part(offset)):
            base, offset = inner
        return base, offset


def is_call_of_data(error: BaseException) -> bool:
    return isinstance(error, _CallOfData)


class _CallOfData(Fault):
    pass


class _Nowhere:
    """What a null pointer, or a stray integer, points into."""

    size = 0

    def _fail(self, offset: int) -> NoReturn:
        what = "a null pointer" if offset < 4096 else f"the address {offset:#x}, where nothing was allocated,"
        raise Fault(f"{what} is dereferenced", code="bounds-invalid-pointer")

    def load(self, type: Type, offset: int) -> Value:
        self._fail(offset)

    def store(self, type: Type, offset: int, value: Value) -> None:
        self._fail(offset)

    def read_bytes(self, offset: int, count: int) -> bytes:
        self._fail(offset)

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        self._fail(offset)


NOWHERE = _Nowhere()
NULL = Pointer(NOWHERE)


class BufferPointer(Pointer):
    """A raw pointer into a local memory that was taken from a tensor. It has to stay within that tensor's buffer."""

    __slots__ = ("buffer",)

    def __init__(self, buffer: Buffer, offset: int) -> None:
        self.base, self.offset, self.buffer = buffer.memory, offset, buffer

    def get(self, type: Type, index: int = 0) -> Value:
        return self.buffer.load_element(POINTER_READ, type, self.offset + index * type.size)

    def put(self, type: Type, value: Value, index: int = 0) -> Value:
        self.buffer.store_element(POINTER_WRITE, type, self.offset + index * type.size, value)
        return value

    def moved(self, byte_count: int) -> Pointer:
        return BufferPointer(self.buffer, self.offset + byte_count)


class UnsetPointer(Pointer, Unwritten):
    __slots__ = ("origin",)

    def __init__(self, origin: Origin) -> None:
        super().__init__(NOWHERE)
        self.origin = origin

    def _fail(self, *_: object) -> NoReturn:
        self.report_address()
        raise Fault("a pointer that has no value is dereferenced", code="bounds-invalid-pointer")

    put = read = write = _fail  # type: ignore[assignment]

    def get(self, type: Type, index: int = 0) -> Value:
        """A class with no data is never read, so its member functions work through any pointer. ATVOSS relies on that."""
        return type.new() if getattr(type, "fields", None) == [] else self._fail()

    def moved(self, byte_count: int) -> Pointer:
        return self

    def __bool__(self) -> bool:
        self.origin.report_use("uninit-branch", "a condition")
        return False

    def __eq__(self, other: object) -> bool:
        return tainted(NULL.__eq__(other), self.origin) if not isinstance(other, UnsetPointer) else True

    __hash__ = Pointer.__hash__


def unset(value: Value, origin: Origin | None) -> Value:
    """A scalar of the same type that counts as never having been set."""
    return UnsetPointer(origin) if origin and isinstance(value, Pointer) else tainted(value, origin)


class _Code(_Nowhere):
    """What a pointer to a function points into, once it has been cast to a pointer to data."""

    def __init__(self, function: Code) -> None:
        self.function = function

    def _fail(self, offset: int) -> NoReturn:
        raise Fault("the address of a function is used as that of data", code="bounds-invalid-pointer")


def from_function(function: Code | Pointer) -> Pointer:
    """A pointer to a function is the Python function itself, so only a null or a wrong one is a Pointer."""
    if isinstance(function, Pointer):
        return function
    code: _Code = vars(function).setdefault("as_data", _Code(function))
    return Pointer(code)


def to_function(pointer: Pointer) -> Code | Pointer:
    return pointer.base.function if isinstance(pointer.base, _Code) and not pointer.offset else pointer


def as_function(function: Code | Pointer) -> Code:
    """What to call."""
    if isinstance(function, Pointer) and isinstance(function := to_function(function), Pointer):
        raise _CallOfData("a null pointer, or one to data, is called as a function", code="bounds-invalid-pointer")
    return function


class Addresses:
    """Gives storage an integer address when a program first asks for one."""

    _FIRST, _GAP = 0x1200_0000_0000, 4096

    def __init__(self, local_memory: Callable[[str], Storage | None]) -> None:
        """`local_memory` gives the running core's memory for an address space such as `ubuf`."""
        self._local_memory = local_memory
        self._known: dict[int, int] = {}
        self._starts: list[int] = []
        self._things: list[Storage] = []
        self._next = self._FIRST
        self._lent: tuple[Buffer, int] | None = None

    def lend(self, buffer: Buffer, address: int) -> int:
        """The address of a tensor, which the program is about to cast to a pointer. An integer cannot carry the buffer."""
        self._lent = buffer, address
        return address

    def of(self, pointer: Pointer | Code) -> int:
        """Also of a function. The address of a core's own memory is just the offset."""
        pointer = from_function(pointer).outermost()
        thing, offset = pointer.base, pointer.offset
        if thing is NOWHERE or getattr(thing, "is_local", False):
            return offset
        if id(thing) not in self._known:
            self._known[id(thing)] = self._next
            self._starts.append(self._next)
            self._things.append(thing)
            self._next += (thing.size // self._GAP + 2) * self._GAP
        return self._known[id(thing)] + offset

    def pointer(self, address: int, space: str = "") -> Pointer:
        if isinstance(address, Unwritten):
            return UnsetPointer(address.origin)
        if not 0 <= address < 1 << 64:
            address &= (1 << 64) - 1
        if not self._FIRST - self._GAP // 2 <= address < self._next:
            memory, lent, self._lent = self._local_memory(space), self._lent, None
            if lent and lent[1] == address and lent[0].memory is memory:
                return BufferPointer(*lent)
            return Pointer(memory or NOWHERE, address)
        index = max(bisect.bisect(self._starts, address + self._GAP // 2) - 1, 0)
        return Pointer(self._things[index], address - self._starts[index])

    def into(self, pointer: Pointer, space: str) -> Pointer:
        """Cast a pointer to a local address space, where zero is a real address."""
        return self.pointer(pointer.offset, space) if pointer.base is NOWHERE else pointer

    def distance(self, left: Pointer, right: Pointer) -> int:
        if left.base is not right.base:
            left, right = left.outermost(), right.outermost()
        return left.offset - right.offset if left.base is right.base else self.of(left) - self.of(right)
