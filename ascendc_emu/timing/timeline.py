"""The scheduler. Each pipe of each core is an in-order queue of tasks, and a task may also wait for other tasks.

A run has millions of tasks but few kinds of them, so a task is a row in a few arrays that points to a shared `Work`.
"""

from __future__ import annotations

import heapq
import math
from array import array
from collections import deque
from typing import NamedTuple

from ascendc_emu.diagnostics import NOWHERE, Location

MOVE, COMPUTE, SET, WAIT, DRAIN = range(5)
"""A DRAIN takes no time and is not shown: what follows it on its pipe starts only once all before it has ended."""

PIPES = (
    *("PIPE-MTE1", "PIPE-MTE2", "PIPE-MTE3", "PIPE-FIX", "PIPE-M", "PIPE-V", "PIPE-S", "PIPE-VEC"),
    *("RVECLD", "RVECEX", "RVECLD0", "RVECLD1", "RVECEX0", "RVECEX1", "RVECLNQ", "RVECST"),
)
"""In the order of their thread ids in a trace."""

_UNSCHEDULED = -1


class Traffic:
    """Transfers that have a common price on the channel to GM, which all cores share."""

    cycles_per_byte = 0.0


class Work(NamedTuple):
    name: str
    kind: int
    cycles: int
    amount: int = 0
    """The bytes of a MOVE, the operations of a COMPUTE, or a flag's id."""
    location: Location = NOWHERE
    latency: int = 0
    """Comes before `cycles`, and passes while earlier tasks of the pipe still run."""
    traffic: Traffic | None = None
    detail: str = ""
    counted: int = 0
    """The cycles that statistics count, if not those for which it holds its pipe."""


class Lane:
    """One pipe of one core."""

    __slots__ = ("core", "pipe", "number", "queue", "free", "gate")

    def __init__(self, core: str, pipe: str, number: int) -> None:
        self.core = core
        self.pipe = pipe
        self.number = number
        self.queue: deque[int] = deque()
        self.free = 0
        """When its last task ends."""
        self.gate = 0
        """When its next task may be issued: the end of all that it has had to wait for."""

    @property
    def name(self) -> str:
        return f"{self.core}-{self.pipe}" if self.core else self.pipe


class Timeline:
    def __init__(self, clock_mhz: int) -> None:
        self.clock_mhz = clock_mhz
        self.works: list[Work] = []
        self.lanes: list[Lane] = []
        self.elapsed = 0
        self.channel_busy = 0.0
        self.task_works = array("i")
        self.task_lanes = array("i")
        self.after: list[tuple[int, ...]] = []
        """For each task, those that must end first. They may be added later than it, until `run`."""
        self.starts = array("q")
        """A wait starts when its pipe goes idle."""
        self.ends = array("q")
        self._lanes: dict[tuple[str, str], Lane] = {}

    def lane(self, core: str, pipe: str) -> Lane:
        if (core, pipe) not in self._lanes:
            self._lanes[core, pipe] = Lane(core, pipe, len(self.lanes))
            self.lanes.append(self._lanes[core, pipe])
        return self._lanes[core, pipe]

    def define(self, work: Work) -> int:
        self.works.append(work)
        return len(self.works) - 1

    def add(self, lane: Lane, work: int, after: tuple[int, ...] = ()) -> int:
        task = len(self.after)
        self.task_works.append(work)
        self.task_lanes.append(lane.number)
        self.after.append(after)
        lane.queue.append(task)
        return task

    def work_of(self, task: int) -> Work:
        return self.works[self.task_works[task]]

    def microseconds(self, cycles: float) -> float:
        return cycles / self.clock_mhz

    def causes(self, task: int) -> list[int]:
        """The sets that a wait was for."""
        return [each for each in self.after[task] if self.work_of(each).kind == SET]

    def run(self) -> list[int]:
        """Schedule the tasks added since the last run, after all of those. Gives the first task of each stalled pipe.

        A lane runs on until it must wait for a task that has no time yet. The channel serves transfers in the order
        of their starts, so a lane also stops at each, until every other lane has got that far.
        """
        starts, ends, after, works, task_works = self.starts, self.ends, self.after, self.works, self.task_works
        blanks = array("q", [_UNSCHEDULED]) * (len(after) - len(ends))
        starts.extend(blanks)
        ends.extend(blanks)
        for lane in self.lanes:
            lane.free = lane.gate = self.elapsed
        runnable = self.lanes[:]
        blocked: dict[int, list[Lane]] = {}
        transfers: list[tuple[int, int]] = []
        channel = float(self.elapsed)
        while runnable or transfers:
            has_channel = not runnable
            lane = self.lanes[heapq.heappop(transfers)[1]] if has_channel else runnable.pop()
            queue, free, gate = lane.queue, lane.free, lane.gate
            while queue:
                task = queue[0]
                for other in after[task]:
                    if ends[other] == _UNSCHEDULED:
                        blocked.setdefault(other, []).append(lane)
                        break
                    if ends[other] > gate:
                        gate = ends[other]
                else:
                    _, kind, cycles, amount, _, latency, traffic, _, _ = works[task_works[task]]
                    start = gate if gate > free else free
                    end = start + cycles
                    if traffic:
                        if not has_channel:
                            heapq.heappush(transfers, (start, lane.number))
                            break
                        has_channel, share = False, amount * traffic.cycles_per_byte
                        self.channel_busy += share
                        channel = max(channel, start) + share
                        end = max(end, gate + latency + cycles, math.ceil(channel))
                    elif kind == DRAIN:
                        gate = end
                    starts[task] = free if kind == WAIT else start
                    ends[task] = free = end
                    queue.popleft()
                    if task in blocked:
                        runnable += blocked.pop(task)
                    continue
                break
            lane.free, lane.gate = free, gate
        self.elapsed = max((lane.free for lane in self.lanes), default=0)
        return [lane.queue[0] for lane in self.lanes if lane.queue]
