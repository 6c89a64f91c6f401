"""Which block and statement last wrote each byte of GM. It runs only on request, to explain a wrong output."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ascendc_emu.machine.core import Core, Site, site_key
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer


class Writer(NamedTuple):
    block: int
    core_kind: str
    site: Site
    name: str
    """The API's."""


class LastWriters(Observer):
    def __init__(self) -> None:
        self.writers: list[Writer | None] = [None]
        """By number. The first stands for bytes that no block wrote."""
        self._numbers: dict[object, int] = {}

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for footprint in writes:
            if not footprint.memory.is_local and footprint.fits:
                site = core.site
                key = core.index, core.side, instruction.name, site_key(site)
                if key not in self._numbers:
                    self._numbers[key] = len(self.writers)
                    self.writers.append(Writer(core.index, core.kind, site, instruction.name))
                footprint.scatter(self.numbers(footprint.memory), self._numbers[key])

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        if writes and footprint.fits and LastWriters in footprint.memory.state:
            footprint.scatter(self.numbers(footprint.memory), 0)

    @staticmethod
    def numbers(memory: Memory) -> Array:
        """For each byte, an index into `writers`."""
        if LastWriters not in memory.state:
            memory.state[LastWriters] = np.zeros(memory.padded_size, np.uint32)
        numbers: Array = memory.state[LastWriters]
        return numbers

    def at(self, memory: Memory, offset: int) -> Writer | None:
        return self.writers[int(self.numbers(memory)[offset])]
