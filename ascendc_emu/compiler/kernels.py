"""Finds kernels on the device sides, and the kinds of core that each one runs on."""

from __future__ import annotations

from ascendc_emu.diagnostics import SHIPPED, CompileError, Location, UsageError
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import lex_line
from ascendc_emu.ir import types as t
from ascendc_emu.passes import constants, expressions, functions, lookup, templates
from ascendc_emu.passes.entities import Candidate, FunctionEntity, FunctionTemplate
from ascendc_emu.passes.translation import translate_function
from ascendc_emu.passes.unit import Unit

Cores = tuple[int, int]
"""The cube cores and the vector cores of one block."""


def _is_defined_kernel(function: Candidate) -> bool:
    return bool(function.written.declarator.body) and function.written.is_kernel


def defined_kernels(units: list[Unit]) -> list[Candidate]:
    return [each for unit in units for each in unit.functions if _is_defined_kernel(each)]


def _name(kernel: Candidate) -> str:
    return kernel.written.scope.prefix + kernel.name


def _spelled(function: FunctionEntity) -> list[str]:
    return [type.name.replace("__gm__ ", "") for type in functions.signature(function).parameters]


def counterpart(kernel: FunctionEntity, units: list[Unit], location: Location) -> FunctionEntity | None:
    """The definition, in these units, of a kernel that another side declares."""
    namesakes = ((unit, other) for unit in units for other in unit.functions_by_name.get(kernel.name, ()))
    instances = (
        translate_function(kernel, other, unit, location)
        for unit, other in namesakes
        if _is_defined_kernel(other)
        and (other.link_name if isinstance(other, FunctionEntity) else _name(other)) == kernel.link_name
    )
    found = [each for each in instances if each]
    found.sort(
        key=lambda each: (_spelled(each) != _spelled(kernel), each.scope.unit.number != kernel.scope.unit.number)
    )
    return found[0] if found else None


def named(text: str, units: list[Unit]) -> FunctionEntity:
    """The kernel that `--kernel` names."""
    name, bracket, rest = text.partition("<")
    kernels = defined_kernels(units)
    namesakes = [each for each in kernels if name.strip() in (each.name, _name(each))]
    kernel = min(namesakes, key=lambda each: isinstance(each, FunctionTemplate) != bool(bracket), default=None)
    if kernel is None:
        known = ", ".join(dict.fromkeys(map(_name, kernels))) or "none"
        raise UsageError(f"there is no kernel named '{name}'", hint=f"the kernels are: {known}")
    if isinstance(kernel, FunctionEntity):
        return kernel
    scope, location = kernel.written.scope, kernel.written.declarator.location
    try:
        stream = Stream(lex_line(kernel.name + (bracket + rest or "<>"), SHIPPED + "--kernel"))
        written = parser.parse("expression", parser.whole(stream), lookup.Oracle(scope))
        nodes = written.parts[-1].arguments or [] if isinstance(written, s.Name) else []
        return functions.specialized(kernel, templates.evaluate_arguments(nodes, scope), location)
    except CompileError as error:
        example = f"{kernel.name}<{', '.join(each.name for each in kernel.parameters)}>"
        raise UsageError(f"--kernel {text}: {error}", location, hint=f"write it as '{example}'") from None


def attribute_values(function: FunctionEntity, name: str) -> tuple[int, ...]:
    """The integer arguments of an attribute, if the function has it."""
    scope, attribute = function.scope, function.attributes.get(name)
    nodes = parser.parse_attribute_arguments(attribute, lookup.Oracle(scope)) if attribute else []
    return tuple(constants.integer(expressions.analyse(each, scope), scope, each.location) for each in nodes)


def declared_cores(kernel: FunctionEntity) -> Cores | None:
    if "mix" in kernel.attributes:
        counts = attribute_values(kernel, "mix")
        if counts not in ((1, 0), (0, 1), (1, 1), (1, 2)):
            raise CompileError("__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)", kernel.location)
        return counts[0], counts[1]
    return (1, 0) if "cube" in kernel.attributes else (0, 1) if "vector" in kernel.attributes else None


def reached(kernel: FunctionEntity) -> list[FunctionEntity]:
    found = {kernel: None}
    pending = [kernel]
    while pending:
        function = pending.pop()
        functions.definition(function)
        pending += [callee for callee in function.callees if callee not in found]
        found |= function.callees
    return list(found)


def stated_cores(callees: list[FunctionEntity]) -> Cores | None:
    """A statement in the body, such as KERNEL_TASK_TYPE_DEFAULT, calls a function with the attribute `cores`."""
    for function in callees:
        values = [each.value for each in function.own_arguments.values() if isinstance(each, t.Value)]
        if (
            function.header
            and "cores" in function.attributes
            and isinstance(values[0], int)
            and isinstance(values[1], int)
        ):
            return values[0], values[1]
    return None


def units_used(callees: list[FunctionEntity]) -> set[str]:
    """The units of a core that the shipped ones among these are for, as include/units.txt names them."""
    return {unit for each in callees if (unit := each.scope.unit.headers.units.get(each.header))}


def uses_cube(callees: list[FunctionEntity]) -> bool:
    return not units_used(callees).isdisjoint(("cube", "both"))


def uses_vector(callees: list[FunctionEntity]) -> bool:
    return not units_used(callees).isdisjoint(("vector", "both", "threads")) or any(map(_pairs_cores, callees))


def _pairs_cores(function: FunctionEntity) -> bool:
    """`[[pairs_cores(condition)]]` marks a shipped function that signals between a cube core and its vector cores."""
    return bool(function.header) and any(attribute_values(function, "pairs_cores"))


def workspace_parameter(kernel: FunctionEntity) -> int | None:
    """The position of the one that is marked `__kfc_workspace__`."""
    mark = kernel.attributes.get("kfc_workspace")
    rest = mark and mark.arguments
    name = rest and rest.stream.texts[rest.stop - 1]
    return next((at for at, each in enumerate(kernel.parameter_names) if each == name), None)
