"""Which elements a vector instruction works on, and where they lie in each operand.

An instruction runs a number of repeats. A repeat has one lane for each element of its 8 data blocks, and a mask turns
lanes off ("掩码", "高维切分"). Nothing here knows a C++ declaration.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import DType, Scalar
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint

REPEAT = 8 * BLOCK
"""The bytes of a repeat."""

Kernel = Callable[..., Any]
"""Takes arrays and scalars, and stores its result in the keyword argument `out`, as a ufunc does."""


class Lanes(NamedTuple):
    repeats: int
    width: int
    """The lanes of one repeat."""
    mask: int
    """One bit for each lane that is on."""
    tail: int = 0
    """If not zero, the last repeat stops after this many lanes."""

    @staticmethod
    def whole(repeats: int, width: int) -> Lanes:
        return Lanes(repeats, width, (1 << width) - 1)

    @staticmethod
    @lru_cache(256)
    def first(count: int, width: int) -> Lanes:
        """The first `count` elements, as counter mode takes them."""
        if count < width:
            return Lanes(1 if count else 0, width, (1 << count) - 1)
        return Lanes(-(-count // width), width, (1 << width) - 1, count % width)

    @property
    def is_empty(self) -> bool:
        return not (self.repeats and self.mask)

    @property
    def is_run(self) -> bool:
        """Whether the lanes that are on are the first so many."""
        return self.mask + 1 == 1 << self.width or (self.repeats == 1 and not self.mask & self.mask + 1)

    @property
    def active(self) -> Array:
        """For each repeat and lane, whether it is on."""
        return _active(self)

    def spread(self, values: Array, filler: Scalar) -> Array:
        """Give the values of the lanes that are on a row for each repeat, with `filler` in the other lanes."""
        if values.size == self.repeats * self.width:
            return values.reshape(self.repeats, self.width)
        rows = np.full((self.repeats, self.width), filler, values.dtype)
        if self.is_run:
            rows.ravel()[: values.size] = values.ravel()
        else:
            rows[self.active] = values.ravel()
        return rows

    def pick(self, rows: Array, shape: tuple[int, ...]) -> Array:
        """The reverse of `spread`. One row stands for all."""
        if self.is_run and np.shape(rows) == (self.repeats, self.width):
            return rows.ravel()[: math.prod(shape)].reshape(shape)
        picked: Array = np.broadcast_to(rows, (self.repeats, self.width))[self.active]
        return picked.reshape(shape)

    def grouped(self, size: int) -> Lanes:
        """One lane for every `size`, on if any of them is."""
        width, group = self.width // size, (1 << size) - 1
        mask = sum(1 << at for at in range(width) if self.mask >> at * size & group)
        return Lanes(self.repeats, width, mask, -(-self.tail // size))


@lru_cache(256)
def _active(lanes: Lanes) -> Array:
    row = bits_of(np.frombuffer(lanes.mask.to_bytes(-(-lanes.width // 8), "little"), np.uint8))[: lanes.width]
    active = np.tile(row, (lanes.repeats, 1))
    if lanes.tail:
        active[-1, lanes.tail :] = False
    active.flags.writeable = False
    return active


def bits_of(data: Array) -> Array:
    """The bits of each row of bytes, lowest first."""
    return np.unpackbits(data, axis=-1, bitorder="little").view(np.bool_)


class Layout(NamedTuple):
    """How an operand's lanes lie in memory. Distances are in bytes."""

    dtype: DType
    per_block: int
    block: int
    repeat: int

    @staticmethod
    def strided(dtype: DType, block_stride: int, repeat_stride: int) -> Layout:
        """From strides in data blocks."""
        return Layout(dtype, BLOCK // dtype.itemsize, block_stride * BLOCK, repeat_stride * BLOCK)

    @staticmethod
    def dense(dtype: DType, width: int) -> Layout:
        return Layout(dtype, BLOCK // dtype.itemsize, BLOCK, width * dtype.itemsize)

    def is_unbroken(self, length: int) -> bool:
        """Whether the first lanes of a repeat are consecutive in memory."""
        return length <= self.per_block or self.block == self.per_block * self.dtype.itemsize


@lru_cache(256)
def offsets_of(lanes: Lanes, layout: Layout) -> Array:
    """The byte offset of each lane that is on, in order."""
    repeat, lane = np.nonzero(lanes.active)
    block, within = np.divmod(lane, layout.per_block)
    offsets: Array = repeat * layout.repeat + block * layout.block + within * layout.dtype.itemsize
    offsets.flags.writeable = False
    return offsets


Box = tuple[tuple[int, ...], tuple[int, ...] | None]


@lru_cache(1024)
def _boxes(lanes: Lanes, layouts: tuple[Layout, ...]) -> list[Box] | None:
    """A box for each operand, all of one shape, if the lanes allow that."""
    length = lanes.mask.bit_length()
    if lanes.mask & lanes.mask + 1:
        return None
    if all(each.is_unbroken(length) for each in layouts):
        dense = [lanes.repeats == 1 or each.repeat == length * each.dtype.itemsize for each in layouts]
        if lanes.tail:
            return [(((lanes.repeats - 1) * length + lanes.tail,), None)] * len(layouts) if all(dense) else None
        strides = [
            None if whole else (each.repeat, each.dtype.itemsize) for each, whole in zip(layouts, dense, strict=True)
        ]
        return [((lanes.repeats, length), each) for each in strides]
    per_block = layouts[0].per_block
    if lanes.tail or length % per_block or any(each.per_block != per_block for each in layouts):
        return None
    shape = lanes.repeats, length // per_block, per_block
    return [(shape, (each.repeat, each.block, each.dtype.itemsize)) for each in layouts]


def footprints(
    lanes: Lanes, tensors: Sequence[Tensor], layouts: Sequence[Layout], alignment: int = 0
) -> list[Footprint]:
    """The lanes that are on, in each tensor. All have one shape: flat, or with a first axis for the repeats."""
    boxes = _boxes(lanes, tuple(layouts))
    if boxes is None:
        pairs = zip(tensors, layouts, strict=True)
        return [in_ub(tensor.scattered(offsets_of(lanes, each), each.dtype, alignment)) for tensor, each in pairs]
    triples = zip(tensors, layouts, boxes, strict=True)
    return [in_ub(tensor.box(*box, each.dtype, 0, alignment)) for tensor, each, box in triples]


def in_ub(footprint: Footprint) -> Footprint:
    if footprint.memory.kind != "UB":
        hint = "give it the position VECIN, VECCALC or VECOUT"
        raise Fault(f"a vector operand is in {footprint.memory.kind}, not in the UB", code="param-position", hint=hint)
    return footprint


def evaluate(kernel: Kernel, result: Footprint, operands: Sequence[Any], lanes: Lanes | None = None) -> None:
    """An operand is a footprint, an array of the same shape or a scalar.

    With `lanes` it goes one repeat at a time, so that each sees what the earlier ones wrote.
    """
    parts: Sequence[Any] = [...]
    if lanes is not None:
        step = lanes.mask.bit_count() if len(result.shape) == 1 else 1
        parts = [slice(at * step, (at + 1) * step) for at in range(lanes.repeats)]
    for part in parts:
        values = [_part_of(each, part) for each in operands]
        out = _part_of(result, part)
        kernel(*values, out=out)
        if result.offsets is not None:
            result.array[result.offsets[part]] = out


def _part_of(operand: Any, part: Any) -> Any:
    if isinstance(operand, Footprint):
        return operand.array[part if operand.offsets is None else operand.offsets[part]]
    return operand[part] if isinstance(operand, np.ndarray) else operand
