"""A loop that only counts, such as `for (j = 0; j <= i; j++) total++`, is one product to any compiler that optimises.

So kernels have such loops with billions of passes, and never notice.
"""

from __future__ import annotations

from ascendc_emu.codegen.counting import is_plain
from ascendc_emu.codegen.source import Lines
from ascendc_emu.codegen.values import Values
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable


def _term(node: n.Expression) -> Variable | int | None:
    """An integer constant, or a variable that is at most widened."""
    type = t.integer_of(node.type)
    while type and isinstance(node, n.Convert) and (own := t.integer_of(node.operand.type)) and own.bits <= type.bits:
        node, type = node.operand, own
    if type and isinstance(node, n.Constant):
        return int(node.value)
    is_local = isinstance(node, n.Use) and is_plain(node.variable) and node.variable.constant is None
    return node.variable if type and isinstance(node, n.Use) and is_local else None


def _increment(node: n.Node | None) -> tuple[Variable, t.Integer, int] | None:
    """Of a variable, by a positive constant."""
    match node:
        case n.Evaluate(expression=expression) | n.Block(statements=[expression]):
            return _increment(expression)
        case n.Assign(
            target=target, value=n.Binary(operator="+", left=n.Previous(), right=n.Constant(value=int(step)))
        ):
            variable, type = _term(target), t.integer_of(target.type)
            return (variable, type, step) if isinstance(variable, Variable) and type and step > 0 else None
    return None


def skip_tally(loop: n.Loop, lines: Lines, values: Values) -> None:
    """Comes before the loop, and makes all of its passes at once unless a value is odd or would wrap."""
    test, stepped, added = loop.test, _increment(loop.step), _increment(loop.body)
    if not (stepped and added and isinstance(test, n.Binary) and test.operator in ("<", "<=")) or loop.test_last:
        return
    (counter, counter_type, step), (total, total_type, amount), bound = stepped, added, _term(test.right)
    if _term(test.left) is not counter or total is counter or bound is None or bound is counter or bound is total:
        return
    at, sum, passes = values.name(counter), values.name(total), values.temporary("passes")
    last = values.name(bound) if isinstance(bound, Variable) else str(bound)
    compared = t.integer_of(test.left.type)
    highest = min(counter_type.highest, compared.highest if compared else 0)
    with lines.block(f"if type({at}) is type({last}) is type({sum}) is int and 0 <= {at} < {last} <= {highest - step}"):
        lines.add(f"{passes} = ({last} - {at} - {int(test.operator == '<')}) // {step} + 1")
        with lines.block(f"if {sum} + {passes} * {amount} <= {total_type.highest}"):
            lines.add(f"{at}, {sum} = {at} + {passes} * {step}, {sum} + {passes} * {amount}")
