"""One cube or vector core, running one block. Instructions take effect at once, in program order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ascendc_emu.machine.deferring import DEFERRING_KINDS, DeferringMemory
from ascendc_emu.machine.flags import Flags
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import CUBE_PIPES, MTE2, VECTOR_PIPES, Instruction, S, issued_raw
from ascendc_emu.machine.memory import Memory, fill_with_garbage, garbage
from ascendc_emu.machine.polling import PATIENCE
from ascendc_emu.machine.scalars import ScalarUnit
from ascendc_emu.machine.sites import Site as Site
from ascendc_emu.machine.steps import Step

if TYPE_CHECKING:
    from ascendc_emu.machine.scheduler import Group, Launch

T = TypeVar("T")

MOST_POLLED_BYTES = 4096
"""A longer read of GM is never taken for a poll."""
PRIVATE_ID = -1
"""That of the flags inside API functions."""
_READS_REMEMBERED = 256
_MOST_STEPS = 8192
_SURE_SPIN = 64
_POLLING_PIPES = (MTE2, S)


class Registers:
    """The base of state that InitSocState resets, such as the vector mask and the atomic mode."""

    lasts: ClassVar[bool] = False
    """Whether it is a mode that the next block on the same core starts with."""
    in_control_register: ClassVar[bool] = False
    """InitSocState resets these only on some chips."""
    left_by = ""
    """The kernel whose earlier block left it so. Whoever sets the mode clears this."""

    def unrestored(self) -> tuple[str, str] | None:
        """If the next kernel would trip over this state: what is left on, and the call that turns it off."""
        return None


class Core:
    def __init__(self, launch: Launch, group: Group, side: str, sub_index: int) -> None:
        self.launch = launch
        self.machine = launch.machine
        self.hooks = launch.machine.hooks
        self.group = group
        self.side = side
        """`cube` or `vector`."""
        self.sub_index = sub_index
        self.seat = launch.cubes + sub_index if side == "vector" else 0
        """Its place among the cores of its group."""
        self.index = group.index * launch.vectors + sub_index if side == "vector" else group.index
        """What GetBlockIdx gives."""
        split = self.machine.target.split_cores
        self.pipes = (CUBE_PIPES if side == "cube" else VECTOR_PIPES) if split else CUBE_PIPES | VECTOR_PIPES
        self._sides = ("", side) if split else ("", "cube", "vector")
        self.batch_site: Site = None
        """While a batch of scalar accesses is announced, the statement that began it."""
        self.raw_call = ""
        """While a function over raw pointers runs, its name, which its instructions take."""
        self.flags = Flags(self)
        self.state: dict[object, Any] = {}
        """For observers and for registers, each under a key of its own."""
        self.clocks: Any = None
        """What the checks know of its pipes' order. It is asked for too often to lie in `state`."""
        self.scalars = ScalarUnit(self)
        self.patience = PATIENCE
        """The scalar accesses until the scheduler next looks at whether this core polls."""
        self.batches = self.scalars.batches
        self._reads: dict[tuple[Memory, int], int] = {}
        self._memories: dict[str, Memory] = {}

    @property
    def kind(self) -> str:
        return "AIC" if self.side == "cube" else "AIV"

    @property
    def site(self) -> Site:
        """The statement that caused the present announcement."""
        return self.batch_site or self.machine.cursor.site

    def __repr__(self) -> str:
        return f"{self.kind} block {self.index}"

    def registers(self, cls: type[T]) -> T:
        """This core's instance of a class of state, made on first use."""
        found: T | None = self.state.get(cls)
        if found is None:
            found = self.state[cls] = cls()
        return found

    def reset_registers(self, control: bool) -> None:
        """Give the Registers their first values again. `control` includes those of the control register."""
        for key, value in list(self.state.items()):
            if isinstance(value, Registers) and (control or not value.in_control_register):
                del self.state[key]

    def inherit(self) -> None:
        """Take over the modes of a core that has been used. The hardware may pick any, so this picks one if it can."""
        left = self.machine.left_modes[self.side]
        if left:
            self.state.update((type(mode), mode) for mode in left.pop())

    def bequeath(self) -> None:
        modes = [each for each in self.state.values() if isinstance(each, Registers) and each.lasts]
        for mode in modes:
            mode.left_by = mode.left_by or self.launch.name
        if modes:
            self.machine.left_modes[self.side].append(modes)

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
            machine, spare = self.machine, self.launch.spare_memories[kind, sub_index]
            if spare:
                memory = spare.pop()
                fill_with_garbage(memoryview(memory.data), machine.seed)
            else:
                size, cls = machine.target.memory_sizes[kind], DeferringMemory if kind in DEFERRING_KINDS else Memory
                memory = cls(machine, kind, garbage(size, machine.seed), size)
            self.group.memories[kind, sub_index] = memory
            for hook in self.hooks.local_memory_created:
                hook(self.group.memories[kind, sub_index])
        return self.group.memories[kind, sub_index]

    def release_memories(self) -> None:
        self._memories.clear()
        self._reads.clear()
        self.state.clear()
        self.flags.clear()
        self.clocks = None

    def runs(self, instruction: Instruction) -> bool:
        return instruction.pipe in self.pipes and instruction.side in self._sides

    def issue(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint] = ()) -> bool:
        """Announce an instruction. The caller then computes its result, unless this returns False."""
        if not writes or not writes[0].memory.is_local or (reads and not reads[0].memory.is_local):
            return self.issue_anew(instruction, writes, reads)
        if instruction.spread or self is not self.machine.core:  # A spread is mostly made for one call.
            return self.issue_anew(instruction, writes, reads)
        steps, key = self.launch.steps, (instruction, self.raw_call, *writes, None, *reads)
        step = steps.get(key)
        if step is None:
            if key not in steps or not all(each.memory.is_local for each in (*writes, *reads)):
                if len(steps) > _MOST_STEPS:
                    steps.clear()
                steps[key] = None
                return self.issue_anew(instruction, writes, reads)
            step = steps[key] = Step(instruction, writes, reads)
            step.raw_call = self.raw_call
        return self.machine.repeat(step)

    def announce_step(self, step: Step) -> bool:
        """To every observer, as if it were new."""
        if step.is_scalar:
            self.prepare()
            self.batch_site = self.machine.cursor.site
        computes = self.issue_anew(step.instruction, step.writes, step.reads)
        self.batch_site = None
        return computes

    def issue_anew(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]) -> bool:
        """`issue`, for one that will not come again."""
        if self.batches:
            self.scalars.flush()
        if self.raw_call:
            instruction = issued_raw(instruction, self.raw_call)
        pipe = instruction.pipe
        if pipe not in self.pipes or instruction.side not in self._sides:
            for hook in self.hooks.instruction_ignored:
                hook(self, instruction)
            return False
        hooks = self.hooks.local_instruction
        for each in writes:
            if not each.memory.is_local:
                hooks = self.hooks.instruction
        for each in reads:
            if not each.memory.is_local:
                hooks = self.hooks.instruction
                if each is reads[0] and pipe in _POLLING_PIPES and each.stop - each.start <= MOST_POLLED_BYTES:
                    self.notice_read(each.memory, each.start)
        for hook in hooks:
            hook(self, instruction, writes, reads)
        return self.machine.computes

    def announce(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]) -> None:
        self.prepare()
        for hook in self.hooks.instruction:
            hook(self, instruction, writes, reads)

    def prepare(self) -> None:
        """Come before every announcement, so that the scalar accesses so far go first."""
        if self.batches:
            self.scalars.flush()

    def notice_read(self, memory: Memory, offset: int, may_pause: bool = True) -> bool:
        """A core that reads one place in GM again and again lets the others run first, as it may wait for one.

        The result is whether it would. In that case, and unless it `may_pause`, the read has not been counted.
        """
        reads, place = self._reads, (memory, offset)
        if place not in reads:
            reads[place] = 1
            if len(reads) > _READS_REMEMBERED:
                reads.clear()
            return False
        count = reads[place] + 1
        pauses = count % _SURE_SPIN == 0 or self.machine.polls(self.machine.cursor.site)
        if may_pause or not pauses:
            reads[place] = count
        if may_pause and pauses:
            self.launch.pause(self, memory, offset)
        return pauses

    def flush_cache(self, memory: Memory | None = None, offset: int = 0) -> None:
        """Write back and drop the scalar unit's line at this place in GM or, with no memory, all of its lines."""
        self.prepare()
        for hook in self.hooks.cache_flushed:
            hook(self, memory, offset)

    def drop_cache(self) -> None:
        """Drop all of the scalar unit's lines, and write none back."""
        self.prepare()
        for hook in self.hooks.cache_dropped:
            hook(self)

    def drop_nddma_cache(self) -> None:
        for hook in self.hooks.nddma_cache_dropped:
            hook(self)

    def clear_unit_flags(self) -> None:
        for hook in self.hooks.unit_flags_cleared:
            hook(self)

    def order(self, source: int, target: int) -> None:
        """A set and its wait inside an API function, on an id that programs cannot use."""
        self.flags[source, target, PRIVATE_ID].pulse()

    def barrier(self, pipe: int | None = None) -> None:
        if pipe is None or pipe in self.pipes:
            if self.batches:
                self.scalars.flush()
            for hook in self.hooks.barrier:
                hook(self, pipe)
            if pipe is None:
                for hook in self.hooks.full_barrier:
                    hook(self)
