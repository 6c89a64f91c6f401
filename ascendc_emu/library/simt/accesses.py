"""The loads and stores of a block's threads. They gather by statement, and are announced when the block ends."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ascendc_emu.diagnostics import LimitExceeded
from ascendc_emu.library.simt.placed import layout_of
from ascendc_emu.machine.core import Site
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, REDUCE, Instruction, V
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.threads import STEP_SHIFT, STEPS, ThreadAccesses

if TYPE_CHECKING:
    from ascendc_emu.library.simt.block import Block

MOST_ACCESSES = 1 << 26
READ = Instruction("a thread", V, REDUCE, auto_sync=False, in_order=True)
WRITE = READ._replace(flow=FILL)
ATOMIC = WRITE._replace(atomic=True)


def operands(instruction: Instruction, footprint: Footprint) -> tuple[tuple[Footprint, ...], tuple[Footprint, ...]]:
    return ((), (footprint,)) if instruction is READ else ((footprint,), ())


class Batch:
    """One statement's accesses of one kind between two barriers. The items are all numbers, or all arrays."""

    def __init__(self, instruction: Instruction, memory: Memory, size: int, site: Site, interval: int) -> None:
        self.instruction, self.memory, self.size, self.site, self.interval = instruction, memory, size, site, interval
        self.offsets: list[Any] = []
        self.threads: list[Any] = []
        self.values: list[Any] = []

    def footprint(self) -> Footprint:
        offsets = _joined(self.offsets, "i8")
        return Footprint(self.memory, 0, np.dtype(f"V{self.size}"), offsets.shape, None, 1, offsets)


def _joined(items: list[Any], dtype: str) -> Array:
    if not isinstance(items[0], np.ndarray):
        return np.array(items, dtype)
    return items[0] if len(items) == 1 else np.concatenate(items)


def _compacted(footprint: Footprint) -> Footprint:
    """The same elements without their threads, and as a box if they are rows, which observers keep at no cost."""
    offsets, memory, dtype = footprint.offsets, footprint.memory, footprint.dtype
    assert offsets is not None
    steps = offsets[1:] - offsets[:-1]
    step = int(steps[0]) if len(steps) else dtype.itemsize
    length = int((steps != step).argmax()) + 1 if (steps != step).any() else len(offsets)
    pitch = int(offsets[length % len(offsets)] - offsets[0])
    if len(offsets) % length or min(step, pitch) < 0 or (offsets[length:] - offsets[:-length] != pitch).any():
        return Footprint(memory, 0, dtype, offsets.shape, None, 1, offsets)
    if length == len(offsets):
        return memory.box(int(offsets[0]), dtype, (length,), None if step == dtype.itemsize else (step,), 1)
    return memory.box(int(offsets[0]), dtype, (len(offsets) // length, length), (pitch, step), 1)


class Log:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._current_site = block.machine.current_site
        self._batches: dict[object, Batch] = {}
        self._count = 0
        self.wanted = bool(block.core.hooks.instruction or block.core.hooks.threads_accessed)
        self.interval = 0
        """The barriers that have been passed."""
        self.step = 0
        """The warp operations that have been passed, each of which orders the accesses of its warp."""
        self.fenced: set[int | None] = set()
        """The intervals that have a fence, and None if any fence was for the whole grid."""
        self.tiled: set[int] = set()
        """The intervals in which a tile of several warps met, which orders what the checks cannot tell apart."""

    def batch(self, instruction: Instruction, memory: Memory, size: int) -> Batch:
        site = self._current_site()
        key = id(instruction), memory, size, site, self.interval
        found = self._batches.get(key)
        if found is None:
            found = self._batches[key] = Batch(instruction, memory, size, site, self.interval)
        return found

    def add(
        self, memory: Memory, size: int, offsets: Any, threads: Any, values: Any = None, atomic: bool = False
    ) -> Batch | None:
        if not self.wanted:
            return None
        self._count += getattr(offsets, "size", 1)
        if self._count > MOST_ACCESSES:
            message = (
                f"one block of threads makes more than {MOST_ACCESSES} accesses, the most that the checks remember"
            )
            raise LimitExceeded(message, hint="launch more blocks, or run with --checks none")
        batch = self.batch(ATOMIC if atomic else READ if values is None else WRITE, memory, size)
        batch.offsets.append(offsets)
        batch.threads.append(threads + (min(self.step, STEPS - 1) << STEP_SHIFT) if self.step else threads)
        batch.values.append(values)
        return batch

    def _describe(self, memory: Memory, offset: int) -> str:
        shared = memory.is_local and layout_of(self._block.core, memory.kind).describe(offset)
        return shared or f"byte {offset} of {memory.label}"

    def announce(self, listens: bool) -> None:
        """Each interval's writes go before its reads.

        A fence blocks no thread, so it orders only threads that also signal to each other. If the code `listens` for
        signals, what lies around a fence is trusted.
        """
        block, core, batches = self._block, self._block.core, self._batches.values()
        # The blocks of a grid have no pipes or flags, and a fence may order a call's accesses to GM without them.
        off_pipes = [each.instruction for each in block.machine.observers if not each.orders_pipes]
        signals = listens or any(each.instruction is ATOMIC for each in batches)
        written = {each.memory for each in batches if each.instruction is not READ}
        for batch in sorted(batches, key=lambda each: (each.interval, each.instruction is READ)):
            footprint, local = batch.footprint(), batch.memory.is_local
            fenced = batch.interval in self.fenced or (None in self.fenced and not local)
            core.batch_site = batch.site
            plain = operands(batch.instruction, _compacted(footprint))
            for hook in off_pipes if block.grid or (fenced and signals and not local) else core.hooks.instruction:
                hook(core, batch.instruction, *plain)
            # Only a grid's blocks are compared with each other.
            trusted = (fenced and listens) or batch.interval in self.tiled
            if not trusted and (block.grid or batch.memory in written):
                for hook in core.hooks.threads_accessed:
                    hook(core, self._by_thread(batch, footprint))
        core.batch_site = None

    def _by_thread(self, batch: Batch, footprint: Footprint) -> ThreadAccesses:
        return ThreadAccesses(
            footprint,
            batch.instruction is not READ,
            batch.instruction is ATOMIC,
            _joined(batch.threads, "i8"),
            _joined(batch.values, f"u{batch.size}") if batch.instruction is WRITE else None,
            self._block.number,
            self._block.grid is not None,
            batch.interval,
            partial(self._describe, batch.memory),
        )
