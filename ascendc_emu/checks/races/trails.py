"""The accesses to one local memory.

Each pipe leaves a trail of reads and one of writes. A mask of data blocks rules most pairs out at once, and only a hit
goes on to a comparison that is exact to the byte.
"""

from __future__ import annotations

from itertools import islice

from ascendc_emu.checks.clocks import Clocks
from ascendc_emu.checks.races.verdicts import Access, Conflict, Judge
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Footprint

_MOST_ACCESSES = 16384
"""Beyond this many different footprints, a trail forgets its older half."""


class _Trail:
    __slots__ = ("core", "pipe", "writes", "accesses", "epoch", "earlier_epoch", "blocks", "earlier_blocks")

    def __init__(self, core: Core, pipe: int, writes: bool) -> None:
        self.core, self.pipe, self.writes = core, pipe, writes
        self.accesses: dict[Footprint, Access] = {}
        """The last access with each footprint, oldest first."""
        self.epoch = self.earlier_epoch = 0
        self.blocks = self.earlier_blocks = 0
        """What the latest epoch touched, and what all before it did."""


class Trails:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._own: dict[tuple[Core, int, bool], _Trail] = {}
        self._rivals: tuple[list[_Trail], list[_Trail]] = [], []
        """For a read, the trails of writes, and for a write all of them."""

    def compare(self, access: Access, clocks: Clocks, in_order: bool, footprint: Footprint, writes: bool) -> None:
        """`in_order` is whether it follows the earlier work of its own pipe with no barrier."""
        core, instruction, _, _ = access
        pipe, blocks = instruction.pipe, footprint.blocks or footprint.block_mask()
        clock = clocks.known[pipe]
        for trail in self._rivals[writes]:
            if trail.core is not core:
                known = clocks.finished(pipe, trail.core, trail.pipe)
            elif in_order and trail.pipe == pipe:
                continue
            else:
                known = clock[trail.pipe]
            if known < trail.epoch and (
                blocks & trail.blocks or (known < trail.earlier_epoch and blocks & trail.earlier_blocks)
            ):
                self._search(trail, known, footprint, writes)

    def record(self, access: Access, footprint: Footprint, writes: bool) -> None:
        core, instruction, _, epoch = access
        pipe, blocks = instruction.pipe, footprint.blocks
        trail = self._own.get((core, pipe, writes)) or self._begin(core, pipe, writes)
        if trail.epoch != epoch:
            trail.earlier_epoch, trail.epoch = trail.epoch, epoch
            trail.earlier_blocks |= trail.blocks
            trail.blocks = blocks
        else:
            trail.blocks |= blocks
        accesses = trail.accesses
        if accesses.pop(footprint, None) is None and len(accesses) > _MOST_ACCESSES:
            accesses = trail.accesses = dict(islice(accesses.items(), _MOST_ACCESSES // 2, None))
        accesses[footprint] = access

    def _begin(self, core: Core, pipe: int, writes: bool) -> _Trail:
        trail = self._own[core, pipe, writes] = _Trail(core, pipe, writes)
        for rivals in self._rivals[not writes :]:
            rivals.append(trail)
        return trail

    def _search(self, trail: _Trail, known: int, footprint: Footprint, writes: bool) -> None:
        start, stop = footprint.start, footprint.stop
        for other, earlier in reversed(trail.accesses.items()):
            if earlier[3] <= known:
                return
            if other.start < stop and start < other.stop:
                shared = footprint.blocks & other.blocks and footprint.overlap(other)
                if shared:
                    self._judge.conflicts.append(Conflict(earlier, trail.writes, other, footprint, writes, shared))
                    return
