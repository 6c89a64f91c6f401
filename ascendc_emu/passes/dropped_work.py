"""Finds work in the conditions that a device's build drops, which a header passes to a `[[dropped_on_device]]` function.

Work is a change to anything that outlasts the condition. A function with no body does work if it returns nothing, or if it
is marked `[[changes_state]]`. Where that cannot be told, as through a local pointer, none is assumed.
"""

from __future__ import annotations

from collections.abc import Callable

from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes import functions
from ascendc_emu.passes.entities import FunctionEntity

ATTRIBUTE = "dropped_on_device"

Outlasts = Callable[[Variable | None], bool]
"""Of a variable, or with None of `*this`."""


def mark(function: FunctionEntity) -> None:
    """In a function that has just been analysed, make the last argument of each such call say whether the first has work."""
    asserts = any(ATTRIBUTE in each.attributes for each in function.callees)
    for node in n.walk(function.body) if asserts and function.body and function.scope.unit.side != "host" else ():
        is_dropped = isinstance(node, n.Call) and ATTRIBUTE in getattr(node.function, "attributes", ())
        if isinstance(node, n.Call) and is_dropped and _has_work(node.arguments[0], lambda _: True, {function}):
            node.arguments[-1] = n.Constant(t.BOOL, 1)


def _has_work(root: n.Node, outlasts: Outlasts, active: set[Function]) -> bool:
    return any(
        _reaches(node.target, outlasts) if isinstance(node, n.Assign) else _call_has_work(node, outlasts, active)
        for node in n.walk(root)
        if isinstance(node, (n.Assign, n.Call))
    )


def _call_has_work(call: n.Call, outlasts: Outlasts, active: set[Function]) -> bool:
    function = call.function
    if not isinstance(function, FunctionEntity) or function in active or ATTRIBUTE in function.attributes:
        return False
    on_outer_object = call.object is not None and _reaches(call.object, outlasts)
    defined = functions.definition(function)
    if defined is None or defined.body is None:
        if not function.header:
            return False
        changes = "changes_state" in function.attributes or (call.result is t.VOID and not function.type.variadic)
        return changes and not function.is_constructor and (call.object is None or on_outer_object)
    shared = {
        parameter
        for parameter, argument in zip(defined.parameters, call.arguments, strict=False)
        if _is_handle(parameter.type) and _reaches(argument, outlasts) and not _is_cursor(parameter)
    }

    def outlasts_callee(variable: Variable | None) -> bool:
        return on_outer_object if variable is None else variable in shared or bool(variable.key)

    return _has_work(defined.body, outlasts_callee, active | {function})


def _is_cursor(parameter: Variable) -> bool:
    """A pointer that the function moves. Moving it changes nothing of the caller's."""
    return isinstance(parameter.type.bare, t.Pointer) and parameter.assignments > 0


def _is_handle(type: t.Type) -> bool:
    """Whether a parameter of this type leads to the caller's data."""
    return isinstance(type.bare, (t.Reference, t.Pointer)) or (isinstance(type.bare, t.Class) and type.bare.is_native)


def _reaches(expression: n.Expression, outlasts: Outlasts) -> bool:
    """Whether it names, or points into, something that outlasts the condition."""
    match expression:
        case n.Self():
            return outlasts(None)
        case n.Use():
            return outlasts(expression.variable)
        case n.Member() | n.Call() if expression.object is not None:
            return _reaches(expression.object, outlasts)
        case n.Dereference():
            return _reaches(expression.pointer, outlasts)
        case n.Binary():
            return _reaches(expression.left, outlasts)
        case n.Address() | n.Bind() | n.Retype() | n.Convert() | n.Copy():
            return _reaches(expression.operand, outlasts)
    return False
