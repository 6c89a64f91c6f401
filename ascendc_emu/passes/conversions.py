"""Implicit conversions: whether one exists, how it ranks, and the IR that performs it."""

from __future__ import annotations

from collections.abc import Callable

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.names import CONVERSION
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    bases,
    calls,
    classes,
    constants,
    deduction,
    function_values,
    functions,
    initialization,
    lambdas,
    member_pointers,
    overloads,
    special_members,
    templates,
)
from ascendc_emu.passes.entities import (
    CONSTRUCTOR,
    BracedList,
    Callee,
    ClassEntity,
    FunctionEntity,
    FunctionTemplate,
    Overloads,
)
from ascendc_emu.passes.scopes import Scope

EXACT, PROMOTION, STANDARD, USER, ELLIPSIS = range(5)
_TO_VOID, _TO_BOOL, _OTHER_SPACE = 100, 200, 50


class Conversion:
    """Of two with the same rank, the lower `penalty` wins, and then of two references the lower `binding`."""

    def __init__(self, rank: int, apply: Callable[[Location], n.Expression], penalty: float = 0) -> None:
        self.rank = rank
        self.apply = apply
        self.penalty = penalty
        self.binding: tuple[bool, int] | None = None
        self.to_list = False
        """Whether it makes a `std::initializer_list` from braces, which beats whatever else they could make."""
        self.through: object = None
        """The constructor or conversion function that is used."""

    def compare(self, other: Conversion) -> int:
        """Negative if this one is better, and zero if neither is."""
        if self.to_list != other.to_list:
            return -1 if self.to_list else 1
        if self.rank != other.rank:
            return self.rank - other.rank
        if self.through is other.through and self.penalty != other.penalty:
            return -1 if self.penalty < other.penalty else 1
        if self.through is other.through and self.binding and other.binding and self.binding != other.binding:
            return -1 if self.binding < other.binding else 1
        return 0


def value_of(expression: n.Expression) -> n.Expression:
    """Decay an array or a function, and replace a constant variable by its value."""
    if isinstance(expression, n.Use) and expression.variable.constant:
        return expression.variable.constant
    if isinstance(expression.type.bare, (t.Array, t.FunctionType)):
        return address_of(expression, t.decayed(expression.type))
    return expression


def address_of(expression: n.Expression, type: t.Type) -> n.Expression:
    if isinstance(expression, n.Dereference) and not isinstance(expression.type.bare, t.Array):
        return cast_scalar(expression.pointer, type)
    return n.Address(type, escape(expression))


def escape(expression: n.Expression) -> n.Expression:
    """Note that a pointer or a reference to this object is being made."""
    if isinstance(expression, n.Use):
        expression.variable.address_taken = True
    elif isinstance(expression, n.Retype):
        escape(expression.operand)
    elif isinstance(expression, n.Assign):
        escape(expression.target)
    elif isinstance(expression, n.Sequence):
        escape(expression.result)
    elif isinstance(expression, n.Conditional):
        escape(expression.then)
        escape(expression.otherwise)
    return expression


def retype(expression: n.Expression, type: t.Type, category: str = "") -> n.Expression:
    category = category or expression.category
    if type is expression.type and category == expression.category:
        return expression
    node = n.Retype(type, expression)
    node.category = category
    return node


def materialize(expression: n.Expression, scope: Scope, location: Location) -> n.Expression:
    if expression.category != n.PRVALUE:
        return expression
    return n.Temporary(expression.type, expression, special_members.destructor(expression.type, scope, location))


def cast_scalar(expression: n.Expression, type: t.Type) -> n.Expression:
    """A prvalue of a scalar type, with no check that the language allows it."""
    value, type = value_of(expression), type.bare
    source = value.type.bare
    if isinstance(source, t.MemberPointer) and isinstance(type, t.MemberPointer) and source is not type:
        return member_pointers.converted(value, source, type)
    if isinstance(value, n.Constant) and (not isinstance(type, t.Pointer) or value.value == 0):
        return value if value.type is type else constants.number(value.value, type)
    if value.type is type and value.category == n.PRVALUE:
        return value
    return (isinstance(type, t.Pointer) and bases.converted_pointer(value, type)) or n.Convert(type, value)


def unless_null(pointer: n.Expression, type: t.Type, make: Callable[[n.Expression], n.Expression]) -> n.Expression:
    """What `make` builds from the pointer, or else the null value of the type. The pointer is evaluated once."""
    held = n.Use(pointer.type.bare, Variable("pointer", pointer.type.bare, pointer.location))
    null = n.Convert(type, n.Constant(t.INT, 0)) if type is t.VOID else n.Constant(type, 0)
    choice = n.Conditional(type, n.Convert(t.BOOL, held), make(held), null)
    return n.Sequence(type, [n.Initialize(t.VOID, held, pointer)], choice)


def promoted(type: t.Type) -> t.Type:
    integer = (isinstance(type.bare, t.Enum) and type.bare.promotion) or t.integer_of(type)
    if integer is None or integer.rank >= t.INT.rank:
        return integer or type.bare
    return t.INT if integer.highest <= t.INT.highest else t.UNSIGNED


def common_arithmetic(left: t.Type, right: t.Type) -> t.Type:
    """The usual arithmetic conversions."""
    if left is right and isinstance(left, t.Integer) and left.rank >= t.INT.rank:
        return left
    left, right = promoted(left), promoted(right)
    if left is right:
        return left
    if not (isinstance(left, t.Integer) and isinstance(right, t.Integer)):
        floats = sorted((each for each in (left, right) if isinstance(each, t.Floating)), key=lambda each: each.size)
        return t.FLOAT if len(floats) == 2 and floats[1].size == 2 else floats[-1]
    low, high = sorted((left, right), key=lambda each: (each.rank, not each.signed))
    if high.signed and not low.signed and high.size == low.size:
        return t.FUNDAMENTAL["unsigned long long"]
    return high


def is_null_constant(expression: n.Expression) -> bool:
    literal = isinstance(expression, n.Constant) and expression.value == 0 and not expression.is_named
    return expression.type.bare is t.NULLPTR or (literal and expression.type in (t.INT, t.UNSIGNED, t.LONG, t.SIZE))


def base_distance(derived: t.Type, base: t.Type) -> int | None:
    """0 for the same type, the steps of derivation for a base class, and otherwise None."""
    derived, base = derived.bare, base.bare
    if derived is base:
        return 0
    if isinstance(derived, ClassEntity) and isinstance(base, t.Class):
        return classes.try_complete(derived).distance_to(base)
    return None


def _added_qualifiers(source: t.Type, target: t.Type) -> int | None:
    """How many of const and volatile the target adds, or None if it drops one."""
    dropped = source.qualifiers & ~target.qualifiers & ~t.ADDRESS_SPACE
    return None if dropped else (target.qualifiers & ~source.qualifiers & ~t.ADDRESS_SPACE).bit_count()


def _pointer_rank(source: t.Type, target: t.Type) -> tuple[int, float] | None:
    """For a pointer to `source` that becomes a pointer to `target`."""
    added = _added_qualifiers(source, target)
    if added is None or (source.space and target.space and source.space != target.space):
        return None
    other_space = _OTHER_SPACE * (source.space != target.space)
    if target.bare is t.VOID and source.bare is not t.VOID:
        return STANDARD, _TO_VOID + other_space + added / 4
    if isinstance(source.bare, t.Pointer) and isinstance(target.bare, t.Pointer) and source.bare is not target.bare:
        inner = _pointer_rank(source.bare.target, target.bare.target)
        return (EXACT, 0.5) if inner and inner[0] == EXACT else None
    distance = base_distance(source, target)
    if distance is None:
        return (STANDARD, 0) if member_pointers.converts_function(source, target) else None
    return STANDARD if distance or other_space else EXACT, distance + other_space + added / 4


def _scalar_rank(expression: n.Expression, target: t.Type) -> tuple[int, float] | None:
    source = t.decayed(expression.type)
    if source is target:
        return EXACT, 0
    if isinstance(target, (t.Integer, t.Floating)) and t.is_arithmetic(source):
        widened = isinstance(source, t.Floating) and target is (t.DOUBLE if source is t.FLOAT else t.FLOAT)
        if isinstance(source, t.Enum) and target is (source.promotion or source.underlying):
            return PROMOTION, 0
        return (
            (PROMOTION, 1) if target is promoted(source) or (widened and source.size < target.size) else (STANDARD, 0)
        )
    if isinstance(target, t.Pointer) or target is t.NULLPTR:
        if is_null_constant(expression):
            return STANDARD, 0
        if isinstance(source, t.Pointer) and isinstance(target, t.Pointer):
            if isinstance(expression, n.String) and target.target is t.CHAR:
                return STANDARD, _TO_BOOL - 1
            return _pointer_rank(source.target, target.target)
    if isinstance(target, t.MemberPointer) and (
        is_null_constant(expression) or member_pointers.converts(source, target)
    ):
        return STANDARD, 0
    return (STANDARD, _TO_BOOL) if target is t.BOOL and isinstance(source, (t.Pointer, t.MemberPointer)) else None


def implicit(expression: n.Expression, target: t.Type, scope: Scope, user: bool = True) -> Conversion | None:
    """`user` allows constructors and conversion functions."""
    if isinstance(target, t.Integer) and expression.type.bare is target:
        return Conversion(EXACT, lambda _: cast_scalar(expression, target))
    if isinstance(expression, Callee):
        chosen = function_values.of_type(expression, target, scope)
        if chosen is None:
            return None
        expression = chosen
    if isinstance(target, t.Reference):
        return _reference(expression, target, scope, user)
    target = target.bare
    if isinstance(expression, BracedList):
        return initialization.list_conversion(expression, target, scope, user)
    source = expression.type.bare
    if isinstance(target, ClassEntity):
        distance = base_distance(source, target)
        if distance is not None:
            return Conversion(
                STANDARD if distance else EXACT,
                lambda location: initialization.construct(target, [expression], scope, location, explicit=False),
                distance,
            )
        if not user:
            return None
        return _by_constructor(expression, target, scope) or by_conversion_function(expression, target, scope)
    if isinstance(source, ClassEntity):
        return by_conversion_function(expression, target, scope) if user else None
    ranked = _scalar_rank(expression, target)
    return ranked and Conversion(ranked[0], lambda _: cast_scalar(expression, target), ranked[1])


def _reference(expression: n.Expression, reference: t.Reference, scope: Scope, user: bool) -> Conversion | None:
    target = reference.target
    is_lvalue = expression.category == n.LVALUE
    takes_temporaries = reference.rvalue or target.const
    distance = base_distance(expression.type, target)
    is_bit_field = isinstance(expression, n.Member) and expression.field.width is not None
    if distance is not None and not is_bit_field:
        added = _added_qualifiers(expression.type, target)
        fits = not reference.rvalue if is_lvalue else takes_temporaries
        if added is None or not (fits or isinstance(target, t.FunctionType)):
            return None

        def bind(location: Location) -> n.Expression:
            return n.Bind(reference, escape(bases.holder(materialize(expression, scope, location), target, location)))

        conversion = Conversion(STANDARD if distance else EXACT, bind, distance)
        conversion.binding = (not reference.rvalue and not is_lvalue, added)
        return conversion
    if not takes_temporaries:
        from_class = user and isinstance(expression.type.bare, ClassEntity)
        return by_conversion_function(expression, reference, scope) if from_class else None
    inner = implicit(expression, target, scope, user)
    if inner is None:
        return None
    make = inner.apply
    inner.apply = lambda location: n.Bind(reference, materialize(make(location), scope, location))
    inner.binding = (not reference.rvalue, 0)
    return inner


def _by_constructor(expression: n.Expression, target: ClassEntity, scope: Scope) -> Conversion | None:
    if not classes.try_complete(target).is_complete:
        return None
    if CONSTRUCTOR not in target.scope.names and not target.inherits_constructors:
        return None
    candidates = special_members.constructors(target, explicit=False)
    best = overloads.best_viable(candidates, None, None, [expression], scope, user=False)
    if best is None:
        return None
    conversion = Conversion(USER, lambda location: calls.construction(best, target, scope, location))
    conversion.through = best.function
    return conversion


def _conversion_functions(cls: ClassEntity, target: t.Type | None, explicit: bool) -> list[FunctionEntity]:
    found = lambdas.generic_conversions(cls, target) if cls.captures and target else []
    for owner, _ in classes.try_complete(cls).ancestors():
        members = owner.scope.names.get(CONVERSION) if isinstance(owner, ClassEntity) else None
        for each in members.candidates if isinstance(members, Overloads) else ():
            if explicit or "explicit" not in each.written.declaration.specifiers:
                function = _deduce_conversion(each, target) if isinstance(each, FunctionTemplate) else each
                if function:
                    found.append(function)
    return found


def _deduce_conversion(template: FunctionTemplate, target: t.Type | None) -> FunctionEntity | None:
    if target is None:
        return None
    matching = deduction.Deduction(template.parameters, template.written.scope)
    location, result = template.written.declarator.location, template.syntax.inner
    try:
        matching.match(result.inner if isinstance(result, s.ReferenceType) else result, t.referred(target))
        bound = templates.bind(template.parameters, matching.found, template.written.scope, location)
        return functions.specialization(template, bound)
    except CompileError:
        return None


def by_conversion_function(
    expression: n.Expression, target: t.Type, scope: Scope, explicit: bool = False
) -> Conversion | None:
    cls = expression.type.bare
    options = []
    for function in _conversion_functions(cls, target, explicit) if isinstance(cls, ClassEntity) else ():
        viable = overloads.best_viable([function], None, expression, [], scope)
        result = functions.result_type(function)
        second = viable and implicit(calls.result_of(n.Previous(t.referred(result)), result), target, scope, user=False)
        if viable and second and (second.rank == EXACT or "explicit" not in function.specifiers):
            options.append(((second.rank, second.penalty, function.syntax.const), viable))
    options.sort(key=lambda option: option[0])
    if not options or (len(options) > 1 and options[0][0] == options[1][0]):
        return None
    (rank, _, _), best = options[0]
    conversion = Conversion(
        USER, lambda location: convert(calls.finish(best, scope, location), target, scope, location), rank
    )
    conversion.through = best.function
    return conversion


def describe(expression: n.Expression) -> str:
    if isinstance(expression, BracedList):
        return "{" + ", ".join(map(describe, expression.items)) + "}"
    return f"function {expression.name}" if isinstance(expression, Callee) else str(expression.type)


def convert(expression: n.Expression, target: t.Type, scope: Scope, location: Location) -> n.Expression:
    """Copy-initialise an object or a reference."""
    if expression.type.bare is target.bare and isinstance(target.bare, t.Integer):
        return cast_scalar(expression, target)
    conversion = implicit(expression, target, scope)
    if conversion is not None:
        return conversion.apply(location)
    if isinstance(expression, BracedList) and not isinstance(target, t.Reference):
        return initialization.from_list(target, expression, scope, location, explicit=False)
    if isinstance(expression, Callee):
        function_values.required(expression, scope)
    raise CompileError(f"cannot convert '{describe(expression)}' to '{target}'", location, code="compile-conversion")


def to_bool(expression: n.Expression, scope: Scope, location: Location) -> n.Expression:
    if expression.type.bare is t.BOOL:
        return cast_scalar(expression, t.BOOL)
    if expression.type.bare is t.NULLPTR:
        return n.Constant(t.BOOL, 0)
    conversion = by_conversion_function(expression, t.BOOL, scope, explicit=True)
    return conversion.apply(location) if conversion else convert(expression, t.BOOL, scope, location)


def to_modifiable(expression: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """The target of a built-in `+=` or `++`. A class gives it through its one conversion to a reference."""
    cls = expression.type.bare
    if isinstance(cls, ClassEntity):
        results = {functions.result_type(each) for each in _conversion_functions(cls, None, explicit=False)}
        references = [each for each in results if isinstance(each, t.Reference) and not each.target.const]
        if len(references) == 1:
            bound = convert(expression, references[0], scope, location)
            return bound.operand if isinstance(bound, n.Bind) else expression
    return expression


def to_builtin(expression: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """The value of a built-in operator's operand. A class gives it through its one conversion function."""
    if isinstance(expression, Callee):
        expression = function_values.required(expression, scope)
    cls = expression.type.bare
    if isinstance(cls, ClassEntity):
        results = {t.decayed(functions.result_type(each)) for each in _conversion_functions(cls, None, explicit=False)}
        results = results if len(results) == 1 else set(filter(t.is_arithmetic, results))
        if len(results) == 1:
            return convert(expression, results.pop(), scope, location)
    return value_of(expression)
