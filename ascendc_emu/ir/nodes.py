"""Typed expressions and structured statements. Every conversion, copy and temporary is explicit.

An expression never has a reference type. A scalar lvalue may stand wherever its value is wanted. A class prvalue is a
fresh object, which whatever it initialises takes over.
"""

from __future__ import annotations

from collections.abc import Iterator

from ascendc_emu.diagnostics import NOWHERE, Diagnostic
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.ir.types import VOID, Class, Field, Type
from ascendc_emu.records import record

PRVALUE, LVALUE, XVALUE = "prvalue", "lvalue", "xvalue"
_KINDS_OF_PART = ("Expression", "Statement", "Block", "Handler")


class Node:
    location = NOWHERE
    _parts: tuple[str, ...] = ()
    """The fields that may hold nodes."""

    def __init_subclass__(cls) -> None:
        fields = cls.__annotations__
        cls._parts += tuple(name for name, type in fields.items() if any(word in type for word in _KINDS_OF_PART))


def children(node: Node) -> list[Node]:
    found = []
    for name in node._parts:
        if isinstance(value := getattr(node, name), Node):
            found.append(value)
        elif type(value) is list:
            found += value
    return found


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        for name in node._parts:  # As `children` does, whose call would double the time.
            if isinstance(value := getattr(node, name), Node):
                pending.append(value)
            elif type(value) is list:
                pending += value


@record
class Expression(Node):
    type: Type
    category = PRVALUE
    by_default = False
    """Whether it is a default-initialisation, which gives no value to a scalar that no constructor sets."""


@record
class Constant(Expression):
    """A null pointer is 0."""

    value: int | float
    is_named = False
    """The value of a template parameter or an enumerator, so a 0 that does not convert to a pointer."""


@record
class String(Expression):
    value: bytes
    category = LVALUE


@record
class Use(Expression):
    """A variable, or what it refers to."""

    variable: Variable
    category = LVALUE


class Self(Expression):
    """`*this`."""

    category = LVALUE


@record
class FunctionAddress(Expression):
    function: Function
    category = LVALUE


@record
class Member(Expression):
    object: Expression
    field: Field
    category = LVALUE


@record
class Dereference(Expression):
    pointer: Expression
    category = LVALUE


@record
class Address(Expression):
    """Also the decay of an array or a function."""

    operand: Expression


@record
class Bind(Expression):
    """What initialises a reference to the operand."""

    operand: Expression


@record
class Retype(Expression):
    """The same object under another type or category, such as its base class."""

    operand: Expression


@record
class Convert(Expression):
    """From one scalar type to another, or to void. `explicit` marks a cast, and `checked` a dynamic_cast."""

    operand: Expression
    checked: bool = False
    explicit: bool = False


@record
class Narrow(Expression):
    """An integer conversion that is reported, with its `subject`, if it loses bits."""

    operand: Expression
    subject: str


@record
class Unary(Expression):
    operator: str
    operand: Expression


@record
class Binary(Expression):
    """The operands have their common type. `pointer + integer` and `pointer - pointer` count in elements."""

    operator: str
    left: Expression
    right: Expression


@record
class Conditional(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


@record
class Sequence(Expression):
    effects: list[Expression]
    result: Expression


@record
class Assign(Expression):
    """Inside `value`, Previous stands for the target's value. With `postfix`, that is also the result."""

    target: Expression
    value: Expression
    postfix: bool = False
    category = LVALUE


class Previous(Expression):
    pass


@record
class Initialize(Expression):
    """Start the life of a variable, a member, a base, or what a pointer points to."""

    target: Expression
    value: Expression


@record
class Call(Expression):
    """`result` is the declared result type, which may be a reference. A constructor's result is the new object."""

    function: Function | Expression
    object: Expression | None
    arguments: list[Expression]
    result: Type
    virtual: bool = False


@record
class Launch(Expression):
    """`kernel` is the address of one."""

    kernel: Expression
    configuration: list[Expression]
    arguments: list[Expression]


@record
class IsWhole(Expression):
    """Whether an object is of the operand's class, and not a base part of a larger one."""

    operand: Expression


class Rest(Expression):
    """The arguments that this function was given for its `...`. It stands last among a call's."""


class Zero(Expression):
    """A class or an array with every scalar zero."""


@record
class Copy(Expression):
    """Of a class or an array that has no copy constructor to call."""

    operand: Expression


@record
class Aggregate(Expression):
    """A class with no base, from a value for each field."""

    values: list[Expression]


@record
class Elements(Expression):
    """A new array, or for `new` a pointer to one. `filler` is evaluated for each element past `values`."""

    element: Type
    count: Expression
    values: list[Expression]
    filler: Expression | None


@record
class Temporary(Expression):
    """A prvalue given a place, until the end of the full expression."""

    value: Expression
    destructor: Function | None
    category = XVALUE


@record
class Destroy(Expression):
    """Run the destructor of an object, or of each element of an array."""

    operand: Expression
    destructor: Function


@record
class Delete(Expression):
    pointer: Expression
    destructor: Function | None
    array: bool


@record
class Throw(Expression):
    value: Expression | None
    destructor: Function | None


class Statement(Node):
    pass


@record
class Block(Statement):
    statements: list[Statement]


@record
class Declare(Statement):
    variable: Variable
    value: Expression


@record
class Evaluate(Statement):
    expression: Expression


@record
class If(Statement):
    test: Expression
    then: Statement
    otherwise: Statement | None


@record
class Loop(Statement):
    test: Expression | None
    step: Expression | None
    body: Statement
    test_last: bool


@record
class Switch(Statement):
    value: Expression
    body: Block


@record
class Label(Statement):
    """A name for `goto`, the value of a `case`, or None for `default`."""

    name: str | int | None


@record
class Jump(Statement):
    """`break`, `continue` or `goto`."""

    kind: str
    label: str


@record
class Return(Statement):
    value: Expression | None


@record
class Handler(Node):
    """`catch (...)` has no variable."""

    variable: Variable | None
    body: Block


@record
class Try(Statement):
    body: Block
    handlers: list[Handler]


@record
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
