"""Overload resolution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ascendc_emu.diagnostics import NOWHERE, CompileError, Location, Note
from ascendc_emu.frontend import spelling
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import calls, conversions, deduction, functions, ordering
from ascendc_emu.passes.entities import UNTYPED, Candidate, FunctionEntity, FunctionTemplate, Given, StandIn
from ascendc_emu.passes.scopes import Scope


class Viable(NamedTuple):
    function: FunctionEntity
    object: n.Expression | None
    steps: list[conversions.Conversion]
    """The conversion of each argument that was written."""
    arguments: Sequence[n.Expression]
    object_conversion: conversions.Conversion | None


def _consider(
    candidate: Candidate,
    explicit: list[Given] | None,
    object: n.Expression | None,
    arguments: Sequence[n.Expression],
    scope: Scope,
    user: bool,
) -> Viable | str:
    """A viable function, or why the candidate is not one."""
    written = candidate.syntax.parameters
    may_inherit_defaults = isinstance(candidate, FunctionEntity) and not candidate.header
    if len(arguments) < len(written) and not may_inherit_defaults:
        least = sum(not each.pack and each.default is None for each in written)
        if len(arguments) < least:
            return f"it takes at least {least} arguments"
    if len(arguments) > len(written) and not (candidate.syntax.variadic or any(each.pack for each in written)):
        return f"it takes at most {len(written)} arguments"
    try:
        if isinstance(candidate, FunctionTemplate):
            function = functions.specialization(
                candidate, deduction.deduce_call(candidate, explicit, arguments, NOWHERE)
            )
        elif explicit is not None:
            return "it is not a template"
        else:
            function = candidate
    except CompileError as error:
        return "its enable_if condition is false for these types" if "enable_if<false" in str(error) else str(error)
    return _fit(function, object, arguments, scope, user)


def _fit(
    function: FunctionEntity, object: n.Expression | None, arguments: Sequence[n.Expression], scope: Scope, user: bool
) -> Viable | str:
    type = functions.signature(function)
    if None in function.defaults[len(arguments) :] and not function.header:
        functions.take_later_defaults(function)
    missing = function.defaults[len(arguments) :]
    if None in missing or (len(arguments) > len(type.parameters) and not type.variadic):
        return f"it takes {len(type.parameters)} arguments"
    object_conversion = None
    if object is not None and function.owner and not function.is_constructor:
        object_conversion = _object_conversion(object, function)
        if object_conversion is None:
            return f"it cannot be called on a '{object.type}'"
    found = []
    for index, argument in enumerate(arguments):
        if index >= len(type.parameters):
            found.append(calls.ellipsis_conversion(argument, scope))
            continue
        conversion = conversions.implicit(argument, type.parameters[index], scope, user)
        if conversion is None:
            return f"argument {index + 1} is '{conversions.describe(argument)}', not '{type.parameters[index]}'"
        parameter = type.parameters[index]
        if isinstance(parameter, t.Reference) and function.passed_as(parameter) is not parameter:
            conversion.apply = (conversions.implicit(argument, t.referred(parameter), scope) or conversion).apply
        found.append(conversion)
    return Viable(function, object, found, arguments, object_conversion)


def _object_conversion(object: n.Expression, function: FunctionEntity) -> conversions.Conversion | None:
    syntax, is_lvalue = function.syntax, object.category == n.LVALUE
    if object.type.const and not syntax.const and function.name != "~":
        return None
    if (syntax.reference == "&&" and is_lvalue) or (syntax.reference == "&" and not is_lvalue and not syntax.const):
        return None
    conversion = conversions.Conversion(conversions.EXACT, lambda _: object)
    conversion.binding = (syntax.reference == "&" and not is_lvalue, syntax.const and not object.type.const)
    return conversion


def _all_conversions(viable: Viable, with_object: bool) -> list[conversions.Conversion]:
    return [viable.object_conversion, *viable.steps] if with_object and viable.object_conversion else viable.steps


def _left_operand(viable: Viable) -> conversions.Conversion:
    """Against an operator that is no member, an inherited one has to convert its object to the base."""
    if not (viable.object and viable.function.owner and viable.object_conversion):
        return viable.steps[0]
    distance = conversions.base_distance(viable.object.type, viable.function.owner) or 0
    conversion = conversions.Conversion(conversions.STANDARD, viable.object_conversion.apply, distance)
    return conversion if distance else viable.object_conversion


def _is_better(first: Viable, second: Viable) -> bool:
    # An operator's member and non-member candidates differ in where the left operand is.
    with_object = bool(first.object_conversion and second.object_conversion) or len(first.steps) != len(second.steps)
    pairs = zip(_all_conversions(first, with_object), _all_conversions(second, with_object), strict=False)
    orders = [mine.compare(theirs) for mine, theirs in pairs]
    if orders and len(first.steps) != len(second.steps):
        orders[0] = _left_operand(first).compare(_left_operand(second))
    if any(orders):
        return max(orders) <= 0
    mine, theirs = first.function, second.function
    if mine.is_constructor != theirs.is_constructor:  # A deduction guide against a constructor.
        return theirs.is_constructor
    if (mine.template is None) != (theirs.template is None):
        return mine.template is None
    if mine.template and theirs.template:
        count = len(first.steps)
        covered = ordering.function_covers(theirs.template, mine.template, count)
        if covered != ordering.function_covers(mine.template, theirs.template, count):
            return covered
        if covered and (order := _compare_references(mine, theirs, count)):
            return order > 0
    return mine.type.parameters == theirs.type.parameters and _standing(mine) > _standing(theirs)


def _compare_references(first: FunctionEntity, second: FunctionEntity, count: int) -> int:
    """Of templates that are otherwise as special, `T&` goes before `T&&`, and then `const T&` before `T&`."""
    orders = set()
    for pair in zip(first.syntax.parameters[:count], second.syntax.parameters, strict=False):
        types = [each.type for each in pair if isinstance(each.type, s.ReferenceType)]
        ranks = [
            (not each.rvalue, len(each.inner.qualifiers) if isinstance(each.inner, s.QualifiedType) else 0)
            for each in types
        ]
        if len(ranks) == 2 and ranks[0] != ranks[1]:
            orders.add(1 if ranks[0] > ranks[1] else -1)
    return sum(orders)


def _standing(function: FunctionEntity) -> tuple[object, ...]:
    """Among declarations of one signature: the user's own, the most derived class's, the definition, the first."""
    depth = len(function.owner.ancestors()) if function.owner else 0
    redeclared = () if function.has_body else (-function.location.line, function.location.file)
    own = not function.header and (function.has_body or not functions.redeclares_library(function))
    return own, bool(function.header), depth, function.has_body, redeclared


def _best(viable: list[Viable]) -> Viable | None:
    best = viable[0]
    if len(viable) == 1:
        return best
    for other in viable[1:]:
        if _is_better(other, best):
            best = other
    return best if all(other is best or _is_better(best, other) for other in viable) else None


def _traits(argument: Given | None) -> object:
    """All that overload resolution can tell of an argument."""
    if not isinstance(argument, n.Expression):
        return argument
    if isinstance(argument, n.Use):
        return argument.type, argument.category, False
    is_bit_field = isinstance(argument, n.Member) and argument.field.width is not None
    if argument.type is UNTYPED or is_bit_field or isinstance(argument, StandIn):
        return argument
    is_special = isinstance(argument, n.String) or conversions.is_null_constant(argument)
    return argument.type, argument.category, is_special


def _explicit_traits(argument: Given) -> object:
    if isinstance(argument, n.Constant):
        return argument.value, argument.type
    return argument.variable if isinstance(argument, n.Use) else argument


def best_viable(
    candidates: Sequence[Candidate],
    explicit: list[Given] | None,
    object: n.Expression | None,
    arguments: Sequence[n.Expression],
    scope: Scope,
    user: bool = True,
) -> Viable | None:
    """A call like an earlier one goes to the function that won then."""
    given = explicit and tuple(map(_explicit_traits, explicit))
    key = tuple(candidates), given or explicit is None, _traits(object), user, *map(_traits, arguments)
    winners = scope.unit.winners
    if key in winners:
        winner = winners[key]
        known = winner and _fit(winner, object, arguments, scope, user)
        return known if isinstance(known, Viable) else None
    outcomes = [_consider(each, explicit, object, arguments, scope, user) for each in candidates]
    viable = [outcome for outcome in outcomes if isinstance(outcome, Viable)]
    best = _best(viable) if viable else None
    if best or all(_is_settled(each.type.bare) for each in arguments):
        winners[key] = best and best.function
    return best


def _is_settled(type: t.Type) -> bool:
    """Whether an argument that fits no candidate now never will."""
    return type.is_complete if isinstance(type, t.Class) else not isinstance(type, t.Pointer)


def resolve(
    name: str | s.Name,
    candidates: Sequence[Candidate],
    explicit: list[Given] | None,
    object: n.Expression | None,
    arguments: Sequence[n.Expression],
    scope: Scope,
    location: Location,
) -> Viable:
    if best := best_viable(candidates, explicit, object, arguments, scope):
        return best
    outcomes = [_consider(candidate, explicit, object, arguments, scope, True) for candidate in candidates]
    viable = [outcome for outcome in outcomes if isinstance(outcome, Viable)]
    call = f"{name}({', '.join(map(conversions.describe, arguments))})"
    if not viable:
        failed = sorted(zip(candidates, outcomes, strict=True), key=lambda each: str(each[1]).startswith("it takes"))
        notes = [_candidate_note(each, str(reason)) for each, reason in failed]
        raise CompileError(f"no matching function for '{call}'", location, code="compile-no-match", related=notes)
    return _choose(viable, call, location)


def resolve_operator(
    members: Sequence[Candidate],
    others: Sequence[Candidate],
    operands: Sequence[n.Expression],
    scope: Scope,
    location: Location,
) -> Viable | None:
    key = tuple(members), tuple(others), *map(_traits, operands)
    if key in scope.unit.winners:
        winner = scope.unit.winners[key]
        if winner and winner.owner:
            outcomes = [_fit(winner, operands[0], operands[1:], scope, True)]
        else:
            outcomes = [_fit(winner, None, operands, scope, True)] if winner else []
    else:
        outcomes = [_consider(each, None, operands[0], operands[1:], scope, True) for each in members]
        outcomes += [_consider(each, None, None, operands, scope, True) for each in others if each not in members]
    viable = [outcome for outcome in outcomes if isinstance(outcome, Viable)]
    best = _choose(viable, viable[0].function.name, location) if viable else None
    if best or all(_is_settled(each.type.bare) for each in operands):
        scope.unit.winners[key] = best and best.function
    return best


def _choose(viable: list[Viable], call: str, location: Location) -> Viable:
    best = _best(viable)
    if best is None:
        notes = [_candidate_note(each.function, "it matches") for each in viable]
        raise CompileError(f"the call '{call}' is ambiguous", location, code="compile-ambiguous", related=notes)
    return best


def _candidate_note(candidate: Candidate, reason: str) -> Note:
    location = candidate.written.declarator.location
    parameters = ", ".join(
        [*map(spelling.parameter, candidate.syntax.parameters), *["..."] * candidate.syntax.variadic]
    )
    name = candidate.name.strip()
    return Note(location if location.in_user_code else NOWHERE, f"candidate {name}({parameters}): {reason}")
