"""Values that were never set, or were loaded from unwritten bytes. Copying one or computing on it is harmless.

Such a scalar is of a subclass of its ordinary type, so a program that has none pays nothing. Whoever tests its truth,
the program or a function of the library, is using it, and that is reported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ascendc_emu.diagnostics import Severity
from ascendc_emu.machine.sites import Site

if TYPE_CHECKING:
    from ascendc_emu.machine.device import Machine

T = TypeVar("T")

WRITTEN = 0xFF
"""The mark of a byte that holds a value. 0 is that of one which nothing has touched, and any other an origin's number."""
MILDEST = WRITTEN - 1
"""The number of an origin that gives way to every other where values meet."""

# Flows beside those of `instructions.py`, which only the check of unwritten bytes tells from REDUCE or FILL.
BY_GROUP = "by group"
"""Each element written comes from as many consecutive elements read as every other does."""
BY_BIT = "by bit"
"""Each bit written comes from one element of every read."""

MAY_BE_WORK_BUFFER = "may be a work buffer"
"""A key of a memory's state, for an output of a caller that has no other way to give a kernel a workspace."""
MAY_BE_SWITCHED_OFF = "may be switched off"
"""Likewise, for an operator's output. Callers must pass all, though attributes may tell the kernel to leave some alone."""

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift")
_OPERATORS = (*_ARITHMETIC, *(f"r{name}" for name in _ARITHMETIC), "neg", "abs", "invert")
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_ZERO_ABSORBS = ("mul", "rmul", "and", "rand")


class Origin:
    """Where an unwritten value came from. `subject` ends the sentence "a condition depends on ..."."""

    def __init__(self, origins: Origins, subject: str, hint: str, notes: Iterable[tuple[Site, str]]) -> None:
        self.origins = origins
        self.subject = subject
        self.hint = hint
        self.notes = [note for note in notes if note[0]]
        self.code = "uninit-store"
        """Of the report that its values are left in GM."""
        self.is_never_padding = False
        """Whether that is an error also outside a declared output."""
        self.stored_at: Site = None
        """The latest statement that left its values in GM."""

    @cached_property
    def number(self) -> int:
        """Marks are bytes, so a program with very many origins shares the last number among the rest."""
        number = min(len(self.origins.numbered) + 1, MILDEST - 1)
        self.origins.numbered.setdefault(number, self)
        return number

    def report_use(self, code: str, use: str, severity: Severity = "error") -> None:
        stored = [(self.stored_at, "the values are stored to GM")] if self.stored_at else []
        message = f"{use} depends on {self.subject}"
        self.origins.machine.report(severity, code, message, hint=self.hint, related=self.notes + stored)


class Origins:
    """Those of one machine."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.numbered: dict[int, Origin] = {}
        self.operand: tuple[Site, Origin] | None = None
        """From when an unwritten scalar is passed to an API function until that function's instruction."""
        self.known: dict[object, Origin] = {}

    @property
    def first(self) -> Origin:
        """Of those that have a number."""
        return next(iter(self.numbered.values()))

    def find(self, subject: str, hint: str, *notes: tuple[Site, str]) -> Origin:
        key = subject, notes
        if key not in self.known:
            self.known[key] = Origin(self, subject, hint, notes)
        return self.known[key]

    def of_unset(self, subject: str, hint: str, *notes: tuple[Site, str]) -> Origin | None:
        """For what starts out with no value. None if that is not checked, and it simply starts as zero."""
        return self.find(subject, hint, *notes) if "uninit" in self.machine.categories else None

    def passed(self, value: T) -> T:
        """A scalar operand of an API function. What that writes will be unwritten if this is."""
        if not isinstance(value, Suspect):
            return value
        if isinstance(value, Unwritten):
            self.operand = self.machine.cursor.site, value.origin
        found: T = plain(value)
        return found

    def of_allocation(self, function: str) -> Origin | None:
        """For host memory that the running statement gets from a function such as malloc."""
        note = self.machine.cursor.site, "the allocation"
        return self.of_unset(f"memory from {function} that was never written", "fill it before it is used", note)


class Suspect:
    """A scalar that must not become an address."""

    __slots__ = ()

    def report_address(self) -> None:
        raise NotImplementedError

    def report_count(self) -> None:
        raise NotImplementedError


class Unwritten(Suspect):
    __slots__ = ()
    origin: Origin

    def report_address(self) -> None:
        self.origin.report_use("uninit-address", "an address or an index")

    def report_count(self) -> None:
        self.origin.report_use("uninit-address", "a count or a length")

    def report_test(self) -> None:
        """A statement that has no condition of its own has handed the value to the library."""
        cursor = self.origin.origins.machine.cursor
        if cursor.statement(cursor.site).branches or not isinstance(self, int):
            self.origin.report_use("uninit-branch", "a condition")
        else:
            self.origin.report_use("uninit-address", "an address, a count or a comparison")


class Marked(bytes):
    """Bytes on their way from one place to another, of which some are unwritten. No mark is 0."""

    marks: bytes
    origins: Origins

    def report_output(self, name: str) -> None:
        """They are written to a file that is a declared output."""
        self.first_origin().report_use("uninit-output", f"what is written to {name}")

    def first_origin(self) -> Origin:
        return self.origins.numbered[min(set(self.marks))]


def compared(data: bytes | memoryview) -> bytes | memoryview:
    """Bytes that a function such as memcmp is about to decide on."""
    if isinstance(data, Marked):
        data.first_origin().report_use("uninit-branch", "a comparison")
    return data


def with_origin(data: bytes | memoryview, origin: Origin | None) -> bytes:
    """For bytes that go to another machine, which has numbers of its own."""
    if origin is None or not isinstance(data, Marked):
        return bytes(data)
    return marked(data, bytes(mark * (mark == WRITTEN) for mark in data.marks), origin)


def marked(data: bytes | memoryview, marks: bytes, untouched: Origin) -> Marked:
    """`untouched` is the origin of the bytes whose mark is 0."""
    result = Marked(data)
    result.marks = marks.replace(b"\0", bytes([untouched.number])) if 0 in marks else marks
    result.origins = untouched.origins
    return result


def tainted(value: T, origin: Origin | None) -> T:
    """What is no number comes back as it is. A bfloat16, which cannot be subclassed, becomes a float."""
    if origin is None or isinstance(value, Unwritten):
        return value
    base: Any = int if isinstance(value, int | np.bool_) else type(value)
    if base.__name__ == "bfloat16":
        base = np.float32
    elif base not in (int, float, np.float16, np.float32):
        return value
    result = _subclass(base)(value)
    result.origin = origin
    found: T = result
    return found


def carried(source: object, result: T) -> T:
    """The result of a conversion or a function, which is unwritten if its operand is."""
    return tainted(result, source.origin) if isinstance(source, Unwritten) else result


def counted(value: T) -> T:
    """A count or a length on its way into an API function."""
    if isinstance(value, Suspect):
        value.report_count()
    found: T = plain(value)
    return found


def addressed(value: T) -> T:
    """The offset of a tensor."""
    if isinstance(value, Suspect):
        value.report_address()
    found: T = plain(value)
    return found


def event_id(value: T) -> T:
    """Any id will do, as long as a set and its wait have the same one."""
    if isinstance(value, Unwritten):
        value.origin.report_use("uninit-address", "an event id", "warning")
    found: T = plain(value)
    return found


def carrying(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function from numbers to a number, which may test its operands for reasons of its own."""

    def call(*operands: Any) -> Any:
        for each in operands:
            if isinstance(each, Unwritten):
                return tainted(function(*map(plain, operands)), each.origin)
        return function(*operands)

    vars(call).update(getattr(function, "__dict__", {}))
    return call


def plain(value: Any) -> Any:
    """The same number, with nothing suspect about it."""
    if not isinstance(value, Suspect) or not isinstance(value, int | float | np.floating):
        return value
    return int.__int__(value) if isinstance(value, int) else type(value).__mro__[1](float(value))


@cache
def _subclass(base: Any) -> Any:
    names = [name for name in (*_OPERATORS, *_COMPARISONS) if hasattr(base, f"__{name}__")]
    members: dict[str, Any] = {f"__{name}__": _propagating(base, name) for name in names}

    def test(self: Unwritten) -> bool:
        self.report_test()
        return bool(base.__bool__(self))

    return type(
        f"Unwritten_{base.__name__}", (base, Unwritten), {**members, "__bool__": test, "__hash__": base.__hash__}
    )


def _propagating(base: Any, name: str) -> Callable[..., Any]:
    def operate(self: Unwritten, *others: Any) -> Any:
        result = getattr(plain(self), f"__{name}__")(*map(plain, others))
        if base is int and name in _ZERO_ABSORBS and type(others[0]) is int and not others[0]:
            return result
        return tainted(result, self.origin)

    return operate
