"""The instructions that a script has queued on a chip, and what each must wait for."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Hashable, Iterator, Sequence
from contextvars import ContextVar
from types import FrameType
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import NOWHERE, Fault, Location, Note
from ascendc_emu.mskpp.costs import CLOCK_MHZ
from ascendc_emu.timing.timeline import SET, Timeline, Work

if TYPE_CHECKING:
    from ascendc_emu.mskpp.tensor import Tensor

PACKAGE = os.path.dirname(__file__) + os.sep
NO_VALUE = -1
ACTIVE: ContextVar[Recording] = ContextVar("recording")


class ScheduleError(Fault, RuntimeError):
    """The model cannot run to its end."""

    def __str__(self) -> str:
        location = self.diagnostic.location
        return f"{location.file}:{location.line}: {self.diagnostic.message}"


def active() -> Recording:
    found = ACTIVE.get(None)
    if found is None:
        raise RuntimeError("instructions can be queued only inside `with Chip(...)`")
    return found


def _script_line() -> Location:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
    return Location(frame.f_code.co_filename, frame.f_lineno, 1) if frame else NOWHERE


class Scope:
    """One VecScope. Its loads and its arithmetic each take turns on two pipes."""

    def __init__(self) -> None:
        self.loads: Iterator[str] = itertools.cycle(("RVECLD0", "RVECLD1"))
        self.arithmetic: Iterator[str] = itertools.cycle(("RVECEX0", "RVECEX1"))
        self.tasks: list[int] = []


class Recording:
    """A reader waits for the last writer queued before it or, if there is none, for the first one queued after it."""

    def __init__(self) -> None:
        self.timeline = Timeline(CLOCK_MHZ)
        self.hit_ratio = 0.0
        self.logs = True
        self.core = ""
        self.cores: dict[str, None] = {}
        self.scope: Scope | None = None
        self.scopes: list[Scope] = []
        self._works: dict[Work, int] = {}
        self._writers: dict[Hashable, int] = {}
        """By tensor, or by a tensor and the value that it is given."""
        self._part_writers: dict[Tensor, dict[int, int]] = {}
        """The last task of each lane that writes a slice of the tensor."""
        self._written: set[Tensor] = set()
        self._unmet: dict[tuple[int, str], None] = {}
        """Each task that still lacks a writer, with what it waits for."""
        self._readers: dict[Hashable, list[tuple[int, str]]] = {}
        self._flags: dict[tuple[str, int], int] = {}

    def require_scope(self) -> Scope:
        if self.scope is None:
            raise RuntimeError("a VEC tensor can be used only inside `with VecScope(...)`")
        return self.scope

    def _add(self, pipe: str, work: Work) -> int:
        work = work._replace(location=_script_line())
        if work not in self._works:
            self._works[work] = self.timeline.define(work)
        self.cores.setdefault(self.core)
        return self.timeline.add(self.timeline.lane(self.core, pipe), self._works[work])

    def queue(
        self,
        pipe: str,
        work: Work,
        inputs: Sequence[Tensor],
        output: Tensor,
        gives: int = NO_VALUE,
        expects: int = NO_VALUE,
    ) -> None:
        task = self._add(pipe, work)
        if self.scope:
            self.scope.tasks.append(task)
        if self.logs:
            print(f"[INFO] {work.name} {', '.join(map(str, inputs))} -> {output}")
        if expects != NO_VALUE:
            self._read(task, [(inputs[0], expects)], f"{inputs[0]} to be given the value {expects}")
        for tensor in inputs:
            if tensor.mem_type != "GM":
                self._read_tensor(task, tensor)
        if gives != NO_VALUE:
            self._write(task, (output, gives))
        self._write(task, output)
        self._written.add(output)
        for whole in output.lineage()[1:]:
            self._part_writers.setdefault(whole, {})[self.timeline.task_lanes[task]] = task

    def _read_tensor(self, task: int, tensor: Tensor) -> None:
        lineage, parts = tensor.lineage(), self._part_writers.get(tensor, {})
        is_valid = any(each.is_valid() for each in lineage)
        if not is_valid:
            self.timeline.after[task] += tuple(parts.values())
        self._read(task, lineage, "" if is_valid or parts else f"{tensor} to be written")

    def _read(self, task: int, sources: Sequence[Hashable], need: str) -> None:
        """With no `need`, it can do without a writer."""
        if writers := [self._writers[each] for each in sources if each in self._writers]:
            self.timeline.after[task] += (max(writers),)
        elif need:
            self._unmet[task, need] = None
            for each in sources:
                self._readers.setdefault(each, []).append((task, need))

    def _write(self, task: int, target: Hashable) -> None:
        self._writers[target] = task
        for reader in self._readers.pop(target, ()):
            if reader in self._unmet and reader[0] != task:
                del self._unmet[reader]
                self.timeline.after[reader[0]] += (task,)

    def forget_writers(self, tensor: Tensor) -> None:
        self._writers.pop(tensor, None)
        self._part_writers.pop(tensor, None)
        self._written.discard(tensor)
        if tensor.is_valid():
            for reader in self._readers.pop(tensor, ()):
                self._unmet.pop(reader, None)

    def flag(self, pipe: str, work: Work) -> None:
        task = self._add(pipe, work)
        first = self._flags.setdefault((work.detail, work.kind), task)
        if first != task:
            raise ScheduleError(
                f"{work.name} is used a second time for {work.detail}",
                self._location(task),
                code="sync-double-set",
                related=[Note(self._location(first), "the first time")],
                hint="msKPP allows one set and one wait of each flag on a Chip; take another id",
            )

    def _location(self, task: int) -> Location:
        return self.timeline.work_of(task).location

    def schedule(self) -> None:
        timeline = self.timeline
        sets = {flag: task for (flag, kind), task in self._flags.items() if kind == SET}
        for (flag, kind), task in self._flags.items():
            if kind != SET:
                if flag not in sets:
                    message = f"no set_flag matches this wait_flag for {flag}"
                    raise ScheduleError(message, self._location(task), code="sync-wait-without-set")
                timeline.after[task] = (sets.pop(flag),)
        for flag, task in sets.items():
            message = f"no wait_flag matches this set_flag for {flag}"
            raise ScheduleError(message, self._location(task), code="sync-leftover-flag")
        for task, need in self._unmet:
            message = f"{self._describe(task)}: it waits for {need}, which no instruction does"
            raise ScheduleError(message, self._location(task), code="sync-deadlock")
        if stalled := sorted(timeline.run()):
            raise ScheduleError(
                f"{self._describe(stalled[0])}: what it waits for is queued behind an instruction that stalls",
                self._location(stalled[0]),
                code="sync-deadlock",
                related=[Note(self._location(task), self._describe(task)) for task in stalled[1:]],
            )
        for tensor in list(self._written):
            tensor.set_valid()

    def _describe(self, task: int) -> str:
        timeline = self.timeline
        return f"{timeline.lanes[timeline.task_lanes[task]].name} stalls at {timeline.work_of(task).name}"
