"""Breakpoints: `[FILE:]LINE` or `FUNCTION`, perhaps for one block and under a condition."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from ascendc_emu.debugger import expressions
from ascendc_emu.debugger.frames import ENTRY, Place
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.render import short_path

_FORM = re.compile(r"(?P<where>.*?)\s*(\b(block|thread)\s+(?P<block>\d+))?\s*(\bif\b\s*(?P<condition>.+))?")
_LINE = re.compile(r"((?P<file>.+):)?(?P<line>\d+)")


def _without_arguments(function: str) -> str:
    """`Adder<half>::Run` is `Adder::Run`."""
    while (shorter := re.sub(r"<[^<>]*>", "", function)) != function:
        function = shorter
    return function


class Breakpoint:
    def __init__(self, number: int, text: str, file: str, line: int, temporary: bool) -> None:
        """`file` and `line` stand in for what the text leaves out."""
        form = _FORM.fullmatch(text.strip())
        assert form is not None
        self.number = number
        self.text = text.strip()
        self.temporary = temporary
        self.block = None if form["block"] is None else int(form["block"])
        self.condition = expressions.parse(form["condition"]) if form["condition"] else None
        self.hits = 0
        self.enabled = True
        self.places: set[Place] = set()
        at_line = _LINE.fullmatch(form["where"])
        self._function = "" if at_line else form["where"]
        self._file = (at_line and at_line["file"]) or file
        self._line = int(at_line["line"]) if at_line else line
        if not self._function and not self._line:
            raise UsageError("say where", hint="as in: break 21, break add.asc:21 block 1, or break Compute if i == 3")

    def resolve(self, known: Collection[Place]) -> None:
        """A line that has no statement stands for the next one that has."""
        if self._function:
            self.places = {each for each in known if each.kind == ENTRY and self._names(each.function)}
            return
        later = [each for each in known if each.line >= self._line and self._is_file(each.file)]
        nearest = min((each.line for each in later), default=0)
        self.places = {each for each in later if each.line == nearest}
        if any(each.kind != ENTRY for each in self.places):
            self.places = {each for each in self.places if each.kind != ENTRY}

    def _names(self, function: str) -> bool:
        return any(f"::{each}".endswith(f"::{self._function}") for each in (function, _without_arguments(function)))

    def _is_file(self, path: str) -> bool:
        return path == os.path.abspath(self._file) or path.endswith(os.sep + self._file)

    def __str__(self) -> str:
        places = ", ".join(sorted({f"{short_path(each.file)}:{each.line}" for each in self.places}))
        where = f"at {places}" if places else "is pending: no code that is compiled so far matches it"
        return f"Breakpoint {self.number} ({self.text}) {where}"
