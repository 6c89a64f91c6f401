"""Evaluates what `print` and conditions take: names, members, elements, ranges and arithmetic, with no side effects.

That much of C++ is Python too, once a few tokens are respelled.
"""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ascendc_emu.debugger.values import Value, elements, members
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.runtime.pointers import Pointer

_TOKEN = re.compile(r"0[xX][0-9a-fA-F]+|\d+\.?\d*(?:[eE][-+]?\d+)?|\w+|->|&&|\|\||[<>=!]=|<<|>>|\S")
_RESPELLED = {"->": ".", "&&": "and", "||": "or", "!": "not", "true": "True", "false": "False"}
_NAME_PREFIX = "v_"
"""Keeps a name such as `in` from being a keyword."""


def _divide(left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
    return left / right


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Mod: lambda left, right: left - _divide(operator.index(left), operator.index(right)) * right,
    ast.LShift: lambda left, right: left << min(right, 64),
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
}
_HINT = "an expression has variables, a.b, p->b, *p, t[i], t[i:j], t[i]@count, numbers and arithmetic"


def parse(text: str) -> ast.expr:
    """A dereference becomes a unary plus."""
    tokens: list[str] = []
    for token in _TOKEN.findall(text):
        after_operand = bool(tokens) and tokens[-1] not in ("and", "or", "not") and re.search(r"[\w)\]]$", tokens[-1])
        if token == "*" and not after_operand:
            tokens.append("+")
        else:
            tokens.append(_RESPELLED.get(token) or _NAME_PREFIX * token.isidentifier() + token)
    try:
        return ast.parse(" ".join(tokens), mode="eval").body
    except (SyntaxError, ValueError):
        raise UsageError(f"cannot read the expression '{text}'", hint=_HINT) from None


def evaluate(node: ast.expr, variables: Mapping[str, Value]) -> Value:
    try:
        return _Evaluator(variables).value(node)
    except (TypeError, ValueError, ArithmeticError) as error:
        raise UsageError(f"cannot evaluate that: {error}") from None


class _Evaluator:
    def __init__(self, variables: Mapping[str, Value]) -> None:
        self._variables = variables

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() | float() as number):
                return Value(number)
            case ast.Name(id=name):
                own = members(self._variables["this"]) if "this" in self._variables else {}
                return self._named(name, {**own, **self._variables}, "variable")
            case ast.Attribute(value=owner, attr=name):
                return self._named(name, members(self.value(owner)), "member")
            case ast.Subscript(value=whole, slice=ast.Slice(lower=start, upper=stop, step=None)):
                return Value(elements(self.value(whole), self._index(start), self._index(stop) if stop else None))
            case ast.Subscript(value=whole, slice=index):
                return self._run(whole, index, 1)[0]
            case ast.UnaryOp(op=ast.UAdd(), operand=ast.Name(id="v_this") as this):
                return self.value(this)
            case ast.UnaryOp(op=ast.UAdd(), operand=whole):
                return self._run(whole, None, 1)[0]
            case ast.BinOp(op=ast.MatMult(), left=ast.Subscript(value=whole, slice=index), right=count):
                return Value(self._run(whole, index, self._index(count)))
            case ast.BinOp(op=ast.MatMult(), left=ast.UnaryOp(op=ast.UAdd(), operand=whole), right=count):
                return Value(self._run(whole, None, self._index(count)))
            case ast.BoolOp(op=kind, values=operands):
                return Value((all if isinstance(kind, ast.And) else any)(map(self._number, operands)))
            case ast.UnaryOp(op=kind, operand=operand):
                return self._apply(kind, operand)
            case ast.BinOp(op=kind, left=left, right=right) | ast.Compare(ops=[kind], left=left, comparators=[right]):
                return self._apply(kind, left, right)
        raise UsageError("the debugger does not evaluate that", hint=_HINT)

    @staticmethod
    def _named(name: str, known: Mapping[str, Value], what: str) -> Value:
        name = name.removeprefix(_NAME_PREFIX)
        if name not in known:
            raise UsageError(f"there is no {what} '{name}' here", hint=f"there is: {', '.join(known) or 'none'}")
        return known[name]

    def _run(self, whole: ast.expr, index: ast.expr | None, count: int) -> list[Value]:
        start = self._index(index)
        return elements(self.value(whole), start, start + count)

    def _index(self, node: ast.expr | None) -> int:
        return operator.index(self._number(node)) if node else 0

    def _number(self, node: ast.expr) -> Any:
        data = self.value(node).data
        if isinstance(data, int | np.integer | np.bool_):
            return int(data)
        if isinstance(data, float | np.generic):
            return float(data)
        hint = "write p[i] for what lies i elements on" if isinstance(data, Pointer) else ""
        raise UsageError("arithmetic takes numbers", hint=hint)

    def _apply(self, kind: ast.AST, *operands: ast.expr) -> Value:
        if type(kind) not in _OPERATORS:
            raise UsageError("the debugger does not know that operator", hint=_HINT)
        return Value(_OPERATORS[type(kind)](*map(self._number, operands)))
