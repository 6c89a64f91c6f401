"""Typed expressions and structured statements. Every conversion, copy and temporary is explicit.

An expression never has a reference type. A scalar lvalue may stand wherever its value is wanted. A class prvalue is a
fresh object, which whatever it initialises takes over.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ascendc_emu.diagnostics import NOWHERE, Diagnostic
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.ir.types import VOID, Class, Field, Type

PRVALUE, LVALUE, XVALUE = "prvalue", "lvalue", "xvalue"


class Node:
    location = NOWHERE

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # As in the syntax tree, for a quicker import.


def children(node: Node) -> Iterator[Node]:
    for value in vars(node).values():
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, Node))


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += children(node)


@dataclass(eq=False, repr=False)
class Expression(Node):
    type: Type
    category = PRVALUE


@dataclass(eq=False, repr=False)
class Constant(Expression):
    """A null pointer is 0."""

    value: int | float


@dataclass(eq=False, repr=False)
class String(Expression):
    value: bytes
    category = LVALUE


@dataclass(eq=False, repr=False)
class Use(Expression):
    """A variable, or what it refers to."""

    variable: Variable
    category = LVALUE


class Self(Expression):
    """`*this`."""

    category = LVALUE


@dataclass(eq=False, repr=False)
class FunctionAddress(Expression):
    function: Function
    category = LVALUE


@dataclass(eq=False, repr=False)
class Member(Expression):
    object: Expression
    field: Field
    category = LVALUE


@dataclass(eq=False, repr=False)
class Dereference(Expression):
    pointer: Expression
    category = LVALUE


@dataclass(eq=False, repr=False)
class Address(Expression):
    """Also the decay of an array or a function."""

    operand: Expression


@dataclass(eq=False, repr=False)
class Bind(Expression):
    """What initialises a reference to the operand."""

    operand: Expression


@dataclass(eq=False, repr=False)
class Retype(Expression):
    """The same object under another type or category, such as its base class."""

    operand: Expression


@dataclass(eq=False, repr=False)
class Convert(Expression):
    """From one scalar type to another, or to void. `explicit` marks a cast, and `checked` a dynamic_cast."""

    operand: Expression
    checked: bool = False
    explicit: bool = False


@dataclass(eq=False, repr=False)
class Narrow(Expression):
    """An integer conversion that is reported, with its `subject`, if it loses bits."""

    operand: Expression
    subject: str


@dataclass(eq=False, repr=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False, repr=False)
class Binary(Expression):
    """The operands have their common type. `pointer + integer` and `pointer - pointer` count in elements."""

    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False, repr=False)
class Conditional(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False, repr=False)
class Sequence(Expression):
    effects: list[Expression]
    result: Expression


@dataclass(eq=False, repr=False)
class Assign(Expression):
    """Inside `value`, Previous stands for the target's value. With `postfix`, that is also the result."""

    target: Expression
    value: Expression
    postfix: bool = False
    category = LVALUE


class Previous(Expression):
    pass


@dataclass(eq=False, repr=False)
class Initialize(Expression):
    """Start the life of a variable, a member, a base, or what a pointer points to."""

    target: Expression
    value: Expression


@dataclass(eq=False, repr=False)
class Call(Expression):
    """`result` is the declared result type, which may be a reference. A constructor's result is the new object."""

    function: Function | Expression
    object: Expression | None
    arguments: list[Expression]
    result: Type
    virtual: bool = False


@dataclass(eq=False, repr=False)
class Launch(Expression):
    """`kernel` is the address of one."""

    kernel: Expression
    configuration: list[Expression]
    arguments: list[Expression]


class Rest(Expression):
    """The arguments that this function was given for its `...`. It stands last among a call's."""


class Zero(Expression):
    """A class or an array with every scalar zero."""


@dataclass(eq=False, repr=False)
class Copy(Expression):
    """Of a class or an array that has no copy constructor to call."""

    operand: Expression


@dataclass(eq=False, repr=False)
class Aggregate(Expression):
    """A class with no base, from a value for each field."""

    values: list[Expression]


@dataclass(eq=False, repr=False)
class Elements(Expression):
    """A new array, or for `new` a pointer to one. `filler` is evaluated for each element past `values`."""

    element: Type
    count: Expression
    values: list[Expression]
    filler: Expression | None


@dataclass(eq=False, repr=False)
class Temporary(Expression):
    """A prvalue given a place, until the end of the full expression."""

    value: Expression
    destructor: Function | None
    category = XVALUE


@dataclass(eq=False, repr=False)
class Destroy(Expression):
    """Run the destructor of an object, or of each element of an array."""

    operand: Expression
    destructor: Function


@dataclass(eq=False, repr=False)
class Delete(Expression):
    pointer: Expression
    destructor: Function | None
    array: bool


@dataclass(eq=False, repr=False)
class Throw(Expression):
    value: Expression | None
    destructor: Function | None


class Statement(Node):
    pass


@dataclass(eq=False, repr=False)
class Block(Statement):
    statements: list[Statement]


@dataclass(eq=False, repr=False)
class Declare(Statement):
    variable: Variable
    value: Expression


@dataclass(eq=False, repr=False)
class Evaluate(Statement):
    expression: Expression


@dataclass(eq=False, repr=False)
class If(Statement):
    test: Expression
    then: Statement
    otherwise: Statement | None


@dataclass(eq=False, repr=False)
class Loop(Statement):
    test: Expression | None
    step: Expression | None
    body: Statement
    test_last: bool


@dataclass(eq=False, repr=False)
class Switch(Statement):
    value: Expression
    body: Block


@dataclass(eq=False, repr=False)
class Label(Statement):
    """A name for `goto`, the value of a `case`, or None for `default`."""

    name: str | int | None


@dataclass(eq=False, repr=False)
class Jump(Statement):
    """`break`, `continue` or `goto`."""

    kind: str
    label: str


@dataclass(eq=False, repr=False)
class Return(Statement):
    value: Expression | None


@dataclass(eq=False, repr=False)
class Handler(Node):
    """`catch (...)` has no variable."""

    variable: Variable | None
    body: Block


@dataclass(eq=False, repr=False)
class Try(Statement):
    body: Block
    handlers: list[Handler]


@dataclass(eq=False, repr=False)
class Refuse(Statement):
    """Stands for a statement that could not be compiled, and stops the run if it is reached."""

    diagnostic: Diagnostic


def is_blank(value: Expression) -> bool:
    """Whether it makes a class or an array of constant size, and puts nothing in it."""
    if isinstance(value, Elements):
        return isinstance(value.count, Constant) and not value.values and value.filler is None
    return isinstance(value, Zero)


def initialization_in_place(variable: Variable, value: Expression) -> Expression:
    """For a variable that already exists, as zeros."""
    type, target = variable.type, Use(variable.type, variable)
    if isinstance(type.bare, Class) and not type.bare.is_native:
        return Initialize(VOID, Retype(type, target), value)
    return Assign(type, target, value)
