"""Names for the parts of an object that has none itself: structured bindings, and the members of anonymous unions."""

from __future__ import annotations

from functools import partial, reduce

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import (
    calls,
    classes,
    constants,
    conversions,
    declarations,
    expressions,
    lookup,
    operators,
    overloads,
    templates,
    variables,
)
from ascendc_emu.passes.entities import Binding, BracedList, ClassEntity, Given, Lazy, Template, Written
from ascendc_emu.passes.scopes import Scope
from ascendc_emu.records import replace


def _hidden_static(node: s.Declaration, declarator: s.Declarator, scope: Scope) -> s.Name:
    """Declare a variable of static storage, under a name that no program can write."""
    scope.unit.clock += 1
    name = s.Name([s.Part(f"(unnamed {scope.unit.number}.{scope.unit.clock})")])
    declarator = replace(declarator, name=name, bindings=None)
    name.location = declarator.location = node.location
    variables.declare_static(Written([], node, declarator, scope), name)
    return name


def _name_members(whole: n.Expression, scope: Scope, location: Location) -> None:
    cls, owner = whole.type.bare, None if isinstance(whole, n.Use) and whole.variable.key else scope.body
    assert isinstance(cls, ClassEntity)
    for name, path in classes.data_members(cls).items():
        declarations.enter(scope, name, Binding(reduce(expressions.field_of, path, whole), owner), location)


def declare_union(type: t.Type, scope: Scope, location: Location) -> list[n.Statement]:
    whole, statements = variables.hidden_variable("anonymous", type, n.Zero(type), scope, location)
    _name_members(whole, scope, location)
    return statements


def declare_static_union(node: s.Declaration, scope: Scope) -> None:
    name = _hidden_static(node, s.Declarator(None, s.KnownType(scope.defined[node.type])), scope)
    _name_members(expressions.analyse(name, scope), scope, node.location)


def _tuple_size(cls: ClassEntity, scope: Scope, location: Location) -> int | None:
    template = lookup.member(lookup.member(scope.unit.root, "std"), "tuple_size")
    instance = templates.instantiate(template, [cls], scope, location) if isinstance(template, Template) else None
    if not isinstance(instance, ClassEntity) or not classes.try_complete(instance).is_complete:
        return None
    value = expressions.named(lookup.forced(lookup.member(instance, "value")), s.Name([s.Part("value")]), scope)
    return constants.integer(value, scope, location)


def _get(whole: n.Expression, index: int, scope: Scope, location: Location) -> n.Expression:
    member = getattr(lookup.member(whole.type, "get"), "candidates", None)
    candidates = member or lookup.by_argument("get", [whole.type])
    explicit: list[Given] = [n.Constant(t.SIZE, index)]
    object, arguments = (whole, []) if member else (None, [whole])
    best = overloads.resolve("get", candidates, explicit, object, arguments, scope, location)
    return conversions.materialize(calls.finish(best, scope, location), scope, location)


def _parts(whole: n.Expression, names: list[s.Name], scope: Scope) -> list[n.Expression]:
    bare, location = whole.type.bare, names[0].location
    if isinstance(bare, t.Array):
        parts = operators.elements(whole, location)
    elif not isinstance(bare, ClassEntity):
        raise CompileError(f"cannot take '{bare}' apart", location)
    elif (count := _tuple_size(bare, scope, location)) is not None:
        parts = [_get(whole, index, scope, location) for index in range(count)]
    else:
        parts = [expressions.field_of(whole, field) for owner, _ in bare.ancestors() for field in owner.fields]
    if len(parts) != len(names):
        raise CompileError(f"'{bare}' has {len(parts)} elements, not {len(names)}", location)
    return parts


def declare_local(written: Written, names: list[s.Name], values: list[n.Expression] | None) -> list[n.Statement]:
    scope, declarator = written.scope, written.declarator
    location = names[0].location
    if "static" in written.declaration.specifiers:
        raise CompileError("a structured binding cannot be static before C++20", location)
    if values is None:
        values = expressions.analyse_all(declarator.initializer.arguments, scope) if declarator.initializer else []
    if len(values) == 1 and isinstance(values[0], BracedList):
        values = values[0].items
    if len(values) != 1:
        raise CompileError("a structured binding needs one initialiser", location)
    by_value_array = isinstance(values[0].type.bare, t.Array) and not isinstance(declarator.type, s.ReferenceType)
    type = values[0].type if by_value_array else variables.declared_type(declarator.type, values, "=", scope, location)
    whole, statements = variables.hidden_variable("binding", type, values[0], scope, location)
    for name, part in zip(names, _parts(whole, names, scope), strict=True):
        if isinstance(part, (n.Call, n.Temporary)):
            part, more = variables.hidden_variable(
                "element", variables.forwarding_reference(part), part, scope, location
            )
            statements += more
        declarations.enter(scope, name.text, Binding(part, scope.body), name.location)
    return statements


def declare_static(written: Written, names: list[s.Name]) -> None:
    scope = written.scope
    whole = _hidden_static(written.declaration, written.declarator, scope)

    def part(index: int) -> Binding:
        found = _parts(expressions.analyse(whole, scope), names, scope)[index]
        return Binding(conversions.retype(found, found.type, n.LVALUE), None)

    for index, name in enumerate(names):
        declarations.enter(scope, name.text, Lazy(partial(part, index), name.location, is_type=False), name.location)
