"""A constant expression may name an object that is no constant if it reads nothing of it, as `array.size()` does."""

from __future__ import annotations

import copy
from collections.abc import Iterator

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import classes, constants, conversions, functions
from ascendc_emu.passes.entities import ClassEntity, FunctionEntity


class _Replacer:
    def __init__(self, expression: n.Expression) -> None:
        targets = (each.target for each in n.walk(expression) if isinstance(each, n.Initialize))
        self._own: set[Variable] = {each.variable for each in targets if isinstance(each, n.Use)}
        self.types: set[t.Type] = set()
        """The classes inside what was replaced, and the scalars that a pointer or a reference could reach there."""

    def _is_foreign(self, node: n.Expression) -> bool:
        while isinstance(node, (n.Member, n.Retype)):
            node = node.object if isinstance(node, n.Member) else node.operand
        if isinstance(node, n.Use):
            return node.variable not in self._own and not constants.is_constant(node)
        return isinstance(node, n.Self)

    def _note(self, type: t.Type) -> None:
        inner = t.innermost(type)
        if inner not in self.types:
            self.types.add(inner)
            for owner, _ in classes.try_complete(inner).ancestors() if isinstance(inner, ClassEntity) else ():
                self.types.add(owner)
                for field in owner.fields:
                    if not t.is_scalar(field.type):
                        self._note(t.referred(field.type))

    def visit(self, node: n.Expression, is_bound: bool = False) -> n.Expression:
        is_scalar = t.is_scalar(node.type)
        if (is_bound or not is_scalar) and self._is_foreign(node):
            self._note(node.type)
            blank = constants.number(0, node.type) if is_scalar else n.Zero(node.type.bare)
            return conversions.retype(n.Temporary(node.type, blank, None), node.type, node.category)
        made = copy.copy(node)
        for name, value in vars(node).items():
            if isinstance(value, n.Expression):
                setattr(made, name, self.visit(value, isinstance(node, n.Bind)))
            elif isinstance(value, list):
                setattr(made, name, [self.visit(each) for each in value])
        return made


def _reached(expression: n.Expression) -> Iterator[n.Node]:
    pending: list[n.Node] = [expression]
    seen: set[FunctionEntity] = set()
    while pending:
        for node in n.walk(pending.pop()):
            yield node
            if isinstance(node, n.Call) and isinstance(node.function, FunctionEntity) and node.function not in seen:
                seen.add(node.function)
                defined = functions.definition(node.function)
                pending += [defined.body] if defined and defined.body else []


def _may_read(node: n.Node, types: set[t.Type]) -> bool:
    if not isinstance(node, n.Expression) or not t.is_scalar(node.type):
        return False
    if isinstance(node, n.Member) and node.field.owner in types:
        return True
    is_indirect = isinstance(node, n.Use) and isinstance(node.variable.type, t.Reference)
    return (is_indirect or isinstance(node, n.Dereference)) and node.type.bare in types


def replaced(expression: n.Expression) -> n.Expression:
    """The expression with a blank object in place of each such one. If it may read them, the expression itself."""
    replacer = _Replacer(expression)
    made = replacer.visit(expression)
    if not constants.is_constant(made) or any(_may_read(node, replacer.types) for node in _reached(made)):
        return expression
    return made
