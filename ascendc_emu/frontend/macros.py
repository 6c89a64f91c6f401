"""Macro definitions and their expansion.

Expansion keeps a stack of pending tokens. A macro is disabled from the moment its replacement is pushed until the
marker below that replacement is popped, and a name met while its macro is disabled is painted for good.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ascendc_emu.diagnostics import CompileError, LimitExceeded
from ascendc_emu.frontend.tokens import CHARACTER, END, NAME, NUMBER, STRING, Token, lex_line, spell

MOST_EXPANDED_TOKENS = 2_000_000
MOST_ARGUMENT_DEPTH = 200
MOST_TOKEN_LENGTH = 1 << 20
"""Of one that `#` or `##` makes."""
CLOCK_MACROS = ("__DATE__", "__TIME__")
PRAGMA = "__pragma"
"""The token that carries a `#pragma pack` to the parser, as `__pragma(pack(...))`."""
_ABSENT: list[Token] = []
"""Variable arguments that were left out, as against given and empty."""


class Macro:
    """`parameters` is None for an object-like macro. A variadic macro's last parameter takes the rest."""

    __slots__ = ("name", "parameters", "variadic", "body", "definition", "words")

    def __init__(self, tokens: list[Token], where: Token) -> None:
        """Read the tokens that follow `#define`."""
        if not tokens or tokens[0].kind != NAME:
            raise CompileError("#define needs a macro name", where.location)
        self.definition = tokens
        self.name = tokens[0].text
        self.parameters: list[str] | None = None
        self.variadic = False
        self.body = tokens[1:]
        if self.body and self.body[0].text == "(" and not self.body[0].spaced:
            self._read_parameters(where)
        self.words = {token.text for token in self.body}
        if self.body and "##" in (self.body[0].text, self.body[-1].text):
            raise CompileError("'##' cannot stand at either end of a macro", where.location)

    def _read_parameters(self, where: Token) -> None:
        texts = [token.text for token in self.body]
        if ")" not in texts:
            raise CompileError("missing ')' in the macro's parameter list", where.location)
        close = texts.index(")")
        names = [text for text in texts[1:close] if text != ","]
        if names and names[-1] == "...":
            self.variadic = True
            names[-1:] = ["__VA_ARGS__"] if texts[close - 2] in ("(", ",") else []
        self.parameters = names
        self.body = self.body[close + 1 :]


Definition = Macro | str | Callable[[Token, "Expander"], Token]
"""A macro, the text of one, or a built-in such as `__LINE__`."""
_BUILT_IN: dict[str, Definition] = {
    "__LINE__": lambda token, state: token.replaced(NUMBER, str(token.line + state.line_shift)),
    "__FILE__": lambda token, state: token.replaced(STRING, state.file_name or quoted(token.file)),
    "__COUNTER__": lambda token, state: token.replaced(NUMBER, str(next(state.counter))),
    "_Pragma": "_Pragma(text) text",
}
_MOST_EXPANSIONS = 3
"""That are kept of one text."""


class _Expansion(NamedTuple):
    words: tuple[str, ...]
    """All that was looked up."""
    definitions: list[Definition | None]
    """What each word stood for."""
    setting: object
    tokens: list[Token]
    cost: int


class Text:
    """The tokens between two directives. Most are expanded again and again under the same macros."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.words = {token.text for token in tokens}
        self.expansions: list[_Expansion] = []


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Macro | None:
    """None if it is faulty."""
    try:
        tokens = lex_line(text, "")
        return Macro(tokens, tokens[0])
    except CompileError:
        return None


class Expander:
    def __init__(self) -> None:
        self.macros = dict(_BUILT_IN)
        self.line_shift: int = 0
        self.file_name: str = ""
        """What `#line` has set. It changes `__LINE__` and `__FILE__`; diagnostics keep to the real place."""
        self.counter: Iterator[int] = itertools.count()
        self.tells_time = False
        self._seen: set[str] = set()
        self._disabled: set[str] = set()
        self._budget = MOST_EXPANDED_TOKENS
        self._depth = 0

    def expand_texts(self, texts: list[Text]) -> list[Token]:
        """Of those that follow one another. The caller must not change the result."""
        macros, first = self.macros, texts[0]
        if len(texts) == 1 and macros.keys().isdisjoint(first.words):
            return first.tokens
        setting = self.line_shift, self.file_name, texts[1:]
        for each in first.expansions:
            if each.setting == setting and list(map(macros.get, each.words)) == each.definitions:
                self._check_budget(each.cost, first.tokens[0])
                self._budget -= each.cost
                return each.tokens
        self._seen, budget = set[str]().union(*(each.words for each in texts)), self._budget
        tokens = self.expand([token for each in texts for token in each.tokens] if texts[1:] else first.tokens)
        if self._seen.isdisjoint(("__COUNTER__", *CLOCK_MACROS)):
            words = tuple(self._seen)
            made = _Expansion(words, list(map(macros.get, words)), setting, tokens, budget - self._budget)
            first.expansions[_MOST_EXPANSIONS - 1 :] = [made]
        return tokens

    def expand(self, tokens: list[Token], in_condition: bool = False) -> list[Token]:
        macros, disabled = self.macros, self._disabled
        output: list[Token] = []
        pending = tokens[::-1]
        while pending:
            token = pending.pop()
            if token.text not in macros or token.painted:
                if token.kind == END:
                    disabled.discard(token.text[1:])
                else:
                    output.append(token)
            elif token.text in disabled or (in_condition and _awaits_macro_name(output)):
                output.append(_painted(token))
            elif not self._replace(token, pending):
                output.append(token)
        return output

    def _replace(self, name: Token, pending: list[Token]) -> bool:
        macro = self.macros[name.text]
        if isinstance(macro, str):
            self.tells_time |= name.text in CLOCK_MACROS
            macro = _parsed(macro) or Macro(lex_line(macro, name.file), name)
        if not isinstance(macro, Macro):
            pending.append(macro(name, self))
            return True
        self._seen |= macro.words
        arguments: dict[str, list[Token]] = {}
        if macro.parameters is not None:
            while pending and pending[-1].kind == END:
                self._disabled.discard(pending.pop().text[1:])
            if not pending or pending[-1].text != "(":
                return False
            arguments = self._collect(macro, name, pending)
        replacement = self._substitute(macro, macro.body, arguments, {}, name)
        if macro.name == "_Pragma":
            replacement = _pragma(replacement, name)
            self._seen.update(token.text for token in replacement)
        self._check_budget(len(replacement) + 1, name)
        self._budget -= len(replacement) + 1
        if replacement:
            replacement[0] = _respaced(replacement[0], name.spaced)
        self._disabled.add(name.text)
        pending.append(name.replaced(END, " " + name.text))
        pending.extend(reversed(replacement))
        return True

    def _check_budget(self, count: int, site: Token) -> None:
        if count > self._budget:
            raise LimitExceeded(f"macros expand to more than {MOST_EXPANDED_TOKENS} tokens", site.location)

    def _collect(self, macro: Macro, name: Token, pending: list[Token]) -> dict[str, list[Token]]:
        names = macro.parameters or []
        arguments: list[list[Token]] = [[]]
        depth = 0
        pending.pop()
        while True:
            if not pending:
                raise CompileError(f"unterminated call of macro '{macro.name}'", name.location)
            token = pending.pop()
            if token.kind == END:
                self._disabled.discard(token.text[1:])
            elif token.text == ")" and depth == 0:
                break
            elif token.text == "," and depth == 0 and not (macro.variadic and len(arguments) == len(names)):
                arguments.append([])
            else:
                depth += (token.text == "(") - (token.text == ")")
                arguments[-1].append(_painted(token) if token.text in self._disabled else token)
        if macro.variadic and (len(arguments) == len(names) - 1 or arguments == [[]]):
            arguments[len(names) - 1 :] = [_ABSENT]
        if len(arguments) != len(names) and (names or arguments != [[]]):
            message = f"macro '{macro.name}' takes {len(names)} arguments, but {len(arguments)} were given"
            raise CompileError(message, name.location)
        return dict(zip(names, arguments, strict=False))

    def _substitute(
        self,
        macro: Macro,
        body: list[Token],
        arguments: dict[str, list[Token]],
        expanded: dict[str, list[Token]],
        site: Token,
    ) -> list[Token]:
        """Tokens of the body take the place of the macro's use; arguments keep their own."""
        rest = macro.parameters[-1] if macro.variadic and macro.parameters else ""
        output: list[Token] = []
        pasting = left_is_empty = False
        index = 0
        while index < len(body):
            token = body[index]
            text = token.text
            index += 1
            following = body[index].text if index < len(body) else ""
            if text == "##":
                pasting = True
                continue
            if text == "#" and following in arguments:
                piece = [_stringified(arguments[following], site)]
                index += 1
            elif text == "__VA_OPT__" and rest and following == "(":
                close = _closing(body, index, site)
                wanted = self._expanded(rest, arguments, expanded, site)
                piece = self._substitute(macro, body[index + 1 : close], arguments, expanded, site) if wanted else []
                index = close + 1
            elif text not in arguments:
                piece = [Token(token.kind, text, site.file, site.line, site.column, token.spaced)]
            elif pasting and text == rest and output and output[-1].text == "," and not left_is_empty:
                piece, pasting = arguments[text][:], False  # GNU: `, ##__VA_ARGS__` drops the comma before nothing.
                if arguments[text] is _ABSENT:
                    output.pop()
            elif pasting or following == "##":
                piece = arguments[text][:]
            else:
                piece = self._expanded(text, arguments, expanded, site)[:]
            if piece and piece[0].spaced != token.spaced:
                piece[0] = _respaced(piece[0], token.spaced)
            if pasting and piece and not left_is_empty:
                piece[0] = _pasted(output.pop(), piece[0])
                self._seen.add(piece[0].text)
            left_is_empty = not piece and (left_is_empty or not pasting)
            pasting = False
            output += piece
            if len(piece) > 1:
                self._check_budget(len(output), site)
        return output

    def _expanded(
        self, name: str, arguments: dict[str, list[Token]], expanded: dict[str, list[Token]], site: Token
    ) -> list[Token]:
        if name not in expanded:
            self._depth += 1
            if self._depth > MOST_ARGUMENT_DEPTH:
                raise LimitExceeded(f"macro calls nest more than {MOST_ARGUMENT_DEPTH} deep", site.location)
            expanded[name] = self.expand(arguments[name])
            self._depth -= 1
        return expanded[name]


def _pragma(operand: list[Token], site: Token) -> list[Token]:
    text = spell(operand)[1:-1].strip()
    tokens = lex_line(f"{PRAGMA}({text})", site.file) if text.startswith("pack") else []
    return [site.replaced(token.kind, token.text) for token in tokens]


def _limited(text: str, site: Token) -> str:
    if len(text) > MOST_TOKEN_LENGTH:
        raise LimitExceeded(f"macros make a token of more than {MOST_TOKEN_LENGTH} characters", site.location)
    return text


def _awaits_macro_name(tokens: list[Token]) -> bool:
    texts = [token.text for token in tokens[-2:]]
    return texts[-1:] == ["defined"] or texts == ["defined", "("]


def _painted(token: Token) -> Token:
    copy = token.replaced(token.kind, token.text)
    copy.painted = True
    return copy


def _respaced(token: Token, spaced: bool) -> Token:
    copy = Token(token.kind, token.text, token.file, token.line, token.column, spaced)
    copy.painted = token.painted
    return copy


def _closing(body: list[Token], start: int, site: Token) -> int:
    depth = 0
    for index in range(start, len(body)):
        depth += (body[index].text == "(") - (body[index].text == ")")
        if depth == 0:
            return index
    raise CompileError("unterminated __VA_OPT__", site.location)


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _stringified(tokens: list[Token], site: Token) -> Token:
    escaped = [t.replaced(t.kind, quoted(t.text)[1:-1]) if t.kind in (STRING, CHARACTER) else t for t in tokens]
    return site.replaced(STRING, _limited(f'"{spell(escaped)}"', site))


def _pasted(left: Token, right: Token) -> Token:
    tokens = lex_line(_limited(left.text + right.text, left), left.file)
    if len(tokens) != 1:
        raise CompileError(f"pasting '{left.text}' and '{right.text}' does not give one token", left.location)
    return left.replaced(tokens[0].kind, tokens[0].text)
