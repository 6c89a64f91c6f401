"""Variables with a storage of their own: in a core's local memory, in GM, or for each thread.

One like `__ubuf__ float tile[32]` is a name for what the prelude's `__placed` points to, so that every core has its own
and its threads share it.
"""

from __future__ import annotations

import zlib

from ascendc_emu.diagnostics import CompileError, Location, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import calls, classes, constants, declarations, functions, lookup, type_ids
from ascendc_emu.passes.entities import Binding, FunctionEntity, FunctionTemplate, Lazy, Overloads, Written
from ascendc_emu.passes.scopes import Scope

_NOT_LOCAL = frozenset({"const", "volatile", "__gm__"})


def is_placed(written: Written) -> bool:
    type = written.declarator.type
    while isinstance(type, s.ArrayType):
        type = type.inner
    return isinstance(type, s.QualifiedType) and not _NOT_LOCAL.issuperset(type.qualifiers) and _is_object(type.inner)


def _is_object(type: s.Node) -> bool:
    return type is type_ids.leaf(type) and not type_ids.placeholder(type)


def _native(name: str, element: t.Type, scope: Scope, location: Location) -> FunctionEntity:
    found = lookup.member(scope.unit.root, name)
    template = found.candidates[0] if isinstance(found, Overloads) else None
    if not isinstance(template, FunctionTemplate):
        raise CompileError(f"the name '{name}' is reserved, and another declaration hides it", location)
    return functions.specialized(template, [element], location)


def in_global_memory(pointer: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """A constant `__gm__` table is read like any other. A pointer that is cast from it leads to a copy in GM."""
    type = pointer.type.bare
    if not isinstance(type, t.Pointer) or type.target.space != "gm" or scope.unit.side == "host":
        return pointer
    used = (each.variable for each in n.walk(pointer) if isinstance(each, n.Use))
    if not any(each.key and each.type.const and each.type.space == "gm" for each in used):
        return pointer
    return n.Call(type, _native("__in_global_memory", type.target, scope, location), None, [pointer], type)


def of_thread(use: n.Use, scope: Scope, location: Location) -> n.Expression:
    """A thread_local variable exists once, which is right as long as one thread uses it."""
    found = lookup.member(scope.unit.root, "__use_thread_local")
    assert isinstance(found, Overloads)
    arguments = [
        constants.string(use.variable.name.encode()),
        n.Constant(t.SIZE, zlib.crc32(use.variable.key.encode())),
    ]
    checked = n.Sequence(use.type, [calls.call_function("", found.candidates, arguments, scope, location)], use)
    checked.category = n.LVALUE
    return checked


def _place(written: Written) -> n.Expression:
    scope, location = written.scope, written.declarator.location
    if scope.unit.side == "host":
        raise Unsupported("host code that names a variable in a core's local memory is not modelled", location)
    if written.declarator.initializer:
        raise Unsupported("an initialiser for a variable in a local memory is not modelled", location)
    type = type_ids.resolve(written.declarator.type, scope)
    element, size = t.innermost(type).qualified(type.qualifiers), 0
    classes.require_complete(element, location)
    if "extern" not in written.declaration.specifiers:
        classes.require_complete(type, location)
        size = layout.size_of(type)
    function = _native("__placed", element, scope, location)
    result = functions.signature(function).result
    scope.unit.clock += 1
    numbers: list[n.Expression] = [
        n.Constant(t.SIZE, scope.unit.number << 32 | scope.unit.clock),
        n.Constant(t.SIZE, size),
    ]
    return n.Dereference(type, n.Convert(type.pointer(), n.Call(result, function, None, numbers, result)))


def declare_local(written: Written, name: s.Name) -> n.Statement:
    scope, place = written.scope, _place(written)
    variable = Variable(name.text, place.type.reference(), name.location)
    declarations.enter(scope, name.text, Binding(n.Use(place.type, variable), scope.body), name.location)
    return n.Declare(variable, n.Bind(variable.type, place))


def declare_global(written: Written, name: s.Name) -> None:
    lazy = Lazy(lambda: Binding(_place(written), None), name.location, is_type=False)
    if name.text not in lookup.table(written.scope).names or "extern" not in written.declaration.specifiers:
        declarations.enter(written.scope, name.text, lazy, name.location)
