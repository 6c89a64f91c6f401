"""Marks the implicit conversions that can cut a count or a stride short on its way into the shipped API.

The value wraps as C++ says, so a check inside the API function would see only what is left of it.
"""

from __future__ import annotations

from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import conversions, packs
from ascendc_emu.passes.entities import FunctionEntity
from ascendc_emu.passes.scopes import Scope

_LANGUAGE_HEADERS = ("std/", "libc/")


def _is_api(header: str, scope: Scope) -> bool:
    return bool(header) and not header.startswith(_LANGUAGE_HEADERS) and not scope.shipped and scope.unit.side != "host"


def _watched(source: n.Expression, converted: n.Expression, subject: str) -> n.Expression:
    source, narrow = conversions.value_of(source), converted.type.bare
    wide = t.integer_of(source.type)
    if wide is None or not isinstance(narrow, t.Integer) or not 1 < narrow.bits < wide.bits:
        return converted
    if isinstance(source, n.Constant) and -(1 << narrow.bits - 1) <= source.value < 1 << narrow.bits:
        return converted
    return n.Narrow(narrow, source, subject)


def argument(
    function: FunctionEntity, index: int, source: n.Expression, converted: n.Expression, scope: Scope
) -> n.Expression:
    """An element's value is left alone: only a parameter of a fixed type is a count."""
    written: list[s.Parameter] = function.syntax.parameters
    if (
        not _is_api(function.header, scope)
        or index >= len(written)
        or packs.mentioned(written[index].type) & function.arguments.keys()
    ):
        return converted
    name = function.qualified_name.rpartition("::")[2]
    return _watched(source, converted, f"argument {index + 1} of {name} ({written[index].name})")


def field(target: t.Field, source: n.Expression, converted: n.Expression, scope: Scope) -> n.Expression:
    if not _is_api(target.owner.header, scope) or target.owner.arguments:
        return converted
    return _watched(source, converted, f"{target.owner.template_name.rpartition('::')[2]}::{target.name}")
