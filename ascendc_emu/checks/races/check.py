"""The observer that looks for races."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.checks.clocks import Clocks
from ascendc_emu.checks.races.operands import OperandRules
from ascendc_emu.checks.races.series import Log
from ascendc_emu.checks.races.trails import Trails
from ascendc_emu.checks.races.verdicts import Access, Judge
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import ELEMENTWISE, Instruction, S, V
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch


class RaceCheck(Observer):
    def __init__(self, machine: Machine, auto_sync: bool) -> None:
        self._current_site = machine.current_site
        self._hardware_orders_vectors = machine.target.vector_pipe_in_order
        self._auto_sync = auto_sync
        self._judge = Judge(machine, auto_sync)
        self._operands = OperandRules(machine)
        self._logged: list[Memory] = []

    def local_memory_created(self, memory: Memory) -> None:
        memory.history = Trails(self._judge)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        judge, pipe, clocks = self._judge, instruction.pipe, core.state[Clocks]
        if judge.deferred:
            judge.settle()
        if pipe == V:
            in_order = self._hardware_orders_vectors or (self._auto_sync and instruction.auto_sync)
            if instruction.flow == ELEMENTWISE and writes:
                self._operands.check_overlap(instruction, writes[0], reads)
        else:
            in_order = pipe == S or instruction.in_order
            if instruction.unit_flag:
                self._operands.check_unit_flags(core, instruction, writes, reads)
        access: Access = core, instruction, core.batch_site or self._current_site(), clocks.epochs[pipe]
        for footprint in reads:
            keeper = footprint.memory.history or self._new_log(footprint.memory)
            keeper.add(access, clocks, in_order, footprint, False)
        for footprint in writes:
            keeper = footprint.memory.history or self._new_log(footprint.memory)
            keeper.add(access, clocks, in_order, footprint, True)
        if judge.conflicts:
            judge.decide(access)
        if core.batch_site and writes and not writes[0].memory.is_local:
            judge.remember_scalars(writes[0])

    def _new_log(self, memory: Memory) -> Log:
        log = memory.history = Log(memory, self._judge)
        self._logged.append(memory)
        return log

    def unit_flags_cleared(self, core: Core) -> None:
        self._operands.clear_unit_flags(core)

    def core_finished(self, core: Core) -> None:
        self._judge.settle()
        for memory in self._logged:
            memory.history.close_all(core)

    def launch_finished(self, launch: Launch) -> None:
        while self._logged:
            self._logged.pop().history = None
