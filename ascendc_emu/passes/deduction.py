"""Template argument deduction, by matching written types against real ones.

Matching only finds values for the parameters. The caller then substitutes them, which settles whether they fit.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ascendc_emu.diagnostics import NOWHERE, CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import (
    classes,
    function_values,
    initialization,
    lookup,
    member_pointers,
    packs,
    templates,
    type_ids,
)
from ascendc_emu.passes.entities import (
    BracedList,
    Callee,
    ClassEntity,
    FunctionTemplate,
    Given,
    Template,
)
from ascendc_emu.passes.scopes import Scope

Arguments = dict[str, t.Argument]


class Mismatch(CompileError):
    pass


class Deduction:
    def __init__(self, parameters: Sequence[s.Parameter], scope: Scope, given: dict[str, Given] | None = None) -> None:
        """`given` holds the arguments that were written, which are not deduced."""
        self.parameters = parameters
        self.scope = scope
        self.given = given or {}
        self.open = {each.name: each for each in parameters if each.name not in self.given}
        self.found: Arguments = {}

    def _again(self) -> Deduction:
        return Deduction(self.parameters, self.scope, self.given)

    def depends(self, pattern: s.Node) -> bool:
        return not packs.mentioned(pattern).isdisjoint(self.open)

    def substituting(self) -> Scope:
        """A scope that binds the parameters that are known so far."""
        known = self.given | self.found
        parameters = [each for each in self.parameters if each.name in known]
        bound = templates.bind(parameters, known, self.scope, NOWHERE)
        return templates.scope_with(parameters, bound, self.scope)

    def _set(self, name: str, argument: t.Argument) -> None:
        known = self.found.setdefault(name, argument)
        values = isinstance(known, t.Value) and isinstance(argument, t.Value) and known.value == argument.value
        if known != argument and not values:
            raise Mismatch(f"deduced both '{known}' and '{argument}' for '{name}'")
        type = self.open[name].type
        if type and isinstance(argument, t.Value) and type_ids.leaf(type) is type and not type_ids.placeholder(type):
            self.match(type, argument.type)  # As in `template <class T, T value>`.

    def match(self, pattern: s.Node, actual: t.Argument, derived: bool = False) -> None:
        """With `derived`, the actual type may be derived from the pattern's class."""
        if not self.depends(pattern):
            return
        name = pattern.name if isinstance(pattern, s.NamedType) else pattern
        if isinstance(name, s.KeywordType):
            self._set(name.spelling, actual)
        elif isinstance(name, s.Name):
            self._match_name(name, actual, derived)
        elif isinstance(actual, t.Type) and not isinstance(pattern, s.Decltype):
            self._match_type(pattern, actual, derived)

    def _match_type(self, pattern: s.Node, actual: t.Type, derived: bool) -> None:
        bare = actual.bare
        if isinstance(pattern, s.QualifiedType):
            self.match(pattern.inner, actual.without(type_ids.qualifier_bits(pattern.qualifiers)), derived)
        elif isinstance(pattern, s.PointerType) and isinstance(bare, t.Pointer):
            self.match(pattern.inner, bare.target, derived)
        elif isinstance(pattern, s.ReferenceType) and isinstance(bare, t.Reference) and bare.rvalue == pattern.rvalue:
            self.match(pattern.inner, bare.target)
        elif isinstance(pattern, s.ArrayType) and isinstance(bare, t.Array):
            self.match(pattern.inner, bare.element.qualified(actual.qualifiers))
            if pattern.count and bare.count is not None:
                self.match(pattern.count, t.Value(bare.count, t.SIZE))
        elif isinstance(pattern, s.MemberPointerType) and isinstance(bare, t.MemberPointer):
            self.match(pattern.inner, bare.target)
            self.match(pattern.owner, bare.owner)
        elif isinstance(pattern, s.MemberPointerType) and (function := member_pointers.function_of(bare)):
            self.match(pattern.inner, function[0])
            self.match(pattern.owner, function[1])
        elif isinstance(pattern, s.FunctionType) and isinstance(bare, t.FunctionType) and pattern.member == bare.member:
            self.match(pattern.inner, bare.result)
            self.match_list(parameter_patterns(pattern), bare.parameters)
        else:
            raise Mismatch(f"'{actual}' does not have the parameter's form")

    def _match_name(self, name: s.Name, actual: t.Argument, derived: bool) -> None:
        arguments = name.parts[-1].arguments
        if name.qualified and self.depends(name.qualifier):
            return
        if arguments is None:
            self._set(name.text, actual)
            return
        template = None
        if name.qualified or name.text not in self.open:
            found = lookup.find(name, self.substituting() if self._names_given(name) else self.scope)
            template = found.template if isinstance(found, ClassEntity) else found
            if not isinstance(template, Template) or template.kind == "variable":
                return
            if template.kind == "alias":
                self._match_alias(template, arguments, actual, derived)
                return
        bare = actual.bare if isinstance(actual, t.Type) else None
        related = classes.try_complete(bare).ancestors() if derived and isinstance(bare, ClassEntity) else []
        candidates = [
            cls
            for cls in dict.fromkeys([bare, *(base for base, _ in reversed(related))])
            if isinstance(cls, ClassEntity) and cls.template and template in (None, cls.template)
        ]
        if len(candidates) > 1:
            candidates = [each for each in candidates if self._would_give(name, each)]
        if not candidates:
            raise Mismatch(f"'{actual}' is not a '{name}'")
        if template is None and candidates[0].template:
            self._set(name.text, candidates[0].template)
        self.match_list(arguments, templates.own_arguments(candidates[0]))

    def _names_given(self, name: s.Name) -> bool:
        """Whether finding this template takes an argument that was written."""
        words = packs.mentioned(name.qualifier) if name.qualified else {name.text}
        return not words.isdisjoint(self.given)

    def _would_give(self, name: s.Name, cls: ClassEntity) -> bool:
        """Chooses among several bases, as `Slot<0, T>` does in a class that has one for each index."""
        trial = self._again()
        try:
            trial._match_name(name, cls, derived=False)
            unsettled = any(each not in trial.found for each in packs.mentioned(name) & self.open.keys())
            return unsettled or lookup.resolve(name, trial.substituting()) is cls
        except CompileError:
            return False

    def _match_alias(self, alias: Template, patterns: list[s.Node], actual: t.Argument, derived: bool) -> None:
        assert isinstance(alias.definition, s.Node)
        inner = Deduction(alias.parameters, alias.scope)
        if derived:  # The arguments that are known may choose the base.
            for parameter, pattern in zip(alias.parameters, patterns, strict=False):
                if not (parameter.pack or isinstance(pattern, s.PackExpansion) or self.depends(pattern)):
                    inner.given[parameter.name] = templates.evaluate(pattern, self.substituting())
            inner = inner._again()
        inner.match(alias.definition, actual, derived)
        for index, (parameter, pattern) in enumerate(zip(alias.parameters, patterns, strict=False)):
            found = inner.found.get(parameter.name)
            if isinstance(found, t.Pack):
                self.match_list(patterns[index:], found.items)
            elif found is not None and not isinstance(pattern, s.PackExpansion):
                self.match(pattern, found)

    def match_list(self, patterns: Sequence[s.Node], actuals: Sequence[t.Argument]) -> None:
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, s.PackExpansion):
                if index == len(patterns) - 1:
                    self._match_pack(pattern.pattern, actuals[index:])
                return
            if index >= len(actuals):
                raise Mismatch("too few arguments")
            self.match(pattern, actuals[index])

    def _match_pack(self, pattern: s.Node, actuals: Sequence[t.Argument | n.Expression]) -> None:
        parameter = self.open.get(packs.plain_name(pattern))
        if parameter and parameter.pack and not (actuals and isinstance(actuals[0], n.Expression)):
            self._set(parameter.name, t.Pack(cast("tuple[t.Argument, ...]", tuple(actuals))))
            if parameter.type is None:
                return
        columns: dict[str, list[t.Argument]] = {name: [] for name in self.open.keys() & packs.mentioned(pattern)}
        for actual in actuals if columns else ():
            inner = self._again()
            if isinstance(actual, n.Expression):
                inner.match_argument(pattern, actual)
            else:
                inner.match(pattern, actual)
            for name, found in inner.found.items():
                columns.setdefault(name, []).append(found)
        for name, column in columns.items():
            if not self.open[name].pack:
                for found in column:
                    self._set(name, found)
            elif len(column) == len(actuals):
                nested = column and isinstance(column[0], t.Pack)
                self._set(name, column[0] if nested else t.Pack(tuple(column)))

    def match_argument(self, pattern: s.Node, argument: n.Expression) -> None:
        """Match a call's argument against its parameter."""
        if not self.depends(pattern):
            return
        core = type_ids.leaf(pattern)
        if (
            isinstance(core, s.NamedType)
            and core.name.qualified
            and _only_points(pattern)
            and self.depends(core.name.qualifier)
        ):
            return  # Nothing can be deduced from it, so the argument may convert to it.
        inner = pattern.inner if isinstance(pattern, s.ReferenceType) else pattern
        if isinstance(argument, BracedList):
            self._match_braces(inner.inner if isinstance(inner, s.QualifiedType) else inner, argument)
            return
        if isinstance(argument, Callee):
            fitting = [each for each in function_values.examples(argument) if self._accepts(pattern, each)]
            if len(fitting) != 1:
                return
            argument = fitting[0]
        if not isinstance(pattern, s.ReferenceType):
            written = pattern.inner if isinstance(pattern, s.QualifiedType) else pattern
            self.match(
                s.PointerType(written.inner) if isinstance(written, s.ArrayType) else written,
                t.decayed(argument.type),
                True,
            )
        elif pattern.rvalue and argument.category == n.LVALUE and _is_plain_name(inner):
            self.match(inner, argument.type.reference())
        else:
            self.match(inner, argument.type, derived=True)

    def _accepts(self, pattern: s.Node, argument: n.Expression) -> bool:
        try:
            self._again().match_argument(pattern, argument)
        except Mismatch:
            return False
        return True

    def _match_braces(self, pattern: s.Node, argument: BracedList) -> None:
        element = None
        if isinstance(pattern, s.ArrayType):
            element = pattern.inner
            if pattern.count:
                self.match(pattern.count, t.Value(len(argument.items), t.SIZE))
        elif isinstance(pattern, s.NamedType) and pattern.name.text == "initializer_list":
            element = (pattern.name.parts[-1].arguments or [pattern])[0]
        for item in argument.items if element else ():
            assert element is not None
            self.match_argument(element, item)

    def match_call(self, patterns: Sequence[s.Node], arguments: Sequence[n.Expression]) -> None:
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, s.PackExpansion):
                if index == len(patterns) - 1:
                    self._match_pack(pattern.pattern, arguments[index:])
                return
            if index < len(arguments):
                self.match_argument(pattern, arguments[index])


def _only_points(pattern: s.Node) -> bool:
    while isinstance(pattern, (s.PointerType, s.ReferenceType, s.QualifiedType)):
        pattern = pattern.inner
    return isinstance(pattern, s.NamedType)


def _is_plain_name(pattern: s.Node) -> bool:
    return isinstance(pattern, s.KeywordType) or bool(packs.plain_name(pattern))


def parameter_patterns(function: s.FunctionType) -> list[s.Node]:
    return [s.PackExpansion(each.type) if each.pack else each.type for each in function.parameters if each.type]


def deduce_call(
    template: FunctionTemplate,
    explicit: list[Given] | None,
    arguments: Sequence[n.Expression],
    location: Location,
    result: t.Type | None = None,
) -> Arguments:
    """The `result` is known where the function's address is taken."""
    parameters = template.parameters
    given = templates.by_name(parameters, explicit or [], location)
    deduction = Deduction(parameters, template.written.scope, given)
    patterns = parameter_patterns(template.syntax)
    deduction.match_call(patterns, arguments)
    if result:
        deduction.match(template.syntax.inner, result)
    if given and patterns and isinstance(patterns[-1], s.PackExpansion):
        _extend_packs(given, patterns[-1], arguments[len(patterns) - 1 :], template.written.scope)
    for index, parameter in enumerate(parameters):
        name = templates.name_of(parameter, index)
        if not (parameter.default or parameter.pack or name in given or name in deduction.found):
            raise Mismatch(f"could not deduce the template parameter '{parameter.name}'")
    return templates.bind(parameters, given | deduction.found, template.written.scope, location)


def _extend_packs(
    given: dict[str, Given], pattern: s.PackExpansion, arguments: Sequence[n.Expression], scope: Scope
) -> None:
    """Explicit arguments only begin a pack, as in `f<int>(1, 2.0)`."""
    for name in given.keys() & packs.mentioned(pattern.pattern, expanded_too=False):
        if isinstance(begun := given[name], t.Pack) and len(arguments) > len(begun.items):
            rest = Deduction([s.Parameter(name, None, pack=True)], scope)
            rest.match_call([pattern], arguments[len(begun.items) :])
            if isinstance(more := rest.found.get(name), t.Pack):
                given[name] = t.Pack(begun.items + more.items)


def deduce_placeholder(pattern: s.Node, value: n.Expression, scope: Scope, location: Location) -> t.Type:
    """The type that `auto`, with whatever is built on it, takes from an initialiser."""
    deduction = Deduction([s.Parameter(type_ids.AUTO, None)], scope)
    if isinstance(value, BracedList) and value.items:
        first = value.items[0]
        first = function_values.required(first, scope) if isinstance(first, Callee) else first
        if isinstance(first, BracedList) or first.type.bare is t.VOID:
            raise CompileError("cannot deduce 'auto' from this braced list", location)
        value = n.Zero(initialization.initializer_list_type(t.decayed(first.type), scope, location))
    try:
        deduction.match_argument(pattern, value)
    except Mismatch:
        deduction.found.clear()
    if not deduction.found:
        raise CompileError(f"cannot deduce 'auto' from '{value.type}'", location)
    inner = Scope(scope)
    inner.names.update(deduction.found)
    return type_ids.resolve(pattern, inner)


def match_specialization(
    template: Template, parameters: list[s.Parameter], pattern: list[s.Node], scope: Scope, actuals: list[t.Argument]
) -> Arguments | None:
    """The values of `parameters` for which `template<pattern>` has the actual arguments."""
    deduction = Deduction(parameters, scope)
    try:
        deduction.match_list(pattern, actuals)
        bound = templates.bind(parameters, deduction.found, scope, NOWHERE)
        written = templates.evaluate_arguments(pattern, templates.scope_with(parameters, bound, scope))
        return bound if written == actuals or templates.converted(template, written) == actuals else None
    except CompileError:
        return None
