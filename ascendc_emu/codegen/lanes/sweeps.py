"""The text of a sweep: many passes of one loop at once. `runtime/sweeps.py` runs it, between ordinary passes.

Its addresses are numbers that only that sweep knows, so none may reach the program as an integer or as bytes.
"""

from __future__ import annotations

from ascendc_emu.codegen.lanes.loops import Plan, in_register
from ascendc_emu.codegen.lanes.statements import LaneModule, LaneWriter
from ascendc_emu.codegen.lanes.values import LaneValues
from ascendc_emu.codegen.numbers import COMPARISONS, stride
from ascendc_emu.codegen.source import Lines
from ascendc_emu.codegen.types import all_fields
from ascendc_emu.codegen.values import Values
from ascendc_emu.diagnostics import NOWHERE
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

_FIRST_WAIT = 32
"""The ordinary passes before a loop's first sweep."""


def _holds_pointer(type: t.Type) -> bool:
    inner = t.innermost(type)
    if isinstance(inner, t.Class):
        return any(_holds_pointer(field.type) for field, _ in all_fields(inner))
    return isinstance(inner, t.Pointer | t.Reference)


class SweepValues(LaneValues):
    """Unlike threads, passes reach the host's objects and tensors, which are Python values and not bytes."""

    def slot(self, type: t.Type) -> str:
        inner = t.innermost(type)
        if isinstance(inner, t.Class) and inner.is_union and _holds_pointer(inner):
            return self.give_up("a pointer in a union")
        return super().slot(type)

    def _load(self, address: str, type: t.Type) -> str:
        if type.qualifiers & t.VOLATILE:
            return self.give_up("a volatile read")
        return self.held(f"b.load(m, {address}, {self._module.types.of(type)})")

    def _store(self, address: str, type: t.Type, value: str) -> None:
        self._lines.add(f"b.store(m, {address}, {self._module.types.of(type)}, {value})")

    def _can_address(self, type: t.Type) -> bool:
        return not isinstance(type.bare, t.FunctionType)

    def address(self, node: n.Expression) -> str:
        found = super().address(node)
        if isinstance(node, n.Member | n.Dereference) and isinstance(node.type.bare, t.Array):
            return self.held(f"b.array_at(m, {found}, {self._module.types.of(node.type)})")
        return found

    def _convert(self, node: n.Convert) -> str:
        source, target = node.operand.type.bare, node.type.bare
        if isinstance(source, t.Pointer) and isinstance(target, t.Pointer):
            recast = t.innermost(source.target) is not t.innermost(target.target)
            if recast and (_holds_pointer(source.target) or _holds_pointer(target.target)):
                return self.give_up("the bytes of a pointer")
            if target.target.space not in ("", "gm", source.target.space):
                return self.give_up("a cast to another memory")
        elif isinstance(target if t.integer_of(source) else source, t.Pointer) and target not in (t.BOOL, t.VOID):
            return self.give_up("a cast between a pointer and an integer")
        return super()._convert(node)

    def _operate(self, node: n.Binary, left: str, right: str) -> str:
        if isinstance(node.right.type.bare, t.Pointer) and node.operator in (*COMPARISONS, "-"):
            self._lines.add(f"b.require_one_object(m, {left}, {right})")
        return super()._operate(node, left, right)

    def _call(self, node: n.Call, this: str = "") -> str:
        return super()._call(node, this) if self._module.survey.can_call(node.function) else self.give_up("a call")

    def _native(self, function: Function, node: n.Call) -> str:
        return f"b.native({self._module.function(function, self._lines.location)}, {self._dtype(node.result)})"


class SweepModule(LaneModule):
    values = SweepValues

    def add_function(self, name: str, lines: Lines) -> None:
        """Nothing is reported from a sweep, so its lines have no place in a call stack."""
        self.module.output.items += [(text, NOWHERE) for text, _ in lines.items]

    def prefix(self, defined: Function) -> str:
        return "sweep_"

    def loop(self, loop: n.Loop, plan: Plan, around: Values) -> tuple[str, list[str], list[str]]:
        """Emit a loop's sweep. The result is its name, the variables around it that it changes, and what else it needs."""
        return _write_sweep(loop, plan, self, around)


class _LoopValues(SweepValues):
    """For the loop's own text, which also sees the variables of the function around it."""

    def __init__(self, lanes: LaneModule, lines: Lines, plan: Plan) -> None:
        super().__init__(lanes, lines)
        self._declared = plan.declared
        self.given: dict[str, n.Use | n.Self] = {}
        """What it uses of that function, by name."""

    def _name(self, variable: Variable) -> str:
        name = super()._name(variable)
        if variable not in self._declared:
            self.given[name] = n.Use(t.referred(variable.type), variable)
        return name

    def address(self, node: n.Expression) -> str:
        if isinstance(node, n.Self):
            self.given["this"] = node
        return super().address(node)

    def _set(self, variable: Variable, value: str) -> None:
        if variable in self._declared:
            super()._set(variable, value)
        else:
            self._lines.add(f"b.require_unchanged(m, {self._name(variable)}, {value})")


class _LoopWriter(LaneWriter):
    values: _LoopValues

    def __init__(self, lanes: LaneModule, plan: Plan) -> None:
        self.lines, self._plan = Lines(), plan
        self.values = _LoopValues(lanes, self.lines, plan)
        self._gathered = {"continue": "finished"}
        self.sums = list(dict.fromkeys(change.variable for change in plan.sums.values()))

    def statement(self, node: n.Node) -> None:
        if change := self._plan.sums.get(node):
            amount = self.values.value(change.amount)
            self.lines.add(f"b.add_to(m, {self.sums.index(change.variable)}, {change.sign}, {amount})")
        else:
            super().statement(node)

    def _return(self, value: n.Expression | None) -> None:
        self.values.give_up("a return")


def _write_sweep(loop: n.Loop, plan: Plan, lanes: LaneModule, around: Values) -> tuple[str, list[str], list[str]]:
    assert loop.test is not None
    module, writer = lanes.module, _LoopWriter(lanes, plan)
    lines, values, types = writer.lines, writer.values, lanes.module.types
    lines.location = around.location
    changed = [*(change.variable for change in plan.counters), *writer.sums]
    counters = set()
    for at, (variable, sign, amount) in enumerate(plan.counters):
        unit = sign * (stride(variable.type) if isinstance(variable.type.bare, t.Pointer) else 1)
        counter = values.value(n.Use(variable.type, variable))
        lines.add(f"{counter} = b.counter(m, {at}, {values.value(amount)}, {unit})")
        counters.add(counter)
    lines.add(f"if (m_out := m.split({values.value(loop.test)})[1]): b.give_up('the end', m_out)")
    lines.add("finished = None")
    writer.statement(loop.body)

    given = {name: node for name, node in values.given.items() if name not in counters}
    name, function, arguments = module.fresh("sweep"), Lines(), []
    with function.block(f"def {name}({', '.join(['b', 'm', *given])})"):
        for each, node in given.items():
            by_value = isinstance(node, n.Use) and in_register(node.variable)
            arguments.append(around.value(node) if by_value else around.address(node))
            function.add(
                f"{each} = b.given({each}, {types.of(node.type)})" if by_value else f"{each} = b.address({each})"
            )
        for text, _ in lines.items:
            function.add(text)
    function.add(f"{name}.wait, {name}.types = {_FIRST_WAIT}, [{', '.join(types.of(each.type) for each in changed)}]")
    lanes.add_function(name, function)
    return name, [around.name(each) for each in changed], arguments
