"""The device's half of a call: the kernel's arguments in GM, the launch, and its summary."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ascendc_emu.compiler.program import Program
from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.launch.device import Device
from ascendc_emu.launch.launches import Launch
from ascendc_emu.library.basic.tiling import TilingKey
from ascendc_emu.library.basic.workspace import SystemWorkspace
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.context import UNSET_TILING
from ascendc_emu.library.operator.definition import DYNAMIC
from ascendc_emu.library.operator.tensor import Tensor
from ascendc_emu.library.operator.tiling_data import saved_layout
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.unwritten import with_origin
from ascendc_emu.operators import structs
from ascendc_emu.operators.package import Operator
from ascendc_emu.operators.plan import Plan, Shape
from ascendc_emu.operators.signature import Signature
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.types import StructType

_BATCH_MODE = 1
_SHAPE_WORDS = 9
"""A kernel reports an output's shape as its rank and up to 8 dimensions."""


def in_gm(device: Device, name: str, data: bytes, size: int = 0) -> Pointer:
    """Bytes past `data`, up to `size`, stay unwritten."""
    pointer = Pointer(device.machine.allocate(max(len(data), size), name))
    pointer.write(data)
    return pointer


def _tensor_list(device: Device, name: str, tensors: Sequence[Tensor], pointers: Sequence[Pointer]) -> Pointer:
    """What ListTensorDesc reads: the offset of the addresses, each shape at one common rank, then the addresses."""
    rank = max([1, *(len(each.shape) for each in tensors)])
    words = []
    for number, tensor in enumerate(tensors):
        words += [rank | (number or len(tensors)) << 32, *[1] * (rank - len(tensor.shape)), *tensor.shape]
    words = [8 + 8 * len(words), *words, *map(device.session.addresses.of, pointers)]
    return in_gm(device, f"the list {name}", struct.pack(f"<{len(words)}Q", *words))


@contextmanager
def _named(signature: Signature, pointers: Sequence[Sequence[Pointer]]) -> Iterator[None]:
    """In a kernel's findings, a program's allocation is called by its parameter. Its own name is mostly a helper's variable."""
    pairs = zip(signature.parameters, pointers, strict=True)
    names = {each.base: one.name for one, own in pairs for each in own if isinstance(each.base, Memory)}
    labels = {memory: memory.label for memory in names if not memory.name}
    for memory in labels:
        memory.label = f"'{names[memory]}'"
    yield
    for memory, label in labels.items():
        memory.label = label


def launch(
    operator: Operator, device: Device, plan: Plan, pointers: Sequence[Sequence[Pointer]], workspace: Pointer
) -> dict[str, Shape]:
    """`pointers` has the tensors of each input, then of each output. Gives the shapes that the kernel reports."""
    signature, invocation, session = operator.signature, plan.invocation, device.session
    program = operator.kernels.program(plan.row, invocation.key, device.outcome)
    (kernel,) = program.kernels.values()
    arguments = []
    for parameter, tensors, own in zip(
        signature.parameters, invocation.inputs + invocation.outputs, pointers, strict=True
    ):
        if parameter.initials:
            for tensor, pointer in zip(tensors, own, strict=True):
                values = np.full(math.prod(tensor.shape), parameter.initial_of(tensor.dtype))
                pointer.write(values.astype(dtypes.FORMATS[tensor.dtype].dtype).tobytes())
        listed = parameter.option == DYNAMIC
        arguments.append(_tensor_list(device, parameter.name, tensors, own) if listed else own[0] if own else NULL)
    shaped = [each.name for each in signature.outputs if each.shaped_by_kernel]
    shapes = in_gm(device, "the output shapes", bytes(8 * _SHAPE_WORDS * len(shaped))) if shaped else NULL
    type = operator.kernels.tiling_class(invocation.key)
    unset = session.machine.origins.of_unset(*UNSET_TILING)
    data = with_origin(invocation.tiling.read_bytes(0, invocation.tiling_size), unset)
    tiling = in_gm(device, "the tiling data", data, saved_layout(type)[1] if type else 0)
    arguments += [shapes] * bool(shaped) + [workspace.moved(session.machine.target.system_workspace), tiling]
    types = device.parameter_types(program, kernel)
    if len(types) != len(arguments) or not all(type.endswith("*") for _, type in kernel.parameters):
        names = [each.name for each in signature.parameters] + ["shapeOut"] * bool(shaped) + ["workspace", "tiling"]
        message = f"{operator.name} passes {kernel.name} {len(names)} addresses: {', '.join(names)}"
        raise CompileError(message, Location(*kernel.location), code="compile-link")
    blocks = device.blocks or invocation.blocks
    device.outcome.summary += _summary(operator, device, program, plan, blocks, data)
    session.state(SystemWorkspace).pointer, session.state(TilingKey).value = workspace, invocation.key
    with _named(signature, pointers):
        Launch(program, kernel, blocks, arguments, types, is_exclusive=invocation.schedule_mode == _BATCH_MODE).run(
            device
        )
    session.state(SystemWorkspace).pointer, session.state(TilingKey).value = NULL, None
    reported = np.frombuffer(shapes.read(8 * _SHAPE_WORDS * len(shaped)), np.int64).reshape(-1, _SHAPE_WORDS).tolist()
    return {name: tuple(words[1 : 1 + (words[0] & 0xF)]) for name, words in zip(shaped, reported, strict=True)}


def _summary(operator: Operator, device: Device, program: Program, plan: Plan, blocks: int, data: bytes) -> list[str]:
    """It is recorded before the launch, since a fault is when the tiling matters most."""
    invocation, kernels = plan.invocation, operator.kernels
    lines = [
        f"{operator.name} on {device.machine.target.name}: {blocks} block{'s' * (blocks != 1)}, "
        f"tiling key {invocation.key}, {invocation.workspace} bytes of workspace"
    ]
    type = invocation.tiling_type or kernels.tiling_class(invocation.key)
    if type is None:
        read = [each[0] for each in kernels.source(plan.row).survey.arguments("GET_TILING_DATA_WITH_STRUCT")]
        wanted = [each.rpartition("::")[2] for each in (kernels.variant(plan.row, invocation.key).struct, *read)]
        module = device.module(program, next(iter(program.images)))
        known = {structs.short_name(each): each for each in module.values() if isinstance(each, StructType)}
        type = next((known[name] for name in wanted if name in known), None)
    if type is None:
        return [*lines, f"  {len(data)} bytes of tiling data"]
    values = structs.values(type, data)
    return lines + [f"  {name} = {structs.shown(value)}" for name, value in values.items()]
