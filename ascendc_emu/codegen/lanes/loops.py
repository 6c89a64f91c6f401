"""Recognises a loop whose passes may run as lanes, and how each variable from outside it changes in a pass.

This only spares the attempts that cannot succeed. Whether passes are independent is found out as they run.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

if TYPE_CHECKING:
    from ascendc_emu.codegen.module import Definitions

_DEEPEST = 2
"""Of the loops inside one."""
_MOST_LEVELS = 80
_NEVER = n.Launch | n.Throw | n.Delete | n.Destroy | n.Narrow | n.Refuse | n.Try


class Change(NamedTuple):
    """`variable += amount`, or with a `sign` of -1, `variable -= amount`."""

    variable: Variable
    sign: int
    amount: n.Expression


class Plan(NamedTuple):
    counters: list[Change]
    """What the loop's step does. Nothing else changes these variables."""
    sums: dict[n.Node, Change]
    """The statements that add to a variable which the loop uses in no other way."""
    declared: set[Variable]


def in_register(variable: Variable) -> bool:
    return t.is_scalar(variable.type) and not variable.address_taken and not variable.key


def _unconverted(node: n.Expression) -> n.Expression:
    """Without the conversions that keep every bit."""
    while isinstance(node, n.Convert) and (
        node.type.bare is node.operand.type.bare or _is_wide(node.type, node.operand.type)
    ):
        node = node.operand
    return node


def _is_wide(type: t.Type, than: t.Type) -> bool:
    wide, narrow = t.integer_of(type), t.integer_of(than)
    return bool(wide and narrow and wide.bits >= narrow.bits)


def _change(node: n.Expression) -> Change | None:
    if not (isinstance(node, n.Assign) and isinstance(node.target, n.Use) and in_register(node.target.variable)):
        return None
    variable, value = node.target.variable, node.value
    if isinstance(value, n.Convert) and _is_wide(value.operand.type, variable.type):
        value = value.operand
    if variable.type.bare is t.BOOL or not (isinstance(value, n.Binary) and value.operator in ("+", "-")):
        return None
    before = _unconverted(value.left)
    if isinstance(before, n.Previous) or (isinstance(before, n.Use) and before.variable is variable):
        return Change(variable, 1 if value.operator == "+" else -1, value.right)
    return None


def _effects(node: n.Expression) -> Iterator[n.Expression]:
    if isinstance(node, n.Sequence):
        for each in (*node.effects, node.result):
            yield from _effects(each)
    elif isinstance(node, n.Convert) and node.type is t.VOID:
        yield from _effects(node.operand)
    else:
        yield node


def _uses(node: n.Node) -> Counter[Variable]:
    return Counter(each.variable for each in n.walk(node) if isinstance(each, n.Use))


def _depth(node: n.Node) -> int:
    inner = (_depth(child) for child in n.children(node) if isinstance(child, n.Statement))
    return isinstance(node, n.Loop) + max(inner, default=0)


def nests_too_deeply(node: n.Node) -> bool:
    """Each branch of a chain of `else if` is indented further in this text, and Python allows 99 indents."""
    level = [node]
    for _ in range(_MOST_LEVELS):
        level = [child for each in level for child in n.children(each)]
        if not level:
            return False
    return True


def _may_skip_the_rest(node: n.Node) -> bool:
    if isinstance(node, n.Jump | n.Return):
        return not isinstance(node, n.Jump) or node.kind == "continue"
    return any(_may_skip_the_rest(child) for child in n.children(node) if isinstance(child, n.Statement))


class Survey:
    """Of the functions of one module."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._callable: dict[Function, bool] = {}
        self._plans: dict[n.Loop, Plan | None] = {}

    def can_call(self, function: Function | n.Expression) -> bool:
        """A native needs `[[lanes]]`: it has a form for arrays, or its result depends on its arguments alone."""
        if not isinstance(function, Function):
            return False
        if function not in self._callable:
            self._callable[function] = False
            defined = self._definitions.function(function)
            body = defined and defined.body
            on_numbers = all(t.is_arithmetic(function.passed_as(each)) for each in function.type.parameters)
            suits = not (self._gives_up(body) or nests_too_deeply(body)) if body else on_numbers
            self._callable[function] = suits and (body is not None or "lanes" in function.attributes)
        return self._callable[function]

    def _gives_up(self, node: n.Node | None) -> bool:
        """Whether lanes that get here are all but sure to meet something that they cannot do."""
        match node:
            case None:
                return False
            case n.Block():
                for each in node.statements:
                    if self._gives_up(each):
                        return True
                    if _may_skip_the_rest(each):
                        break
                return False
            case n.If() | n.Conditional():
                return self._gives_up(node.test) or (self._gives_up(node.then) and self._gives_up(node.otherwise))
            case n.Switch():
                return self._gives_up(node.value)
            case n.Binary(operator="&&" | "||"):
                return self._gives_up(node.left)
            case n.Call() if node.virtual or not self.can_call(node.function):
                return True
        return isinstance(node, _NEVER) or any(map(self._gives_up, n.children(node)))

    def plan(self, loop: n.Loop) -> Plan | None:
        if loop not in self._plans:
            self._plans[loop] = self._plan(loop)
        return self._plans[loop]

    def _plan(self, loop: n.Loop) -> Plan | None:
        if loop.step is None or loop.test is None or _depth(loop.body) > _DEEPEST or self._gives_up(loop):
            return None
        if nests_too_deeply(loop):
            return None
        steps = list(_effects(loop.step))
        counters = [change for change in map(_change, steps) if change]
        stepped = {change.variable for change in counters}
        if len(stepped) < len(steps) or any(isinstance(each.type.bare, t.Floating) for each in stepped):
            return None
        inside = [*n.walk(loop.test), *n.walk(loop.body)]
        targets = [each.target for each in inside if isinstance(each, n.Assign)]
        if any(isinstance(each, n.Use) and each.variable in stepped for each in targets):
            return None
        for each in (part for change in counters for part in n.walk(change.amount)):
            has_body = isinstance(each, n.Call) and self._has_body(each.function)
            if has_body or isinstance(each, n.Assign) or (isinstance(each, n.Use) and each.variable in stepped):
                return None
        declared = {each.variable for each in inside if isinstance(each, n.Declare)}
        initialized = (each.target for each in inside if isinstance(each, n.Initialize))
        declared |= {each.variable for each in initialized if isinstance(each, n.Use)}
        return Plan(counters, _sums(loop, inside, declared), declared)

    def _has_body(self, function: Function | n.Expression) -> bool:
        return not isinstance(function, Function) or self._definitions.function(function) is not None


def _sums(loop: n.Loop, inside: list[n.Node], declared: set[Variable]) -> dict[n.Node, Change]:
    found: dict[n.Node, Change] = {}
    others = _uses(loop)
    for statement in inside:
        change = _change(statement.expression) if isinstance(statement, n.Evaluate) else None
        if change and change.variable not in declared and t.is_arithmetic(change.variable.type):
            found[statement] = change
            others[change.variable] -= _uses(statement)[change.variable] - _uses(change.amount)[change.variable]
    return {statement: change for statement, change in found.items() if not others[change.variable]}
