"""The syntax tree: what was written, with no name resolved. Declarators are already folded into their types."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import NOWHERE, Location

if TYPE_CHECKING:
    from ascendc_emu.frontend.stream import Stream


class Node:
    location: Location = NOWHERE

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Else `dataclass` writes one, which doubles the time to import this.


@dataclass(eq=False, repr=False)
class Braces(Node):
    """The unparsed tokens between a pair of braces."""

    stream: Stream
    start: int
    stop: int


class ValueBraces(Braces):
    """Those of a GNU statement expression, whose last statement gives its value."""


@dataclass(eq=False, repr=False)
class Part:
    """One step of a qualified name. `type` is set for `decltype(x)::` and for `operator T`."""

    text: str
    arguments: list[Node] | None = None
    type: Node | None = None


@dataclass(eq=False, repr=False)
class Name(Node):
    parts: list[Part]
    rooted: bool = False

    @property
    def text(self) -> str:
        return self.parts[-1].text

    @property
    def qualified(self) -> bool:
        return self.rooted or len(self.parts) > 1

    def __str__(self) -> str:
        return "::".join(part.text for part in self.parts)


@dataclass(eq=False, repr=False)
class Attribute:
    name: str
    arguments: Braces | None


@dataclass(eq=False, repr=False)
class PackExpansion(Node):
    pattern: Node


# ---- Types


class Type(Node):
    pass


@dataclass(eq=False, repr=False)
class KeywordType(Type):
    """A fundamental type in its usual spelling, or `auto` or `decltype(auto)`."""

    spelling: str


@dataclass(eq=False, repr=False)
class NamedType(Type):
    """`key` is `struct` and so on, if the name was elaborated."""

    name: Name
    key: str = ""


@dataclass(eq=False, repr=False)
class Decltype(Type):
    """With `gnu` it is `typeof`, which also takes a type and gives no reference."""

    operand: Node
    gnu: bool = False


@dataclass(eq=False, repr=False)
class QualifiedType(Type):
    inner: Node
    qualifiers: list[str]


@dataclass(eq=False, repr=False)
class PointerType(Type):
    inner: Node


@dataclass(eq=False, repr=False)
class ReferenceType(Type):
    inner: Node
    rvalue: bool


@dataclass(eq=False, repr=False)
class ArrayType(Type):
    inner: Node
    count: Node | None


@dataclass(eq=False, repr=False)
class Parameter(Node):
    """Of a function or a template. A template's type parameter has no `type`."""

    name: str
    type: Node | None
    pack: bool = False
    default: Node | None = None
    is_template: bool = False
    earlier_names: list[str] | None = None
    """What `default` calls the template's parameters, if it comes from another declaration."""


@dataclass(eq=False, repr=False)
class FunctionType(Type):
    inner: Node
    parameters: list[Parameter]
    variadic: bool = False
    const: bool = False
    reference: str = ""
    member: bool = False


@dataclass(eq=False, repr=False)
class ClassSpecifier(Type):
    key: str
    name: Name | None
    bases: list[Node]
    body: Braces
    attributes: list[Attribute] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class EnumSpecifier(Type):
    name: Name | None
    scoped: bool
    underlying: Node | None
    body: Braces | None
    attributes: list[Attribute] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Enumerator(Node):
    name: str
    value: Node | None


# ---- Expressions. A Name is one too.


@dataclass(eq=False, repr=False)
class Literal(Node):
    """`kind` is the name of a fundamental type, or `string`, `nullptr`, `this`, or `...` in a fold."""

    value: int | float | bytes | None
    kind: str


@dataclass(eq=False, repr=False)
class Parenthesized(Node):
    inner: Node


@dataclass(eq=False, repr=False)
class Unary(Node):
    operator: str
    operand: Node
    postfix: bool = False


@dataclass(eq=False, repr=False)
class Binary(Node):
    """Also assignment, the comma, and `[]`."""

    operator: str
    left: Node
    right: Node


@dataclass(eq=False, repr=False)
class Fold(Node):
    operator: str
    left: Node | None
    right: Node | None


@dataclass(eq=False, repr=False)
class Conditional(Node):
    """GNU's `a ?: b` has no `then`."""

    test: Node
    then: Node | None
    otherwise: Node


@dataclass(eq=False, repr=False)
class Call(Node):
    """`launch` holds what stands between `<<<` and `>>>`."""

    callee: Node
    arguments: list[Node]
    launch: list[Node] | None = None


@dataclass(eq=False, repr=False)
class Member(Node):
    object: Node
    name: Name
    arrow: bool


@dataclass(eq=False, repr=False)
class Cast(Node):
    """`kind` is `static_cast` and so on, or empty for a C cast."""

    kind: str
    type: Node
    operand: Node


@dataclass(eq=False, repr=False)
class InitList(Node):
    items: list[Node]


@dataclass(eq=False, repr=False)
class Designated(Node):
    name: str
    value: Node


@dataclass(eq=False, repr=False)
class Initializer(Node):
    """`form` is `=`, `()` or `{}`. The last has one argument, an InitList."""

    arguments: list[Node]
    form: str


@dataclass(eq=False, repr=False)
class FunctionalCast(Node):
    type: Node
    initializer: Initializer


@dataclass(eq=False, repr=False)
class Query(Node):
    """`sizeof`, `sizeof...` or `alignof`."""

    kind: str
    operand: Node


@dataclass(eq=False, repr=False)
class New(Node):
    placement: list[Node]
    type: Node
    initializer: Initializer | None


@dataclass(eq=False, repr=False)
class Delete(Node):
    operand: Node
    array: bool


@dataclass(eq=False, repr=False)
class Throw(Node):
    operand: Node | None


@dataclass(eq=False, repr=False)
class Capture:
    """An empty name is the capture default."""

    name: str
    by_reference: bool
    initializer: Initializer | None = None


@dataclass(eq=False, repr=False)
class Lambda(Node):
    captures: list[Capture]
    type: FunctionType
    body: Braces


# ---- Declarations


@dataclass(eq=False, repr=False)
class MemberInitializer(Node):
    name: Name
    initializer: Initializer


@dataclass(eq=False, repr=False)
class Declarator(Node):
    """One declared name with its whole type. `marker` is `default`, `delete` or `pure`."""

    name: Name | None
    type: Node
    initializer: Initializer | None = None
    width: Node | None = None
    marker: str = ""
    body: Braces | None = None
    member_initializers: list[Node] = field(default_factory=list)
    bindings: list[Name] | None = None


@dataclass(eq=False, repr=False)
class Declaration(Node):
    specifiers: frozenset[str]
    type: Node
    declarators: list[Declarator]
    attributes: list[Attribute] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Template(Node):
    parameters: list[Parameter]
    declaration: Node


@dataclass(eq=False, repr=False)
class Namespace(Node):
    """With no name and `inline`, it also stands for `extern "C" { ... }`."""

    name: Name | None
    inline: bool
    body: Braces


@dataclass(eq=False, repr=False)
class Using(Node):
    """`kind` is `directive`, `declaration`, `pack` for a declaration with dots, or `alias` for a namespace alias."""

    kind: str
    target: Name
    alias: str = ""


@dataclass(eq=False, repr=False)
class StaticAssertion(Node):
    arguments: list[Node]


@dataclass(eq=False, repr=False)
class Access(Node):
    word: str


class Empty(Node):
    pass


# ---- Statements. Braces, a declaration and an expression are statements too.


@dataclass(eq=False, repr=False)
class If(Node):
    constexpr: bool
    setup: Node | None
    test: Node
    then: Node
    otherwise: Node | None


@dataclass(eq=False, repr=False)
class Switch(Node):
    setup: Node | None
    test: Node
    body: Node


@dataclass(eq=False, repr=False)
class Loop(Node):
    """`for`, `while`, and with `test_last` `do`."""

    setup: Node | None
    test: Node | None
    step: Node | None
    body: Node
    test_last: bool = False


@dataclass(eq=False, repr=False)
class RangeFor(Node):
    declaration: Declaration
    range: Node
    body: Node


@dataclass(eq=False, repr=False)
class Jump(Node):
    """`break`, `continue` or `goto`."""

    kind: str
    label: str = ""


@dataclass(eq=False, repr=False)
class Return(Node):
    value: Node | None


@dataclass(eq=False, repr=False)
class Label(Node):
    name: str


@dataclass(eq=False, repr=False)
class Case(Node):
    value: Node | None


@dataclass(eq=False, repr=False)
class Try(Node):
    body: Braces
    handlers: list[tuple[Parameter | None, Braces]]


STATEMENTS = (
    Braces,
    Declaration,
    Using,
    StaticAssertion,
    Empty,
    If,
    Switch,
    Loop,
    RangeFor,
    Jump,
    Return,
    Label,
    Case,
    Try,
)
"""What a block may hold besides expressions."""
