"""GM that is the caller's own array, so that binding costs nothing and a failed launch changes nothing.

It becomes a copy when it is first written, read past its end, or reached by the scalar unit, whose short cuts hold
on to the bytes.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import GM, Buffer, Codec, GlobalMemory, Memory
from ascendc_emu.machine.observer import Observer


class BorrowedMemory(GlobalMemory):
    def __init__(self, machine: Machine, name: str, lent: Array) -> None:
        super().__init__(machine, GM, lent.data.toreadonly(), len(lent), name)
        self.padded_size = machine.padded(len(lent))

    def own(self) -> None:
        data = np.zeros(self.padded_size, np.uint8).data
        data[: self.size] = self.data
        self.data = data
        self.__class__ = GlobalMemory  # type: ignore[assignment]

    def before_scalar(self, instruction: Instruction, buffer: Buffer, codec: Codec, offset: int) -> None:
        self.own()
        self.before_scalar(instruction, buffer, codec, offset)


def borrow(machine: Machine, name: str, lent: Array) -> Memory:
    """`lent` is bytes. The machine must have a CopyOnWrite ahead of its checks."""
    memory = BorrowedMemory(machine, name, lent)
    for hook in machine.hooks.allocated:
        hook(memory, True)
    return memory


class CopyOnWrite(Observer):
    only_gm = spares_inputs = spares_outputs = True

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for each in writes:
            if type(each.memory) is BorrowedMemory:
                each.memory.own()
        for each in reads:
            if type(each.memory) is BorrowedMemory and each.stop > each.memory.size:
                each.memory.own()

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        memory = footprint.memory
        if type(memory) is BorrowedMemory and (writes or footprint.stop > memory.size):
            memory.own()
