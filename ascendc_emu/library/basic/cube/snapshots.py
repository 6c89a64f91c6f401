"""Copies of matrices in GM, so that each is decoded once however often a tiled product loads it.

A copy never changes. It serves again if the launch has written nothing to its allocation, or else if GM still equals it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Protocol
from weakref import WeakSet

import numpy as np

from ascendc_emu.library.basic.cube.fractals import BYTE
from ascendc_emu.library.binding import Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch

MOST_BYTES = 384 << 20
_MOST_STALE = 4 << 20
_SLAB, _LEAST_CUT = 16 << 20, 32 << 10
_LEAST_CHARGE = 4096
"""So that tiny arrays, too, are bounded in number."""


class Holder(Protocol):
    def release(self) -> None:
        """Stop referring to a shelf, which is about to be emptied."""


class Shelf:
    """Snapshots, which have a number only here, and what has been decoded from them."""

    def __init__(self) -> None:
        self.snapshots: list[Array] = []
        """Each has the bytes of a matrix, by rows."""
        self.numbers: dict[object, int] = {}
        self.decoded: dict[object, Array] = {}
        self.holders: WeakSet[Holder] = WeakSet()
        self.size = 0
        self._slab: Array = np.empty(0, BYTE)
        self._stale = 0
        """The bytes of snapshots that newer ones have replaced."""

    @property
    def is_full(self) -> bool:
        """Or mostly stale, as when a workspace is filled again and again. Values take twice a snapshot's bytes or more."""
        return self.size > MOST_BYTES or self._stale > max(_MOST_STALE, self.size // 6)

    def room(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
        """An array that is to stay on the shelf. Cut from a large one, it gets large pages, which are quicker to touch."""
        size = math.prod(shape) * dtype.itemsize
        if not _LEAST_CUT <= size <= _SLAB // 8:
            return np.empty(shape, dtype)
        if len(self._slab) < size:
            self._slab = np.empty(_SLAB, BYTE)
        taken, self._slab = self._slab[:size], self._slab[-(-size // 64) * 64 :]
        return taken.view(dtype).reshape(shape)

    def add(self, place: object, rows: Array) -> int:
        self._stale += rows.nbytes if place in self.numbers else 0
        number = self.numbers[place] = len(self.snapshots)
        self.snapshots.append(copy := self.room(rows.shape, rows.dtype))
        copy[...] = rows
        self.size += max(rows.nbytes, _LEAST_CHARGE)
        return number

    def keep(self, key: object, values: Array) -> Array:
        """Only read them afterwards."""
        self.decoded[key] = values
        self.size += max(values.nbytes, _LEAST_CHARGE)
        return values

    def empty(self) -> None:
        for holder in list(self.holders):
            holder.release()
        self.snapshots, self.numbers, self.decoded, self.holders, self.size = [], {}, {}, WeakSet(), 0
        self._stale = 0


def _equal(first: Array, second: Array) -> bool:
    unit = BYTE if first.shape[1] % 8 else np.uint64
    return bool((first.view(unit) == second.view(unit)).all())


class Snapshots(Observer):
    """State of a run."""

    only_gm = spares_inputs = True

    def __init__(self) -> None:
        self.shelf = Shelf()
        self._current: dict[Memory, dict[object, int]] = {}
        """The snapshots that have been found true since their allocation was last written."""
        self._hears_writes = False

    @staticmethod
    def of(call: Call) -> Snapshots:
        snapshots = call.session.state(Snapshots)
        if snapshots not in call.machine.observers:
            call.machine.observe([*call.machine.observers, snapshots])
        return snapshots

    def launch_started(self, launch: Launch) -> None:
        self._hears_writes = True
        self._current.clear()

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for footprint in writes:
            if footprint.memory in self._current:
                del self._current[footprint.memory]

    def take(self, footprint: Footprint) -> int:
        """The number, on the shelf, of a copy of this box of GM. Its first axis is the row."""
        if self.shelf.is_full:
            self.shelf.empty()
            self._current.clear()
        memory = footprint.memory
        place = memory, footprint.origin, footprint.shape, footprint.strides, footprint.dtype.itemsize
        current = self._current.get(memory)
        if current and place in current:
            return current[place]
        rows, number = footprint.array.view(BYTE).reshape(footprint.shape[0], -1), self.shelf.numbers.get(place)
        if number is None or not _equal(self.shelf.snapshots[number], rows):
            number = self.shelf.add(place, rows)
        if self._hears_writes:
            self._current.setdefault(memory, {})[place] = number
        return number
