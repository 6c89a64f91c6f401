"""Sources that are linked only for what the program needs of them, as the members of a static library are.

A repository links all its operators' host files into one library, so any of them may define what another declares.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ascendc_emu.frontend.outline import outline

_UP_TO_BODY = rb"\s*\((?:[^;{/]|/(?![/*])|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*\{"
"""What follows a function's name where it is defined: no semicolon comes before a brace, except in a comment."""
_SUFFIXES = (".cpp", ".cc", ".cxx")
_OTHER_PRODUCTS = frozenset(
    {"tests", "test", "examples", "op_api", "op_graph", "op_kernel", "op_kernel_aicpu", "framework", "stub", "scripts"}
    | {"build", "build_out", "third_party", "config", "docs"}
)
"""The folders that hold nothing of that library."""


def host_sources(root: str) -> Iterator[str]:
    if os.path.isfile(root):
        yield root
    for parent, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in _OTHER_PRODUCTS and name[0] != ".")
        yield from (os.path.join(parent, name) for name in sorted(files) if name.endswith(_SUFFIXES))


def contents(path: str) -> bytes:
    """Empty if it cannot be read: nothing says yet that it is needed."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


class Archive:
    def __init__(self, roots: Sequence[str], linked: Sequence[str]) -> None:
        self._roots = roots
        self._linked = set(linked)
        self._own_folders = tuple(os.path.dirname(path) + os.sep for path in linked)
        self._contents: dict[str, bytes] = {}

    @cached_property
    def _paths(self) -> list[str]:
        return list(dict.fromkeys(path for root in self._roots for path in host_sources(root)))

    def is_own(self, path: str) -> bool:
        """Whether a file lies with the program's own sources."""
        return path.startswith(self._own_folders)

    def link(self, path: str) -> None:
        self._linked.add(path)

    def candidates(self, name: str, owner: str, is_function: bool, declared_in: str) -> Iterator[str]:
        """The files that may define it: first those that are named like the header, then the nearest."""

        def rank(path: str) -> tuple[bool, int]:
            return _stem(path) != stem, -len(os.path.commonpath([path, os.path.abspath(declared_in)]))

        stem = _stem(declared_in)
        wanted = [word for word in (name, owner) if word.isidentifier()]
        # Only to spare the lexer the many files that merely call it.
        likely = is_function and name in wanted and re.compile(re.escape(name.encode()) + _UP_TO_BODY)
        for path in sorted((each for each in self._paths if each not in self._linked), key=rank):
            if path not in self._contents:
                self._contents[path] = contents(path)
            text = self._contents[path]
            if all(word.encode() in text for word in wanted) and (not likely or likely.search(text)):
                found = outline(path)
                if found.words.keys() >= set(wanted) and (
                    not is_function or name not in wanted or name in found.functions
                ):
                    yield path
