"""All the threads of a block at once, as lanes. If that fails, the block is run thread by thread."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from operator import add, mul, sub
from typing import TYPE_CHECKING, Any

import numpy as np

from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.lanes import FIRST_SLOT, UNSIGNED, GiveUp, LaneSet, Mask, Outside, as_scalar, elements_of
from ascendc_emu.runtime.pointers import NOWHERE, Pointer
from ascendc_emu.runtime.storage import Bytes

if TYPE_CHECKING:
    from ascendc_emu.library.simt.block import Block

_NEAR_NULL = 4096
_BUILT_IN = FIRST_SLOT - 64
"""The address of blockIdx, which blockDim and gridDim follow. Nearly every block reads them."""
_EXACTLY = {"+": add, "-": sub, "*": mul}
_SAME_FOR_ALL = frozenset({"GetBlockIdx", "GetBlockNum", "GetSubBlockIdx", "GetSubBlockNum", "GetSystemCycle"})
_SAME_FOR_ALL |= {"get_block_idx", "get_block_num"}


class Lanes(LaneSet):
    def __init__(self, block: Block) -> None:
        super().__init__(block.size)
        self.block = block
        self._addresses = block.session.addresses
        self._copies: dict[int, Bytes] = {}
        self._spans: set[tuple[int, int]] = set()
        self._accesses = 0
        self.afterwards: list[Callable[[], object]] = []
        """What cannot be undone, and so waits for the end of the block."""
        self._thread_index = self.slot(None, 12)
        self._slots[0][0].view(np.uint32)[:, :3] = block.coordinates

    def run(self, function: Callable[..., Any], arguments: list[Any]) -> None:
        try:
            function(self, self.everyone, *arguments)
        except (GiveUp, Outside, UnboundLocalError) as error:  # A `case` may jump past the declaration of a variable.
            self.undo()
            raise GiveUp(*error.args) from None
        for each in self.afterwards:
            each()

    def native(self, body: Any, name: str, result: np.dtype[Any], pointers: list[bool]) -> Any:
        """A body of the library that can take arrays has that form as its attribute `lanes`."""
        if hasattr(body, "lanes"):
            return body.lanes
        if name in _SAME_FOR_ALL:
            return lambda *_: result.type(body())
        if name != "printf":
            self.give_up(name)
        return lambda _, mask, *arguments: self._print(body, pointers, [mask.pick(each) for each in arguments])

    def _print(self, body: Any, pointers: list[bool], arguments: list[Array]) -> np.int32:
        columns: list[Any] = []
        for is_pointer, values in zip(pointers, arguments, strict=True):
            if is_pointer and values.max() >= FIRST_SLOT:
                raise GiveUp("printing a local")
            columns.append(map(self._addresses.pointer, values.tolist()) if is_pointer else map(as_scalar, values))
        self.afterwards += [partial(body, *row) for row in zip(*columns, strict=True)]
        return np.int32(0)

    def require_exact(self, mask: Mask, result: Any, operator: str, *operands: Any) -> None:
        """See `FlatValues._require_exact`."""
        if not self.block.session.wrapper.is_following:
            return
        if operator:
            lost = (
                _EXACTLY[operator](*[each.astype(np.int64) if each.ndim else int(each) for each in operands]) != result
            )
        else:
            wide, half = operands[0].astype(np.int64), 1 << 8 * result.itemsize - 1
            lost = (wide < -half) | (wide >= 2 * half)
        if np.count_nonzero(lost) and mask.split(lost)[0]:
            self.give_up("an integer that loses bits")

    # ---- Control

    def passes(self, patience: int) -> Iterator[None]:
        """Gives up on a loop that keeps touching the same places: it may wait for threads that are masked out."""
        while True:
            spans, accesses = len(self._spans), self._accesses
            yield from itertools.repeat(None, patience)
            if len(self._spans) == spans and self._accesses > accesses:
                raise GiveUp("a loop that polls")

    # ---- Memory

    def filled_slot(self, data: Bytes) -> np.int64:
        address = self.slot(data, data.size)
        self._slots[-1][0][:, : data.size] = np.frombuffer(data.data, np.uint8)
        return address

    def address(self, pointer: Pointer) -> np.int64:
        if pointer.base is self.block.variables.thread:
            return self._thread_index + pointer.offset
        for at, each in enumerate(self.block.variables.objects[1:]):
            if pointer.base is each:
                return np.int64(_BUILT_IN + 12 * at + pointer.offset)
        return np.int64(self._addresses.of(pointer))

    def extremes(self, mask: Mask, address: Any) -> list[Pointer]:
        """The lowest and the highest of the threads' addresses."""
        _, low, high = self._span(mask, address, 1)
        return [self._addresses.pointer(at) for at in (low, high - 1)]

    def is_in_gm(self, mask: Mask, address: Any) -> bool:
        """False for the threads' own variables. Any other address is left to the run thread by thread."""
        _, low, high = self._span(mask, address, 1)
        if low >= FIRST_SLOT:
            return False
        if high >= FIRST_SLOT or not all(
            isinstance(self._addresses.pointer(at).base, Memory) for at in (low, high - 1)
        ):
            raise GiveUp("the space of an address that is not in GM")
        return True

    def _in_storage(self, low: int, stop: int, space: str) -> tuple[Any, int]:
        """The storage, and its own address."""
        block = self.block
        pointer = self._addresses.pointer(low, "" if space == "gm" else "ubuf")
        storage = getattr(pointer, "base", NOWHERE)
        if storage is NOWHERE or pointer.offset < 0 or pointer.offset + stop - low > storage.size:
            raise Outside(low, stop)
        if isinstance(storage, Memory):
            self._spans.add((low, stop))
            self._accesses += 1
            storage.own()
            if type(storage).before_scalar is not Memory.before_scalar:
                raise GiveUp("a memory that wants to hear of each access")
            may_be_null = not space and low < _NEAR_NULL and not block.grid
            if storage.is_local and (may_be_null or not block.may_touch(low, stop)):
                raise Outside(low, stop)
        return storage, low - pointer.offset

    def load(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> Any:
        try:
            return self._load(mask, address, dtype, space)
        except Outside as outside:
            below, above = mask.split(address < outside.middle)
            if not (below and above):
                raise
        return below.select(self.load(below, address, dtype, space), self.load(above, address, dtype, space))

    def store(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str, value: Any) -> None:
        try:
            self._store(mask, address, dtype, space, value)
        except Outside as outside:
            below, above = mask.split(address < outside.middle)
            if not (below and above):
                raise
            for part in below, above:
                self.store(part, address, dtype, space, value)

    def _load(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> Any:
        size = dtype.itemsize
        address, low, stop = self._span(mask, address, size)
        if _BUILT_IN <= low == stop - 4 < _BUILT_IN + 36 and dtype == UNSIGNED[4]:
            number, axis = divmod((low - _BUILT_IN) // 4, 3)
            return np.uint32(getattr(self.block.variables.objects[1 + number], "xyz"[axis]))
        uniform = stop - low == size
        if low >= FIRST_SLOT:
            return self._load_own(mask, address, low, stop, dtype)
        storage, start = self._in_storage(low, stop, space)
        offsets = np.int64(low - start) if uniform else address - start
        places = offsets // size
        if isinstance(storage, Memory):
            if not self._is_written(storage, places, size):
                raise GiveUp("a read of unwritten bytes")
            self.block.log.add(storage, size, mask.pick(offsets) if uniform else offsets, mask.lanes)
        else:
            if id(storage) not in self._copies:
                self._copies[id(storage)] = Bytes(bytes(storage.read_bytes(0, storage.size)))
            storage = self._copies[id(storage)]
        values = elements_of(storage.data, dtype)[places]
        return values if uniform else mask.spread(values)

    def _store(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str, value: Any) -> None:
        size = dtype.itemsize
        address, low, stop = self._span(mask, address, size)
        if low >= FIRST_SLOT:
            self._store_own(mask, address, low, stop, dtype, value)
            return
        memory, offsets = self._writable(mask, address, low, stop, space)
        places, bits = offsets // size, mask.pick(value).view(UNSIGNED[size])
        self._put(elements_of(memory.data, UNSIGNED[size]), places, bits)
        self._mark_written(memory, places, size)
        self.block.log.add(memory, size, offsets, mask.lanes, bits)

    def update(self, mask: Mask, address: Any, dtype: np.dtype[Any], space: str) -> tuple[Array, Array]:
        """For an atomic operation: the elements, and each active thread's index."""
        size = dtype.itemsize
        memory, offsets = self._writable(mask, *self._span(mask, address, size), space)
        elements, places = elements_of(memory.data, dtype), offsets // size
        if not self._is_written(memory, places, size) or (memory.is_local and size == 8):
            raise GiveUp("an atomic operation that has to be reported")
        self._remember(elements, places)
        self.block.log.add(memory, size, offsets, mask.lanes, atomic=True)
        return elements, places

    def _writable(self, mask: Mask, address: Any, low: int, stop: int, space: str) -> tuple[Memory, Array]:
        memory, start = self._in_storage(low, stop, space)
        if not isinstance(memory, Memory):
            raise GiveUp("a store to a variable outside the threads")
        return memory, address - start if address.ndim else mask.pick(address - start)
