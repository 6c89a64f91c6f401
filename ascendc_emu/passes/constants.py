"""Constant expressions. Operators on constants fold as they are built; anything else runs as generated code."""

from __future__ import annotations

import contextlib

from ascendc_emu.diagnostics import CompileError, Fault, LimitExceeded, Location
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes import conversions, functions, unread
from ascendc_emu.passes.entities import FIRST_STAND_IN, FunctionEntity, StandIn, StaticVariable
from ascendc_emu.passes.scopes import Scope
from ascendc_emu.runtime import arithmetic
from ascendc_emu.runtime.control import Thrown

_MOST_FORWARDING = 1000


def string(data: bytes, character: t.Type = t.CHAR) -> n.String:
    """The node's bytes lack only the last of the terminator's."""
    type = character.qualified(t.CONST).array(len(data) // character.size + 1)
    return n.String(type, data + bytes(character.size - 1))


def number(value: int | float, type: t.Type) -> n.Constant:
    """A number converted to an arithmetic, enumeration or pointer type."""
    integer_type = t.integer_of(type)
    if integer_type is t.BOOL:
        value = int(value != 0)
    elif integer_type:
        convert = arithmetic.wrap if isinstance(value, int) else arithmetic.truncate
        value = convert(value, integer_type.lowest, integer_type.highest)  # type: ignore[arg-type]
    elif isinstance(type.bare, t.Floating):
        value = arithmetic.rounded(value, type.bare.name)
    return n.Constant(type.bare, value)


def fold_binary(operator: str, type: t.Type, left: n.Expression, right: n.Expression) -> n.Expression:
    if isinstance(left, n.Constant) and isinstance(right, n.Constant) and not isinstance(type, t.Pointer):
        value = arithmetic.apply(operator, left.value, right.value, 8 * type.size)
        if value is not None:
            return number(value, type)
    return n.Binary(type, operator, left, right)


def is_constant(expression: n.Expression, addresses: bool = False) -> bool:
    """Whether it has the form of a constant expression. With `addresses`, it may name any variable of static storage."""
    temporaries: set[Variable] = set()
    nodes = list(n.walk(expression))
    for node in nodes:
        if isinstance(node, n.Initialize) and isinstance(node.target, n.Use):
            temporaries.add(node.target.variable)
    return all(
        _allowed(node, temporaries) or (addresses and isinstance(node, n.Use) and node.variable.key) for node in nodes
    )


def _allowed(node: n.Node, temporaries: set[Variable]) -> bool:
    if isinstance(node, n.Use):
        variable = node.variable
        stored = isinstance(variable, StaticVariable) and variable.usable_in_constants
        return stored or bool(variable.constant or variable.deferred) or variable in temporaries
    if isinstance(node, n.Call) and isinstance(node.function, FunctionEntity):
        return _may_be_constexpr(node.function)
    return not isinstance(node, (n.Self, n.Launch, n.Delete, n.Previous, n.Rest, StandIn))


def _may_be_constexpr(function: FunctionEntity) -> bool:
    closure = function.owner is not None and function.owner.name.endswith(")")
    return "constexpr" in function.specifiers or bool(function.special) or closure


def is_pure(node: n.Node) -> bool:
    """Whether nothing that it calls, however deep, can tell compile time from run time.

    The form does not show this, since a lambda or a `constexpr` template may do anything.
    """
    for each in n.walk(node):
        if isinstance(each, n.Use) and (each.variable.key or each.variable.deferred):
            if not each.variable.constant and not getattr(each.variable, "usable_in_constants", False):
                return False
        elif isinstance(each, (n.Refuse, n.Launch)):
            return False
        elif isinstance(each, (n.Call, n.FunctionAddress)) and isinstance(function := each.function, FunctionEntity):
            if function.is_pure is None:
                function.is_pure = True  # For a recursive call.
                function.is_pure = _may_be_constexpr(function) and _has_pure_body(function)
            if not function.is_pure:
                return False
    return True


def _has_pure_body(function: FunctionEntity) -> bool:
    defined = functions.definition(function)
    return bool(function.header) if defined is None else defined.body is not None and is_pure(defined.body)


def fold(variable: Variable, value: n.Expression, scope: Scope) -> None:
    """Give a `const` scalar its value if it has one now. Otherwise it is initialised at run time, as C++ says."""
    if isinstance(value, n.Constant) or is_constant(value):
        variable.deferred = value
        if is_pure(value):
            with contextlib.suppress(CompileError, LimitExceeded):
                variable.constant = evaluate(value, scope, variable.location)


def settle(expression: n.Expression, scope: Scope) -> None:
    """Evaluate the deferred variables that a constant expression names."""
    for node in n.walk(expression):
        if isinstance(node, n.Use) and (variable := node.variable).deferred and not variable.constant:
            value, variable.deferred = variable.deferred, None
            assert value is not None
            variable.constant = evaluate(value, scope, variable.location)


def _known_result(node: n.Node) -> n.Constant | None:
    """Of a call with no arguments whose body only returns a constant or another such call, as metaprograms' do."""
    for _ in range(_MOST_FORWARDING):
        if isinstance(node, n.Call) and isinstance(node.function, FunctionEntity):
            if node.object or node.arguments or not _may_be_constexpr(node.function) or node.function.refusal:
                return None
            defined = functions.definition(node.function)
            if defined is None or defined.body is None:
                return None
            node = defined.body
        elif isinstance(node, n.Block) and (statement := _first_statement(node)):
            node = statement
        elif isinstance(node, n.Return) and node.value:
            node = node.value
        elif isinstance(node, n.Unary) and node.operator == "!":
            operand = _known_result(node.operand)
            return operand and n.Constant(t.BOOL, int(not operand.value))
        else:
            break
    return node if isinstance(node, n.Constant) else None


def _first_statement(statement: n.Statement) -> n.Statement | None:
    if not isinstance(statement, n.Block):
        return statement
    return next(filter(None, map(_first_statement, statement.statements)), None)


def evaluate(expression: n.Expression, scope: Scope, location: Location) -> n.Constant:
    """The value of a constant expression of arithmetic or enumeration type."""
    if isinstance(expression, n.Constant):
        return expression
    if known := _known_result(expression):
        return known
    if not is_constant(expression) and not is_constant(expression := unread.replaced(expression)):
        raise CompileError("this is not a constant expression", location, code="compile-not-constant")
    settle(expression, scope)
    try:
        value = scope.unit.evaluate(expression, location)
    except ZeroDivisionError:
        raise CompileError("division by zero in a constant expression", location) from None
    except RecursionError:
        raise LimitExceeded("the calls of a constant expression nest too deeply", location) from None
    except LimitExceeded:
        raise
    except Thrown:
        raise CompileError("a constant expression throws", location) from None
    except Fault as error:
        raise CompileError(f"in a constant expression: {error}", location) from None
    return n.Constant(
        expression.type.bare, float(value) if isinstance(expression.type.bare, t.Floating) else int(value)
    )


def integer(expression: n.Expression, scope: Scope, location: Location) -> int:
    value = conversions.to_builtin(expression, scope, location)
    if t.integer_of(value.type) is None:
        raise CompileError(f"expected an integer constant, not '{value.type}'", location)
    return int(evaluate(value, scope, location).value)


def truth(expression: n.Expression, scope: Scope, location: Location) -> bool:
    return bool(evaluate(conversions.to_bool(expression, scope, location), scope, location).value)


def template_value(expression: n.Expression, type: t.Type, scope: Scope, location: Location) -> t.Value:
    if isinstance(expression, StandIn) or (isinstance(expression, n.Constant) and expression.type is type):
        return t.Value(expression.value, type)
    value = conversions.convert(expression, type, scope, location)
    if not isinstance(type, (t.Reference, t.Pointer)) and t.is_scalar(type):
        return t.Value(evaluate(value, scope, location).value, type)
    while isinstance(value, (n.Bind, n.Address, n.Convert, n.Retype, n.Copy)):
        value = value.operand
    if isinstance(value, (n.Call, n.Conditional)) and value.category == n.LVALUE:
        value = _referent(value, scope, location)
    if isinstance(value, n.Constant):
        return t.Value(0, type)
    if isinstance(value, n.FunctionAddress):
        return t.Value(value.function, type)
    if isinstance(value, n.Use) and value.variable.key:
        return t.Value(value.variable, type)
    raise CompileError("this template argument must name a function or a variable of static storage", location)


def _referent(value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """The variable that a computed reference refers to: of those named on the way, the one that has its address."""
    pointer = value.type.pointer()
    pending: list[n.Node] = [value]
    seen: set[object] = set()
    while pending:
        for each in n.walk(pending.pop()):
            if isinstance(each, n.Use) and each.variable.key and each.type.bare is value.type.bare:
                left, right = (conversions.address_of(side, pointer) for side in (value, each))
                if evaluate(n.Binary(t.BOOL, "==", left, right), scope, location).value:
                    return each
            elif isinstance(each, n.Call) and isinstance(each.function, FunctionEntity) and each.function not in seen:
                seen.add(each.function)
                defined = functions.definition(each.function)
                pending += [defined.body] if defined and defined.body else []
    return value


def as_expression(value: t.Value) -> n.Expression:
    referent: n.Expression
    if isinstance(value.value, int) and value.value >= FIRST_STAND_IN:
        return StandIn(value.type, value.value)
    if isinstance(value.value, Variable):
        referent = n.Use(t.referred(value.value.type), value.value)
    elif isinstance(value.value, Function):
        referent = n.FunctionAddress(getattr(value.type, "target", value.value.type), value.value)
    else:
        assert isinstance(value.value, (int, float))
        constant = n.Constant(value.type, value.value)
        constant.is_named = True
        return constant
    return n.Address(value.type, referent) if isinstance(value.type, t.Pointer) else referent
