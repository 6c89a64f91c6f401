"""The stores of a vector function that no LocalMemBar has yet put before its loads ("LocalMemBar").

The order lies within one instruction of pipe V and depends on registers, so the observers cannot see it.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.instructions import Instruction


class PendingStores:
    """A load is judged by its first byte, as its last may be past a tail."""

    def __init__(self, machine: Machine, size: int) -> None:
        self._machine = machine
        self.is_on = False
        """Only inside a vector function."""
        self.register: object = None
        """The one that is being loaded or stored. The hardware keeps the accesses of one register in order."""
        self.tags = np.zeros(size, np.uint8)
        """For each byte of UB, a number for the register that it was stored from, or zero."""
        self._holders: dict[object, int] = {}

    def tag(self) -> int:
        """For the bytes that the register is storing."""
        return self._holders.setdefault(self.register, min(len(self._holders) + 1, 255)) if self.is_on else 0

    def clear(self) -> None:
        if self._holders:
            self._holders.clear()
            self.tags.fill(0)

    def endangers(self, firsts: Any) -> bool:
        """Whether a load from this offset, or from one of these, may overtake a store."""
        if not self._holders:
            return False
        tags, own = self.tags[firsts], self._holders.get(self.register, 0)
        return bool(((tags != 0) & (tags != own)).any() if tags.ndim else tags and tags != own)

    def check(self, instruction: Instruction, firsts: Any) -> None:
        if self.endangers(firsts):
            self._machine.report(
                "warning",
                "race-local-barrier",
                f"{instruction.name} may overtake a store to the same bytes of UB, earlier in this vector function",
                hint="put LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>() between them",
            )
