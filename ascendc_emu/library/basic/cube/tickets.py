"""Fractals that pass from GM through L1 to L0A and L0B as tickets, and not as bytes.

A ticket names one fractal of a snapshot, perhaps transposed. A load of whole fractals moves their tickets, and Mmad
finds its operand, already decoded, by them. Any other access has the bytes stored first (machine/deferring.py).
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ascendc_emu.library.basic.cube.fractals import BYTE, FRACTAL, ROWS, groups
from ascendc_emu.library.basic.cube.snapshots import Snapshot, Snapshots
from ascendc_emu.machine.deferring import DeferringMemory
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint

_TRANSPOSED, _ACROSS, _DOWN, _NUMBER = 0, 1, 17, 33
"""The lowest bit of each field of a ticket. `across` and `down` count the snapshot's fractals."""
_NONE = -1
"""Where the memory holds the bytes themselves."""
_NONE_BYTES = np.int64(_NONE).tobytes()
"""The top byte of any ticket is zero, so no run of tickets holds these, at any offset."""
_MOST_OPERANDS = 1 << 15


def _field(tickets: Array | int, lowest: int) -> Array | int:
    return tickets >> lowest & 0xFFFF


@lru_cache(256)
def _first_tickets(down: int, across: int) -> Array:
    """Those of a matrix of so many fractals at the start of snapshot 0."""
    return np.arange(down, dtype=np.int64)[:, None] << _DOWN | np.arange(across, dtype=np.int64) << _ACROSS


class Tickets:
    """The debts of one memory: an item for each 512 bytes."""

    def __init__(self, memory: DeferringMemory) -> None:
        count = memory.size // FRACTAL
        self._items = np.full(count, _NONE, np.int64)
        self._fractals = np.ndarray((count, ROWS, BLOCK), BYTE, memory.stored)
        self.snapshots: Snapshots | None = None
        """None while it has no ticket."""

    def hold(self, snapshots: Snapshots) -> None:
        if self.snapshots is None:
            self.snapshots = snapshots
            snapshots.holders.add(self)

    def release(self) -> None:
        self.settle(0, len(self._items) * FRACTAL)
        self.snapshots = None

    def settle(self, start: int, stop: int) -> None:
        if self.snapshots is None:
            return
        first = max(start, 0) // FRACTAL
        items = self._items[first : groups(max(stop, 0), FRACTAL)]
        while len(items) and (last := int(items.max())) != _NONE:
            (places,) = (items >> _NUMBER == last >> _NUMBER).nonzero()
            tickets, rows = items[places], self.snapshots.numbered[last >> _NUMBER].rows
            grid = rows.reshape(len(rows) // ROWS, ROWS, -1, BLOCK)
            fractals = grid[_field(tickets, _DOWN), :, _field(tickets, _ACROSS)]
            if (turned := (tickets >> _TRANSPOSED & 1).astype(bool)).any():
                elements = fractals.view(np.uint16)
                elements[turned] = elements[turned].swapaxes(1, 2)
            self._fractals[first + places] = fractals
            items[places] = _NONE

    def box(self, origin: int, counts: tuple[int, ...], steps: tuple[int, ...]) -> Array:
        size = self._items.itemsize
        strides = [step // FRACTAL * size for step in steps]
        return np.ndarray(counts, np.int64, self._items, origin // FRACTAL * size, strides)


class Slots:
    """The tickets of a box of whole fractals."""

    __slots__ = ("_owner", "_items")

    def __init__(self, owner: Tickets, items: Array) -> None:
        self._owner, self._items = owner, items

    @staticmethod
    def of(footprint: Footprint, counts: tuple[int, ...], steps: tuple[int, ...]) -> Slots | None:
        """`steps` are the bytes between the footprint's fractals. None unless each of them has a ticket of its own."""
        memory = footprint.memory
        if not isinstance(memory, DeferringMemory) or memory.kind == "L0C" or not footprint.fits:
            return None
        if footprint.origin % FRACTAL:
            return None
        reach = FRACTAL
        for step, count in sorted(zip(steps, counts, strict=True)):
            if count > 1 and (step < reach or step % FRACTAL):
                return None
            reach += (count - 1) * step
        if not isinstance(memory.debts, Tickets):
            memory.debts = Tickets(memory)
        return Slots(memory.debts, memory.debts.box(footprint.origin, counts, steps))

    def fill(self, snapshots: Snapshots, snapshot: Snapshot) -> None:
        """The box is down and across a matrix of the snapshot's shape."""
        self._owner.hold(snapshots)
        np.add(_first_tickets(*self._items.shape), snapshot.number << _NUMBER, out=self._items)

    def take(self, source: Slots, transposed: bool) -> bool:
        """False, and nothing moves, if any fractal of the source is bytes."""
        snapshots = source._owner.snapshots
        if snapshots is None or _NONE_BYTES in source._items.tobytes():
            return False
        self._owner.hold(snapshots)
        self._items[...] = source._items ^ 1 << _TRANSPOSED if transposed else source._items
        return True

    def values(self, format: str, bits: int, by_columns: bool) -> Array | None:
        """If the box, down and across, is one rectangle of a snapshot or of its transpose: that, as Snapshot gives it."""
        snapshots = self._owner.snapshots
        if snapshots is None:
            return None
        key = self._items.tobytes(), len(self._items), format, by_columns
        found = snapshots.operands.get(key)
        if found is None and (found := self._rectangle(snapshots, format, bits, by_columns)) is not None:
            if len(snapshots.operands) >= _MOST_OPERANDS:
                snapshots.operands.clear()
            snapshots.operands[key] = found
        return found

    def _rectangle(self, snapshots: Snapshots, format: str, bits: int, by_columns: bool) -> Array | None:
        first = int(self._items[0, 0])
        turned = bool(first >> _TRANSPOSED & 1)
        items = self._items.T if turned else self._items
        if first == _NONE or (turned and bits != 16) or (items - _first_tickets(*items.shape) != first).any():
            return None
        width = 8 * BLOCK // bits
        row, column = _field(first, _DOWN) * ROWS, _field(first, _ACROSS) * width
        values = snapshots.numbered[first >> _NUMBER].values(format, by_columns != turned)
        part = values[row : row + items.shape[0] * ROWS, column : column + items.shape[1] * width]
        return part.T if turned else part
