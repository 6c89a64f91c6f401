"""The chip as a whole: GM, the observers, and the core that is running."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from types import FrameType
from typing import Any, Protocol, TypeVar

import numpy as np

from ascendc_emu.diagnostics import NOWHERE, Diagnostic, LimitExceeded, Location, Note, Severity
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.machine.core import Core, Registers, Site
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.giving_up import ErrorLimit
from ascendc_emu.machine.instructions import FILL, Instruction
from ascendc_emu.machine.memory import GM, Buffer, GlobalMemory, Memory
from ascendc_emu.machine.observer import Hooks, Observer
from ascendc_emu.machine.sites import Cursor
from ascendc_emu.machine.steps import Step, Transfer
from ascendc_emu.machine.streams import Streams
from ascendc_emu.machine.unwritten import Origins
from ascendc_emu.targets import Target

T = TypeVar("T")

MOST_GM_BYTES = 32 << 30
_BYTES_BETWEEN_COLLECTIONS = 256 << 20
_uncollected = 0


def _collect_before(size: int) -> None:
    """A machine that has been dropped keeps its memories in cycles, and the collector counts objects, not bytes."""
    global _uncollected
    if _uncollected > _BYTES_BETWEEN_COLLECTIONS and size >> 20:
        gc.collect()
        _uncollected = 0
    _uncollected += size


class SourceMap(Protocol):
    """The runtime's way from Python frames to the user's call stack."""

    def stack_from(self, frame: FrameType | None) -> list[Note]: ...


class Machine:
    core: Core
    """The core that is running. None while the host is; device code need not test for that."""

    def __init__(self, target: Target, reporter: Reporter, source_map: SourceMap, seed: int = 0) -> None:
        self.target = target
        self.reporter = reporter
        self.seed = seed
        self.core = None  # type: ignore[assignment]
        self.shuffle: Callable[[MutableSequence[Any]], None] | None = None
        self.computes = True
        """False in a run that wants only the instructions, not their results."""
        self.plain = False
        """Whether every short cut is off, so that each access is announced and each result stored at once."""
        self.categories: frozenset[str] = frozenset()
        """The categories of checks that are on."""
        self.left_modes: dict[str, list[list[Registers]]] = {"cube": [], "vector": []}
        """What each idle core of a side has kept from its last block."""
        self.reports = 0
        """How often `report` has been called. What did not move it may be done again with no second look."""
        self.cursor = Cursor()
        self.origins = Origins(self)
        self.streams = Streams(self)
        self._stack_from = source_map.stack_from
        self._reported: dict[object, Diagnostic] = {}
        self._errors: set[object] = set()
        """The keys of those that are errors, and are not silenced."""
        self.error_limit = ErrorLimit(None)
        self.observe([])

    def observe(self, observers: Sequence[Observer]) -> None:
        self.observers = list(observers)
        self.hooks = hooks = Hooks(observers)
        self.repeat: Callable[[Step], bool] = hooks.repeat[0] if hooks.repeat else self._repeat
        self.transfer: Callable[[Transfer, int], bool] = hooks.transfer[0] if hooks.transfer else self._transfer
        """Both are `issue` for a step (`steps.py`)."""

    def _repeat(self, step: Step) -> bool:
        return self.core.announce_step(step)

    def _transfer(self, step: Transfer, origin: int) -> bool:
        return self.core.issue_anew(step.instruction, *step.operands(origin))

    def report_to(self, reporter: Reporter, most_errors: int | None = None) -> None:
        """What an earlier reporter was told is news to this one."""
        self.reporter, self.error_limit = reporter, ErrorLimit(most_errors)
        self._reported.clear()
        self._errors.clear()

    @property
    def on_host(self) -> bool:
        return self.core is None

    def issue(self, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint] = ()) -> bool:
        """On the running core. The caller then computes the result, unless this returns False."""
        return self.core.issue(instruction, writes, reads)

    def registers(self, cls: type[T]) -> T:
        """The running core's instance of a class of state."""
        return self.core.registers(cls)

    def padded(self, size: int) -> int:
        return -(-size // BLOCK) * BLOCK + self.target.gm_padding

    def allocate(self, size: int, name: str = "", contents: Any = None, written: bool = False) -> Memory:
        """An allocation in GM, padded as aclrtMalloc pads it. It reads as zero past `contents`."""
        if not 0 <= size <= MOST_GM_BYTES:
            raise LimitExceeded(f"cannot allocate {size} bytes of GM; the limit is {MOST_GM_BYTES >> 30} GiB")
        _collect_before(size)
        data = np.zeros(self.padded(size), np.uint8).data
        if contents is not None:
            data[: len(contents)] = contents
        memory = GlobalMemory(self, GM, data, size, name, self.current_site())
        for hook in self.hooks.allocated:
            hook(memory, written)
        return memory

    def free(self, memory: Memory) -> None:
        for hook in self.hooks.freed:
            hook(memory)
        memory.data, memory.size, memory.padded_size, memory.stop = memoryview(bytearray()), 0, 0, 0
        memory.name = "an allocation that has been freed"

    def announce_buffer(self, buffer: Buffer) -> None:
        self.core.prepare()
        for hook in self.hooks.buffer_created:
            hook(self.core, buffer)

    def bulk_access(self, instruction: Instruction, footprint: Footprint) -> None:
        writes = instruction.flow == FILL
        if self.on_host:
            for hook in self.hooks.host_access:
                hook(footprint, writes)
        else:
            self.core.issue(instruction, (footprint,) * writes, (footprint,) * (not writes))
        footprint.over(footprint.memory.data)

    def waiting_at(self, frame: FrameType | None) -> Location:
        stack = self._stack_from(frame)
        return stack[0].location if stack else NOWHERE

    def current_site(self) -> Site:
        return self.cursor.site

    def locate(self, site: Site) -> Location:
        return self.cursor.statement(site).location

    def stack_at(self, site: Site) -> list[Note]:
        """The C++ calls that led to a statement, if its function is the one that is running."""
        there, here = map(self.cursor.statement, (site, self.cursor.site))
        stack = self._stack_from(sys._getframe()) if site and there.function == here.function else []
        return [stack[0]._replace(location=there.location), *stack[1:]] if stack else []

    def polls(self, site: Site) -> bool:
        """Whether what is read there decides if a loop goes on. Only the compiler can tell: the first read may succeed."""
        return bool(self.cursor.statement(site).poll)

    def report(
        self,
        severity: Severity,
        code: str,
        message: str,
        *,
        hint: str = "",
        site: Site = None,
        related: Iterable[tuple[Site, str]] = (),
        core: Core | None = None,
        stack: list[Note] | None = None,
    ) -> None:
        """Record a finding at the running statement, or at `site`, and go on. Raise a Fault to stop instead."""
        self.reports += 1
        category = code.partition("-")[0]
        if category not in self.categories and category != "assert":
            return
        site, core, related = site or self.current_site(), core or self.core, list(related)
        key = code, severity, site, *(other for other, _ in related if other)
        if key in self._reported:
            self._reported[key].count += 1
            if key in self._errors:
                self.error_limit.note_error(False, None if self.on_host else self.core.hooks)
            return
        notes = [Note(self.locate(other), text) for other, text in related]
        diagnostic = Diagnostic(severity, code, message, self.locate(site), notes, hint)
        diagnostic.stack = self.stack_at(site) if stack is None else stack
        if core is not None:
            diagnostic.block, diagnostic.core = core.index, core.kind
        found = self._reported[key] = self.reporter.add(diagnostic)
        if found.severity == "error" and any(each is found for each in self.reporter.diagnostics):
            self._errors.add(key)
            self.error_limit.note_error(found is diagnostic, None if self.on_host else self.core.hooks)
