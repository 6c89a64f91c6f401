"""The cache of many-dimensional copies, which nothing but NdDmaDci refreshes ("NdDmaDci")."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.observer import Observer

_BYTES = 32 * 1024
_MOST_READS = 16


class _Cache:
    """Of one core."""

    def __init__(self) -> None:
        self.reads: list[Footprint] = []
        """The last ones, as many as it surely holds."""
        self.changes: list[tuple[Footprint, Footprint, Site]] = []
        """Each of them with another core's later write to it."""

    def hold(self, read: Footprint) -> None:
        self.reads.append(read)
        while len(self.reads) > _MOST_READS or sum(each.byte_count for each in self.reads) > _BYTES:
            self.reads.pop(0)
        self.changes = [each for each in self.changes if each[0] in self.reads]


def _meet(first: Footprint, second: Footprint) -> bool:
    return first.memory is second.memory and first.overlap(second) is not None


class NdDmaCheck(Observer):
    only_gm = spares_inputs = True

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._caches: dict[Core, _Cache] = {}

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if instruction.uses_nddma:
            self._read(core, instruction, reads[0])
        elif self._caches and writes and not writes[0].memory.is_local:
            for cache in (cache for other, cache in self._caches.items() if other is not core):
                changed = [read for read in cache.reads if _meet(read, writes[0])]
                cache.changes += [(read, writes[0], core.site) for read in changed if len(cache.changes) < _MOST_READS]

    def _read(self, core: Core, instruction: Instruction, read: Footprint) -> None:
        cache = self._caches.setdefault(core, _Cache())
        for earlier, write, site in cache.changes:
            if _meet(read, earlier) and _meet(read, write):
                self._machine.report(
                    "error",
                    "cache-stale",
                    f"{instruction.name} gets old bytes of {read.buffer.label}: "
                    "this core's NDDMA cache took them before another core's write",
                    hint="call NdDmaDci() before this",
                    related=[(site, "the other write")],
                )
        cache.hold(read)

    def nddma_cache_dropped(self, core: Core) -> None:
        self._caches.pop(core, None)

    def core_finished(self, core: Core) -> None:
        self._caches.pop(core, None)
