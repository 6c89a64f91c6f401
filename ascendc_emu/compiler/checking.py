"""Compiles many builds of one kernel file for their findings alone.

No code is written, and a build takes over the units of the one before where it can.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence

from ascendc_emu.codegen.dry_run import DryRun
from ascendc_emu.compiler.build import Build
from ascendc_emu.compiler.program import Compiled, Program, Request
from ascendc_emu.compiler.side import Side
from ascendc_emu.frontend.preprocessor import Preprocessor
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import Token
from ascendc_emu.passes.revision import revise
from ascendc_emu.passes.unit import Unit

_MOST_OBJECTS = 4_000_000
"""That the builds after the first may add, at about 100 bytes each. Past that, the next starts afresh."""

Units = dict[tuple[str, int], tuple[Unit, list[Token]]]
"""By side and number, each with its tokens."""


class _Check(Build):
    def __init__(self, request: Request, make_link: Callable[[], object], kept: Units) -> None:
        super().__init__(request, make_link)
        self._kept = kept

    def _new_side(self, name: str) -> Side:
        side = super()._new_side(name)
        side.module = DryRun(side)
        return side

    def _add_unit(self, number: int, side: str, preprocessor: Preprocessor) -> None:
        units = self.sides[side].units
        unit, tokens = self._kept.get((side, number), (None, None))
        if unit and unit.included == preprocessor.shipped_included:
            unit.evaluate, unit.instances, unit.steps = self.sides[side].evaluate, 0, 0
            if tokens == preprocessor.output or revise(unit, Stream(preprocessor.output)):
                units.append(unit)
        if unit not in units:
            super()._add_unit(number, side, preprocessor)
        self._kept[side, number] = units[-1], preprocessor.output


def check_builds(requests: Sequence[Request], make_link: Callable[[], object]) -> Compiled:
    """It stops at the first build that has an error."""
    found = Program({}, {}, {}, [], [], [], {})
    dependencies: dict[str, str | None] = {}
    kept: Units = {}
    tells_time, most = False, 0
    for request in requests:
        build = _Check(request, make_link, kept)
        if most and sys.getallocatedblocks() > most:
            kept.clear()
            gc.collect()
            most = 0
        program = build.run()
        most = most or sys.getallocatedblocks() + _MOST_OBJECTS
        tells_time |= build.tells_time
        for path, digest in build.sources.dependencies.items():
            dependencies[path] = dependencies.get(path) or digest
        found.diagnostics.extend(each for each in program.diagnostics if each not in found.diagnostics)
        found.unsupported.extend(each for each in program.unsupported if each not in found.unsupported)
        found.files.extend(set(program.files).difference(found.files))
        found.unknown_names.update(program.unknown_names)
        if program.has_errors:
            break
    return Compiled(found, dependencies, tells_time)
