"""Scopes, and the state of the function body that a scope may lie in."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import Stop
from ascendc_emu.frontend.syntax import Parameter
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.ir.types import Pack, Type

if TYPE_CHECKING:
    from ascendc_emu.passes.entities import ClassEntity, FunctionEntity
    from ascendc_emu.passes.unit import Unit

EVERYTHING = sys.maxsize


class Body:
    """The function being analysed."""

    def __init__(self, function: FunctionEntity | None, this: n.Expression | None) -> None:
        self.function = function
        self.this = this
        """`*this`. In a lambda it is that of the enclosing function."""
        self.result: Type | None = None
        """None until a deduced result type is known."""
        self.variables: set[Variable] = set()
        self.named: set[Variable] = set()
        """The variables that evaluated expressions have named so far."""
        self.returns: list[tuple[n.Return, Variable | None]] = []
        """Each `return`, with the local object that it names, if it names one."""
        self.loops = 0
        self.switches: list[tuple[Type, list[range]]] = []
        """For each `switch` around this point, the type of its value and its cases that are ranges."""
        self.failure: Stop | None = None
        """That of its first statement that could not be compiled."""
        self.has_labels = False
        self.outside_try: frozenset[Variable] = frozenset()
        """The variables that were declared before the innermost `try` around this point."""


class Scope:
    unit: Unit
    nominated: tuple[Namespace, ...] = ()
    body: Body | None = None
    horizon = EVERYTHING
    """Namespace members that were declared later than this are not visible. Shipped ones count as 0."""
    in_template = False
    """There, a name that nothing before the template declares is looked for after it too."""
    unevaluated = False
    """Whether this is inside `sizeof` or `decltype`, where a call instantiates no body."""
    may_narrow = False
    """In a template, clang 15 never checks `x = {member}` or `x = {n * sizeof(T)}` for narrowing. Released kernels rely on it."""
    counters: tuple[object, ...] = ()
    """For each loop around this, innermost first, the variable that counts its passes from 0, or None."""
    syntax_error: Stop | None = None
    """An earlier statement that did not parse, and may have declared the names that now seem unknown."""

    def __init__(self, parent: Scope | None) -> None:
        self.parent = parent
        self.names: dict[str, object] = {}
        if parent:
            self.syntax_error, self.counters = parent.syntax_error, parent.counters
            self.unit, self.body, self.horizon = parent.unit, parent.body, parent.horizon
            self.unevaluated, self.in_template = parent.unevaluated, parent.in_template

    @cached_property
    def tags(self) -> dict[str, object]:
        """Classes and enumerations, which `struct X` finds even where a function X hides them."""
        return {}

    @cached_property
    def externs(self) -> set[str]:
        """Variables that are declared here but not defined yet."""
        return set()

    @cached_property
    def defined(self) -> dict[object, Type]:
        """The type that each class or enum specifier has defined here, since several declarators may share one."""
        return {}

    @property
    def home(self) -> Scope:
        """Where a declaration written in this scope goes."""
        return self

    @property
    def prefix(self) -> str:
        """The qualification of a name declared here, such as `AscendC::`."""
        return self.parent.prefix if self.parent else ""

    @property
    def shipped(self) -> bool:
        return self.horizon == 0


class Point(Scope):
    """One place in a namespace. It keeps what is analysed later from seeing what was declared later."""

    def __init__(self, namespace: Namespace, horizon: int, is_c: bool = False) -> None:
        """`is_c` says that it lies inside `extern "C" { ... }`."""
        super().__init__(namespace)
        self.is_c = is_c
        self.namespace = namespace
        self.horizon = horizon

    @property
    def home(self) -> Scope:
        return self.namespace


class TemplateScope(Scope):
    """Binds template parameters."""

    def __init__(self, parent: Scope, arguments: dict[str, object], parameters: Sequence[Parameter]) -> None:
        super().__init__(parent)
        self.names = arguments
        self.parameters = parameters
        self.in_template = True


class AliasScope(Scope):
    """The members of a class that has only aliases, without the class; see metafunctions.py."""

    def __init__(self, parent: Scope, name: str) -> None:
        super().__init__(parent)
        self.name = name


class Expansion(Scope):
    """One element of a pack expansion. Each of its `packs` is also in `names`, as that element."""

    def __init__(self, parent: Scope, packs: dict[str, Pack[object]], index: int) -> None:
        super().__init__(parent)
        self.packs = packs
        self.names = {name: pack.items[index] for name, pack in packs.items()}


class Namespace(Scope):
    def __init__(self, unit: Unit, parent: Namespace | None, name: str) -> None:
        super().__init__(parent)
        self.unit = unit
        self.name = name
        self.path: str = f"{parent.path}::{name}".strip(":") if parent else ""
        self.internal: bool = parent is not None and (not name or parent.internal)
        self.order: dict[str, int] = {}
        self.directives: dict[Namespace, int] = {}
        """As `order` for a name, where each `using namespace` stands."""
        self.inline: list[Namespace] = []
        self.shipped_names = Scope(self)
        """What the shipped headers declare here, filled in as names are looked up."""
        self.loaded: set[object] = set()

    @property
    def prefix(self) -> str:
        return f"{self.path}::" if self.path else ""

    def encloses(self, other: Scope | None) -> bool:
        while other and other is not self:
            other = other.parent
        return other is self


class ClassScope(Scope):
    def __init__(self, parent: Scope, cls: ClassEntity) -> None:
        super().__init__(parent)
        self.cls = cls
        self.body = None

    @property
    def prefix(self) -> str:
        return f"{self.cls}::"


def enclosing_namespace(scope: Scope) -> Scope:
    """The point or namespace around a scope."""
    while scope.parent and not isinstance(scope, (Point, Namespace)):
        scope = scope.parent
    return scope
