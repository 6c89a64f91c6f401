"""What the machine announces. Checks and timing each override the methods that they care about."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ascendc_emu.machine.core import Core
    from ascendc_emu.machine.flags import Flag
    from ascendc_emu.machine.footprints import Footprint
    from ascendc_emu.machine.instructions import Instruction
    from ascendc_emu.machine.memory import Buffer, Memory
    from ascendc_emu.machine.scheduler import Launch
    from ascendc_emu.machine.signals import Signal
    from ascendc_emu.machine.steps import Step, Transfer
    from ascendc_emu.machine.streams import Task
    from ascendc_emu.machine.threads import ThreadAccesses

Listeners = tuple[Callable[[], None], Callable[[], None], Callable[[], None]]
"""What to call at each set of one flag, at each wait, and for a set with its wait."""


class Observer:
    """During an announcement, `core.site` is the statement that caused it."""

    orders_pipes = False
    """Whether it judges accesses by the order of pipes. If so, it does not hear of threads that run on none."""

    only_gm = False
    """Whether it may be spared the instructions whose operands are all in local memories."""

    spares_inputs = spares_outputs = False
    """Whether it need hear only the first of a Transfer's reads of an allocation that its launch has not written, and
    only the first of its stores to bytes that the launch has not touched."""

    def allocated(self, memory: Memory, written: bool) -> None:
        """An allocation in GM, whose contents are `written` if they came from the user."""

    def freed(self, memory: Memory) -> None:
        pass

    def local_memory_created(self, memory: Memory) -> None:
        """For a block. The object, its buffers and their footprints may have served a block that has ended."""

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        """The host copies to or from GM."""

    def pinned_access(self, storage: object, start: int, stop: int, writes: bool) -> None:
        """The host or a copy uses memory from aclrtMallocHost. It is announced only while a stream may be using it."""

    def pinned_freed(self, storage: object) -> None:
        pass

    def task_finished(self, task: Task) -> None:
        """A stream's kernel or copy has run. While it did, it was `machine.streams.running`."""

    def host_waited(self) -> None:
        """The host's clock has moved on."""

    def launch_started(self, launch: Launch) -> None:
        pass

    def launch_finished(self, launch: Launch) -> None:
        pass

    def core_started(self, core: Core) -> None:
        pass

    def core_finished(self, core: Core) -> None:
        pass

    def buffer_created(self, core: Core, buffer: Buffer) -> None:
        pass

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        """Announced before it takes effect, except that scalar accesses come in batches, afterwards.

        `core.batch_site` is set during the announcement of a batch.
        """

    def repeat(self, step: Step) -> bool:
        """At most one observer has this and `transfer`. It announces steps to the others, in the machine's place."""
        raise NotImplementedError

    def transfer(self, step: Transfer, origin: int) -> bool:
        raise NotImplementedError

    def threads_accessed(self, core: Core, accesses: ThreadAccesses) -> None:
        """Follows `instruction` for the accesses of SIMT threads."""

    def instruction_ignored(self, core: Core, instruction: Instruction) -> None:
        """This kind of core does not run it."""

    def flag_listeners(self, core: Core, source: int, target: int, event: int) -> Listeners:
        """A faster way to hear `flag_set` and `flag_waited`."""
        raise NotImplementedError

    def flag_set(self, core: Core, source: int, target: int, event: int) -> None:
        pass

    def flag_first_used(self, flag: Flag) -> None:
        """By its core's block."""

    def flag_set_by_hand(self, flag: Flag) -> None:
        """Comes before the set, if the program chose the id, and the flag is raised or `is_watched`."""

    def flag_set_twice(self, flag: Flag) -> None:
        """Comes before a set that finds the flag raised."""

    def flag_unblocked(self, flag: Flag) -> None:
        """Comes before a wait that makes room for such a set."""

    def flag_waited(self, core: Core, source: int, target: int, event: int) -> None:
        pass

    def barrier(self, core: Core, pipe: int | None) -> None:
        """None is every pipe."""

    def full_barrier(self, core: Core) -> None:
        """Follows `barrier` of every pipe."""

    def cache_flushed(self, core: Core, memory: Memory | None, offset: int) -> None:
        """The scalar unit writes back and drops the line at this place in GM, or with None every line."""

    def cache_dropped(self, core: Core) -> None:
        """The scalar unit drops every line without writing it back."""

    def nddma_cache_dropped(self, core: Core) -> None:
        pass

    def unit_flags_cleared(self, core: Core) -> None:
        pass

    def signal_sent(self, core: Core, signal: Signal) -> None:
        pass

    def signals_received(self, core: Core, pipe: int | None, signals: Sequence[Signal]) -> None:
        """A pipe, or with None the whole core, goes on after these signals."""


class Hooks:
    """For each announcement, the bound methods of just those observers that override it."""

    def __init__(self, observers: Sequence[Observer]) -> None:
        for name, default in vars(Observer).items():
            if callable(default) and not name.startswith("_"):
                setattr(
                    self, name, [getattr(each, name) for each in observers if getattr(type(each), name) is not default]
                )
        listeners = [each for each in observers if type(each).instruction is not Observer.instruction]
        self.local_instruction: list[Callable[..., Any]] = [each.instruction for each in listeners if not each.only_gm]
        self.input_read = [each.instruction for each in listeners if not each.spares_inputs]
        self.output_written = [each.instruction for each in listeners if not each.spares_outputs]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> list[Callable[..., Any]]: ...
