"""Reads source files, and remembers every file that was read or looked for, since the cache depends on both."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from ascendc_emu import cache
from ascendc_emu.diagnostics import SHIPPED, LimitExceeded, UsageError
from ascendc_emu.diagnostics.source_text import decode
from ascendc_emu.frontend.lexed import Lexed
from ascendc_emu.frontend.reuse import Reuse
from ascendc_emu.frontend.tokens import lex

INCLUDE_FOLDER = os.path.join(cache.PACKAGE, "include")
MOST_SOURCE_BYTES = 32 << 20


class Sources:
    def __init__(self, reuse: Reuse | None = None) -> None:
        self._reuse = reuse or Reuse()
        self.dependencies: dict[str, str | None] = {}
        """The digest of each user's file that was read, and None for each that was not there."""
        self._files: dict[str, Lexed] = {}
        self._real: dict[str, str] = {}

    def exists(self, path: str) -> bool:
        if path in self._files:
            return True
        if path not in self.dependencies:
            self.dependencies[path] = "" if os.path.isfile(path) else None
        return self.dependencies[path] is not None

    def real(self, path: str) -> str:
        """The same for every name of one file."""
        if path not in self._real:
            self._real[path] = os.path.realpath(path)
        return self._real[path]

    def _users_files(self) -> Iterator[Lexed]:
        return (self._files[path] for path, digest in self.dependencies.items() if digest and path in self._files)

    def words(self) -> set[str]:
        """The text of every token in the user's files that were read, whether or not it was skipped."""
        return set[str]().union(*(each.words for each in self._users_files()))

    def words_in_conditions(self) -> set[str]:
        return set[str]().union(*(each.words_in_conditions for each in self._users_files()))

    def add_text(self, path: str, text: str) -> None:
        """Supply a file that is not on disk."""
        self._lex(path, cache.digest(text.encode(errors="surrogatepass")), lambda: text)

    def _lex(self, path: str, digest: str, text: Callable[[], str]) -> None:
        # A generated file differs between builds without being an edit.
        name = path + digest if path.startswith(SHIPPED) else path
        lexed = self._reuse.lexed(name, digest)
        if lexed is None:
            self._reuse.keep_lexed(name, digest, lexed := Lexed(lex(text(), path)))
        self._files[path] = lexed

    def lexed(self, path: str) -> Lexed:
        if path not in self._files:
            shipped = path.startswith(SHIPPED)
            try:
                with open(os.path.join(INCLUDE_FOLDER, path[len(SHIPPED) :]) if shipped else path, "rb") as file:
                    data = file.read(MOST_SOURCE_BYTES + 1)
            except OSError as error:
                raise UsageError(f"cannot read {path}: {error.strerror}") from None
            if len(data) > MOST_SOURCE_BYTES:
                raise LimitExceeded(f"{path} is larger than {MOST_SOURCE_BYTES >> 20} MiB")
            digest = cache.digest(data)
            if not shipped:
                self.dependencies[path] = digest
            self._lex(path, digest, lambda: decode(data))
        return self._files[path]
