"""Unary, binary and conditional operators: the overloaded one if there is one, else the built-in one."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, LimitExceeded, Location, Unsupported
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    calls,
    classes,
    constants,
    conversions,
    expressions,
    function_values,
    lookup,
    member_pointers,
    narrowing,
    overloads,
    special_members,
)
from ascendc_emu.passes.entities import UNTYPED, BracedList, Callee, Candidate, ClassEntity, Overloads
from ascendc_emu.passes.scopes import Scope

MOST_ELEMENTS = 1 << 16
COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})
_INTEGER_ONLY = frozenset({"%", "&", "|", "^", "<<", ">>"})
_OVERLOADING = (t.Class, t.Enum)
_ARITHMETIC = COMPARISONS | _INTEGER_ONLY | {"+", "-", "*", "/"}
_MEMBERS_ONLY = frozenset({"=", "[]", "->"})


def overloaded(operator: str, operands: list[n.Expression], scope: Scope, location: Location) -> n.Expression | None:
    if not isinstance(operands[0].type.bare, _OVERLOADING) and not isinstance(operands[-1].type.bare, _OVERLOADING):
        return None
    types = [each.type.bare for each in operands]
    name = "operator" + operator
    members: list[Candidate] = []
    others: list[Candidate] = []
    if isinstance(types[0], ClassEntity):
        classes.try_complete(types[0])
        found = lookup.member(types[0], name) if types[0].started else None
        members = found.candidates if isinstance(found, Overloads) else []
        if operator == "=":
            members = special_members.assignments(classes.complete(types[0], location))
    if operator not in _MEMBERS_ONLY:
        for type in types:
            if isinstance(type, ClassEntity):
                classes.try_complete(type)  # Which declares its friends.
        found = lookup.unqualified(scope, name, skip_classes=True)
        others = list(dict.fromkeys([*getattr(found, "candidates", ()), *lookup.by_argument(name, types)]))
    best = overloads.resolve_operator(members, others, operands, scope, location)
    if best is None:
        return None
    through_classes = all(each.rank == conversions.USER for each in best.steps)
    if through_classes and best.object is None and not any(isinstance(type, t.Class) for type in types):
        return None
    return calls.finish(best, scope, location)


def operand(value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    if isinstance(value, BracedList):
        raise CompileError("a braced list cannot stand here", location)
    if (
        isinstance(value, n.Member)
        and 0 < (value.field.width or 0) < t.INT.bits
        and isinstance(value.type.bare, t.Integer)
    ):
        return conversions.cast_scalar(value, t.INT)
    return conversions.to_builtin(value, scope, location)


def _invalid(operator: str, operands: list[n.Expression], location: Location) -> CompileError:
    types = " and ".join(f"'{conversions.describe(each)}'" for each in operands)
    return CompileError(f"operator {operator} cannot be applied to {types}", location, code="compile-no-match")


def dereference(pointer: n.Expression, location: Location) -> n.Expression:
    type = pointer.type.bare
    if not isinstance(type, t.Pointer) or type.target.bare is t.VOID:
        raise _invalid("*", [pointer], location)
    if isinstance(pointer, n.Address) and pointer.operand.type is type.target:
        return conversions.retype(pointer.operand, type.target, n.LVALUE)
    if isinstance(type.target.bare, ClassEntity):
        classes.try_complete(type.target.bare)
    return n.Dereference(type.target, pointer)


def elements(array: n.Expression, location: Location) -> list[n.Expression]:
    """For what is done to an array one element at a time, such as calling a copy constructor."""
    count = getattr(array.type.bare, "count", None) or 0
    if count > MOST_ELEMENTS:
        raise LimitExceeded(f"an array of more than {MOST_ELEMENTS} objects is copied one by one", location)
    return [_element(array, index) for index in range(count)]


def _element(array: n.Expression, index: int) -> n.Expression:
    pointer = conversions.value_of(array)
    found = dereference(n.Binary(pointer.type, "+", pointer, n.Constant(t.LONG, index)), array.location)
    return conversions.retype(found, found.type, array.category)


def unary(operator: str, value: n.Expression, postfix: bool, scope: Scope, location: Location) -> n.Expression:
    if result := overloaded(operator, [value, *[n.Constant(t.INT, 0)] * postfix], scope, location):
        return result
    if operator == "&":
        if isinstance(value, Callee):
            found = function_values.only(value, scope)
            return conversions.value_of(found) if found else value
        if value.category != n.LVALUE or (isinstance(value, n.Member) and value.field.width is not None):
            raise CompileError("cannot take the address of a temporary or a bit-field", location)
        return conversions.address_of(value, value.type.pointer())
    if operator in ("++", "--"):
        return _compound(operator[0], value, n.Constant(t.INT, 1), scope, location, postfix)
    if operator == "!":
        test = conversions.to_bool(value, scope, location)
        return n.Constant(t.BOOL, int(not test.value)) if isinstance(test, n.Constant) else n.Unary(t.BOOL, "!", test)
    value = operand(value, scope, location)
    if operator == "*":
        return dereference(value, location)
    if operator == "+" and isinstance(value.type.bare, t.Pointer):
        return conversions.cast_scalar(value, value.type)
    if not t.is_arithmetic(value.type) or (operator == "~" and not t.integer_of(value.type)):
        raise _invalid(operator, [value], location)
    value = conversions.cast_scalar(value, conversions.promoted(value.type))
    if operator != "+" and isinstance(value, n.Constant):
        return constants.number(-value.value if operator == "-" else ~int(value.value), value.type)
    return value if operator == "+" else n.Unary(value.type, operator, value)


def _is_plain_integer(value: n.Expression) -> bool:
    return isinstance(value.type.bare, t.Integer) and not (isinstance(value, n.Member) and value.field.width)


def binary(operator: str, left: n.Expression, right: n.Expression, scope: Scope, location: Location) -> n.Expression:
    if operator == "=":
        return assign(left, right, scope, location)
    if operator in _ARITHMETIC and _is_plain_integer(left) and _is_plain_integer(right):
        return _builtin(operator, left, right, scope, location)
    if result := overloaded(operator, [left, right], scope, location):
        return result
    if operator == ",":
        right = function_values.required(right, scope) if isinstance(right, Callee) else right
        result = n.Sequence(right.type, [expressions.discarded(left, scope, location)], right)
        result.category = right.category
        return right if isinstance(left, n.Constant) else result
    if operator in ("&&", "||"):
        left, right = (conversions.to_bool(each, scope, location) for each in (left, right))
        if isinstance(left, n.Constant):
            return right if bool(left.value) == (operator == "&&") else left
        return n.Binary(t.BOOL, operator, left, right)
    if operator in (".*", "->*"):  # A member function that it selects can only be called, which calls.py handles.
        left = left if operator == ".*" else dereference(operand(left, scope, location), location)
        return member_pointers.select(left, right, scope, location)
    if operator == "[]":
        address = [operand(each, scope, location) for each in (left, right)]
        if not any(isinstance(each.type.bare, t.Pointer) for each in address):
            raise _invalid(operator, [left, right], location)
        return dereference(_builtin("+", address[0], address[1], scope, location), location)
    if operator.endswith("=") and operator not in COMPARISONS:
        return _compound(operator[:-1], left, right, scope, location)
    return _builtin(operator, operand(left, scope, location), operand(right, scope, location), scope, location)


def _builtin(operator: str, left: n.Expression, right: n.Expression, scope: Scope, location: Location) -> n.Expression:
    first, second = left.type.bare, right.type.bare
    compares = operator in COMPARISONS
    integers = t.integer_of(first) and t.integer_of(second)
    if t.is_arithmetic(first) and t.is_arithmetic(second) and (integers or operator not in _INTEGER_ONLY):
        if operator in ("<<", ">>"):
            type, right = conversions.promoted(first), conversions.cast_scalar(right, conversions.promoted(second))
        else:
            type = conversions.common_arithmetic(first, second)
            right = conversions.cast_scalar(right, type)
        return constants.fold_binary(operator, t.BOOL if compares else type, conversions.cast_scalar(left, type), right)
    if compares and isinstance(first, t.Enum) and first is second:
        return constants.fold_binary(operator, t.BOOL, left, right)
    if compares and (common := _common_pointer(left, right, scope)):
        if operator not in ("==", "!=") and isinstance(getattr(common, "target", None), t.FunctionType):
            raise Unsupported("the order of functions in memory is not modelled", location)
        return constants.fold_binary(
            operator, t.BOOL, *(conversions.cast_scalar(each, common) for each in (left, right))
        )
    if operator == "+" and isinstance(second, t.Pointer):
        left, right, first, second = right, left, second, first
    if operator in "+-" and isinstance(first, t.Pointer):
        if first.target.bare is not t.VOID:
            classes.require_complete(first.target, location)
        if t.integer_of(second) and t.is_arithmetic(second):
            return n.Binary(first, operator, left, conversions.cast_scalar(right, conversions.promoted(second)))
        if operator == "-" and isinstance(second, t.Pointer) and first.target.bare is second.target.bare:
            return n.Binary(t.LONG, "-", left, right)
    raise _invalid(operator, [left, right], location)


def _common_pointer(left: n.Expression, right: n.Expression, scope: Scope) -> t.Type | None:
    for one, other in ((left, right), (right, left)):
        type = one.type.bare
        if isinstance(type, t.Pointer) and isinstance(other.type.bare, t.Pointer):
            type = type.target.qualified(other.type.bare.target.qualifiers & ~t.ADDRESS_SPACE).pointer()
        points = isinstance(type, (t.Pointer, t.MemberPointer)) or type is t.NULLPTR
        if points and conversions.implicit(other, type, scope, user=False):
            return type
    return None


def _require_modifiable(target: n.Expression, location: Location) -> None:
    if target.category != n.LVALUE or not t.is_scalar(target.type):
        raise CompileError(f"cannot assign to this '{conversions.describe(target)}'", location)
    if target.type.const:
        raise CompileError(f"cannot assign to a '{target.type}'", location)
    if isinstance(target, n.Use):
        target.variable.assignments += 1
    elif not isinstance(target, (n.Member, n.Dereference, n.Call)):
        conversions.escape(target)


def assign(target: n.Expression, value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    of_class = isinstance(target.type.bare, t.Class)
    if not of_class:
        _require_modifiable(target, location)
        converted = conversions.convert(value, target.type, scope, location)
        value = narrowing.field(target.field, value, converted, scope) if isinstance(target, n.Member) else converted
    first = None
    computed = not of_class or (value.category == n.PRVALUE and value.type is not UNTYPED)
    if computed and scope.unit.side == "host" and _has_effects(target) and _has_effects(value):
        # The value is evaluated before the target, as `map[key] = map.size()` needs.
        held = n.Use(value.type, Variable("assigned", value.type, location))
        first = n.Initialize(t.VOID, held, conversions.materialize(value, scope, location) if of_class else value)
        value = conversions.retype(held, held.type, n.XVALUE if isinstance(held.type.bare, t.Class) else n.PRVALUE)
    result = overloaded("=", [target, value], scope, location) if of_class else n.Assign(target.type, target, value)
    if result is None:
        raise _invalid("=", [target, value], location)
    if first is None:
        return result
    sequence = n.Sequence(result.type, [first], result)
    sequence.category = result.category
    return sequence


def _has_effects(expression: n.Expression) -> bool:
    return any(isinstance(each, (n.Call, n.Assign)) for each in n.walk(expression))


def _compound(
    operator: str, target: n.Expression, value: n.Expression, scope: Scope, location: Location, postfix: bool = False
) -> n.Expression:
    target = conversions.to_modifiable(target, scope, location)
    _require_modifiable(target, location)
    result = _builtin(operator, n.Previous(target.type.bare), operand(value, scope, location), scope, location)
    node = n.Assign(target.type, target, conversions.convert(result, target.type, scope, location), postfix)
    if postfix:
        node.type, node.category = target.type.bare, n.PRVALUE
    return node


def conditional(
    test: n.Expression, then: n.Expression, otherwise: n.Expression, scope: Scope, location: Location
) -> n.Expression:
    test = conversions.to_bool(test, scope, location)
    then, otherwise = (
        function_values.required(each, scope) if isinstance(each, Callee) else each for each in (then, otherwise)
    )
    category = n.PRVALUE
    if isinstance(then, n.Throw) or isinstance(otherwise, n.Throw):
        type = (otherwise if isinstance(then, n.Throw) else then).type.bare
    elif then.category == otherwise.category != n.PRVALUE and (base := _common_base(then.type, otherwise.type)):
        type, category = base.qualified(then.type.qualifiers | otherwise.type.qualifiers), then.category
        then, otherwise = (
            each if each.type.bare is base else conversions.retype(each, type) for each in (then, otherwise)
        )
    else:
        type = _common_type(then, otherwise, scope, location)
    if category == n.PRVALUE and type is not t.VOID:
        then, otherwise = (
            each if isinstance(each, n.Throw) else conversions.convert(each, type, scope, location)
            for each in (then, otherwise)
        )
    if isinstance(test, n.Constant):
        chosen = then if test.value else otherwise
        return chosen if chosen.type.bare is type.bare else n.Convert(type, chosen)
    node = n.Conditional(type, test, then, otherwise)
    node.category = category
    return node


def _common_base(first: t.Type, second: t.Type) -> t.Type | None:
    pairs = ((first, second), (second, first))
    return next((base.bare for derived, base in pairs if conversions.base_distance(derived, base) is not None), None)


def _common_type(then: n.Expression, otherwise: n.Expression, scope: Scope, location: Location) -> t.Type:
    first, second = t.decayed(then.type), t.decayed(otherwise.type)
    if first is second:
        return first
    if t.is_arithmetic(first) and t.is_arithmetic(second):
        return conversions.common_arithmetic(first, second)
    if isinstance(first, t.Class) or isinstance(second, t.Class):
        for source, type in ((otherwise, first), (then, second)):
            if conversions.implicit(source, type, scope):
                return type
        first, second = (conversions.to_builtin(each, scope, location).type for each in (then, otherwise))
        if t.is_arithmetic(first) and t.is_arithmetic(second):
            return conversions.common_arithmetic(first, second)
    elif common := _common_pointer(conversions.value_of(then), conversions.value_of(otherwise), scope):
        return common
    raise _invalid("?:", [then, otherwise], location)
