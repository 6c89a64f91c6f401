"""Recognises a counted loop that only calls natives marked `[[batched]]`, so that the library can run many passes at once.

The body is emitted a second time, ahead of the loop, with the counter an array of all its values. The library does as
many passes as it can prove independent, perhaps none, and the loop itself does the rest.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ascendc_emu.codegen.counting import counter_of, is_plain
from ascendc_emu.codegen.source import Lines
from ascendc_emu.codegen.values import Values
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable


def _fixed_loop(node: n.Statement) -> tuple[Variable, range, n.Statement] | None:
    """The counter, its values and the body of an inner loop that is the same in every pass."""
    found = counter_of(node) if isinstance(node, n.Block) else None
    type = found and t.integer_of(found.variable.type)
    if not (found and type and isinstance(found.start, n.Constant) and isinstance(found.bound, n.Constant)):
        return None
    fits = found.start.value >= 0 and found.bound.value + found.step <= type.highest
    return (
        (found.variable, range(int(found.start.value), int(found.bound.value), found.step), found.body)
        if fits
        else None
    )


def _flattened(node: n.Statement) -> Iterator[n.Statement]:
    if isinstance(node, n.Block) and not _fixed_loop(node):
        for each in node.statements:
            yield from _flattened(each)
    else:
        yield node


def _uncopied(node: n.Expression) -> n.Expression:
    """The library must see which register it is given."""
    if isinstance(node, n.Temporary) and not node.destructor:
        return _uncopied(node.value) if isinstance(node.type.bare, t.Class) else node
    return (
        _uncopied(node.operand) if isinstance(node, (n.Copy, n.Bind)) and isinstance(node.type.bare, t.Class) else node
    )


def _names_object(node: n.Expression) -> bool:
    """A variable, perhaps reinterpreted."""
    if isinstance(node, n.Use):
        return isinstance(node.type.bare, t.Class)
    if isinstance(node, n.Dereference):
        return _names_object(node.pointer)
    return isinstance(node, (n.Bind, n.Retype, n.Convert, n.Address)) and _names_object(node.operand)


class BatchedLoop:
    def __init__(self, counter: Variable, bound: n.Expression, body: n.Statement) -> None:
        self._counter, self._bound, self._statements = counter, bound, list(_flattened(body))
        self._varying = {counter}
        self._calls: list[tuple[Function, n.Statement]] = []

    @classmethod
    def of(cls, block: n.Block) -> BatchedLoop | None:
        """If the block is just such a loop."""
        found = counter_of(block)
        if found is None or found.step != 1:
            return None
        loop = cls(found.variable, found.bound, found.body)
        fits = all(map(loop._admit, loop._statements)) and loop._calls and loop._is_invariant(found.bound)
        return loop if fits else None

    def _is_invariant(self, node: n.Expression) -> bool:
        """The body changes nothing but what it passes by reference."""
        if isinstance(node, n.Use):
            variable = node.variable
            fixed = is_plain(variable) or (bool(variable.key) and variable.type.const) or variable.constant is not None
            return fixed and variable not in self._varying
        parts = [child for child in n.children(node) if isinstance(child, n.Expression)]
        divides = isinstance(node, n.Binary) and node.operator in "/%" and not isinstance(node.right, n.Constant)
        pure = isinstance(node, (n.Constant, n.Convert, n.Binary, n.Unary, n.Retype)) and not divides
        return pure and all(map(self._is_invariant, parts))

    def _suits_arrays(self, node: n.Expression) -> bool:
        """Whether its Python text also works on an array of integers."""
        if self._is_invariant(node):
            return True
        integer, is_pointer = t.integer_of(node.type), isinstance(node.type.bare, t.Pointer)
        if isinstance(node, n.Use):
            return node.variable in self._varying
        if isinstance(node, n.Binary):
            is_arithmetic = node.operator in "+-*" and (is_pointer or t.integer_of(node.left.type) is not None)
            return is_arithmetic and self._suits_arrays(node.left) and self._suits_arrays(node.right)
        if isinstance(node, n.Convert) and is_pointer and isinstance(node.operand.type.bare, t.Pointer):
            return self._suits_arrays(node.operand)
        widens = isinstance(node, n.Convert) and integer is not None and integer.bits >= 16
        return (
            isinstance(node, n.Convert)
            and widens
            and bool(t.integer_of(node.operand.type))
            and self._suits_arrays(node.operand)
        )

    def _admit_call(self, node: n.Expression, statement: n.Statement) -> bool:
        if not (isinstance(node, n.Call) and isinstance(node.function, Function) and node.object is None):
            return False
        if node.function.is_constructor:
            return bool(node.function.owner and node.function.owner.is_native and not node.arguments)
        if not (node.function.header and "batched" in node.function.attributes):
            return False
        self._calls.append((node.function, statement))
        return all(
            _names_object(each)
            or (isinstance(each, n.Bind) and isinstance(each.operand, n.Use))
            or self._suits_arrays(each)
            for each in map(_uncopied, node.arguments)
        )

    def _admit(self, statement: n.Statement) -> bool:
        if inner := _fixed_loop(statement):
            return all(map(self._admit, _flattened(inner[2])))
        match statement:
            case n.Declare(variable=variable, value=value) if not variable.key and not variable.destructor:
                if isinstance(variable.type.bare, t.Class):
                    return self._admit_call(value, statement)
                if not self._is_invariant(value):
                    self._varying.add(variable)
                return is_plain(variable) and self._suits_arrays(value)
            case n.Evaluate(expression=n.Assign(target=target, value=value)):
                return _names_object(target) and self._admit_call(_uncopied(value), statement)
            case n.Evaluate(expression=call):
                return self._admit_call(call, statement)
        return False

    def emit(self, lines: Lines, values: Values) -> None:
        """The counter has its first value, and is left at that of the first pass that remains."""
        module, counter, batch = values.module, values.name(self._counter), values.temporary("batch")
        natives = "".join(f"{module.function(function, each.location)}, " for function, each in self._calls)
        planner = module.define(self, "planner", lambda: f"link.batch_planner({natives})")
        integer, location = t.integer_of(self._counter.type), lines.location
        assert integer is not None

        def text(node: n.Expression) -> str:
            if not isinstance(node, n.Call) or not isinstance(node.function, Function) or node.function.is_constructor:
                return values.value(node)
            arguments = "".join(f", {values.value(_uncopied(each))}" for each in node.arguments)
            return f"{module.function(node.function, lines.location)}.batched({batch}{arguments})"

        def add(statements: Iterable[n.Statement]) -> None:
            for statement in statements:
                lines.location = values.location = statement.location if statement.location.file else location
                if any(statement is each for _, each in self._calls):
                    lines.add(module.sites.mark(lines.location))
                match statement:
                    case n.Block() if inner := _fixed_loop(statement):
                        with lines.block(f"for {values.name(inner[0])} in {inner[1]!r}"):
                            add(_flattened(inner[2]))
                    case n.Declare():
                        lines.add(f"{values.name(statement.variable)} = {text(statement.value)}")
                    case n.Evaluate(expression=n.Assign(target=target, value=value)):
                        lines.add(f"{batch}.write({values.value(target)}, {text(_uncopied(value))})")
                    case n.Evaluate():
                        lines.add(text(statement.expression))

        with lines.block(f"if {batch} := {planner}({counter}, {values.value(self._bound)}, {integer.highest})"):
            with lines.block(f"with {batch} as {counter}"):
                add(self._statements)
            lines.location = values.location = location
            lines.add(f"{counter} = {batch}.next_pass")
