"""The timing-only mode: no pipe but the scalar unit computes, so the scalar unit must not read what the others write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import NOWHERE, Location, Unsupported
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import COPY, Instruction, S, V
from ascendc_emu.machine.memory import WRITTEN, Buffer, Memory
from ascendc_emu.machine.observer import Observer

_SKIPPED = 1
_MOST_PENDING = 1 << 16
_SAME_TIME_WITH_ANY_TABLE = ("Gather", "Gatherb", "Scatter", "Select", "SetCmpMask")


def _refusal(what: str, location: Location = NOWHERE) -> Unsupported:
    return Unsupported(
        f"{what} that --timing-only has not computed, and control flow may depend on it",
        location,
        hint="run without --timing-only, at a smaller size if need be",
    )


class _Skipped:
    """The shadow of one memory. Most are never read by the scalar unit, so writes are marked only on demand."""

    marks = None
    """So that long runs of scalar accesses stay quick. They are looked at when their batch is announced."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._marks = np.zeros(len(memory.data), np.uint8)
        self._pending: dict[Footprint, None] = {}

    def note(self, footprint: Footprint) -> None:
        self._pending[footprint] = None
        if len(self._pending) > _MOST_PENDING:
            self.settled()

    def settled(self) -> Array:
        for each in self._pending:
            if each.offsets is not None:  # The offsets may themselves have been skipped.
                self._marks[each.buffer.start : each.buffer.stop] = _SKIPPED
            elif each.fits:
                each.scatter(self._marks, _SKIPPED)
        self._pending.clear()
        return self._marks

    def touches(self, footprint: Footprint) -> bool:
        return footprint.fits and bool((footprint.gather(self.settled()) == _SKIPPED).any())

    def loaded(self, buffer: Buffer, offset: int, size: int, value: Any) -> Any:
        if not self._memory.machine.on_host and _SKIPPED in self.settled().data[offset : offset + size]:
            raise _refusal(f"the scalar unit reads a value of {buffer.label}")
        return value

    def stored(self, buffer: Buffer, offset: int, size: int, value: Any) -> None:
        self.settled()[offset : offset + size] = WRITTEN


class Skipper(Observer):
    """Decides, instruction by instruction, whether the machine computes it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        machine.computes = False

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        if writes:
            _mark_written(footprint)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        name, pipe = instruction.name, instruction.pipe
        if core.batch_site and pipe == V:  # Threads branch on what they read, and registers only compute on it.
            is_computed = instruction.in_order
        elif pipe == S:
            is_computed = instruction.flow != COPY
            if not writes and not reads:
                raise _refusal(f"{name} reads a result")
        else:  # One that writes nothing looks at a table, which decides what the next instruction does.
            does_without = (instruction.basic_name or name) in _SAME_TIME_WITH_ANY_TABLE
            is_computed = not writes and not (does_without and any(map(_is_skipped, reads)))
        if is_computed and any(map(_is_skipped, reads)):
            raise _refusal(f"{name} reads a value", self._machine.locate(core.site))
        self._machine.computes = is_computed
        for each in writes:
            if is_computed:
                _mark_written(each)
                continue
            if each.memory.shadow is None:
                each.memory.shadow = _Skipped(each.memory)
            if isinstance(shadow := each.memory.shadow, _Skipped):
                shadow.note(each)


def _is_skipped(footprint: Footprint) -> bool:
    return isinstance(footprint.memory.shadow, _Skipped) and footprint.memory.shadow.touches(footprint)


def _mark_written(footprint: Footprint) -> None:
    if isinstance(footprint.memory.shadow, _Skipped) and footprint.fits:
        footprint.scatter(footprint.memory.shadow.settled(), WRITTEN)
