"""The translation units of one side, linked into one Python module."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable
from typing import Any

from ascendc_emu.codegen.functions import FunctionWriter
from ascendc_emu.codegen.module import Module
from ascendc_emu.diagnostics import CompileError, LimitExceeded, Location, Unsupported
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes import functions, lookup
from ascendc_emu.passes.entities import FunctionEntity, Overloads, StaticVariable, key_of
from ascendc_emu.passes.scopes import ClassScope, Point
from ascendc_emu.passes.translation import translate_function, translate_type, translate_variable
from ascendc_emu.passes.unit import Unit
from ascendc_emu.runtime.pointers import is_call_of_data

MOST_CONSTANT_STEPS = 1 << 20


class ConstantWriter(FunctionWriter):
    """Counts loop passes and calls, so that an endless constant expression ends."""

    def enter(self) -> None:
        self.lines.add("step()")


class Side:
    def __init__(self, make_link: Callable[[], object], writer: Callable[[Module], FunctionWriter]) -> None:
        self.units: list[Unit] = []
        self.module = Module(self, writer)
        self._constants = Module(self, ConstantWriter)
        self._make_link = make_link
        self._namespace: dict[str, Any] = {}
        self._analysed: set[object] = set()

    def evaluate(self, expression: n.Expression, location: Location) -> int | float:
        seen: set[object] = set()
        self._analyse_callees(expression, seen)
        self._analysed |= seen
        try:
            return self._run(expression, location)
        except BaseException as error:
            # What was emitted may be only half initialised.
            self._constants, self._namespace = Module(self, ConstantWriter), {}
            if isinstance(error, NameError) and (error.name or "").startswith("g_"):
                raise CompileError("a constant is used in its own initialiser", location) from None
            if is_call_of_data(error):
                raise CompileError("a constant expression calls a null pointer", location) from None
            raise

    def _run(self, expression: n.Expression, location: Location) -> int | float:
        name = self._constants.expression(expression)
        if self._constants.undefined:
            raise self._constants.undefined.pop()
        steps = itertools.count()

        def step() -> None:
            if next(steps) > MOST_CONSTANT_STEPS:
                raise LimitExceeded(f"a constant expression takes more than {MOST_CONSTANT_STEPS} steps", location)

        self._namespace["step"] = step
        self._constants.take().load(self._namespace.get("link") or self._make_link(), self._namespace)
        value: int | float = self._namespace[name]()
        return value

    def _analyse_callees(self, node: n.Node, seen: set[object]) -> None:
        """Analysing a body may evaluate another constant, which must not happen while this one is half emitted."""
        for each in n.walk(node):
            function = getattr(each, "function", None) or getattr(each, "destructor", None)
            if (each.variable if isinstance(each, n.Use) else function) in self._analysed:
                continue
            if isinstance(each, n.Use) and each.variable not in seen and each.variable.initializer:
                seen.add(each.variable)
                self._analyse_callees(each.variable.initializer, seen)
            elif isinstance(function, Function) and function not in seen:
                seen.add(function)
                defined = self.function(function)
                if defined and defined.body is None:
                    raise CompileError(f"'{function}' is used in a constant inside its own body", function.location)
                if defined and defined.body:
                    self._analyse_callees(defined.body, seen)

    def function(self, function: Function) -> Function | None:
        assert isinstance(function, FunctionEntity)
        if function.refusal:
            return None
        if kernel := self._kernel_behind(function):
            return kernel
        defined = functions.definition(function)
        if defined or function.header:
            return defined
        for unit in self.units:
            is_own = unit is function.scope.unit and (
                function.template or not isinstance(function.written.scope, Point)
            )
            for other in () if is_own else self._namesakes(function, unit):
                same = key_of(t.Pack(functions.signature(other).parameters)) == key_of(t.Pack(function.type.parameters))
                if same and functions.same_qualifiers(other, function) and (defined := functions.definition(other)):
                    return defined
        return None

    def _kernel_behind(self, function: FunctionEntity) -> FunctionEntity | None:
        """For the CPU debugger, host code may declare a kernel as a plain function. It is not analysed on this side."""
        if function.on_device or function.header or function.owner or function.has_body:
            return None
        namesakes = (each for unit in self.units for each in unit.functions_by_name.get(function.name, ()))
        for each in (each for each in namesakes if isinstance(each, FunctionEntity) and each.is_kernel):
            counts = (len(functions.signature(one).parameters) for one in (each, function))
            if each.link_name == function.link_name and len(set(counts)) == 1:
                return each
        return None

    @staticmethod
    def _namesakes(function: FunctionEntity, unit: Unit) -> list[FunctionEntity]:
        home = function.written.scope.home
        if isinstance(home, ClassScope):
            candidates = []
            with contextlib.suppress(CompileError, Unsupported):  # The unit may not know the class.
                found = lookup.member(translate_type(home.cls, unit, function.location), function.name)
                candidates = found.candidates if isinstance(found, Overloads) else []
        else:
            candidates = unit.functions_by_name.get(function.name, [])
            candidates = [each for each in candidates if "static" not in each.written.declaration.specifiers]
        instances = (translate_function(function, each, unit, function.location) for each in candidates)
        return [each for each in instances if each and each.link_name == function.link_name]

    def variable(self, variable: Variable) -> Variable | None:
        if variable.initializer:
            return variable
        for unit in self.units:
            for lazy in unit.variables_by_name.get(variable.name, ()):
                other = lazy.force()
                if isinstance(other, StaticVariable) and other.key == variable.key and other.initializer:
                    return other
            if isinstance(variable, StaticVariable) and isinstance(variable.home, ClassScope):
                with contextlib.suppress(CompileError, Unsupported):  # A member of a template has no such entry.
                    other = translate_variable(variable, unit)
                    if isinstance(other, StaticVariable) and other.initializer:
                        return other
        return None
