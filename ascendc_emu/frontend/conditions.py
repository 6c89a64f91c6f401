"""The arithmetic of `#if`: every value is a 64-bit integer, signed or unsigned."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import NoReturn

from ascendc_emu.diagnostics import CompileError, LimitExceeded
from ascendc_emu.frontend import literals
from ascendc_emu.frontend.tokens import CHARACTER, END, NAME, NUMBER, Token

Value = tuple[int, bool]
"""A number, and whether it is unsigned."""


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_OPERATORS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "||": (1, lambda left, right: bool(left or right)),
    "&&": (2, lambda left, right: bool(left and right)),
    "|": (3, operator.or_),
    "^": (4, operator.xor),
    "&": (5, operator.and_),
    "==": (6, operator.eq),
    "!=": (6, operator.ne),
    "<": (7, operator.lt),
    ">": (7, operator.gt),
    "<=": (7, operator.le),
    ">=": (7, operator.ge),
    "<<": (8, lambda left, right: left << (right & 63)),
    ">>": (8, lambda left, right: left >> (right & 63)),
    "+": (9, operator.add),
    "-": (9, operator.sub),
    "*": (10, operator.mul),
    "/": (10, _quotient),
    "%": (10, lambda left, right: left - right * _quotient(left, right)),
}
_TRUTH_LEVELS = (1, 2, 6, 7)
_UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "+": operator.pos, "~": operator.invert}


def _wrapped(number: int, unsigned: bool) -> Value:
    return (number % 2**64 if unsigned else (number + 2**63) % 2**64 - 2**63), unsigned


def evaluate(tokens: list[Token], directive: Token) -> int:
    """The value of a condition whose macros have been expanded."""
    reader = _Reader(tokens, directive)
    try:
        value, _ = reader.conditional(True)
    except RecursionError:
        raise LimitExceeded("this preprocessor condition nests too deeply", directive.location) from None
    reader.expect("")
    return value


class _Reader:
    """`live` is false in an operand that is not evaluated, where dividing by zero is no error."""

    def __init__(self, tokens: list[Token], directive: Token) -> None:
        self._pending = [directive.replaced(END, ""), *reversed(tokens)]

    def expect(self, text: str) -> None:
        if self._pending[-1].text != text:
            self._fail(self._pending[-1])
        self._pending.pop()

    def _fail(self, token: Token) -> NoReturn:
        found = f"'{token.text}'" if token.text else "the end of the line"
        raise CompileError(f"unexpected {found} in a preprocessor condition", token.location)

    def conditional(self, live: bool) -> Value:
        test = self._binary(1, live)
        if self._pending[-1].text != "?":
            return test
        self._pending.pop()
        then = self.conditional(live and test[0] != 0)
        self.expect(":")
        otherwise = self.conditional(live and test[0] == 0)
        return _wrapped((then if test[0] else otherwise)[0], then[1] or otherwise[1])

    def _binary(self, lowest: int, live: bool) -> Value:
        left = self._operand(live)
        while self._pending[-1].text in _OPERATORS and _OPERATORS[self._pending[-1].text][0] >= lowest:
            token = self._pending.pop()
            level, apply = _OPERATORS[token.text]
            decided = (token.text == "&&" and not left[0]) or (token.text == "||" and left[0] != 0)
            right = self._binary(level + 1, live and not decided)
            unsigned = left[1] or (right[1] and token.text not in ("<<", ">>"))
            if token.text in "/%" and right[0] == 0:
                if live:
                    raise CompileError("division by zero in a preprocessor condition", token.location)
                right = (1, False)
            result = apply(_wrapped(left[0], unsigned)[0], _wrapped(right[0], unsigned)[0])
            left = _wrapped(result, unsigned and level not in _TRUTH_LEVELS)
        return left

    def _operand(self, live: bool) -> Value:
        token = self._pending.pop()
        if token.text == "(":
            value = self.conditional(live)
            self.expect(")")
            return value
        if token.text in ("!", "not"):
            return int(not self._operand(live)[0]), False
        if token.text in _UNARY:
            number, unsigned = self._operand(live)
            return _wrapped(_UNARY[token.text](number), unsigned)
        if token.kind == NAME:
            return int(token.text == "true"), False
        if token.kind == CHARACTER:
            return literals.character(token)[0], False
        if token.kind == NUMBER and isinstance(literal := literals.number(token)[0], int):
            return literal, "u" in token.text.lower() or literal >= 2**63
        self._fail(token)
