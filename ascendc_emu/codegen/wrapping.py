"""Tells an integer that is wrapped on purpose from one that may lose bits by mistake (`runtime/wrapping.py`)."""

from __future__ import annotations

from collections.abc import Iterator

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t

_LEAST_MIXING_FACTOR = 1 << 13
"""An odd factor from here on is that of a hash or of a generator of random numbers."""


def _parts(node: n.Expression) -> Iterator[n.Expression]:
    """The sums, products and conversions that are wrapped as one, and their operands."""
    yield node
    if isinstance(node, n.Binary) and node.operator in ("+", "-", "*"):
        yield from _parts(node.left)
        yield from _parts(node.right)
    elif isinstance(node, n.Convert) and t.integer_of(node.operand.type):
        yield from _parts(node.operand)


def _mixes(node: n.Expression) -> bool:
    if isinstance(node, n.Binary) and node.operator == "*":
        factors = (int(each.value) for each in (node.left, node.right) if isinstance(each, n.Constant))
        return any(each % 2 and each >= _LEAST_MIXING_FACTOR for each in factors)
    if isinstance(node, n.Constant):
        return abs(node.value) >= 1 << 31 and bool(int(node.value) % 2)
    return isinstance(node, (n.Binary, n.Unary)) and node.operator in ("^", "~")


def is_deliberate(node: n.Expression, function: n.Node | None = None) -> bool:
    """`node` is arithmetic or a conversion. In the body of its `function`, a number may be taken apart."""
    if isinstance(node, n.Convert):
        operand = _loaded(node.operand)
        if isinstance(operand, n.Binary) and operand.operator in ("&", "|", "<<", ">>"):
            return True
        if isinstance(operand, n.Use) and function and _is_taken_apart(operand, _bits(node), function):
            return True
    return any(map(_mixes, _parts(node)))


def _is_taken_apart(use: n.Use, bits: int, function: n.Node) -> bool:
    """Whether the bits that are cut off here are shifted down elsewhere."""
    for each in n.walk(function):
        if isinstance(each, n.Binary) and each.operator == ">>" and isinstance(each.right, n.Constant):
            shifted = _loaded(each.left)
            if isinstance(shifted, n.Use) and shifted.variable is use.variable and each.right.value >= bits:
                return True
    return False


def _loaded(node: n.Expression) -> n.Expression:
    return node.operand if isinstance(node, n.Convert) and node.type.bare is node.operand.type.bare else node


def may_lose_bits(node: n.Expression) -> bool:
    """A product or a narrowing may. A sum that wraps is nearly always a subtraction, or a counter that goes round."""
    parts = list(_parts(node))
    if any(isinstance(each, n.Previous) for each in parts) and isinstance(node, n.Convert):
        return False
    narrows = isinstance(node, n.Convert) and _bits(node) < _bits(node.operand)
    return _bits(node) < 64 and (narrows or any(isinstance(each, n.Binary) and each.operator == "*" for each in parts))


def _bits(node: n.Expression) -> int:
    integer = t.integer_of(node.type)
    return integer.bits if integer else 0
