"""Copies of matrices in GM, each decoded once however often a tiled product loads it.

A copy is compared with GM each time that it is asked for, so no writer has to know of it.
"""

from __future__ import annotations

from typing import Protocol
from weakref import WeakSet

import numpy as np

from ascendc_emu.library.basic.cube.fractals import BYTE
from ascendc_emu.library.basic.cube.numbers import decode
from ascendc_emu.machine.footprints import Array

_MOST_BYTES = 256 << 20
_GROWTH = 3
"""A snapshot of 16-bit elements and its values take this many times its bytes."""
MOST_SNAPSHOT_BYTES = _MOST_BYTES // _GROWTH // 2


class Holder(Protocol):
    def release(self) -> None:
        """Stop referring to snapshots by number."""


class Snapshot:
    def __init__(self, number: int, rows: Array) -> None:
        self.number = number
        self.rows = rows.copy()
        """The bytes of each row."""
        self._values: dict[tuple[str, bool], Array] = {}

    def equals(self, rows: Array) -> bool:
        unit = BYTE if rows.shape[1] % 8 else np.uint64
        return bool((self.rows.view(unit) == rows.view(unit)).all())

    def values(self, format: str, by_columns: bool = False) -> Array:
        """Its elements as float32, stored row after row or column after column. Only read them."""
        found = self._values.get((format, by_columns))
        if found is None:
            found = decode(self.rows, format)
            found = self._values[format, by_columns] = np.asfortranarray(found) if by_columns else found
        return found


class Snapshots:
    """State of a run."""

    def __init__(self) -> None:
        self.numbered: list[Snapshot] = []
        self.operands: dict[object, Array] = {}
        """For the holders: the parts of snapshots that they have worked out. It is emptied with the rest."""
        self.holders: WeakSet[Holder] = WeakSet()
        self._by_place: dict[object, Snapshot] = {}
        self._bytes = 0

    def of(self, place: object, rows: Array) -> Snapshot:
        """`place` says where these rows of bytes come from."""
        found = self._by_place.get(place := (place, rows.shape))
        if found is None or not found.equals(rows):
            cost = _GROWTH * max(rows.size, 4096)
            if self._bytes + cost > _MOST_BYTES:
                self._clear()
            self._bytes += cost
            found = self._by_place[place] = Snapshot(len(self.numbered), rows)
            self.numbered.append(found)
        return found

    def _clear(self) -> None:
        for holder in list(self.holders):
            holder.release()
        self.numbered, self.operands, self._by_place, self._bytes = [], {}, {}, 0
