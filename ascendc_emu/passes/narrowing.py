"""Marks the implicit conversions that can cut a count or a stride short on its way into the shipped API.

The value wraps as C++ says, so a check inside the API function would see only what is left of it.
"""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import conversions, packs
from ascendc_emu.passes.entities import FunctionEntity
from ascendc_emu.passes.scopes import Scope

_LANGUAGE_HEADERS = ("std/", "libc/")


def _is_api(header: str, scope: Scope) -> bool:
    return bool(header) and not header.startswith(_LANGUAGE_HEADERS) and not scope.shipped and scope.unit.side != "host"


def _may_cut(source: n.Expression, converted: n.Expression) -> bool:
    narrow = converted.type.bare
    if not isinstance(narrow, t.Integer) or narrow is source.type.bare:
        return False
    source = conversions.value_of(source)
    wide = t.integer_of(source.type)
    if wide is None or not 1 < narrow.bits < wide.bits:
        return False
    return not (isinstance(source, n.Constant) and -(1 << narrow.bits - 1) <= source.value < 1 << narrow.bits)


def arguments(
    function: FunctionEntity, sources: Sequence[n.Expression], converted: list[n.Expression], scope: Scope
) -> list[n.Expression]:
    """An element's value is left alone: only a parameter of a fixed type is a count."""
    for at, (source, written) in enumerate(zip(sources, function.syntax.parameters, strict=False)):
        if (
            _may_cut(source, converted[at])
            and _is_api(function.header, scope)
            and packs.mentioned(written.type).isdisjoint(function.arguments)
        ):
            subject = f"argument {at + 1} of {function.qualified_name.rpartition('::')[2]} ({written.name})"
            converted[at] = n.Narrow(converted[at].type.bare, conversions.value_of(source), subject)
    return converted


def field(target: t.Field, source: n.Expression, converted: n.Expression, scope: Scope) -> n.Expression:
    if not _is_api(target.owner.header, scope) or target.owner.arguments or not _may_cut(source, converted):
        return converted
    subject = f"{target.owner.template_name.rpartition('::')[2]}::{target.name}"
    return n.Narrow(converted.type.bare, conversions.value_of(source), subject)
