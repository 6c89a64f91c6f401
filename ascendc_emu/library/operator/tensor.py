"""The tensors that an operator's host functions are given."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ascendc_emu.library.binding import Bindings
from ascendc_emu.library.operator import dtypes
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes

bindings = Bindings()

MOST_DIMENSIONS = 25
_SHAPE = struct.Struct(f"<Q{MOST_DIMENSIONS}q")
_DESC = struct.Struct("<4i2Q")
"""The dtype, the two formats, the placement, the address of the values, and their size if it was set."""
_ON_HOST = 1


def packed_shape(shape: Sequence[int]) -> bytes:
    """A `gert::Shape`, or a `gert::Stride`."""
    return _SHAPE.pack(len(shape), *shape, *[0] * (MOST_DIMENSIONS - len(shape)))


def shape_at(pointer: Pointer) -> tuple[int, ...]:
    count, *dimensions = _SHAPE.unpack(pointer.read(_SHAPE.size))
    return tuple(dimensions[:count])


class Stored(NamedTuple):
    """How a tensor of a hand-written aclnn layer lies in memory. Any other lies as its shape says."""

    shape: Sequence[int]
    layout: int
    strides: Sequence[int]
    """Empty unless the layer gave some."""


class Tensor(Bytes):
    """A `gert::Tensor`: its origin shape, its storage shape, and then its description."""

    __slots__ = ("_contents", "_values", "strides")

    def __init__(
        self,
        dtype: int,
        shape: Sequence[int],
        layout: int = dtypes.ND,
        contents: Callable[[], bytes] | None = None,
        stored: Stored | None = None,
    ) -> None:
        shapes = packed_shape(shape) + packed_shape(stored.shape if stored else shape)
        super().__init__(shapes + _DESC.pack(dtype, layout, stored.layout if stored else layout, _ON_HOST, 0, 0))
        self.strides = Pointer(Bytes(packed_shape(stored.strides))) if stored else NULL
        self._contents = contents
        self._values = NULL

    def values(self) -> Pointer:
        if self._contents and not self._values:
            self._values = Pointer(Bytes(self._contents()))
        return self._values

    @property
    def shape(self) -> tuple[int, ...]:
        return shape_at(Pointer(self))

    @property
    def dtype(self) -> int:
        return int(_DESC.unpack_from(self.data, 2 * _SHAPE.size)[0])

    @property
    def layout(self) -> int:
        return int(_DESC.unpack_from(self.data, 2 * _SHAPE.size)[1])


@bindings.plain("ascemu::has_room")
def has_room(pointer: Pointer, size: int) -> bool:
    whole = pointer.outermost()
    return whole.offset + size <= whole.base.size


bindings.plain("Fetch")(lambda tensor: tensor.base.values() if isinstance(tensor.base, Tensor) else NULL)
bindings.plain("strides_of")(lambda tensor: tensor.base.strides if isinstance(tensor.base, Tensor) else NULL)
