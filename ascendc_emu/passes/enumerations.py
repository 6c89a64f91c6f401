"""Enumerations."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes import constants, declarations, expressions, lookup, type_ids
from ascendc_emu.passes.entities import EnumEntity
from ascendc_emu.passes.scopes import Scope


def declare(node: s.EnumSpecifier, scope: Scope) -> t.Type:
    underlying = type_ids.resolve(node.underlying, scope).bare if node.underlying else t.INT
    if not isinstance(underlying, t.Integer):
        raise CompileError(f"'{underlying}' cannot underlie an enumeration", node.location)
    name = node.name.text if node.name else f"(enumeration at line {node.location.line})"
    enum = lookup.table(scope).tags.get(name)
    if not isinstance(enum, EnumEntity) or (enum.enumerators and node.body):
        enum = EnumEntity(name, scope.home, underlying, node.scoped)
        if node.name:
            declarations.enter_tag(scope, name, enum, node.location)
    scope.defined[node] = enum
    if node.body:
        _define(enum, node, node.body, scope)
    return enum


def _define(enum: EnumEntity, node: s.EnumSpecifier, body: s.Braces, scope: Scope) -> None:
    inside = Scope(scope)
    number = -1
    for enumerator in parser.parse("enumerators", body, lookup.Oracle(inside)):
        number += 1
        if enumerator.value:
            number = constants.integer(expressions.analyse(enumerator.value, inside), inside, enumerator.location)
        if not node.underlying and not node.scoped and not enum.underlying.lowest <= number <= enum.underlying.highest:
            enum.underlying = t.UNSIGNED if 0 <= number < 1 << 32 else t.LONG if number < 1 << 63 else t.SIZE
        enum.enumerators[enumerator.name] = number
        inside.names[enumerator.name] = t.Value(number, enum.underlying)
        enum.scope.names[enumerator.name] = t.Value(number, enum)
        if not node.scoped:
            declarations.enter(scope, enumerator.name, t.Value(number, enum), enumerator.location)
