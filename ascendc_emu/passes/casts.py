"""Explicit conversions."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    bases,
    classes,
    constants,
    conversions,
    device_rules,
    expressions,
    function_values,
    initialization,
    lookup,
    placed,
    special_members,
    type_ids,
    variables,
)
from ascendc_emu.passes.entities import BracedList, Callee, ClassEntity
from ascendc_emu.passes.scopes import Scope


def functional(type: t.Type, initializer: s.Initializer, scope: Scope, location: Location) -> n.Expression:
    return functional_values(
        type, expressions.analyse_all(initializer.arguments, scope), initializer.form, scope, location
    )


def functional_cast(node: s.FunctionalCast, scope: Scope) -> n.Expression:
    values = expressions.analyse_all(node.initializer.arguments, scope)
    type = variables.deduced_class(node.type, values, node.initializer.form, scope) or type_ids.resolve(
        node.type, scope
    )
    return functional_values(type, values, node.initializer.form, scope, node.location)


def functional_values(
    type: t.Type, values: list[n.Expression], form: str, scope: Scope, location: Location
) -> n.Expression:
    if form == "()" and len(values) == 1 and not isinstance(values[0], BracedList):
        return cast("", type, values[0], scope, location)
    if type.bare is t.VOID:
        return n.Convert(t.VOID, n.Constant(t.INT, 0))
    return initialization.from_values(type, values, form, scope, location)


def cast(kind: str, type: t.Type, value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """`kind` is `static_cast` and so on, or empty for a C cast."""
    bare = type.bare
    if isinstance(value, Callee):
        value = function_values.of_type(value, type, scope) or function_values.required(value, scope)
    if bare is t.VOID:
        return n.Convert(t.VOID, expressions.discarded(value, scope, location))
    if isinstance(bare, t.Reference):
        return _to_reference(kind, bare, value, scope, location)
    if not t.is_scalar(bare) or not t.is_scalar(t.decayed(value.type)):
        if kind in ("", "static_cast"):
            by_number = isinstance(bare, t.Enum) and not conversions.by_conversion_function(value, bare, scope, True)
            if by_number and t.is_arithmetic((number := conversions.to_builtin(value, scope, location)).type):
                return conversions.cast_scalar(number, bare)
            return initialization.direct(type, [value], scope, location)
    elif kind == "dynamic_cast":
        return _dynamic(conversions.value_of(value), bare, scope, location)
    elif _allows(kind, t.decayed(value.type), bare) or (
        kind != "reinterpret_cast" and conversions.implicit(value, bare, scope)
    ):
        device_rules.check_cast(t.decayed(value.type), bare, scope, location)
        if (
            t.integer_of(bare)
            and (offset := offset_from_null(conversions.value_of(value), scope, location)) is not None
        ):
            return constants.number(offset, bare)
        result = conversions.cast_scalar(value, bare)
        if isinstance(result, n.Convert):
            result.explicit = True
        return placed.in_global_memory(result, scope, location)
    raise CompileError(
        f"{kind or 'a cast'} cannot convert '{value.type}' to '{type}'", location, code="compile-conversion"
    )


def _dynamic(pointer: n.Expression, type: t.Type, scope: Scope, location: Location) -> n.Expression:
    source = pointer.type.bare
    if not (
        isinstance(source, t.Pointer) and isinstance(type, t.Pointer) and isinstance(source.target.bare, ClassEntity)
    ):
        raise CompileError(f"dynamic_cast cannot convert '{source}' to '{type}'", location, code="compile-conversion")
    if conversions.base_distance(source.target, type.target) is not None:
        return conversions.cast_scalar(pointer, type)
    if not classes.complete(source.target.bare, location).virtuals and not source.target.bare.header:
        raise CompileError(f"dynamic_cast needs a class with a virtual function, not '{source.target}'", location)
    if type.target.bare is not t.VOID:
        classes.require_complete(type.target, location)
    return n.Convert(type, pointer, checked=True)


def offset_from_null(pointer: n.Expression, scope: Scope, location: Location) -> int | None:
    """The address of a member that is reached from a null pointer, as in `offsetof`. None for any other."""
    offset, node = 0, pointer
    while isinstance(node.type.bare, t.Pointer) and not isinstance(node, n.Constant):
        if isinstance(node, n.Binary) and isinstance(node.type, t.Pointer) and constants.is_constant(node.right):
            step = constants.integer(node.right, scope, location) * layout.size_of(node.type.target)
            offset, node = offset + (step if node.operator == "+" else -step), node.left
        elif isinstance(node, n.Convert):
            node = node.operand
        elif isinstance(node, n.Address):
            node = node.operand
            while isinstance(node, n.Member) and isinstance(owner := node.object.type.bare, t.Class):
                offset, node = offset + dict(owner.ancestors())[node.field.owner] + node.field.offset, node.object
            if not isinstance(node, n.Dereference):
                return None
            node = node.pointer
        else:
            return None
    return offset if isinstance(node, n.Constant) and isinstance(node.type, t.Pointer) else None


def _allows(kind: str, source: t.Type, target: t.Type) -> bool:
    pointers = [each for each in (source, target) if isinstance(each, t.Pointer) or each is t.NULLPTR]
    if not pointers:
        return kind in ("", "static_cast") or source is target
    if len(pointers) == 1:
        return (
            kind in ("", "reinterpret_cast") and t.integer_of(target if pointers[0] is source else source) is not None
        )
    if kind != "static_cast" or not (isinstance(source, t.Pointer) and isinstance(target, t.Pointer)):
        return True
    return source.target.bare is t.VOID or conversions.base_distance(target.target, source.target) is not None


def _to_reference(
    kind: str, reference: t.Reference, value: n.Expression, scope: Scope, location: Location
) -> n.Expression:
    target, category = reference.target, n.XVALUE if reference.rvalue else n.LVALUE
    distances = conversions.base_distance(value.type, target), conversions.base_distance(target, value.type)
    if kind == "reinterpret_cast" and 0 not in distances:
        distances = None, None
    if distances[0] is not None or (distances[1] is not None and kind != "dynamic_cast"):
        value = conversions.materialize(value, scope, location)
        if distances[1] and isinstance(target.bare, ClassEntity) and target.bare.holds_bases:
            value = n.Dereference(
                target, conversions.cast_scalar(n.Address(value.type.pointer(), value), target.pointer())
            )
        return conversions.retype(bases.holder(value, target, location), target, category)
    if kind == "static_cast" or (not kind and value.category == n.PRVALUE):
        bound = conversions.convert(value, reference, scope, location)
        assert isinstance(bound, n.Bind)
        return conversions.retype(bound.operand, target, category)
    if value.category == n.PRVALUE:
        raise CompileError(f"{kind} cannot convert a temporary to '{reference}'", location)
    classes.require_complete(target, location)
    address: n.Expression = n.Convert(
        target.pointer(), conversions.address_of(value, value.type.pointer()), kind == "dynamic_cast"
    )
    if kind == "dynamic_cast":
        address = _or_bad_cast(address, scope, location)
    return conversions.retype(n.Dereference(target, address), target, category)


def _or_bad_cast(pointer: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """Without the standard headers nothing can name the exception, so any value does."""
    known = lookup.forced(lookup.member(lookup.member(scope.unit.root, "std"), "bad_cast"))
    type = known if isinstance(known, t.Type) else t.NULLPTR
    failure = n.Throw(
        t.VOID, initialization.default(type, scope, location), special_members.destructor(type, scope, location)
    )
    held = n.Use(pointer.type, Variable("cast", pointer.type, location))
    checked = n.Conditional(pointer.type, n.Convert(t.BOOL, held), held, failure)
    return n.Sequence(pointer.type, [n.Initialize(t.VOID, held, pointer)], checked)
