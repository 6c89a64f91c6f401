"""Binds each row of the table of operations to its declarations."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.forms import Form, is_tensor, scalar_reader, vector_side, within
from ascendc_emu.library.basic.vector.lanes import Kernel, Layout, in_ub
from ascendc_emu.library.basic.vector.operations import OPERATIONS, Operation, kernel_of, shift_right_rounded
from ascendc_emu.library.basic.vector.overlaps import overlaps
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_IDENTITIES = {"Adds": 0, "Subs": 0, "Muls": 1, "Divs": 1}


class _Kernels:
    """An operation as this target and configuration compute it, with saturation and without."""

    def __init__(self, call: Call, operation: Operation, result: Format, source: Format, swapped: bool = False) -> None:
        self.call, self.is_float, unit = call, result.is_float, vector_unit(call.target)
        self.is_estimate = operation.estimate is not None and unit.estimates
        algorithm = getattr(call.arguments.get("config"), "algo", 0)
        exact = operation.variants.get(algorithm, operation.compute)
        compute = operation.estimate if operation.estimate and self.is_estimate else exact
        operation = operation._replace(compute=(lambda x, y: compute(y, x)) if swapped else compute)
        keeping = operation.subnormal_algorithms
        flush = unit.flushes_subnormals and keeping is not None and algorithm not in keeping
        self.plain, self.saturating = (
            kernel_of(operation, result, source, flush, each, unit.fuses) for each in (False, True)
        )

    def current(self) -> Kernel:
        machine = self.call.machine
        if self.is_estimate:
            message = f"{self.call.name} is an estimate on this target, with a relative error of up to 3e-3"
            hint = "for full precision use Div" + (" and Sqrt" if self.call.name == "Rsqrt" else "")
            machine.report("warning", "precision-estimate", message, hint=hint)
        saturation = machine.core.state.get(Saturation)
        return (
            self.saturating
            if saturation and (saturation.floats if self.is_float else saturation.integers)
            else self.plain
        )


@bindings.factory(*OPERATIONS)
def elementwise(call: Call) -> Body:
    names = call.names[: call.names.index("count" if "count" in call.names else "mask")]
    if "scalarValue" in names or hasattr(call.arguments.get("config"), "scalarTensorIndex"):
        return _with_scalar(call, names)
    operation, formats = OPERATIONS[call.name], [call.format_of(name) for name in names]
    if call.name in ("And", "Or") and formats[0].bits == 32 and vector_unit(call.target).bitwise_in_halves:
        return _in_halves(call, operation)
    form, arity, accumulates = Form(call, [each.dtype for each in formats]), len(names), operation.accumulates
    kernels = _Kernels(call, operation, formats[0], formats[1])

    shifts = call.name.startswith("Shift")

    def run(*arguments: Any) -> None:
        kernel = partial(_shifting, call, kernels.current()) if shifts else kernels.current()
        form.map_extent(kernel, arguments[arity:], arguments[:arity], (), accumulates)

    return form.remembered(run)


def _shifting(call: Call, kernel: Kernel, values: Array, distances: Array, out: Array) -> None:
    if (distances < 0).any():
        call.report("warning", "param-range", f"{call.name} is not documented for a negative distance")
    kernel(values, distances, out=out)


def _with_one_nan(kernel: Kernel, *operands: Array, out: Array) -> None:
    """The device's arithmetic gives one NaN, whatever it gets. That matters where a function is used to move bits."""
    kernel(*operands, out=out)
    if (lost := out != out).any():
        out.view(f"u{out.itemsize}")[lost] = (1 << 8 * out.itemsize - 1) - 1


def _with_scalar(call: Call, names: list[str]) -> Body:
    """The kernel always gets the vector first. The scalar may be the first element of a tensor."""
    side = 0 if "scalarValue" in names else vector_side(call)
    operation, result, source = OPERATIONS[call.name], call.format_of("dst"), call.format_of(names[1 + side])
    form, kernels = Form(call, [result.dtype, source.dtype]), _Kernels(call, operation, result, source, bool(side))
    in_tensor = is_tensor(call, names[2 - side])
    read = scalar_reader(call, names[2 - side], source)
    shifts, rounds = call.name.startswith("Shift"), form.unit.rounds_shifts
    identity = _IDENTITIES.get(call.name) if result.name in ("half", "bfloat16_t", "float") else None

    def run(dst: Tensor, src: Any, scalar: Any, *extent: Any) -> None:
        if side:
            src, scalar = scalar, src
        kernel = kernels.current()
        if shifts:
            within(call, "scalarValue", scalar, 0, source.bits if rounds else np.iinfo(source.dtype).max)
            if extent[3:] and extent[3] and within(call, "roundEn", 1, 0, int(rounds)):
                kernel = kernel_of(Operation(shift_right_rounded), result, source)
        if not in_tensor:
            value = read(scalar)
            if identity is not None and value == identity:
                kernel = partial(_with_one_nan, kernel)
            form.map_extent(kernel, extent, (dst, src), (value,), operation.accumulates)
            return
        lanes, strides = form.extent(extent)
        element = in_ub(scalar.span(1, source.size))
        if not lanes.is_empty and overlaps(element, *form.footprints(lanes, (dst,), form.layouts(lanes, strides)[:1])):
            message = f"the element that {call.name} takes for its scalar lies inside dst, which its page forbids"
            call.report("warning", "param-overlap", message, hint="keep the scalar in a tensor of its own")
        form.map(
            kernel, lanes, form.layouts(lanes, strides), (dst, src), (element.read,), [element], operation.accumulates
        )

    if in_tensor:
        return run
    if shifts:
        return form.remembered(run)
    return form.remembered(run, names[2 - side], None if read is source.dtype.type else read, identity)


def _in_halves(call: Call, operation: Operation) -> Body:
    """The count is of 16-bit elements, whatever the tensors' type ("And")."""
    form = Form(call, [np.dtype(np.uint16)] * 3)

    def run(dst: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
        if count < 2 * min(dst.count, src0.count, src1.count):
            message = f"{call.name} counts 16-bit elements on this target, so {count} covers {count // 2} of 32 bits"
            call.report("warning", "param-type", message, hint="ReinterpretCast to uint16_t and double the count")
        lanes = form.first(count)
        form.map(operation.compute, lanes, [Layout.dense(form.dtypes[0], lanes.width)] * 3, (dst, src0, src1))

    return run


@bindings.factory("Mull")
def multiply_long(call: Call) -> Body:
    dtype = call.format_of("dst0").dtype
    form = Form(call, [dtype])

    def run(low: Tensor, high: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
        spans = [in_ub(each.span(count)) for each in (low, high, src0, src1)]
        if count and call.issue(form.instruction, spans[:2], spans[2:]):
            product = spans[2].array.astype(dtype.kind + "8") * spans[3].array
            spans[0].write(product.astype(dtype))
            spans[1].write((product >> 32).astype(dtype))

    return run
