"""A and B as the product reads them. Both are seen as lines along K: A's rows, and B's columns."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ascendc_emu.library.adv.matmul.matrices import SIDE, Matrix, Region, aligned
from ascendc_emu.library.basic.cube.fractals import BYTE, groups
from ascendc_emu.library.basic.cube.mmad import SCALED_RUN, expand_sparse
from ascendc_emu.library.basic.cube.numbers import decode, values_of_codes
from ascendc_emu.library.basic.cube.snapshots import MOST_BYTES, Snapshots
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint

SCALED_PAIR = 2 * SCALED_RUN
"""Scales are stored in pairs, each for this many elements along K."""
INDEX_WIDTH = 8
"""The bytes of a row in a fractal of sparse indices. A byte serves four stored elements."""
_MOST_KEPT_BYTES = MOST_BYTES // 12
"""Snapshots and values of two operands of this size still fit one shelf."""


class Scales(NamedTuple):
    """The MX scales of a factor ("MxMatmul场景")."""

    tensor: Tensor
    in_fractals: bool
    across: bool
    lines: int
    depth: int

    def footprint(self, lines: range, depth: range) -> Footprint:
        """Its axes are the line, in one or two parts, the pair, and the member of the pair."""
        pairs, first = groups(self.depth, SCALED_PAIR), depth.start // SCALED_PAIR
        count, unit = groups(depth.stop, SCALED_PAIR) - first, BLOCK if self.tensor.kind == "UB" else 1
        if self.in_fractals:
            shape, strides = (groups(len(lines)), SIDE, count, 2), (pairs * BLOCK, 2, BLOCK, 1)
            return self.tensor.box(shape, strides, BYTE, (lines.start // SIDE * pairs + first) * BLOCK)
        down, along = (2, aligned(2 * self.lines, unit)) if self.across else (aligned(2 * pairs, unit), 2)
        return self.tensor.box((len(lines), count, 2), (down, along, 1), BYTE, lines.start * down + first * along, 1)


class Widening(NamedTuple):
    """Anti-quantisation. Each is a column of halves, with a row for each line."""

    offsets: Array
    scales: Array


class Factor(NamedTuple):
    matrix: Matrix
    across: bool
    """Whether it is stored with one row for each place along K."""
    constant: float | None = None
    """The value of every element, in place of a matrix."""
    scales: Scales | None = None
    indices: Matrix | None = None
    """Those of a sparse B, whose matrix holds two elements of every four."""
    fetch: Callable[[range, range], list[tuple[Matrix, range]]] | None = None
    """A callback's way to bring these lines into L1. It gives each tile and the part of K that it holds."""
    widening: Widening | None = None


class Panel:
    """Some lines of a factor, over some of K."""

    def __init__(self, factor: Factor, lines: range, depth: range) -> None:
        self.factor, self.lines, self.depth = factor, lines, depth
        stored = range(depth.start // 2, groups(depth.stop, 4) * 2) if factor.indices else depth
        if factor.constant is not None:
            pieces = []
        elif factor.fetch:
            pieces = [(tile, range(len(lines)), range(len(part))) for tile, part in factor.fetch(lines, depth)]
        else:
            pieces = [(factor.matrix, lines, stored)]
        self._parts = [
            (matrix.region(part, own) if factor.across else matrix.region(own, part), len(part))
            for matrix, own, part in pieces
        ]
        self.footprints = [each for region, _ in self._parts for each in region.footprints]
        self._scales = factor.scales and factor.scales.footprint(lines, depth)
        self._indices = factor.indices and factor.indices.region(
            lines, range(stored.start // 4, groups(stored.stop, 4))
        )
        self.footprints += [self._scales] if self._scales else self._indices.footprints if self._indices else []

    def _decoded(self, region: Region, depth: int, snapshots: Snapshots) -> Array:
        name, (first, *others) = self.factor.matrix.tensor.format.name, region.footprints
        if others or first.memory.is_local or not 0 < first.byte_count <= _MOST_KEPT_BYTES:
            values = decode(region.data(), name)
        else:
            key, shelf = (snapshots.take(first), name), snapshots.shelf
            known = shelf.decoded.get(key)
            values = shelf.keep(key, decode(shelf.snapshots[key[0]], name)) if known is None else known
        return (values.T if self.factor.across else values)[: len(self.lines), :depth]

    def values(self, snapshots: Snapshots) -> Array:
        count, depth = len(self.lines), len(self.depth)
        if self.factor.constant is not None:
            return np.full((count, depth), self.factor.constant, np.float32)
        parts = [self._decoded(region, length, snapshots) for region, length in self._parts]
        values = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
        if self._scales:
            scales = values_of_codes("fp8_e8m0_t").take(self._scales.array)
            values = values * scales.reshape(-1, 2 * scales.shape[-2])[:count].repeat(SCALED_RUN, axis=1)[:, :depth]
        elif self._indices:
            places = (self._indices.data()[..., None] >> np.arange(0, 8, 2) & 3).reshape(count, -1)
            values = expand_sparse(values, places[:, : values.shape[1]])[:, :depth]
        elif self.factor.widening:
            offsets, factors = (each[self.lines.start : self.lines.stop] for each in self.factor.widening)
            values = ((values.astype(np.float16) + offsets) * factors).astype(np.float32)
        return values

    def unwritten_lines(self, masks: list[Array]) -> Array:
        """Takes a mask of unwritten elements for each footprint."""
        found, across = np.zeros(len(self.lines), bool), self.factor.across
        for region, _ in self._parts:
            own, masks = masks[: len(region.footprints)], masks[len(region.footprints) :]
            lines = np.asarray(region.joined(own).any(axis=0 if across else 1))
            found |= lines.repeat(groups(len(found), len(lines)))[: len(found)]
        return found
