"""Facts that are read from the text around a location: a tensor's name, a silencing comment, the enclosing loop."""

from __future__ import annotations

import re

from ascendc_emu.diagnostics.model import Location
from ascendc_emu.diagnostics.source_text import lines_of

_NAME = r"(?:this\s*->\s*)?(\w+(?:\.\w+)*)"
_NAMING = (
    rf"InitBuf(?:fer|Pool)\s*\(\s*{_NAME}",
    rf"Malloc\w*\s*\([^&,]*&\s*\(?\s*{_NAME}",
    rf"{_NAME}\s*(?:\[[^\]]*\]\s*)?=[^=]",
    r"Tensor\s*<.*?>\s*(\w+)\s*[({]",
)
_SILENCER = r"(?://|/\*).*?\bascemu:\s*ignore\b([-\w\s,]*)"
_NOT_CODE = r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'"
_CLOSERS = {"(": ")", "{": "}"}


def _line(location: Location) -> str:
    lines = lines_of(location.file) if location.in_user_code else []
    return lines[location.line - 1] if 0 < location.line <= len(lines) else ""


def name_given_at(location: Location) -> str:
    """The variable that the statement there gives memory to, or nothing."""
    line = _line(location)
    start = line.rfind(";", 0, max(location.column - 1, 0)) + 1
    statement = line[start:].partition(";")[0]
    return next((found[1] for pattern in _NAMING if (found := re.search(pattern, statement))), "")


def codes_silenced_at(location: Location) -> list[str]:
    """Those of a comment such as `// ascemu: ignore uninit-store, bounds-padding`."""
    found = re.search(_SILENCER, _line(location))
    return found[1].replace(",", " ").split() if found else []


def in_waiting_loop(location: Location) -> bool | None:
    """Whether a loop around it waits for something, rather than counting. None if it is in no loop."""
    lines = lines_of(location.file) if location.in_user_code else []
    code = re.sub(_NOT_CODE, lambda text: re.sub(".", " ", text[0]), "\n".join(lines), flags=re.DOTALL)
    at = sum(len(line) + 1 for line in lines[: location.line - 1]) + location.column - 1
    found = None
    for keyword in reversed(list(re.finditer(r"\b(?:(?:for|while)\s*(?=\()|do\b)", code))):
        if keyword.start() > at:
            continue
        middle = _end_of_statement(code, keyword.end())
        stop = _end_of_statement(code, middle)
        if at < stop:
            first, second = code[keyword.end() : middle], code[middle:stop]
            head, body = (second, first) if keyword[0].startswith("do") else (first, second)
            found = found or _waits(keyword[0].startswith("for"), head, body)
    return found


def _end_of_statement(code: str, start: int) -> int:
    """Past the bracket that closes the one at `start`, or else past the next `;` or block."""
    opens_here, depth = code[start:].lstrip()[:1] in _CLOSERS, 0
    for mark in re.compile(r"[(){};]").finditer(code, start):
        depth += (mark[0] in "({") - (mark[0] in ")}")
        if depth <= 0 and (opens_here or mark[0] != ")"):
            return mark.end()
    return len(code)


def _waits(is_for: bool, head: str, body: str) -> bool:
    if is_for and head.count(";") < 2:
        return False
    condition = head.split(";")[1] if is_for else head
    stepped = re.findall(r"(\w+)\s*(?:\+\+|--|[-+*/]=|<<=|>>=)|(?:\+\+|--)\s*(\w+)|(\w+)\s*=\s*\w+\s*[-+]", head + body)
    counts = {name for names in stepped for name in names} & set(re.findall(r"\w+", condition))
    retries = re.search(r"\b(?:break|return)\b", body) and re.search("DataCacheCleanAndInvalid|dcci|ByPass", body)
    return bool(retries or not counts)
