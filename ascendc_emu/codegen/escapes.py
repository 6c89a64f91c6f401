"""Finds the local variables and temporaries whose address may be kept somewhere, so that it could be used after they have ended."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

Target = tuple[Variable | n.Temporary | None, bool]
"""A variable, a temporary or with None `*this`, and whether what it points to is meant and not the variable itself."""

_THIS: Target = None, True


class Escapes:
    def __init__(self, definition: Callable[[Function], Function | None]) -> None:
        self._definition = definition
        self._kept: dict[Function, set[Target]] = {}
        self._results: set[Target] = set()
        """The variables that are returned with no copy, and so live on in the caller."""
        self._arguments: set[object] = set()
        """What is handed to a function that keeps it. A temporary that is bound in any other way may live longer."""

    def objects(self, function: Function) -> set[Variable | n.Temporary]:
        """A temporary counts only if it has no destructor, which would run after it has ended."""
        return {
            each
            for each, is_indirect in self._kept_by(function) - self._results
            if each and not is_indirect and not getattr(t.innermost(each.type), "is_native", False)
            if (not each.key if isinstance(each, Variable) else each in self._arguments and not each.destructor)
        }

    def _kept_by(self, function: Function) -> set[Target]:
        """Everything whose address the function stores or returns, or hands to one that does."""
        if function not in self._kept:
            kept = self._kept[function] = set()
            aliases: dict[Variable, set[Target]] = {}
            for node in n.walk(function.body) if function.body else ():
                if isinstance(node, n.Declare):
                    aliases.setdefault(node.variable, set()).update(_aims(node.value))
                else:
                    kept.update(self._kept_at(node))
            pending = list(kept)
            for variable, is_indirect in pending:
                more = aliases.get(variable, set()) - kept if isinstance(variable, Variable) and is_indirect else set()
                kept |= more
                pending += more
        return self._kept[function]

    def _kept_at(self, node: n.Node) -> Iterator[Target]:
        if isinstance(node, n.Return) and isinstance(node.value, n.Retype) and node.value.category == n.PRVALUE:
            self._results.update(_holders(node.value))
        if isinstance(node, (n.Assign, n.Initialize, n.Return)) and node.value:
            yield from _aims(node.value)
        elif isinstance(node, (n.Aggregate, n.Elements)):
            for value in node.values:
                yield from _aims(value)
        elif isinstance(node, n.Call) and isinstance(node.function, Function) and not node.function.header:
            given = [set(_aims(each)) for each in node.arguments]
            receiver = set(_holders(node.object)) if node.object else set()
            if (receiver or any(given)) and (callee := self._definition(node.function)):
                kept = self._kept_by(callee)
                yield from receiver if _THIS in kept else ()
                for parameter, targets in zip(callee.parameters, given, strict=False):
                    if (parameter, True) in kept:
                        self._arguments.update(target for target, _ in targets)
                        yield from targets


def _aims(node: n.Expression) -> Iterator[Target]:
    """What a pointer or the binding of a reference leads to."""
    match node:
        case n.Address() | n.Bind():
            yield from _holders(node.operand)
        case n.Use() if isinstance(node.type.bare, t.Pointer):
            yield node.variable, True
        case n.Convert() | n.Retype():
            yield from _aims(node.operand)
        case n.Binary() if isinstance(node.type.bare, t.Pointer):
            yield from _aims(node.left)
        case n.Conditional():
            yield from _aims(node.then)
            yield from _aims(node.otherwise)


def _holders(node: n.Expression) -> Iterator[Target]:
    """What an lvalue is a part of."""
    match node:
        case n.Use():
            yield node.variable, isinstance(node.variable.type, t.Reference)
        case n.Temporary() if isinstance(node.type.bare, t.Class):
            yield node, False
        case n.Self():
            yield _THIS
        case n.Member() if not isinstance(node.field.type, t.Reference):
            yield from _holders(node.object)
        case n.Retype():
            yield from _holders(node.operand)
        case n.Dereference():
            yield from _aims(node.pointer)
