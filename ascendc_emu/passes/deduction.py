"""Template argument deduction, by matching written types against real ones.

Matching only finds values for the parameters. The caller then substitutes them, which settles whether they fit.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ascendc_emu.diagnostics import NOWHERE, CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import calls, classes, initialization, lookup, packs, templates, type_ids
from ascendc_emu.passes.entities import (
    BracedList,
    Callee,
    ClassEntity,
    FunctionTemplate,
    Specialization,
    Template,
)
from ascendc_emu.passes.scopes import Scope

Arguments = dict[str, t.Argument]

_unique = itertools.count(0x40)


class Mismatch(CompileError):
    pass


class Deduction:
    def __init__(self, names: set[str], scope: Scope) -> None:
        self.names = names
        self.scope = scope
        self.found: Arguments = {}

    def depends(self, pattern: s.Node) -> bool:
        return not self.names.isdisjoint(packs.mentioned(pattern))

    def _set(self, name: str, argument: t.Argument) -> None:
        known = self.found.setdefault(name, argument)
        values = isinstance(known, t.Value) and isinstance(argument, t.Value) and known.value == argument.value
        if known != argument and not values:
            raise Mismatch(f"deduced both '{known}' and '{argument}' for '{name}'")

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
        elif isinstance(pattern, s.FunctionType) and isinstance(bare, t.FunctionType):
            self.match(pattern.inner, bare.result)
            self.match_list(parameter_patterns(pattern), bare.parameters)
        else:
            raise Mismatch(f"'{actual}' does not have the parameter's form")

    def _match_name(self, name: s.Name, actual: t.Argument, derived: bool) -> None:
        arguments = name.parts[-1].arguments
        if name.qualified and self.depends(s.Name(name.parts[:-1], name.rooted)):
            return
        if arguments is None:
            self._set(name.text, actual)
            return
        is_parameter = not name.qualified and name.text in self.names
        template = None if is_parameter else lookup.find(name, self.scope)
        template = template.template if isinstance(template, ClassEntity) else template
        if isinstance(template, Template) and template.kind == "alias" and isinstance(template.definition, s.Node):
            inner = Deduction(deducible(template.parameters), template.scope)
            inner.match(template.definition, actual, derived)
            for parameter, pattern in zip(template.parameters, arguments, strict=False):
                if isinstance(found := inner.found.get(parameter.name), t.Pack):
                    self.match_list([pattern], found.items)
                elif found is not None:
                    self.match(pattern, found)
        elif is_parameter or (isinstance(template, Template) and template.kind == "class"):
            bare = actual.bare if isinstance(actual, t.Type) else None
            related = classes.try_complete(bare).ancestors() if derived and isinstance(bare, ClassEntity) else []
            for cls in [bare, *(base for base, _ in reversed(related))]:
                if isinstance(cls, ClassEntity) and cls.template and (is_parameter or cls.template is template):
                    if is_parameter:
                        self._set(name.text, cls.template)
                    self.match_list(arguments, templates.own_arguments(cls))
                    return
            raise Mismatch(f"'{actual}' is not a '{name}'")

    def match_list(self, patterns: Sequence[s.Node], actuals: Sequence[t.Argument]) -> None:
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, s.PackExpansion):
                self._match_pack(pattern.pattern, actuals[index:], calling=False)
            elif index < len(actuals):
                self.match(pattern, actuals[index])
            else:
                raise Mismatch("too few arguments")

    def _match_pack(self, pattern: s.Node, actuals: Sequence[object], calling: bool) -> None:
        columns: dict[str, list[object]] = {name: [] for name in self.names & packs.mentioned(pattern)}
        for actual in actuals:
            inner = Deduction(self.names, self.scope)
            if calling and isinstance(actual, n.Expression):
                inner.match_argument(pattern, actual)
            else:
                inner.match(pattern, actual)
            for name, found in inner.found.items():
                columns[name].append(found)
        for name, column in columns.items():
            if name + "..." in self.names and len(column) == len(actuals):
                self._set(name, t.Pack(tuple(column)))
            elif name + "..." not in self.names:
                for found in column:
                    self._set(name, found)

    def match_argument(self, pattern: s.Node, argument: n.Expression) -> None:
        """Match a call's argument against its parameter."""
        if not self.depends(pattern):
            return
        core = type_ids.leaf(pattern)
        is_member_type = isinstance(core, s.NamedType) and core.name.qualified and _only_points(pattern)
        if is_member_type and isinstance(core, s.NamedType) and self.depends(s.Name(core.name.parts[:-1])):
            return  # Nothing can be deduced from it, so the argument may convert to it.
        inner = pattern.inner if isinstance(pattern, s.ReferenceType) else pattern
        if isinstance(argument, BracedList):
            self._match_braces(inner.inner if isinstance(inner, s.QualifiedType) else inner, argument)
            return
        if isinstance(argument, Callee):
            only = calls.only_function(argument, self.scope)
            if only is None:
                return
            argument = only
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
                self._match_pack(pattern.pattern, arguments[index:], calling=True)
            elif index < len(arguments):
                self.match_argument(pattern, arguments[index])


def _only_points(pattern: s.Node) -> bool:
    while isinstance(pattern, s.PointerType | s.ReferenceType | s.QualifiedType):
        pattern = pattern.inner
    return isinstance(pattern, s.NamedType)


def _is_plain_name(pattern: s.Node) -> bool:
    if isinstance(pattern, s.NamedType):
        return not pattern.name.qualified and pattern.name.parts[0].arguments is None
    return isinstance(pattern, s.KeywordType)


def parameter_patterns(function: s.FunctionType) -> list[s.Node]:
    return [s.PackExpansion(each.type) if each.pack else each.type for each in function.parameters if each.type]


def deducible(parameters: Sequence[s.Parameter]) -> set[str]:
    """The parameters' names, and each pack's name again with dots."""
    return {each.name for each in parameters} | {each.name + "..." for each in parameters if each.pack}


def deduce_call(
    template: FunctionTemplate, explicit: list[object] | None, arguments: Sequence[n.Expression], location: Location
) -> Arguments:
    parameters = template.parameters
    given = templates.by_name(parameters, explicit or [], location)
    deduction = Deduction(deducible(parameters) - given.keys(), template.written.scope)
    patterns = parameter_patterns(template.syntax)
    deduction.match_call(patterns, arguments)
    if given and patterns and isinstance(patterns[-1], s.PackExpansion):
        _extend_packs(given, patterns[-1], arguments[len(patterns) - 1 :], template.written.scope)
    for index, parameter in enumerate(parameters):
        name = templates.name_of(parameter, index)
        if not (parameter.default or parameter.pack or name in given or name in deduction.found):
            raise Mismatch(f"could not deduce the template parameter '{parameter.name}'")
    return templates.bind(parameters, given | deduction.found, template.written.scope, location)


def _extend_packs(given: Arguments, pattern: s.PackExpansion, arguments: Sequence[n.Expression], scope: Scope) -> None:
    """Explicit arguments only begin a pack, as in `f<int>(1, 2.0)`."""
    for name in given.keys() & packs.mentioned(pattern.pattern, expanded_too=False):
        if isinstance(begun := given[name], t.Pack) and len(arguments) > len(begun.items):
            rest = Deduction({name, name + "..."}, scope)
            rest.match_call([pattern], arguments[len(begun.items) :])
            if isinstance(more := rest.found.get(name), t.Pack):
                given[name] = t.Pack(begun.items + more.items)


def deduce_placeholder(pattern: s.Node, value: n.Expression, scope: Scope, location: Location) -> t.Type:
    """The type that `auto`, with whatever is built on it, takes from an initialiser."""
    deduction = Deduction({type_ids.AUTO}, scope)
    if isinstance(value, BracedList) and value.items:
        first = value.items[0]
        first = calls.require_function(first, scope) if isinstance(first, Callee) else first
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
    deduction = Deduction(deducible(parameters), scope)
    try:
        deduction.match_list(pattern, actuals)
        bound = templates.bind(parameters, deduction.found, scope, NOWHERE)
        return (
            bound if substituted(template, pattern, templates.scope_with(parameters, bound, scope)) == actuals else None
        )
    except CompileError:
        return None


def substituted(template: Template, pattern: list[s.Node], scope: Scope) -> list[t.Argument]:
    given = templates.by_name(template.parameters, templates.evaluate_arguments(pattern, scope), NOWHERE)
    return templates.flat(list(templates.bind(template.parameters, given, template.scope, NOWHERE).values()))


# ---- Partial ordering: one pattern covers another if it matches the other with unique stand-ins for its parameters.


def _stand_ins(parameters: list[s.Parameter], parent: Scope) -> Scope:
    scope = templates.scope_with(parameters, {}, parent)
    for parameter in parameters:
        unique: object
        if parameter.is_template:
            unique = Template("class", "(any)", [s.Parameter("", None, pack=True)], parent, None, NOWHERE)
        elif parameter.type is None:
            unique = cls = classes.new_class("(any)", parent, NOWHERE)
            cls.started = cls.is_complete = True
            cls.scope.names[cls.simple_name] = cls
        else:
            try:
                type = type_ids.resolve(parameter.type, scope).bare
            except CompileError:
                type = t.INT
            unique = t.Value(next(_unique) % 64 + 64 if type is not t.BOOL else 2, type)
        scope.names[parameter.name] = t.Pack((unique,)) if parameter.pack else unique
    return scope


def stand_ins(template: Template) -> list[t.Argument]:
    names = _stand_ins(template.parameters, template.scope).names
    return [names[parameter.name] for parameter in template.parameters]


def specialization_covers(template: Template, general: Specialization, special: Specialization) -> bool:
    try:
        actuals = substituted(template, special.pattern, _stand_ins(special.parameters, special.scope))
    except CompileError:
        return True
    return match_specialization(template, general.parameters, general.pattern, general.scope, actuals) is not None


def _top_level_removed(pattern: s.Node) -> s.Node:
    if isinstance(pattern, s.PackExpansion):
        return s.PackExpansion(_top_level_removed(pattern.pattern))
    pattern = pattern.inner if isinstance(pattern, s.ReferenceType) else pattern
    return pattern.inner if isinstance(pattern, s.QualifiedType) else pattern


def function_covers(general: FunctionTemplate, special: FunctionTemplate, count: int) -> bool:
    """Whether `general` accepts whatever `special` does, in a call with `count` arguments."""
    if (special, count) not in general.covers:
        general.covers[special, count] = _function_covers(general, special, count)
    return general.covers[special, count]


def _function_covers(general: FunctionTemplate, special: FunctionTemplate, count: int) -> bool:
    scope = _stand_ins(special.parameters, special.written.scope)
    deduction = Deduction(deducible(general.parameters), general.written.scope)
    patterns = [_top_level_removed(each) for each in parameter_patterns(general.syntax)]
    others = [_top_level_removed(each) for each in parameter_patterns(special.syntax)]
    for index, other in enumerate(others[:count]):
        if not patterns:
            return False
        pattern = patterns[min(index, len(patterns) - 1)]
        if isinstance(other, s.PackExpansion) and not isinstance(pattern, s.PackExpansion):
            return False
        try:
            actual = type_ids.resolve(*next(packs.flatten([other], scope)))
        except (CompileError, StopIteration):
            continue
        try:
            if isinstance(pattern, s.PackExpansion):
                Deduction(deduction.names, deduction.scope).match(pattern.pattern, actual)
            elif deduction.depends(pattern):
                deduction.match(pattern, actual)
                if not _reproduces(general, deduction.found, pattern, actual):
                    return False
            elif type_ids.resolve(pattern, general.written.scope).bare is not actual.bare:
                return False
        except CompileError:
            return False
    trailing_pack = bool(patterns) and isinstance(patterns[-1], s.PackExpansion)
    return trailing_pack or not (others and isinstance(others[-1], s.PackExpansion))


def _reproduces(template: FunctionTemplate, found: Arguments, pattern: s.Node, actual: t.Type) -> bool:
    try:
        return (
            type_ids.resolve(pattern, templates.scope_with(template.parameters, found, template.written.scope))
            is actual
        )
    except CompileError:
        return True
