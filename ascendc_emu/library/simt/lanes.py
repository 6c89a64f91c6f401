"""What the code of `codegen/simt.py` runs on: all the threads of a block at once, as masked arrays.

It handles only a block in which nothing goes wrong. Anything else raises GiveUp; the stores are then undone, and the
block is run thread by thread, which is where faults are reported.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from ascendc_emu.library.simt.arrays import as_scalar
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.memory import WRITTEN, Memory
from ascendc_emu.runtime.pointers import NOWHERE, Pointer
from ascendc_emu.runtime.storage import Bytes

if TYPE_CHECKING:
    from ascendc_emu.library.simt.block import Block

UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
_ALL_WRITTEN = {size: int.from_bytes(bytes([WRITTEN]) * size, "little") for size in UNSIGNED}
_FIRST_SLOT, _SLOT_BITS = 1 << 60, 40
_NEAR_NULL = 4096
_SAME_FOR_ALL = frozenset({"GetBlockIdx", "GetBlockNum", "GetSubBlockIdx", "GetSubBlockNum", "GetSystemCycle"})
_SAME_FOR_ALL |= {"get_block_idx", "get_block_num"}


class GiveUp(Exception):
    """The argument says what could not be done for all threads at once."""


class _Outside(Exception):
    """The addresses do not all lie in one object. Those below `middle` may, and the others in another."""

    def __init__(self, low: int, stop: int) -> None:
        super().__init__("an access out of bounds")
        self.middle = (low + stop) // 2


class Mask:
    """Some of a block's threads, and at least one."""

    def __init__(self, bits: Array, count: int) -> None:
        self.bits = bits
        self.count = count
        self.full = count == len(bits)

    @cached_property
    def threads(self) -> Array:
        return self.bits.nonzero()[0]

    def split(self, test: Any) -> tuple[Mask | None, Mask | None]:
        if not test.ndim:
            return (self, None) if test else (None, self)
        bits = test if test.dtype.kind == "b" else test != 0
        bits = bits if self.full else bits & self.bits
        count = int(np.count_nonzero(bits))
        if count in (0, self.count):
            return (self, None) if count else (None, self)
        return Mask(bits, count), Mask(self.bits ^ bits, self.count - count)

    def select(self, mine: Any, others: Any) -> Any:
        return mine if self.full or others is None else np.where(self.bits, mine, others)

    def pick(self, value: Any) -> Array:
        """One element for each active thread."""
        picked: Array = np.full(self.count, value) if not value.ndim else value if self.full else value[self.threads]
        return picked

    def spread(self, picked: Array) -> Array:
        """The reverse of `pick`."""
        if self.full:
            return picked
        whole = np.zeros(len(self.bits), picked.dtype)
        whole[self.threads] = picked
        return whole


def _elements(data: Any, dtype: np.dtype[Any]) -> Array:
    return np.frombuffer(data, dtype, len(data) // dtype.itemsize)


class Lanes:
    def __init__(self, block: Block) -> None:
        self.block = block
        self._addresses = block.session.addresses
        self._numbers: dict[object, np.int64] = {}
        self._slots: list[tuple[Array, int]] = []
        self._undo: list[tuple[Array, Array, Array]] = []
        self._copies: dict[int, Bytes] = {}
        self._spans: set[tuple[int, int]] = set()
        self._accesses = 0
        self.afterwards: list[Callable[[], object]] = []
        """What cannot be undone, and so waits for the end of the block."""
        self._everyone = Mask(np.ones(block.size, bool), block.size)
        self._thread_index = self.slot(None, 12)
        self._slots[0][0].view(np.uint32)[:, :3] = block.coordinates

    def run(self, function: Callable[..., Any], arguments: list[Any]) -> None:
        try:
            function(self, self._everyone, *arguments)
        except (GiveUp, _Outside, UnboundLocalError) as error:  # A `case` may jump past the declaration of a variable.
            for elements, places, before in reversed(self._undo):
                elements[places] = before
            raise GiveUp(*error.args) from None
        for each in self.afterwards:
            each()

    @staticmethod
    def give_up(what: str) -> NoReturn:
        raise GiveUp(what)

    def native(self, body: Any, header: str, name: str, result: np.dtype[Any], pointers: list[bool]) -> Any:
        """A body of the library that can take arrays has that form as its attribute `lanes`."""
        if hasattr(body, "lanes"):
            return body.lanes
        if header in ("libc/math.h", "libc/stdlib.h"):
            from ascendc_emu.library.simt.math import standard_function

            return standard_function(name, result) or self.give_up(name)
        if name in _SAME_FOR_ALL:
            return lambda *_: result.type(body())
        if name != "printf":
            self.give_up(name)
        return lambda _, mask, *arguments: self._print(body, pointers, [mask.pick(each) for each in arguments])

    def _print(self, body: Any, pointers: list[bool], arguments: list[Array]) -> np.int32:
        columns: list[Any] = []
        for is_pointer, values in zip(pointers, arguments, strict=True):
            if is_pointer and values.max() >= _FIRST_SLOT:
                raise GiveUp("printing a local")
            columns.append(map(self._addresses.pointer, values.tolist()) if is_pointer else map(as_scalar, values))
        self.afterwards += [partial(body, *row) for row in zip(*columns, strict=True)]
        return np.int32(0)

    # ---- Control

    @staticmethod
    def join(first: Mask | None, second: Mask | None) -> Mask | None:
        return Mask(first.bits | second.bits, first.count + second.count) if first and second else first or second

    def passes(self, patience: int) -> Iterator[None]:
        """Gives up on a loop that keeps touching the same places: it may wait for threads that are masked out."""
        while True:
            spans, accesses = len(self._spans), self._accesses
            yield from itertools.repeat(None, patience)
            if len(self._spans) == spans and self._accesses > accesses:
                raise GiveUp("a loop that polls")

    # ---- Arithmetic

    @staticmethod
    def _divisor(mask: Mask, value: Any) -> Any:
        if not value.all() and mask.split(value)[1]:
            raise GiveUp("a division by zero")
        return value

    def divide(self, mask: Mask, left: Any, right: Any) -> Any:
        right = self._divisor(mask, right)
        if left.dtype.kind == "u" or (left.min() >= 0 and right.min() >= 0):
            return left // right
        return (left - np.fmod(left, right)) // right

    def remainder(self, mask: Mask, left: Any, right: Any) -> Any:
        return np.fmod(left, self._divisor(mask, right))

    @staticmethod
    def truncate(value: Any, dtype: np.dtype[Any]) -> Any:
        """As `codegen/numbers.py` converts a float."""
        wide = np.iinfo(np.int32 if dtype.itemsize < 4 else np.int64 if dtype == np.uint32 else dtype)
        number = value.astype(np.float64)
        whole = np.where(number > wide.min, number, np.where(number == number, wide.min, 0)).astype(wide.dtype)
        return np.where(number >= wide.max, wide.dtype.type(wide.max), whole).astype(dtype)[()]

    # ---- Memory

    def slot(self, key: object, size: int) -> np.int64:
        """The address of bytes of which each thread has its own."""
        if key not in self._numbers:
            self._numbers[key] = np.int64(_FIRST_SLOT + (len(self._slots) << _SLOT_BITS))
            self._slots.append((np.zeros((self.block.size, -(-size // 8) * 8), np.uint8), size))
        return self._numbers[key]

    def filled_slot(self, data: Bytes) -> np.int64:
        address = self.slot(data, data.size)
        self._slots[-1][0][:, : data.size] = np.frombuffer(data.data, np.uint8)
        return address

    def address(self, pointer: Pointer) -> np.int64:
        if pointer.base is self.block.variables.thread:
            return self._thread_index + pointer.offset
        return np.int64(self._addresses.of(pointer))

    def space_of(self, address: Any) -> Any:
        """As `__simt_space` gives it."""
        if self.block.core.memory("UB").size <= address.min() and address.max() < _FIRST_SLOT:
            if not all(isinstance(self._addresses.pointer(each).base, Memory) for each in np.unique(address).tolist()):
                raise GiveUp("the space of a variable outside the threads")
            return np.int32(1)
        if address.min() >= _FIRST_SLOT:
            return np.int32(0)
        raise GiveUp("the space of an address that may be null")

    def _span(self, mask: Mask, address: Any, size: int) -> tuple[Any, int, int]:
        """The addresses of the active threads, or just one if it is uniform, with the lowest and the end of the last."""
        if not address.ndim:
            low = high = bits = int(address)
        else:
            address = mask.pick(address)
            low, high, bits = int(address.min()), int(address.max()), int(np.bitwise_or.reduce(address))
        if bits % size:
            raise GiveUp("an address that is not aligned")
        return address, low, high + size

    def _in_slot(self, low: int, stop: int) -> tuple[Array, int]:
        number = low - _FIRST_SLOT >> _SLOT_BITS
        start = _FIRST_SLOT + (number << _SLOT_BITS)
        if number >= len(self._slots) or stop > start + self._slots[number][1]:
            raise _Outside(low, stop)
        return self._slots[number][0], start

    def _in_storage(self, low: int, stop: int, space: str) -> tuple[Any, int]:
        """The storage, and its own address."""
        block = self.block
        pointer = self._addresses.pointer(low, "" if space == "gm" else "ubuf")
        storage = getattr(pointer, "base", NOWHERE)
        if storage is NOWHERE or pointer.offset < 0 or pointer.offset + stop - low > storage.size:
            raise _Outside(low, stop)
        if isinstance(storage, Memory):
            self._spans.add((low, stop))
            self._accesses += 1
            if type(storage).before_scalar is not Memory.before_scalar:
                raise GiveUp("a memory that wants to hear of each access")
            may_be_null = not space and low < _NEAR_NULL and not block.grid
            if storage.is_local and (may_be_null or not block.may_touch(low, stop)):
                raise _Outside(low, stop)
        return storage, low - pointer.offset

    def clear(self, mask: Mask, address: Any, size: int) -> None:
        _, low, stop = self._span(mask, address, 1)
        if low < _FIRST_SLOT or stop > low + 1:
            raise GiveUp("an object that is cleared in memory")
        data, start = self._in_slot(low, low + size)
        data[slice(None) if mask.full else mask.threads, low - start : low - start + size] = 0

    def load(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> Any:
        try:
            return self._load(mask, address, dtype, space)
        except _Outside as outside:
            below, above = mask.split(address < outside.middle)
            if not (below and above):
                raise
        return below.select(self.load(below, address, dtype, space), self.load(above, address, dtype, space))

    def store(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str, value: Any) -> None:
        try:
            self._store(mask, address, dtype, space, value)
        except _Outside as outside:
            below, above = mask.split(address < outside.middle)
            if not (below and above):
                raise
            for part in below, above:
                self.store(part, address, dtype, space, value)

    def _load(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> Any:
        size = dtype.itemsize
        address, low, stop = self._span(mask, address, size)
        uniform = stop - low == size
        if low >= _FIRST_SLOT:
            data, start = self._in_slot(low, stop)
            if uniform:
                return data.view(dtype)[:, (low - start) // size].copy()
            return mask.spread(data.view(dtype)[mask.threads, (address - start) // size])
        storage, start = self._in_storage(low, stop, space)
        offsets = np.int64(low - start) if uniform else address - start
        places = offsets // size
        if isinstance(storage, Memory):
            if not self._is_written(storage, places, size):
                raise GiveUp("a read of unwritten bytes")
            self.block.log.add(storage, size, mask.pick(offsets) if uniform else offsets, mask.threads)
        else:
            if id(storage) not in self._copies:
                self._copies[id(storage)] = Bytes(bytes(storage.read_bytes(0, storage.size)))
            storage = self._copies[id(storage)]
        values = _elements(storage.data, dtype)[places]
        return values if uniform else mask.spread(values)

    def _store(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str, value: Any) -> None:
        size = dtype.itemsize
        address, low, stop = self._span(mask, address, size)
        if low >= _FIRST_SLOT:
            data, start = self._in_slot(low, stop)
            if stop - low == size:
                np.copyto(data.view(dtype)[:, (low - start) // size], value, where=mask.full or mask.bits)
            else:
                data.view(dtype)[mask.threads, (address - start) // size] = mask.pick(value)
            return
        memory, offsets = self._writable(mask, address, low, stop, space)
        places, bits = offsets // size, mask.pick(value).view(UNSIGNED[size])
        self._put(_elements(memory.data, UNSIGNED[size]), places, bits)
        self._mark_written(memory, places, size)
        self.block.log.add(memory, size, offsets, mask.threads, bits)

    def update(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> tuple[Array, Array, Memory | None]:
        """For an atomic operation: the elements, each active thread's index, and the memory if any were unwritten."""
        size = dtype.itemsize
        memory, offsets = self._writable(mask, *self._span(mask, address, size), space)
        elements, places = _elements(memory.data, dtype), offsets // size
        fresh = not self._is_written(memory, places, size)
        self._mark_written(memory, places, size)
        self._undo.append((elements, places, elements[places]))
        self.block.log.add(memory, size, offsets, mask.threads, atomic=True)
        return elements, places, memory if fresh else None

    def _writable(self, mask: Mask, address: Any, low: int, stop: int, space: str) -> tuple[Memory, Array]:
        memory, start = self._in_storage(low, stop, space)
        if not isinstance(memory, Memory):
            raise GiveUp("a store to a variable outside the threads")
        return memory, address - start if address.ndim else mask.pick(address - start)

    def _put(self, elements: Array, places: Array, values: Any) -> None:
        self._undo.append((elements, places, elements[places]))
        elements[places] = values

    def _mark_written(self, memory: Memory, places: Array, size: int) -> None:
        if memory.shadow and (marks := memory.shadow.marks) is not None:
            self._put(_elements(marks, UNSIGNED[size]), places, _ALL_WRITTEN[size])

    @staticmethod
    def _is_written(memory: Memory, places: Any, size: int) -> bool:
        marks = memory.shadow and memory.shadow.marks
        return marks is None or bool(_elements(marks, UNSIGNED[size])[places].min() == _ALL_WRITTEN[size])
