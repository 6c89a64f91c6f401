"""Partial ordering: one pattern covers another if it matches the other with stand-ins for its parameters.

A stand-in equals nothing else: it is a class, a template or a number of its own, and no C++ integer holds that number.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

from ascendc_emu.diagnostics import NOWHERE, CompileError, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import classes, deduction, lookup, packs, templates, type_ids
from ascendc_emu.passes.entities import (
    FIRST_STAND_IN,
    ClassEntity,
    FunctionTemplate,
    Given,
    Specialization,
    StandIn,
    Template,
)
from ascendc_emu.passes.scopes import Scope

_ANY, _UNKNOWN = "(any)", "(unknown)"
"""The second stands for what is computed from a parameter, such as `typename T::type` or `N + 1`."""

_numbers = itertools.count(FIRST_STAND_IN, 2)
"""The even ones are for parameters, and the odd ones unknown."""


def _class(name: str, scope: Scope) -> ClassEntity:
    cls = classes.new_class(name, scope.unit.root, NOWHERE)
    cls.started = cls.is_complete = True
    cls.size, cls.scope.names[name] = 1, cls
    return cls


def _stand_in(parameter: s.Parameter, scope: Scope) -> t.Argument:
    if parameter.is_template:
        return Template("class", _ANY, [s.Parameter("", None, pack=True)], scope, None, NOWHERE)
    if parameter.type is None:
        return _class(_ANY, scope)
    try:
        type = type_ids.resolve(parameter.type, scope).bare
    except (CompileError, Unsupported):  # As for `auto`.
        type = t.Enum(_ANY, t.INT, scoped=True)
    return t.Value(next(_numbers), type)


def stand_ins(parameters: Sequence[s.Parameter], parent: Scope, pack_length: int = 1) -> Scope:
    """A scope that binds each parameter to a stand-in."""
    scope = templates.scope_with(parameters, {}, parent)
    for index, parameter in enumerate(parameters):
        items = tuple(_stand_in(parameter, scope) for _ in range(pack_length if parameter.pack else 1))
        scope.names[templates.name_of(parameter, index)] = t.Pack(items) if parameter.pack else items[0]
    return scope


def _for_all(parameters: Sequence[s.Parameter], parent: Scope, holds: Callable[[Scope], bool]) -> bool:
    """A pack may have any length, and only another pack matches all of these."""
    lengths = (1, 0, 2) if any(each.pack for each in parameters) else (1,)
    try:
        return all(holds(stand_ins(parameters, parent, length)) for length in lengths)
    except CompileError:
        return False


def _evaluated(node: s.Node, scope: Scope) -> Given:
    """A type or a template argument, with an unknown in place of each part that the stand-ins cannot give."""
    try:
        found = templates.evaluate(node, scope)
        if not isinstance(found, n.Expression) or not any(isinstance(each, StandIn) for each in n.walk(found)):
            return found
        if isinstance(found, StandIn):
            return found
    except (CompileError, Unsupported):
        pass
    if isinstance(node, (s.QualifiedType, s.PointerType)) and isinstance(
        inner := _evaluated(node.inner, scope), t.Type
    ):
        if isinstance(node, s.PointerType):
            return inner.pointer()
        return inner.qualified(type_ids.qualifier_bits(node.qualifiers))
    if isinstance(node, s.NamedType) and (written := node.name.parts[-1].arguments):
        try:
            template = lookup.find(node.name, scope)
            if isinstance(template, Template) and template.kind == "class":
                arguments = [_evaluated(*each) for each in packs.flatten(written, scope)]
                return templates.instantiate_class(template, arguments, NOWHERE)
        except (CompileError, Unsupported):
            pass
    return _class(_UNKNOWN, scope) if isinstance(node, s.Type) else StandIn(t.INT, next(_numbers) + 1)


def _is_unknown(argument: object) -> bool:
    if isinstance(argument, t.Value):
        return isinstance(argument.value, int) and argument.value >= FIRST_STAND_IN and argument.value % 2 == 1
    return isinstance(argument, ClassEntity) and argument.simple_name == _UNKNOWN


def _alike(first: object, second: object) -> bool:
    """Equal but for unknowns."""
    if first == second or _is_unknown(first) or _is_unknown(second):
        return True
    if isinstance(first, t.Qualified) and isinstance(second, t.Qualified):
        return first.qualifiers == second.qualifiers and _alike(first.bare, second.bare)
    if isinstance(first, t.Pointer) and isinstance(second, t.Pointer):
        return _alike(first.target, second.target)
    if isinstance(first, ClassEntity) and isinstance(second, ClassEntity) and first.template:
        return first.template is second.template and _all_alike(*map(templates.own_arguments, (first, second)))
    return False


def _all_alike(first: Sequence[t.Argument], second: Sequence[t.Argument]) -> bool:
    return len(first) == len(second) and all(map(_alike, first, second))


def _arguments(template: Template, pattern: list[s.Node], scope: Scope) -> list[t.Argument]:
    return templates.converted(template, [_evaluated(*each) for each in packs.flatten(pattern, scope)])


def specialization_covers(template: Template, general: Specialization, special: Specialization) -> bool:
    def matches(scope: Scope) -> bool:
        actuals = _arguments(template, special.pattern, scope)
        matching = deduction.Deduction(general.parameters, general.scope)
        matching.match_list(general.pattern, actuals)
        return _all_alike(_arguments(template, general.pattern, matching.substituting()), actuals)

    if special not in general.covers:
        general.covers[special] = _for_all(special.parameters, special.scope, matches)
    return general.covers[special]


def _top_level_removed(pattern: s.Node) -> s.Node:
    if isinstance(pattern, s.PackExpansion):
        return s.PackExpansion(_top_level_removed(pattern.pattern))
    pattern = pattern.inner if isinstance(pattern, s.ReferenceType) else pattern
    return pattern.inner if isinstance(pattern, s.QualifiedType) else pattern


def function_covers(general: FunctionTemplate, special: FunctionTemplate, count: int) -> bool:
    """Whether `general` accepts whatever `special` does, in a call with `count` arguments."""
    if (special, count) not in general.covers:
        general.covers[special, count] = _for_all(
            special.parameters, special.written.scope, lambda scope: _function_covers(general, special, count, scope)
        )
    return general.covers[special, count]


def _function_covers(general: FunctionTemplate, special: FunctionTemplate, count: int, scope: Scope) -> bool:
    matching = deduction.Deduction(general.parameters, general.written.scope)
    patterns = [_top_level_removed(each) for each in deduction.parameter_patterns(general.syntax)]
    others = [_top_level_removed(each) for each in deduction.parameter_patterns(special.syntax)]
    trailing_pack = bool(patterns) and isinstance(patterns[-1], s.PackExpansion)
    if others and isinstance(others[-1], s.PackExpansion) and not trailing_pack:
        return False
    pairs: list[tuple[s.Node, t.Type]] = []
    for index, other in enumerate(others[:count]):
        if not patterns:
            return False
        pattern = patterns[min(index, len(patterns) - 1)]
        if isinstance(other, s.PackExpansion) and not isinstance(pattern, s.PackExpansion):
            return False
        for actual in [_evaluated(*each) for each in packs.flatten([other], scope)][:1]:
            if not isinstance(actual, t.Type):
                return False
            if isinstance(pattern, s.PackExpansion):
                deduction.Deduction(general.parameters, general.written.scope).match(pattern.pattern, actual)
            else:
                matching.match(pattern, actual)
                pairs.append((pattern, actual))
    deduced = matching.substituting()
    for pattern, actual in pairs:
        own = _evaluated(pattern, deduced)
        if not isinstance(own, t.Type) or not _alike(own.bare, actual.bare):
            return False
    return True
