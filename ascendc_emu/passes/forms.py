"""A quick match for the usual partial specialisation, whose arguments are its parameters, constants and class templates.

What such a pattern deduces needs no substitution to be settled. Where it cannot tell, `deduction.py` does.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple, TypeGuard

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes import deduction, lookup, packs, templates
from ascendc_emu.passes.entities import ClassEntity, Given, Specialization, Template
from ascendc_emu.passes.scopes import Scope

Arguments = dict[str, t.Argument]
_DEFAULT = attrgetter("default")


class _Slot(NamedTuple):
    """A parameter of the specialisation."""

    name: str
    kind: type
    type: t.Type | None
    """Of a value."""


class _Form(NamedTuple):
    template: Template
    items: list[_Slot | _Form | t.Type | t.Value]
    pack: str
    """The parameter that takes the rest of the arguments, if one does."""


class _NotUsualError(Exception):
    pass


def are_converted(arguments: tuple[Given, ...], template: Template) -> TypeGuard[tuple[t.Argument, ...]]:
    """Whether they are all there, and each is just what its parameter takes. It may err towards no."""
    if template.slots is None:
        named = {each.name or f"#{at}": each for at, each in enumerate(template.parameters)}
        is_open = bool(named) and (last := template.parameters[-1]).pack and not (last.type or last.is_template)
        slots = [_slot(name, named, template.scope) for name in list(named)[: len(named) - is_open]]
        template.slots = None not in slots and _Form(template, list(filter(None, slots)), "rest" * is_open)
    if not isinstance(template.slots, _Form):
        return False
    _, items, pack = template.slots
    if len(arguments) < len(items) or (len(arguments) > len(items) and not pack):
        return False
    for (_, kind, type), argument in zip(items, arguments, strict=False):  # type: ignore[misc]
        if not isinstance(argument, kind) or (type and argument.type is not type):  # type: ignore[union-attr, arg-type]
            return False
    return not pack or all(map(isinstance, arguments[len(items) :], repeat(t.Type)))


def _slot(name: str, parameters: dict[str, s.Parameter], scope: Scope) -> _Slot | None:
    parameter = parameters.get(name)
    if parameter is None or parameter.pack:
        return None
    if parameter.type is None:
        return _Slot(name, Template if parameter.is_template else t.Type, None)
    type = templates.fixed_type(parameter, list(parameters.values()), scope)
    return _Slot(name, t.Value, type) if type else None


def match(template: Template, specialization: Specialization, actuals: tuple[t.Argument, ...]) -> Arguments | None:
    """The values of the specialisation's parameters for which it has these arguments."""
    if specialization.form is None:
        named = {each.name: each for each in specialization.parameters}
        try:
            specialization.form = _form(template, specialization.pattern, named, specialization.scope)
        except (_NotUsualError, CompileError, Unsupported):
            specialization.form = False
    if isinstance(specialization.form, _Form):
        found: Arguments = {}
        verdict = _matches(specialization.form, actuals, found)
        if verdict is False:
            return None
        if verdict and len(found) == len(specialization.parameters):
            return found
    return deduction.match_specialization(
        template, specialization.parameters, specialization.pattern, specialization.scope, list(actuals)
    )


def _form(template: Template, patterns: list[s.Node], parameters: dict[str, s.Parameter], scope: Scope) -> _Form:
    pack = ""
    if patterns and isinstance(last := patterns[-1], s.PackExpansion):
        rest = parameters.get(packs.plain_name(last.pattern))
        if rest is None or not rest.pack or rest.type or rest.is_template:
            raise _NotUsualError
        patterns, pack = patterns[:-1], rest.name
    return _Form(template, [_item(each, parameters, scope) for each in patterns], pack)


def _item(pattern: s.Node, parameters: dict[str, s.Parameter], scope: Scope) -> _Slot | _Form | t.Type | t.Value:
    if (word := packs.plain_name(pattern)) and (slot := _slot(word, parameters, scope)):
        return slot
    name = pattern.name if isinstance(pattern, s.NamedType) and not pattern.key else pattern
    if isinstance(name, s.Name):
        if name.parts[0].text in parameters or any(each.arguments is not None or each.type for each in name.parts[:-1]):
            raise _NotUsualError
        if (arguments := name.parts[-1].arguments) is not None:
            template = lookup.find(name, scope)
            if not isinstance(template, Template) or template.kind != "class":
                raise _NotUsualError
            return _form(template, arguments, parameters, scope)
    elif not isinstance(pattern, (s.Literal, s.KeywordType)):
        raise _NotUsualError
    fixed = templates.evaluate(pattern, scope)
    if not isinstance(fixed, (t.Type, t.Value)):
        raise _NotUsualError
    return fixed


def _matches(form: _Form, actuals: Sequence[t.Argument], found: Arguments) -> bool | None:
    """None if it cannot tell."""
    template, items, pack = form
    if len(actuals) < len(items):
        return False
    if pack:
        rest = t.Pack(tuple(actuals[len(items) :]))
        if found.setdefault(pack, rest) is not rest and found[pack] != rest:
            return False
    elif len(actuals) > len(items):
        return None if any(map(_DEFAULT, template.parameters)) else False
    for item, actual in zip(items, actuals, strict=False):
        verdict: bool | None
        if isinstance(item, _Slot):
            if not isinstance(actual, item.kind) or (isinstance(actual, t.Value) and actual.type is not item.type):
                return None
            verdict = found.setdefault(item.name, actual) == actual
        elif isinstance(item, _Form):
            is_instance = isinstance(actual, ClassEntity) and actual.template is item.template
            verdict = is_instance and _matches(item, templates.own_arguments(actual), found)  # type: ignore[arg-type]
        elif item == actual:
            continue
        elif isinstance(item, t.Value) and isinstance(actual, t.Value):
            verdict = False if item.value != actual.value else None
        else:
            verdict = False if isinstance(actual, t.Type) else None
        if not verdict:
            return verdict
    return True
