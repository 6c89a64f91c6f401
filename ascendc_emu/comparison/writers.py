"""Which block and statement last wrote each byte of GM.

Only a mismatch asks, so the writes are just logged. The log becomes a number for each byte once it is the larger of the two.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer

_BYTES_AN_ENTRY = 32
"""Of GM: their numbers take about as much memory as one entry of the log."""
_SHORT_LOG = 1024


class Writer(NamedTuple):
    block: int
    core_kind: str
    site: Site
    name: str
    """The API's."""


class History(NamedTuple):
    """Of one allocation. Its parts are only ever added to or replaced, so a length of the log names a moment."""

    size: int
    earlier: Array | None
    log: list[tuple[slice | Footprint, int]]

    def numbers(self, length: int | None = None) -> Array:
        """For each byte, an index into `LastWriters.writers`."""
        numbers = np.zeros(self.size, np.uint32) if self.earlier is None else self.earlier.copy()
        for place, number in self.log[:length]:
            if isinstance(place, slice):
                numbers[place] = number
            else:
                place.scatter(numbers, number)
        return numbers


def history_of(memory: Memory) -> History:
    found: History | None = memory.state.get(History)
    if found is None:
        found = memory.state[History] = History(memory.padded_size, None, [])
    return found


class LastWriters(Observer):
    only_gm = spares_inputs = True

    def __init__(self) -> None:
        self.writers: list[Writer | None] = [None]
        """By number. The first stands for bytes that no block wrote."""
        self._numbers: dict[object, int] = {}

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for footprint in writes:
            if not footprint.memory.is_local and footprint.fits:
                site = core.batch_site or core.machine.cursor.site
                number = self._numbers.get(key := (core.index, core.side, instruction.name, site))
                if number is None:
                    number = self._numbers[key] = len(self.writers)
                    self.writers.append(Writer(core.index, core.kind, site, instruction.name))
                _log(footprint, number)

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        if writes and footprint.fits and History in footprint.memory.state:
            _log(footprint, 0)


def _log(footprint: Footprint, number: int) -> None:
    history = footprint.memory.state.get(History) or history_of(footprint.memory)
    log = history.log
    log.append((slice(footprint.start, footprint.stop) if footprint.is_dense else footprint, number))
    if len(log) > _SHORT_LOG and len(log) > history.size // _BYTES_AN_ENTRY:
        footprint.memory.state[History] = History(history.size, history.numbers(), [])
