"""The IR as indented text, for `ascemu transpile --emit ir`."""

from __future__ import annotations

from collections.abc import Iterator

from ascendc_emu.diagnostics import Diagnostic
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.ir.types import Field


def print_function(function: Function) -> str:
    parameters = ", ".join(f"{parameter.type} {parameter.name}" for parameter in function.parameters)
    lines = [f"{function.type.result} {function}({parameters})"]
    if function.body:
        lines += _statement(function.body, 1)
    return "\n".join(lines) + "\n"


def _statement(node: n.Node, depth: int) -> Iterator[str]:
    nested = [child for child in n.children(node) if not isinstance(child, n.Expression)]
    if not isinstance(node, n.Block):
        yield f"{'  ' * depth}{type(node).__name__} {' '.join(_details(node))}".rstrip()
    for at, child in enumerate(nested):
        if at and isinstance(node, n.If):
            yield f"{'  ' * depth}Else"
        yield from _statement(child, depth + (not isinstance(node, n.Block)))


def _details(node: n.Node) -> Iterator[str]:
    for name, value in vars(node).items():
        if name in ("type", "location", "category", "result") and not isinstance(value, n.Expression):
            continue
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, n.Expression):
                yield f"{type(item).__name__}<{item.type}>({', '.join(_details(item))})"
            elif isinstance(item, (Variable, Field)):
                yield item.name
            elif isinstance(item, Diagnostic):
                yield repr(item.message)
            elif item is True:
                yield name
            elif item is not None and item is not False and not isinstance(item, n.Node):
                yield str(item)
