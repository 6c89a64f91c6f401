"""What every copy shares: its path, the ranges of its parameters, and the move itself."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.diagnostics.model import Severity
from ascendc_emu.library.basic.movement import atomics
from ascendc_emu.library.basic.recipes import Offering, Recipe
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.instructions import COPY, FIX, MTE1, MTE2, MTE3, Instruction, V
from ascendc_emu.runtime.types import Type
from ascendc_emu.targets.copies import Path, copy_rules

BYTE = np.dtype(np.uint8)
MOST_BURSTS = 4095

Move = tuple[Footprint, Footprint]
"""What is written, and what is read."""
Fill = tuple[Footprint, Any]
"""What is written, and its values or a function that gives them once the moves are done."""

_PIPES = {
    ("GM", "UB"): (MTE2, "vector"),
    ("UB", "GM"): (MTE3, "vector"),
    ("UB", "UB"): (V, "vector"),
    ("UB", "L1"): (MTE3, "vector"),
    ("GM", "L1"): (MTE2, "cube"),
    ("L1", "GM"): (MTE3, "cube"),
    ("L1", "UB"): (MTE1, "cube"),
    ("L1", "BT"): (MTE1, "cube"),
    ("L1", "FB"): (FIX, "cube"),
}
_FAR_PATHS = ("GM", "UB"), ("UB", "GM")
_DATA_BLOCK = np.dtype((np.void, BLOCK))


class Engine(Offering):
    """The copies of one API function. One that takes raw pointers has no `auto_sync`."""

    def __init__(self, machine: Machine, name: str, auto_sync: bool = True) -> None:
        super().__init__(machine)
        self.name = name
        self.rules = copy_rules(machine.target)
        self.recipe: Callable[..., Recipe | None] = lambda *_: None
        """What makes one of a copy between GM and UB (`plans.py`)."""
        self.instructions = {
            path: Instruction(name, pipe, COPY, side, auto_sync) for path, (pipe, side) in _PIPES.items()
        }

    def path(self, dst: Tensor, src: Tensor, allowed: Collection[Path], form: str = "") -> Path:
        path = src.buffer.memory.kind, dst.buffer.memory.kind
        if path not in allowed:
            known = ", ".join(f"{source} to {target}" for source, target in sorted(allowed)) or "none"
            raise Fault(
                f"{self.name}{form} has no path from {src.kind} to {dst.kind} on {self.machine.target.name}",
                code="param-position",
                hint=f"its paths on this chip: {known}",
            )
        if path in self.rules.undocumented_paths:
            message = f"the path from {src.kind} to {dst.kind} is not documented for {self.machine.target.name}"
            self.report("warning", "param-position", message, "test it on the device")
        return path

    def report(self, severity: Severity, code: str, message: str, hint: str = "") -> None:
        self.machine.report(severity, code, f"{self.name}: {message}", hint=hint)

    def within(self, name: str, value: int, least: int, most: int, severity: Severity = "error") -> None:
        if not least <= value <= most:
            self.report(severity, "param-range", f"{name} is {value}, outside its range [{least}, {most}]")

    def is_empty(self, dst: Tensor, src: Tensor, **sizes: int) -> bool:
        """A copy of nothing is legal, but seldom meant."""
        if all(sizes.values()):
            return False
        if self.machine.core.runs(self.instructions[src.kind, dst.kind]):
            name = next(name for name, size in sizes.items() if not size)
            self.report("warning", "param-empty-copy", f"{name} is 0, so nothing is copied")
        return True

    def run(self, dst: Tensor, src: Tensor, moves: Sequence[Move], fills: Sequence[Fill] = ()) -> None:
        """Issue one instruction. Its writes pair off with its reads in order, and the rest are padding."""
        core, path = self.machine.core, (src.buffer.memory.kind, dst.buffer.memory.kind)
        instruction = self.instructions[path]
        if path[1] == "GM":
            instruction = atomics.marked(core, instruction)
        elif path == ("UB", "L1") and not self.rules.direct_ub_l1:
            core.order(V, MTE3)
        elif dst.position == "TSCM" and path[0] == "GM":  # A vector core has its cube core do this for it.
            instruction = instruction._replace(side="")
        if path in _FAR_PATHS and len(moves) == 1:
            self.offer(self.recipe, instruction, *moves[0], fills)
        writes, reads = zip(*moves, strict=True) if moves else ((), ())
        if fills:
            writes = (*writes, *(target for target, _ in fills))
        if core.issue(instruction, writes, reads):
            for target, source in moves:
                if instruction.atomic:
                    atomics.store(core, target, source.read())
                else:
                    _copy(target, source)
            for target, values in fills:
                target.write(values() if callable(values) else values)


def _copy(target: Footprint, source: Footprint) -> None:
    """NumPy pays for each row, so rows of one data block move twice as fast as single items."""
    if len(target.shape) > 2 and target.shape[-1] * target.dtype.itemsize == BLOCK and target.dtype == source.dtype:
        rows = target.array, source.array
        if all(each.shape == target.shape and each.strides[-1] == each.itemsize for each in rows):
            rows[0].view(_DATA_BLOCK)[...] = rows[1].view(_DATA_BLOCK)
            return
    target.write(source.read())


def part(
    tensor: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], dtype: np.dtype[Any], skip: int = 0
) -> Footprint:
    """A box of an operand. Only the operand's own address has to be aligned."""
    return tensor.box(shape, strides, dtype, skip, 1 if skip else 0)


def bytes_of(type: Type, value: Any) -> bytes:
    place = type.allocate(1)
    place.put(type, value)
    return bytes(place.read(type.size))
