"""A diagnostic as data. Its code starts with its category: `race-read-after-write` is a `race`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

SHIPPED = "<ascemu>/"
"""The prefix of a shipped header's file name."""

CHECK_CATEGORIES = ("bounds", "align", "uninit", "race", "sync", "queue", "param", "cache", "precision")


class Location(NamedTuple):
    file: str
    line: int
    column: int

    @property
    def in_user_code(self) -> bool:
        return bool(self.file) and not self.file.startswith(SHIPPED)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = Location("", 0, 0)


class Note(NamedTuple):
    location: Location
    message: str

    def as_json(self) -> dict[str, Any]:
        return {**self.location._asdict(), "message": self.message}


class Diagnostic:
    """One finding. `related` holds other places that matter; `stack` the C++ calls, innermost first."""

    def __init__(
        self,
        severity: Severity,
        code: str,
        message: str,
        location: Location = NOWHERE,
        related: Iterable[Note] = (),
        hint: str = "",
    ) -> None:
        self.severity: Severity = severity
        self.code = code
        self.message = message
        self.location = location
        self.related = list(related)
        self.hint = hint
        self.stack: list[Note] = []
        self.block: int | None = None
        self.core = ""
        self.count = 1
        self.stops = False
        """Whether the run could not go on. Such a finding cannot be silenced."""

    @property
    def category(self) -> str:
        return self.code.partition("-")[0]

    def anchor_in_user_code(self) -> None:
        """Move a finding that lies in a shipped header to the user's line that led there."""
        self.related = [note for note in self.related if note.location.in_user_code or not note.location.file]
        if not self.location.in_user_code:
            places = (note.location for note in self.related if note.location.in_user_code)
            self.location = next(places, NOWHERE)
            self.related = [note for note in self.related if note.location != self.location or not note.location.file]

    def as_json(self) -> dict[str, Any]:
        known = bool(self.location.file)
        return {
            "severity": self.severity,
            "category": self.category,
            "code": self.code,
            "message": self.message,
            **{key: value if known else None for key, value in self.location._asdict().items()},
            "block": self.block,
            "core": self.core or None,
            "count": self.count,
            "related": [note.as_json() for note in self.related],
            "stack": [note.as_json() for note in self.stack],
            "hint": self.hint or None,
        }

    def __repr__(self) -> str:
        return f"<{self.severity} {self.code} at {self.location}: {self.message}>"
