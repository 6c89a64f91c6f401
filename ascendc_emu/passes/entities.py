"""What a name can stand for, besides the IR's own types, values, variables and fields."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field
from functools import cached_property
from hashlib import blake2b
from typing import Union

from ascendc_emu.diagnostics import NOWHERE, SHIPPED, CompileError, Location, Stop
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes.scopes import Body, ClassScope, Namespace, Point, Scope, enclosing_namespace
from ascendc_emu.records import record

CONSTRUCTOR, DESTRUCTOR = "constructor ", "~"
"""The names under which a class keeps them."""

FIRST_STAND_IN = 1 << 130
"""From here on, numbers stand for template parameters in partial ordering."""

DEVICE_ATTRIBUTES = frozenset(
    {"aicore", "global", "device", "simd_vf", "simd_callee", "simt_vf", "simt_callee", "callee"}
)


def header_of(location: Location) -> str:
    return location.file.removeprefix(SHIPPED) if location.file.startswith(SHIPPED) else ""


def spell_arguments(arguments: dict[str, t.Argument]) -> str:
    return f"<{t.listed(list(filter(None, map(str, arguments.values()))))}>"


def _digest(text: str) -> str:
    """It is as short for the deepest instance as for the first."""
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def key_of(argument: object) -> str:
    """The identity of a type or a value in every translation unit. Within one unit, `==` tells as much.

    It tells apart what is spelt alike, such as two local classes, or `1` and `1L`.
    """
    match argument:
        case t.Class():
            return argument.key
        case t.Integer() | t.Floating():
            return argument.name
        case EnumEntity() | Function():
            return argument.key
        case t.Value():
            return f"({key_of(argument.type)}){key_of(argument.value)}"
        case t.Pack():
            return ", ".join(map(key_of, argument.items))
        case t.Qualified():
            return f"{key_of(argument.bare)} {argument.qualifiers}"
        case t.MemberPointer():
            return f"{key_of(argument.target)} {argument.owner.key}::*"
        case t.Pointer():
            return key_of(argument.target) + "*"
        case t.Reference():
            return key_of(argument.target) + "&" * (1 + argument.rvalue)
        case t.Array():
            return f"{key_of(argument.element)}[{argument.count}]"
        case t.FunctionType():
            if not argument.key:
                parts = t.Pack((argument.result, *argument.parameters, argument.variadic, argument.member))
                argument.key = f"({_digest(key_of(parts))})"
            return argument.key
        case StaticVariable(home=Namespace() as home) if not argument.key.startswith(" "):
            # Each unit has its own copy of a header's constant, but they share the classes that depend on it.
            return f"{home.prefix}{argument.name} {argument.location}"
        case Variable():
            return argument.key
        case Template(scope=ClassScope() as home):
            return f"{home.cls.key}::{argument.name}"
    return str(argument)


def arguments_key(arguments: dict[str, t.Argument]) -> str:
    return f"<{_digest('; '.join(map(key_of, arguments.values())))}>" if arguments else ""


def plain_prefix(scope: Scope) -> str:
    """A scope's qualification without template arguments."""
    return f"{scope.cls.template_name}::" if isinstance(scope, ClassScope) else scope.prefix


def is_internal(scope: Scope) -> bool:
    namespace = enclosing_namespace(scope).home
    return isinstance(namespace, Namespace) and namespace.internal


class Lazy:
    """A declaration that is analysed when it is first needed. A failure is raised again at each use."""

    def __init__(self, analyse: Callable[[], object], location: Location, is_type: bool) -> None:
        self.location = location
        self.is_type = is_type
        self._analyse: Callable[[], object] | None = analyse
        self.result: object = None

    def force(self) -> object:
        if self._analyse:
            analyse, self._analyse = self._analyse, None
            try:
                self.result = analyse()
            except Stop as error:
                self.result = error
        if isinstance(self.result, Stop):
            raise self.result
        if self.result is None:
            raise CompileError("this declaration depends on itself", self.location)
        return self.result


class Alias(Lazy):
    """A `typedef` or a `using` that is no template."""

    def __init__(self, analyse: Callable[[], object], written: Written) -> None:
        super().__init__(analyse, written.declarator.location, is_type=True)
        self.written = written


@record
class Binding:
    """A name for an expression: a structured binding, or a lambda's capture."""

    expression: n.Expression
    owner: Body | None


@record
class AnonymousMember:
    """A member of an anonymous union or struct, reached through these fields."""

    path: list[t.Field]


class StaticVariable(Variable):
    def __init__(self, name: str, type: t.Type, location: Location, home: Scope) -> None:
        super().__init__(name, type, location)
        self.home = home
        self.usable_in_constants = False


class EnumEntity(t.Enum):
    def __init__(self, name: str, home: Scope, underlying: t.Integer, scoped: bool) -> None:
        super().__init__(home.prefix + name, underlying, scoped)
        self.simple_name = name
        self.home = home
        self.scope = Scope(home)
        self.key = self.name


@record
class Passage:
    """The tokens of one declaration at namespace scope, or those that open or close a namespace."""

    stream: Stream
    start: int
    stop: int
    point: Point | None = None
    function: str = ""
    """Its name, if the declaration is of one function and of nothing else."""

    @cached_property
    def texts(self) -> list[str]:
        return self.stream.texts[self.start : self.stop]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.texts)


@record
class Written:
    """One declarator of a function or a variable, with the template heads before it and the scope that it stands in."""

    heads: list[list[s.Parameter]]
    declaration: s.Declaration
    declarator: s.Declarator
    scope: Scope

    @property
    def is_kernel(self) -> bool:
        return any(attribute.name == "global" for attribute in self.declaration.attributes)

    @property
    def is_c(self) -> bool:
        in_block = isinstance(self.scope, Point) and self.scope.is_c
        return in_block or any(attribute.name == s.C_LINKAGE for attribute in self.declaration.attributes)

    @property
    def attributes(self) -> list[s.Attribute]:
        """Those of the declaration, but for the ones that follow another of its declarators."""
        others = {each.name.text for each in self.declaration.declarators if each.name and each is not self.declarator}
        return [each for each in self.declaration.attributes if each.follows not in others]


class ClassEntity(t.Class):
    def __init__(self, name: str, home: Scope, location: Location) -> None:
        super().__init__(home.prefix + name)
        self.simple_name = name
        self.template_name = plain_prefix(home) + name
        self.home = home
        self.location = location
        self.header = header_of(location)
        self.scope = ClassScope(home, self)
        self.specifier: s.ClassSpecifier | None = None
        self.template: Template | None = None
        self.instance_of: tuple[t.Argument, ...] = ()
        self.started = False
        self.is_sample = False
        """An instance for stand-ins, which is completed only to see its constructors."""
        self.failure: Stop | None = None
        self.initializers: dict[t.Field, s.Initializer] = {}
        self.out_of_line: dict[str, list[Written]] = {}
        """The definitions of members outside the class, by the name that they are written with."""
        self.direct_bases: list[ClassEntity] = []
        """Virtual or not."""
        self.hidden_bases: list[ClassEntity] = []
        """Those that are private or protected."""
        self.holds_bases = False
        """Whether it, or one of its bases, has `held_bases`."""
        self.associated: tuple[int, dict[Namespace, None]] | None = None
        """The namespaces for lookup by argument, and how many bases were known when they were found."""
        self.dependent_bases: list[ClassEntity] = []
        """Those that were named through a template parameter. Unqualified lookup does not look in them."""
        self.inherits_constructors: list[ClassEntity] = []
        self.specials: dict[str, FunctionEntity] | None = None
        """The special member functions by kind, once they have been worked out."""
        self.constructors: dict[bool, list[Candidate]] = {}
        """With the explicit ones, and without."""
        self.captures: Scope | None = None
        """For a closure, the scope that binds its captures."""
        self.restricted: dict[object, str] = {}
        """`private` or `protected`, by the name of a field or by the declarator of a function."""
        self.unparsed: dict[str, list[s.Braces]] = {}
        """The member functions of a shipped class that have not been looked up yet."""
        self.trivial: dict[str, bool] = {}
        """For each kind of special member function that has been asked about, whether it is trivial."""
        self.friends: set[str] = set()


@record
class Specialization:
    parameters: list[s.Parameter]
    pattern: list[s.Node]
    definition: s.Node | Written
    scope: Scope
    covers: dict[Specialization, bool] = field(default_factory=dict)
    """The partial ordering against the others."""
    form: object = None
    """Kept by forms.py."""


@record
class Template(t.Template):
    """A class, alias or variable template. `definition` is a class specifier, a type or a declarator."""

    kind: str
    name: str
    parameters: list[s.Parameter]
    scope: Scope
    definition: s.Node | Written | None
    location: Location
    specializations: list[Specialization] = field(default_factory=list)
    """The partial ones, and the explicit ones that have not moved to `explicit` yet."""
    explicit: dict[tuple[t.Argument, ...], Specialization] = field(default_factory=dict)
    instances: dict[tuple[object, ...], object] = field(default_factory=dict)
    """By their arguments, with packs spread out. One may also stand under the arguments as they were written."""
    aliases: dict[object, object] = field(default_factory=dict)
    """The members of those of its definitions that have only aliases; see metafunctions.py."""
    results: dict[object, t.Type] = field(default_factory=dict)
    """What they stand for, by their name and the arguments."""
    slots: object = None
    """Kept by forms.py."""
    out_of_line: dict[str, list[Written]] = field(default_factory=dict)
    guides: list[FunctionTemplate] = field(default_factory=list)
    constructor_guides: list[FunctionTemplate] | None = None

    def __str__(self) -> str:
        return self.scope.prefix + self.name


class FunctionEntity(Function):
    """`scope` binds its template parameters. `special` is set for a defaulted special member function."""

    attributes: dict[str, s.Attribute]

    def __init__(self, name: str, written: Written, scope: Scope) -> None:
        home = written.scope.home
        is_constructor = name == CONSTRUCTOR
        shown = home.cls.simple_name if isinstance(home, ClassScope) and name in (CONSTRUCTOR, DESTRUCTOR) else name
        shown = "~" + shown if name == DESTRUCTOR else shown
        super().__init__(name, plain_prefix(home) + shown, written.declarator.location)
        self.shown = home.prefix + shown
        self.written = written
        self.scope = scope
        self.is_constructor = is_constructor
        self.header = header_of(self.location)
        self.specifiers = written.declaration.specifiers
        self.attributes = {attribute.name: attribute for attribute in written.declaration.attributes}
        assert isinstance(written.declarator.type, s.FunctionType)
        self.syntax = written.declarator.type
        if isinstance(home, ClassScope):
            is_static = "static" in self.specifiers or name.startswith(("operator new", "operator delete"))
            self.owner = None if is_static else home.cls
            self.arguments = dict(home.cls.arguments)
        self.template: FunctionTemplate | None = None
        self.own_arguments: dict[str, t.Argument] = {}
        self.special = ""
        self.deleted = written.declarator.marker == "delete"
        self.has_signature = False
        self.deduces_result = False
        self.result_failure: Stop | None = None
        """The error in its body that kept the result type from being deduced. Each call raises it again."""
        self.defaults: list[s.Node | None] = []
        self.constant_defaults: dict[int, n.Constant] = {}
        self.definition: FunctionEntity | None = None
        self.analysed = False
        self.requested_at = NOWHERE
        self.requested_by: FunctionEntity | None = None
        self.used = False
        self.meets_constraints = False
        self.depth = 0
        self.is_pure: bool | None = None
        self.forwarder: FunctionEntity | None = None
        """What a pointer to it points to, if a call through one cannot go to the function itself."""
        self.callees: dict[FunctionEntity, None] = {}

    @property
    def is_kernel(self) -> bool:
        return "global" in self.attributes

    @property
    def on_device(self) -> bool:
        return not DEVICE_ATTRIBUTES.isdisjoint(self.attributes)

    @cached_property
    def key(self) -> str:
        home = self.written.scope.home
        if isinstance(home, ClassScope):
            prefix = home.cls.key
        else:
            prefix = str(home.unit.number) if "static" in self.specifiers or is_internal(home) else ""
        conversion = key_of(self.type.result) if self.name == "operator cast" else ""
        overload = self.template.written.declarator.location if self.template and self.has_body else ""
        details = (
            self.syntax.const,
            self.syntax.reference,
            conversion,
            overload,
            arguments_key(self.own_arguments),
            self.header,
        )
        return f"{prefix} {self.qualified_name}({key_of(t.Pack(self.type.parameters))}){details}"

    @property
    def has_body(self) -> bool:
        return self.written.declarator.body is not None

    @property
    def link_name(self) -> str:
        """A function that any of its declarations makes `extern "C"` is the same in every namespace."""
        siblings = self.written.scope.home.names.get(self.name)
        declarations = siblings.candidates if isinstance(siblings, Overloads) else [self]
        is_c = "static" not in self.specifiers and any(each.written.is_c for each in declarations)
        return self.name if is_c else self.shown

    def __str__(self) -> str:
        return self.shown + (spell_arguments(self.own_arguments) if self.template else "")


@record
class FunctionTemplate:
    name: str
    written: Written
    instances: dict[tuple[t.Argument, ...], FunctionEntity | Stop] = field(default_factory=dict)
    covers: dict[tuple[FunctionTemplate, int], bool] = field(default_factory=dict)
    """The partial ordering against other templates, by the number of arguments."""

    @property
    def parameters(self) -> list[s.Parameter]:
        return self.written.heads[-1]

    @property
    def syntax(self) -> s.FunctionType:
        assert isinstance(self.written.declarator.type, s.FunctionType)
        return self.written.declarator.type


Candidate = FunctionEntity | FunctionTemplate


@record
class Overloads:
    """A function's declaration and its definition are two candidates here; overload resolution takes either."""

    candidates: list[Candidate]
    specializations: dict[object, list[Written]] = field(default_factory=dict)
    """By the type or the number that is their first argument. Under None are those not sorted yet, and under `...` the rest."""


# ---- Expressions that have no type until they meet a target. They never reach the IR.

UNTYPED = t.Type("<untyped>")

Given = Union[t.Argument, n.Expression, "t.Pack[Given]"]
"""A template argument as it was written. An expression has yet to be converted to its parameter's type."""


@record
class StandIn(n.Expression):
    """The value of a template parameter in partial ordering. Nothing can be computed from it."""

    value: int


@record
class BracedList(n.Expression):
    items: list[n.Expression]
    designators: list[str]


@record
class Callee(n.Expression):
    """The functions that a name found, with the explicit template arguments and the object, if there are any."""

    name: s.Name
    candidates: list[Candidate]
    explicit: list[Given] | None
    object: n.Expression | None
