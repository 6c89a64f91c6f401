"""Finds, in one unit, the counterpart of something from another: a launch names its kernel in the host's terms."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Location, Unsupported
from ascendc_emu.ir import types as t
from ascendc_emu.passes import functions, lookup, templates
from ascendc_emu.passes.entities import Candidate, ClassEntity, EnumEntity, FunctionEntity, StaticVariable, Template
from ascendc_emu.passes.scopes import ClassScope, Namespace, Scope
from ascendc_emu.passes.unit import Unit


def translate(argument: t.Argument, unit: Unit, location: Location) -> t.Argument:
    """A template argument as `unit` knows it."""

    def again(inner: t.Argument) -> t.Argument:
        return translate(inner, unit, location)

    def again_type(inner: t.Type) -> t.Type:
        found = again(inner)
        assert isinstance(found, t.Type)
        return found

    def member(home: Scope, name: str) -> object:
        found = lookup.member(owner(home.home), name) if name else owner(home.home)
        if found is None:
            raise Unsupported(f"'{name}' is a kernel's template argument, but device code cannot name it", location)
        return lookup.forced(found)

    def owner(home: Scope) -> object:
        if isinstance(home, Namespace):
            return member(home.parent, home.name) if home.parent else unit.root
        return again(home.cls) if isinstance(home, ClassScope) else None

    match argument:
        case t.Pack():
            return t.Pack(tuple(map(again, argument.items)))
        case t.Value():
            return t.Value(again(argument.value), again_type(argument.type))
        case t.Qualified():
            return again_type(argument.bare).qualified(argument.qualifiers)
        case t.Pointer():
            return again_type(argument.target).pointer()
        case t.Reference():
            return again_type(argument.target).reference(argument.rvalue)
        case t.Array():
            return again_type(argument.element).array(argument.count)
        case ClassEntity(template=Template() as template):
            own = again(template)
            assert isinstance(own, Template)
            return templates.instantiate(own, list(map(again, templates.own_arguments(argument))), unit.root, location)
        case ClassEntity() | EnumEntity():
            return member(argument.home, argument.simple_name)
        case Template():
            return member(argument.scope, argument.name)
        case StaticVariable():
            return member(argument.home, argument.name)
    return argument


def translate_function(
    function: FunctionEntity, other: Candidate, unit: Unit, location: Location
) -> FunctionEntity | None:
    """`other`, which is of `unit`, with the template arguments of `function`, or None if it cannot take them."""
    if isinstance(other, FunctionEntity):
        return None if function.template else other
    if not function.template:
        return None
    arguments = [translate(each, unit, location) for each in templates.flat(list(function.own_arguments.values()))]
    try:
        return functions.specialized(other, arguments, location)
    except CompileError:
        return None
