"""`EXEC_NPU_CMD`: calls an operator project's aclnn functions on torch's values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.acl.memory import allocate
from ascendc_emu.library.opdev import objects
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine import formats
from ascendc_emu.operators.aclnn import provide
from ascendc_emu.operators.package import Package
from ascendc_emu.pytorch import memory
from ascendc_emu.pytorch.context import current
from ascendc_emu.pytorch.tensors import NpuTensor
from ascendc_emu.runtime.pointers import NULL, Pointer


class Operators:
    def __init__(self) -> None:
        self._packages: dict[str, Callable[[], Package]] = {}

    def add(self, names: Sequence[str], build: Callable[[], Package]) -> None:
        """A project is compiled when one of its operators is first called."""
        self._packages.update(dict.fromkeys(names, cache(build)))

    def call(self, function: str, values: Sequence[object]) -> None:
        context, name = current(), function.removeprefix("aclnn")
        if name not in self._packages:
            hint = "if it is an operator of your own, add its project's folder to the extension's paths"
            raise Unsupported(f"{function} is not modelled", code="unsupported-api", hint=hint)
        package, device = self._packages[name](), context.device
        signature = package.operators[name].signature
        first_output = len(signature.inputs) + len(signature.attributes)
        count = first_output + sum(signature.shared_input(each) is None for each in signature.outputs)
        if len(values) != count:
            raise Fault(f"{function} takes {count} arguments, not {len(values)}", code="param-acl-call")
        shared = {signature.shared_input(each) for each in signature.outputs}
        dense = [each.contiguous() if isinstance(each, torch.Tensor) else each for each in values]
        provide(package, device)
        executor = device.session.state(objects.Operators).prepare(name, [_argument(function, each) for each in dense])
        if isinstance(executor, int):
            raise RuntimeError("\n".join([f"call {function} failed with {executor}", *device.outcome.summary]))
        workspace = Pointer(allocate(device.machine, executor.workspace)) if executor.workspace else NULL
        context.streams.submit(context.stream.timeline, (function, lambda: executor.launch(workspace)))
        for at, (given, used) in enumerate(zip(values, dense, strict=True)):
            if given is not used and (at >= first_output or at in shared):
                assert isinstance(given, torch.Tensor) and isinstance(used, torch.Tensor)
                given.copy_(used)


def _argument(function: str, value: object) -> object:
    if isinstance(value, NpuTensor):
        current().kept.append(value)
        format = formats.lookup(str(value.dtype).removeprefix("torch."))
        if format is None:
            raise Unsupported(f"tensors of {value.dtype} are not modelled")
        start = Pointer(memory.memory_of(value.inner), int(value.storage_offset()) * value.element_size())
        return objects.DeviceTensor(dtypes.NUMBERS[format], tuple(value.shape), dtypes.ND, start)
    if isinstance(value, torch.Tensor):
        raise Fault(
            f"{function} is given a tensor on {value.device}", code="bounds-host-pointer", hint="move it with .npu()"
        )
    if isinstance(value, list) and any(isinstance(each, torch.Tensor) for each in value):
        tensors = [_argument(function, each.contiguous()) for each in value]
        return objects.TensorList([each for each in tensors if isinstance(each, objects.DeviceTensor)])
    return objects.Values(np.array(value)) if isinstance(value, list) else value
