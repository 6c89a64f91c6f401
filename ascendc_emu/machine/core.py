"""One cube or vector core, running one block. Instructions take effect at once, in program order."""

from __future__ import annotations

from collections.abc import Sequence
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import CUBE_PIPES, FILL, PIPE_NAMES, VECTOR_PIPES, Instruction
from ascendc_emu.machine.memory import Buffer, Memory, garbage

if TYPE_CHECKING:
    from ascendc_emu.machine.scheduler import Group, Launch

T = TypeVar("T")

Site = tuple[dict[str, Any], CodeType, int] | None
"""A statement of the user's program. Only the runtime can turn it into a location."""

MOST_BATCHED = 4096


class Registers:
    """The base of state that InitSocState resets, such as the vector mask and the atomic mode."""


class Core:
    def __init__(self, launch: Launch, group: Group, side: str, sub_index: int) -> None:
        self.launch = launch
        self.machine = launch.machine
        self.hooks = launch.machine.hooks
        self.group = group
        self.side = side
        """`cube` or `vector`."""
        self.sub_index = sub_index
        self.index = group.index * launch.vectors + sub_index if side == "vector" else group.index
        """What GetBlockIdx gives."""
        self.pipes = CUBE_PIPES if side == "cube" else VECTOR_PIPES
        self.site: Site = None
        self.flags: dict[tuple[int, int, int], int] = {}
        """How often each flag is raised and not yet waited for, by source pipe, target pipe and id."""
        self.state: dict[object, Any] = {}
        """For observers and for registers, each under a key of its own."""
        self.scalar_batches: dict[tuple[Instruction, Buffer, int], tuple[Site, list[int]]] = {}
        self._memories: dict[str, Memory] = {}

    @property
    def kind(self) -> str:
        return "AIC" if self.side == "cube" else "AIV"

    def __repr__(self) -> str:
        return f"{self.kind} block {self.index}"

    def registers(self, cls: type[T]) -> T:
        """This core's instance of a class of state, made on first use."""
        found: T | None = self.state.get(cls)
        if found is None:
            found = self.state[cls] = cls()
        return found

    def reset_registers(self) -> None:
        """Give every class of state that derives from Registers its first values again."""
        for key in [key for key, value in self.state.items() if isinstance(value, Registers)]:
            del self.state[key]

    def memory(self, kind: str) -> Memory:
        """A cube core that names the UB means its first vector core's, and a vector core's L1 is its cube core's."""
        found = self._memories.get(kind)
        if found is None:
            key = kind, self.sub_index if kind == "UB" else 0
            found = self._memories[kind] = self.group.memories.get(key) or self.local_memory(*key)
        return found

    def local_memory(self, kind: str, sub_index: int) -> Memory:
        """A memory of this group: with `UB`, that of one of its vector cores."""
        if (kind, sub_index) not in self.group.memories:
            size = self.machine.target.memory_sizes[kind]
            self.group.memories[kind, sub_index] = Memory(self.machine, kind, garbage(size, self.machine.seed), size)
        return self.group.memories[kind, sub_index]

    def release_memories(self) -> None:
        self._memories.clear()
        self.state.clear()

    def runs(self, instruction: Instruction) -> bool:
        return instruction.pipe in self.pipes and instruction.side in ("", self.side)

    def issue(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint] = ()) -> bool:
        """Announce an instruction. The caller then computes its result, unless this returns False."""
        self.prepare()
        if instruction.pipe not in self.pipes or (instruction.side and instruction.side != self.side):
            for hook in self.hooks.instruction_ignored:
                hook(self, instruction)
            return False
        for hook in self.hooks.instruction:
            hook(self, instruction, writes, reads)
        return self.machine.computes

    def prepare(self) -> None:
        """Come before every announcement: scalar accesses so far go first, and `site` is brought up to date."""
        if self.scalar_batches:
            self.flush_scalars()
        if self.machine.observed:
            self.site = self.machine.current_site()

    def scalar_access(self, instruction: Instruction, buffer: Buffer, offset: int, size: int) -> None:
        """Announcing each access would cost thirty times the access, so they are gathered until something else happens."""
        key = instruction, buffer, size
        batch = self.scalar_batches.get(key)
        if not buffer.start <= offset <= buffer.stop - size or offset % size:
            footprint = Footprint(buffer, offset, np.dtype(f"V{size}"), (1,), None, size)
            self.issue(instruction, *(((footprint,), ()) if instruction.flow == FILL else ((), (footprint,))))
            footprint.over(buffer.memory.data)
        elif batch is not None and len(batch[1]) < MOST_BATCHED:
            batch[1].append(offset)
        elif self.machine.observed:
            if batch is not None:
                self.flush_scalars()
            self.scalar_batches[key] = self.machine.current_site(), [offset]

    def flush_scalars(self) -> None:
        batches, self.scalar_batches = self.scalar_batches, {}
        for (instruction, buffer, size), (self.site, offsets) in batches.items():
            dtype, first, count = np.dtype(f"V{size}"), offsets[0], len(offsets)
            if offsets[-1] == first + (count - 1) * size and (
                count < 3 or offsets == list(range(first, offsets[-1] + 1, size))
            ):
                footprint = buffer.box(first, dtype, (count,), None, 1)
            else:
                footprint = buffer.scattered(0, dtype, np.array(offsets), 1)
            for hook in self.hooks.instruction:
                hook(self, instruction, *(((footprint,), ()) if instruction.flow == FILL else ((), (footprint,))))

    def set_flag(self, source: int, target: int, event: int) -> None:
        """A flag between pipes that this core lacks does nothing."""
        if source in self.pipes and target in self.pipes:
            self.prepare()
            for hook in self.hooks.flag_set:
                hook(self, source, target, event)
            key = source, target, event
            self.flags[key] = self.flags.get(key, 0) + 1

    def wait_flag(self, source: int, target: int, event: int) -> None:
        if source in self.pipes and target in self.pipes:
            self.prepare()
            key = source, target, event
            if not self.flags.get(key):
                name = f"{PIPE_NAMES[source]}_{PIPE_NAMES[target]}"
                raise Fault(
                    f"pipe {PIPE_NAMES[target]} waits for flag {name} with id {event}, which nothing before it has set",
                    code="sync-wait-without-set",
                    hint=f"put SetFlag<HardEvent::{name}>({event}) before it; a loop needs one before its first pass",
                )
            self.flags[key] -= 1
            for hook in self.hooks.flag_waited:
                hook(self, source, target, event)

    def order(self, source: int, target: int) -> None:
        """A set and its wait inside an API function, on an id that programs cannot use."""
        self.set_flag(source, target, -1)
        self.wait_flag(source, target, -1)

    def barrier(self, pipe: int | None = None) -> None:
        if pipe is None or pipe in self.pipes:
            self.prepare()
            for hook in self.hooks.barrier:
                hook(self, pipe)
