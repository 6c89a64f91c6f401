"""Streams, and the check that a result is waited for before it is read.

Work runs as it is submitted. The order that the program asked for is kept apart, as vector clocks.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.observer import Observer
from ascendc_emu.runtime.storage import Bytes, Native


class Handle(Native):
    """What the program holds a pointer to."""

    destroyed = False


class Timeline(Handle):
    """A stream, an event or the host. `clock` counts, for each stream, the tasks that are known to have ended."""

    def __init__(self) -> None:
        self.clock: dict[Timeline, int] = {}
        self.graph: Graph | None = None
        """The capture that it is part of."""

    def follow(self, other: Timeline) -> None:
        self.clock.update({stream: max(count, self.clock.get(stream, 0)) for stream, count in other.clock.items()})


class Task(NamedTuple):
    name: str
    run: Callable[[], None]


class Graph(Handle):
    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.capturing = True


class Pinned(Bytes):
    """Memory from aclrtMallocHost."""

    __slots__ = ("order",)
    order: Order


class _Awaited(Pinned):
    """What pinned memory becomes while a stream may be writing it, so that other reads cost nothing."""

    __slots__ = ()

    def load(self, type: Any, offset: int) -> Any:
        self.order.read(self, offset, offset + type.size)
        return super().load(type, offset)

    def read_bytes(self, offset: int, count: int) -> memoryview:
        self.order.read(self, offset, offset + count)
        return super().read_bytes(offset, count)

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        Bytes.read_bytes(self, offset, len(data))[:] = data


class _Write(NamedTuple):
    stream: Timeline
    number: int
    site: Site


class Order(Observer):
    def __init__(self, machine: Machine) -> None:
        self.host = Timeline()
        self.streams: list[Timeline] = []
        self._machine = machine
        self._running: _Write | None = None
        self._pending: dict[object, dict[int, tuple[_Write, list[int]]]] = {}
        """For each piece of storage, the tasks that write it and that the host has not waited for, with their extents."""
        if "sync" in machine.categories:
            machine.observe([*machine.observers, self])

    def submit(self, stream: Timeline, task: Task) -> None:
        if stream.graph and stream.graph.capturing:
            stream.graph.tasks.append(task)
            return
        stream.follow(self.host)
        stream.clock[stream] = stream.clock.get(stream, 0) + 1
        self._running = _Write(stream, stream.clock[stream], self._machine.current_site())
        task.run()
        self._running = None

    def wait_for(self, *timelines: Timeline) -> None:
        for each in timelines:
            self.host.follow(each)
        for storage, writes in list(self._pending.items()):
            if all(write.number <= self.host.clock.get(write.stream, 0) for write, _ in writes.values()):
                del self._pending[storage]
                if isinstance(storage, Pinned):
                    storage.__class__ = Pinned

    def written(self, storage: object, start: int, stop: int) -> None:
        if self._running:
            writes = self._pending.setdefault(storage, {})
            _, extent = writes.setdefault(id(self._running), (self._running, [start, stop]))
            extent[:] = min(extent[0], start), max(extent[1], stop)
            if isinstance(storage, Pinned):
                storage.__class__, storage.order = _Awaited, self

    def read(self, storage: object, start: int, stop: int) -> None:
        reader = self._running.stream if self._running else self.host
        for write, (first, last) in self._pending.get(storage, {}).values():
            if write.number > reader.clock.get(write.stream, 0) and start < last and first < stop:
                who, remedy = (
                    ("another stream", "aclrtStreamWaitEvent")
                    if self._running
                    else ("the host", "aclrtSynchronizeStream")
                )
                self._machine.report(
                    "warning",
                    "sync-stream-not-awaited",
                    f"{who} reads memory that a stream may still be writing",
                    hint=f"call {remedy} first",
                    related=[(write.site, "the write is submitted here")],
                )

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        (self.written if writes else self.read)(footprint.memory, footprint.start, footprint.stop)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for footprint in writes:
            if not footprint.memory.is_local:
                self.written(footprint.memory, footprint.start, footprint.stop)
        if len(self.streams) > 2:
            for footprint in reads:
                self.read(footprint.memory, footprint.start, footprint.stop)
