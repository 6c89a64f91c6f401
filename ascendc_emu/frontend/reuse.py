"""What one compilation leaves for the next: lexed files, and the trees of declarations and statements.

An operator's kernel is compiled for many dtypes and keys, and its host files all include the same headers. Their
token streams differ in few places, so a tree is handed on wherever the very same tokens stand again.
"""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.frontend.lexed import Lexed
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import Token

_ITEMS = ("declaration", "block_item")
_MOST_READINGS = 2
"""Of one place. Each keeps its whole stream alive."""


class _Reading(NamedTuple):
    stream: Stream
    symbol: str
    start: int
    stop: int


class Reuse:
    def __init__(self) -> None:
        self._files: dict[str, tuple[str, Lexed]] = {}
        self._readings: dict[Token, list[_Reading]] = {}
        """By the item's last token, which is the same object in every stream unless a macro made it."""
        self._kept: set[tuple[Token, int]] = set()

    def lexed(self, path: str, digest: str) -> Lexed | None:
        known, lexed = self._files.get(path, (digest, None))
        if known == digest:
            return lexed
        self._readings.clear()  # An edit may turn a name from a type into a value, and so change other files' trees.
        self._kept.clear()
        return None

    def keep_lexed(self, path: str, digest: str, lexed: Lexed) -> None:
        self._files[path] = digest, lexed

    def keep_trees(self, stream: Stream) -> None:
        for (symbol, start), (_, stop) in stream.parsed.items():
            if (
                symbol in _ITEMS
                and stop > start
                and (place := (stream.tokens[stop - 1], stop - start)) not in self._kept
            ):
                readings = self._readings.setdefault(place[0], [])
                if len(readings) < _MOST_READINGS:
                    self._kept.add(place)
                    readings.append(_Reading(stream, symbol, start, stop))

    def give_trees(self, stream: Stream) -> None:
        readings, texts = self._readings, stream.texts
        for stop, token in [pair for pair in enumerate(stream.tokens, 1) if pair[1] in readings]:
            for other, symbol, other_start, other_stop in readings[token]:
                start = stop - (other_stop - other_start)
                if (
                    start >= 0
                    and texts[start:stop] == other.texts[other_start:other_stop]
                    and texts[stop] not in ("else", "catch")
                    and stream.packing_at(start) == other.packing_at(other_start)
                ):
                    stream.parsed[symbol, start] = other.parsed[symbol, other_start][0], stop
