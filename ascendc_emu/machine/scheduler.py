"""Runs the blocks of one launch. Each core is a greenlet that gives way only when it waits, so a run is repeatable.

The cores of one block take turns for as long as any of them can go on. So a block that needs no other ends before the
next begins, and hands it its memories, with all that has been worked out for them.
"""

from __future__ import annotations

import gc
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any

import numpy as np
from greenlet import getcurrent, greenlet

from ascendc_emu.diagnostics import Fault, Location, Note
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.polling import Polls
from ascendc_emu.machine.signals import Signals
from ascendc_emu.machine.sites import Site
from ascendc_emu.machine.steps import Step

if TYPE_CHECKING:
    from ascendc_emu.machine.device import Machine

DYNAMIC_BYTES = "dynamic UB"
"""The key of a launch's state for the size that stands between `<<<` and `>>>`."""
_YOUNG_OBJECTS = 50_000
_IDLE_ROUNDS = 200
"""A deadlock is this many rounds in which each core waits, or polls and comes back to the state that it was in."""


class Group:
    """The cores of one block: a cube core, its vector cores, or both."""

    def __init__(self, launch: Launch, index: int) -> None:
        self.index = index
        self.memories: dict[tuple[str, int], Memory] = {}
        self.cubes = [Core(launch, self, "cube", 0) for _ in range(launch.cubes)]
        self.vectors = [Core(launch, self, "vector", sub_index) for sub_index in range(launch.vectors)]
        self.cores = self.cubes + self.vectors
        self.unfinished = len(self.cores)
        self.is_first = True
        """Whether no other block of its launch can have had its cores before it."""


def _always() -> bool:
    return True


class _Task:
    def __init__(self, core: Core, body: Callable[[], object]) -> None:
        self.core = core
        self.greenlet = greenlet(body)
        self.ready: Callable[[], object] = _always
        self.waits_for = ""
        self.polls = Polls()
        self.site: Site = None


class Launch:
    def __init__(self, machine: Machine, name: str, blocks: int, cubes: int, vectors: int) -> None:
        self.machine = machine
        self.name = name
        self.blocks = blocks
        self.cubes = cubes
        self.vectors = vectors
        target = machine.target
        self.capacity = target.cube_cores if cubes else target.vector_cores // vectors
        """How many blocks the chip runs at once. The rest start as others end."""
        self.groups = [Group(self, index) for index in range(blocks)]
        self.finished = 0
        """How many blocks have ended."""
        self.spare_memories: defaultdict[tuple[str, int], list[Memory]] = defaultdict(list)
        """For each kind of local memory, those that blocks which have ended had."""
        self.steps: dict[Hashable, Step | None] = {}
        """The local instructions so far, and a Step for each that has come twice."""
        self.signals = Signals()
        self.state: dict[object, Any] = {}
        self._cores: dict[str, list[Core]] = {}
        self._tasks: deque[_Task] = deque()
        self._scheduler = getcurrent()

    def cores(self, side: str = "") -> list[Core]:
        if side not in self._cores:
            self._cores[side] = [core for group in self.groups for core in group.cores if side in ("", core.side)]
        return self._cores[side]

    def suspended(self) -> Iterator[tuple[Core, FrameType, str]]:
        """Each core that has given way: its innermost frame, and what it waits for, unless that has come."""
        for task in self._tasks:
            if frame := task.greenlet.gr_frame:
                yield task.core, frame, task.waits_for if task.ready is _always or not task.ready() else ""

    def wait_until(self, ready: Callable[[], object], what: str) -> None:
        """Called by the running core. Others run meanwhile."""
        if not ready():
            self.machine.core.prepare()
            self._tasks[0].ready, self._tasks[0].waits_for = ready, what
            self._scheduler.switch()

    def pause(self, core: Core, memory: Memory, offset: int) -> None:
        """Called when the running core's patience has run out, with the address that its scalar unit is reading."""
        task = self._tasks[0]
        seems_to_poll = task.polls.note(memory, offset)
        core.patience = task.polls.patience
        if seems_to_poll:
            self.give_way(f"byte {offset} of {memory.name or memory.kind}")

    def give_way(self, polled: str = "memory") -> None:
        """Called by a core that polls memory, so that the core it waits for can run."""
        self.machine.core.prepare()
        self._tasks[0].ready, self._tasks[0].waits_for = _always, f"{polled} to change, polling it"
        self._scheduler.switch()

    def run(self, bodies: Mapping[str, Callable[[], object]]) -> None:
        """`bodies` holds the kernel for each side.

        What the checks keep lasts, and the rest goes by its count of references, so the collector would find little.
        """
        thresholds = gc.get_threshold()
        gc.set_threshold(thresholds[0] and max(thresholds[0], _YOUNG_OBJECTS), *thresholds[1:])
        try:
            self._run(bodies)
        finally:
            gc.set_threshold(*thresholds)
            self.machine.error_limit.launch_ended()

    def _run(self, bodies: Mapping[str, Callable[[], object]]) -> None:
        machine, hooks, cursor = self.machine, self.machine.hooks, self.machine.cursor
        for hook in hooks.launch_started:
            hook(self)
        queued = deque(self.groups)
        if machine.shuffle:
            machine.shuffle(queued)
        for _ in range(min(self.capacity, self.blocks)):
            self._start(queued.popleft(), bodies)
        outer = machine.core
        idle = 0
        while self._tasks:
            task = self._tasks[0]
            idle += 1
            if task.ready():
                machine.core, repeats = task.core, task.polls.repeats
                site, cursor.site = cursor.site, task.site
                task.greenlet.switch()
                task.site, cursor.site = cursor.site, site
                if not 0 < repeats < task.polls.repeats:
                    idle = 0
            if idle > len(self._tasks) * _IDLE_ROUNDS:
                raise self._deadlock(len(queued))
            group = task.core.group
            if task.greenlet.dead:
                self._tasks.popleft()
                group.unfinished -= 1
            else:
                self._tasks.rotate(-1)
            if not group.unfinished:
                self.finished += 1
                self._reclaim(group)
                if queued:
                    self._start(queued.popleft(), bodies)
            elif task.greenlet.dead or task.ready is not _always:
                self._return_to(group)
        machine.core = outer
        for hook in hooks.launch_finished:
            hook(self)

    def _return_to(self, group: Group) -> None:
        """Once each of its cores has had a turn, if a wait is over. If one polls, other blocks must have theirs."""
        tasks = self._tasks
        if tasks[0].core.group is not group:
            own = [tasks[-back] for back in range(1, group.unfinished + 1)]
            if all(task.ready is not _always for task in own) and any(task.ready() for task in own):
                tasks.rotate(len(own))

    def _start(self, group: Group, bodies: Mapping[str, Callable[[], object]]) -> None:
        group.is_first = not self.finished
        for core in group.cores:
            core.inherit()
        self._tasks.extend(_Task(core, partial(self._run_core, core, bodies[core.side])) for core in group.cores)

    def _reclaim(self, group: Group) -> None:
        """The next block gets the same objects, so what has been worked out for their footprints serves it too."""
        for place, memory in group.memories.items():
            memory.retire()
            self.spare_memories[place].append(memory)
        group.memories.clear()

    def _run_core(self, core: Core, body: Callable[[], object]) -> None:
        with np.errstate(all="ignore"):  # Each greenlet has an error state of its own.
            for hook in core.hooks.core_started:
                hook(core)
            try:
                body()
            except Fault:
                core.prepare()  # The scalar accesses before it may hold its cause.
                raise
            core.prepare()
            for hook in core.hooks.core_finished:
                hook(core)
            core.bequeath()
            core.release_memories()

    def _deadlock(self, unstarted: int) -> Fault:
        machine, first = self.machine, self._tasks[0]
        waits: dict[tuple[Location, str], list[Core]] = {}
        for task in self._tasks:
            waits.setdefault((machine.waiting_at(task.greenlet.gr_frame), task.waits_for), []).append(task.core)
        notes = [Note(place, f"{listed(cores)} for {what}") for (place, what), cores in waits.items()]
        waiting = {task.core for task in self._tasks}
        ended = [
            core
            for group in self.groups
            for core in group.cores
            if core not in waiting and group.unfinished < len(group.cores)
        ]
        hint = f"{listed(ended, 'ended')} without getting there" if ended else ""
        if unstarted:
            hint = (
                f"the chip runs {self.capacity} blocks at once, and the other {unstarted} cannot start until some end"
            )
        machine.core = first.core
        message = (
            f"deadlock: every running core waits, and nothing will release them; this one waits for {first.waits_for}"
        )
        return Fault(message, notes[0].location, code="sync-deadlock", related=notes, hint=hint)


def listed(cores: list[Core], verb: str = "") -> str:
    names = ", ".join(map(repr, cores[:4])) + (f" and {len(cores) - 4} more" if len(cores) > 4 else "")
    return f"{names} {verb or ('waits' if len(cores) == 1 else 'wait')}"
