"""The commonest l0 operations of the toolkit's maths library, for the repositories that only declare them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.opdev import elements, numbers
from ascendc_emu.library.opdev.data_type_utils import promoted
from ascendc_emu.library.opdev.elements import Elements
from ascendc_emu.library.opdev.l0 import Builder, Invalid, axes, integers, like, need_contiguous, operation
from ascendc_emu.library.opdev.l0 import bindings as bindings
from ascendc_emu.library.opdev.objects import DeviceTensor, Shape, TensorList, Values
from ascendc_emu.library.opdev.op_executor import temporary
from ascendc_emu.library.opdev.shape_utils import broadcast
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.unwritten import WRITTEN

_FORMULAS: dict[str, Callable[..., Array]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "RealDiv": np.divide,
    "Muls": np.multiply,
    "Axpy": lambda left, right, factor: left + factor * right,
    "Maximum": np.maximum,
    "Minimum": np.minimum,
    "Abs": np.abs,
}


@operation("SqueezeNd")
def squeeze(builder: Builder, tensor: DeviceTensor, given: Values | int) -> DeviceTensor:
    need_contiguous(tensor)
    chosen = axes(list(set(integers(given))), len(tensor.shape)) or range(len(tensor.shape))
    return tensor.seen_as(
        [size for at, size in enumerate(tensor.shape) if size != 1 or at not in chosen], tensor.offset
    )


@operation("UnsqueezeNd")
def unsqueeze(builder: Builder, tensor: DeviceTensor, given: Values | int) -> DeviceTensor:
    need_contiguous(tensor)
    shape = list(tensor.shape)
    for axis in sorted(axes(integers(given), len(shape) + len(integers(given)))):
        shape.insert(axis, 1)
    return tensor.seen_as(shape, tensor.offset)


def _spread(builder: Builder, tensor: DeviceTensor, result: DeviceTensor) -> DeviceTensor:
    shape = result.shape
    if broadcast(tensor.shape, shape) != shape:
        raise Invalid(f"the tensor ({tensor}) does not broadcast to {list(shape)}")
    return builder.move(result, lambda values: np.broadcast_to(values, shape), tensor)


@operation("BroadcastTo", "Expand")
def broadcast_to(builder: Builder, tensor: DeviceTensor, *rest: Any) -> DeviceTensor:
    return _spread(builder, tensor, rest[0] if len(rest) == 2 else like(tensor, integers(rest[0])))


@operation("Fill")
def fill(builder: Builder, sizes: DeviceTensor, value: DeviceTensor, shape: Values) -> DeviceTensor:
    return _spread(builder, value.seen_as((), value.offset), temporary(value.dtype, integers(shape)))


@operation("ZerosLike", "OnesLike")
def constant(builder: Builder, tensor: DeviceTensor) -> DeviceTensor:
    result = temporary(tensor.dtype, tensor.shape, tensor.stored_layout)
    values = np.full(tensor.shape, builder.call.name == "OnesLike", numbers.number(tensor.dtype))
    return builder.compute(result, lambda: elements.written(values))


@operation("TensorMove", "TensorMoveAiCore")
def tensor_move(builder: Builder, source: DeviceTensor, target: DeviceTensor) -> DeviceTensor:
    if (source.dtype, source.count) != (target.dtype, target.count):
        raise Invalid(f"the source ({source}) does not fit the target ({target})")
    return builder.compute(target, lambda given: given, source)


@operation("ConcatD")
def concatenate(builder: Builder, given: TensorList, axis: int, *dtype: int) -> DeviceTensor:
    first, *others = tensors = given.items
    (axis,) = axes([axis], len(first.shape))
    before, after = first.shape[:axis], first.shape[axis + 1 :]
    fits = all((each.shape[:axis], each.shape[axis + 1 :]) == (before, after) for each in others)
    if not fits or len({*dtype, *(each.dtype for each in tensors)}) > 1:
        raise Invalid("the tensors differ in dtype, or along another axis")

    def joined(*parts: Elements) -> Elements:
        return Elements(*(np.concatenate(each, axis) for each in zip(*parts, strict=True)))

    shape = (*before, sum(each.shape[axis] for each in tensors), *after)
    return builder.compute(temporary(first.dtype, shape), joined, *tensors)


def _widened(values: Array) -> Array:
    """Short floats are computed in float32."""
    return values.astype(np.float32) if values.dtype.kind not in "biu" and values.itemsize < 4 else values


@operation(*_FORMULAS, "AddInplace", "MulsInplace", "AxpyInplace")
def arithmetic(builder: Builder, *operands: Any) -> DeviceTensor:
    """A factor comes after the tensors. In place means into the last tensor."""
    tensors = [each for each in operands if isinstance(each, DeviceTensor)]
    dtype, shape = promoted(tensors[0].dtype, tensors[-1].dtype), broadcast(tensors[0].shape, tensors[-1].shape)
    if shape is None:
        raise Invalid("the shapes do not broadcast")
    name, wanted = builder.call.name.removesuffix("Inplace"), numbers.number(dtype)
    result = temporary(dtype, shape) if name == builder.call.name else tensors[-1]
    if (result.dtype, result.shape) != (dtype, shape):
        raise Invalid(f"the result does not fit the tensor ({result})")
    if wanted.kind in ("bciu" if name == "RealDiv" else "bc"):
        raise Unsupported(f"the toolkit's {name} is not modelled for {wanted}", code="unsupported-api")

    def computed(*given: Elements) -> Elements:
        with np.errstate(all="ignore"):
            values = _FORMULAS[name](*(_widened(each.values) for each in given), *operands[len(tensors) :])
        return Elements(numbers.converted(np.asarray(values), wanted), np.minimum(given[0].marks, given[-1].marks))

    return builder.compute(result, computed, *tensors)


@operation("ReduceSumOp")
def reduce_sum(builder: Builder, tensor: DeviceTensor, given: Values, keeps: bool) -> DeviceTensor:
    """With no axes it sums nothing. Floats are summed in float64, so the device's last bits may differ."""
    wanted, chosen = numbers.number(tensor.dtype), axes(integers(given), len(tensor.shape) or 1)[: len(tensor.shape)]
    if wanted.kind in "bc":
        raise Unsupported(f"the toolkit's ReduceSum is not modelled for {wanted}", code="unsupported-api")
    shape: Shape = tuple(
        1 if at in chosen else size for at, size in enumerate(tensor.shape) if keeps or at not in chosen
    )

    def summed(given: Elements) -> Elements:
        values = given.values.astype(wanted if wanted.kind in "iu" else np.float64).sum(chosen)
        return Elements(
            numbers.converted(np.asarray(values), wanted), np.asarray(given.marks.min(chosen, initial=WRITTEN))
        )

    return builder.compute(temporary(tensor.dtype, shape), summed, tensor)


@operation("SortValues", "SortIndices")
def sort(builder: Builder, tensor: DeviceTensor, axis: int, descending: bool, *index_type: int) -> DeviceTensor:
    """It is always stable, and NaN is the largest value."""
    numbers.number(tensor.dtype)
    (axis,) = axes([axis], len(tensor.shape) or 1)
    result = temporary(index_type[0] if index_type else tensor.dtype, tensor.shape, tensor.layout)

    def in_order(given: Elements) -> Elements:
        values, marks = given.moved(np.atleast_1d)
        if descending:
            order = values.shape[axis] - 1 - np.flip(np.flip(_widened(values), axis).argsort(axis, "stable"), axis)
        else:
            order = _widened(values).argsort(axis, "stable")
        found = order if index_type else np.take_along_axis(values, order, axis)
        return Elements(found, np.broadcast_to(marks.min(axis, keepdims=True, initial=WRITTEN), found.shape))

    return builder.compute(result, in_order, tensor)
