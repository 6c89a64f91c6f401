"""The l0 operations that the toolkit's own library defines, and that every layer links with.

They are bound for a function that no source defines. Each takes its executor last, and gives a tensor or a null pointer.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.opdev import elements, numbers
from ascendc_emu.library.opdev.elements import Elements
from ascendc_emu.library.opdev.layouts import Blocking, with_details
from ascendc_emu.library.opdev.objects import (
    PRIVATE_LAYOUTS,
    DeviceTensor,
    Executor,
    Operators,
    Shape,
    Step,
    Values,
    primary,
)
from ascendc_emu.library.opdev.op_executor import executor_at, log, temporary
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.tensor import shape_at
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.unwritten import WRITTEN
from ascendc_emu.runtime.pointers import NULL, Pointer

bindings = Bindings()
Operation = Callable[..., DeviceTensor]

_RANKS = {"NCL": 3, "NCHW": 4, "NHWC": 4, "HWCN": 4, "NCDHW": 5, "NDHWC": 5, "DHWCN": 5, "NC1HWC0": 5, "NDC1HWC0": 6}


class Invalid(Exception):
    """The operation logs this, and gives a null pointer."""


class Builder:
    """One call of an operation."""

    def __init__(self, call: Call, executor: Pointer) -> None:
        self.call, self._executor = call, executor

    @property
    def executor(self) -> Executor:
        return executor_at(self._executor)

    def add(self, work: Callable[[], None], *tensors: DeviceTensor) -> None:
        def run(_: Pointer) -> None:
            self.call.session.state(Operators).built_in[self.call.name] = None
            work()

        self.executor.steps.append(Step(run, tensors))

    def compute(
        self, result: DeviceTensor, function: Callable[..., Elements], *operands: DeviceTensor, strided: bool = False
    ) -> DeviceTensor:
        """Add a step that writes a function of the operands' elements."""
        machine = self.call.machine
        # A layer may change a tensor's shape or dtype once the step is added, but its storage is settled only later.
        target, *sources = map(_as_it_is, (result, *operands))

        def work() -> None:
            values = function(*(elements.read(machine, each, strided) for each in sources))
            elements.write(machine, target, values, strided)

        self.add(work, result, *operands)
        return result

    def move(self, result: DeviceTensor, function: Callable[[Array], Array], source: DeviceTensor) -> DeviceTensor:
        return self.compute(result, lambda given: given.moved(function), source)


def _as_it_is(tensor: DeviceTensor) -> DeviceTensor:
    copy = tensor.seen_as(tensor.shape, tensor.offset)
    copy.restride(tensor.strides)
    return copy


def operation(*names: str) -> Callable[[Operation], Operation]:
    """The body gets a Builder, then the arguments before the executor, with objects in place of pointers to them."""

    def register(body: Operation) -> Operation:
        @bindings.with_call(*(f"l0op::{name}" for name in names))
        def bound(call: Call, *arguments: Any) -> Pointer:
            *given, executor = arguments
            try:
                if any(isinstance(each, Pointer) and not each for each in given):
                    raise Invalid("an argument is null")
                objects = (each.base if isinstance(each, Pointer) else each for each in given)
                return body(Builder(call, executor), *objects).address()
            except Invalid as error:
                log(call, f"{call.name}: {error}")
                return NULL

        return body

    return register


def integers(given: Values | DeviceTensor | int) -> Shape:
    """Of an array, or of a tensor that was made from one."""
    if isinstance(given, int):
        return (given,)
    if isinstance(given, Values):
        return tuple(given.array.tolist())
    if not given.storage.on_host:
        raise Unsupported("sizes that lie in the device's memory are not modelled here", code="unsupported-api")
    return tuple(numbers.array_at(given.data, numbers.number(given.dtype), given.count).tolist())


def axes(given: Sequence[int], rank: int) -> Shape:
    if any(not -rank <= axis < rank for axis in given) or len({axis % rank for axis in given}) < len(given):
        raise Invalid(f"{list(given)} are not distinct axes of {rank} dimensions")
    return tuple(axis % rank for axis in given)


def need_contiguous(tensor: DeviceTensor) -> None:
    if not tensor.is_contiguous:
        raise Invalid(f"the tensor ({tensor}) is not contiguous")


def like(tensor: DeviceTensor, shape: Shape) -> DeviceTensor:
    result = temporary(tensor.dtype, shape, tensor.original_layout)
    result.stored_layout = tensor.stored_layout
    return result


def _with_shape(tensor: DeviceTensor, shape: Shape) -> DeviceTensor:
    has_it = tensor.shape == tensor.stored.get() == tensor.original.get() == shape
    return tensor if has_it else tensor.seen_as(shape, tensor.offset)


@operation("Contiguous")
def contiguous(builder: Builder, tensor: DeviceTensor) -> DeviceTensor:
    if tensor.is_contiguous:
        return _with_shape(tensor, tensor.shape)
    if not tensor.fits_storage:
        raise Invalid(f"the view ({tensor}) reaches outside its storage")
    result = temporary(tensor.dtype, tensor.shape)
    result.set_layouts(tensor.layout, tensor.stored_layout, tensor.original_layout)
    return builder.compute(result, lambda given: given, tensor, strided=True)


@operation("ViewCopy")
def view_copy(builder: Builder, source: DeviceTensor, target: DeviceTensor) -> DeviceTensor:
    """A temporary is not copied: what computes it writes straight into the target."""
    if target.storage.in_workspace:
        raise Invalid("the target is a temporary")
    if source.dtype != target.dtype or (source.shape != target.shape and not source.count == target.count == 1):
        raise Invalid(f"the source ({source}) does not fit the target ({target})")
    if source.stored_layout not in (target.stored_layout, dtypes.ND):
        raise Invalid("the source and the target differ in format")
    if not (source.is_contiguous and target.is_contiguous):
        return builder.compute(target, lambda given: given, source, strided=True)
    if source.storage.in_workspace:
        storage = source.storage
        storage.in_workspace, storage.pointer = False, target.storage.pointer
        storage.offset = target.offset + target.storage.offset
        builder.executor.relations.append((target.storage, storage))
    elif source.data != target.data:
        size = source.bytes_of(source.count)
        builder.add(lambda: target.data.write(source.data.read(size)), source, target)
    return target


@operation("Cast", "CastOnlyForConvBackward")
def cast(builder: Builder, tensor: DeviceTensor, dtype: int) -> DeviceTensor:
    if tensor.dtype == dtype:
        return tensor
    numbers.number(tensor.dtype)
    wanted, result = numbers.number(dtype), temporary(dtype, tensor.shape, tensor.stored_layout)
    return builder.compute(result, lambda given: given._replace(values=numbers.converted(given.values, wanted)), tensor)


@operation("Reshape")
def reshape(builder: Builder, tensor: DeviceTensor, given: Any) -> DeviceTensor:
    shape = integers(given) if isinstance(given, Values) else shape_at(given.address())
    need_contiguous(tensor)
    known = math.prod(size for size in shape if size != -1)
    if not known or shape.count(-1) > 1 or (tensor.count % known if -1 in shape else tensor.count != known):
        raise Invalid(f"the tensor ({tensor}) cannot take the shape {list(shape)}")
    result = _with_shape(tensor, tuple(tensor.count // known if size == -1 else size for size in shape))
    if len(shape) != len(tensor.shape):
        result.set_layouts(*[dtypes.ND] * 3)
    return result


@bindings.with_call("l0op::ReFormat")
def reformat(call: Call, given: Pointer, wanted: Pointer, executor: Pointer) -> Pointer:
    """Only the label changes: that of a new view, or with no executor the tensor's own."""
    layout = wanted.get(call.parameters[1][1])
    tensor, name = given.base, dtypes.LAYOUTS.get(layout, "")
    if not isinstance(tensor, DeviceTensor) or _RANKS.get(name, len(tensor.shape)) != len(tensor.shape):
        log(call, f"ReFormat: the tensor is null, or its rank is not that of {name}")
        return NULL
    result = tensor.seen_as(tensor.shape, tensor.offset) if executor else tensor
    result.set_layouts(layout, layout, layout)
    return result.address()


@operation("TransData", "TransDataSpecial")
def change_format(builder: Builder, tensor: DeviceTensor, layout: int, groups: int) -> DeviceTensor:
    """C0 is 32 bytes, except that TransDataSpecial takes 16 elements of 4 bytes."""
    old, new, shape = primary(tensor.stored_layout), primary(layout), tensor.original.get()
    if old == new:
        return tensor
    result = temporary(tensor.dtype, shape, tensor.original_layout)
    if old == tensor.original_layout and new in PRIVATE_LAYOUTS:
        size = numbers.element(tensor.dtype).itemsize
        c0 = 16 if size == 4 and builder.call.name == "TransDataSpecial" else 32 // size
        result.stored_layout = with_details(new, groups, c0)
        blocking = Blocking(shape, old, result.stored_layout, tensor.dtype)
        result.stored.set(blocking.shape)

        def packed(given: Elements) -> Elements:
            return Elements(blocking.packed(given.values, 0), blocking.packed(given.marks, WRITTEN))

        builder.compute(result.seen_as(blocking.shape, 0), packed, tensor.seen_as(shape, tensor.offset))
    elif old in PRIVATE_LAYOUTS and (new == tensor.original_layout or new == dtypes.ND):
        blocking = Blocking(shape, tensor.original_layout, tensor.stored_layout, tensor.dtype)
        result.stored_layout = new
        builder.move(result, blocking.unpacked, tensor.seen_as(blocking.shape, tensor.offset))
    else:
        names = " to ".join(dtypes.LAYOUTS.get(each, str(each)) for each in (old, new))
        raise Unsupported(f"TransData from {names} is not modelled", code="unsupported-api")
    return result


@operation("Transpose")
def transpose(builder: Builder, tensor: DeviceTensor, *rest: Any) -> DeviceTensor:
    need_contiguous(tensor)
    order = axes(integers(rest[-1]), len(tensor.shape))
    if len(order) != len(tensor.shape):
        raise Invalid(f"{list(order)} is no order of {len(tensor.shape)} axes")
    result = rest[0] if len(rest) == 2 else like(tensor, tuple(tensor.shape[axis] for axis in order))
    return builder.move(result, lambda values: values.transpose(order), tensor)


@operation("Slice")
def cut(builder: Builder, tensor: DeviceTensor, *rest: Any) -> DeviceTensor:
    """A size of -1 reaches to the end."""
    starts, sizes = map(integers, rest[-2:])
    spans = [
        slice(start, whole if size == -1 else start + size)
        for whole, start, size in zip(tensor.shape, starts, sizes, strict=False)
    ]
    fits = all(0 <= span.start <= span.stop <= whole for span, whole in zip(spans, tensor.shape, strict=False))
    if not fits or not len(starts) == len(sizes) == len(tensor.shape):
        raise Invalid(f"{list(sizes)} elements from {list(starts)} are not inside the tensor ({tensor})")
    result = rest[0] if len(rest) == 3 else like(tensor, tuple(span.stop - span.start for span in spans))
    return builder.move(result, lambda values: values[tuple(spans)], tensor)


@operation("Pad")
def pad(builder: Builder, tensor: DeviceTensor, paddings: DeviceTensor) -> DeviceTensor:
    sizes = integers(paddings)
    if len(sizes) != 2 * len(tensor.shape) or min(sizes, default=0) < 0:
        raise Invalid(f"{list(sizes)} are not two paddings for each axis of the tensor ({tensor})")
    pairs = list(zip(sizes[::2], sizes[1::2], strict=True))

    def padded(given: Elements) -> Elements:
        return Elements(np.pad(given.values, pairs), np.pad(given.marks, pairs, constant_values=WRITTEN))

    shape = tuple(size + sum(pair) for size, pair in zip(tensor.shape, pairs, strict=True))
    return builder.compute(temporary(tensor.dtype, shape, tensor.layout), padded, tensor)
