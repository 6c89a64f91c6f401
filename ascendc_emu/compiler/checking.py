"""Compiles many builds of one kernel file for their findings alone.

No code is written, and a build takes over the units of the one before where it can.
"""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import pairwise, takewhile
from typing import NamedTuple

from ascendc_emu.codegen.dry_run import DryRun
from ascendc_emu.compiler.build import Build
from ascendc_emu.compiler.program import Compiled, Program, Request, files_read
from ascendc_emu.compiler.side import Side
from ascendc_emu.diagnostics import Diagnostic
from ascendc_emu.frontend.preprocessor import Preprocessor
from ascendc_emu.frontend.sources import Sources
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import Token
from ascendc_emu.ir.symbols import Function
from ascendc_emu.passes.revision import revise
from ascendc_emu.passes.unit import Unit

_MOST_OBJECTS = 3_000_000
"""That the builds after the first may add, at about 100 bytes each. Past that, the next starts afresh."""
WORTH_SHARING = 1.0
"""Seconds of work."""


class _Kept(NamedTuple):
    units: dict[tuple[str, int], tuple[Unit, list[Token]]]
    """By side and number, each with its tokens."""
    followed: set[Function]


class _Check(Build):
    def __init__(self, request: Request, make_link: Callable[[], object], kept: _Kept, sources: Sources | None) -> None:
        super().__init__(request, make_link, sources)
        self._kept = kept

    def _new_side(self, name: str) -> Side:
        side = super()._new_side(name)
        side.module = DryRun(side, self._kept.followed)
        return side

    def _add_unit(self, number: int, side: str, preprocessor: Preprocessor) -> None:
        units = self.sides[side].units
        unit, tokens = self._kept.units.get((side, number), (None, None))
        if unit and unit.included == preprocessor.shipped_included:
            unit.evaluate, unit.instances, unit.steps = self.sides[side].evaluate, 0, 0
            if tokens == preprocessor.output or revise(unit, Stream(preprocessor.output)):
                units.append(unit)
        if unit not in units:
            self._kept.followed.clear()  # It would keep the old unit alive.
            super()._add_unit(number, side, preprocessor)
        self._kept.units[side, number] = units[-1], preprocessor.output


class _Checker:
    def __init__(self, make_link: Callable[[], object]) -> None:
        self._make_link = make_link
        self._kept = _Kept({}, set())
        self._sources: Sources | None = None
        self._most_objects = 0

    def one(self, request: Request) -> Compiled:
        if self._most_objects and sys.getallocatedblocks() > self._most_objects:
            self._kept, self._most_objects = _Kept({}, set()), 0
            gc.collect()
        build = _Check(request, self._make_link, self._kept, self._sources)
        self._sources = build.sources
        program = build.run()._replace(images={}, kernels={})
        self._most_objects = self._most_objects or sys.getallocatedblocks() + _MOST_OBJECTS
        return Compiled(program, build.sources.dependencies, build.tells_time)

    def several(self, requests: Sequence[Request]) -> Compiled:
        from ascendc_emu.compiler.workers import is_orphan

        return _joined(map(self.one, takewhile(lambda _: not is_orphan(), requests)))

    def each(self, requests: Sequence[Request]) -> Generator[Compiled, None, None]:
        """Once the rest promises to take long, idle cores get shares of it. They start with what is analysed by then."""
        started = time.process_time()
        for done, request in enumerate(requests, 1):
            yield self.one(request)
            left = len(requests) - done
            if done == 1:
                started = time.process_time()  # The first is no measure of the others.
            elif left > 1 and (time.process_time() - started) / (done - 1) * left > WORTH_SHARING:
                from ascendc_emu.compiler import workers

                if (count := min(workers.idle_cores(), left)) > 1:
                    ends = [done + left * at // count for at in range(count + 1)]
                    yield from workers.each_result(self.several, [requests[a:b] for a, b in pairwise(ends)])
                    return


def _distinct(findings: list[Diagnostic]) -> Iterable[Diagnostic]:
    first: dict[object, Diagnostic] = {}
    for each in findings:
        first.setdefault((each.code, each.message, each.location, each.location.in_user_code or (*each.related,)), each)
    return first.values()


def _joined(builds: Iterable[Compiled]) -> Compiled:
    """Up to the first that has an error."""
    found = Program({}, {}, {}, [], [], [], {})
    dependencies: dict[str, str | None] = {}
    tells_time = False
    for build in builds:
        for path, digest in build.dependencies.items():
            dependencies[path] = dependencies.get(path) or digest
        found.diagnostics[:] = _distinct([*found.diagnostics, *build.program.diagnostics])
        found.unsupported[:] = _distinct([*found.unsupported, *build.program.unsupported])
        found.unknown_names.update(build.program.unknown_names)
        tells_time |= build.tells_time
        if build.program.has_errors:
            break
    return Compiled(found._replace(files=files_read(dependencies)), dependencies, tells_time)


def check_builds(requests: Sequence[Request], make_link: Callable[[], object]) -> Compiled:
    with closing(_Checker(make_link).each(requests)) as builds:
        return _joined(builds)
