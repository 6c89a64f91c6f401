"""Instructions that come again with the same operands, as most of a loop's do, and of the next block's.

Whoever keeps a Step issues it with `machine.repeat`. That announces what `issue` would, but the checks may keep on the
Step what they have worked out about it (`checks/repeats.py`).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction


class _Unseen:
    core = None


class Step:
    """Its operands are all in local memories."""

    __slots__ = ("instruction", "writes", "reads", "raw_call", "is_scalar", "notes")

    def __init__(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint] = ()) -> None:
        self.instruction, self.writes, self.reads = instruction, tuple(writes), tuple(reads)
        self.raw_call = ""
        """The function over raw pointers that it belongs to. Within any other, it is another step."""
        self.is_scalar = False
        """Whether it stands for a batch of one scalar access."""
        self.notes: Any = _Unseen
        """The checks'."""


class Transfer(Step):
    """A copy from or to a box of GM that moves. `machine.transfer` takes its origin, which must leave it in bounds."""

    __slots__ = ("far", "loads", "lowest", "reach")

    def __init__(self, instruction: Instruction, near: Sequence[Footprint], far: Footprint, loads: bool) -> None:
        """`writes` and `reads` are only the local operands, which lie in one buffer."""
        super().__init__(instruction, near if loads else (), () if loads else near)
        self.far, self.loads = far, loads
        self.lowest, self.reach = far.origin - far.start, far.stop - far.origin
        """The bytes of the box before its origin, and from there on."""

    def operands(self, origin: int) -> tuple[Sequence[Footprint], Sequence[Footprint]]:
        like = self.far
        far = (Footprint(like.buffer, origin, like.dtype, like.shape, like.strides, like.alignment),)
        return (self.writes, far) if self.loads else (far, self.reads)
