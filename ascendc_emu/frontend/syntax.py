"""The syntax tree: what was written, with no name resolved. Declarators are already folded into their types."""

from __future__ import annotations

from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import NOWHERE, Location
from ascendc_emu.records import record

if TYPE_CHECKING:
    from ascendc_emu.frontend.stream import Stream


class Node:
    location: Location = NOWHERE
    first_words: tuple[set[str], set[str]] | None = None
    """Kept by `passes/packs.py`."""


@record
class Braces(Node):
    """The unparsed tokens between a pair of braces."""

    stream: Stream
    start: int
    stop: int


class ValueBraces(Braces):
    """Those of a GNU statement expression, whose last statement gives its value."""


@record
class Part:
    """One step of a qualified name. `type` is set for `decltype(x)::` and for `operator T`."""

    text: str
    arguments: list[Node] | None = None
    type: Node | None = None


class Name(Node):
    __match_args__ = ("parts", "rooted")

    def __init__(self, parts: list[Part], rooted: bool = False) -> None:
        self.parts = parts
        self.rooted = rooted
        self.text = parts[-1].text if parts else ""
        self.qualified = rooted or len(parts) > 1
        self.location = NOWHERE

    @cached_property
    def qualifier(self) -> Name:
        """All but the last part."""
        return Name(self.parts[:-1], self.rooted)

    def __str__(self) -> str:
        return "::".join(part.text for part in self.parts)


C_LINKAGE = "extern C"
"""The attribute that `extern "C"` counts as."""


@record
class Attribute:
    name: str
    arguments: Braces | None
    follows: str = ""
    """The last name before it in its declaration, which may be that of the declarator that it belongs to."""


@record
class PackExpansion(Node):
    pattern: Node


# ---- Types


class Type(Node):
    pass


@record
class KnownType(Type):
    """A type that the passes have resolved already, in a declaration that they write themselves."""

    type: object


@record
class KeywordType(Type):
    """A fundamental type in its usual spelling, or `auto` or `decltype(auto)`."""

    spelling: str


@record
class NamedType(Type):
    """`key` is `struct` and so on, if the name was elaborated."""

    name: Name
    key: str = ""


@record
class Decltype(Type):
    """With `gnu` it is `typeof`, which also takes a type and gives no reference."""

    operand: Node
    gnu: bool = False


@record
class QualifiedType(Type):
    inner: Node
    qualifiers: list[str]


@record
class PointerType(Type):
    inner: Node


@record
class MemberPointerType(Type):
    inner: Node
    owner: Node


@record
class Base(Node):
    type: Node
    access: str
    is_virtual: bool


@record
class ReferenceType(Type):
    inner: Node
    rvalue: bool


@record
class ArrayType(Type):
    inner: Node
    count: Node | None


@record
class Parameter(Node):
    """Of a function or a template. A template's type parameter has no `type`."""

    name: str
    type: Node | None
    pack: bool = False
    default: Node | None = None
    is_template: bool = False
    earlier_names: list[str] | None = None
    """What `default` calls the template's parameters, if it comes from another declaration."""


@record
class FunctionType(Type):
    inner: Node
    parameters: list[Parameter]
    variadic: bool = False
    const: bool = False
    reference: str = ""
    member: bool = False


@record
class ClassSpecifier(Type):
    key: str
    name: Name | None
    bases: list[Node]
    body: Braces
    attributes: list[Attribute] = field(default_factory=list)


@record
class EnumSpecifier(Type):
    name: Name | None
    scoped: bool
    underlying: Node | None
    body: Braces | None
    attributes: list[Attribute] = field(default_factory=list)


@record
class Enumerator(Node):
    name: str
    value: Node | None


# ---- Expressions. A Name is one too.


@record
class Literal(Node):
    """`kind` is `nullptr`, `this`, `...` in a fold, or the name of a fundamental type: for a string, that of a character."""

    value: int | float | bytes | None
    kind: str


@record
class UserLiteral(Node):
    """`name` is that of its operator, and `digits` the spelling of a number."""

    name: Name
    literal: Literal
    digits: str


@record
class Parenthesized(Node):
    inner: Node


@record
class Unary(Node):
    operator: str
    operand: Node
    postfix: bool = False


@record
class Binary(Node):
    """Also assignment, the comma, and `[]`."""

    operator: str
    left: Node
    right: Node


@record
class Fold(Node):
    operator: str
    left: Node | None
    right: Node | None


@record
class Conditional(Node):
    """GNU's `a ?: b` has no `then`."""

    test: Node
    then: Node | None
    otherwise: Node


@record
class Call(Node):
    """`launch` holds what stands between `<<<` and `>>>`."""

    callee: Node
    arguments: list[Node]
    launch: list[Node] | None = None


@record
class Member(Node):
    object: Node
    name: Name
    arrow: bool


@record
class Cast(Node):
    """`kind` is `static_cast` and so on, or empty for a C cast."""

    kind: str
    type: Node
    operand: Node


@record
class InitList(Node):
    items: list[Node]


@record
class Designated(Node):
    """By a field's name, or in GNU's way by an element's index."""

    name: str | Node
    value: Node


@record
class Initializer(Node):
    """`form` is `=`, `()` or `{}`. The last has one argument, an InitList."""

    arguments: list[Node]
    form: str


@record
class FunctionalCast(Node):
    type: Node
    initializer: Initializer


@record
class Query(Node):
    """`sizeof`, `sizeof...`, `alignof`, `noexcept` or `typeid`."""

    kind: str
    operand: Node


@record
class New(Node):
    placement: list[Node]
    type: Node
    initializer: Initializer | None
    rooted: bool


@record
class Delete(Node):
    operand: Node
    array: bool
    rooted: bool


@record
class Throw(Node):
    operand: Node | None


@record
class Capture:
    """An empty name is the capture default."""

    name: str
    by_reference: bool
    initializer: Initializer | None = None


@record
class Lambda(Node):
    captures: list[Capture]
    type: FunctionType
    body: Braces


# ---- Declarations


@record
class MemberInitializer(Node):
    name: Name
    initializer: Initializer


@record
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


@record
class Declaration(Node):
    specifiers: frozenset[str]
    type: Node
    declarators: list[Declarator]
    attributes: list[Attribute] = field(default_factory=list)


@record
class Template(Node):
    parameters: list[Parameter]
    declaration: Node


@record
class Namespace(Node):
    """With no name and `inline`, it also stands for `extern "C" { ... }`."""

    name: Name | None
    inline: bool
    body: Braces
    is_c = False


@record
class Using(Node):
    """`kind` is `directive`, `declaration`, `pack` for a declaration with dots, or `alias` for a namespace alias."""

    kind: str
    target: Name
    alias: str = ""
    following: Using | None = None
    """The rest of a list of declarations."""


@record
class StaticAssertion(Node):
    arguments: list[Node]


@record
class Access(Node):
    word: str


class Empty(Node):
    pass


# ---- Statements. Braces, a declaration and an expression are statements too.


@record
class If(Node):
    constexpr: bool
    setup: Node | None
    test: Node
    then: Node
    otherwise: Node | None


@record
class Switch(Node):
    setup: Node | None
    test: Node
    body: Node


@record
class Loop(Node):
    """`for`, `while`, and with `test_last` `do`."""

    setup: Node | None
    test: Node | None
    step: Node | None
    body: Node
    test_last: bool = False


@record
class RangeFor(Node):
    declaration: Declaration
    range: Node
    body: Node


@record
class Jump(Node):
    """`break`, `continue` or `goto`."""

    kind: str
    label: str = ""


@record
class Return(Node):
    value: Node | None


@record
class Label(Node):
    name: str


@record
class Case(Node):
    """GNU's `case 1 ... 3` has a `last`."""

    value: Node | None = None
    last: Node | None = None


@record
class Labelled(Node):
    """The body of an `if`, a loop or a `switch`, if it has a label and no braces."""

    label: Node
    body: Node


@record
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
