"""How a size or tiling function is bound: arguments by name, shapes as lists, and results through references."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.adv.host.rules import RULES
from ascendc_emu.library.adv.operation import words
from ascendc_emu.library.adv.rules import Checker
from ascendc_emu.library.adv.sizes import Need
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.targets.tilings import Sizing, sizing_of
from ascendc_emu.targets.vector import vector_unit

F = TypeVar("F", bound=Callable[..., Any])
_PLAIN_NAME = re.compile(
    r"(?:Get)?(\w+?)(?<!Soft)(?:(?:MaxMin|Max|Min)?TmpSize|TmpBufferFactorSize|(?:ND)?Till?ing(?:Func|Info))"
)
_OUTPUTS = ("most", "least", "nodes", "extra")


Fields = dict[str, float]
"""Of a tiling struct, by name. A body may give more than its struct has."""
Factors = tuple[int | None, int | None]
"""The number of temporaries as large as the input, and the bytes besides."""


class Query(NamedTuple):
    name: str
    """Of the kernel function that is asked about."""
    in_registers: bool
    chip: Sizing


UNWRITTEN: Factors = None, None
"""Of a chip for which the vendor's function has no figures, though its arguments are right."""


def size_functions(*names: str) -> list[str]:
    return [f"Get{name}{which}TmpSize" for name in names for which in ("MaxMin", "Max", "Min", "")]


class HostFunctions(Bindings):
    def function(self, *names: str) -> Callable[[F], F]:
        """For a body that takes a Query and its arguments by name.

        It returns a Need, Factors, Fields or a size. None is a refusal: nothing is written, and the result is false or 0.
        """

        def register(body: F) -> F:
            self.factory(*names)(lambda call: _bound(call, body))
            return body

        return register


def _shown(arguments: dict[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in arguments.items() if isinstance(value, int | list))


def _bound(call: Call, body: Callable[..., Any]) -> Body:
    match = _PLAIN_NAME.fullmatch(call.name)
    query = Query(
        match[1] if match else call.name, vector_unit(call.target).library_in_registers, sizing_of(call.target)
    )
    shapes = [name for name in call.names if "ShapeArgument" in call.type_of(name).name]
    checker = Checker(call, RULES, query.name)

    def run(*values: Any) -> Any:
        arguments = dict(zip(call.names, values, strict=True))
        arguments |= {name: words(arguments[name].lengths, min(arguments[name].rank, 16)) for name in shapes}
        outputs = {name: arguments.pop(name) for name in _OUTPUTS if name in arguments}
        tiling = arguments.pop("tiling", None)
        try:
            result = body(query, **arguments)
        except (ZeroDivisionError, ValueError, IndexError):
            message = f"{call.name} got a zero, or a shape with the wrong number of dimensions: {_shown(arguments)}"
            raise Fault(message, code="param-range") from None
        if result is None:
            if call.result.name == "void":
                message = f"{call.name} refuses its arguments, and writes nothing: {_shown(arguments)}"
                call.report("warning", "param-range", message, hint="see the ranges on its page")
            return 0
        checker.report(arguments)
        if tiling is not None:
            for field, value in result.items():
                if hasattr(tiling, field):
                    setattr(tiling, field, np.float32(value) if isinstance(value, float) else value % (1 << 32))
        elif outputs:
            figures = (result.most, result.least) if isinstance(result, Need) else result
            for (name, pointer), figure in zip(outputs.items(), figures, strict=True):
                if figure is not None:
                    pointer.put(call.type_of(name), figure % (1 << 32))
        elif isinstance(result, int):
            return result
        else:
            return result.most if "MaxTmp" in call.name else result.least
        return True

    return run
