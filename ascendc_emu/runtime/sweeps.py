"""Runs the next passes of a long loop at once, as lanes, if they prove to be independent.

A sweep is kept only if no pass leaves the loop or meets a fault, and none touches bytes that another one writes. Its
effect is then exactly that of the ordinary passes. Otherwise it is undone, and tried again up to the pass in the way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ascendc_emu.diagnostics import LimitExceeded, Stop
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import POINTER_READ, POINTER_WRITE, Instruction
from ascendc_emu.machine.memory import Buffer, Memory
from ascendc_emu.runtime import arithmetic
from ascendc_emu.runtime.conflicts import SEVERAL, Access, are_independent
from ascendc_emu.runtime.lanes import FIRST_SLOT, SLOT_BITS, GiveUp, LaneSet, Mask, Outside, as_scalar, elements_of
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes, Cells, Native, Struct
from ascendc_emu.runtime.types import PointerType, StructType

_FEWEST, _FIRST_WIDTH, _WIDEST = 32, 1024, 32768
"""In lanes. Fewer do not repay a sweep, and the arrays of more do not stay in the processor's cache."""
_SHORTEST_WAIT, _LONGEST_WAIT = 4, 1 << 16
_ATTEMPTS = 4
_MOST_KEPT = 1 << 21
"""Of the accesses and terms that one sweep remembers, and of the bytes of one variable in all its lanes."""
_REGION_BITS = 44
_MIDDLE = 1 << _REGION_BITS - 1
_ADDRESS = np.dtype(np.int64)


def sweep(function: Any, changed: list[Any], given: Sequence[Any]) -> list[Any]:
    """The ordinary passes to run before the next sweep, and then the new values of the counters and sums.

    `function` keeps what its loop has shown so far, so that one which gains nothing is tried ever more rarely.
    """
    count = getattr(function, "width", _FIRST_WIDTH)
    for _ in range(_ATTEMPTS):
        lanes = Sweep(count, function.types, changed)
        try:
            with np.errstate(all="ignore"):
                function(lanes, lanes.everyone, *given)
                changed = lanes.finish()
        except (GiveUp, Outside, UnboundLocalError):  # A `case` may jump past the declaration of a variable.
            lanes.undo()
            count = lanes.safe
            if lanes.is_too_wide:
                function.widest = max(count, _FEWEST)
            if count < _FEWEST:
                break
        else:
            function.width = min(4 * count, getattr(function, "widest", _WIDEST))
            function.wait = max(function.wait // 2, _SHORTEST_WAIT)
            return [function.wait, *changed]
    function.wait = min(2 * function.wait + _FEWEST // 2, _LONGEST_WAIT)
    return [function.wait, *changed]


class _Region(NamedTuple):
    """What the pointers of one sweep point into, at `start` and after."""

    storage: Any
    start: int
    buffer: Buffer | None
    """Of the device's memory."""
    instructions: tuple[Instruction, Instruction]


class Sweep(LaneSet):
    def __init__(self, count: int, types: list[Any], changed: list[Any]) -> None:
        super().__init__(count)
        self.safe = 0
        """After giving up, how many of the first lanes may succeed."""
        self.is_too_wide = False
        self._types, self._before, self._after = types, changed, list(changed)
        self._counters = 0
        self._terms: dict[int, list[tuple[Mask, Any]]] = {}
        self._regions: list[_Region] = []
        self._starts: dict[object, int] = {}
        self._accesses: dict[Bytes | Memory, list[Access]] = {}
        self._on_device: list[tuple[Instruction, Buffer, int, Array]] = []
        self._moves = self._may_poll = False
        self._kept = self._inner_passes = 0

    def give_up(self, what: str, mask: Mask | None = None) -> NoReturn:
        self._stop_at(int(mask.bits.argmax()) if mask else 0, what)

    def _stop_at(self, lane: int, what: str) -> NoReturn:
        self.safe = lane
        raise GiveUp(what)

    def _keep(self, count: int) -> None:
        self._kept += count
        if self._kept > _MOST_KEPT:
            self.is_too_wide = True
            self._stop_at(self.everyone.count // 4, "too much to remember")

    def finish(self) -> list[Any]:
        if self._may_poll and not self._moves:
            self.give_up("a loop that may wait for another core")
        if not all(map(are_independent, self._accesses.values())):
            self.give_up("passes that depend on each other")
        for at, terms in self._terms.items():
            self._after[at] = self._sum(self._before[at], self._types[at], terms)
        if self._on_device:
            self._on_device[0][1].memory.machine.core.scalars.extend(self._on_device)
        return self._after

    # ---- The variables around the loop

    def given(self, value: Any, type: Any) -> Any:
        """A scalar of the ordinary code. One that came from unwritten bytes is of a subclass, and stays there."""
        if isinstance(type, PointerType):
            is_object = isinstance(value, Struct | Native)  # What a reference to a class holds.
            target = type.target if is_object else None
            return self.address(
                target.address(value) if isinstance(target, StructType) else value.address() if is_object else value
            )
        if value.__class__ not in (int, bool, float, type.dtype.type):
            self.give_up("a value that was never written")
        return type.dtype.type(value)

    def counter(self, mask: Mask, at: int, amount: Any, unit: int) -> Array:
        """A counter's value in each pass. `unit` has the sign of the step, and a pointer's element size."""
        type, start, count = self._types[at], self._before[at], mask.count
        first, step = int(self.given(start, type)), 0 if amount.ndim else int(amount) * unit
        dtype = _dtype(type)
        room = step and (_limits(dtype)[step > 0] - first) // step
        if room < count or (not first and isinstance(type, PointerType)):
            self._stop_at(room if room < count else 0, "a counter that stands still or wraps")
        self._after[at] = start.moved(count * step) if isinstance(type, PointerType) else start + count * step
        self._counters += 1
        steps = mask.lanes if step == 1 else mask.lanes * arithmetic.wrap(step, *_limits(_ADDRESS))
        return (steps + arithmetic.wrap(first, *_limits(_ADDRESS))).astype(dtype, copy=False)

    def add_to(self, mask: Mask, number: int, sign: int, amount: Any) -> None:
        self._keep(self.everyone.count)
        self._terms.setdefault(self._counters + number, []).append((mask, amount if sign > 0 else -amount))

    def _sum(self, start: Any, type: Any, terms: list[tuple[Mask, Any]]) -> Any:
        """Floats are added one by one in the program's order, so that they round as they would have."""
        first, dtype = self.given(start, type), type.dtype
        if dtype.kind in "iu":
            total = start + sum(int(mask.pick(amount).sum(dtype=np.uint64)) for mask, amount in terms)
            return arithmetic.wrap(total, *_limits(dtype))
        table = np.full(1 + self.everyone.count * len(terms), -0.0, dtype)
        table[0] = first
        for column, (mask, amount) in enumerate(terms):
            np.copyto(table[1 + column :: len(terms)], amount, where=mask.full or mask.bits)
        return as_scalar(np.add.accumulate(table)[-1])

    def require_unchanged(self, mask: Mask, before: Any, after: Any) -> None:
        """Any other variable from outside may be assigned only the bits that it has, as a maximum mostly is."""
        bits = f"u{before.itemsize}"
        if differing := mask.split(np.asarray(after).view(bits) != np.asarray(before).view(bits))[0]:
            self.give_up("a variable that the next pass needs", differing)

    # ---- Control and calls

    def passes(self, _: int) -> Iterator[None]:
        """An inner loop with more passes than there are lanes is better swept itself."""
        while self._inner_passes < self.everyone.count:
            self._inner_passes += 1
            yield
        self.give_up("a long inner loop")

    def native(self, body: Any, result: np.dtype[Any]) -> Callable[..., Any]:
        """A body with no form for arrays is called for each lane, so that it gives the very same bits."""
        if hasattr(body, "lanes"):
            found: Callable[..., Any] = body.lanes
            return found

        def for_each(_: Sweep, mask: Mask, *arguments: Any) -> Any:
            if not any(each.ndim for each in arguments):
                return result.type(body(*map(as_scalar, arguments)))
            columns = (mask.pick(each) for each in arguments)
            rows = (each.tolist() if each.dtype.kind in "iub" or each.itemsize == 8 else each for each in columns)
            return mask.spread(np.fromiter(map(body, *rows), result, mask.count))

        return for_each

    # ---- Addresses

    def slot(self, key: object, size: int) -> np.int64:
        if key not in self._numbers:
            self._keep(self.everyone.count * size // 8)
        return super().slot(key, size)

    def address(self, pointer: Any) -> np.int64:
        """Each piece of storage lies in the middle of a region of its own."""
        if not isinstance(pointer, Pointer) or type(pointer.offset) is not int or abs(pointer.offset) >= _MIDDLE:
            self.give_up("a function, or a wild pointer")
        storage = pointer.base
        if storage is NULL.base:
            return np.int64(pointer.offset)
        instructions = getattr(storage, "instructions", None)
        buffer = storage.buffer if instructions else storage if isinstance(storage, Memory) else None  # type: ignore[attr-defined]
        key = (buffer, instructions) if instructions else id(storage)
        if key not in self._starts:
            if len(self._regions) + 2 >= FIRST_SLOT >> _REGION_BITS:
                self.give_up("too many objects")
            start = self._starts[key] = (len(self._regions) + 1 << _REGION_BITS) + _MIDDLE
            self._regions.append(_Region(storage, start, buffer, instructions or (POINTER_READ, POINTER_WRITE)))
        return np.int64(self._starts[key] + pointer.offset)

    def _region(self, mask: Mask, address: int) -> _Region:
        number = (address >> _REGION_BITS) - 1
        if not 0 <= number < len(self._regions):
            self.give_up("a null or wild pointer", mask)
        return self._regions[number]

    def _pointer(self, mask: Mask, address: Any) -> Pointer:
        """What is a Python value, and not bytes, can only be reached by all lanes together."""
        picked = mask.pick(address) if address.ndim else address.reshape(1)
        first = int(picked[0])
        if address.ndim and (others := mask.split(address != first)[0]):
            self.give_up("another object in each pass", others)
        region = self._region(mask, first)
        return Pointer(region.storage, first - region.start)

    def require_one_object(self, mask: Mask, left: Any, right: Any) -> None:
        """One place can be reached through several pieces of storage, so two regions say nothing about each other."""
        apart = ((left ^ right) >> _REGION_BITS != 0) & (left != 0) & (right != 0)
        if lanes := mask.split(apart)[0]:
            self.give_up("pointers into two objects", lanes)

    def object_at(self, mask: Mask, address: Any) -> Any:
        found, offset = self._pointer(mask, address).innermost()
        if offset or not isinstance(found, Native):
            self.give_up("no object of the library", mask)
        return found

    def array_at(self, mask: Mask, address: Any, type: Any) -> Any:
        """An array inside a Python object is storage of its own, with bounds of its own."""
        first = int(address[mask.bits.argmax()] if address.ndim else address)
        if first >= FIRST_SLOT or not isinstance(self._region(mask, first).storage, Struct | Cells):
            return address
        return self.address(self._value_at(mask, self._pointer(mask, address), type))

    def _value_at(self, mask: Mask, pointer: Pointer, type: Any) -> Any:
        if not (isinstance(pointer.base, Struct | Cells) or _is_plain(pointer.base)):
            self.give_up("storage of the library's", mask)
        try:
            return pointer.get(type)
        except LimitExceeded:
            raise
        except Stop:
            self.give_up("a fault", mask)

    # ---- Loads and stores

    def load(self, mask: Mask, address: Any, type: Any) -> Any:
        dtype = _dtype(type)
        picked, low, stop = self._span(mask, address, dtype.itemsize)
        if parts := _parts(mask, address, low, stop):
            return parts[0].select(self.load(parts[0], address, type), self.load(parts[1], address, type))
        if low >= FIRST_SLOT:
            return self._load_own(mask, picked, low, stop, dtype)
        region = self._region(mask, low)
        if not (type.is_number and _has_bytes(region)):
            pointer = self._pointer(mask, address)
            base, offset = pointer.innermost()
            if not _is_plain(base):
                return self.given(self._value_at(mask, pointer, type), type)
            address = self.address(Pointer(base, offset))
            if type.is_number:
                return self.load(mask, address, type)
            self.load(mask, address, _RawAddress)
            return self.given(self._value_at(mask, pointer, type), type)
        holder, places = self._touch(mask, region, address, picked, low, stop, dtype.itemsize, False)
        if region.buffer and not self._is_written(region.buffer.memory, places, dtype.itemsize):
            self.give_up("a read of unwritten bytes", mask)
        values = elements_of(holder.data, dtype)[places]
        return mask.spread(values) if picked.ndim else values[0]

    def store(self, mask: Mask, address: Any, type: Any, value: Any) -> None:
        dtype = _dtype(type)
        picked, low, stop = self._span(mask, address, dtype.itemsize)
        if parts := _parts(mask, address, low, stop):
            for part in parts:
                self.store(part, address, type, value)
            return
        if low >= FIRST_SLOT:
            self._store_own(mask, picked, low, stop, dtype, value)
            return
        region = self._region(mask, low)
        if not (type.is_number and _has_bytes(region)):
            self.require_unchanged(mask, self.load(mask, address, type), value)
            return
        holder, places = self._touch(mask, region, address, picked, low, stop, dtype.itemsize, True)
        if len(places) < mask.count:
            self._stop_at(int(mask.lanes[1]), "passes that write one place")
        self._put(elements_of(holder.data, dtype), places, mask.pick(value))
        if region.buffer:
            self._mark_written(region.buffer.memory, places, dtype.itemsize)

    def _touch(
        self, mask: Mask, region: _Region, address: Any, picked: Any, low: int, stop: int, size: int, writes: bool
    ) -> tuple[Any, Array]:
        """Note an access to bytes. The result is what holds them, and the index of each element."""
        buffer, start = region.buffer, region.start
        holder = buffer.memory if buffer else region.storage
        first, last = (buffer.start, min(buffer.stop, len(holder.data))) if buffer else (0, holder.size)
        if low < start + first or stop > start + last:
            self.give_up(
                "an access out of bounds", mask.split((address < start + first) | (address > start + last - size))[0]
            )
        offsets = (picked - start).reshape(-1)
        self._keep(len(offsets) + _FEWEST)
        self._moves |= stop - low > size
        if buffer:
            instruction, machine = region.instructions[writes], holder.machine
            if machine.on_host or not machine.core.scalars.has_batch(instruction, buffer, size):
                self.give_up("an access that no ordinary pass has made", mask)
            self._may_poll |= not holder.is_local
            self._on_device.append((instruction, buffer, size, offsets))
        lanes = mask.lanes if picked.ndim or mask.count == 1 else SEVERAL
        self._accesses.setdefault(holder, []).append(Access(offsets, lanes, size, writes, low - start, stop - start))
        return holder, offsets >> size.bit_length() - 1


class _RawAddress:
    """The type as which a pointer's bytes count as read."""

    is_number, dtype = True, _ADDRESS


def _parts(mask: Mask, address: Any, low: int, stop: int) -> tuple[Mask, Mask] | None:
    """If the lanes point into several objects, those that point into the lowest, and the others."""
    if low >> SLOT_BITS == stop - 1 >> SLOT_BITS or not address.ndim:
        return None
    lowest, others = mask.split(address >> SLOT_BITS == low >> SLOT_BITS)
    return (lowest, others) if lowest and others else None


@cache
def _limits(dtype: np.dtype[Any]) -> tuple[int, int]:
    return int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)


def _dtype(type: Any) -> np.dtype[Any]:
    found: np.dtype[Any] = type.dtype if type.is_number else _ADDRESS
    return found


def _has_bytes(region: _Region) -> bool:
    return region.buffer is not None or _is_plain(region.storage)


def _is_plain(storage: Any) -> bool:
    """Bytes that need not hear of each read."""
    return isinstance(storage, Bytes) and type(storage).load is Bytes.load
