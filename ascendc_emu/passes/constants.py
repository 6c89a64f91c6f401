"""Constant expressions. Operators on constants fold as they are built; anything else runs as generated code."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Fault, LimitExceeded, Location
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes import conversions
from ascendc_emu.passes.entities import FunctionEntity, StaticVariable
from ascendc_emu.passes.scopes import Scope
from ascendc_emu.runtime import arithmetic
from ascendc_emu.runtime.control import Thrown


def string(data: bytes) -> n.String:
    return n.String(t.CHAR.qualified(t.CONST).array(len(data) + 1), data)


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


def is_constant(expression: n.Expression) -> bool:
    temporaries: set[Variable] = set()
    nodes = list(n.walk(expression))
    for node in nodes:
        if isinstance(node, n.Initialize) and isinstance(node.target, n.Use):
            temporaries.add(node.target.variable)
    return all(_allowed(node, temporaries) for node in nodes)


def _allowed(node: n.Node, temporaries: set[Variable]) -> bool:
    if isinstance(node, n.Use):
        variable = node.variable
        stored = isinstance(variable, StaticVariable) and variable.usable_in_constants
        return stored or variable.constant is not None or variable in temporaries
    if isinstance(node, n.Call) and isinstance(node.function, FunctionEntity):
        function = node.function
        closure = function.owner is not None and function.owner.name.endswith(")")
        return "constexpr" in function.specifiers or bool(function.special) or closure
    return not isinstance(node, n.Self | n.Launch | n.Delete | n.Previous)


def evaluate(expression: n.Expression, scope: Scope, location: Location) -> n.Constant:
    """The value of a constant expression of arithmetic or enumeration type."""
    if isinstance(expression, n.Constant):
        return expression
    if not is_constant(expression):
        raise CompileError("this is not a constant expression", location, code="compile-not-constant")
    try:
        value = scope.unit.evaluate(expression, location)
    except ZeroDivisionError:
        raise CompileError("division by zero in a constant expression", location) from None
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
    if isinstance(expression, n.Constant) and expression.type is type:
        return t.Value(expression.value, type)
    value = conversions.convert(expression, type, scope, location)
    if not isinstance(type, t.Reference | t.Pointer) and t.is_scalar(type):
        return t.Value(evaluate(value, scope, location).value, type)
    while isinstance(value, n.Bind | n.Address | n.Convert | n.Retype | n.Copy):
        value = value.operand
    if isinstance(value, n.Constant):
        return t.Value(0, type)
    if isinstance(value, n.FunctionAddress):
        return t.Value(value.function, type)
    if isinstance(value, n.Use) and value.variable.key:
        return t.Value(value.variable, type)
    raise CompileError("this template argument must name a function or a variable of static storage", location)


def as_expression(value: t.Value) -> n.Expression:
    referent: n.Expression
    if isinstance(value.value, Variable):
        referent = n.Use(t.referred(value.value.type), value.value)
    elif isinstance(value.value, Function):
        referent = n.FunctionAddress(getattr(value.type, "target", value.value.type), value.value)
    else:
        assert isinstance(value.value, int | float)
        return n.Constant(value.type, value.value)
    return n.Address(value.type, referent) if isinstance(value.type, t.Pointer) else referent
