"""A module that finds what code generation would find, and writes next to nothing.

That is a function or a variable that is needed and not defined, and a function that nests deeper than Python allows.
"""

from __future__ import annotations

from ascendc_emu.codegen.module import Definitions, Module
from ascendc_emu.codegen.values import ORDINARY, Variant
from ascendc_emu.diagnostics import Location
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

_UNWRITTEN = "unwritten"
_SAFE_LEVELS = 30
"""Of one expression. Each becomes a few pairs of parentheses, and Python allows 200."""
_SAFE_BLOCKS = 16
"""Python allows 20, and a function or a statement may add a few of its own."""
_MOST_BLOCKS: dict[type, int] = {n.Loop: 2, n.Try: 2, n.Switch: 1}
_ENDING = (n.Temporary, n.Destroy, n.Delete, n.Throw)


class DryRun(Module):
    """A function that may nest too deeply is written after all, so that Python judges it."""

    def __init__(self, definitions: Definitions, followed: set[Function]) -> None:
        """`followed` holds the functions that need no second look, and gets more."""
        super().__init__(definitions)
        self._followed = followed

    def function(self, function: Function, location: Location, variant: Variant = ORDINARY) -> str:
        if function in self._followed:
            return _UNWRITTEN
        self._followed.add(function)
        defined = self.definitions.function(function)
        if defined is None and function.header:
            self.arguments({name: each for name, each in function.arguments.items() if _names_something(each)})
        elif defined is None or defined.body is None or self._statement(defined.body, defined.location) > _SAFE_BLOCKS:
            super().function(function, location)
        else:
            self.functions.append(defined)
        return _UNWRITTEN

    def _statement(self, node: n.Node, location: Location) -> float:
        """Follow all that it needs. The result is at least the number of Python's blocks that it nests."""
        location = node.location if node.location.file else location
        if isinstance(node, n.Declare) and node.variable.destructor:
            self.function(node.variable.destructor, location)
        own, inner = _own_blocks(node), 0.0
        for child in n.children(node):
            if not isinstance(child, n.Expression):
                is_link = isinstance(node, n.If) and child is node.otherwise and _is_branch(child)
                inner = max(inner, self._statement(child, location) - own * is_link)
            elif self._expression(child, location) > _SAFE_LEVELS:
                inner = _SAFE_BLOCKS + 1
        return own + inner

    def _expression(self, expression: n.Node, location: Location) -> int:
        """Follow all that it needs, and count its levels."""
        level, count = [expression], 0
        while level:
            below = []
            for node in level:
                if isinstance(node, n.Use):
                    if node.variable.key and not node.variable.constant:
                        self.variable(node.variable)
                    continue
                if isinstance(node, n.Call):
                    self._call(node, location)
                elif isinstance(node, n.FunctionAddress):
                    (self.launcher if node.function.is_kernel else self.function)(node.function, location)
                elif isinstance(node, _ENDING) and node.destructor:
                    self.function(node.destructor, location)
                elif isinstance(node, (n.Zero, n.Copy)) and isinstance(node.type.bare, t.Class):
                    self.install_virtuals(node.type.bare)
                below += n.children(node)
            level, count = below, count + 1
        return count

    def _call(self, node: n.Call, location: Location) -> None:
        function = node.function
        if isinstance(function, Function) and not node.virtual:
            if function.is_constructor and function.owner:
                self.install_virtuals(function.owner)
            self.function(function, location)


def _names_something(argument: t.Argument) -> bool:
    return isinstance(argument, t.Value) and isinstance(argument.value, (Function, Variable))


def _own_blocks(node: n.Node) -> float:
    """A branch only indents, which Python allows five times as often. Up to four links of an else-if chain nest."""
    if isinstance(node, n.Block):
        declared = (each.variable for each in node.statements if isinstance(each, n.Declare))
        ends = any(each.address_taken or not t.is_scalar(each.type) for each in declared)
        return ends + any(isinstance(each, n.Label) for each in node.statements)
    if isinstance(node, n.If):
        return 0.8
    return _MOST_BLOCKS.get(node.__class__, 0)


def _is_branch(node: n.Node | None) -> bool:
    while isinstance(node, n.Block) and len(node.statements) == 1:
        node = node.statements[0]
    return isinstance(node, n.If)
