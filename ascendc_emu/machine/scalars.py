"""Loads and stores by the scalar unit.

Announcing each would cost thirty times the access, so they gather in batches until the core does something else. The
first few are told apart by statement. A longer run opens a lane, which a tensor's accessor uses with no further call.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, SCALAR_READ, SCALAR_WRITE, Instruction
from ascendc_emu.machine.memory import WRITTEN, Buffer, Codec, Memory
from ascendc_emu.machine.steps import Step

if TYPE_CHECKING:
    from ascendc_emu.machine.core import Core
    from ascendc_emu.machine.sites import Site

MOST_BATCHED = 16384
_TOLD_APART, _MOST_BATCHES = 24, 1024
_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}

Lanes = dict[Buffer, tuple[int, int, Any, Any, Any]]
"""For each buffer: the lowest and highest offsets, the batch, the elements by offset, and the shadow's marks."""


class Operand(Protocol):
    buffer: Buffer
    offset: int


class ScalarUnit:
    """Of one core."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.batches: list[tuple[Instruction, Buffer, int, Site, array[int]]] = []
        self._latest: dict[tuple[int, Buffer, int], tuple[Site, array[int]]] = {}
        """By the instruction's identity, which is quicker to hash than its fields."""
        self._lanes: list[Lanes] = []
        self._count = 0
        self.stand_ins: tuple[Instruction, Instruction] | None = None
        """Inside a vector function, the instructions that reads and writes of UB are instead."""
        self.watcher: Callable[[Instruction, int, int], None] | None = None
        """Hears of each of those as it is made, with its offset and size."""

    def access(self, instruction: Instruction, buffer: Buffer, offset: int, size: int) -> None:
        if self.stand_ins:
            instruction = self._standing_for(instruction, buffer)
            if self.watcher and buffer.memory.is_local:
                self.watcher(instruction, offset, size)
        core, key = self._core, (id(instruction), buffer, size)
        if core.machine.plain and self.batches:
            self.flush()
        if type(offset) is not int or not buffer.start <= offset <= buffer.stop - size or offset % size:
            self._announce_alone(instruction, buffer, offset, size)
            return
        core.patience -= 1
        if core.patience <= 0:
            core.launch.pause(core, buffer.memory, offset)
        site, offsets = self._latest.get(key) or (None, None)
        if offsets is not None and len(offsets) >= MOST_BATCHED:
            spins = offsets.count(offset) > MOST_BATCHED // 64 and not buffer.memory.is_local
            self.flush()
            if spins and instruction.flow != FILL:
                core.launch.give_way()
            offsets = None
        if offsets is None or (self._count < _TOLD_APART and site != core.machine.cursor.site):
            site = core.machine.cursor.site
            if not buffer.memory.is_local and instruction.flow != FILL and core.machine.polls(site):
                core.notice_read(buffer.memory, offset)
                self._announce_alone(instruction, buffer, offset, size)
                return
            offsets = array("q")
            self._latest[key] = site, offsets
            self.batches.append((instruction, buffer, size, site, offsets))
        self._count += 1
        offsets.append(offset)

    def _announce_alone(self, instruction: Instruction, buffer: Buffer, offset: int, size: int) -> None:
        footprint = Footprint(buffer, offset, _bytes(size), (1,), None, size)
        self._core.announce(instruction, *_as_operands(instruction, footprint))
        footprint.over(buffer.memory.data)

    def open_lane(self, lanes: Lanes, instruction: Instruction, buffer: Buffer, codec: Any) -> None:
        """A memory that wants to hear of each access gets none."""
        if self._count < _TOLD_APART:
            return
        memory, size = buffer.memory, codec.size
        latest = self._latest.get((id(instruction), buffer, size))
        if not latest or type(memory).before_scalar is not Memory.before_scalar:
            return
        whole, elements = len(memory.data) // size * size, _elements(memory, codec)
        marks = memory.shadow.marks if memory.shadow else None
        wide_marks = None if marks is None else marks[:whole].cast(_UNSIGNED[size])  # type: ignore[call-overload]
        lanes[buffer] = buffer.start, min(buffer.stop, whole) - size, latest[1], elements, wide_marks
        self._lanes.append(lanes)

    def add(self, instruction: Instruction, buffer: Buffer, size: int, site: Site, offsets: Array) -> None:
        """Many accesses that one statement has made, each within its buffer and aligned."""
        instruction = self._standing_for(instruction, buffer)
        latest = self._latest.get((id(instruction), buffer, size))
        if latest is None or latest[0] != site:
            latest = self._latest[id(instruction), buffer, size] = site, array("q")
            self.batches.append((instruction, buffer, size, *latest))
        latest[1].frombytes(offsets.data.cast("B"))
        if len(latest[1]) >= MOST_BATCHED or len(self.batches) > _MOST_BATCHES:
            self.flush()

    def _standing_for(self, instruction: Instruction, buffer: Buffer) -> Instruction:
        return self.stand_ins[instruction.flow == FILL] if self.stand_ins and buffer.memory.is_local else instruction

    def flush(self) -> None:
        core, batches = self._core, self.batches[:]
        while self._lanes:
            self._lanes.pop().clear()
        self.batches.clear()
        self._latest.clear()
        self._count = 0
        for instruction, buffer, size, site, offsets in batches if core.hooks.instruction else ():
            core.batch_site = site
            operands = (_footprint(buffer, size, offsets),)
            writes, reads = (operands, ()) if instruction.flow == FILL else ((), operands)
            for hook in core.hooks.local_instruction if buffer.memory.is_local else core.hooks.instruction:
                hook(core, instruction, writes, reads)
            if len(offsets) == 1 and type(buffer.memory) is Memory and instruction in (SCALAR_READ, SCALAR_WRITE):
                _keep_step(Step(instruction, writes, reads), buffer, size, offsets[0])
        core.batch_site = None


def _elements(memory: Memory, codec: Any) -> Any:
    count = len(memory.data) // codec.size
    if codec.dtype.kind in "iub":
        return memoryview(memory.data).cast("B")[: count * codec.size].cast(codec.dtype.char)
    return np.frombuffer(memory.data, codec.dtype, count)


def _keep_step(step: Step, buffer: Buffer, size: int, offset: int) -> None:
    """An access that stood alone between two instructions will again, and is then announced at once."""
    step.is_scalar = True
    if (key := (bool(step.writes), size, offset)) not in buffer.recipes:
        buffer.keep(key, step)


@cache
def _bytes(size: int) -> np.dtype[Any]:
    return np.dtype(f"V{size}")


def _as_operands(instruction: Instruction, footprint: Footprint) -> tuple[tuple[Footprint, ...], tuple[Footprint, ...]]:
    return ((footprint,), ()) if instruction.flow == FILL else ((), (footprint,))


def _footprint(buffer: Buffer, size: int, offsets: array[int]) -> Footprint:
    dtype, first = _bytes(size), offsets[0]
    if len(offsets) == 1:
        return buffer.box(first, dtype, (1,), None, 1)
    places = np.frombuffer(offsets, np.int64)
    step, count = offsets[1] - first, len(offsets)
    if step >= 0 and offsets[-1] == first + (count - 1) * step:
        evenly = np.arange(first, offsets[-1] + 1, step, dtype=np.int64) if step else np.full(count, first, np.int64)
        if evenly.tobytes() == offsets.tobytes():
            return buffer.box(first, dtype, (count if step else 1,), None if step <= size else (step,), 1)
    places = places.copy()
    places.sort()
    is_new = places[1:] != places[:-1]
    count, lowest = int(np.count_nonzero(is_new)) + 1, places.item(0)
    if places.item(-1) - lowest == (count - 1) * size:
        return buffer.box(lowest, dtype, (count,), None, 1)
    return buffer.scattered(0, dtype, np.concatenate([places[:1], places[1:][is_new]]), 1)


def _has_lanes(codec: Codec) -> bool:
    return bool(getattr(codec, "is_number", False)) and hasattr(codec, "dtype") and codec.size in _UNSIGNED


def loader(instruction: Instruction, codec: Any) -> Callable[[Operand, int], Any]:
    """The function that gives element `index` of a tensor."""
    size, lanes = codec.size, Lanes()
    if not _has_lanes(codec):
        return lambda tensor, index: codec.copy(
            tensor.buffer.load_element(instruction, codec, tensor.offset + index * size)
        )
    written = int.from_bytes(bytes([WRITTEN]) * size, "little")

    def load(tensor: Operand, index: int) -> Any:
        offset, buffer = tensor.offset + index * size, tensor.buffer
        if buffer in lanes:
            low, high, offsets, elements, marks = lanes[buffer]
            at = offset // size
            if (
                type(offset) is int
                and low <= offset <= high
                and at * size == offset
                and (marks is None or marks[at] == written)
                and len(offsets) < MOST_BATCHED
            ):
                offsets.append(offset)
                return elements[at]
        elif type(offset) is int and (step := buffer.recipes.get((False, size, offset))):
            memory = buffer.memory
            core, shadow = memory.machine.core, memory.shadow
            if not (core.batches or core.raw_call or core.scalars.stand_ins) and core.patience > 1:
                core.patience -= 1
                core.machine.repeat(step)
                if load not in memory.plans:
                    memory.plans[load] = _elements(memory, codec)
                value = memory.plans[load][offset // size] if size < 8 else codec.read(memory, offset)
                return shadow.loaded(buffer, offset, size, value) if shadow else value
        value = buffer.load_element(instruction, codec, offset)
        if buffer not in lanes:
            buffer.memory.machine.core.scalars.open_lane(lanes, instruction, buffer, codec)
        return value

    return load


def storer(instruction: Instruction, codec: Any) -> Callable[[Operand, int, Any], None]:
    """The function that sets element `index` of a tensor."""
    size, lanes = codec.size, Lanes()
    if not _has_lanes(codec):
        return lambda tensor, index, value: tensor.buffer.store_element(
            instruction, codec, tensor.offset + index * size, value
        )
    written = int.from_bytes(bytes([WRITTEN]) * size, "little")
    plain = bool if codec.dtype.kind == "b" else type(codec.new())

    def store(tensor: Operand, index: int, value: Any) -> None:
        offset, buffer = tensor.offset + index * size, tensor.buffer
        if buffer in lanes:
            low, high, offsets, elements, marks = lanes[buffer]
            at = offset // size
            if (
                type(offset) is int
                and low <= offset <= high
                and at * size == offset
                and type(value) is plain
                and len(offsets) < MOST_BATCHED
            ):
                offsets.append(offset)
                elements[at] = value
                if marks is not None:
                    marks[at] = written
                return
        elif type(offset) is int and type(value) is plain and (step := buffer.recipes.get((True, size, offset))):
            memory = buffer.memory
            machine, core = memory.machine, memory.machine.core
            if (
                not (core.batches or core.raw_call or core.scalars.stand_ins or machine.origins.operand)
                and core.patience > 1
            ):
                core.patience -= 1
                machine.repeat(step)
                if memory.shadow:
                    memory.shadow.stored(buffer, offset, size, value)
                codec.write(memory, offset, value)
                return
        buffer.store_element(instruction, codec, offset, value)
        if buffer not in lanes:
            buffer.memory.machine.core.scalars.open_lane(lanes, instruction, buffer, codec)

    return store
