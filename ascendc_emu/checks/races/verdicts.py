"""What to make of two conflicting accesses that no flag of the program's orders."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ascendc_emu.checks.clocks import Clocks
from ascendc_emu.diagnostics import Note, Severity
from ascendc_emu.machine.core import MOST_POLLED_BYTES, Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FIX, MTE1, PIPE_NAMES, Instruction, M, S
from ascendc_emu.machine.memory import Memory

Access = tuple[Core, Instruction, Site, int]
"""The last is the epoch of the instruction's pipe."""


class Port:
    """The reads, or the writes, of one pipe of one core."""

    __slots__ = ("core", "clocks", "pipe", "writes")

    def __init__(self, core: Core, pipe: int, writes: bool) -> None:
        self.core, self.pipe, self.writes = core, pipe, writes
        self.clocks: Clocks = core.clocks


class Conflict(NamedTuple):
    """Between an earlier access and an operand of the instruction that is being announced."""

    earlier: Access
    earlier_writes: bool
    earlier_footprint: Footprint
    footprint: Footprint
    writes: bool
    shared: tuple[int, int]


class Judge:
    def __init__(self, machine: Machine, auto_sync: bool) -> None:
        self._machine = machine
        self._auto_sync = auto_sync
        self._stacks: dict[object, list[Note]] = {}
        self._redundant: set[object] = set()
        """The stores that another core has been seen to repeat."""
        self.conflicts: list[Conflict] = []
        self.deferred: list[Callable[[], None]] = []
        """The reports that depend on what the last instruction has written."""

    def settle(self) -> None:
        while self.deferred:
            self.deferred.pop(0)()

    def acquires(self, access: Access, writes: bool, footprint: Footprint) -> bool:
        """A poll of GM, or a scalar atomic, comes after the write that it sees."""
        _, instruction, site, _ = access
        if instruction.atomic and instruction.pipe == S:
            return True
        return not writes and footprint.byte_count <= MOST_POLLED_BYTES and self._machine.polls(site)

    def remember_scalars(self, footprint: Footprint) -> None:
        """A batch of stores is announced afterwards, so only a copy can show what it has replaced."""
        memory = footprint.memory
        if Judge not in memory.state:
            memory.state[Judge] = np.zeros(memory.padded_size, np.uint8)
        footprint.scatter(memory.state[Judge], footprint.gather(_bytes_of(memory)))

    def decide(self, later: Access) -> None:
        """Once all of an instruction's conflicts are in: a flag that is inserted for one may order the others."""
        core, mine = later[:2]
        clocks: Clocks = core.clocks
        conflicts, self.conflicts = self.conflicts, []
        for conflict in conflicts:
            their_core, theirs, _, _ = conflict.earlier
            if their_core is core and self._ordered_implicitly(core, theirs, mine, conflict.footprint.memory):
                clocks.order(theirs.pipe, mine.pipe)
        reported = set()
        for conflict in conflicts:
            their_core, theirs, _, epoch = conflict.earlier
            both_atomic = mine.atomic and theirs.atomic and not conflict.footprint.memory.is_local
            unordered = not both_atomic and clocks.finished(mine.pipe, their_core, theirs.pipe) < epoch
            if unordered and id(conflict.earlier) not in reported:  # One report for a pair of instructions.
                reported.add(id(conflict.earlier))
                self._report(later, conflict)

    def _report(self, later: Access, conflict: Conflict) -> None:
        earlier, earlier_writes, _, footprint, writes, shared = conflict
        (their_core, theirs, _, _), (core, mine, site, _), memory = earlier, later, footprint.memory
        may_agree = writes and (earlier_writes or their_core is not core)
        stack = self._stack_at(site) if may_agree else None

        def report(same_bytes: bool = False) -> None:
            if same_bytes and earlier_writes and their_core is not core:
                self._redundant.update((_statement(earlier), _statement(later)))
            verb, their_verb = "write" if writes else "read", "write" if earlier_writes else "read"
            pipe = PIPE_NAMES[theirs.pipe] + (f" of {their_core}" if their_core is not core else "")
            self._machine.report(
                "warning" if same_bytes else self._severity(conflict, later),
                "race-same-bytes" if same_bytes else f"race-{verb}-after-{their_verb}",
                f"{mine.name} {verb}s {_place(conflict)} on pipe {PIPE_NAMES[mine.pipe]} "
                f"while {theirs.name} may still be {their_verb.rstrip('e')}ing them on {pipe}"
                + "; this time the write changes none of them"
                * same_bytes,
                hint=_hint(earlier, later, writes and earlier_writes and not memory.is_local),
                site=site,
                related=[(earlier[2], f"the {their_verb}")],
                core=core,
                stack=stack,
            )

        now = _bytes_of(memory)[shared[0] : shared[1] + 1]
        if not writes and their_core is not core and _statement(earlier) in self._redundant:
            report(True)
        elif not may_agree or mine.atomic or theirs.atomic:
            report()
        elif not core.batch_site:
            before = now.copy()
            self.deferred.append(lambda: report(_agree(before, now, footprint, shared)))
        elif earlier_writes and theirs.pipe == S and Judge in memory.state:
            report(_agree(memory.state[Judge][shared[0] : shared[1] + 1], now, footprint, shared))
        else:
            report()

    def _severity(self, conflict: Conflict, later: Access) -> Severity:
        """What the vendor's own samples do, and get away with, is a warning."""
        (their_core, theirs, _, _), (core, mine, _, _) = conflict.earlier, later
        if their_core is not core:  # A read sees a scalar atomic whole or not at all.
            writer = mine if conflict.writes else theirs
            works = conflict.writes != conflict.earlier_writes and writer.atomic and writer.pipe == S
        elif theirs.pipe == S:  # A scalar access mostly ends before the next instruction starts.
            works = self._auto_sync or not conflict.earlier_writes
        else:
            works = theirs.pipe == mine.pipe and mine.pipe in (MTE1, M, FIX)
        return "warning" if works else "error"

    def _stack_at(self, site: Site) -> list[Note]:
        key = site
        if key not in self._stacks:
            self._stacks[key] = self._machine.stack_at(site)
        return self._stacks[key]

    def _ordered_implicitly(self, core: Core, earlier: Instruction, later: Instruction, memory: Memory) -> bool:
        """By the flags that the compiler inserts around the scalar unit ("核内同步/关键特性说明"), or by unit flags."""
        if earlier.pipe == later.pipe == FIX and memory.kind == "FB":  # Inferred from the vendor's samples.
            return True
        if earlier.unit_flag and later.unit_flag and {earlier.pipe, later.pipe} == {M, FIX}:
            return True
        return S in (earlier.pipe, later.pipe) and earlier.auto_sync and self.is_covered(core, later)

    def is_covered(self, core: Core, instruction: Instruction) -> bool:
        """By the compiler's automatic synchronisation."""
        return self._auto_sync and core.side == "vector" and instruction.auto_sync


def _statement(access: Access) -> object:
    core, _, site, _ = access
    return core, site


def _bytes_of(memory: Memory) -> Array:
    return np.frombuffer(memory.data, np.uint8)


def _agree(before: Array, after: Array, footprint: Footprint, shared: tuple[int, int]) -> bool:
    differ = before != after
    return not (differ if footprint.is_dense else differ & footprint.cover(shared[0], shared[1] + 1)).any()


def _place(conflict: Conflict) -> str:
    kind, (first, last) = conflict.footprint.memory.kind, conflict.shared
    labels = dict.fromkeys(each.buffer.label for each in (conflict.footprint, conflict.earlier_footprint))
    names = ", also used as ".join(label for label in labels if label != kind)
    return f"{kind} bytes {first}..{last}" + f" ({names})" * bool(names)


def _hint(earlier: Access, later: Access, both_write_gm: bool) -> str:
    theirs, mine = PIPE_NAMES[earlier[1].pipe], PIPE_NAMES[later[1].pipe]
    if earlier[0] is later[0]:
        order = f"PipeBarrier<PIPE_{mine}>()" if theirs == mine else f"SetFlag and WaitFlag<HardEvent::{theirs}_{mine}>"
        return f"put {order} between them"
    if earlier[0].side != later[0].side:
        return f"put CrossCoreSetFlag<2, PIPE_{theirs}> after the first, and CrossCoreWaitFlag before the second"
    if both_write_gm:
        return "give each block bytes of its own (DataCopyPad stores an exact tail), or put SyncAll() between them"
    return "put SyncAll() between them"
