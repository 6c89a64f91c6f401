"""The observer that looks for races."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ascendc_emu.checks.races.log import Listing, Log, Stream
from ascendc_emu.checks.races.operands import OperandRules
from ascendc_emu.checks.races.trails import Trail, Use
from ascendc_emu.checks.races.verdicts import Judge, Port
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import COPY, ELEMENTWISE, Instruction, S, V
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch


class RaceCheck(Observer):
    """A local memory's `history` has its Trails, and an allocation's has a Stream for each Port that uses it."""

    orders_pipes = spares_inputs = spares_outputs = True

    def __init__(self, machine: Machine, auto_sync: bool) -> None:
        self._machine, self._cursor = machine, machine.cursor
        self._hardware_orders_vectors = machine.target.vector_pipe_in_order
        self._auto_sync = auto_sync
        self.judge = Judge(machine, auto_sync)
        self._operands = OperandRules(machine)
        self._streams: dict[Core, list[tuple[Memory, Hashable]]] = {}
        self._logged: list[Memory] = []

    def core_started(self, core: Core) -> None:
        self._streams[core] = []

    def local_memory_created(self, memory: Memory) -> None:
        for trail in memory.history.values():
            trail.restart()

    def is_in_order(self, instruction: Instruction) -> bool:
        """Whether it follows the earlier work of its own pipe with no barrier."""
        if instruction.pipe == V:
            return self._hardware_orders_vectors or (self._auto_sync and instruction.auto_sync)
        return instruction.pipe == S or instruction.in_order

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        judge, pipe, in_order = self.judge, instruction.pipe, self.is_in_order(instruction)
        if judge.deferred:
            judge.settle()
        if pipe != V:
            if writes and writes[0].strides and pipe != S and writes[0].overlaps_itself:
                self._operands.report_self_overlap(instruction, writes[0])
            if instruction.unit_flag:
                self._operands.check_unit_flags(core, instruction, writes, reads)
        elif instruction.flow in (ELEMENTWISE, COPY) and writes:
            target = writes[0]
            for each in reads:
                if each is not target and each.start < target.stop and target.start < each.stop:
                    self._operands.check_overlap(instruction, target, each)
        epoch, uses = core.clocks.epochs[pipe], []
        access = core, instruction, core.batch_site or self._cursor.site, epoch
        for is_write, footprints in (False, reads), (True, writes):
            for each in footprints:
                if each.memory.is_local:
                    uses.append(use := self._use(core, pipe, is_write, each))
                    if use.may_conflict(core.clocks.known[pipe], in_order):
                        use.trail.search(core, use, in_order, judge.conflicts)
                else:
                    stream = each.memory.history.get((core, pipe, is_write))
                    (stream or self._connect(core, pipe, is_write, each.memory)).add(access, each, in_order)
        for use in uses:
            use.epoch, use.access = epoch, access
            use.trail.uses.move_to_end(use.footprint)
        if judge.conflicts:
            judge.decide(access)
        if core.batch_site is not None and writes and not writes[0].memory.is_local:
            judge.remember_scalars(writes[0])
        if instruction.has_barriers and not in_order:
            core.clocks.acquire(pipe, core.clocks.release(pipe))

    def uses(self, core: Core, pipe: int, writes: Sequence[Footprint], reads: Sequence[Footprint]) -> list[Use]:
        """Of local operands, in the order in which they are judged."""
        operands = [(False, each) for each in reads] + [(True, each) for each in writes]
        return [self._use(core, pipe, *each) for each in operands]

    def _use(self, core: Core, pipe: int, writes: bool, footprint: Footprint) -> Use:
        trails, key = footprint.memory.history, (core.seat, pipe, writes)
        trail: Trail | None = trails.get(key)
        if trail is None:
            trail = trails[key] = Trail(*key, trails.values(), lists=not self._machine.plain)
        return trail.uses.get(footprint) or trail.admit(footprint)

    def listing(self, core: Core, instruction: Instruction, like: Footprint, writes: bool) -> Listing | None:
        """Where the running statement has listed such accesses to GM."""
        stream: Stream | None = like.memory.history.get((core, instruction.pipe, writes))
        return stream.listing(self._cursor.site, instruction, like) if stream else None

    def _connect(self, core: Core, pipe: int, writes: bool, memory: Memory) -> Stream:
        if Log not in memory.state:
            memory.state[Log] = Log(memory, self.judge)
            self._logged.append(memory)
        stream = memory.history[core, pipe, writes] = Stream(memory.state[Log], Port(core, pipe, writes))
        self._streams[core].append((memory, (core, pipe, writes)))
        return stream

    def unit_flags_cleared(self, core: Core) -> None:
        self._operands.clear_unit_flags(core)

    def core_finished(self, core: Core) -> None:
        self.judge.settle()
        for memory, port in self._streams.pop(core):
            memory.history.pop(port).close()

    def launch_finished(self, launch: Launch) -> None:
        while self._logged:
            del self._logged.pop().state[Log]
