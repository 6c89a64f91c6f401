"""The flags between the pipes of one core. Queues make them the hottest path of all, so each is an object of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine.instructions import PIPE_NAMES
from ascendc_emu.machine.observer import Listeners
from ascendc_emu.machine.sites import Site

if TYPE_CHECKING:
    from ascendc_emu.machine.core import Core


def _in_turn(listeners: list[Callable[[], None]]) -> Callable[[], None]:
    def call_all() -> None:
        for listener in listeners:
            listener()

    return listeners[0] if len(listeners) == 1 else call_all


class Flag:
    __slots__ = (
        "core", "source", "target", "event", "raised", "set_at", "is_watched",
        "batches", "on_set", "on_wait", "on_pulse",
    )  # fmt: skip

    def __init__(self, core: Core, source: int, target: int, event: int) -> None:
        self.core, self.source, self.target, self.event = core, source, target, event
        self.raised = 0
        """How often it has been set and not yet waited for."""
        self.set_at: Site = None
        """Where the program last set it by hand: with an id of its own choice, and not by a queue or an API function."""
        self.is_watched = False
        self.batches: Sequence[object] = core.batches
        hooks, named = core.hooks, (core, source, target, event)
        listeners: list[Listeners] = [hook(*named) for hook in hooks.flag_listeners]
        sets, waits = (
            [partial(hook, *named) for hook in hooks.flag_set],
            [partial(hook, *named) for hook in hooks.flag_waited],
        )
        self.on_set = _in_turn([*(each[0] for each in listeners), *sets])
        self.on_wait = _in_turn([*(each[1] for each in listeners), *waits])
        self.on_pulse = _in_turn([*(each[2] for each in listeners), *sets, *waits])
        """While there are no `batches`, these are all that `pulse` does, `set` of a lowered flag, and `wait` after one set."""

    @property
    def name(self) -> str:
        """That of its HardEvent."""
        return f"{PIPE_NAMES[self.source]}_{PIPE_NAMES[self.target]}"

    def __repr__(self) -> str:
        return f"flag {self.name} with id {self.event}"

    def set(self, by_hand_at: Site = None) -> None:
        if self.batches:
            self.core.scalars.flush()
        if by_hand_at:
            if self.raised or self.is_watched:
                for hook in self.core.hooks.flag_set_by_hand:
                    hook(self)
            self.set_at = by_hand_at
        if self.raised and self.event >= 0:
            for hook in self.core.hooks.flag_set_twice:
                hook(self)
        self.on_set()
        self.raised += 1

    def pulse(self) -> None:
        """A set and its wait, of a flag that nothing else uses."""
        if self.batches:
            self.core.scalars.flush()
        self.on_pulse()

    def wait(self) -> None:
        if self.batches:
            self.core.scalars.flush()
        if self.raised != 1:
            self._wait_oddly()
        self.raised -= 1
        self.on_wait()

    def _wait_oddly(self) -> None:
        if not self.raised:
            raise Fault(
                f"pipe {PIPE_NAMES[self.target]} waits for {self}, which nothing before it has set",
                code="sync-wait-without-set",
                hint=f"put SetFlag<HardEvent::{self.name}>({self.event}) before it; "
                "a loop needs one before its first pass",
            )
        if self.event >= 0:
            for hook in self.core.hooks.flag_unblocked:
                hook(self)


class _AbsentFlag(Flag):
    """Between pipes that its core lacks."""

    __slots__ = ()

    def __init__(self, core: Core, source: int, target: int, event: int) -> None:
        super().__init__(core, source, target, event)
        self.batches, self.on_pulse = [None], self.pulse  # So nobody goes round its methods.

    def set(self, by_hand_at: Site = None) -> None:
        pass

    def pulse(self) -> None:
        pass

    def wait(self) -> None:
        pass


class Flags(dict[tuple[int, int, int], Flag]):
    """Those of one core, by source pipe, target pipe and id. Each is made on first use."""

    def __init__(self, core: Core) -> None:
        self._core = core

    def __missing__(self, key: tuple[int, int, int]) -> Flag:
        cls = Flag if self._core.pipes.issuperset(key[:2]) else _AbsentFlag
        found = self[key] = cls(self._core, *key)
        for hook in self._core.hooks.flag_first_used:
            hook(found)
        return found

    def raised(self) -> dict[tuple[int, int, int], int]:
        """The counts of those that are."""
        return {key: flag.raised for key, flag in self.items() if flag.raised}
