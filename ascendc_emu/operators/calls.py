"""Calls an operator on tensors, and allocates its outputs."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ascendc_emu.diagnostics import Unsupported, UsageError
from ascendc_emu.files import arrays
from ascendc_emu.launch import tensors
from ascendc_emu.launch.device import Device
from ascendc_emu.launch.tensors import Shape, Tensor
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import DYNAMIC, OPTIONAL, REQUIRED, Parameter
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.memory import fill_with_garbage
from ascendc_emu.machine.unwritten import MAY_BE_SWITCHED_OFF
from ascendc_emu.operators import launching
from ascendc_emu.operators.package import Operator
from ascendc_emu.operators.plan import Operand, Planner, Refused
from ascendc_emu.operators.signature import Signature
from ascendc_emu.runtime.pointers import Pointer

T = TypeVar("T")


class Wanted(NamedTuple):
    """What the caller knows of an output. Inference gives the rest."""

    format: Format | None = None
    shape: Shape | None = None
    like: Array | None = None
    """It has the dtype and the shape to take, should nothing infer them."""


def by_name(parameters: Sequence[Parameter], given: Mapping[Any, T], what: str) -> dict[str, T]:
    """Positions become names. The tensors of a dynamic parameter are `NAME.0`, `NAME.1` and so on."""
    known = {**{str(at): each for at, each in enumerate(parameters)}, **{each.name: each for each in parameters}}
    found = {}
    for written, value in given.items():
        head, dot, number = str(written).partition(".")
        parameter = known.get(head)
        if parameter is None or (dot and not (parameter.option == DYNAMIC and number.isdecimal())):
            listed = ", ".join(each.name + ".N" * (each.option == DYNAMIC) for each in parameters) or "none"
            raise UsageError(f"there is no {what} '{written}'; the {what}s are: {listed}")
        name = f"{parameter.name}.{int(number or 0)}" if parameter.option == DYNAMIC else parameter.name
        if name in found:
            raise UsageError(f"the {what} {name} is given twice")
        found[name] = value
    return found


def _names(parameter: Parameter, given: Mapping[str, Any]) -> list[str]:
    names = [name for name in given if name.partition(".")[0] == parameter.name]
    if parameter.option != DYNAMIC:
        return names
    ordered = [f"{parameter.name}.{number}" for number in range(len(names))]
    if missing := [name for name in ordered if name not in names]:
        raise UsageError(f"{missing[0]} is not given, though a later tensor of its list is")
    return ordered


class Arguments:
    def __init__(self, signature: Signature, inputs: Mapping[str, Array], outputs: Mapping[str, Wanted]) -> None:
        self.inputs = by_name(signature.inputs, inputs, "input")
        self.outputs = by_name(signature.outputs, outputs, "output")
        self.input_names = [_names(each, self.inputs) for each in signature.inputs]
        self.output_names = [self._output_names(each) for each in signature.outputs]
        self.operands = [[self._input(name) for name in names] for names in self.input_names]
        self.operands += [[self._output(name) for name in names] for names in self.output_names]

    def _output_names(self, parameter: Parameter) -> list[str]:
        """An output list that is not named has as many tensors as the first input."""
        named = _names(parameter, self.outputs) or _names(parameter, self.inputs)
        if named or parameter.option == OPTIONAL:
            return named
        count = len(self.input_names[0]) if self.input_names else 1
        return [f"{parameter.name}.{at}" for at in range(count)] if parameter.option == DYNAMIC else [parameter.name]

    def _input(self, name: str) -> Operand:
        array = self.inputs[name]
        return Operand(_number(name, array), array.shape, partial(_contents, array))

    def _output(self, name: str) -> Operand:
        format, shape, like = self.outputs.get(name, Wanted())
        likely = None if like is None else (_number(name, like), like.shape)
        return Operand(dtypes.NUMBERS[format] if format else None, shape, None, likely)


def _contents(array: Array) -> bytes:
    return arrays.in_native_order(array).tobytes()


def _number(name: str, array: Array) -> int:
    return dtypes.NUMBERS[arrays.format_of(name, array)]


def call(operator: Operator, device: Device, given: Arguments, attributes: Mapping[str, Any]) -> dict[str, Tensor]:
    """Gives every output, or none if one of the operator's host functions has failed."""
    signature, outcome = operator.signature, device.outcome
    pairs = zip(signature.inputs, given.input_names, strict=True)
    if missing := [each.name for each, names in pairs if not names and each.option in (REQUIRED, DYNAMIC)]:
        hint = f"give each as --in {missing[0]}=FILE.npy, or --in {missing[0]}=random:float16:8x2048"
        raise UsageError(f"no value for these inputs of {operator.name}: {', '.join(missing)}", hint=hint)
    try:
        plan = Planner(operator, device, given.operands, signature.attribute_values(attributes)).plan()
    except Refused as refusal:
        outcome.reporter.failed = True
        outcome.summary += refusal.lines
        return {}
    inputs, outputs = tensors.bind(device, given.inputs), {}
    for parameter, names, planned in zip(signature.outputs, given.output_names, plan.invocation.outputs, strict=True):
        for name, tensor in zip(names, planned, strict=True):
            if (format := dtypes.FORMATS.get(tensor.dtype)) is None:
                raise Unsupported(f"{name}: tensors of {dtypes.shown(tensor.dtype)} are not modelled")
            make = inputs[name].seen_as if name in inputs else partial(tensors.allocate, device)
            outputs[name] = make(name, format, tensor.shape)
            if not parameter.shaped_by_kernel:
                outputs[name].declared_output().memory.state[MAY_BE_SWITCHED_OFF] = True
    if plan.launches:
        pointers = [[inputs[name].pointer for name in names] for names in given.input_names]
        pointers += [[outputs[name].pointer for name in names] for names in given.output_names]
        shapes = launching.launch(operator, device, plan, pointers, fresh_workspace(device, plan.invocation.workspace))
        for name, shape in shapes.items():
            if min(shape, default=0) >= 0 and math.prod(shape) <= math.prod(outputs[name].shape):
                outputs[name] = outputs[name]._replace(shape=shape)
    else:
        outcome.summary.append(f"{operator.name} was not launched, since its outputs are empty")
    outcome.summary += [f"{name} is {arrays.described(each.format, each.shape)}" for name, each in outputs.items()]
    return outputs


def fresh_workspace(device: Device, size: int) -> Pointer:
    machine = device.machine
    system = machine.target.system_workspace
    memory = machine.allocate(size, f"the workspace, whose first {system} bytes are the library's")
    if size > system:
        fill_with_garbage(memory.data[system:size], machine.seed)
    return Pointer(memory)
