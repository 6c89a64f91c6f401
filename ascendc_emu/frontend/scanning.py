"""Reads from preprocessed tokens what a build must know before it can compile them: the kernels, and uses of macros.

The tokens may not parse yet, since the macros of interest are left unexpanded and the tiling struct is not declared.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import conditions, keywords
from ascendc_emu.frontend.tokens import NAME, NUMBER, Token, spell

Use = tuple[str, list[Any]]
"""A macro's name and arguments. Each argument is a number, another use, or else its text."""
Parameter = tuple[str, str, str]
"""Its name, its type without qualifiers, and whether that is a `pointer`, a `number` or an `object`."""

_CONSTANT_CONTEXTS = frozenset({"constexpr", "const", "static_assert", "case", "<"})
_QUALIFIERS = frozenset({"const", "volatile", "struct", "__restrict", "__restrict__", *keywords.ADDRESS_SPACES})


def _split(tokens: Sequence[Token], opening: int, angles: bool = False) -> tuple[list[list[Token]], int]:
    """The arguments in the parentheses that open here, and where they close."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    for at in range(opening + 1, len(tokens)):
        text = tokens[at].text
        if text == ")" and not depth:
            return list(filter(None, arguments)), at
        depth += (text in "([{") - (text in ")]}") + angles * (text.count("<") - text.count(">"))
        if text == "," and not depth:
            arguments.append([])
        else:
            arguments[-1].append(tokens[at])
    return [], len(tokens)


def _without_attributes(tokens: Sequence[Token]) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        if tokens[at].text == "__attribute__":
            at = _split(tokens, at + 1)[1]
        elif [token.text for token in tokens[at : at + 2]] == ["[", "["]:
            at = next((end + 1 for end in range(at, len(tokens)) if tokens[end].text == "]"), len(tokens))
        else:
            yield tokens[at]
        at += 1


def _parameter(tokens: Sequence[Token]) -> Parameter:
    """The name is the last word before any default or bounds, unless that is part of the type."""
    head = itertools.takewhile(lambda token: token.text not in ("=", "["), _without_attributes(tokens))
    type, name = [token for token in head if token.text not in _QUALIFIERS], ""
    if len(type) > 1 and type[-2].text != "::" and type[-1].kind == NAME and type[-1].text not in keywords.RESERVED:
        name = type.pop().text
    words = [token.text for token in type if token.text not in ("std", "::")]
    is_number = all(word in keywords.RESERVED or word == "half" or word.endswith("_t") for word in words)
    return (
        name,
        " ".join(token.text for token in type),
        "pointer" if "*" in words else "number" if is_number else "object",
    )


class Scanner:
    def __init__(self, tokens: list[Token], constants: Mapping[str, int]) -> None:
        self._tokens = tokens
        self._texts = [token.text for token in tokens] + ["", ""]
        self._constants = dict(constants)

    def _places(self, words: Collection[str]) -> list[int]:
        return list(itertools.compress(itertools.count(), map(frozenset(words).__contains__, self._texts)))

    def _declaration_start(self, at: int) -> list[str]:
        start = at
        while start and self._texts[start - 1] not in (";", "{", "}"):
            start -= 1
        return self._texts[start:at]

    def kernels(self) -> Iterator[tuple[str, bool, str, list[Parameter]]]:
        """Of each that is defined: its name, whether it is a template, and its parameters as written and taken apart."""
        texts = self._texts
        for at in self._places(("__global__",)):
            opening = at + 1
            while texts[opening] and (texts[opening] != "(" or texts[opening - 1].startswith("__")):
                opening = _split(self._tokens, opening)[1] if texts[opening] == "(" else opening + 1
            parameters, closing = _split(self._tokens, opening, angles=True)
            if texts[opening] and texts[closing + 1] != ";":
                parameters = [each for each in parameters if spell(each) != "void"]
                written = ", ".join(map(spell, parameters))
                yield (
                    texts[opening - 1],
                    "template" in self._declaration_start(at),
                    written,
                    list(map(_parameter, parameters)),
                )

    def uses(self, macros: Collection[str], inner_prefix: str) -> Iterator[Use]:
        """Each `NAME(...)` and `NAME == (...)`. An argument that starts with `inner_prefix` is a use itself.

        A named integer constant counts as its value.
        """
        texts = self._texts
        for at in self._places({"=", *macros}):
            if texts[at] != "=":
                opening = at + 1 + (texts[at + 1] == "==")
                if texts[opening] == "(":
                    yield texts[at], self._use(self._tokens, opening - 1, inner_prefix)[1]
            elif {"constexpr", "const"} & {*texts[max(at - 5, 0) : at]} and ";" in texts[at : at + 12]:
                value = self._value(self._tokens[at + 1 : texts.index(";", at)], inner_prefix)
                if isinstance(value, int):
                    self._constants[texts[at - 1]] = value

    def in_constant(self, words: Collection[str]) -> bool:
        """Whether one of these stands where a constant is needed."""
        return any(not _CONSTANT_CONTEXTS.isdisjoint(self._declaration_start(at)) for at in self._places(words))

    def _use(self, tokens: Sequence[Token], at: int, inner_prefix: str) -> Use:
        return tokens[at].text, [self._value(each, inner_prefix) for each in _split(tokens, at + 1)[0]]

    def _value(self, tokens: Sequence[Token], inner_prefix: str) -> Any:
        if len(tokens) == 1 and tokens[0].text.isdecimal() and tokens[0].text[0] != "0":
            return int(tokens[0].text)  # A table of keys has many thousands.
        if len(tokens) > 1 and tokens[0].text.startswith(inner_prefix) and tokens[1].text == "(":
            return self._use(tokens, 0, inner_prefix)
        if tokens and all(token.kind != NAME or token.text in self._constants for token in tokens):
            known = [
                each.replaced(NUMBER, str(self._constants[each.text])) if each.kind == NAME else each for each in tokens
            ]
            try:
                return conditions.evaluate(known, tokens[0])
            except CompileError:
                pass
        return spell(list(tokens))
