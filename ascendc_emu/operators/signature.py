"""What an OpDef allows: its combinations of dtypes and formats, and its attributes."""

from __future__ import annotations

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Any

from ascendc_emu.diagnostics import NOWHERE, CompileError, UsageError
from ascendc_emu.files.values import parse_value
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import (
    FOLLOW_DTYPE,
    FOLLOW_FORMAT,
    IGNORE,
    VIRTUAL,
    Attribute,
    Choices,
    Definition,
    Parameter,
)
from ascendc_emu.project import keys
from ascendc_emu.targets import Target

Row = tuple[tuple[int, int], ...]
"""A dtype and a format for each input, then for each output. The vendor's build makes one binary for each row."""

_KIND_WORDS = {"Bool": "true or false", "Int": "an integer", "Float": "a number", "String": "text"}


class Signature:
    def __init__(self, definition: Definition, target: Target) -> None:
        self.name = definition.name
        self.location = definition.location or NOWHERE
        config = definition.config_for(target.family)
        self.settings = config.settings
        self.inputs = _used(config.inputs)
        self.outputs = _used(config.outputs)
        self.parameters = self.inputs + self.outputs
        self.attributes = list(definition.attributes.values())
        self.rows = self._rows()

    def source_of(self, parameter: Parameter, aspect: int) -> Parameter:
        """The parameter whose dtype, format or shape this one has."""
        for _ in self.inputs:
            parameter = next((each for each in self.inputs if each.name == parameter.follows.get(aspect)), parameter)
        return parameter

    def shared_input(self, output: Parameter) -> int | None:
        """The position of the input whose buffer an output shares."""
        return next((at for at, each in enumerate(self.inputs) if each.name == output.name), None)

    def _rows(self) -> list[Row]:
        types = [self.source_of(each, FOLLOW_DTYPE).dtypes for each in self.parameters]
        layouts = [self.source_of(each, FOLLOW_FORMAT).layouts for each in self.parameters]
        for parameter, choices in zip(self.parameters, types, strict=True):
            if not choices:
                raise CompileError(f"{self.name} gives '{parameter.name}' no DataType", self.location)
        free = list({id(each): each for each in types + layouts if each.combined}.values())
        count = max((len(each) for each in types if not each.combined), default=1)
        rows = []
        for column, *values in itertools.product(range(count), *free):
            picked = dict(zip(map(id, free), values, strict=True))
            pairs = zip(types, layouts, strict=True)
            rows.append(tuple((_pick(type, column, picked), _pick(layout, column, picked)) for type, layout in pairs))
        return list(dict.fromkeys(rows))

    def matching(self, wanted: Sequence[int | None]) -> list[Row]:
        """The rows with these dtypes, those of plain ND tensors first. None stands for any dtype."""
        rows = [
            row for row in self.rows if all(want in (None, got) for want, (got, _) in zip(wanted, row, strict=True))
        ]
        if rows:
            return sorted(rows, key=lambda row: sum(layout != dtypes.ND for _, layout in row))
        given = [at for at, want in enumerate(wanted) if want is not None]

        def shown(types: Sequence[Any]) -> str:
            return ", ".join(f"{self.parameters[at].name}={dtypes.shown(types[at])}" for at in given)

        allowed = list(dict.fromkeys(shown([dtype for dtype, _ in row]) for row in self.rows))
        raise UsageError(f"{self.name} does not allow {shown(wanted)}; it allows {'; '.join(allowed)}", self.location)

    def tensors(self, row: Row) -> keys.Tensors:
        count = len(self.inputs)
        return {keys.INPUT + at if at < count else keys.OUTPUT + at - count: pair for at, pair in enumerate(row)}

    def attribute_values(self, given: Mapping[str, Any]) -> list[Any]:
        listed = ", ".join(f"{each.name} ({each.kind})" for each in self.attributes) or "none"
        for name in given.keys() - {each.name for each in self.attributes}:
            raise UsageError(f"{self.name} has no attribute '{name}'; its attributes are: {listed}")
        absent = [each for each in self.attributes if each.name not in given and each.default is None]
        if absent:
            names = ", ".join(f"{each.name} ({each.kind})" for each in absent)
            raise UsageError(f"no value for these attributes: {names}", hint="give each with --attr NAME=VALUE")
        return [_attribute(each, given[each.name]) if each.name in given else each.default for each in self.attributes]


def _used(parameters: Mapping[str, Parameter]) -> list[Parameter]:
    return [each for each in parameters.values() if each.option not in (IGNORE, VIRTUAL)]


def _pick(choices: Choices, column: int, picked: Mapping[int, int]) -> int:
    return picked.get(id(choices), choices[min(column, len(choices) - 1)]) if choices else dtypes.ND


def _attribute(attribute: Attribute, given: Any) -> Any:
    def converted(kind: str, value: Any) -> Any:
        if kind.startswith("List"):
            items = value if isinstance(value, list) else [] if value == "" else [value]
            return [converted(kind[4:], item) for item in items]
        if kind == "Float" and isinstance(value, int | float) and not 3.5e38 < abs(value) < float("inf"):
            return float(value)
        lowest, beyond = (-(1 << 63), 1 << 63) if kind == "Int" else (0, 2)
        if isinstance(value, int | float) and lowest <= value < beyond and value == int(value):
            return int(value)
        nested = attribute.kind == "ListListInt"
        wanted = (
            "lists such as [[1,2],[3]]"
            if nested
            else "a list, each item " * (kind != attribute.kind) + _KIND_WORDS[kind]
        )
        raise UsageError(f"the attribute {attribute.name} takes {wanted}, not '{given}'")

    if attribute.kind == "String":
        return str(given)
    if attribute.kind == "ListListInt" and isinstance(given, str):
        try:
            return converted(attribute.kind, json.loads(given if given.lstrip().startswith("[[") else f"[{given}]"))
        except ValueError:
            return converted("Int", given)
    return converted(attribute.kind, parse_value(given))
