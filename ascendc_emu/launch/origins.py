"""Follows an output back to the blocks and statements that wrote it.

An output reaches the comparison as an array or a file, perhaps long after its allocation was freed. So the writers are
noted whenever the host reads GM, and found again by the bytes that were read.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ascendc_emu import cache
from ascendc_emu.checks.writers import LastWriters, Writer
from ascendc_emu.launch.made_up import MadeUpMemory
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction


class Authors(NamedTuple):
    """Who last wrote each element of one output."""

    writers: Sequence[Writer | None]
    numbers: Array
    """For each element, an index into `writers`."""

    def of(self, index: int) -> Writer | None:
        return self.writers[int(self.numbers[index])]

    def blocks(self) -> Array:
        """For each element, its block, or -1 if none wrote it."""
        blocks: Array = np.array([each.block if each else -1 for each in self.writers], np.int32)[self.numbers]
        return blocks


class Origins(LastWriters):
    def __init__(self) -> None:
        super().__init__()
        self._read: dict[str, Array] = {}

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if writes and not writes[0].memory.is_local and not isinstance(writes[0].memory, MadeUpMemory):
            super().instruction(core, instruction, writes, reads)

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        super().host_access(footprint, writes)
        if not writes and footprint.fits:
            memory, span = footprint.memory, slice(footprint.start, footprint.stop)
            numbers = self.numbers(memory)[span]
            self._read[cache.digest(memory.data[span])] = numbers.astype(np.min_scalar_type(len(self.writers)))

    def authors(self, output: Array) -> Authors | None:
        """None if the output is not what one copy from GM gave."""
        numbers = self._read.get(cache.digest(output.tobytes()))
        return None if numbers is None else Authors(self.writers, numbers[:: output.itemsize])
