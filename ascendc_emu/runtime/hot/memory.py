"""The program's storage as a compiled loop sees it: regions of bytes, and cells for the scalars of Python objects."""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import POINTER_READ, POINTER_WRITE, Instruction
from ascendc_emu.machine.memory import Buffer, Memory
from ascendc_emu.runtime.hot import layout
from ascendc_emu.runtime.hot.support import HASH_FACTOR
from ascendc_emu.runtime.pointers import NOWHERE, BufferPointer, Pointer, Storage
from ascendc_emu.runtime.storage import Bytes, Cells, Native, Struct
from ascendc_emu.runtime.types import PointerType, StructType, Type
from ascendc_emu.runtime.wrapping import Wrapped

_FIRST_REGION = layout.MOST_SLOTS + 1
_TABLE_SIZE = 1 << layout.TABLE_BITS


class RefusedError(Exception):
    """Only the ordinary text can do this."""


class Region(NamedTuple):
    storage: Any
    """The base of its pointers, or the buffer of a BufferPointer."""
    buffer: Any = None
    """Of the device's memory."""
    instructions: tuple[Instruction, Instruction] = POINTER_READ, POINTER_WRITE


def address_of(data: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(data))


class State:
    """Of one loop. All but its slots are forgotten after each call, as the ordinary text may change anything."""

    def __init__(self, machine: Machine, slots: list[int]) -> None:
        self._machine = machine
        self.data = mmap.mmap(-1, 8 * layout.WORDS)
        self.words, self.address = memoryview(self.data).cast("q"), address_of(self.data)
        self._regions = [Region(NOWHERE)]
        self._numbers: dict[object, int] = {}
        self._answered: list[int] = []
        self._cells: dict[tuple[int, int], int] = {}
        """By the id of an object and the offset of its scalar."""
        self._stored: dict[int, tuple[Storage, int, Type, int]] = {}
        """The cells that may have been written: the object, the offset, the type and the bits at first."""
        self._kept: list[object] = []
        """What must live as long as machine code points to it, or its id is a key."""
        self._slots: list[object] = []
        self.asked = 0
        for size in slots:
            self._add(Region(NOWHERE), layout.SLOT, 0, size, bytearray(size + 1), bytearray(size + 1))
        self._regions += self._regions[:1] * (_FIRST_REGION - len(self._regions))

    def clear(self) -> None:
        words = self.words
        for number in range(_FIRST_REGION, len(self._regions)):
            words[layout.REGIONS + number * layout.REGION_WORDS] = layout.OBJECT
        for word in self._answered:
            words[word] = 0
        del self._regions[_FIRST_REGION:]
        self._numbers, self._answered, self._cells, self._stored, self._kept, self.asked = {}, [], {}, {}, [], 0

    # ---- Regions

    def _add(self, region: Region, kind: int, low: int = 0, high: int = 0, data: Any = None, marks: Any = None) -> int:
        number, words = len(self._regions), self.words
        if number == layout.MOST_REGIONS:
            raise RefusedError
        self._regions.append(region)
        (self._kept if kind != layout.SLOT else self._slots).append((data, marks))
        if kind != layout.OBJECT:
            row, middle = layout.REGIONS + number * layout.REGION_WORDS, layout.middle_of(number)
            words[row], words[row + 1], words[row + 2] = kind, middle + low, middle + high
            words[row + 3] = address_of(data) - middle
            words[row + 4] = 0 if marks is None else address_of(marks) - middle
        return number

    def _region_of(self, storage: Any) -> int:
        """Storage that has to hear of each access passes for an object, of which no scalar can be had."""
        instructions = getattr(storage, "instructions", None)
        buffer = storage.buffer if instructions else storage
        key = (buffer, instructions) if instructions else id(storage)
        if key not in self._numbers:
            if isinstance(buffer, Buffer) and self._is_direct(memory := buffer.memory):
                region = Region(storage, buffer, instructions or (POINTER_READ, POINTER_WRITE))
                data, marks = memory.data, memory.shadow.marks if memory.shadow else None
                number = self._add(
                    region, layout.DEVICE, max(buffer.start, 0), min(buffer.stop, len(data)), data, marks
                )
            elif isinstance(storage, Bytes) and _is_only_bytes(type(storage)) and storage.size:
                number = self._add(Region(storage), layout.BYTES, 0, storage.size, storage.data, storage.marks)
            else:
                number = self._add(Region(storage), layout.OBJECT)
            self._numbers[key] = number
        return self._numbers[key]

    def _is_direct(self, memory: Memory) -> bool:
        """Not while the scalar unit works for a vector function."""
        memory.own()
        is_ordinary = memory.size > 0 and type(memory).before_scalar is Memory.before_scalar
        return is_ordinary and not self._machine.on_host and not self._machine.core.scalars.stand_ins

    def _pointer(self, address: int) -> Pointer:
        number = address >> layout.REGION_BITS
        if number == 0:
            return Pointer(NOWHERE, address)
        if not _FIRST_REGION <= number < len(self._regions):
            raise RefusedError
        storage, offset = self._regions[number].storage, address - layout.middle_of(number)
        is_bounded = isinstance(storage, Buffer) and not isinstance(storage, Memory)
        return BufferPointer(storage, offset) if is_bounded else Pointer(storage, offset)

    def by_region(self, addresses: Array) -> Iterator[tuple[Region, Array]]:
        """The offsets in each."""
        first = addresses.item(addresses.argmin()) >> layout.REGION_BITS
        if first == addresses.item(addresses.argmax()) >> layout.REGION_BITS:
            yield self._regions[first], addresses - layout.middle_of(first)
            return
        numbers = addresses >> layout.REGION_BITS
        for number in np.unique(numbers).tolist():
            yield self._regions[number], addresses[numbers == number] - layout.middle_of(number)

    # ---- Words

    def put(self, word: int, type: Type | None, value: Any) -> bool:
        """False for a value that is not ordinary, such as one that was never set. No `type` means an address."""
        if value.__class__ is Wrapped and not value.loss:
            value = int(value)
        if type is None or not type.is_number:
            if value.__class__ not in (Pointer, BufferPointer) or value.offset.__class__ is not int:
                return False
            if not (0 if value.base is NOWHERE else -layout.MIDDLE) <= value.offset < layout.MIDDLE:
                return False
            start = (
                0 if value.base is NOWHERE else layout.middle_of(self._region_of(getattr(value, "buffer", value.base)))
            )
            self.words[word] = start + value.offset
        elif value.__class__ in (int, bool, float, type.dtype.type):  # type: ignore[attr-defined]
            type.write(self, 8 * word, value)
        else:
            return False
        return True

    def get(self, word: int, type: Type | None) -> Any:
        return type.read(self, 8 * word) if type and type.is_number else self._pointer(self.words[word])

    # ---- Cells

    def remember(self, question: int, cell: int) -> int:
        """The pointer to the cell, which machine code finds by itself from now on."""
        words, place = self.words, (question * HASH_FACTOR & (1 << 64) - 1) >> 64 - layout.TABLE_BITS
        if len(self._answered) > _TABLE_SIZE * 3 // 4:
            raise RefusedError
        while words[word := layout.ANSWERS + 2 * place]:
            place = (place + 1) % _TABLE_SIZE
        self._answered.append(word)
        words[word], words[word + 1] = question, self.address + 8 * cell
        return words[word + 1]

    def new_cell(self, type: Type | None, value: Any) -> int:
        cell = layout.CELLS + self.asked
        if self.asked == layout.MOST_CELLS or not self.put(cell, type, value):
            raise RefusedError
        self.asked += 1
        return cell

    def array_cell(self, address: int, type: Type) -> int:
        """An array inside an object is storage of its own, with bounds of its own."""
        pointer = self._pointer(address)
        if not isinstance(pointer.base, Struct | Cells):
            raise RefusedError
        return self.new_cell(None, pointer.get(type))

    def scalar_cell(self, address: int, type: Type, writes: bool) -> int:
        """One cell serves every way to one scalar."""
        owner, offset = self._pointer(address).innermost()
        if isinstance(owner, Native):
            return self._handle_cell(owner, offset, type, writes)
        own = _scalar_at(owner, offset)
        if own.size != type.size or own.is_number != type.is_number or (own.name == "bool") != (type.name == "bool"):
            raise RefusedError
        key = id(owner), offset
        if key not in self._cells:
            self._cells[key] = self.new_cell(own, _as_pointer(owner.load(own, offset), own))
            self._kept.append(owner)
        cell = self._cells[key]
        if writes:
            self._stored.setdefault(cell, (owner, offset, own, self.words[cell]))
        return cell

    def _handle_cell(self, handle: Native, offset: int, type: Type, writes: bool) -> int:
        """A handle to an array reads as a pointer and then a count."""
        elements = getattr(handle, "elements", None)
        if writes or elements is None or offset != 8 * type.is_number or type.size != 8:
            raise RefusedError
        return self.new_cell(type, elements()[type.is_number])

    def write_back(self) -> None:
        for cell, (owner, offset, type, before) in self._stored.items():
            if self.words[cell] != before:
                owner.store(type, offset, self.get(cell, type))


def _is_only_bytes(cls: type[Bytes]) -> bool:
    return cls.load is Bytes.load and cls.store is Bytes.store


def _scalar_at(owner: Storage, offset: int) -> Type:
    if not 0 <= offset < owner.size:
        raise RefusedError
    if isinstance(owner, Cells) and owner.type.is_scalar and not offset % owner.type.size:
        return owner.type
    field = owner.type.field_at(offset) if isinstance(owner, Struct) else None
    if not (field and field.offset == offset and field.type.is_scalar and hasattr(owner, field.attribute)):
        raise RefusedError
    return field.type


def _as_pointer(value: Any, type: Type) -> Any:
    """A reference to a class holds the object itself."""
    if not isinstance(type, PointerType) or not isinstance(value, Struct | Native):
        return value
    return type.target.address(value) if isinstance(type.target, StructType) else value.address()
