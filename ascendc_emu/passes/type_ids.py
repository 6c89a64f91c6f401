"""Resolves a written type."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import classes, constants, enumerations, expressions, lookup, member_pointers, packs
from ascendc_emu.passes.entities import UNTYPED, Alias, StandIn, Template
from ascendc_emu.passes.scopes import Scope
from ascendc_emu.records import replace

AUTO, DECLTYPE_AUTO = "auto", "decltype(auto)"
MOST_ARRAY_ELEMENTS = 1 << 32


def qualifier_bits(words: list[str]) -> int:
    return sum(t.QUALIFIERS.get(word, 0) for word in set(words))


def leaf(node: s.Node) -> s.Node:
    """The type that the specifiers name, without what the declarator adds."""
    while inner := getattr(node, "inner", None):
        node = inner
    return node


def placeholder(node: s.Node) -> str:
    """`auto` or `decltype(auto)` if the type is built on one, else an empty string."""
    found = leaf(node)
    return found.spelling if isinstance(found, s.KeywordType) and found.spelling in (AUTO, DECLTYPE_AUTO) else ""


def resolve(node: s.Node, scope: Scope) -> t.Type:
    match node:
        case s.NamedType():
            return _named(node, scope)
        case s.KeywordType():
            found = t.FUNDAMENTAL.get(node.spelling) or scope.names.get(node.spelling)
            if not isinstance(found, t.Type):
                problem = "is not allowed here" if placeholder(node) else "is not a type"
                raise CompileError(f"'{node.spelling}' {problem}", node.location)
            return found
        case s.KnownType(t.Type() as known):
            return known
        case s.QualifiedType():
            return resolve(node.inner, scope).qualified(qualifier_bits(node.qualifiers))
        case s.PointerType():
            inner = resolve(node.inner, scope)
            if isinstance(inner, t.Reference):
                raise CompileError(f"cannot point to the reference '{inner}'", node.location)
            return inner.pointer()
        case s.MemberPointerType():
            return member_pointers.type_of(resolve(node.inner, scope), resolve(node.owner, scope), node.location)
        case s.ReferenceType():
            inner = resolve(node.inner, scope)
            if inner.bare is t.VOID:
                raise CompileError("cannot form a reference to void", node.location)
            return inner.reference(node.rvalue)
        case s.ArrayType():
            return _array(node, scope)
        case s.FunctionType():
            types = [type for _, each in parameter_types(node, scope) for type in each]
            return resolve(node.inner, scope).function(tuple(map(adjusted, types)), node.variadic, node.member)
        case s.Decltype(operand, gnu=True):
            is_type = isinstance(operand, s.Type)
            return t.referred(resolve(operand, scope) if is_type else expressions.unevaluated(operand, scope).type)
        case s.Decltype():
            return declared_type(node.operand, expressions.unevaluated(node.operand, scope))
        case s.ClassSpecifier():
            return _defined(node, scope) or classes.declare(node, scope)
        case s.EnumSpecifier():
            return _defined(node, scope) or enumerations.declare(node, scope)
    raise CompileError("expected a type", node.location)


def _defined(node: s.Node, scope: Scope | None) -> t.Type | None:
    return (scope.defined.get(node) or _defined(node, scope.parent)) if scope else None


def _named(node: s.NamedType, scope: Scope) -> t.Type:
    name = node.name
    found = lookup.find(name, scope, tags=True)
    if found is None and node.key and node.key != "enum" and not name.qualified:
        return classes.declare_name(name, scope)
    if found is None:
        found = lookup.resolve(name, scope)
    elif name.parts[-1].arguments is not None or not isinstance(found, t.Type):
        found = lookup.applied(lookup.forced(found), name.parts[-1], scope, name)
    if isinstance(found, t.Type):
        return found
    problem = "needs template arguments" if isinstance(found, Template) else "is not a type"
    raise CompileError(f"'{name}' {problem}", node.location)


def _array(node: s.ArrayType, scope: Scope) -> t.Type:
    element = resolve(node.inner, scope)
    if isinstance(element, (t.Reference, t.FunctionType)) or element.bare is t.VOID:
        raise CompileError(f"cannot make an array of '{element}'", node.location)
    if node.count is None:
        return element.array(None)
    bound = expressions.analyse(node.count, scope)
    if isinstance(bound, StandIn):
        return element.array(bound.value)
    count = constants.integer(bound, scope, node.count.location)
    if not 0 <= count <= MOST_ARRAY_ELEMENTS:
        raise CompileError(f"an array cannot have {count} elements", node.count.location)
    return element.array(count)


def alias_alignment(node: s.Node, scope: Scope) -> int:
    """What `aligned` on a typedef asks of a type that is written with it. The type itself does not carry that."""
    while isinstance(node, (s.ArrayType, s.QualifiedType)):
        node = node.inner
    alias = lookup.find(node.name, scope) if isinstance(node, s.NamedType) and not node.key else None
    if not isinstance(alias, Alias):
        return 1
    written = alias.written
    own = classes.requested_alignment(written.attributes, written.scope)
    return max(own, alias_alignment(written.declarator.type, written.scope))


def adjusted(type: t.Type) -> t.Type:
    """A parameter's type as its function's type holds it."""
    return type if isinstance(type, t.Reference) else t.decayed(type)


def _has_no_elements(type: t.Type) -> bool:
    """GNU allows such an array, but not as the outcome of a substitution."""
    bare = type.bare.target.bare if isinstance(type.bare, (t.Pointer, t.Reference)) else type.bare
    return isinstance(bare, t.Array) and bare.count == 0


def with_leaf(type: s.Node, leaf: s.Node) -> s.Node:
    inner = getattr(type, "inner", None)
    return leaf if inner is None else replace(type, inner=with_leaf(inner, leaf))


def parameter_types(node: s.FunctionType, scope: Scope) -> list[tuple[s.Parameter, list[t.Type]]]:
    """The type of each parameter, or of each element of a pack."""
    found: list[tuple[s.Parameter, list[t.Type]]] = []
    for parameter in node.parameters:
        assert parameter.type is not None
        if isinstance(leaf(parameter.type), s.Decltype):  # It may name the parameters before it.
            scope = Scope(scope)
            for earlier, types in found:
                if not earlier.pack:
                    scope.names[earlier.name] = Variable(earlier.name, adjusted(types[0]), earlier.location)
        scopes = packs.expand(parameter.type, scope) if parameter.pack else [scope]
        types = [resolve(parameter.type, each) for each in scopes]
        if any(type.bare is t.VOID for type in types):
            raise CompileError("a parameter cannot have the type void", parameter.location)
        if scope.in_template and any(map(_has_no_elements, types)):
            raise CompileError("an array cannot have 0 elements", parameter.location)
        found.append((parameter, types))
    return found


def declared_type(node: s.Node, value: n.Expression) -> t.Type:
    """What `decltype` gives for an expression and its analysis."""
    if value.type is UNTYPED:
        raise CompileError("a braced list or the name of a function has no type to deduce", node.location)
    if isinstance(node, (s.Name, s.Member)):
        if isinstance(value, n.Use):
            return value.variable.type
        if isinstance(value, n.Member):
            return value.field.type
        if isinstance(value, n.FunctionAddress):
            return value.type
    return value.type if value.category == n.PRVALUE else value.type.reference(value.category == n.XVALUE)
