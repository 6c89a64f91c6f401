"""The accesses to one local memory.

Each pipe leaves a trail of reads and one of writes. A mask of data blocks rules most pairs out at once, and only a hit
goes on to a comparison that is exact to the byte.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ascendc_emu.checks.races.verdicts import Access, Conflict, Judge, Port
from ascendc_emu.machine.footprints import Footprint

_MOST_ACCESSES = 16384
"""Beyond this many different footprints, a trail forgets its older half."""


class Trail:
    __slots__ = (
        "_judge", "_port", "_pipe", "_clock", "_of_other_pipes", "_of_this_core", "_of_other_cores",
        "_accesses", "_replaced", "_epoch", "_earlier_epoch", "_blocks", "_all_blocks",
    )  # fmt: skip

    def __init__(self, judge: Judge, port: Port, others: Iterable[Trail]) -> None:
        """`others` are the trails that the memory has so far."""
        self._judge, self._port, self._pipe = judge, port, port.pipe
        self._clock = port.clocks.known[port.pipe]
        # The trails that an access may conflict with.
        self._of_other_pipes: list[Trail] = []
        self._of_this_core: list[Trail] = [self] if port.writes else []
        self._of_other_cores: list[Trail] = []
        self._accesses: dict[Footprint, Access] = {}
        """The last access with each footprint, oldest first."""
        self._replaced: dict[Footprint, Access] = {}
        """Of reads, the one before it."""
        self._epoch = self._earlier_epoch = 0
        self._blocks = self._all_blocks = 0
        """What the latest epoch touched, and what any has."""
        for other in others:
            if port.writes or other._port.writes:
                self._watch(other)
                other._watch(self)

    def _watch(self, other: Trail) -> None:
        if other._port.core is not self._port.core:
            self._of_other_cores.append(other)
            return
        self._of_this_core.append(other)
        if other._pipe != self._pipe:
            self._of_other_pipes.append(other)

    def add(self, access: Access, footprint: Footprint, in_order: bool) -> None:
        """`in_order` is whether it follows the earlier work of its own pipe with no barrier."""
        blocks, clock = footprint.blocks or footprint.block_mask(), self._clock
        for other in self._of_other_pipes if in_order else self._of_this_core:
            if clock[other._pipe] < other._epoch and (
                blocks & other._blocks or (clock[other._pipe] < other._earlier_epoch and blocks & other._all_blocks)
            ):
                self._search(other, clock[other._pipe], access, footprint)
        if self._of_other_cores:
            self._search_other_cores(access, footprint)
        if self._epoch == access[3]:
            self._blocks |= blocks
        else:
            self._earlier_epoch, self._epoch = self._epoch, access[3]
            self._blocks = blocks
        replaced = self._accesses.pop(footprint, None)
        if replaced is None:
            self._all_blocks |= blocks
            if len(self._accesses) > _MOST_ACCESSES:
                self._accesses = dict(islice(self._accesses.items(), _MOST_ACCESSES // 2, None))
                self._replaced.clear()
        elif not (in_order or self._port.writes or replaced is access):
            self._replaced[footprint] = replaced
        self._accesses[footprint] = access

    def _search_other_cores(self, access: Access, footprint: Footprint) -> None:
        for other in self._of_other_cores:
            known = self._port.clocks.finished(self._pipe, other._port.core, other._pipe)
            if known < other._epoch and footprint.blocks & other._all_blocks:
                self._search(other, known, access, footprint)

    def _search(self, trail: Trail, known: int, access: Access, footprint: Footprint) -> None:
        """For the last access of `trail` after epoch `known` that shares bytes."""
        start, stop = footprint.start, footprint.stop
        for other, earlier in reversed(trail._accesses.items()):
            if earlier is access:  # Its own read stands where an earlier one stood.
                earlier = trail._replaced.get(other, access)
                if earlier is access or earlier[3] <= known:
                    continue
            elif earlier[3] <= known:
                return
            if other.start < stop and start < other.stop:
                shared = footprint.blocks & other.blocks and footprint.overlap(other)
                if shared:
                    conflict = Conflict(earlier, trail._port.writes, other, footprint, self._port.writes, shared)
                    self._judge.conflicts.append(conflict)
                    return
