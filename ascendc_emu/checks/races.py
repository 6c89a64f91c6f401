"""Races in local memories: two accesses to one byte, at least one a write, that no flag or barrier orders.

Each pipe leaves a trail of reads and one of writes in a memory. A mask of data blocks rules most pairs out at once,
and only a hit goes on to a comparison that is exact to the byte.
"""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.checks.clocks import Clocks
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import FIX, MTE1, PIPE_NAMES, Instruction, M, S, V
from ascendc_emu.machine.observer import Observer


class _Trail:
    __slots__ = ("core", "pipe", "writes", "accesses", "epoch", "earlier_epoch", "blocks", "earlier_blocks")

    def __init__(self, core: Core, pipe: int, writes: bool) -> None:
        self.core, self.pipe, self.writes = core, pipe, writes
        self.accesses: dict[Footprint, tuple[int, Instruction, Site]] = {}
        """The last access with each footprint, oldest first."""
        self.epoch = self.earlier_epoch = 0
        self.blocks = self.earlier_blocks = 0
        """What the latest epoch touched, and what all before it did."""


class RaceCheck(Observer):
    def __init__(self, machine: Machine, auto_sync: bool) -> None:
        self._machine = machine
        self._auto_sync = auto_sync

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        clocks = core.registers(Clocks)
        for footprint in reads:
            if footprint.memory.is_local:
                self._compare(core, clocks, instruction, footprint, False)
        for footprint in writes:
            if footprint.memory.is_local:
                self._compare(core, clocks, instruction, footprint, True)
        epoch = clocks.epochs[instruction.pipe]
        for footprints, is_write in ((reads, False), (writes, True)):
            for footprint in footprints:
                if footprint.memory.is_local:
                    self._record(core, epoch, instruction, footprint, is_write)

    @staticmethod
    def _record(core: Core, epoch: int, instruction: Instruction, footprint: Footprint, writes: bool) -> None:
        trails = footprint.memory.state.setdefault(RaceCheck, {})
        key = core, instruction.pipe, writes
        trail = trails.get(key) or trails.setdefault(key, _Trail(*key))
        if trail.epoch != epoch:
            trail.earlier_epoch, trail.epoch = trail.epoch, epoch
            trail.earlier_blocks |= trail.blocks
            trail.blocks = footprint.blocks
        else:
            trail.blocks |= footprint.blocks
        trail.accesses.pop(footprint, None)
        trail.accesses[footprint] = epoch, instruction, core.site

    def _in_order(self, instruction: Instruction) -> bool:
        """Whether an instruction follows the earlier ones of its own pipe with no barrier."""
        if instruction.pipe == V:
            return self._machine.target.vector_pipe_in_order or (self._auto_sync and instruction.auto_sync)
        return instruction.pipe == S or instruction.in_order

    def _compare(
        self, core: Core, clocks: Clocks, instruction: Instruction, footprint: Footprint, writes: bool
    ) -> None:
        pipe, blocks = instruction.pipe, footprint.blocks
        for trail in footprint.memory.state.get(RaceCheck, {}).values():
            if not (writes or trail.writes):
                continue
            if trail.core is core:
                known = clocks.known[pipe][trail.pipe]
            else:
                known = clock[trail.pipe] if (clock := clocks.foreign[pipe].get(trail.core)) else 0
            if known >= trail.epoch or (trail.pipe == pipe and trail.core is core and self._in_order(instruction)):
                continue
            if not (blocks & trail.blocks or (known < trail.earlier_epoch and blocks & trail.earlier_blocks)):
                continue
            for other, (epoch, earlier, site) in reversed(trail.accesses.items()):
                if epoch <= known:
                    break
                if blocks & other.blocks and (shared := footprint.overlap(other)):
                    if self._ordered_implicitly(core, trail, earlier, instruction):
                        clocks.acquire(pipe, clocks.release(trail.pipe))
                    else:
                        self._report(
                            core,
                            instruction,
                            writes,
                            trail,
                            earlier,
                            site,
                            f"{footprint.memory.kind} bytes {shared[0]}..{shared[1]}",
                        )
                    break

    def _ordered_implicitly(self, core: Core, trail: _Trail, earlier: Instruction, later: Instruction) -> bool:
        """By the flags that the compiler inserts around the scalar unit ("核内同步/关键特性说明"), or by unit flags."""
        if trail.core is not core:
            return False
        if earlier.unit_flag and later.unit_flag and {earlier.pipe, later.pipe} == {M, FIX}:
            return True
        covered = core.side == "vector" and S in (earlier.pipe, later.pipe)
        return covered and self._auto_sync and earlier.auto_sync and later.auto_sync

    def _report(
        self, core: Core, later: Instruction, writes: bool, trail: _Trail, earlier: Instruction, site: Site, where: str
    ) -> None:
        mine, theirs = PIPE_NAMES[later.pipe], PIPE_NAMES[trail.pipe]
        verb, other = "write" if writes else "read", "write" if trail.writes else "read"
        hint = f"put SetFlag and WaitFlag<HardEvent::{theirs}_{mine}> between them"
        if trail.core is not core:
            theirs, hint = (
                f"{theirs} of {trail.core}",
                "order the two cores with CrossCoreSetFlag and CrossCoreWaitFlag",
            )
        elif trail.pipe == later.pipe:
            hint = f"put PipeBarrier<PIPE_{mine}>() between them"
        undocumented = trail.core is core and trail.pipe == later.pipe and later.pipe in (MTE1, FIX)
        self._machine.report(
            "warning" if undocumented else "error",
            f"race-{verb}-after-{other}",
            f"{later.name} {verb}s {where} on pipe {mine} while {earlier.name} may still be {other.rstrip('e')}ing them on {theirs}",
            hint=hint,
            site=core.site,
            related=[(site, f"the {other}")],
        )
