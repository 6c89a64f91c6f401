"""The accesses to one local memory.

Each pipe leaves a trail of reads and one of writes: the last access with each footprint, in order. A search goes back
along a trail as far as its work may still be under way, and compares footprints exactly.

Loops and blocks come back to the same few footprints, so each lists its rivals: those on other trails that share a
data block with it. While every rival's last access is known to be over, there is nothing to search for. Trails and
lists last as long as their memory, and only the epochs start again with each block.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable
from itertools import islice

from ascendc_emu.checks.clocks import Clock
from ascendc_emu.checks.races.verdicts import Access, Conflict
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK, Footprint

_MOST_USES = 16384
"""Beyond this many different footprints, a trail forgets the older half of those that are not listed."""
_MOST_LISTED, _MOST_RIVALS = 1024, 64
_LONG_SEARCH = 32


class Use:
    """The last access of one trail with one footprint. Its epoch is 0 until the present block has made one."""

    __slots__ = (
        "trail", "footprint", "start", "stop", "blocks", "pipe", "epoch", "access", "is_listed", "rivals", "own_rivals",
    )  # fmt: skip

    trail: Trail
    footprint: Footprint
    access: Access

    def __init__(self, pipe: int, epoch: int = 0) -> None:
        self.pipe, self.epoch = pipe, epoch
        self.start = self.stop = self.blocks = 0
        """Its bounds in whole data blocks, and a bit for each that it touches."""
        self.is_listed = False
        self.rivals: list[Use] = []
        self.own_rivals: list[Use] = []
        """On other pipes, and on its own. Both lists are changed in place."""

    def may_conflict(self, known: Clock, in_order: bool) -> bool:
        for rival in self.rivals if in_order else self.rivals + self.own_rivals:  # noqa: SIM110 (It is faster.)
            if rival.epoch > known[rival.pipe]:
                return True
        return False

    def watch(self, trail: Trail, rival: Use) -> None:
        """A list that grows long, or would need another core's epochs, holds only ANYTHING from then on."""
        is_near = trail.seat == self.trail.seat
        rivals = self.own_rivals if is_near and trail.pipe == self.pipe else self.rivals
        if rival is ANYTHING or not is_near or len(rivals) == _MOST_RIVALS:
            rivals[:] = _UNLISTED
        elif rivals != _UNLISTED:
            rivals.append(rival)


ANYTHING = Use(0, 1 << 62)
"""Stands for rivals that are not listed. It is never over, so it always leads to a search."""
_UNLISTED = [ANYTHING]


class Trail:
    def __init__(self, seat: int, pipe: int, writes: bool, others: Iterable[Trail], lists: bool) -> None:
        """`seat` is its core's place in the group, and `others` are the trails that the memory has so far."""
        self.seat, self.pipe, self.writes = seat, pipe, writes
        self.uses: OrderedDict[Footprint | None, Use] = OrderedDict()
        """Oldest first. Whoever makes an access sets the Use's epoch and access, and moves it to the end."""
        self._listed: list[Use] = []
        self._room = _MOST_LISTED if lists else 0
        self._blocks = self._listed_blocks = self._unlisted_blocks = 0
        self._summary, self._summary_from = Use(pipe), 0
        """It lies among the uses, with the blocks of all before it that are later than an epoch."""
        self._watched: list[Trail] = [self] if writes else []
        for other in others:
            if writes or other.writes:
                self._watched.append(other)
                other._watched.append(self)

    def restart(self) -> None:
        for use in reversed(self.uses.values()):
            if not use.epoch:
                break
            use.epoch = 0

    def admit(self, footprint: Footprint) -> Use:
        """One that it does not have yet. Scattered ones seldom come again."""
        if len(self.uses) > _MOST_USES:
            for key, old in list(islice(self.uses.items(), _MOST_USES // 2)):
                if not old.is_listed:
                    del self.uses[key]
        use = self.uses[footprint] = Use(self.pipe)
        self.uses.move_to_end(footprint, last=False)
        use.trail, use.footprint, use.blocks = self, footprint, footprint.block_mask()
        use.start, use.stop = footprint.start // BLOCK, -(-footprint.stop // BLOCK)
        self._blocks |= use.blocks
        if self._room and footprint.offsets is None:
            self._list(use)
        else:
            use.rivals = use.own_rivals = _UNLISTED
            self._leave_unlisted(use)
        return use

    def _list(self, use: Use) -> None:
        use.is_listed = True
        self._room -= 1
        self._listed.append(use)
        self._listed_blocks |= use.blocks
        for trail in self._watched:
            if use.blocks & trail._unlisted_blocks:
                use.watch(trail, ANYTHING)
            for other in trail._listed_beside(use):
                use.watch(trail, other)
                if other is not use:
                    other.watch(self, use)

    def _leave_unlisted(self, use: Use) -> None:
        if use.blocks & self._unlisted_blocks != use.blocks:
            self._unlisted_blocks |= use.blocks
            for trail in self._watched:
                for other in trail._listed_beside(use):
                    other.watch(self, ANYTHING)

    def _listed_beside(self, use: Use) -> list[Use]:
        start, stop, blocks = use.start, use.stop, use.blocks
        if not blocks & self._listed_blocks:
            return []
        return [each for each in self._listed if each.start < stop and start < each.stop and each.blocks & blocks]

    def search(self, core: Core, use: Use, in_order: bool, conflicts: list[Conflict]) -> None:
        """For an access that is about to be made. `in_order` is whether it follows its own pipe with no barrier."""
        clock = core.clocks.known[self.pipe]
        for trail in self._watched:
            if trail.seat != self.seat:
                known = core.clocks.finished(self.pipe, core.group.cores[trail.seat], trail.pipe)
            elif in_order and trail.pipe == self.pipe:
                continue
            else:
                known = clock[trail.pipe]
            if use.blocks & trail._blocks and (conflict := trail._latest_conflict(use, known)):
                conflicts.append(conflict)

    def _latest_conflict(self, use: Use, known: int) -> Conflict | None:
        """With an access after epoch `known`."""
        start, stop, blocks, summary = use.start, use.stop, use.blocks, self._summary
        passed, is_summed_up = 0, False
        for other in reversed(self.uses.values()):
            if other.epoch <= known:
                break
            if other.start < stop and start < other.stop:
                if shared := blocks & other.blocks and use.footprint.overlap(other.footprint):
                    return Conflict(other.access, self.writes, other.footprint, use.footprint, use.trail.writes, shared)
            elif other is summary and known >= self._summary_from and not blocks & summary.blocks:
                is_summed_up = True
                break
            passed += 1
        if passed > _LONG_SEARCH:
            self._sum_up(passed + is_summed_up, self._summary_from if is_summed_up else known, is_summed_up)
        return None

    def _sum_up(self, count: int, known: int, extends: bool) -> None:
        """The last `count` uses, so that the next search need not pass them again."""
        summary, blocks = self._summary, 0
        for use in islice(reversed(self.uses.values()), count):
            if extends or use is not summary:
                blocks |= use.blocks
        summary.epoch, summary.blocks, self._summary_from = next(reversed(self.uses.values())).epoch, blocks, known
        self.uses[None] = summary
        self.uses.move_to_end(None)
