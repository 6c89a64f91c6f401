"""What a kernel test leaves unwritten in memory from `GmAlloc`.

The vendor's CPU debugger maps a new file for each allocation, so it holds zeros, and tests rely on that for inputs and
tiling fields. On a device the framework writes those, so this is no fault of the kernel's. Nothing clears an output or
the workspace there, and so they stay unwritten here.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ascendc_emu.diagnostics import Diagnostic, Severity
from ascendc_emu.launch.launches import Launch
from ascendc_emu.machine import scheduler
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.sites import Site
from ascendc_emu.machine.unwritten import MILDEST, WRITTEN, Origin, Origins
from ascendc_emu.runtime.pointers import Pointer

_CODE = "uninit-test-data"
_BYTE = np.dtype(np.uint8)


class _UnsetField(Origin):
    """The bytes of the tiling data that the test has not written. Padding is among them, so only a use is reported."""

    number = MILDEST

    def __init__(self, origins: Origins) -> None:
        subject = "a tiling field that the test never sets, which is 0 in the CPU debugger"
        super().__init__(origins, subject, "set it as the tiling function would", [])
        origins.numbered[self.number] = self
        self.first_use: Site = None

    def report_use(self, code: str, use: str, severity: Severity = "error") -> None:
        if not self.first_use:
            self.first_use = self.origins.machine.current_site()
            super().report_use(_CODE, use, "warning")


def _marks(argument: object) -> tuple[Memory, Array] | None:
    """Those of an allocation that has untouched bytes."""
    memory = argument.base if isinstance(argument, Pointer) else None
    if not isinstance(memory, Memory) or memory.shadow is None or memory.shadow.marks is None:
        return None
    marks = np.frombuffer(memory.shadow.marks, np.uint8)[: memory.size]
    return None if marks.all() else (memory, marks)


class TestData(Observer):
    """Gives each launch those zeros, and says where it depends on them."""

    only_gm = True

    def __init__(self, machine: Machine, inputs: int) -> None:
        """A kernel's first `inputs` parameters are its operator's inputs."""
        self._machine, self._inputs = machine, inputs
        self._field = _UnsetField(machine.origins)
        self._unread: dict[Memory, Array] = {}
        """For each input, whether each byte was left unwritten. It is dropped at its warning."""
        self._has_stored = False

    def launch_started(self, launch: scheduler.Launch) -> None:
        described: Launch = launch.state[Launch]
        self._has_stored, self._field.first_use = False, None
        for at, (name, _) in enumerate(described.kernel.parameters):
            is_tiling = "tiling" in name.lower() or 0 < self._inputs < at == len(described.arguments) - 1
            is_input = at < self._inputs and "workspace" not in name.lower()
            if (is_tiling or is_input) and (found := _marks(described.arguments[at])):
                memory, marks = found
                if is_tiling:
                    marks[marks == 0] = self._field.number
                else:
                    self._fill(memory, marks)

    def _fill(self, memory: Memory, marks: Array) -> None:
        untouched = self._unread[memory] = marks == 0
        marks[untouched] = WRITTEN
        if marks.min() == WRITTEN:  # The check then has no more marks to follow.
            for hook in self._machine.hooks.host_access:
                hook(Footprint(memory, 0, _BYTE, (memory.size,)), True)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        self._has_stored = self._has_stored or any(not each.memory.is_local for each in writes)
        for each in reads:
            untouched = self._unread.get(each.memory)
            if untouched is not None and untouched[each.start : each.stop][:1].any():
                del self._unread[each.memory]
                self._machine.report(
                    "warning",
                    _CODE,
                    f"{instruction.name} reads bytes of the input {each.memory.label} that the test never writes, "
                    "which are 0 in the CPU debugger",
                    hint="fill the input, so that the test covers other values too",
                    site=core.site,
                    related=[(each.memory.site, "the buffer")],
                )

    def launch_finished(self, launch: scheduler.Launch) -> None:
        if self._has_stored:
            return
        machine, use = self._machine, self._field.first_use
        message = f"{launch.name} writes nothing to GM"
        if use:
            message += f", and depends on {self._field.subject}"
            machine.report("error", _CODE, message, hint=self._field.hint, site=use)
        else:
            hint = "unless its tensors are empty, check the tiling key and the tiling data"
            place = machine.locate(machine.current_site())
            machine.reporter.add(Diagnostic("warning", "golden-idle-kernel", message, place, hint=hint))
