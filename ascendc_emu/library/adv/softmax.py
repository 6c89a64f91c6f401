"""The softmax family. Rows are padded to whole data blocks; the padding counts in no maximum or sum."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from ascendc_emu.library.adv import domains, sizes
from ascendc_emu.library.adv.operation import BY_ROW, Operation, Operations, matrix, widened, words
from ascendc_emu.library.adv.scratch import DST, NO_USE, Use, at_most
from ascendc_emu.library.adv.sizes import FRACTAL
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields, Scalar
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import FILL, REDUCE, S, V

bindings = Operations()

_WITHOUT_BROADCAST = 1


class Rows:
    """The `m` rows of a call, of which `valid` elements out of `k` count."""

    def __init__(self, op: Operation, src: Tensor, shape: Fields, tiling: Any = None) -> None:
        self.op, self.tiling, self.size = op, tiling, src.format.size
        self.nz = bool(op.arguments.get("isDataFormatNZ"))
        config, info = op.arguments.get("config"), src.details
        self.compact = op.name == "SoftmaxFlashV2" and config is not None and config.mode == _WITHOUT_BROADCAST
        if shape.srcM and shape.srcK:
            self.m, self.k, self.valid = shape.srcM, shape.srcK, shape.oriSrcK
        else:
            op.require(getattr(info, "shapeDim", 0), "a SoftMaxShapeInfo, or a source on which SetShapeInfo was called")
            *outer, self.k = words(info.shape, info.shapeDim)
            self.m, self.valid = prod(outer), (words(info.originalShape, info.originalShapeDim) or [self.k])[-1]
        if config and config.oriSrcM and config.oriSrcK and not (op.in_registers or self.nz):
            self.valid = config.oriSrcK
        op.require(0 < self.valid <= self.k, f"oriSrcK from 1 to srcK, {self.k}; it is {self.valid}")
        unit = FRACTAL if self.nz else BLOCK // self.size
        op.require(self.k % unit == 0, f"rows padded to a multiple of {unit} elements; srcK is {self.k}")
        op.expect_basic_block(self.m, self.k)

    def whole(self, tensor: Tensor) -> Footprint:
        if not self.nz:
            return matrix(tensor, self.m, self.k)
        step = FRACTAL * self.size
        return tensor.box((self.m, self.k // FRACTAL, FRACTAL), (step, self.m * step, self.size))

    def counted(self, tensor: Tensor) -> Footprint:
        if self.nz and self.valid < self.k:
            row, column = np.ogrid[: self.m, : self.valid]
            return tensor.scattered(((column // FRACTAL * self.m + row) * FRACTAL + column % FRACTAL) * self.size)
        return self.whole(tensor) if self.nz else matrix(tensor, self.m, self.valid, self.k)

    def statistic(self, tensor: Tensor) -> Footprint:
        return matrix(tensor, self.m, 1 if self.compact else BLOCK // tensor.format.size)

    def values(self, tensor: Tensor) -> Array:
        """Padding included. Call it after `issue`."""
        return widened(self.whole(tensor)).reshape(self.m, self.k)

    def known(self, tensor: Tensor) -> Array:
        """A statistic that the caller gives, as a column."""
        return widened(self.statistic(tensor))[:, :1]

    def peak(self, x: Array) -> Any:
        return x[:, : self.valid].max(axis=1, keepdims=True)

    def total(self, x: Array) -> Any:
        return x[:, : self.valid].sum(axis=1, keepdims=True)

    def issue(
        self,
        dst: Tensor | None,
        sources: Sequence[Tensor],
        results: Sequence[Tensor | None],
        given: Sequence[Tensor] = (),
        special: bool = False,
    ) -> bool:
        """`results` and `given` are the statistics that are written and read."""
        statistics = [each for each in [*results, *given] if each]
        writes = [self.whole(dst)] if dst else []
        writes += [self.statistic(each) for each in results if each]
        reads = [*map(self.counted, sources), *map(self.statistic, given)]
        return self.op.issue(BY_ROW, writes, reads, self._use(statistics[0].format.size if statistics else 4, special))

    def _use(self, statistic_size: int, special: bool) -> Use:
        op, name = self.op, self.op.name.removesuffix("Front")
        if name == "SimpleSoftMax" and (self.size == 4 or op.in_registers):
            return NO_USE
        if op.in_registers:
            # Float rows are worked on in place, so the update's figure does for a first tile too.
            special |= name == "SoftmaxFlashV2" and self.size == 4
            size = sizes.softmax_in_registers(name, self.m, self.k, self.size, statistic_size, special)
            if self.nz or name in ("SoftmaxFlash", "SoftmaxFlashV3", "LogSoftMax") or op.arguments.get("isBasicBlock"):
                return at_most(sizes.exactly(size))
            rows = 4 * self.m * self.valid if name == "SoftMax" else 0  # The others keep all in registers.
            return Use(size, 0, rows, rows, (DST,))
        if name == "SoftmaxFlashV2":
            special = bool(op.arguments["isBasicBlock"]) and self.k % 64 == 0
        row = sizes.softmax_row(name, self.k, self.size, statistic_size, special)
        fits = (self.tiling.srcM, self.tiling.srcK) == (self.m, self.k)  # Otherwise the function tiles anew.
        op.require(self.tiling.splitM or not fits, f"a tiling made for at least {row} bytes of scratch space")
        # Float rows are worked on in the destination, so the space holds only their partial maxima and sums.
        in_destination = self.size == 4 and name != "SoftmaxGrad"
        least = 288 if in_destination and name != "SoftmaxFlash" else row
        written = (256 if self.k > 64 else 32) if in_destination else 4 * self.k
        shares = () if in_destination else (DST,)
        if self.nz or name == "SoftmaxFlashV3" or (op.arguments.get("isBasicBlock") and not fits):
            return at_most(sizes.exactly(row))
        if fits:  # It then takes the space to be what the tiling was made for.
            return Use(row, 0, written * self.tiling.splitM, written * self.tiling.splitM, shares)
        return Use(row, least, 0, written * self.m, shares)

    def store(self, dst: Tensor | None, values: Array, *statistics: tuple[Tensor | None, Array]) -> None:
        for tensor, column in statistics:
            if tensor:
                self.statistic(tensor).write(column)
        if dst:
            footprint = self.whole(dst)
            footprint.write(values.reshape(footprint.shape))


@bindings.operation("SoftMax", "LogSoftMax")
def softmax(
    op: Operation,
    dst: Tensor,
    src: Tensor,
    tiling: Fields,
    shape: Fields,
    total: Tensor | None = None,
    peak: Tensor | None = None,
) -> None:
    """LogSoftMax takes the logarithm to base 10, as its page says."""
    rows = Rows(op, src, shape, tiling)
    if rows.issue(dst, [src], [total, peak]):
        if op.name == "LogSoftMax":
            domains.expect(op.call, domains.INT32_RANGE, rows.counted(src))
        x = rows.values(src)
        highest = rows.peak(x)
        powers = np.exp(x - highest)
        sums = rows.total(powers)
        result = np.log10((powers / sums).astype(np.float32)) if op.name == "LogSoftMax" else powers / sums
        rows.store(dst, result, (total, sums), (peak, highest))


@bindings.operation("SimpleSoftMax")
def simple_softmax(
    op: Operation, dst: Tensor, total: Tensor, peak: Tensor, src: Tensor, tiling: Fields, shape: Fields
) -> None:
    rows = Rows(op, src, shape, tiling)
    if rows.issue(dst, [src], [], [total, peak]):
        rows.store(dst, np.exp(rows.values(src) - rows.known(peak)) / rows.known(total))


@bindings.operation("SoftmaxFlash", "SoftmaxFlashV2")
def flash(
    op: Operation, dst: Tensor, total: Tensor, peak: Tensor, src: Tensor, rescale: Tensor, old_total: Tensor,
    old_peak: Tensor, tiling: Fields, shape: Fields, update: bool = False, own_peak: Tensor | None = None,
) -> None:  # fmt: skip
    """The first version divides by the sum so far; the second leaves that to the caller."""
    rows, update = Rows(op, src, shape, tiling), bool(update or op.arguments.get("isUpdate"))
    op.require(rows.compact or not own_peak, "the mode SOFTMAX_OUTPUT_WITHOUT_BRC to give outReduceMax")
    factors, own_peak, given = (rescale, own_peak, [old_total, old_peak]) if update else (None, None, [])
    if not rows.issue(dst, [src], [total, peak, factors, own_peak], given, update):
        return
    x = rows.values(src)
    own = rows.peak(x)
    highest = np.maximum(own, rows.known(old_peak)) if update else own
    factor = np.exp(rows.known(old_peak) - highest) if update else highest
    carried = factor * rows.known(old_total) if update else 0
    powers = np.exp(x - highest)
    sums = carried + rows.total(powers)
    if op.name == "SoftmaxFlash":
        powers, factor = powers / sums, carried / sums
    rows.store(dst, powers, (total, sums), (peak, highest), (factors, factor), (own_peak, own))


def _local_means(x: Array) -> Any:
    """The means of eight parts of each row. Past column 512, a part is eight of every 64 columns ("SoftmaxFlashV3")."""
    m, k = x.shape
    return (x[:, :512].reshape(m, 8, 64).sum(axis=2) + x[:, 512:].reshape(m, -1, 8, 8).sum(axis=(1, 3))) / (k // 8)


@bindings.operation("SoftmaxFlashV3")
def shifted_flash(
    op: Operation, dst: Tensor, mean: Tensor, total: Tensor, peak: Tensor, src: Tensor, rescale: Tensor,
    old_mean: Tensor, old_total: Tensor, old_peak: Tensor, tiling: Fields, shape: Fields,
) -> None:  # fmt: skip
    rows, update = Rows(op, src, shape, tiling), bool(op.arguments["isUpdate"])
    op.require(
        rows.k >= 512 and rows.k % 64 == 0, f"rows of at least 512 elements, in multiples of 64; srcK is {rows.k}"
    )
    op.require(shape.splitMeanCnt == 8, f"a splitMeanCnt of 8; it is {shape.splitMeanCnt}")
    factors, given = (rescale, [old_mean, old_total, old_peak]) if update else (None, [])
    op.require(shape.loopCnt or not update, "a loopCnt of at least 1")
    if not rows.issue(dst, [src], [mean, total, peak, factors], given, update):
        return
    x, gain = rows.values(src), float(shape.alpha) / (1 - float(shape.alpha))
    parts = _local_means(x)
    average = own_average = parts.mean(axis=1, keepdims=True)
    x -= np.repeat((own_average - parts) * gain, rows.k // 8, axis=1)
    highest = factor = rows.peak(x)
    shift = carried = 0
    if update:
        average = (own_average + rows.known(old_mean) * (shape.loopCnt - 1)) / shape.loopCnt
        shift, earlier = (own_average - average) * gain, rows.known(old_peak) + (rows.known(old_mean) - average) * gain
        highest = np.maximum(highest + shift, earlier)
        factor = np.exp(earlier - highest)
        carried = factor * rows.known(old_total)
    powers = np.exp(x + shift - highest)
    rows.store(dst, powers, (mean, average), (total, carried + rows.total(powers)), (peak, highest), (factors, factor))


@bindings.operation("SoftmaxGrad", "SoftmaxGradFront")
def gradient(
    op: Operation, dst: Tensor, grad: Tensor, src: Tensor, tiling: Fields, shape: Fields, front: bool = True
) -> None:
    rows = Rows(op, src, shape, tiling)
    full, sums_only = (None, dst) if front else (dst, None)
    if rows.issue(full, [grad, src], [sums_only], special=front):
        slopes, x = rows.values(grad), rows.values(src)
        sums = rows.total(slopes * x)
        rows.store(full, (slopes - sums) * x, (sums_only, sums))


@bindings.operation("AdjustSoftMaxRes")
def adjust(op: Operation, dst: Tensor, peak: Tensor, bits: int, value: Scalar, shape: Fields) -> bool:
    """Fills the rows whose maximum has these bits. The scalar unit reads the maxima, between flags of its own."""
    rows, size, core = Rows(op, dst, shape), peak.format.size, op.call.core
    peaks = peak.box((rows.m,), (size if op.arguments["stepSizeMode"] else BLOCK,), np.dtype(f"u{size}"))
    if not op.issue(REDUCE, (), (peaks,)):
        return False
    core.order(V, S)
    chosen, whole = np.flatnonzero(peaks.array == bits % (1 << 8 * size)), rows.whole(dst)
    assert whole.strides is not None
    for row in chosen.tolist():
        footprint = dst.box(whole.shape[1:], whole.strides[1:], skip=row * whole.strides[0])
        op.issue(FILL, (footprint,))
        footprint.write(value)
    return len(chosen) > 0
