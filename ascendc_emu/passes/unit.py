"""One translation unit as one side (the host, a cube core or a vector core) sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ascendc_emu.diagnostics import CompileError, Diagnostic, LimitExceeded, Location, Note, Stop, Unsupported
from ascendc_emu.frontend import parser
from ascendc_emu.frontend.header_index import HeaderIndex
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import classes, declarations, device_rules, functions, unknown_names
from ascendc_emu.passes.entities import Candidate, ClassEntity, FunctionEntity, Lazy, Passage, StaticVariable
from ascendc_emu.passes.scopes import Namespace
from ascendc_emu.targets import Target

MOST_INSTANTIATION_DEPTH = 256
MOST_INSTANCES = 300_000
MOST_STEPS = 3_000_000
MOST_SUGGESTIONS = 50
"""Each takes a search through every name."""


class Unit:
    def __init__(
        self,
        number: int,
        side: str,
        stream: Stream,
        headers: HeaderIndex,
        included: set[str],
        evaluate: Callable[[n.Expression, Location], int | float],
        target: Target,
    ) -> None:
        self.number = number
        self.side = side
        self.target = target
        self.headers = headers
        self.included = included
        self.evaluate = evaluate
        """Runs a constant expression, with the same generated code as at run time."""
        self.member_templates = stream.function_templates() | headers.function_templates
        self.redeclared_members: set[str] = set()
        """What using-declarations in classes name."""
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.unsupported: list[Diagnostic] = []
        self.unknown_names: list[unknown_names.UnknownName] = []
        """Those of the errors."""
        self.clock = 0
        self.depth = self.instances = self.steps = 0
        self.side_questions = 0
        """How often the kind of core was asked for where another kind might compile more."""
        self.current = Location("", 0, 0)
        """What is being analysed, for the report of an internal error."""
        self.functions: list[Candidate] = []
        """The user's functions and function templates at namespace scope."""
        self.functions_by_name: dict[str, list[Candidate]] = {}
        self.kernels: list[FunctionEntity] = []
        """Those that have been analysed, and not yet checked as a whole."""
        self.classes: list[ClassEntity] = []
        self.variables: list[tuple[frozenset[str], Lazy]] = []
        """Those of static storage that are not local, each with its specifiers."""
        self.variables_by_name: dict[str, list[Lazy]] = {}
        self.template_variables: list[StaticVariable] = []
        """The instances that something names. Each is initialised, even if that code never runs."""
        self.assertions: list[Lazy] = []
        self.pending: list[FunctionEntity] = []
        self.passages: list[Passage] = []
        """In order, they hold all its tokens."""
        self.root = Namespace(self, None, "")
        self.winners: dict[object, FunctionEntity | None] = {}
        """For each kind of call that has been resolved, the function that won, if one did."""
        self.sums: dict[object, t.Value] = {}
        """Template arguments such as `N + 1`, by their operator and operands."""
        self.parameter_types: dict[object, t.Type | None] = {}
        """Kept by `templates.fixed_type`."""
        self.lookups: dict[str, dict[object, object]] = {}
        """What each name has been found to be, from a place in a namespace. A new declaration drops the name's entry."""
        self.packings = stream.packings
        self._stream = stream
        self._recorded: set[Stop] = set()
        self._by_place: dict[Location, list[Diagnostic]] = {}

    def read(self) -> None:
        """Declare everything at namespace scope."""
        declarations.declare_namespace_members(parser.whole(self._stream), self.root)

    def add_function(self, function: Candidate) -> None:
        self.functions.append(function)
        self.functions_by_name.setdefault(function.name, []).append(function)

    def add_variable(self, name: str, specifiers: frozenset[str], lazy: Lazy) -> None:
        self.variables.append((specifiers, lazy))
        self.variables_by_name.setdefault(name, []).append(lazy)

    def record(self, error: Stop, function: FunctionEntity | None = None) -> None:
        """Keep an error, with the chain of instantiations that led to it, and go on."""
        if not isinstance(error, (CompileError, Unsupported)):
            raise error
        found = self.unsupported if isinstance(error, Unsupported) else self.errors
        if error in self._recorded:
            return
        self._recorded.add(error)
        same_place = self._by_place.setdefault(error.diagnostic.location, [])
        if error.diagnostic in same_place:
            return
        same_place.append(error.diagnostic)
        found.append(error.diagnostic)
        if isinstance(error, unknown_names.UnknownName):
            self.unknown_names.append(error)
            if len(found) <= MOST_SUGGESTIONS:
                error.suggest()
        while function and (function.arguments or function.header) and function.requested_at.file:
            error.diagnostic.related.append(Note(function.requested_at, f"in '{function}', required from here"))
            function = function.requested_by

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except (CompileError, Unsupported) as error:
            self.record(error)

    def instantiating(self, location: Location) -> Unit:
        """For a `with` statement."""
        if self.depth >= MOST_INSTANTIATION_DEPTH:
            raise LimitExceeded(f"template instantiations nest more than {MOST_INSTANTIATION_DEPTH} deep", location)
        return self

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1

    def count_instance(self, location: Location) -> None:
        self.instances += 1
        if self.instances > MOST_INSTANCES:
            raise LimitExceeded(f"templates have more than {MOST_INSTANCES} instances", location)

    def count_step(self, location: Location) -> None:
        """Of a metaprogram, where it makes no instance."""
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise LimitExceeded(f"templates have more than {MOST_STEPS} instances that hold only aliases", location)

    def dynamic_variables(self) -> list[StaticVariable]:
        """The user's namespace variables whose initialisation may have effects, in order."""
        found = []
        for specifiers, lazy in self.variables:
            if "constexpr" not in specifiers:
                with self.recovering():
                    variable = lazy.force()
                    if isinstance(variable, StaticVariable) and variable.initializer and not variable.constant:
                        found.append(variable)
        return found

    def check_everything(self) -> None:
        """Analyse every non-template function of this side, used or not."""
        for lazy in [*self.assertions, *(lazy for _, lazy in self.variables)]:
            with self.recovering():
                lazy.force()
        on_device = self.side != "host"
        members: list[Candidate] = []
        for cls in self.classes:
            if classes.mentions_device(cls) == on_device:
                with self.recovering():
                    members += classes.member_functions(cls)
        seen: dict[str, FunctionEntity] = {}
        for function in [*self.functions, *members]:
            if function.written.declarator.marker == "default":
                continue  # Where it cannot be defined it is deleted, which is an error only if it is used.
            if isinstance(function, FunctionEntity) and function.on_device == on_device and not function.is_kernel:
                with self.recovering():
                    functions.signature(function)
                    functions.definition(function)
                    if function.has_body and seen.setdefault(function.key, function) is not function:
                        note = Note(seen[function.key].location, "the first definition")
                        raise CompileError(f"redefinition of '{function}'", function.location, related=[note])
        self.finish()

    def finish(self) -> None:
        """Analyse every function that has been used."""
        while self.pending:
            with self.recovering():
                functions.definition(self.pending.pop())
        while self.kernels:
            with self.recovering():
                device_rules.check_stack(self.kernels.pop())
