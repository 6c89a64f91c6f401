"""A lexed file, in the pieces that the preprocessor takes, with what it has made of each so far."""

from __future__ import annotations

from functools import cached_property
from itertools import chain, groupby

from ascendc_emu.frontend.macros import Macro, Text
from ascendc_emu.frontend.tokens import Token


class Directive:
    """A line that starts with `#` and has more."""

    def __init__(self, line: list[Token]) -> None:
        self.word, self.rest = line[1], line[2:]
        self.macro: Macro | None = None
        """What it defines. It is one object in every build, so that an expansion can tell that it is unchanged."""


class Lexed:
    def __init__(self, lines: list[list[Token]]) -> None:
        self.pieces: list[Directive | Text] = []
        for is_directive, group in groupby(lines, lambda line: line[0].text == "#"):
            if is_directive:
                self.pieces += [Directive(line) for line in group if len(line) > 1]
            else:
                self.pieces.append(Text(list(chain.from_iterable(group))))

    @cached_property
    def directives(self) -> list[Directive]:
        return [each for each in self.pieces if isinstance(each, Directive)]

    @cached_property
    def words(self) -> frozenset[str]:
        """The text of every token."""
        in_directives = (token.text for each in self.directives for token in (each.word, *each.rest))
        return frozenset(in_directives).union(*(each.words for each in self.pieces if isinstance(each, Text)))

    @cached_property
    def words_in_conditions(self) -> frozenset[str]:
        tests = (each for each in self.directives if each.word.text.startswith(("if", "elif")))
        return frozenset(token.text for each in tests for token in each.rest)
