"""Initialisation in all its forms. Each function gives a prvalue of the type, or the binding of a reference."""

from __future__ import annotations

from collections import deque

from ascendc_emu.diagnostics import NOWHERE, CompileError, LimitExceeded, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    calls,
    classes,
    conversions,
    device_rules,
    expressions,
    lookup,
    operators,
    overloads,
    special_members,
    templates,
    type_ids,
)
from ascendc_emu.passes.entities import UNTYPED, BracedList, ClassEntity, Template
from ascendc_emu.passes.scopes import Body, Scope

Items = deque[tuple[str, n.Expression]]
"""What is left of a braced list: each item's designator, if it has one, and its value."""


def written(type: t.Type, initializer: s.Initializer, scope: Scope, location: Location) -> n.Expression:
    return from_values(type, expressions.analyse_all(initializer.arguments, scope), initializer.form, scope, location)


def from_values(type: t.Type, values: list[n.Expression], form: str, scope: Scope, location: Location) -> n.Expression:
    only = values[0] if len(values) == 1 else None
    if isinstance(only, BracedList) and not isinstance(type, t.Reference) and form != "()":
        return from_list(type, only, scope, location, explicit=form == "{}")
    if isinstance(only, BracedList) and isinstance(type, t.Reference) and len(only.items) == 1:
        item = only.items[0]
        values = [item] if conversions.base_distance(item.type, type.target) is not None else values
    if form != "=" or isinstance(type.bare, t.Array):
        return direct(type, values, scope, location)
    return conversions.convert(values[0], type, scope, location)


def by_default(value: n.Expression) -> n.Expression:
    """Turn a value-initialisation into a default-initialisation."""
    value.by_default = True
    if isinstance(value, n.Elements) and value.filler:
        by_default(value.filler)
    return value


def default(type: t.Type, scope: Scope, location: Location) -> n.Expression:
    """Value-initialise."""
    bare = type.bare
    if isinstance(bare, t.Reference):
        raise CompileError(f"the reference '{type}' needs an initialiser", location)
    classes.require_complete(bare, location)
    if isinstance(bare, ClassEntity):
        return construct(bare, [], scope, location, explicit=True)
    if isinstance(bare, t.Array):
        if bare.count is None:
            raise CompileError("an array needs a size or an initialiser", location)
        return elements(bare, bare.element, n.Constant(t.SIZE, bare.count), [], scope, location)
    return n.Constant(bare, 0.0 if isinstance(bare, t.Floating) else 0)


def elements(
    type: t.Type, element: t.Type, count: n.Expression, values: list[n.Expression], scope: Scope, location: Location
) -> n.Elements:
    full = isinstance(count, n.Constant) and count.value == len(values)
    filler = None if full else default(element, scope, location)
    plain = isinstance(filler, (n.Constant, n.Zero)) or (isinstance(filler, n.Elements) and filler.filler is None)
    return n.Elements(type, element, count, values, None if plain else filler)


def default_member(field: t.Field, this: n.Expression, scope: Scope) -> n.Expression:
    """The value of a field's default member initialiser, for the object `this`."""
    assert isinstance(field.owner, ClassEntity)
    inside = Scope(field.owner.scope)
    inside.body = Body(scope.body.function if scope.body else None, this)
    initializer = field.owner.initializers[field]
    return written(field.type, initializer, inside, initializer.location)


def direct(
    type: t.Type, values: list[n.Expression], scope: Scope, location: Location, probing: bool = False
) -> n.Expression:
    """Initialise from a parenthesised list. With `probing`, nothing is instantiated for it."""
    if probing:
        scope = expressions.unevaluated_scope(scope)
    bare = type.bare
    if not values:
        return default(type, scope, location)
    if isinstance(bare, ClassEntity):
        return construct(bare, values, scope, location, explicit=True)
    if len(values) > 1:
        raise CompileError(f"too many initialisers for '{type}'", location)
    if isinstance(bare, t.Array):
        return _array_from(bare, values[0], scope, location)
    if bare is t.BOOL:
        return conversions.to_bool(values[0], scope, location)
    conversion = conversions.by_conversion_function(values[0], type, scope, explicit=True)
    return conversion.apply(location) if conversion else conversions.convert(values[0], type, scope, location)


def _is_text_for(array: t.Array, value: n.Expression) -> bool:
    character = t.innermost(value.type)
    return isinstance(value, n.String) and isinstance(array.element, t.Integer) and array.element.size == character.size


def _array_from(array: t.Array, source: n.Expression, scope: Scope, location: Location) -> n.Expression:
    element = t.innermost(array)
    if isinstance(source, n.String) and _is_text_for(array, source):
        data, size = source.value + b"\0", element.size
        codes = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
        values: list[n.Expression] = [conversions.cast_scalar(n.Constant(t.LONG, code), element) for code in codes]
    elif source.type.bare is not array:
        raise CompileError(f"cannot initialise '{array}' from '{conversions.describe(source)}'", location)
    elif source.category == n.PRVALUE:
        return source
    elif not isinstance(element, ClassEntity) or special_members.is_trivial(element, "copy"):
        return n.Copy(array, source)
    else:
        values = [direct(array.element, [item], scope, location) for item in operators.elements(source, location)]
    return _array_of(array, values, scope, location)


def _array_of(array: t.Array, values: list[n.Expression], scope: Scope, location: Location) -> n.Expression:
    count = len(values) if array.count is None else array.count
    if len(values) > count:
        raise CompileError(f"too many initialisers for '{array}'", location)
    return elements(array.element.array(count), array.element, n.Constant(t.SIZE, count), values, scope, location)


def construct(
    cls: ClassEntity, values: list[n.Expression], scope: Scope, location: Location, explicit: bool
) -> n.Expression:
    if len(values) == 1 and values[0].type.bare is cls and values[0].category == n.PRVALUE:
        return values[0]
    candidates = special_members.constructors(classes.complete(cls, location), explicit)
    best = overloads.best_viable(candidates, None, None, values, scope)
    if (
        best is None
        and len(values) == 1
        and (other := conversions.by_conversion_function(values[0], cls, scope, explicit))
    ):
        return other.apply(location)
    best = best or overloads.resolve(cls.name, candidates, None, None, values, scope, location)
    return calls.construction(best, cls, scope, location)


def initializer_list_type(element: t.Type, scope: Scope, location: Location) -> t.Type:
    template = lookup.member(lookup.member(scope.unit.root, "std"), "initializer_list")
    if not isinstance(template, Template):
        raise CompileError("this needs std::initializer_list, which another declaration hides", location)
    found = templates.instantiate(template, [element], scope, location)
    assert isinstance(found, t.Type)
    return found


def _list_element(type: t.Type) -> t.Type | None:
    """The E of `std::initializer_list<E>`."""
    if isinstance(type, ClassEntity) and type.template_name == "std::initializer_list":
        element = type.instance_of[0]
        return element if isinstance(element, t.Type) else None
    return None


def _list_constructor(
    cls: ClassEntity, braces: BracedList, scope: Scope, explicit: bool, user: bool = True
) -> overloads.Viable | None:
    candidates = special_members.constructors(cls, explicit)
    taking_lists = [each for each in candidates if takes_list(each.syntax)] if braces.items else []
    best = overloads.best_viable(taking_lists, None, None, [braces], scope) if taking_lists else None
    if len(braces.items) == 1 and isinstance(braces.items[0], BracedList):
        copies = [each for kind, each in special_members.specials(cls).items() if kind in special_members.COPYING]
        candidates = [each for each in candidates if each not in copies]
    return best or overloads.best_viable(candidates, None, None, braces.items, scope, user)


def takes_list(function: s.FunctionType) -> bool:
    first = type_ids.leaf(function.parameters[0].type) if function.parameters and function.parameters[0].type else None
    return isinstance(first, s.NamedType) and first.name.text == "initializer_list"


def from_list(type: t.Type, braces: BracedList, scope: Scope, location: Location, explicit: bool) -> n.Expression:
    bare, items = type.bare, braces.items
    classes.require_complete(bare, location)
    if element := _list_element(bare):
        values = [conversions.convert(item, element, scope, location) for item in items]
        array = conversions.materialize(_array_of(t.Array(element, None), values, scope, location), scope, location)
        return n.Aggregate(bare, [conversions.value_of(array), n.Constant(t.SIZE, len(values))])
    if isinstance(bare, ClassEntity):
        if len(items) == 1 and conversions.base_distance(items[0].type, bare) is not None:
            return construct(bare, items, scope, location, explicit)
        if not classes.is_aggregate(bare):
            best = _list_constructor(bare, braces, scope, explicit)
            if best is None:
                return construct(bare, items, scope, location, explicit)
            for item, parameter in zip(best.arguments, best.function.type.parameters, strict=False):
                device_rules.check_braces(item, parameter, scope, location)
            return calls.construction(best, bare, scope, location)
    elif isinstance(bare, t.Array):
        if len(items) == 1 and _is_text_for(bare, items[0]):
            return _array_from(bare, items[0], scope, location)
    elif explicit and isinstance(bare, t.Enum) and len(items) == 1 and t.integer_of(items[0].type):
        return conversions.cast_scalar(items[0], bare)
    else:
        return direct(bare, items, scope, location)
    pending = deque(zip(braces.designators, items, strict=True))
    value = _aggregate(bare, pending, scope, location)
    if pending:
        problem = f"no field named '{pending[0][0]}' comes next" if pending[0][0] else "too many initialisers"
        raise CompileError(f"{problem} for '{bare}'", location)
    return value


def _next_part(type: t.Type, pending: Items, scope: Scope, location: Location) -> n.Expression:
    """Initialise one element or field from the next item or, where braces were left out, the next several."""
    item, bare = pending[0][1], type.bare
    if isinstance(item, BracedList):
        whole = True
    elif isinstance(bare, t.Array):
        whole = _is_text_for(bare, item)
    else:
        nested = isinstance(bare, ClassEntity) and classes.is_aggregate(bare)
        whole = not nested or conversions.implicit(item, bare, scope) is not None
    if not whole:
        pending[0] = "", item
        return _aggregate(bare, pending, scope, location)
    device_rules.check_braces(item, type, scope, location)
    return from_values(type, [pending.popleft()[1]], "=", scope, location)


def _elements_from(array: t.Array, pending: Items, scope: Scope, location: Location) -> n.Expression:
    values: dict[int, n.Expression] = {}
    index = 0
    while pending and (pending[0][0].isdigit() or (not pending[0][0] and index != array.count)):
        left, index = len(pending), int(pending[0][0] or index)
        values[index] = _next_part(array.element, pending, scope, location)
        if len(pending) == left or (array.count is not None and index >= array.count):
            raise CompileError(f"too many initialisers for '{array}'", location)
        index += 1
    count = max(values, default=-1) + 1
    if count - len(values) > operators.MOST_ELEMENTS:
        raise LimitExceeded(f"array designators skip more than {operators.MOST_ELEMENTS} elements", location)
    items = [values.get(at) or default(array.element, scope, location) for at in range(count)]
    return _array_of(array, items, scope, location)


def _aggregate(type: t.Type, pending: Items, scope: Scope, location: Location) -> n.Expression:
    if isinstance(type, t.Array):
        return _elements_from(type, pending, scope, location)
    assert isinstance(type, ClassEntity)
    this = n.Use(type, Variable("aggregate", type, location))
    steps: list[n.Initialize] = []
    for part, target in special_members.parts(this):
        part_type = part.type if isinstance(part, t.Field) else part
        if type.is_union and steps:
            break
        if pending and pending[0][0] in ("", part.name):
            value = _next_part(part_type, pending, scope, location)
        elif pending and getattr(type.scope.names.get(pending[0][0]), "path", [None])[0] is part:
            value = _aggregate(part_type.bare, pending, scope, location)  # It names a member of this anonymous one.
        elif isinstance(part, t.Field) and part in type.initializers and not (type.is_union and pending):
            value = default_member(part, this, scope)
        elif type.is_union:
            continue
        else:
            value = from_list(part_type, BracedList(UNTYPED, [], []), scope, location, explicit=False)
        steps.append(n.Initialize(t.VOID, target, value))
    in_place = type.bases or type.is_union or len(steps) != len(type.fields)
    if not in_place and not (type.initializers and any(node is this for step in steps for node in n.walk(step.value))):
        return n.Aggregate(type, [step.value for step in steps])
    return in_steps(this, list(steps))


def in_steps(this: n.Use, steps: list[n.Expression]) -> n.Expression:
    """A prvalue that is made by zeroing a variable and then initialising its parts."""
    start = n.Initialize(t.VOID, this, n.Zero(this.type))
    return n.Sequence(this.type, [start, *steps], conversions.retype(this, this.type, n.PRVALUE))


def list_conversion(braces: BracedList, target: t.Type, scope: Scope, user: bool) -> conversions.Conversion | None:
    """How a braced argument converts to a parameter."""

    def apply(location: Location) -> n.Expression:
        return from_list(target, braces, scope, location, explicit=False)

    element = _list_element(target) or (target.element if isinstance(target, t.Array) else None)
    if element or not isinstance(target, ClassEntity):
        ranks = [conversions.implicit(item, element or target, scope, user) for item in braces.items]
        if None in ranks or (len(ranks) > 1 and not element):
            return None
        room = target.count if isinstance(target, t.Array) else None
        if room is not None and len(ranks) > room:
            return None
        worst = max((each.rank for each in ranks if each), default=conversions.EXACT)
        conversion = conversions.Conversion(worst, apply, room or 0)
        conversion.to_list = _list_element(target) is not None
        return conversion
    if len(braces.items) == 1 and conversions.base_distance(braces.items[0].type, target) is not None:
        return conversions.implicit(braces.items[0], target, scope)
    if not user or not classes.try_complete(target).is_complete:
        return None
    if classes.is_aggregate(target):
        try:
            from_list(target, braces, expressions.unevaluated_scope(scope), NOWHERE, explicit=False)
        except CompileError:
            return None
    elif _list_constructor(target, braces, scope, explicit=False) is None:
        return None
    conversion = conversions.Conversion(conversions.USER, apply)
    conversion.through = target
    return conversion
