"""Broadcasting, and what can be told of a view."""

from __future__ import annotations

import itertools
from typing import Any

from ascendc_emu.library.binding import Bindings
from ascendc_emu.library.opdev import numbers
from ascendc_emu.library.opdev.objects import Dimensions, Shape, is_dense
from ascendc_emu.library.operator.tensor import shape_at
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import c_string

bindings = Bindings()


def broadcast(left: Shape, right: Shape) -> Shape | None:
    pairs = list(itertools.zip_longest(left[::-1], right[::-1], fillvalue=1))[::-1]
    if any(one != other and 1 not in (one, other) for one, other in pairs):
        return None
    return tuple(other if one == 1 else one for one, other in pairs)


def _assign(result: Any, shape: Shape) -> None:
    result.address().write(Dimensions(shape).data)


@bindings.plain("CheckBroadcastShape", "BroadcastInferShape")
def infer_broadcast(left: Any, right: Any, result: Any = None) -> bool:
    shape = broadcast(shape_at(left.address()), shape_at(right.address()))
    if shape is not None and result is not None:
        _assign(result, shape)
    return shape is not None


@bindings.plain("CanPickViewAsContiguous")
def is_permutation(tensor: Any) -> bool:
    axes = sorted(zip(tensor.base.strides, tensor.base.shape, strict=False), reverse=True)
    return is_dense([size for _, size in axes], [stride for stride, _ in axes])


@bindings.plain("__listed")
def listed(values: Pointer, count: int) -> Pointer:
    return c_string(str(list(numbers.integers(values, count))).encode())


bindings.plain("ToShape")(lambda values, count, result: _assign(result, numbers.integers(values, count)))
bindings.plain("IsContiguous")(lambda tensor: not tensor or tensor.base.is_contiguous)
bindings.plain("Validate")(lambda tensor: tensor.base.fits_storage)
