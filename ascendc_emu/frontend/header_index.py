"""The shipped headers, preprocessed once for each architecture and indexed by the names that they declare.

They see only one another's macros and `__ASCEMU_ARCH__`. A header whose first line is `#pragma textual` is left
out and pasted in like a user's, so that it can test the user's macros.
"""

from __future__ import annotations

import marshal
import os
from array import array
from collections.abc import Iterator
from functools import cache as memoised
from itertools import accumulate
from typing import Any

from ascendc_emu import cache
from ascendc_emu.diagnostics import SHIPPED, Stop, Unsupported, UsageError
from ascendc_emu.diagnostics.source_text import read_text
from ascendc_emu.frontend import real_names
from ascendc_emu.frontend.preprocessor import Preprocessor
from ascendc_emu.frontend.skimming import skim
from ascendc_emu.frontend.sources import INCLUDE_FOLDER, Sources
from ascendc_emu.frontend.stored_trees import StoredTrees
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import Token, lex_line, spell

# A header is named by its path below include/, or below one of these folders of it.
SEARCH_FOLDERS = ("", "std/", "libc/", "compat/")


class HeaderIndex:
    def __init__(self, arch: int) -> None:
        key = ("headers", arch, cache.fingerprint("include", "frontend"))
        data = cache.cached(key, lambda: _Indexer(arch).build())
        self._headers: dict[str, tuple[list[str], dict[str, str]] | None] = data["headers"]
        self._aliases: dict[str, str] = data["aliases"]
        self._packed: bytes = data["declarations"]
        self._starts = memoryview(data["starts"]).cast("I")
        self.names: dict[str, dict[str, list[tuple[str, int]]]] = data["names"]
        """For a namespace and a name in it, the header and the number of each declaration."""
        self.function_templates: set[str] = data["function_templates"]
        self.units: dict[str, str] = data["units"]
        """For a header, the unit of a core that its functions are for; see include/units.txt."""
        self._streams: dict[int, Stream] = {}
        self.trees = StoredTrees(("trees", key, cache.fingerprint("grammar", "passes")))

    def has(self, name: str) -> bool:
        return _resolve(name, self._headers, self._aliases) is not None

    def include(self, name: str, preprocessor: Preprocessor, where: Token) -> None:
        name = _resolve(name, self._headers, self._aliases) or name
        entry = self._headers[name]
        if entry is None:
            preprocessor.read(SHIPPED + name)
        elif name not in preprocessor.shipped_included:
            preprocessor.shipped_included.add(name)
            for inner in entry[0]:
                self.include(inner, preprocessor, where)
            preprocessor.macros.update(entry[1])

    def missing(self, name: str, where: Token) -> Stop:
        if advice := real_names.library_of(name):
            return UsageError(f"'{name}' belongs to a library that was not given", where.location, hint=advice)
        if real_names.is_header(name):
            return Unsupported(f"the header '{name}' is not modelled", where.location, code="unsupported-header")
        return real_names.MissingHeader(name, where.location)

    def _declaration(self, number: int) -> bytes:
        return self._packed[self._starts[number] : self._starts[number + 1]]

    def mentions(self, number: int, word: str) -> bool:
        """A quick test that may err towards yes."""
        return word.encode(errors="replace") in self._declaration(number)

    def stream(self, number: int) -> Stream:
        if number not in self._streams:
            self._streams[number] = Stream(_unpacked(self._declaration(number)))
            self._streams[number].stored = self.trees.of(number)
        return self._streams[number]


@memoised
def header_index(arch: int) -> HeaderIndex:
    return HeaderIndex(arch)


def _packed(tokens: list[Token]) -> bytes:
    """Columns are a quarter of the size of rows, and the whole index is read at every compilation."""
    tokens = tokens[:]
    for at in reversed([at for at, token in enumerate(tokens) if token.painted and token.text == ">"]):
        tokens[at - 1 : at + 1] = [tokens[at - 1].replaced(tokens[at].kind, ">>")]
    texts = "\0".join(token.text for token in tokens)
    places = array("H", [number for token in tokens for number in (token.line, token.column)]).tobytes()
    return marshal.dumps((tokens[0].file, texts, bytes(2 * token.kind + token.spaced for token in tokens), places))


def _unpacked(data: bytes) -> list[Token]:
    file, texts, marks, places = marshal.loads(data)
    numbers = memoryview(places).cast("H")
    rows = zip(texts.split("\0"), marks, numbers[::2], numbers[1::2], strict=True)
    return [Token(mark >> 1, text, file, line, column, mark & 1 == 1) for text, mark, line, column in rows]


def _resolve(name: str, headers: dict[str, Any], aliases: dict[str, str]) -> str | None:
    name = aliases.get(name, name)
    return next((folder + name for folder in SEARCH_FOLDERS if folder + name in headers), None)


class _Indexer:
    def __init__(self, arch: int) -> None:
        self._sources = Sources()
        self._preprocessor = Preprocessor(self._sources, self, (), {"__ASCEMU_ARCH__": str(arch)})
        self._headers: dict[str, Any] = dict.fromkeys(_header_names())
        self._aliases = dict(_aliases())
        self._declarations: list[bytes] = []
        self._names: dict[str, dict[str, list[tuple[str, int]]]] = {}
        self._function_templates: set[str] = set()
        self._includes: list[str] = []

    def build(self) -> dict[str, Any]:
        for name in sorted(self._headers, key=lambda name: (name != "prelude.h", name)):
            self._index(name)
        return {
            "headers": self._headers,
            "aliases": self._aliases,
            "declarations": b"".join(self._declarations),
            "starts": array("I", accumulate(map(len, self._declarations), initial=0)).tobytes(),
            "names": self._names,
            "units": {
                header: unit
                for prefix, unit in sorted(_rows("units.txt"))
                for header in self._headers
                if header.startswith(prefix)
            },
            "function_templates": self._function_templates,
        }

    def has(self, name: str) -> bool:
        return _resolve(name, self._headers, self._aliases) is not None

    def include(self, name: str, preprocessor: Preprocessor, where: Token) -> None:
        name = _resolve(name, self._headers, self._aliases) or name
        self._includes.append(name)
        self._index(name)

    def missing(self, name: str, where: Token) -> Stop:
        return Stop(f"{where.location}: the shipped header '{name}' does not exist")

    def _index(self, name: str) -> None:
        path = SHIPPED + name
        directives = self._sources.lexed(path).directives
        is_textual = any((each.word.text, spell(each.rest)) == ("pragma", "textual") for each in directives[:1])
        if self._headers[name] is not None or is_textual:
            return
        preprocessor = self._preprocessor
        outer = preprocessor.output, self._includes
        preprocessor.output, self._includes = [], []
        macros: dict[str, str] = {}
        self._headers[name] = (self._includes, macros)
        preprocessor.read(path)
        for each in directives:
            if each.macro and preprocessor.macros.get(each.macro.name) is each.macro:
                macros[each.macro.name] = spell(each.macro.definition)
        stream = Stream(preprocessor.output)
        self._function_templates |= stream.function_templates()
        self._index_namespace(name, stream, "", 0, stream.end)
        preprocessor.output, self._includes = outer

    def _index_namespace(self, header: str, stream: Stream, namespace: str, position: int, end: int) -> None:
        texts = stream.texts
        while position < end:
            if texts[position] == "namespace" and texts[position + 2] != "=":
                body = texts.index("{", position)
                inner = namespace
                for name in texts[position + 1 : body : 2]:
                    if all(header != other for other, _ in self._names.get(inner, {}).get(name, ())):
                        self._add(header, inner, [name], lex_line(f"namespace {name} {{}}", SHIPPED + header))
                    inner = f"{inner}::{name}" if inner else name
                self._index_namespace(header, stream, inner, body + 1, stream.partner[body])
                position = stream.skip(body)
            else:
                names, stop, _ = skim(stream, position)
                self._add(header, namespace, names, stream.tokens[position:stop])
                position = stop

    def _add(self, header: str, namespace: str, names: list[str], tokens: list[Token]) -> None:
        for name in names:
            self._names.setdefault(namespace, {}).setdefault(name, []).append((header, len(self._declarations)))
        self._declarations.append(_packed(tokens))


def _aliases() -> Iterator[tuple[str, str]]:
    """Each line of a `compat/*.txt` file is one of the vendor's header names, and the shipped header that it means."""
    folder = os.path.join(INCLUDE_FOLDER, "compat")
    for file in sorted(each for each in os.listdir(folder) if each.endswith(".txt")):
        yield from _rows(os.path.join("compat", file))


def _rows(table: str) -> Iterator[tuple[str, str]]:
    for line in read_text(os.path.join(INCLUDE_FOLDER, table)).splitlines():
        if line.strip() and not line.startswith("#"):
            left, right = line.split()
            yield left, right


def _header_names() -> Iterator[str]:
    for folder, _, files in os.walk(INCLUDE_FOLDER):
        for file in files:
            if not file.endswith((".txt", ".md")):
                yield os.path.relpath(os.path.join(folder, file), INCLUDE_FOLDER).replace(os.sep, "/")
