"""What the real headers assert in a body, the shipped ones state as attributes.

| Refused when compiled      | Error when it runs | Warning           | Meaning                                     |
|----------------------------|--------------------|-------------------|---------------------------------------------|
| `supports(T, half, float)` | `runs_with`        | `documented_with` | The types that T may be.                    |
| `archs(2201, 3510)`        | `runs_on`          | `documented_on`   | The architectures that have the function.   |
| `requires(test, "why")`    | `runs_if`          | `documented_if`   | Anything else.                              |

A warning is for what a page denies and the vendor's code implements. It is given where the user's code makes the call.
`archs`, `requires` and the warnings may also stand on a class.
A shipped class that stands for an element type names it as its member `__element`.
"""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.diagnostics import CompileError, Diagnostic, Location
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes import constants, expressions, lookup, type_ids
from ascendc_emu.passes.entities import ClassEntity, FunctionEntity
from ascendc_emu.passes.scopes import ClassScope, Scope

CODE = "compile-api-constraint"


def _types(arguments: list[s.Node], scope: Scope, documented: bool) -> str:
    actual, *allowed = (type_ids.resolve(each, scope).bare for each in arguments)
    if isinstance(actual, ClassEntity) and actual.header:
        element = lookup.forced(lookup.member(actual, "__element"))
        actual = element if isinstance(element, t.Type) else actual
    if actual in allowed:
        return ""
    lacks = "is not documented for" if documented else "does not support"
    return f" {lacks} {actual} on this target; it supports {', '.join(map(str, allowed))}"


def _architectures(arguments: list[s.Node], scope: Scope, documented: bool) -> str:
    target = scope.unit.target
    allowed = [constants.integer(expressions.analyse(each, scope), scope, each.location) for each in arguments]
    if target.arch in allowed or scope.unit.side == "host":
        return ""
    lacks = "is not documented for" if documented else "does not exist on"
    return f" {lacks} {target.name}, whose architecture is {target.arch}; it is for {', '.join(map(str, allowed))}"


def _condition(arguments: list[s.Node], scope: Scope, documented: bool) -> str:
    test, why = arguments  # They are read as template arguments are, so a test that holds `>` needs parentheses.
    if constants.truth(expressions.analyse(test, scope), scope, test.location):
        return ""
    assert isinstance(why, s.Literal) and isinstance(why.value, bytes)
    return f"{' is used outside what its page allows' if documented else ''}: {why.value.decode()}"


_TESTS = {
    "supports": _types,
    "runs_with": _types,
    "archs": _architectures,
    "runs_on": _architectures,
    "requires": _condition,
    "runs_if": _condition,
}
_WARNINGS = {"documented_with": _types, "documented_on": _architectures, "documented_if": _condition}


def _problem(attribute: s.Attribute, scope: Scope) -> str:
    test = _TESTS.get(attribute.name) or _WARNINGS[attribute.name]
    return test(parser.parse_attribute_arguments(attribute, lookup.Oracle(scope)), scope, attribute.name in _WARNINGS)


def check_class(cls: ClassEntity, location: Location) -> None:
    """For a class of which an object is made, or a member function called."""
    for attribute in cls.specifier.attributes if cls.header and cls.specifier else ():
        if attribute.name in ("archs", "requires") and (problem := _problem(attribute, cls.scope)):
            raise CompileError(f"{cls.template_name}{problem}", location, code=CODE)


def check(function: FunctionEntity, location: Location) -> None:
    if function.header and not function.meets_constraints:
        _refuse(function, location)
    if function.header and not function.refusal and location.in_user_code:
        _warn(function, location)


def _refuse(function: FunctionEntity, location: Location) -> None:
    if isinstance(home := function.written.scope.home, ClassScope):
        check_class(home.cls, location)
    for attribute in function.written.declaration.attributes:
        if attribute.name in _TESTS and (problem := _problem(attribute, function.scope)):
            if not attribute.name.startswith("runs_"):
                raise CompileError(f"{function}{problem}", location, code=CODE)
            function.refusal = f"{function}{problem}"
    function.meets_constraints = True


def _warn(function: FunctionEntity, location: Location) -> None:
    subjects: list[tuple[object, Sequence[s.Attribute], Scope]] = [
        (function.name, function.written.declaration.attributes, function.scope)
    ]
    if isinstance(home := function.written.scope.home, ClassScope) and home.cls.specifier:
        subjects.append((home.cls.template_name, home.cls.specifier.attributes, home.cls.scope))
    for subject, attributes, inside in subjects:
        for attribute in attributes:
            if attribute.name in _WARNINGS and (problem := _problem(attribute, inside)):
                hint = "the vendor's code implements it, but promises nothing: test it on the device"
                found = Diagnostic("warning", "compile-undocumented", f"{subject}{problem}", location, [], hint)
                inside.unit.warnings.append(found)
                return
