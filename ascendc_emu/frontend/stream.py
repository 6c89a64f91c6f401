"""A preprocessed token sequence made ready for parsing: brackets paired, `>>` split, pragmas taken out."""

from __future__ import annotations

import bisect
from typing import Any

from ascendc_emu.diagnostics import CompileError, LimitExceeded, Note
from ascendc_emu.frontend.macros import PRAGMA
from ascendc_emu.frontend.stored_trees import StreamTrees
from ascendc_emu.frontend.tokens import END, NAME, NUMBER, PUNCTUATOR, STRAY, Token

MOST_NESTING = 256
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_LOOKAHEAD = 4


class Stream:
    stored: StreamTrees | None = None
    """Of a shipped declaration."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens: list[Token] = []
        self.partner: dict[int, int] = {}
        """For the position of each opening bracket, that of its closing one."""
        self.parsed: dict[tuple[str, int], tuple[Any, int]] = {}
        """For a start symbol and a position, the tree and where it ends. Instantiations of a template share it."""
        self._packings = [(0, 0)]
        self._pushed_packings: list[int] = []
        self._read(tokens)
        self.end = len(self.tokens)
        last = tokens[-1] if tokens else Token(END, "", "", 0, 0, True)
        self.tokens += [last.replaced(END, "")] * _LOOKAHEAD
        self.texts = [token.text for token in self.tokens]

    def _read(self, tokens: list[Token]) -> None:
        output = self.tokens
        opened: list[int] = []
        for token in tokens:
            text = token.text
            if token.kind != PUNCTUATOR:
                if token.kind == STRAY:
                    problem = "missing closing quote" if text[0] in "'\"" else f"stray {text!r} in the program"
                    raise CompileError(problem, token.location)
            elif text in _CLOSERS:
                opened.append(len(output))
                if len(opened) > MOST_NESTING:
                    raise LimitExceeded(f"brackets nest more than {MOST_NESTING} deep", token.location)
            elif text in ")]}":
                if not opened or _CLOSERS[output[opened[-1]].text] != text:
                    notes = [Note(output[at].location, f"this '{output[at].text}' is open") for at in opened[-1:]]
                    raise CompileError(f"unexpected '{text}'", token.location, related=notes)
                start = opened.pop()
                if start and output[start - 1].text == PRAGMA:
                    self._pack(output[start:], start - 1)
                    del output[start - 1 :]
                    continue
                self.partner[start] = len(output)
            elif text == ">>":
                # The second half is painted, so that the feeder can glue the two again where they are a shift.
                output.append(token.replaced(PUNCTUATOR, ">"))
                token = Token(PUNCTUATOR, ">", token.file, token.line, token.column + 1, False)
                token.painted = True
            output.append(token)
        if opened:
            raise CompileError(f"this '{output[opened[-1]].text}' is never closed", output[opened[-1]].location)

    def _pack(self, pragma: list[Token], position: int) -> None:
        words = [token.text for token in pragma]
        value = self._packings[-1][1]
        if "push" in words:
            self._pushed_packings.append(value)
        else:
            value = self._pushed_packings.pop() if "pop" in words and self._pushed_packings else 0
        numbers = [int(token.text) for token in pragma if token.kind == NUMBER and token.text.isdecimal()]
        self._packings.append((position, numbers[0] if numbers else value))

    @property
    def packings(self) -> list[int]:
        """What each `#pragma pack` sets, in order."""
        return [value for _, value in self._packings]

    def packing_at(self, position: int) -> int:
        """The alignment limit that `#pragma pack` sets here, or 0."""
        return self._packings[bisect.bisect(self._packings, position, key=lambda entry: entry[0]) - 1][1]

    def skip(self, position: int) -> int:
        """The position after this token, or after the whole bracketed group that it opens."""
        return self.partner.get(position, position) + 1

    def skip_angles(self, position: int) -> int:
        """The position after the `>` that matches this `<`, taking every `<` after a name to open a list."""
        depth = 0
        while position < self.end and self.texts[position] not in (";", ")", "}"):
            opens = self.texts[position] == "<" and self.tokens[position - 1].kind == NAME
            depth += opens - (self.texts[position] == ">")
            position = self.skip(position)
            if depth <= 0:
                break
        return position

    def function_templates(self) -> set[str]:
        """The names of the function templates declared here, members too: only they open a list after a dot."""
        names = set()
        texts = self.texts
        for position in [at for at, text in enumerate(texts) if text == "template" and texts[at + 1] == "<"]:
            position = self.skip_angles(position + 1)
            while position < self.end and texts[position] not in (";", "{", "="):
                if texts[position] == "(" and self.tokens[position - 1].kind == NAME:
                    names.add(texts[position - 1])
                position = self.skip(position)
        return names
