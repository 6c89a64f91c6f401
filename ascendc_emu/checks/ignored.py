"""Calls that do nothing, because no core of the kernel runs them."""

from __future__ import annotations

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.observer import Observer


class IgnoredCallCheck(Observer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def instruction_ignored(self, core: Core, instruction: Instruction) -> None:
        """In a mixed kernel the other kind of core runs the same statement."""
        if not (core.launch.cubes and core.launch.vectors):
            other = "vector" if core.side == "cube" else "cube"
            self._machine.report(
                "warning",
                "param-wrong-core",
                f"{instruction.name} does nothing here: it needs a {other} core, and this kernel has none",
                hint=f"declare the kernel __{other}__, or __mix__(1, 2) if it needs both kinds",
            )
