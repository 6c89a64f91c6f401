"""Totals of a scheduled timeline: by pipe, by instruction and by source line."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ascendc_emu.timing.timeline import COMPUTE, DRAIN, MOVE, WAIT, Lane, Timeline, Work

K = TypeVar("K", bound=Hashable)


@dataclass
class Totals:
    count: int = 0
    cycles: int = 0
    bytes: int | None = None
    operations: int | None = None


class Statistics:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.starts, self.ends = np.array(timeline.starts), np.array(timeline.ends)
        self.works, self.lanes = np.array(timeline.task_works), np.array(timeline.task_lanes)
        kinds = np.array([work.kind for work in timeline.works], np.int8)
        self.shown: NDArray[Any] = np.flatnonzero(kinds[self.works] != DRAIN)
        """The tasks that appear in a picture of the timeline."""
        width = len(timeline.works)
        pairs, first, inverse, counts = np.unique(
            self.lanes.astype(np.int64) * width + self.works, return_index=True, return_inverse=True, return_counts=True
        )
        cycles = np.bincount(inverse, (self.ends - self.starts) * self._precedes_work(kinds), len(pairs))
        self._groups = [
            (timeline.lanes[pairs[at] // width], timeline.works[pairs[at] % width], int(counts[at]), int(cycles[at]))
            for at in np.argsort(self.ends[first], kind="stable")
        ]

    def _precedes_work(self, kinds: NDArray[Any]) -> NDArray[Any]:
        """The waits that follow a core's last transfer or computation delay nothing, and do not count."""
        names = [lane.core for lane in self.timeline.lanes]
        cores = np.array([names.index(name) for name in names], np.int32)[self.lanes]
        working, last = np.flatnonzero(np.isin(kinds, (MOVE, COMPUTE))[self.works]), np.full(len(names), -1)
        np.maximum.at(last, cores[working], working)
        return np.asarray(np.arange(len(cores)) <= last[cores])

    def busy(self, key: Callable[[Lane, Work], K]) -> dict[K, Totals]:
        """Of transfers and computations, in the order in which each key first completes one."""
        return self._totals(key, (MOVE, COMPUTE))

    def waiting(self, key: Callable[[Lane, Work], K]) -> dict[K, Totals]:
        return self._totals(key, (WAIT,))

    def _totals(self, key: Callable[[Lane, Work], K], kinds: tuple[int, ...]) -> dict[K, Totals]:
        found: dict[K, Totals] = {}
        for lane, work, count, cycles in self._groups:
            if work.kind in kinds:
                totals = found.setdefault(key(lane, work), Totals())
                totals.count += count
                totals.cycles += work.counted * count or cycles
                if work.kind == MOVE:
                    totals.bytes = (totals.bytes or 0) + work.amount * count
                elif work.kind == COMPUTE:
                    totals.operations = (totals.operations or 0) + work.amount * count
        return found
