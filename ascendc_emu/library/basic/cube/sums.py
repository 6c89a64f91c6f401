"""What Mmad leaves in L0C stays a plain matrix until something else wants its bytes (machine/deferring.py)."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.basic.cube.fractals import L0C_ROW
from ascendc_emu.machine.deferring import DeferringMemory
from ascendc_emu.machine.footprints import Array, Footprint

_ROW = np.dtype((np.void, L0C_ROW))
"""Rows of fractals move faster as single items."""


class Sums:
    """The debts of one L0C. A footprint is groups of 16 columns, by rows, by columns; no two overlap."""

    def __init__(self, memory: DeferringMemory) -> None:
        self._stored = memory.stored
        self._matrices: dict[Footprint, Array] = {}

    @staticmethod
    def at(target: Footprint) -> Sums:
        memory = target.memory
        assert isinstance(memory, DeferringMemory)
        if not isinstance(memory.debts, Sums):
            memory.debts = Sums(memory)
        return memory.debts

    def settle(self, start: int, stop: int) -> None:
        for target in [each for each in self._matrices if each.start < stop and start < each.stop]:
            target.over(self._stored).view(_ROW)[..., 0] = self._matrices.pop(target).view(_ROW).T

    def get(self, target: Footprint) -> Array:
        """The matrix that lies there. Changing it changes the memory."""
        matrix = self._matrices.get(target)
        if matrix is None:
            matrix = self._matrices[target] = target.array.view(_ROW)[..., 0].T.copy().view(target.dtype)
        return matrix

    def put(self, target: Footprint, matrix: Array) -> None:
        """The matrix is not copied."""
        if target not in self._matrices:
            self.settle(target.start, target.stop)
            target.over(self._stored)
        self._matrices[target] = matrix
