"""Where the host's values live, and the locals of device code.

Numbers in arrays are bytes. Everything else is a Python value, which takes its ABI layout only when a program looks
at its bytes. A part of an object, or an element of an array, is storage of its own. It learns its `home_` when its
address may be taken, and sends there the accesses that reach past it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import numpy as np

from ascendc_emu.diagnostics import Fault, LimitExceeded, Stop, Unsupported
from ascendc_emu.machine.unwritten import WRITTEN, Marked, Origin, Unwritten, marked
from ascendc_emu.runtime.pointers import Pointer, Storage, Value, unset

if TYPE_CHECKING:
    from ascendc_emu.runtime.types import Field, StructType, Type

MOST_BYTES = 1 << 34
_LARGE = 1 << 22
"""From this size on, NumPy allocates: its pages are larger, and take no memory until they are touched."""


_ALL_WRITTEN = [bytes([WRITTEN]) * size for size in range(17)]

Home = tuple[Storage, int]
"""The storage that something is a part of, and its offset there."""


def _around(storage: Storage, offset: int, count: int, type: Type | None = None) -> Pointer:
    """For an access that does not fit its storage. An index that leaves its array is a fault, whatever lies beside."""
    if getattr(storage, "freed", False):
        raise Fault("memory is used after it was freed", code="bounds-use-after-free")
    home: Home | None = getattr(storage, "home_", None)
    if home and not (type and _is_element_of(type, *home)):
        return Pointer(home[0], home[1] + offset)
    message = f"bytes {offset}..{offset + count - 1} are outside an object of {storage.size} bytes"
    raise Fault(message, code="bounds-object")


def _is_element_of(type: Type, whole: Storage, offset: int) -> bool:
    field = whole.type.field_at(offset) if isinstance(whole, Struct) else None
    return bool(field and field.type.element and field.type.innermost.kind is type.kind)


def _zeros(size: int) -> Any:
    return np.zeros(size, np.uint8).data if checked_size(size) >= _LARGE else bytearray(size)


def checked_size(size: int) -> int:
    if not 0 <= size <= MOST_BYTES:
        raise LimitExceeded(f"cannot allocate {size} bytes; the limit is {MOST_BYTES >> 30} GiB")
    return size


class Bytes:
    """`marks` is None while every byte is written. Otherwise it is like a shadow's, and `origin` is that of the 0s."""

    __slots__ = ("data", "size", "freed", "marks", "origin", "home_")
    origin: Origin

    def __init__(self, size_or_data: int | bytes | memoryview, origin: Origin | None = None) -> None:
        """With an `origin`, it starts out unwritten."""
        self.data: Any = _zeros(size_or_data) if isinstance(size_or_data, int) else bytearray(size_or_data)
        self.size = len(self.data)
        self.freed = False
        self.marks: Any = None
        self.home_: Home | None = None
        if origin:
            self.forget(origin)
        elif isinstance(size_or_data, Marked):
            self._mark(0, size_or_data.marks, size_or_data.origins.first)

    def free(self) -> None:
        self.data, self.size, self.freed, self.marks = bytearray(), 0, True, None

    def forget(self, origin: Origin) -> None:
        self.marks, self.origin = _zeros(self.size), origin

    def load(self, type: Type, offset: int) -> Value:
        if not 0 <= offset <= self.size - type.size:
            if type.is_scalar or self.home_:
                return _around(self, offset, type.size, type).get(type)
        elif self.marks is not None and type.is_scalar and self.marks[offset] != WRITTEN:
            return unset(type.read(self, offset), self._origin_of(offset, type.size))
        return type.read(self, offset)

    def _origin_of(self, offset: int, size: int) -> Origin | None:
        """A word that is partly written is probably used only in that part."""
        marks = self.marks[offset : offset + size]
        return None if WRITTEN in marks else self.origin.origins.numbered[marks[0]] if marks[0] else self.origin

    def store(self, type: Type, offset: int, value: Value) -> None:
        size = type.size
        if not 0 <= offset <= self.size - size:
            _around(self, offset, size, type).put(type, value)
            return
        type.write(self, offset, value)
        if isinstance(value, Unwritten):
            self._mark(offset, bytes([value.origin.number]) * size, value.origin)
        elif self.marks is not None and type.is_scalar:
            self.marks[offset : offset + size] = _ALL_WRITTEN[size]
            if offset + size == self.size:
                self._settle()

    def read_bytes(self, offset: int, count: int) -> bytes | memoryview:
        if not 0 <= offset <= self.size - count:
            return _around(self, offset, count).read(count)
        data = memoryview(self.data)[offset : offset + count]
        if self.marks is None or _are_written(marks := memoryview(self.marks)[offset : offset + count]):
            return data
        return marked(data, bytes(marks), self.origin)

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        count = len(data)
        if not 0 <= offset <= self.size - count:
            _around(self, offset, count).write(data)
            return
        memoryview(self.data)[offset : offset + count] = data
        if isinstance(data, Marked):
            self._mark(offset, data.marks, data.origins.first)
        elif count == self.size:
            self.marks = None
        elif self.marks is not None:
            np.frombuffer(self.marks, np.uint8)[offset : offset + count] = WRITTEN
            if offset + count == self.size:
                self._settle()

    def _mark(self, offset: int, marks: bytes, origin: Origin) -> None:
        """`origin` is any of this machine's."""
        if self.marks is None:
            self.marks, self.origin = bytearray(_ALL_WRITTEN[1]) * self.size, origin
        self.marks[offset : offset + len(marks)] = marks

    def _settle(self) -> None:
        if self.marks[0] == WRITTEN and _are_written(memoryview(self.marks)):
            self.marks = None


def _are_written(marks: memoryview) -> bool:
    if len(marks) < _LARGE >> 8:
        return marks.tobytes().count(WRITTEN) == len(marks)
    return bool(np.frombuffer(marks, np.uint8).min() == WRITTEN)


def c_string(data: bytes) -> Pointer:
    return Pointer(Bytes(data + b"\0"))


class _Values:
    """Python values that can be seen as bytes: they are packed for each such access, and unpacked after a write."""

    __slots__ = ()

    @property
    def size(self) -> int:
        raise NotImplementedError

    def _pack(self, offset: int, count: int) -> tuple[Bytes, int]:
        """An image that covers the range, and the offset at which it starts."""
        raise NotImplementedError

    def _unpack(self, image: Bytes, start: int, offset: int, count: int) -> None:
        raise NotImplementedError

    def _holds(self, offset: int, count: int) -> bool:
        return 0 <= offset <= self.size - count

    def load(self, type: Type, offset: int) -> Value:
        if not self._holds(offset, type.size) and (type.is_scalar or getattr(self, "home_", None)):
            return _around(self, offset, type.size).get(type)
        if not type.is_scalar:
            return type.read(self, offset)
        image, start = self._pack(offset, type.size)
        return image.load(type, offset - start)

    def store(self, type: Type, offset: int, value: Value) -> None:
        if not self._holds(offset, type.size):
            _around(self, offset, type.size).put(type, value)
        elif not type.is_scalar:
            type.write(self, offset, value)
        else:
            image, start = self._pack(offset, type.size)
            image.store(type, offset - start, value)
            self._unpack(image, start, offset, type.size)

    def read_bytes(self, offset: int, count: int) -> bytes | memoryview:
        if not self._holds(offset, count):
            return _around(self, offset, count).read(count)
        image, start = self._pack(offset, count)
        return image.read_bytes(offset - start, count)

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        if not self._holds(offset, len(data)):
            _around(self, offset, len(data)).write(data)
            return
        image, start = self._pack(offset, len(data))
        image.write_bytes(offset - start, data)
        self._unpack(image, start, offset, len(data))


def _storage_of(value: Value, type: Type) -> tuple[Storage, int] | None:
    """The storage that a class or array value is, if it is one."""
    if type.is_scalar or value is None or value is UNBORN:
        return None
    pointer = value if isinstance(value, Pointer) else value.address()
    return pointer.base, pointer.offset


class Cells(_Values, list[Any]):
    """An array of Python values, or the box of one variable whose address is taken. None is raw storage."""

    __slots__ = ("type", "home_", "freed")
    type: Type
    home_: Home

    def free(self) -> None:
        self.clear()
        self.freed = True

    @property
    def size(self) -> int:
        return len(self) * self.type.size

    def part_at(self, offset: int) -> tuple[Storage, int] | None:
        index, rest = divmod(offset, self.type.size)
        part = _storage_of(self[index], self.type) if 0 <= index < len(self) else None
        return part and (part[0], part[1] + rest)

    def load(self, type: Type, offset: int) -> Value:
        own = self.type
        index, rest = divmod(offset, own.size)
        if type.element is not None and type.innermost.kind is own.kind:
            return Pointer(self, offset)
        if not 0 <= index < len(self):
            return _around(self, offset, type.size, type).get(type)
        if type.kind is own.kind and not rest:
            value = self[index]
            if value is None:
                value = self[index] = own.new()
            if own.has_parts:
                value.home_ = self, offset
            return value
        part = self.part_at(offset) if rest + type.size <= own.size else None
        return part[0].load(type, part[1]) if part else super().load(type, offset)

    def store(self, type: Type, offset: int, value: Value) -> None:
        index, rest = divmod(offset, self.type.size)
        if type.kind is self.type.kind and not rest and 0 <= index < len(self):
            self[index] = value
        elif not 0 <= index < len(self):
            _around(self, offset, type.size, type).put(type, value)
        elif rest + type.size <= self.type.size and (part := self.part_at(offset)):
            part[0].store(type, part[1], value)
        else:
            super().store(type, offset, value)

    def _pack(self, offset: int, count: int) -> tuple[Bytes, int]:
        size = self.type.size
        values = self[offset // size : -(-(offset + count) // size)]
        image = Bytes(len(values) * size)
        for index, value in enumerate(values):
            if value is not None:
                image.store(self.type, index * size, value)
        return image, offset // size * size

    def _unpack(self, image: Bytes, start: int, offset: int, count: int) -> None:
        type = self.type
        for at in range(0, image.size, type.size):
            index, value = (start + at) // type.size, image.load(type, at)
            if type.is_scalar or self[index] is None:
                self[index] = type.copy(value)
            else:
                type.assign(self[index], value)


def cells(type: Type, values: Iterable[Value]) -> Cells:
    made = Cells(values)
    made.type = type
    return made


class _Unborn:
    """Stands for a member that is a class, an array or a reference, until the constructor reaches it."""

    def __getattr__(self, name: str, value: object = None) -> NoReturn:
        raise Fault("a member is used before the constructor has initialised it", code="bounds-invalid-pointer")

    __setattr__ = __getattr__


UNBORN = _Unborn()


class _Promised:
    """A reference to a member that the constructor has yet to reach, as when a base is given one."""

    __slots__ = ("owner_", "field_")
    owner_: Struct | _Promised
    field_: Field

    def __init__(self, owner: Struct | _Promised, field: Field) -> None:
        object.__setattr__(self, "owner_", owner)
        object.__setattr__(self, "field_", field)

    @property
    def type(self) -> Value:
        return self.field_.type

    def address(self) -> Pointer:
        return self.owner_.address_of(self.field_.attribute)

    def address_of(self, attribute: str) -> Pointer:
        offset: int = self.type.by_attribute[attribute].offset
        return self.address().moved(offset)

    def part_(self, attribute: str) -> Value:
        field = self.type.by_attribute[attribute]
        return self.address_of(attribute) if field.type.element else _Promised(self, field)

    def __getattr__(self, name: str) -> Value:
        return getattr(getattr(self.owner_, self.field_.attribute, UNBORN), name)

    def __setattr__(self, name: str, value: Value) -> None:
        setattr(getattr(self.owner_, self.field_.attribute, UNBORN), name, value)


class Struct(_Values):
    """The base of generated classes. An object is also the storage that pointers to it and its fields point into."""

    __slots__ = ("home_",)
    home_: Home
    type: ClassVar[StructType]
    built_as_: ClassVar[StructType | None] = None
    """The base class whose constructor or destructor is running."""

    @property
    def size(self) -> int:
        return self.type.size

    def address(self) -> Pointer:
        return Pointer(self)

    def address_of(self, attribute: str) -> Pointer:
        return self.address().moved(self.type.by_attribute[attribute].offset)

    def part_(self, attribute: str) -> Value:
        """A member that is a class or an array, made aware of where it lies."""
        field, value = self.type.by_attribute[attribute], getattr(self, attribute, UNBORN)
        if value is UNBORN:
            return self.address_of(attribute) if field.type.element else _Promised(self, field)
        storage = value.base if field.type.element else value.address().base
        if isinstance(storage, Struct | Bytes | Cells):
            storage.home_ = self, field.offset
        return value

    def part_at(self, offset: int) -> tuple[Storage, int] | None:
        field = self.type.field_at(offset)
        part = field and _storage_of(getattr(self, field.attribute, None), field.type)
        return field and part and (part[0], part[1] + offset - field.offset)

    def load(self, type: Type, offset: int) -> Value:
        if type in self.type.ancestors and offset in (0, self.type.ancestors[type]):
            return self
        field = self.type.field_at(offset)
        if field and field.offset == offset and field.type.kind is type.kind:
            return getattr(self, field.attribute, 0 if type.is_scalar else UNBORN)
        part = self.part_at(offset) if field and offset + type.size <= field.offset + field.type.size else None
        return part[0].load(type, part[1]) if part else super().load(type, offset)

    def store(self, type: Type, offset: int, value: Value) -> None:
        field = self.type.field_at(offset)
        if type is self.type and offset == 0:
            self.type.move_into(self, value)
        elif field and field.offset == offset and field.type.kind is type.kind:
            setattr(self, field.attribute, value)
        elif field and offset + type.size <= field.offset + field.type.size and (part := self.part_at(offset)):
            part[0].store(type, part[1], value)
        else:
            super().store(type, offset, value)

    def _pack(self, offset: int, count: int) -> tuple[Bytes, int]:
        image = Bytes(self.size)
        view = self.type.read(image, 0)
        for field in self.type.fields_in(offset, count):
            if getattr(self, field.attribute, UNBORN) is not UNBORN:  # A constructor may not have reached it yet.
                setattr(view, field.attribute, getattr(self, field.attribute))
        return image, 0

    def _unpack(self, image: Bytes, start: int, offset: int, count: int) -> None:
        view = self.type.read(image, 0)
        for field in self.type.fields_in(offset, count):
            value = getattr(view, field.attribute)
            if field.type.is_scalar:
                setattr(self, field.attribute, value)
            elif (part := getattr(self, field.attribute, UNBORN)) is not UNBORN:
                field.type.assign(part, value)


class Native:
    """The base of a library class that stands for a C++ class. Subclasses list their state in `__slots__`."""

    __slots__ = ()
    size = 32

    def copy(self) -> Value:
        other = object.__new__(type(self))
        other.assign(self)
        return other

    def assign(self, other: Value) -> None:
        for cls in type(self).__mro__:
            for name in getattr(cls, "__slots__", ()):
                setattr(self, name, getattr(other, name))

    def address(self) -> Pointer:
        return Pointer(self)

    def load(self, type: Type, offset: int) -> Value:
        if offset or type.is_scalar:
            raise self.no_bytes()
        return self

    def store(self, type: Type, offset: int, value: Value) -> None:
        self.load(type, offset).assign(value)

    def read_bytes(self, offset: int, count: int) -> bytes:
        raise self.no_bytes()

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        raise self.no_bytes()

    @classmethod
    def not_in_bytes(cls) -> Stop:
        """For one that is read from bytes. None can be written there, so a class may know that to be a fault."""
        return cls.no_bytes()

    @classmethod
    def no_bytes(cls) -> Unsupported:
        return Unsupported(f"the bytes of a {cls.__name__} object are not modelled")
