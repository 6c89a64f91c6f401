"""Recognises `for (T i = a; i < b; i += c)` with a fixed bound, which Python's `range` runs several times as fast."""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.codegen.values import Values
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable

_FEW_PASSES = 16


def _unconverted(node: n.Expression) -> n.Expression:
    return _unconverted(node.operand) if isinstance(node, n.Convert) and t.integer_of(node.operand.type) else node


def is_plain(variable: Variable) -> bool:
    return not (variable.key or variable.address_taken or isinstance(variable.type, t.Reference))


def is_fixed(node: n.Expression) -> bool:
    if isinstance(node, n.Use):
        return node.variable.constant is not None or (is_plain(node.variable) and not node.variable.assignments)
    parts = [child for child in n.children(node) if isinstance(child, n.Expression)]
    return isinstance(node, (n.Constant, n.Convert, n.Binary)) and all(map(is_fixed, parts))


class Counter(NamedTuple):
    variable: Variable
    start: n.Expression
    bound: n.Expression
    step: int
    body: n.Statement
    is_converted: bool
    """Whether it changes its type to be compared with the bound."""


def counter_of(block: n.Block) -> Counter | None:
    """If the block is just a `for` loop, and only its step changes the counter."""
    match block.statements:
        case [
            n.Declare(variable=counter, value=start),
            n.Loop(
                test=n.Binary(operator="<", left=left, right=bound),
                step=n.Assign(target=n.Use(variable=stepped), value=next_value),
                body=body,
                test_last=False,
            ),
        ]:
            pass
        case _:
            return None
    type, tested, sum = t.integer_of(counter.type), _unconverted(left), _unconverted(next_value)
    if type is None or not t.integer_of(bound.type) or stepped is not counter or counter.assignments != 1:
        return None
    if not (isinstance(tested, n.Use) and tested.variable is counter and is_plain(counter)):
        return None
    if not (isinstance(sum, n.Binary) and sum.operator == "+" and isinstance(_unconverted(sum.left), n.Previous)):
        return None
    if not isinstance(sum.right, n.Constant) or not 0 < sum.right.value < 1 << 16:
        return None
    return Counter(counter, start, bound, int(sum.right.value), body, left is not tested)


def constant_passes(block: n.Block) -> int | None:
    """If it is such a loop, with constant bounds."""
    found = counter_of(block)
    if not (found and isinstance(found.start, n.Constant) and isinstance(found.bound, n.Constant)):
        return None
    return len(range(int(found.start.value), int(found.bound.value), found.step))


def is_short(block: n.Block) -> bool:
    """Whether it is sure to have too few passes to be compiled by itself."""
    passes = constant_passes(block)
    return passes is not None and passes <= _FEW_PASSES


def counted_range(block: n.Block, values: Values) -> str | None:
    """The text after Python's `for`, if the block is just such a loop."""
    found = counter_of(block)
    type = found and t.integer_of(found.variable.type)
    if not found or not type or not is_fixed(found.bound):
        return None
    counter, start, bound, step, _, is_converted = found
    # A narrow counter may wrap before it gets there, and a negative one changes its value in an unsigned comparison.
    may_wrap = type.bits < 32 and not (isinstance(bound, n.Constant) and bound.value + step <= type.highest)
    may_change = is_converted and not (isinstance(start, n.Constant) and start.value >= 0)
    if may_wrap or may_change or any(isinstance(each, n.Temporary) for each in n.walk(start)):
        return None
    return f"{values.name(counter)} in range({values.value(start)}, {values.value(bound)}, {step})"
