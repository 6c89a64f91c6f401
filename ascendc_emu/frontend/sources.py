"""Reads source files, and remembers every file that was read or looked for, since the cache depends on both."""

from __future__ import annotations

import os

from ascendc_emu import cache
from ascendc_emu.diagnostics import SHIPPED, LimitExceeded, UsageError
from ascendc_emu.diagnostics.source_text import decode
from ascendc_emu.frontend.tokens import Token, lex

INCLUDE_FOLDER = os.path.join(cache.PACKAGE, "include")
MOST_SOURCE_BYTES = 32 << 20


class Sources:
    def __init__(self) -> None:
        self.dependencies: dict[str, str | None] = {}
        """The digest of each user's file that was read, and None for each that was not there."""
        self._lines: dict[str, list[list[Token]]] = {}

    def exists(self, path: str) -> bool:
        if path in self._lines:
            return True
        if os.path.isfile(path):
            self.dependencies.setdefault(path, "")
            return True
        self.dependencies[path] = None
        return False

    def add_text(self, path: str, text: str) -> None:
        """Supply a file that is not on disk."""
        self._lines[path] = lex(text, path)

    def lines(self, path: str) -> list[list[Token]]:
        if path not in self._lines:
            shipped = path.startswith(SHIPPED)
            try:
                with open(os.path.join(INCLUDE_FOLDER, path[len(SHIPPED) :]) if shipped else path, "rb") as file:
                    data = file.read(MOST_SOURCE_BYTES + 1)
            except OSError as error:
                raise UsageError(f"cannot read {path}: {error.strerror}") from None
            if len(data) > MOST_SOURCE_BYTES:
                raise LimitExceeded(f"{path} is larger than {MOST_SOURCE_BYTES >> 20} MiB")
            if not shipped:
                self.dependencies[path] = cache.digest(data)
            self.add_text(path, decode(data))
        return self._lines[path]
