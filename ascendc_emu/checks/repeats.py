"""The checks of bounds, races and unwritten bytes at once, for a step that they have seen before.

A step that has once drawn no report lies within its buffers, aligned, and overlaps nothing that it should not. That
cannot change. Three things can, and each takes a comparison or two: a buffer may have been freed, a rival's access may
still be under way, and written bytes may have become unwritten. On any doubt, the check in question does its usual work.
"""

from __future__ import annotations

from collections.abc import Callable

from ascendc_emu.checks.bounds import BoundsCheck
from ascendc_emu.checks.races import RaceCheck
from ascendc_emu.checks.races.log import Listing
from ascendc_emu.checks.races.trails import ANYTHING, Use
from ascendc_emu.checks.shadow import Marks
from ascendc_emu.checks.uninit import UninitCheck
from ascendc_emu.machine.core import MOST_POLLED_BYTES, Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction, S, issued_raw
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.steps import Step, Transfer

_CHECKS = 3
"""Those that this stands for, among the observers of local instructions."""


class _Notes:
    __slots__ = (
        "core", "seat", "instruction", "pipe", "in_order", "known", "epochs", "hooks", "buffers", "lists", "uses",
        "version", "listing", "marks", "may_poll", "is_covered",
    )  # fmt: skip

    core: Core | None
    listing: Listing | None
    """Of a Transfer, where this core's accesses to GM are listed."""
    marks: Marks

    def __init__(self, races: RaceCheck, core: Core, step: Step, instruction: Instruction) -> None:
        self.core, self.seat, self.instruction, self.pipe = None, core.seat, instruction, instruction.pipe
        self.in_order = races.is_in_order(instruction)
        self.is_covered = races.judge.is_covered(core, instruction)
        self.buffers = tuple({each.buffer for each in (*step.writes, *step.reads)})
        uses = races.uses(core, self.pipe, step.writes, step.reads)
        self.lists = [(use, use.rivals) for use in uses] + [(use, use.own_rivals) for use in uses if not self.in_order]
        self.uses: list[tuple[Use, Callable[[Footprint], None], Footprint]] = [
            (use, use.trail.uses.move_to_end, use.footprint) for use in uses
        ]
        self.may_poll = isinstance(step, Transfer) and step.lowest + step.reach <= MOST_POLLED_BYTES

    def move_to(self, core: Core) -> None:
        self.core, self.hooks = core, core.hooks.local_instruction
        self.known, self.epochs = core.clocks.known[self.pipe], core.clocks.epochs
        self.version = -1
        """That of the unwritten check at which all of the operands were last found written."""
        self.listing = None


class Repeats(Observer):
    def __init__(self, machine: Machine, bounds: BoundsCheck, races: RaceCheck, uninit: UninitCheck) -> None:
        self._machine, self._cursor, self._origins = machine, machine.cursor, machine.origins
        self._races, self._judge, self._uninit = races, races.judge, uninit
        self._own_hooks = bounds.instruction, races.instruction, uninit.instruction

    def repeat(self, step: Step) -> bool:
        machine, judge, notes = self._machine, self._judge, step.notes
        core = machine.core
        if (notes.core is not core or core.raw_call != step.raw_call) and not self._resume(core, step):
            return self._learn(core, step)
        if core.batches:
            core.scalars.flush()
        for buffer in notes.buffers:
            if buffer.freed_at:
                return core.announce_step(step)
        if judge.deferred:
            judge.settle()
        known, epoch = notes.known, notes.epochs[notes.pipe]
        for _, rivals in notes.lists:
            for rival in rivals:
                if rival.epoch > known[rival.pipe]:
                    break
            else:
                continue
            self._search(core, notes)
            break
        access = core, notes.instruction, self._cursor.site, epoch
        for use, move_to_end, footprint in notes.uses:
            use.epoch = epoch
            use.access = access
            move_to_end(footprint)
        if judge.conflicts:
            core.batch_site = access[2] if step.is_scalar else None
            judge.decide(access)
            core.batch_site = None
        if notes.version != self._uninit.version or self._origins.operand:
            notes.version = self._uninit.follow(core, notes.instruction, step.writes, step.reads)
        if len(notes.hooks) > _CHECKS:
            core.batch_site = access[2] if step.is_scalar else None
            for hook in notes.hooks:
                if hook not in self._own_hooks:
                    hook(core, notes.instruction, step.writes, step.reads)
            core.batch_site = None
            return machine.computes
        return True

    def _search(self, core: Core, notes: _Notes) -> None:
        """Most conflicts are with the scalar unit, and the compiler settles those with a flag."""
        sources = self._ordered_by_compiler(notes) if notes.is_covered else None
        for source in sources or ():
            core.clocks.order(source, notes.pipe)
        for use, _, _ in () if sources else notes.uses:
            use.trail.search(core, use, notes.in_order, self._judge.conflicts)

    @staticmethod
    def _ordered_by_compiler(notes: _Notes) -> set[int] | None:
        """The pipes of the rivals that may be under way, if each surely conflicts and would get such a flag."""
        known, sources = notes.known, set()
        for use, rivals in notes.lists:
            for rival in rivals:
                if rival.epoch > known[rival.pipe]:
                    if rival is ANYTHING or S not in (rival.pipe, use.pipe) or not rival.access[1].auto_sync:
                        return None
                    own, other = use.footprint, rival.footprint
                    if not (own.is_dense and other.is_dense and own.start < other.stop and other.start < own.stop):
                        return None
                    sources.add(rival.pipe)
        return sources

    def _resume(self, core: Core, step: Step) -> bool:
        """With what an earlier block on the same memories has noted."""
        notes = step.notes
        if notes.core is None or notes.seat != core.seat or core.raw_call != step.raw_call:
            return False
        notes.move_to(core)
        return True

    def _learn(self, core: Core, step: Step) -> bool:
        if core.raw_call != step.raw_call:
            return core.issue(step.instruction, step.writes, step.reads)
        reports = self._machine.reports
        computes = core.announce_step(step)
        if self._machine.reports == reports:
            self._note(core, step)
        return computes

    def _note(self, core: Core, step: Step) -> None:
        """Unit flags have a state of their own."""
        instruction = issued_raw(step.instruction, step.raw_call) if step.raw_call else step.instruction
        if core.runs(instruction) and not instruction.unit_flag:
            notes = _Notes(self._races, core, step, instruction)
            if all(use.is_listed for use, _, _ in notes.uses):
                notes.move_to(core)
                step.notes = notes

    def transfer(self, step: Transfer, origin: int) -> bool:
        """Two kinds of access to GM can meet no other, and are only listed.

        One reads an input: an allocation that is all written, and that this launch has not changed. The other stores
        written bytes to a range that this launch has not touched.
        """
        core, notes = self._machine.core, step.notes
        if core.batches:
            core.scalars.flush()
        listing = notes.listing if notes.core is core else None
        if not (listing and listing.is_open and listing.site == self._cursor.site and len(notes.hooks) == _CHECKS):
            return self._transfer_anew(core, step, origin)
        if core.raw_call or notes.buffers[0].freed_at or self._origins.operand:
            return self._transfer_anew(core, step, origin)
        if step.loads:
            if notes.may_poll and core.notice_read(step.far.memory, origin - step.lowest, False):
                return self._transfer_anew(core, step, origin)
            hooks = core.hooks.input_read
        else:
            if notes.version != self._uninit.version:
                notes.version = self._uninit.follow(core, notes.instruction, (), step.reads)
            if notes.version < 0 or not listing.log.claim(origin, origin + step.reach):
                return self._transfer_anew(core, step, origin)
            notes.marks.set_range_written(origin, origin + step.reach)
            hooks = core.hooks.output_written
        listing.add(origin, notes.epochs[notes.pipe])
        self.repeat(step)
        if hooks:
            writes, reads = step.operands(origin)
            for hook in hooks:
                hook(core, notes.instruction, writes, reads)
        return True

    def _transfer_anew(self, core: Core, step: Transfer, origin: int) -> bool:
        reports, far, marks = self._machine.reports, step.far, step.far.memory.shadow
        computes = core.issue_anew(step.instruction, *step.operands(origin))
        if self._machine.reports != reports or core.raw_call or not isinstance(marks, Marks):
            return computes
        listing = self._races.listing(core, step.instruction, far, not step.loads)
        if listing and (marks.marks is None if step.loads else far.is_dense and not step.lowest):
            if step.notes.core is not core and not self._resume(core, step):
                self._note(core, step)
            if step.notes.core is core:
                step.notes.listing, step.notes.marks = listing, marks
        return computes
