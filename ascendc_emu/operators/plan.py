"""The host's half of a call: choosing dtypes, inferring the outputs, and tiling."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ascendc_emu.diagnostics import Fault, UsageError
from ascendc_emu.launch.device import Device
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.context import TILING_CAPACITY, Invocation, laid_out
from ascendc_emu.library.operator.definition import FOLLOW_SHAPE, Parameter
from ascendc_emu.library.operator.tensor import MOST_DIMENSIONS, Tensor
from ascendc_emu.operators.package import Operator
from ascendc_emu.operators.signature import Row, Signature

Shape = tuple[int, ...]
_UNSET = (-2,)
"""The vendor's shape of unknown rank."""


class Operand(NamedTuple):
    """One tensor of a call. An output may leave its dtype or its shape to inference."""

    dtype: int | None = None
    shape: Shape | None = None
    contents: Callable[[], bytes] | None = None
    likely: tuple[int, Shape] | None = None
    """An output's dtype and shape, should nothing infer them."""


class Plan(NamedTuple):
    row: Row
    invocation: Invocation
    """It holds the tensors, and what the tiling function set."""
    launches: bool
    """False if every output is empty, when the runtime does nothing."""


class Refused(Exception):
    """One of the operator's functions returned a failure."""

    def __init__(self, function: str, invocation: Invocation) -> None:
        self.lines = [f"{invocation.definition.name}: the {function} function reported failure"]
        self.lines += [f"  {note.location}: {note.message}" for note in invocation.errors]


def _dtype(parameter: Parameter, operands: Sequence[Operand]) -> int | None:
    found = list(dict.fromkeys(each.dtype for each in operands if each.dtype is not None))
    if len(found) > 1:
        raise UsageError(f"the tensors of {parameter.name} differ in dtype: {', '.join(map(dtypes.shown, found))}")
    if any(len(each.shape or ()) > MOST_DIMENSIONS for each in operands):
        raise UsageError(f"{parameter.name} has more than {MOST_DIMENSIONS} dimensions")
    return found[0] if found else None


def allowed_rows(signature: Signature, operands: Sequence[Sequence[Operand]]) -> list[Row]:
    return signature.matching(list(map(_dtype, signature.parameters, operands)))


def call(device: Device, invocation: Invocation, function: str, shown: str) -> None:
    if not invocation.call(device.session, function):
        raise Refused(shown, invocation)


def tiled(device: Device, row: Row, invocation: Invocation) -> Plan:
    """For an invocation whose outputs have their shapes."""
    definition, outputs = invocation.definition, list(itertools.chain(*invocation.outputs))
    if outputs and not any(math.prod(each.shape) for each in outputs) and not definition.launches_when_empty:
        return Plan(row, invocation, False)
    if "Tiling" not in definition.functions:
        raise UsageError(f"{definition.name} has no tiling function", hint="name the file that registers it")
    call(device, invocation, "Parse", "tiling parse")
    call(device, invocation, "Tiling", "tiling")
    if invocation.tiling_size > TILING_CAPACITY:
        raise Fault(f"SetDataSize({invocation.tiling_size}) exceeds the tiling buffer", code="bounds-object")
    return Plan(row, invocation, True)


class Planner:
    def __init__(
        self, operator: Operator, device: Device, operands: Sequence[Sequence[Operand]], attributes: Sequence[Any]
    ) -> None:
        """`operands` has the tensors of each input, then of each output."""
        self._operator, self._signature, self._device = operator, operator.signature, device
        self._operands, self._attributes = operands, attributes
        self._first_output = len(self._signature.inputs)
        self._definition = operator.package.load(device)[operator.name]

    def plan(self) -> Plan:
        row = self._row()
        kernels = self._operator.kernels
        for key in itertools.islice(kernels.declared_keys(row), 1):
            kernels.program(row, key, self._device.outcome)
        return tiled(self._device, row, self._invocation(row, self._shapes(row)))

    def _invocation(self, row: Row, shapes: Sequence[Sequence[Shape]] = ()) -> Invocation:
        """`shapes` are those of the outputs."""
        given = [[each.shape or () for each in operands] for operands in self._operands]
        given[self._first_output :] = map(list, shapes or given[self._first_output :])
        tensors = [
            [Tensor(dtype, shape, layout, operand.contents) for operand, shape in zip(*pairs, strict=True)]
            for (dtype, layout), *pairs in zip(row, self._operands, given, strict=True)
        ]
        attributes = laid_out(self._definition, self._attributes)
        return Invocation(self._definition, tensors[: self._first_output], tensors[self._first_output :], attributes)

    def _row(self) -> Row:
        """Of the rows that the given dtypes allow, the one that agrees best with inference."""
        rows, first = allowed_rows(self._signature, self._operands), self._first_output
        if len({tuple(dtype for dtype, _ in row[first:]) for row in rows}) == 1:
            return rows[0]
        like = rows[0][0][0]
        guesses = [each[0].likely[0] if each and each[0].likely else like for each in self._operands[first:]]
        invocation = self._invocation((*rows[0][:first], *((guess, dtypes.ND) for guess in guesses)))
        call(self._device, invocation, "InferDataType", "type inference")
        inferred = [each[0].dtype if each else None for each in invocation.outputs]
        return max(
            rows, key=lambda row: sum(dtype == want for (dtype, _), want in zip(row[first:], inferred, strict=True))
        )

    def _inferred(self, row: Row) -> list[list[Shape | None]]:
        """None where the function sets nothing. An output starts as a scalar, so a scalar takes a second call to tell."""
        call(self._device, first := self._invocation(row), "InferShape", "shape inference")
        second = first
        if any(not tensor.shape for tensors in first.outputs for tensor in tensors):
            second = self._invocation(row, [[_UNSET] * len(tensors) for tensors in first.outputs])
            second.call(self._device.session, "InferShape")
        return [
            [None if not one.shape and other.shape == _UNSET else one.shape for one, other in zip(*pair, strict=True)]
            for pair in zip(first.outputs, second.outputs, strict=True)
        ]

    def _shapes(self, row: Row) -> list[list[Shape]]:
        signature, outputs = self._signature, self._operands[self._first_output :]
        is_open = any(operand.shape is None for operands in outputs for operand in operands)
        inferred = self._inferred(row) if is_open and "InferShape" in self._definition.functions else None
        shapes: list[list[Shape]] = []
        for at, (parameter, operands) in enumerate(zip(signature.outputs, outputs, strict=True)):
            source = signature.source_of(parameter, FOLLOW_SHAPE).name
            model = next((at for at, each in enumerate(signature.inputs) if each.name == source), None)
            models = self._operands[model or 0] if signature.inputs else ()
            shapes.append([])
            for number, operand in enumerate(operands):
                options = [operand.shape, inferred[at][number] if inferred and model is None else None]
                options.append(operand.likely[1] if operand.likely and model is None else None)
                options.append(models[min(number, len(models) - 1)].shape if models else None)
                shape = next((each for each in options if each is not None), None)
                if shape is None or min(shape, default=0) < 0:
                    hint = f"give it, as in --out {parameter.name}=out.npy:float16:8x2048"
                    raise UsageError(f"the shape of the output {parameter.name} cannot be inferred", hint=hint)
                shapes[-1].append(shape)
        return shapes
