"""Variables that are declared in a core's local memory, such as `__ubuf__ float tile[32]`.

Each is a name for what the prelude's `__placed` points to, so that every core has its own and its threads share it.
"""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import classes, declarations, functions, lookup, type_ids
from ascendc_emu.passes.entities import Binding, FunctionTemplate, Lazy, Overloads, Written

_NOT_LOCAL = frozenset({"const", "volatile", "__gm__"})


def is_placed(written: Written) -> bool:
    type = written.declarator.type
    while isinstance(type, s.ArrayType):
        type = type.inner
    return isinstance(type, s.QualifiedType) and not _NOT_LOCAL.issuperset(type.qualifiers) and _is_object(type.inner)


def _is_object(type: s.Node) -> bool:
    return type is type_ids.leaf(type) and not type_ids.placeholder(type)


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
    found = lookup.member(scope.unit.root, "__placed")
    template = found.candidates[0] if isinstance(found, Overloads) else None
    if not isinstance(template, FunctionTemplate):
        raise CompileError("the name '__placed' is reserved, and another declaration hides it", location)
    function = functions.specialized(template, [element], location)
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
