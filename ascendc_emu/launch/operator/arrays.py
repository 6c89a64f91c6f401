"""Calls an operator on the arrays that the options name."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO, TypeVar

from ascendc_emu.diagnostics import Unsupported, UsageError
from ascendc_emu.launch import arrays, buffers
from ascendc_emu.launch.execution import Execution
from ascendc_emu.launch.operator import device
from ascendc_emu.launch.operator.package import Operator
from ascendc_emu.launch.operator.plan import Operand, Planner, Refused
from ascendc_emu.launch.operator.signature import Signature
from ascendc_emu.launch.options import Options, unused
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import DYNAMIC, OPTIONAL, REQUIRED, Parameter
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.memory import garbage
from ascendc_emu.runtime.pointers import Pointer

T = TypeVar("T")


def _by_name(parameters: Sequence[Parameter], given: Mapping[Any, T], what: str) -> dict[str, T]:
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
    def __init__(self, signature: Signature, options: Options) -> None:
        sources = _by_name(signature.inputs, options.inputs, "input")
        self.inputs = {name: arrays.load(name, source, options.seed or 0) for name, source in sources.items()}
        texts = _by_name(signature.outputs, options.outputs, "output")
        self.specs = {name: arrays.parse(name, text) for name, text in texts.items()}
        self.goldens = _by_name(signature.outputs, options.goldens, "output")
        self.input_names = [_names(each, self.inputs) for each in signature.inputs]
        self.output_names = [self._output_names(each) for each in signature.outputs]
        self.operands = [[self._input(name) for name in names] for names in self.input_names]
        self.operands += [[self._output(name) for name in names] for names in self.output_names]

    def _output_names(self, parameter: Parameter) -> list[str]:
        """An output list that is not named has as many tensors as the first input."""
        named = _names(parameter, self.specs | self.goldens) or _names(parameter, self.inputs)
        if named or parameter.option == OPTIONAL:
            return named
        count = len(self.input_names[0]) if self.input_names else 1
        return [f"{parameter.name}.{at}" for at in range(count)] if parameter.option == DYNAMIC else [parameter.name]

    def _input(self, name: str) -> Operand:
        array = self.inputs[name]
        return Operand(_number(name, array), array.shape, array.tobytes)

    def _output(self, name: str) -> Operand:
        _, format, shape = self.specs.get(name, arrays.Spec(""))
        source, likely = self.goldens.get(name), None
        if source is not None and (format or arrays.says_dtype(name, source)):
            golden = arrays.load_golden(name, source, format)
            likely = _number(name, golden), golden.shape
        return Operand(dtypes.NUMBERS[format] if format else None, shape, None, likely)


def _number(name: str, array: Array) -> int:
    return dtypes.NUMBERS[arrays.format_of(name, array)]


def call(operator: Operator, options: Options, outcome: Outcome, stdout: BinaryIO) -> None:
    """Every output is left in `outcome.outputs`."""
    signature, package = operator.signature, operator.package
    if options.scalars or options.tiling or options.tiling_file or options.tiling_key is not None:
        raise UsageError(
            "--arg, --tiling and --tiling-key are for a kernel without its host side, but this is an operator",
            hint="give attributes with --attr, or name only the kernel's file",
        )
    outcome.reporter.extend(
        unused("this is an operator", {"--threads": options.threads, "what follows --": options.arguments})
    )
    given = Arguments(signature, options)
    pairs = zip(signature.inputs, given.input_names, strict=True)
    if missing := [each.name for each, names in pairs if not names and each.option in (REQUIRED, DYNAMIC)]:
        hint = f"give each as --in {missing[0]}=FILE.npy, or --in {missing[0]}=random:float16:8x2048"
        raise UsageError(f"no value for these inputs of {operator.name}: {', '.join(missing)}", hint=hint)
    attributes = signature.attribute_values(options.attributes)
    execution = Execution(package.host, package.project.target, options, outcome, stdout)
    try:
        plan = Planner(operator, execution, given.operands, attributes).plan()
    except Refused as refusal:
        outcome.reporter.failed = True
        outcome.summary += refusal.lines
        return
    machine = execution.machine
    inputs = {name: buffers.place_input(machine, name, array) for name, array in given.inputs.items()}
    placed, outputs = {}, {}
    for names, tensors in zip(given.output_names, plan.invocation.outputs, strict=True):
        for name, tensor in zip(names, tensors, strict=True):
            if (format := dtypes.FORMATS.get(tensor.dtype)) is None:
                raise Unsupported(f"{name}: tensors of {dtypes.shown(tensor.dtype)} are not modelled")
            if name in inputs:
                placed[name] = buffers.reuse(inputs[name], name, format, tensor.shape)
            else:
                placed[name] = buffers.place_output(machine, name, format, tensor.shape)
            golden = arrays.load_golden(name, given.goldens[name], format) if name in given.goldens else None
            outputs[name] = buffers.Output(given.specs.get(name, arrays.Spec("")).source, format, tensor.shape, golden)
    if plan.launches:
        pointers = [[Pointer(inputs[name].memory) for name in names] for names in given.input_names]
        pointers += [[Pointer(placed[name].memory) for name in names] for names in given.output_names]
        shapes = device.launch(operator, execution, plan, pointers, _workspace(execution, plan.invocation.workspace))
        for name, shape in shapes.items():
            if min(shape, default=0) >= 0 and math.prod(shape) <= math.prod(placed[name].shape):
                placed[name] = placed[name]._replace(shape=shape)
    else:
        outcome.summary.append(f"{operator.name} was not launched, since its outputs are empty")
    outcome.summary += [f"{name} is {arrays.described(each.format, each.shape)}" for name, each in placed.items()]
    buffers.finish(outputs, placed, options, outcome)


def _workspace(execution: Execution, size: int) -> Pointer:
    machine = execution.machine
    system = machine.target.system_workspace
    memory = machine.allocate(size, f"the workspace, whose first {system} bytes are the library's")
    if size > system:
        memory.data[system:size] = garbage(size - system, machine.seed)
    return Pointer(memory)
