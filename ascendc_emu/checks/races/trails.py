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
    __slots__ = ("core", "pipe", "writes", "accesses", "replaced", "epoch", "earlier_epoch", "blocks", "earlier_blocks")

    def __init__(self, core: Core, pipe: int, writes: bool) -> None:
        self.core, self.pipe, self.writes = core, pipe, writes
        self.accesses: dict[Footprint, Access] = {}
        """The last access with each footprint, oldest first."""
        self.replaced: dict[Footprint, Access] = {}
        """Of reads, the one before it."""
        self.epoch = self.earlier_epoch = 0
        self.blocks = self.earlier_blocks = 0
        """What the latest epoch touched, and what all before it did."""


class Trails:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._trails: list[_Trail] = []

    def add(self, access: Access, clocks: Clocks, in_order: bool, footprint: Footprint, writes: bool) -> None:
        """`in_order` is whether it follows the earlier work of its own pipe with no barrier."""
        core, instruction, _, epoch = access
        pipe, blocks = instruction.pipe, footprint.blocks or footprint.block_mask()
        clock, own = clocks.known[pipe], None
        for trail in self._trails:
            if trail.core is not core:
                known = clocks.finished(pipe, trail.core, trail.pipe)
            elif trail.pipe == pipe:
                if trail.writes is writes:
                    own = trail
                if in_order:
                    continue
                known = clock[pipe]
            else:
                known = clock[trail.pipe]
            if (
                known < trail.epoch
                and (writes or trail.writes)
                and (blocks & trail.blocks or (known < trail.earlier_epoch and blocks & trail.earlier_blocks))
            ):
                self._search(trail, known, access, footprint, writes)
        if own is None:
            self._trails.append(own := _Trail(core, pipe, writes))
        if own.epoch != epoch:
            own.earlier_epoch, own.epoch = own.epoch, epoch
            own.earlier_blocks |= own.blocks
            own.blocks = blocks
        else:
            own.blocks |= blocks
        accesses = own.accesses
        replaced = accesses.pop(footprint, None)
        if replaced is None:
            if len(accesses) > _MOST_ACCESSES:
                accesses = own.accesses = dict(islice(accesses.items(), _MOST_ACCESSES // 2, None))
                own.replaced.clear()
        elif not (in_order or writes or replaced is access):
            own.replaced[footprint] = replaced
        accesses[footprint] = access

    def _search(self, trail: _Trail, known: int, access: Access, footprint: Footprint, writes: bool) -> None:
        start, stop = footprint.start, footprint.stop
        for other, earlier in reversed(trail.accesses.items()):
            if earlier is access:  # Its own read stands where an earlier one stood.
                earlier = trail.replaced.get(other, access)
                if earlier is access or earlier[3] <= known:
                    continue
            elif earlier[3] <= known:
                return
            if other.start < stop and start < other.stop:
                shared = footprint.blocks & other.blocks and footprint.overlap(other)
                if shared:
                    self._judge.conflicts.append(Conflict(earlier, trail.writes, other, footprint, writes, shared))
                    return
