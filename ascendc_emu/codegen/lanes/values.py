"""Expressions for all lanes at once, one operation to a line.

A scalar is a NumPy scalar if it is the same in every lane, and otherwise an array. A pointer is its integer address.
A class, an array and a variable whose address is taken lie in a slot of bytes, of which each lane has its own copy.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ascendc_emu.codegen.lanes.loops import in_register
from ascendc_emu.codegen.numbers import COMPARISONS, stride
from ascendc_emu.codegen.source import Lines, identifier
from ascendc_emu.codegen.types import all_fields, holds_value
from ascendc_emu.codegen.values import Values
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

if TYPE_CHECKING:
    from ascendc_emu.codegen.lanes.statements import LaneModule

_MOST_UNROLLED = 256
_BYTE = t.FUNDAMENTAL["unsigned char"]


def _leaves(type: t.Type, offset: int = 0) -> Iterator[tuple[t.Type, int]]:
    """The scalars that make up an object, each with its offset."""
    bare = type.bare
    if isinstance(bare, t.Array):
        for index in range(bare.count or 0):
            yield from _leaves(bare.element, offset + index * layout.size_of(bare.element))
    elif not isinstance(bare, t.Class):
        yield bare, offset
    elif bare.is_union or any(field.width for field, _ in all_fields(bare)):
        yield from _leaves(_BYTE.array(layout.size_of(bare)), offset)
    else:
        for field, at in all_fields(bare):
            yield from _leaves(field.type, offset + at)


def _shift(source: t.Type, target: t.Type) -> int:
    """From an object to its base, or the other way."""
    for derived, base, sign in (source.bare, target.bare, 1), (target.bare, source.bare, -1):
        if isinstance(derived, t.Class) and isinstance(base, t.Class) and derived.distance_to(base):
            return sign * dict(derived.ancestors())[base]
    return 0


def _is_opaque(type: t.Type) -> bool:
    inner = t.innermost(type)
    if not isinstance(inner, t.Class):
        return isinstance(inner, t.FunctionType)
    return inner.is_native or bool(inner.virtuals) or any(_is_opaque(field.type) for field, _ in all_fields(inner))


class LaneValues:
    def __init__(self, lanes: LaneModule, lines: Lines) -> None:
        self._lanes = lanes
        self._module = lanes.module
        self._lines = lines
        self._names: dict[Variable, str] = {}
        self._targets: list[tuple[n.Expression, str | None]] = []
        """Of the assignments that are being written: the target, and its address unless it is in a register."""
        self._count = 0

    def temporary(self) -> str:
        self._count += 1
        return f"t_{self._count}"

    def held(self, text: str) -> str:
        self._lines.add(f"{(name := self.temporary())} = {text}")
        return name

    def give_up(self, what: str) -> str:
        return self.held(f"b.give_up({what!r}, m)")

    def slot(self, type: t.Type) -> str:
        if _is_opaque(type):
            return self.give_up(f"an object of type {type}")
        return self.held(f"b.slot({self._module.fresh('slot')!r}, {layout.size_of(type)})")

    def split(self, test: n.Expression) -> tuple[str, str]:
        """The masks of the lanes for which it holds, and of the others."""
        value, names = self.value(test), (self.temporary(), self.temporary())
        self._lines.add(f"{names[0]}, {names[1]} = m.split({value})")
        return names

    def _dtype(self, type: t.Type) -> str:
        number = t.integer_of(type) or (type.bare if isinstance(type.bare, t.Floating) else t.LONG)
        return self._module.define(("dtype", number), "dtype", lambda: f"{self._module.types.of(number)}.dtype")

    def _constant(self, type: t.Type, value: int | float) -> str:
        text = f"{self._dtype(type)}.type({int(value) if isinstance(value, int) else f'float({str(value)!r})'})"
        return self._module.define(text, "constant", lambda: text)

    # ---- Variables and memory

    def _name(self, variable: Variable) -> str:
        if variable not in self._names:
            self._names[variable] = f"l_{identifier(variable.name)}_{self.temporary()}"
        return self._names[variable]

    def bind(self, variable: Variable, text: str) -> None:
        """Start a variable with a scalar's value or an object's address. Only the lanes active here can see it."""
        if variable.destructor:
            self.give_up("a destructor")
        if t.is_scalar(variable.type) and not in_register(variable):
            text = self._spilled(variable.type, text)
        self._lines.add(f"{self._name(variable)} = {text}; {self._name(variable)}_scope = m")

    def declare(self, variable: Variable, value: n.Expression) -> None:
        if variable.key:
            self.give_up("a static local")
        else:
            self.bind(variable, self.value(value))

    def _spilled(self, type: t.Type, value: str) -> str:
        self._store(slot := self.slot(type), type, value)
        return slot

    def _load(self, address: str, type: t.Type) -> str:
        return self.held(f"b.load(m, {address}, {self._dtype(type)}, {type.space!r})")

    def _store(self, address: str, type: t.Type, value: str) -> None:
        self._lines.add(f"b.store(m, {address}, {self._dtype(type)}, {type.space!r}, {value})")

    def _moved(self, address: str, offset: int) -> str:
        return self.held(f"{address} + {offset}") if offset else address

    def _copy(self, target: str, source: str, type: t.Type) -> None:
        leaves = list(islice(_leaves(type), _MOST_UNROLLED + 1))
        if len(leaves) > _MOST_UNROLLED or _is_opaque(type):
            self.give_up(f"a copy of {type}")
            return
        for leaf, offset in leaves:
            self._store(self._moved(target, offset), leaf, self._load(self._moved(source, offset), leaf))

    def _field(self, node: n.Member) -> str:
        if node.field.width:
            return self.give_up("a bit-field")
        return self._moved(self._part(node.object, node.field.owner), node.field.offset)

    def _outside(self, node: n.Expression) -> str:
        """The address of something that ordinary generated code owns."""
        values = Values(self._module)
        values.location = self._lines.location
        return self.held(f"b.address({values.address(node)})")

    def _part(self, node: n.Expression, type: t.Type) -> str:
        """The address of an object's part of this type."""
        return self._moved(self.address(node), _shift(node.type, type))

    def _can_address(self, type: t.Type) -> bool:
        return not _is_opaque(type)

    def address(self, node: n.Expression) -> str:
        if not self._can_address(node.type):
            return self.give_up(f"an object of type {node.type}")
        match node:
            case n.Use() if node.variable.key and not node.variable.constant:
                return self._outside(node)
            case n.Use() if not node.variable.constant and not in_register(node.variable):
                return self._name(node.variable)
            case n.String():
                return self._outside(node)
            case n.Self():
                return "this"
            case n.Dereference():
                return self.value(node.pointer)
            case n.Member():
                place = self._field(node)
                return self._load(place, node.field.type) if isinstance(node.field.type, t.Reference) else place
            case n.Call() if isinstance(node.result, t.Reference):
                return self._call(node)
            case n.Retype() | n.Bind():
                return self._part(node.operand, t.referred(node.type))
            case n.Conditional() if node.category != n.PRVALUE:
                return self._choose(node, addresses=True)
            case n.Sequence():
                self.effect(*node.effects)
                return self.address(node.result)
            case n.Assign() if not node.postfix:
                return self._assign(node)[1] or self.address(node.target)
            case n.Temporary():
                return self.give_up("a destructor") if node.destructor else self.address(node.value)
        if holds_value(node.type):
            return self._spilled(node.type, self.value(node))
        self.build(node, slot := self.slot(node.type))
        return slot

    def build(self, node: n.Expression, target: str) -> None:
        """Initialise what is at an address."""
        type = node.type.bare
        if holds_value(type) or isinstance(node, n.Bind):
            self._store(target, t.NULLPTR if isinstance(node, n.Bind) else type, self.value(node))
        elif isinstance(node, n.Zero):
            self._lines.add(f"b.clear(m, {target}, {layout.size_of(type)})")
        elif (
            isinstance(node, n.Aggregate) and isinstance(type, t.Class) and not any(each.width for each in type.fields)
        ):
            for field, value in zip(type.fields, node.values, strict=True):
                self.build(value, self._moved(target, field.offset))
        elif isinstance(node, n.Elements) and isinstance(node.count, n.Constant):
            self._elements(node, int(node.count.value), target)
        elif isinstance(node, n.Call) and isinstance(node.function, Function) and node.function.is_constructor:
            self._call(node, target)
        elif isinstance(node, n.Call):
            self._copy(target, self._call(node), type)
        elif isinstance(node, n.Conditional) and node.category == n.PRVALUE:
            self._copy(target, self._choose(node, addresses=True), type)
        elif isinstance(node, n.Copy):
            self._copy(target, self._part(node.operand, type), type)
        elif isinstance(node, n.Use | n.Sequence | n.Retype | n.Temporary | n.Member | n.Dereference | n.Self):
            self._copy(target, self.address(node), type)
        else:
            self.give_up(node.__class__.__name__)

    def _elements(self, node: n.Elements, count: int, target: str) -> None:
        size = layout.size_of(node.element)
        self._lines.add(f"b.clear(m, {target}, {count * size})")
        for index, value in enumerate(node.values):
            self.build(value, self._moved(target, index * size))
        if node.filler:
            with self._lines.block(f"for {(at := self.temporary())} in range({len(node.values)}, {count})"):
                self.build(node.filler, self.held(f"{target} + {at} * {size}"))

    # ---- Values

    def effect(self, *nodes: n.Expression) -> None:
        for node in nodes:
            self.value(node)

    def value(self, node: n.Expression) -> str:
        """A name that holds a scalar's value, or the address of anything else."""
        if isinstance(node, n.Address):
            return self.address(node.operand)
        if isinstance(node, n.Bind) or not holds_value(node.type):
            return self.address(node)
        match node:
            case n.Constant():
                return self._constant(node.type, node.value)
            case n.Use() if node.variable.constant:
                return self.value(node.variable.constant)
            case n.Use() if in_register(node.variable):
                return self._name(node.variable)
            case n.Use() | n.Member() | n.Dereference():
                return self._load(self.address(node), node.type)
            case n.Previous():
                target, address = self._targets[-1]
                return self._load(address, target.type) if address else self.value(target)
            case n.Retype():
                return self.value(node.operand)
            case n.Temporary():
                return self.value(node.value)
            case n.Convert():
                return self._convert(node)
            case n.Unary():
                operand = self.value(node.operand)
                return self.held(f"{operand} == 0" if node.operator == "!" else f"{node.operator}{operand}")
            case n.Binary():
                return self._logical(node) if node.operator in ("&&", "||") else self._binary(node)
            case n.Conditional():
                return self._choose(node, addresses=False)
            case n.Sequence():
                self.effect(*node.effects)
                return self.value(node.result)
            case n.Assign():
                return self._assign(node)[0]
            case n.Initialize():
                self._initialize(node.target, node.value)
                return "None"
            case n.Call():
                result = self._call(node)
                return self._load(result, node.type) if isinstance(node.result, t.Reference) else result
        return self.give_up(node.__class__.__name__)

    def _initialize(self, target: n.Expression, value: n.Expression) -> None:
        if isinstance(target, n.Use):
            self.declare(target.variable, value)
        else:
            self.build(value, self._field(target) if isinstance(target, n.Member) else self.address(target))

    def _convert(self, node: n.Convert) -> str:
        source, target, value = node.operand.type.bare, node.type.bare, self.value(node.operand)
        if isinstance(source, t.Pointer) and isinstance(target, t.Pointer):
            return (
                self.give_up("a cast between bases") if node.checked or _shift(source.target, target.target) else value
            )
        if t.VOID in (source, target) or self._dtype(source) == self._dtype(target):
            return value
        if target is t.BOOL:
            return self.held(f"{value} != 0")
        if isinstance(source, t.Floating) and t.integer_of(target):
            return self.held(f"b.truncate({value}, {self._dtype(target)})")
        return self.held(f"{value}.astype({self._dtype(target)})")

    def _binary(self, node: n.Binary) -> str:
        if isinstance(node.left.operand if isinstance(node.left, n.Convert) else node.left, n.Previous):
            right, left = self.value(node.right), self.value(node.left)
        else:
            left, right = self.value(node.left), self.value(node.right)
        return self._operate(node, left, right)

    def _operate(self, node: n.Binary, left: str, right: str) -> str:
        operator, operands = node.operator, node.left.type.bare
        integer = t.integer_of(operands)
        if isinstance(operands, t.Pointer) and operator not in COMPARISONS:
            if isinstance(node.right.type.bare, t.Pointer):
                return self.held(f"({left} - {right}) // {stride(operands)}")
            return self.held(f"{left} {operator} {right}.astype({self._dtype(t.LONG)}) * {stride(operands)}")
        if integer and operator in ("/", "%"):
            return self.held(f"b.{'divide' if operator == '/' else 'remainder'}(m, {left}, {right})")
        if integer and operator in ("<<", ">>"):
            right = f"({right} & {integer.bits - 1}).astype({self._dtype(integer)})"
        return self.held(f"{left} {operator} {right}")

    def _logical(self, node: n.Binary) -> str:
        outer, result = self.held("m"), self.held(self.value(node.left))
        with self._lines.block(f"if (m := m.split({result})[{int(node.operator == '||')}])"):
            self._lines.add(f"{result} = {result} {node.operator[0]} {self.value(node.right)}")
        self._lines.add(f"m = {outer}")
        return result

    def _choose(self, node: n.Conditional, addresses: bool) -> str:
        outer, result = self.held("m"), self.held("None")
        for mask, branch in zip(self.split(node.test), (node.then, node.otherwise), strict=True):
            with self._lines.block(f"if (m := {mask})"):
                self._lines.add(f"{result} = m.select({(self.address if addresses else self.value)(branch)}, {result})")
        self._lines.add(f"m = {outer}")
        return result

    def _assign(self, node: n.Assign) -> tuple[str, str | None]:
        """The result, and the target's address unless it is in a register."""
        target = node.target
        if not holds_value(node.type):
            source, place = self._part(node.value, node.type), self.address(target)
            self._copy(place, source, node.type)
            return place, place
        variable = target.variable if isinstance(target, n.Use) and in_register(target.variable) else None
        compound = any(isinstance(each, n.Previous) for each in n.walk(node.value))
        value = "" if compound else self.held(self.value(node.value))
        address = None if variable else self.address(target)
        self._targets.append((target, address))
        before = self.held(self.value(n.Previous(target.type))) if node.postfix else ""
        value = value or self.held(self.value(node.value))
        self._targets.pop()
        if variable:
            self._set(variable, value)
        elif address:
            self._store(address, target.type, value)
        return before or value, address

    def _set(self, variable: Variable, value: str) -> None:
        name = self._name(variable)
        self._lines.add(f"{name} = {value} if m is {name}_scope else m.select({value}, {name})")

    def _call(self, node: n.Call, this: str = "") -> str:
        function = node.function
        if isinstance(function, n.Expression) or node.virtual:
            return self.give_up("an indirect call")
        first = [this] if this else []
        if node.object and function.owner:
            first = [self._part(node.object, function.owner)]
        arguments = "".join(f", {each}" for each in first + [self.value(each) for each in node.arguments])
        defined = self._module.definitions.function(function)
        if defined is None:
            return self.held(f"{self._native(function, node)}(b, m{arguments})")
        name = self._lanes.function(defined)
        return self.held(f"{name}(b, m{arguments})") if name else self.give_up("recursion")

    def _native(self, function: Function, node: n.Call) -> str:
        native = self._module.function(function, self._lines.location)
        pointers = [not t.is_arithmetic(each.type) for each in node.arguments]
        return f"b.native({native}, {function.header!r}, {function.name!r}, {self._dtype(node.result)}, {pointers})"
