"""Directives: conditionals, includes and definitions.

A user's header is pasted in. A shipped header is not: including it defines its macros and makes its declarations
visible, and each is parsed when its name is first looked up (see header_index.py).
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from ascendc_emu.diagnostics import SHIPPED, CompileError, Diagnostic, LimitExceeded, Stop
from ascendc_emu.frontend import conditions
from ascendc_emu.frontend.lexed import Directive
from ascendc_emu.frontend.macros import PRAGMA, Definition, Expander, Macro, Text
from ascendc_emu.frontend.sources import Sources
from ascendc_emu.frontend.tokens import NAME, NUMBER, PUNCTUATOR, STRING, Token, lex_line, spell

MOST_INCLUDE_DEPTH = 200
MOST_INCLUDES = 50_000
MOST_TOKENS = 16_000_000
COMMAND_LINE = SHIPPED + "command line"

_FEATURE_TESTS = ("__has_include", "__has_attribute", "__has_builtin", "__has_cpp_attribute", "__has_feature")
_ALTERNATIVES = {"and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|", "compl": "~"}
_ALTERNATIVES |= {"not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^="}
_PRAGMAS_IN_ORDER = ("pack", "push_macro", "pop_macro")
"""Those whose place among the text matters."""


class ShippedHeaders(Protocol):
    def has(self, name: str) -> bool: ...

    def include(self, name: str, preprocessor: Preprocessor, where: Token) -> None: ...

    def missing(self, name: str, where: Token) -> Stop:
        """The error for a header that was found nowhere."""


class Preprocessor:
    def __init__(
        self,
        sources: Sources,
        shipped: ShippedHeaders,
        include_folders: Sequence[str],
        defines: Mapping[str, str],
        last_folders: Sequence[str] = (),
        neighbours: Sequence[tuple[str, str]] = (),
    ) -> None:
        """`neighbours` are names that `../NAME/` may stand for, each with its folder."""
        self.output: list[Token] = []
        self.warnings: list[Diagnostic] = []
        self.shipped_included: set[str] = set()
        self._sources = sources
        self._shipped = shipped
        self._folders, self._last_folders = include_folders, last_folders
        self._neighbours = neighbours
        self._guards: dict[str, str] = {}
        """For a file that lies wholly inside one #ifndef, the macro."""
        self._expander = Expander()
        self._once: set[str] = set()
        self._depth = self._includes = 0
        self._pushed: dict[str, list[Definition | None]] = {}
        self.macros = self._expander.macros
        for name, value in (_ALTERNATIVES | dict(defines)).items():
            self.macros[name.partition("(")[0]] = f"{name} {value}"

    @property
    def tells_time(self) -> bool:
        return self._expander.tells_time

    def read(self, path: str) -> None:
        """Preprocess one file onto the end of `output`."""
        if self._guards.get(path, "") in self.macros or (self._once and self._sources.real(path) in self._once):
            return
        # For each open #if: whether one of its branches was taken, whether #else was met, and its token.
        open_ifs: list[tuple[bool, bool, Token]] = []
        skipping = 0  # How many of the open #ifs, counted from the innermost, are being skipped.
        branched = False  # Whether the outermost #if has ended or has another branch.
        texts: list[Text] = []
        expander, pieces = self._expander, self._sources.lexed(path).pieces
        outer, expander.line_shift, expander.file_name = (expander.line_shift, expander.file_name), 0, ""
        for piece in pieces:
            if isinstance(piece, Text):
                if not skipping:
                    texts.append(piece)
                continue
            word, rest = piece.word, piece.rest
            if word.text in ("if", "ifdef", "ifndef"):
                taken = not skipping and self._test(word, rest)
                open_ifs.append((taken, False, word))
                skipping += not taken
            elif word.text in ("elif", "else", "endif"):
                if not open_ifs or (open_ifs[-1][1] and word.text != "endif"):
                    raise CompileError(f"#{word.text} without #if", word.location)
                taken, _, start = open_ifs.pop()
                if piece is pieces[-1] and isinstance(first := pieces[0], Directive) and first.word is start:
                    self._guards[path] = first.rest[0].text * (start.text == "ifndef" and not branched)
                branched |= not open_ifs
                skipping = max(skipping - 1, 0)
                if word.text != "endif":
                    now = not skipping and not taken and (word.text == "else" or self._test(word, rest))
                    open_ifs.append((taken or now, word.text == "else", start))
                    skipping += not now
            elif not skipping:
                # Text is held back over conditionals and pragmas, as they may stand inside a macro's arguments.
                if texts and (word.text != "pragma" or (rest and rest[0].text in _PRAGMAS_IN_ORDER)):
                    self.output += expander.expand_texts(texts)
                    texts = []
                self._directive(piece, path)
        if open_ifs:
            raise CompileError(f"unterminated #{open_ifs[-1][2].text}", open_ifs[-1][2].location)
        self.output += expander.expand_texts(texts) if texts else ()
        expander.line_shift, expander.file_name = outer

    def _directive(self, directive: Directive, path: str) -> None:
        word, rest = directive.word, directive.rest
        if word.text == "define":
            macro = directive.macro = directive.macro or Macro(rest, word)
            self.macros[macro.name] = macro
        elif word.text == "undef":
            self.macros.pop(_macro_name(word, rest), None)
        elif word.text == "include":
            self._include(word, rest)
        elif word.text == "pragma":
            self._pragma(word, rest, path)
        elif word.text == "error":
            raise CompileError(f"#error {spell(rest)}", word.location)
        elif word.text == "warning":
            self.warnings.append(Diagnostic("warning", "compile-warning", f"#warning {spell(rest)}", word.location))
        elif word.text == "line":
            number, *name = self._expander.expand(rest) or [word]
            if not number.text.isdecimal():
                raise CompileError("#line needs a number", word.location)
            self._expander.line_shift = int(number.text[:10]) - word.line - 1
            self._expander.file_name = name[0].text if name else self._expander.file_name
        elif word.text != "ident" and word.kind != NUMBER:
            raise CompileError(f"unknown directive '#{word.text}'", word.location)

    def _pragma(self, word: Token, rest: list[Token], path: str) -> None:
        kind = rest[0].text if rest else ""
        name = next((token.text[1:-1] for token in rest if token.kind == STRING), "")
        if kind == "once":
            self._once.add(self._sources.real(path))
        elif kind == "pack":
            opening, closing = (word.replaced(PUNCTUATOR, text) for text in "()")
            self.output += [word.replaced(NAME, PRAGMA), opening, *self._expander.expand(rest), closing]
        elif kind == "push_macro":
            self._pushed.setdefault(name, []).append(self.macros.get(name))
        elif kind == "pop_macro" and self._pushed.get(name):
            self.macros.pop(name, None)
            if definition := self._pushed[name].pop():
                self.macros[name] = definition

    def _test(self, word: Token, rest: list[Token]) -> bool:
        if word.text in ("ifdef", "ifndef"):
            return self._defined(_macro_name(word, rest)) == (word.text == "ifdef")
        return (
            conditions.evaluate(self._answer_queries(self._expander.expand(self._answer_queries(rest), True)), word)
            != 0
        )

    def _defined(self, name: str) -> bool:
        return name in self.macros or name in _FEATURE_TESTS

    def _answer_queries(self, tokens: list[Token]) -> list[Token]:
        """Replace `defined X` and `__has_include(...)` by 0 or 1."""
        output = []
        pending = iter(tokens)
        for token in pending:
            if token.text == "defined" or token.text in _FEATURE_TESTS:
                operand = list(itertools.islice(pending, 1))
                if operand and operand[0].text == "(":
                    operand = list(itertools.takewhile(lambda inner: inner.text != ")", pending))
                if token.text == "defined":
                    answer = self._defined(_macro_name(token, operand))
                elif token.text == "__has_include":
                    name, path = self._find(token, operand)
                    answer = path is not None or self._shipped.has(name)
                else:
                    answer = False
                token = token.replaced(NUMBER, str(int(answer)))
            output.append(token)
        return output

    def _find(self, word: Token, rest: list[Token]) -> tuple[str, str | None]:
        """The header's name as written, and its path if it is one of the user's."""
        if rest and rest[0].kind == NAME:
            rest = self._expander.expand(rest)
        spelling = spell(rest)
        close = spelling.find({"<": ">", '"': '"'}.get(spelling[:1], "\n"), 1)
        if close < 2:
            raise CompileError('expected "FILE" or <FILE>', word.location)
        name = spelling[1:close].replace("\\", "/")
        if word.file.startswith(SHIPPED):
            return name, None
        beside = [os.path.dirname(word.file)] if spelling[0] == '"' else []
        last = () if self._shipped.has(name) else self._last_folders
        paths = (os.path.normpath(os.path.join(folder, name)) for folder in [*beside, *self._folders, *last])
        return name, next(filter(self._sources.exists, itertools.chain(paths, self._in_neighbours(name))), None)

    def _in_neighbours(self, name: str) -> Iterator[str]:
        """The folder that holds them all is on the include path too."""
        if name.startswith("../") or not self._shipped.has(name):
            neighbour, _, rest = name.rpartition("../")[2].partition("/")
            yield from (os.path.join(folder, rest) for each, folder in self._neighbours if each == neighbour)

    def _include(self, word: Token, rest: list[Token]) -> None:
        name, path = self._find(word, rest)
        if path is None:
            # The toolkit's compiler also searches folders below its include folder, so `../` leads back to it.
            inner = name.removeprefix("../")
            self.include_shipped(inner if self._shipped.has(inner) else name, rest[0])
        else:
            self._depth += 1
            if self._depth > MOST_INCLUDE_DEPTH:
                raise LimitExceeded(f"#include nests more than {MOST_INCLUDE_DEPTH} deep", word.location)
            self._includes += 1
            if self._includes > MOST_INCLUDES or len(self.output) > MOST_TOKENS:
                message = f"#include reads more than {MOST_INCLUDES} files or {MOST_TOKENS} tokens"
                raise LimitExceeded(message, word.location)
            self.read(path)
            self._depth -= 1

    def include_shipped(self, name: str, where: Token | None = None) -> None:
        where = where or lex_line("include", COMMAND_LINE)[0]
        if not self._shipped.has(name):
            raise self._shipped.missing(name, where)
        self._shipped.include(name, self, where)


def _macro_name(word: Token, rest: list[Token]) -> str:
    if not rest or rest[0].kind != NAME:
        raise CompileError(f"'{word.text}' needs a macro name", word.location)
    return rest[0].text
