"""C++ types at run time: how to make, copy, read and write a value of each."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.machine import formats
from ascendc_emu.machine.unwritten import Origin, plain
from ascendc_emu.runtime import arithmetic
from ascendc_emu.runtime.pointers import NULL, Addresses, Pointer, Value, to_function, unset
from ascendc_emu.runtime.storage import Bytes, Native, Struct, cells


class Type:
    """`read` and `write` of a scalar take storage that has `data`, and check nothing."""

    is_scalar = True
    is_number = False
    has_parts = False
    """Whether its values are objects of a generated class, and no views."""
    element: Type | None = None
    """Of an array."""

    def __init__(self, name: str, size: int) -> None:
        self.name = name
        self.size = size
        self.kind: object = self
        """Types of one kind have the same Python values, as all pointers do."""
        self.innermost = self
        self.arguments: dict[str, Any] = {}
        """A class's template arguments."""

    def __repr__(self) -> str:
        return self.name

    def new(self) -> Value:
        """A value with every scalar zero."""
        return 0

    def copy(self, value: Value) -> Value:
        return value

    def assign(self, target: Value, source: Value) -> Value:
        raise NotImplementedError

    def read(self, storage: Any, offset: int) -> Value:
        raise NotImplementedError

    def write(self, storage: Any, offset: int, value: Value) -> None:
        raise NotImplementedError

    def allocate(self, count: int) -> Pointer:
        """Raw storage for `count` values."""
        leaf = self.innermost
        if leaf.is_number:
            return Pointer(Bytes(count * self.size))
        if not 0 <= count < 1 << 28:
            raise Fault(f"cannot allocate {count} objects of type {self.name}", code="limit-exceeded")
        return Pointer(cells(leaf, [leaf.new() if leaf.is_scalar else None] * (count * self.size // leaf.size)))

    def unset_array(self, count: int, origin: Origin | None) -> Pointer:
        """Of scalars."""
        leaf = self.innermost
        if leaf.is_number:
            return Pointer(Bytes(count * self.size, origin))
        pointer = self.allocate(count)
        assert isinstance(pointer.base, list)
        pointer.base[:] = [unset(leaf.new(), origin)] * len(pointer.base)
        return pointer

    def array(self, count: int, values: Sequence[Any] = (), filler: Callable[[], Any] | None = None) -> Pointer:
        pointer = self.allocate(count)
        for index, value in enumerate(values):
            pointer.put(self, value, index)
        for index in range(len(values), count if filler else 0):
            pointer.put(self, filler and filler(), index)
        return pointer


class IntegerType(Type):
    is_number = True

    def __init__(self, name: str, size: int, signed: bool) -> None:
        super().__init__(name, size)
        self.signed = signed
        code = "?" if name == "bool" else {1: "b", 2: "h", 4: "i", 8: "q"}[size]
        packer = _packer(code if signed else code.upper())
        self.kind, self._unpack, self._pack = packer, packer.unpack_from, packer.pack_into
        if name == "bool":  # Packing tests its truth, but storing a value is no use of it.
            self._pack = lambda data, offset, value: packer.pack_into(data, offset, plain(value))  # type: ignore[misc]
        self.dtype: np.dtype[Any] = np.dtype(packer.format)
        self.enumerators: dict[str, int] = {}

    def read(self, storage: Any, offset: int) -> Value:
        return self._unpack(storage.data, offset)[0]

    def write(self, storage: Any, offset: int, value: Value) -> None:
        self._pack(storage.data, offset, value)


_WIDE_KINDS = object(), object()


class WideIntegerType(Type):
    """`__int128`, for which NumPy has no type. Its arrays are Python values."""

    def __init__(self, name: str, size: int, signed: bool) -> None:
        super().__init__(name, size)
        self.signed, self.kind = signed, _WIDE_KINDS[signed]

    @property
    def dtype(self) -> NoReturn:
        raise Unsupported(f"this operation on many values of {self.name} is not modelled")

    def read(self, storage: Any, offset: int) -> Value:
        return int.from_bytes(storage.data[offset : offset + self.size], "little", signed=self.signed)

    def write(self, storage: Any, offset: int, value: Value) -> None:
        storage.data[offset : offset + self.size] = value.to_bytes(self.size, "little", signed=self.signed)


@cache
def _packer(code: str) -> struct.Struct:
    return struct.Struct("<" + code)


class FloatType(Type):
    is_number = True

    def __init__(self, name: str, size: int) -> None:
        super().__init__(name, size)
        self.convert = arithmetic.FLOATS[name]
        self.kind = self.convert
        self._packer = _packer({2: "e", 4: "f", 8: "d"}[size])
        self._plain = name != "bfloat16_t"

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return formats.find("double" if self.size == 8 else self.name).dtype

    def new(self) -> Value:
        return self.convert(0)

    def read(self, storage: Any, offset: int) -> Value:
        if self._plain:
            number = self._packer.unpack_from(storage.data, offset)[0]
            if number == number or self.size == 8:  # A NaN would lose its payload on the way through a double.
                return self.convert(number)
        return np.frombuffer(storage.data, self.dtype, 1, offset)[0]

    def write(self, storage: Any, offset: int, value: Value) -> None:
        if self._plain and not math.isnan(value):
            self._packer.pack_into(storage.data, offset, value)
        else:
            np.frombuffer(storage.data, self.dtype, 1, offset)[0] = value


class PointerType(Type):
    """Also a reference. `target` is worked out when asked for, since a class may point to itself."""

    def __init__(
        self, name: str, space: str, addresses: Addresses, target: Callable[[], Type | None], is_code: bool = False
    ) -> None:
        super().__init__(name, 8)
        self._is_code = is_code
        self.kind = PointerType
        self.space = space
        self._addresses = addresses
        self._target = target

    @property
    def target(self) -> Type | None:
        """None for void, a function or an incomplete class."""
        return self._target()

    def new(self) -> Value:
        return NULL

    def read(self, storage: Any, offset: int) -> Value:
        address = _packer("Q").unpack_from(storage.data, offset)[0]
        pointer = self._addresses.pointer(address, self.space)
        return to_function(pointer) if self._is_code else pointer

    def write(self, storage: Any, offset: int, value: Value) -> None:
        _packer("Q").pack_into(storage.data, offset, self._addresses.of(value) % (1 << 64))


class ArrayType(Type):
    """An array's value is a pointer to its first element."""

    is_scalar = False
    element: Type

    def __init__(self, name: str, element: Type, count: int) -> None:
        super().__init__(name, element.size * count)
        self.element, self.count, self.innermost = element, count, element.innermost

    def new(self) -> Value:
        return self.element.allocate(self.count)

    def _leaves(self) -> range:
        return range(self.size // self.innermost.size)

    def copy(self, value: Value) -> Value:
        leaf = self.innermost
        if leaf.is_number:
            return Pointer(Bytes(value.read(self.size)))
        return Pointer(cells(leaf, [leaf.copy(value.get(leaf, index)) for index in self._leaves()]))

    def assign(self, target: Value, source: Value) -> Value:
        leaf = self.innermost
        if leaf.is_scalar:
            self.write(target.base, target.offset, source)
        for index in () if leaf.is_scalar else self._leaves():
            leaf.assign(target.get(leaf, index), source.get(leaf, index))
        return target

    def read(self, storage: Any, offset: int) -> Value:
        return Pointer(storage, offset)

    def write(self, storage: Any, offset: int, value: Value) -> None:
        leaf, target = self.innermost, Pointer(storage, offset)
        if leaf.is_number:
            target.write(value.read(self.size))
        for index in () if leaf.is_number else self._leaves():
            target.put(leaf, value.get(leaf, index), index)

    def destroyer(self, destructor: Callable[[Any], None]) -> Callable[[Pointer], None]:
        def destroy(array: Pointer) -> None:
            for index in reversed(self._leaves()):
                destructor(array.get(self.innermost, index))

        return destroy


class Field(NamedTuple):
    """`name` is the C++ one. A bit-field has a `width`, and starts `shift` bits after `offset`."""

    name: str
    attribute: str
    type: Type
    offset: int
    shift: int = 0
    width: int = 0


class StructType(Type):
    """An object is an instance of the generated class, or a view with the same attributes over bytes.

    A union is always a view.
    """

    is_scalar = False

    def __init__(
        self,
        name: str,
        size: int,
        cls: Any,
        fields: Iterable[tuple[Any, ...]],
        bases: dict[Type, int],
        is_union: bool,
    ) -> None:
        super().__init__(name, size)
        self.cls = cls
        self.fields = [Field(*field) for field in fields]
        self.by_attribute = {field.attribute: field for field in self.fields}
        self.ancestors: dict[Type, int] = {**bases, self: 0}
        self.is_union, self.has_parts = is_union, not is_union
        cls.type = self
        if not is_union:
            self.copy, self.assign = cls.copy, cls.assign  # type: ignore[method-assign]

    def address(self, value: Value) -> Pointer:
        """The address of an object's part of this type."""
        pointer: Pointer = value.address()
        offset = value.type.ancestors.get(self)
        return pointer.moved(offset) if offset else pointer

    def fields_in(self, offset: int, count: int) -> list[Field]:
        return [each for each in self.fields if each.offset - count < offset < each.offset + each.type.size]

    def field_at(self, offset: int) -> Field | None:
        return self._starts.get(offset) or next((each for each in self.fields_in(offset, 1) if not each.width), None)

    @cached_property
    def _starts(self) -> dict[int, Field]:
        return {each.offset: each for each in reversed(self.fields) if each.type.size and not each.width}

    def new(self) -> Value:
        return self.read(Bytes(self.size), 0) if self.is_union else self.cls(*[each.type.new() for each in self.fields])

    def seat(self, pointer: Pointer) -> Value:
        """For a constructor that is to work in raw bytes, a view of them. None in any other storage."""
        return self.read(pointer.base, pointer.offset) if isinstance(pointer.base, Bytes) else None

    def unset(self, origin: Origin | None) -> Value:
        """Of a union."""
        return self.read(Bytes(self.size, origin), 0)

    def copy(self, value: Value) -> Value:
        return self.assign(self.new(), value)

    def assign(self, target: Value, source: Value) -> Value:
        target.address().write(source.address().read(self.size))
        return target

    def move_into(self, target: Struct, source: Struct) -> None:
        """Make a fresh object the base part, or the whole, of another."""
        for field in self.fields:
            setattr(target, field.attribute, getattr(source, field.attribute))

    def read(self, storage: Any, offset: int) -> Value:
        view = object.__new__(self._view)
        view.storage_, view.offset_ = storage, offset
        return view

    def write(self, storage: Any, offset: int, value: Value) -> None:
        (self.assign if self.is_union else self.move_into)(self.read(storage, offset), value)

    @cached_property
    def _view(self) -> Any:
        members: dict[str, Any] = {field.attribute: _accessor(field) for field in self.fields}
        members["address"] = lambda view: Pointer(view.storage_, view.offset_)
        members["part_"] = lambda view, attribute: getattr(view, attribute)
        return type(self.cls.__name__, (self.cls,), {"__slots__": ("storage_", "offset_"), **members})


def _packed_accessor(type: Type, offset: int) -> property:
    """The compiler knows that such a member is not aligned, and moves it byte by byte."""

    def get(view: Any) -> Value:
        image = Bytes(type.size)
        image.write_bytes(0, view.storage_.read_bytes(view.offset_ + offset, type.size))
        return image.load(type, 0)

    def put(view: Any, value: Value) -> None:
        image = Bytes(type.size)
        image.store(type, 0, value)
        view.storage_.write_bytes(view.offset_ + offset, image.read_bytes(0, type.size))

    return property(get, put)


def _accessor(field: Field) -> property:
    type, offset = field.type, field.offset
    if not field.width:
        if type.is_number and offset % type.size:
            return _packed_accessor(type, offset)
        return property(
            lambda view: view.storage_.load(type, view.offset_ + offset),
            lambda view, value: view.storage_.store(type, view.offset_ + offset, value),
        )
    count, mask = (field.shift + field.width + 7) // 8, (1 << field.width) - 1
    lowest = -(1 << field.width - 1) if getattr(type, "signed", False) else 0

    def word(view: Any) -> int:
        return int.from_bytes(view.storage_.read_bytes(view.offset_ + offset, count), "little")

    def put(view: Any, value: int) -> None:
        changed = word(view) & ~(mask << field.shift) | (plain(value) & mask) << field.shift
        view.storage_.write_bytes(view.offset_ + offset, changed.to_bytes(count, "little"))

    return property(lambda view: arithmetic.wrap(word(view) >> field.shift, lowest, lowest + mask), put)


class NativeType(Type):
    is_scalar = False

    def __init__(self, name: str, cls: type[Native]) -> None:
        super().__init__(name, Native.size)
        self.cls = self.kind = cls
        self.copy = cls.copy  # type: ignore[method-assign, assignment]

    def new(self) -> Value:
        """One whose Python class needs arguments is left blank: generated code initialises it next."""
        try:
            return self.cls()
        except TypeError:
            return object.__new__(self.cls)

    def assign(self, target: Value, source: Value) -> Value:
        target.assign(source)
        return target

    def read(self, storage: Any, offset: int) -> Value:
        raise self.cls.not_in_bytes()

    def write(self, storage: Any, offset: int, value: Value) -> None:
        raise self.cls.no_bytes()
