"""Carries out what a hand-written aclnn layer asks of an operator: its shape inference, or its tiling and launch."""

from __future__ import annotations

import os
from functools import partial

from ascendc_emu.diagnostics import Unsupported, UsageError
from ascendc_emu.launch.device import Device
from ascendc_emu.library.opdev.layouts import Blocking
from ascendc_emu.library.opdev.objects import (
    INFERENCE_FAILED,
    NO_KERNEL,
    PRIVATE_LAYOUTS,
    SUCCESS,
    TILING_FAILED,
    Arguments,
    DeviceTensor,
    Operators,
    Step,
    primary,
)
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.context import Invocation
from ascendc_emu.library.operator.tensor import Stored, Tensor
from ascendc_emu.operators import calls, launching, plan, project
from ascendc_emu.operators.aclnn import contents_of
from ascendc_emu.operators.layers import Checkout, chips_of
from ascendc_emu.operators.package import Operator, Package
from ascendc_emu.operators.signature import Row, Signature
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.runtime.pointers import Pointer


class Dispatcher:
    def __init__(self, checkout: Checkout, own: Package | None, options: BuildOptions, device: Device) -> None:
        self._checkout, self._options, self._device = checkout, options, device
        self._operators = dict(own.operators if own else {})

    def provide(self) -> None:
        seam = self._device.session.state(Operators)
        seam.infer, seam.kernel = self._infer, self._kernel

    def _operator(self, name: str) -> Operator:
        """Another operator of the checkout is compiled when it is first asked for."""
        machine = self._device.machine
        if name not in self._operators:
            for path in self._checkout.definitions(name, machine.locate(machine.current_site()).file)[:1]:
                folder = path.rpartition(f"{os.sep}op_host{os.sep}")[0] or os.path.dirname(path)
                if found := project.find([folder], machine.target.name):
                    self._need_kernel(name, found, chips_of(path))
                    self._operators = Package(found, self._options, self._device.outcome).operators | self._operators
        if name not in self._operators:
            message = (
                f"on {machine.target.name} this call needs the operator {name}, which the checkout does not define"
            )
            raise Unsupported(message, code="unsupported-api", hint="the toolkit has it only as a binary")
        return self._operators[name]

    def _need_kernel(self, name: str, found: project.Project, chips: list[str]) -> None:
        target = self._device.machine.target
        if not found.kernels or (chips and target.family not in chips):
            message = f"this call needs the operator {name}, whose kernel for {target.family} the checkout lacks"
            hint = (
                f"it has one for --soc {', '.join(chips)}" if found.kernels else "the toolkit has it only as a binary"
            )
            raise Unsupported(message, code="unsupported-api", hint=hint)

    def _invocation(self, operator: Operator, given: Arguments) -> Invocation:
        def described(tensor: DeviceTensor) -> Tensor:
            stored = Stored(tensor.stored.get(), tensor.stored_layout, tensor.kernel_strides)
            contents = None if tensor.storage.in_workspace else partial(contents_of, self._device, tensor)
            return Tensor(tensor.dtype, tensor.original.get(), tensor.original_layout, contents, stored)

        inputs, outputs = ([list(map(described, each)) for each in side] for side in (given.inputs, given.outputs))
        return Invocation(operator.package.load(self._device)[operator.name], inputs, outputs, given.attributes)

    def _infer(self, name: str, given: Arguments) -> int:
        operator = self._operator(name)
        invocation = self._invocation(operator, _completed(operator.signature, given))
        if "InferShape" not in invocation.definition.functions:
            message = f"this call needs the shape inference of {name}, which the checkout lacks"
            raise Unsupported(message, code="unsupported-api", hint="the toolkit has it only as a binary")
        try:
            plan.call(self._device, invocation, "InferShape", "shape inference")
        except plan.Refused as refusal:
            self._device.outcome.summary += refusal.lines
            return INFERENCE_FAILED
        for tensors, inferred in zip(given.outputs, invocation.outputs, strict=False):
            for tensor, each in zip(tensors, inferred, strict=True):
                tensor.reshape(each.shape)
                stored, original = tensor.stored_layout, tensor.original_layout
                if primary(stored) in PRIVATE_LAYOUTS and primary(stored) != primary(original):
                    tensor.stored.set(Blocking(each.shape, original, stored, tensor.dtype).shape)
        return SUCCESS

    def _kernel(self, name: str, given: Arguments) -> Step | int:
        operator, device = self._operator(name), self._device
        self._need_kernel(name, operator.package.project, list(operator.package.load(device)[name].configs))
        given = _completed(operator.signature, given)
        try:
            row = _row(operator.signature, given)
        except UsageError as error:
            device.outcome.summary.append(str(error))
            return NO_KERNEL
        try:
            planned = plan.tiled(device, row, self._invocation(operator, given))
        except plan.Refused as refusal:
            device.outcome.summary += refusal.lines
            return TILING_FAILED
        tensors = [tensor for each in given.inputs + given.outputs for tensor in each]
        return Step(partial(self._launch, operator, planned, given), tensors, planned.invocation.workspace)

    def _launch(self, operator: Operator, planned: plan.Plan, given: Arguments, _: Pointer) -> None:
        """Each kernel gets a fresh workspace, so that reading what an earlier one left there is found."""
        if not planned.launches:
            return
        device, signature = self._device, operator.signature
        pointers = [
            [self._on_device(parameter.name, tensor) for tensor in tensors]
            for parameter, tensors in zip(signature.parameters, given.inputs + given.outputs, strict=True)
        ]
        workspace = calls.fresh_workspace(device, planned.invocation.workspace)
        shapes = launching.launch(operator, device, planned, pointers, workspace)
        for parameter, tensors in zip(signature.outputs, given.outputs, strict=True):
            for tensor in tensors if parameter.name in shapes else ():
                tensor.reshape(shapes[parameter.name])

    def _on_device(self, name: str, tensor: DeviceTensor) -> Pointer:
        if not tensor.storage.on_host:
            return tensor.data
        return launching.in_gm(self._device, name, bytes(tensor.data.read(tensor.stored_bytes)))


def _completed(signature: Signature, given: Arguments) -> Arguments:
    """With one entry for each parameter. A layer may leave out the last ones, or pass null for more than there are."""

    def fitted(passed: list[list[DeviceTensor]], count: int, what: str) -> list[list[DeviceTensor]]:
        if any(passed[count:]):
            message = f"{signature.name} is given {len(passed)} {what}, but its OpDef in the checkout has {count}"
            raise Unsupported(
                message, code="unsupported-api", hint="the layer may be for the toolkit's own build of it"
            )
        return [*passed, *[[]] * count][:count]

    inputs = fitted(given.inputs, len(signature.inputs), "inputs")
    return given._replace(inputs=inputs, outputs=fitted(given.outputs, len(signature.outputs), "outputs"))


def _row(signature: Signature, given: Arguments) -> Row:
    """The one with the tensors' dtypes and, as far as may be, their formats. Only a private format must be listed."""
    firsts = [tensors[0] if tensors else None for tensors in given.inputs + given.outputs]
    layouts = [primary(tensor.stored_layout) if tensor else None for tensor in firsts]

    def differences(row: Row) -> list[tuple[int, int]]:
        return [(got, want) for got, (_, want) in zip(layouts, row, strict=True) if got is not None and got != want]

    rows = signature.matching([tensor.dtype if tensor else None for tensor in firsts])
    rows = [row for row in rows if all(PRIVATE_LAYOUTS.isdisjoint(pair) for pair in differences(row))]
    if not rows:
        shown = ", ".join(dtypes.LAYOUTS.get(each, str(each)) for each in layouts if each is not None)
        raise UsageError(f"{signature.name} does not allow the formats {shown}")
    return min(rows, key=lambda row: len(differences(row)))
