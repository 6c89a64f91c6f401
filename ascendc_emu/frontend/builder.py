"""Makes the syntax tree. Each function is named by an alias in the grammar and takes the children of that rule.

A keyword or an operator arrives as its text. The automaton gives each new node the location of its first token.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend import keywords
from ascendc_emu.frontend import syntax as s
from ascendc_emu.records import record, replace

BUILDERS: dict[str, Callable[..., Any]] = {}

Wrapper = Callable[[s.Node], s.Node]
"""One part of a declarator: it makes a type from the type to its left."""

Specifiers = tuple[frozenset[str], s.Node]
_NO_WORDS: frozenset[str] = frozenset()
Header = tuple[s.Node | None, s.Node]


@record
class _Shape:
    """A declarator that has not met its specifiers yet."""

    name: s.Name | None
    wrappers: list[Wrapper]
    pack: bool = False
    bindings: list[s.Name] | None = None

    def wrapped(self, wrapper: Wrapper) -> _Shape:
        return _Shape(self.name, [*self.wrappers, wrapper], self.pack, self.bindings)

    def applied_to(self, base: s.Node) -> s.Node:
        for wrapper in reversed(self.wrappers):
            location = base.location
            base = wrapper(base)
            base.location = location
        return base

    def declarator(self, base: s.Node, **details: Any) -> s.Declarator:
        node = s.Declarator(self.name, self.applied_to(base), bindings=self.bindings, **details)
        node.location = (self.name or base).location
        return node


_Pending = tuple[_Shape, dict[str, Any]]


def declares_function(value: object) -> bool:
    """Whether a value is a declarator after which braces are a body, not an initialiser."""
    return isinstance(value, _Shape) and isinstance(value.applied_to(s.Empty()), s.FunctionType)


def _rule(function: Callable[..., Any]) -> Callable[..., Any]:
    BUILDERS[function.__name__] = function
    return function


def _qualified(inner: s.Node, qualifiers: list[str]) -> s.Node:
    if not qualifiers:
        return inner
    node = s.QualifiedType(inner, qualifiers)
    node.location = inner.location
    return node


def _append(items: list[Any], item: Any) -> list[Any]:
    items.append(item)
    return items


BUILDERS.update(
    nothing=lambda: None,
    empty_list=list,
    new_list=lambda item: [item],
    append=_append,
    pack_expansion=s.PackExpansion,
    # Declarations
    empty_declaration=s.Empty,
    access=s.Access,
    template_declaration=s.Template,
    explicit_instantiation=lambda *_: s.Empty(),
    namespace_definition=lambda modifiers, name, body: s.Namespace(name, "inline" in modifiers, body),
    linkage_block=lambda _, body: s.Namespace(None, True, body),
    using_directive=lambda name: s.Using("directive", name),
    using_declaration=lambda name: s.Using("declaration", name),
    using_pack=lambda name: s.Using("pack", name),
    using_list=lambda first, rest: replace(first, following=rest),
    namespace_alias=lambda _, alias, name: s.Using("alias", name, alias.text),
    static_assertion=s.StaticAssertion,
    elaborated_type=lambda key, name: s.NamedType(name, key),
    enumerator=lambda name, value=None: s.Enumerator(name.text, value),
    copy_initializer=lambda value: s.Initializer([value], "="),
    paren_initializer=lambda arguments: s.Initializer(arguments, "()"),
    defaulted=lambda: "default",
    deleted=lambda: "delete",
    pure_special_declaration=lambda modifiers, shape, _: _special(modifiers, shape, marker="pure"),
    member_initializer=s.MemberInitializer,
    # Declarators
    named_declarator=lambda name: _Shape(name, []),
    pack_declarator=lambda name: _Shape(name, [], pack=True),
    binding_declarator=lambda names: _Shape(None, [], bindings=names),
    abstract_declarator=lambda wrapper: _Shape(None, [wrapper]),
    special_declarator=lambda name, wrapper: _Shape(name, [wrapper]),
    prefixed_declarator=lambda wrapper, shape: shape.wrapped(wrapper),
    suffixed_declarator=_Shape.wrapped,
    pointer_operator=lambda qualifiers: lambda inner: _qualified(s.PointerType(inner), qualifiers),
    lvalue_reference=lambda: lambda inner: s.ReferenceType(inner, rvalue=False),
    rvalue_reference=lambda: lambda inner: s.ReferenceType(inner, rvalue=True),
    array_suffix=lambda _, count=None: lambda inner: s.ArrayType(inner, count),
    ellipsis=lambda: s.Parameter("...", None),
    type_id=lambda specifiers, shape=None: shape.applied_to(specifiers[1]) if shape else specifiers[1],
    type_parameter=lambda _, name: s.Parameter(name.text if name else "", None),
    type_parameter_pack=lambda _, name: s.Parameter(name.text if name else "", None, pack=True),
    template_template_parameter=lambda _, parameter: replace(parameter, is_template=True),
    default_argument=lambda parameter, value: replace(parameter, default=value),
    # Statements
    label=lambda name: s.Label(name),
    case_label=s.Case,
    labelled=s.Labelled,
    compound_statement=lambda body: body,
    expression_statement=lambda expression: expression or s.Empty(),
    header=lambda *parts: (None, *parts)[-2:],
    if_head=lambda *parts: (len(parts) == 2, *parts[-1]),
    if_statement=lambda head, then, otherwise=None: s.If(head[0], head[1], head[2], then, otherwise),
    switch_statement=lambda header, body: s.Switch(header[0], header[1], body),
    while_statement=lambda test, body: s.Loop(None, test, None, body),
    do_statement=lambda body, test: s.Loop(None, test, None, body, test_last=True),
    for_statement=s.Loop,
    break_statement=lambda: s.Jump("break"),
    continue_statement=lambda: s.Jump("continue"),
    goto_statement=lambda name: s.Jump("goto", name.text),
    return_statement=s.Return,
    try_statement=s.Try,
    handler=lambda _, parameter, body: (parameter if parameter.type else None, body),
    # Expressions
    comma=lambda left, right: s.Binary(",", left, right),
    assign=lambda left, right: s.Binary("=", left, right),
    compound_assign=lambda left, operator, right: s.Binary(operator, left, right),
    binary=lambda left, operator, right: s.Binary(operator, left, right),
    subscript=lambda left, right: s.Binary("[]", left, right),
    throw=lambda operand=None: s.Throw(operand),
    conditional=s.Conditional,
    short_conditional=lambda test, otherwise: s.Conditional(test, None, otherwise),
    c_cast=lambda target, operand: s.Cast("", target, operand),
    named_cast=lambda cast, operand: s.Cast(cast[0], cast[1], operand),
    compound_literal=lambda target, items: s.FunctionalCast(target, s.Initializer([items], "{}")),
    functional_cast=s.FunctionalCast,
    unary=s.Unary,
    postfix=lambda operand, operator: s.Unary(operator, operand, postfix=True),
    size_of=lambda operand: s.Query("sizeof", operand),
    align_of=lambda operand: s.Query("alignof", operand),
    type_of=lambda operand: s.Query("typeid", operand),
    no_except=lambda operand: s.Query("noexcept", operand),
    new=lambda word, placement, target, initializer=None: s.New(placement, target, initializer, word != "new"),
    new_type=lambda qualifiers, inner: _qualified(inner, qualifiers),
    new_pointer=s.PointerType,
    delete=lambda word, *parts: s.Delete(parts[-1], len(parts) == 2, word != "delete"),
    indexed=lambda _, index, value: s.Designated(index, value),
    call=s.Call,
    launch=lambda callee, configuration, arguments: s.Call(callee, arguments, configuration),
    member=lambda owner, name: s.Member(owner, name, arrow=False),
    arrow=lambda owner, name: s.Member(owner, name, arrow=True),
    capture_by_copy=lambda name=None, initializer=None: s.Capture(_captured(name), False, initializer),
    capture_by_reference=lambda name=None, initializer=None: s.Capture(_captured(name), True, initializer),
)


def _captured(name: s.Name | s.Literal | None) -> str:
    return name.text if isinstance(name, s.Name) else name.kind if name else ""


@_rule
def specifiers(before: list[str], base: s.Node, after: list[str]) -> Specifiers:
    if not (words := before + after):
        return _NO_WORDS, base
    return frozenset(words) - keywords.QUALIFIERS, _qualified(base, [w for w in words if w in keywords.QUALIFIERS])


@_rule
def base(*parts: Any) -> s.Node:
    access = next((part for part in parts if isinstance(part, str)), "")
    node = s.Base(parts[-1], access, any("virtual" in part for part in parts if isinstance(part, list)))
    node.location = node.type.location
    return node


@_rule
def class_specifier(key: str, *parts: Any) -> s.ClassSpecifier:
    name = parts[0] if isinstance(parts[0], s.Name) else None
    return s.ClassSpecifier(key, name, next((part for part in parts if isinstance(part, list)), []), parts[-1])


@_rule
def enum_specifier(key: str, *parts: s.Node) -> s.EnumSpecifier:
    name = next((part for part in parts if isinstance(part, s.Name)), None)
    underlying = next((part for part in parts if isinstance(part, s.Type)), None)
    body = next((part for part in parts if isinstance(part, s.Braces)), None)
    return s.EnumSpecifier(name, key != "enum", underlying, body)


@_rule
def enum_declaration(key: str, name: s.Name, underlying: s.Node | None = None) -> s.Node:
    if key == "enum" and underlying is None:
        return s.NamedType(name, key)
    return s.EnumSpecifier(name, key != "enum", underlying, None)


@_rule
def init_declarator(shape: _Shape, initializer: s.Initializer | str | None = None) -> _Pending:
    return shape, {"marker" if isinstance(initializer, str) else "initializer": initializer}


@_rule
def bit_field(*parts: Any) -> _Pending:
    return parts[0] if len(parts) == 2 else _Shape(None, []), {"width": parts[-1]}


@_rule
def simple_declaration(common: Specifiers, pending: list[_Pending] | None = None) -> s.Declaration:
    declarators = [shape.declarator(common[1], **details) for shape, details in pending or []]
    for declarator in declarators:
        if isinstance(declarator.type, s.FunctionType) and declarator.initializer:
            declarator.marker, declarator.initializer = "pure", None
    return s.Declaration(common[0], common[1], declarators)


@_rule
def condition_declaration(common: Specifiers, pending: _Pending) -> s.Declaration:
    declaration: s.Declaration = simple_declaration(common, [pending])
    return declaration


@_rule
def alias_declaration(name: s.Name, target: s.Node) -> s.Declaration:
    return s.Declaration(frozenset({"typedef"}), target, [_Shape(name, []).declarator(target)])


@_rule
def function_definition(common: Specifiers, shape: _Shape, body: s.Braces) -> s.Declaration:
    declarator = shape.declarator(common[1], body=body)
    if not isinstance(declarator.type, s.FunctionType):
        raise CompileError("expected ';' after the initialiser", body.stream.tokens[body.stop].location)
    return s.Declaration(common[0], common[1], [declarator])


def _special(modifiers: list[str], shape: _Shape, **details: Any) -> s.Declaration:
    assert shape.name is not None
    result = shape.name.parts[-1].type or s.KeywordType("void")
    return s.Declaration(frozenset(modifiers), result, [shape.declarator(result, **details)])


@_rule
def special_definition(modifiers: list[str], shape: _Shape, members: list[s.Node], body: s.Braces) -> s.Declaration:
    return _special(modifiers, shape, body=body, member_initializers=members)


@_rule
def special_declaration(modifiers: list[str], shape: _Shape, marker: str = "") -> s.Declaration:
    return _special(modifiers, shape, marker=marker)


def _function_type(result: s.Node, parameters: list[s.Parameter], const: bool, reference: str) -> s.FunctionType:
    variadic = bool(parameters) and parameters[-1].type is None
    named = parameters[: len(parameters) - variadic]
    if any(parameter.type is None for parameter in named):
        raise CompileError("'...' must be the last parameter", named[0].location)
    if len(named) == 1 and isinstance(named[0].type, s.KeywordType) and named[0].type.spelling == "void":
        named = []
    return s.FunctionType(result, named, variadic, const, reference)


@_rule
def function_suffix(
    _: str, parameters: list[s.Parameter], qualifiers: list[str], reference: Wrapper | None, trailing: s.Node | None
) -> Wrapper:
    sample = reference(s.Empty()) if reference else None
    kind = "" if not isinstance(sample, s.ReferenceType) else "&&" if sample.rvalue else "&"
    return lambda inner: _function_type(trailing or inner, parameters, "const" in qualifiers, kind)


@_rule
def member_pointer_operator(name: s.Name, qualifiers: list[str]) -> Wrapper:
    """A pointer to a member function is a pointer to a function that takes the object first."""
    owner = s.NamedType(s.Name(name.parts[:-1], name.rooted))
    owner.location = owner.name.location = name.location

    def wrap(inner: s.Node) -> s.Node:
        if not isinstance(inner, s.FunctionType):
            return _qualified(s.MemberPointerType(inner, owner), qualifiers)
        this = s.Parameter("", s.ReferenceType(_qualified(owner, ["const"] * inner.const), rvalue=False))
        function = s.FunctionType(inner.inner, [this, *inner.parameters], inner.variadic, member=True)
        return _qualified(s.PointerType(function), qualifiers)

    return wrap


@_rule
def parameter(common: Specifiers, shape: _Shape | None = None) -> s.Parameter:
    shape = shape or _Shape(None, [])
    return s.Parameter(shape.name.text if shape.name else "", shape.applied_to(common[1]), shape.pack)


@_rule
def parameter_pack(common: Specifiers, wrapper: Wrapper | None = None) -> s.Parameter:
    return s.Parameter("", wrapper(common[1]) if wrapper else common[1], pack=True)


@_rule
def range_for_statement(common: Specifiers, shape: _Shape, _: str, items: s.Node, body: s.Node) -> s.RangeFor:
    return s.RangeFor(s.Declaration(common[0], common[1], [shape.declarator(common[1])]), items, body)


@_rule
def new_array(inner: s.Node, _: str, count: s.Node | None = None) -> s.Node:
    if isinstance(inner, s.ArrayType):
        return s.ArrayType(new_array(inner.inner, _, count), inner.count)
    return s.ArrayType(inner, count)


@_rule
def designated(name: s.Name, initializer: s.Initializer) -> s.Designated:
    if len(initializer.arguments) != 1:
        raise CompileError("a designated initialiser takes one value", name.location)
    return s.Designated(name.text, initializer.arguments[0])


@_rule
def statement_expression(body: s.Braces) -> s.Node:
    """It is a lambda that is called at once, so control cannot jump out of it."""
    words = set(body.stream.texts[body.start : body.stop])
    if words & {"return", "goto"} or (words & {"break", "continue"} and not words & {"for", "while", "switch"}):
        raise Unsupported("a jump out of a statement expression is not modelled", body.location)
    braces = s.ValueBraces(body.stream, body.start, body.stop)
    function = s.Lambda([s.Capture("", True)], s.FunctionType(s.KeywordType("auto"), [], const=True), braces)
    function.location = braces.location = body.location
    return s.Call(function, [])


@_rule
def parenthesized(inner: s.Node) -> s.Node:
    def is_dots(node: s.Node) -> bool:
        return isinstance(node, s.Literal) and node.kind == "..."

    if isinstance(inner, s.Binary):
        if is_dots(inner.left):
            return s.Fold(inner.operator, None, inner.right)
        if is_dots(inner.right):
            return s.Fold(inner.operator, inner.left, None)
        if isinstance(inner.left, s.Binary) and is_dots(inner.left.right):
            return s.Fold(inner.operator, inner.left.left, inner.right)
    return s.Parenthesized(inner)


@_rule
def lambda_expression(captures: list[s.Capture], *parts: Any) -> s.Lambda:
    _, parameters, modifiers, result = parts[:-1] or ("(", [], [], None)
    signature = _function_type(result or s.KeywordType("auto"), parameters, "mutable" not in modifiers, "")
    return s.Lambda(captures, signature, parts[-1])
