"""The operators that ask about a type or an expression: `sizeof`, `alignof`, `noexcept` and `typeid`."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Location, Unsupported
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function
from ascendc_emu.passes import calls, classes, constants, conversions, expressions, functions, lookup, packs, type_ids
from ascendc_emu.passes.entities import DESTRUCTOR, ClassEntity, EnumEntity, FunctionEntity, Overloads, key_of
from ascendc_emu.passes.scopes import Scope

TYPE_SLOT = "typeid"
"""Each class with virtual functions has one more, which gives its `_type_text`."""

_CODES = dict(zip(t.FUNDAMENTAL.values(), [*"vbcahstijlmxyno", "w", "Ds", "Di", "Dh", "DF16b", *"fde"], strict=True))
"""As the Itanium ABI names them."""


def query(node: s.Query, scope: Scope) -> n.Expression:
    operand = node.operand
    if node.kind == "sizeof...":
        pack = packs.whole(operand.text, scope) if isinstance(operand, s.Name) else None
        if pack is None:
            raise CompileError("sizeof... needs a pack", node.location)
        return n.Constant(t.SIZE, len(pack.items))
    if node.kind == "noexcept":
        return n.Constant(t.BOOL, int(not may_throw(expressions.unevaluated(operand, scope))))
    inner = operand.inner if isinstance(operand, s.Parenthesized) else operand
    named_type = lookup.resolve(inner, scope) if isinstance(inner, s.Name) else None
    if isinstance(named_type, t.Type) or isinstance(operand, s.Type):
        type = named_type if isinstance(named_type, t.Type) else type_ids.resolve(operand, scope)
    else:
        value = expressions.unevaluated(operand, scope)
        type = value.type
        if node.kind == "typeid" and value.category != n.PRVALUE and (function := _type_slot(type)):
            result = function.type.result
            text = n.Call(result, function, expressions.analyse(operand, scope), [], result, virtual=True)
            return _type_info(text, scope, node.location)
    type = t.referred(type)
    if node.kind == "typeid":
        return _type_info(_type_text(type.bare), scope, node.location)
    classes.require_complete(type, node.location)
    if isinstance(type.bare, t.Array) and type.bare.count is None:
        raise Unsupported(f"the size of '{type}', whose bound is not a constant, is not modelled", node.location)
    if node.kind == "sizeof":
        return n.Constant(t.SIZE, layout.size_of(type))
    return n.Constant(t.SIZE, max(layout.alignment_of(type), type_ids.alias_alignment(operand, scope)))


# ---- noexcept


def is_noexcept(function: FunctionEntity) -> bool:
    attribute = function.attributes.get("noexcept")
    if attribute is None:
        return function.name == DESTRUCTOR
    scope = functions.parameter_scope(function)[0]
    tests = parser.parse_attribute_arguments(attribute, lookup.Oracle(scope))
    return all(constants.truth(expressions.analyse(each, scope), scope, each.location) for each in tests)


def _call_may_throw(function: FunctionEntity) -> bool:
    if is_noexcept(function):
        return False
    if not function.special and (not function.header or "noexcept" in function.attributes):
        return True
    if (
        function.header
        and not function.special
        and isinstance(function.type.result, t.Reference)
        and not function.owner
    ):
        return False  # A cast in the form of a function, such as `declval` or `move`.
    if function.header and not function.special:
        raise Unsupported(f"whether '{function}' is noexcept is not modelled", function.location)
    defined = functions.definition(function)
    return defined is not None and defined.body is not None and may_throw(defined.body)


def may_throw(node: n.Node) -> bool:
    for each in n.walk(node):
        if isinstance(each, n.Throw) or (isinstance(each, n.Elements) and isinstance(each.type, t.Pointer)):
            return True
        if isinstance(each, n.Call) and (
            not isinstance(each.function, FunctionEntity) or _call_may_throw(each.function)
        ):
            return True
    return False


# ---- typeid


def _short_name(type: t.Type) -> str:
    """What `name()` gives, which is up to the compiler. Only for the simpler types is it the same as in g++."""
    if isinstance(type, (t.Qualified, t.Pointer)):
        return (
            "P" + _short_name(type.target) if isinstance(type, t.Pointer) else "K" * type.const + _short_name(type.bare)
        )
    words = type.name.split("::")
    if isinstance(type, (ClassEntity, EnumEntity)) and all(map(str.isidentifier, words)):
        text = "".join(f"{len(word)}{word}" for word in words)
        return f"N{text}E" if len(words) > 1 else text
    return _CODES.get(type, type.name)


def _type_text(type: t.Type) -> n.Expression:
    """Two C strings in a row: the name, and then the identity."""
    return conversions.value_of(constants.string(f"{_short_name(type)}\0{key_of(type)}".encode(errors="replace")))


def _type_slot(type: t.Type) -> Function | None:
    return classes.try_complete(type.bare).virtuals.get(TYPE_SLOT) if isinstance(type.bare, ClassEntity) else None


def type_function(cls: ClassEntity) -> FunctionEntity:
    text = _type_text(cls)
    function = functions.synthesized(cls.scope, TYPE_SLOT, text.type.function(()), cls.location, "virtual")
    function.slot, function.body = TYPE_SLOT, n.Block([n.Return(text)])
    return function


def _type_info(text: n.Expression, scope: Scope, location: Location) -> n.Expression:
    found = lookup.member(lookup.member(scope.unit.root, "std"), "__type_info_of")
    if not isinstance(found, Overloads):
        raise CompileError("typeid needs <typeinfo>", location, hint="include <typeinfo>")
    return calls.call_function("typeid", found.candidates, [text], scope, location)
