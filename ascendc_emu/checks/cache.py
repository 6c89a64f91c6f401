"""The scalar unit's data cache ("缓存控制/DataCacheCleanAndInvalid").

GetValue and SetValue reach GM through a write-back cache of the core's own, which nothing keeps coherent with DMA or
with other cores, and which writes back whole lines. The machine writes through; this keeps what the caches would hold.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from ascendc_emu.checks.races.log import Log
from ascendc_emu.diagnostics import Severity
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction, S
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch

LINE = 64
_WHOLE = (1 << LINE) - 1
_CAPACITY = 256
"""In lines: half of the 32 KiB, as loads and stores share it. One that was last used longer ago has probably
left the cache, so a finding about it is only a warning."""
_LEAD = _CAPACITY - 16
"""The same in stores, less the few by which batches of them are announced out of order."""
_FLUSH = "call DataCacheCleanAndInvalid on the line"


class _Cache:
    """Of one core."""

    def __init__(self) -> None:
        self.uses = self.stores = 0
        """How often it has gone on to another line, and how many lines it has stored into, which stands for time."""
        self.held: list[_Line] = []
        self.copies: list[dict[Core, _Line]] = []
        """Those of each line that it has ever held."""


class _Line:
    """One core's copy. The masks have a bit for each byte."""

    __slots__ = (
        "core", "cache", "used", "dirty", "stored", "store", "stale", "change", "held", "flush_epoch", "store_epoch",
        "first_store", "last_store",
    )  # fmt: skip

    def __init__(self, core: Core, cache: _Cache) -> None:
        self.core, self.cache = core, cache
        self.used = self.dirty = self.stored = self.stale = self.flush_epoch = self.store_epoch = 0
        self.store: Site = None
        self.change: Site = None
        """The write that has made it stale."""
        self.held = False
        self.first_store = self.last_store = 0
        """By its cache's count."""

    def note_store(self, is_alone: bool) -> None:
        """A loop's stores come in one batch for each statement, so a batch that returns to a line tells nothing of when."""
        if not self.first_store:
            self.first_store = self.last_store = self.cache.stores = self.cache.stores + 1
        elif is_alone:
            self.last_store = self.cache.stores
        self.store_epoch = self.core.clocks.epochs[S]

    @property
    def severity(self) -> Severity:
        return "error" if self.cache.uses - self.used < _CAPACITY else "warning"


Lines = dict[int, dict[Core, _Line]]


def _masks(footprint: Footprint) -> Iterator[tuple[int, int]]:
    """Each line that a footprint touches, with the bytes."""
    starts, length = footprint.runs()
    if len(starts) > _CAPACITY and length <= 8:
        numbers, firsts = np.unique(starts // LINE, return_index=True)
        masks = np.uint64((1 << length) - 1) << (starts % LINE).astype(np.uint64)
        yield from zip(numbers.tolist(), np.bitwise_or.reduceat(masks, firsts).tolist(), strict=True)
        return
    for start in starts.tolist():
        yield from _range_masks(start, start + length)


def _range_masks(start: int, stop: int) -> Iterator[tuple[int, int]]:
    for number in range(start // LINE, -(-stop // LINE)):
        base = number * LINE
        whole = start <= base <= stop - LINE
        yield number, _WHOLE if whole else _WHOLE >> max(base + LINE - stop, 0) & _WHOLE << max(start - base, 0)


def _kept_masks(footprint: Footprint, known: Lines) -> Iterable[tuple[int, int]]:
    """A long run evicts its own earlier lines, so of those only the first and the known ones matter."""
    first, kept = footprint.start // LINE, footprint.stop // LINE - _CAPACITY
    if kept <= first + 1 or not footprint.is_dense:
        return _masks(footprint)
    inner = [(number, _WHOLE) for number in range(first + 1, kept) if number in known]
    return chain(_range_masks(footprint.start, (first + 1) * LINE), inner, _range_masks(kept * LINE, footprint.stop))


class CacheCheck(Observer):
    only_gm = spares_inputs = True

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lines: dict[Memory, Lines] = {}
        self._written: set[Memory] = set()
        """Those that scalar stores have reached."""

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if not self._lines and instruction.pipe != S:
            return
        cached = instruction.pipe == S and not (instruction.bypasses_cache or instruction.atomic)
        for each in reads:
            if (not each.memory.is_local if cached else each.memory in self._written) and each.fits:
                (self._through_cache if cached else self._past_cache)(core, instruction, each, False)
        for each in writes:
            if (not each.memory.is_local if cached else each.memory in self._lines) and each.fits:
                (self._through_cache if cached else self._past_cache)(core, instruction, each, True)

    def _through_cache(self, core: Core, instruction: Instruction, footprint: Footprint, writes: bool) -> None:
        memory, cache, site = footprint.memory, core.registers(_Cache), core.site
        lines = self._lines.setdefault(memory, {})
        if writes:
            self._written.add(memory)
        last, is_alone = footprint.start // LINE, footprint.stop - footprint.start <= LINE
        for number, mask in _kept_masks(footprint, lines):
            if writes and footprint.is_dense and number > last + 1:  # The lines that were left out.
                cache.stores += number - last - 1
            last = number
            copies = lines.get(number)
            if copies is None:
                copies = lines[number] = {}
            line = copies.get(core)
            if line is None:
                line = copies[core] = _Line(core, cache)
                cache.copies.append(copies)
            if line.stale & (~mask if writes else mask):
                self._report_stale(core, instruction, memory, number, line, writes)
            if writes:
                line.note_store(is_alone)
            if len(copies) > 1 and memory in self._written:
                for other in copies.values():
                    if other is not line:
                        self._against_other_core(line, instruction, memory, number, mask, other, writes)
            if not line.held:
                line.held = True
                cache.held.append(line)
            if line.used != cache.uses or not line.used:
                line.used = cache.uses = cache.uses + 1
            if writes:
                if mask != _WHOLE and not line.dirty:
                    self._against_earlier_dma(core, instruction, memory, number, mask)
                line.dirty, line.stored, line.stale, line.store = line.dirty | mask, line.stored | mask, 0, site

    def _against_other_core(
        self, line: _Line, instruction: Instruction, memory: Memory, number: int, mask: int, other: _Line, writes: bool
    ) -> None:
        core = line.core
        if not writes:
            if other.dirty & mask:
                self._report_unflushed(core, instruction, memory, number, other)
            return
        if other.held:
            other.stale, other.change = other.stale | mask, core.site
        concurrent = other.dirty or core.clocks.finished(S, other.core, S) < other.flush_epoch
        if concurrent and mask & ~other.stored:
            self._machine.report(
                _severity_of_sharing(line, other),
                "cache-false-sharing",
                f"{core} and {other.core} both store scalars into {_describe(memory, number)}; each writes the whole "
                "line back, and so may erase the other's values",
                hint=f"give each block whole lines of {LINE} bytes, or store from UB with DataCopyPad",
                site=core.site,
                related=[(other.store, "the other core's store")],
            )

    def _against_earlier_dma(
        self, core: Core, instruction: Instruction, memory: Memory, number: int, mask: int
    ) -> None:
        """The race check's log knows the copies that may still be under way."""
        log: Log | None = memory.state.get(Log)
        line = Footprint(memory, number * LINE, np.dtype(np.uint8), (LINE,))
        for series, _, _ in log.unordered(core.clocks, S, line, False) if log and log.has_copies else ():
            if series.access[1].pipe != S:
                self._report_mixed("warning", core, memory, number, core.site, series.access[2], series.access[1].name)

    def _past_cache(self, core: Core, instruction: Instruction, footprint: Footprint, writes: bool) -> None:
        memory = footprint.memory
        lines = self._lines[memory]
        if lines.keys().isdisjoint(range(footprint.start // LINE, -(-footprint.stop // LINE))):
            return
        for number, mask in _masks(footprint):
            for line in lines[number].values() if number in lines else ():
                if not writes:
                    if line.dirty & mask:
                        self._report_unflushed(core, instruction, memory, number, line)
                elif line.dirty:
                    severity = line.severity if line.dirty & mask else "warning"
                    self._report_mixed(severity, core, memory, number, line.store, core.site, instruction.name)
                elif line.held:
                    line.stale, line.change = line.stale | mask, core.site

    def cache_flushed(self, core: Core, memory: Memory | None, offset: int) -> None:
        if memory is None:
            cache = core.registers(_Cache)
            flushed, cache.held = cache.held, []
        else:
            line = self._lines.get(memory, {}).get(offset // LINE, {}).get(core)
            flushed = [line] if line else []
            if line and line.cache.held[-1:] == flushed:
                line.cache.held.pop()
        for line in flushed:
            if line.dirty:
                line.flush_epoch = core.clocks.epochs[S]
            line.dirty, line.stale, line.held = 0, 0, False

    def cache_dropped(self, core: Core) -> None:
        for line in core.registers(_Cache).held:
            if line.dirty:
                message = "asc_dci discards a scalar store that is still in the data cache"
                hint = "write it back first, or use asc_dcci_entire_out"
                self._machine.report(
                    line.severity, "cache-unflushed", message, hint=hint, related=[(line.store, "the store")]
                )
        self.cache_flushed(core, None, 0)

    def core_finished(self, core: Core) -> None:
        """A line that it only read can do no harm now, and thousands of blocks may read the same one."""
        cache = core.registers(_Cache)
        for copies in cache.copies:
            if not copies[core].stored:
                del copies[core]
        cache.copies, cache.held = [], []

    def launch_finished(self, launch: Launch) -> None:
        self._lines.clear()
        self._written.clear()

    def _report_stale(
        self, core: Core, instruction: Instruction, memory: Memory, number: int, line: _Line, writes: bool
    ) -> None:
        effect = "will write its old bytes back" if writes else "gets the old value"
        self._machine.report(
            "warning" if writes else line.severity,
            "cache-stale",
            f"{instruction.name} {effect}: this core cached {_describe(memory, number)} before another write to it",
            hint=f"{_FLUSH} before this",
            site=core.site,
            related=[(line.change, "the other write")],
        )

    def _report_unflushed(self, core: Core, instruction: Instruction, memory: Memory, number: int, line: _Line) -> None:
        self._machine.report(
            line.severity,
            "cache-unflushed",
            f"{instruction.name} reads {_describe(memory, number)} while a scalar store to it may still be in the "
            f"data cache of {line.core}",
            hint=f"{_FLUSH} after the store; no flag, barrier or SyncAll writes it back",
            site=core.site,
            related=[(line.store, "the store")],
        )

    def _report_mixed(
        self, severity: Severity, core: Core, memory: Memory, number: int, store: Site, copy: Site, name: str
    ) -> None:
        self._machine.report(
            severity,
            "cache-dma-conflict",
            f"a scalar store and {name} both write to {_describe(memory, number)}; when the cached line is written "
            "back, it may erase what the copy wrote",
            hint=f"write the whole line one way, as with DataCopyPad, or order the two and {_FLUSH} between them",
            site=store,
            related=[(copy, "the copy")],
        )


def _severity_of_sharing(line: _Line, other: _Line) -> Severity:
    """Cores start together. A line that one leaves a cacheful of stores before the other comes to it survives.

    Kernels whose long runs meet only at their ends pass on a 910B, and those that take columns in step do not.
    """
    if line.core.clocks.finished(S, other.core, S) >= other.store_epoch:
        return other.severity
    return "error" if other.first_store - _LEAD < line.last_store < other.last_store + _LEAD else "warning"


def _describe(memory: Memory, number: int) -> str:
    return f"the line at bytes {number * LINE}..{number * LINE + LINE - 1} of {memory.label}"
