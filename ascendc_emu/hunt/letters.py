"""Sizes that are written with letters, as in `MxN` or `M*N//8`."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Mapping

from ascendc_emu.diagnostics import UsageError

_LETTER = re.compile(r"(?<![A-Za-z_])[A-Z](?![A-Za-z_0-9])")
_FORMULA = re.compile(r"(\s*(\b[A-Z]\b|\d|[-+*/%(),]|\b(min|max)\b))+\s*")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_LONGEST = 200


def letters_of(formula: str) -> list[str]:
    """None are in a value that is not a formula, such as the name of an enumerator."""
    return _LETTER.findall(formula) if len(formula) <= _LONGEST and _FORMULA.fullmatch(formula) else []


def axes_of(shape: str) -> list[str]:
    return re.split(r"(?<!ma)x", shape)


def evaluate(formula: str, sizes: Mapping[str, int]) -> list[int]:
    """One number, or one for each part between commas. Division rounds down."""

    def value(node: ast.expr) -> int:
        match node:
            case ast.Constant(value=int(number)):
                return number
            case ast.Name(id=letter) if letter in sizes:
                return sizes[letter]
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return -value(inner)
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(id="min" | "max" as name), [_, *_] as arguments, []):
                return (min if name == "min" else max)(map(value, arguments))
        raise SyntaxError

    try:
        tree = ast.parse(formula.strip(), mode="eval").body
        return list(map(value, tree.elts if isinstance(tree, ast.Tuple) else [tree]))
    except (SyntaxError, ValueError):
        hint = "use capital letters, whole numbers, + - * / %, min and max"
        raise UsageError(f"'{formula}' is not a size", hint=hint) from None
