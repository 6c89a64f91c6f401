"""Synchronisation between cores: a signal follows the earlier work of one pipe, and other cores wait for it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import Any

from ascendc_emu.machine.core import Core


class Signal:
    """`pipe` is None if it follows all of the core's pipes. Observers hang what it carries on `state`."""

    def __init__(self, core: Core, pipe: int | None, channel: Hashable) -> None:
        self.core = core
        self.pipe = pipe
        self.channel = channel
        self.site = core.site
        self.state: dict[object, Any] = {}


class Signals:
    """The signals of one launch that have not been waited for yet, by channel, sender and receiver."""

    def __init__(self) -> None:
        self.pending: defaultdict[tuple[Hashable, Core, Core], deque[Signal]] = defaultdict(deque)

    def send(self, core: Core, pipe: int | None, channel: Hashable, receivers: Sequence[Core]) -> Signal:
        core.prepare()
        signal = Signal(core, pipe, channel)
        for receiver in receivers:
            self.pending[channel, core, receiver].append(signal)
        for hook in core.hooks.signal_sent:
            hook(core, signal)
        return signal

    def missing(self, core: Core, channel: Hashable, senders: Sequence[Core]) -> list[Core]:
        return [sender for sender in senders if not self.pending[channel, sender, core]]

    def receive(self, core: Core, pipe: int | None, channel: Hashable, senders: Sequence[Core], what: str) -> None:
        """Wait for one signal from each sender. `what` names the wait in the report of a deadlock."""
        core.prepare()
        core.launch.wait_until(lambda: not self.missing(core, channel, senders), what)
        signals = [self.pending[channel, sender, core].popleft() for sender in senders]
        for hook in core.hooks.signals_received:
            hook(core, pipe, signals)
