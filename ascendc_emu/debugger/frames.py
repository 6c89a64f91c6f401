"""C++ frames and their variables, from the Python frames of code that `codegen/debugging.py` wrote."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any, NamedTuple

from ascendc_emu.debugger.values import Value, dereferenced
from ascendc_emu.diagnostics.render import short_path
from ascendc_emu.diagnostics.source_text import lines_of
from ascendc_emu.runtime.image import USER_PREFIX, Image

ENTRY = "entry"


class Place(NamedTuple):
    kind: str
    file: str
    line: int
    function: str
    number: int


def places_in(image: Image) -> Iterator[Place]:
    for constant in image.code.co_consts:
        if isinstance(constant, tuple) and len(constant) == len(Place._fields) and constant[0] in (ENTRY, "statement"):
            yield Place(*constant)


def source_line(file: str, line: int) -> str:
    lines = lines_of(file)
    return f"{line}\t{lines[line - 1] if 0 < line <= len(lines) else ''}"


class Frame:
    def __init__(self, python: FrameType) -> None:
        self._python = python
        place, self._scope = python.f_locals["here"]
        self.place = Place(*place)

    def __str__(self) -> str:
        return f"{self.place.function} at {short_path(self.place.file)}:{self.place.line}"

    def variables(self, with_globals: bool = True) -> dict[str, Value]:
        """Innermost first. Globals and constants are known only to the functions that use them."""
        found: dict[str, Value] = {}
        scope = self._scope
        while scope:
            name, type, text, indirect, scope = scope
            if name in found or not (with_globals or text.startswith(("l_", "this"))):
                continue
            try:
                data: Any = eval(text, self._python.f_globals, self._python.f_locals)
            except NameError:  # Control has not passed its declaration.
                continue
            found[name] = dereferenced(data, type) if indirect else Value(data, type)
        return found


def is_users(python: FrameType) -> bool:
    return python.f_code.co_name.startswith(USER_PREFIX) and "here" in python.f_code.co_varnames


def users_frames(frames: Iterable[tuple[FrameType, int]]) -> list[Frame]:
    return [Frame(python) for python, _ in frames if is_users(python) and python.f_locals.get("here")]
