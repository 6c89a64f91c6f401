"""Normalisation, its gradients, and Welford's running mean and variance. Shapes come from the tiling structs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.library.adv import domains, sizes
from ascendc_emu.library.adv.operation import BY_COLUMN, BY_ROW, Operation, Operations, matrix, widened
from ascendc_emu.library.adv.rules import FIRST_PAIR
from ascendc_emu.library.adv.scratch import DST, NO_USE, SRC, Use, at_most, at_once, in_pieces
from ascendc_emu.library.adv.sizes import Need
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields, Scalar
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, ELEMENTWISE, REDUCE

bindings = Operations()


def _tiled(op: Operation, need: Need, tiling: Fields, src: Tensor) -> Use:
    """The tiling, and not the size of the space, decides how much is used: at least `need`. Registers take its place.

    Rows of half take one more temporary than those of float surely do.
    """
    if op.name == "RmsNorm":
        start, piece = tiling.mainBsLengthAlign, tiling.mainBshLength
    else:
        start, piece = tiling.secondTmpStartPos, tiling.bshCurLength
    planned = 4 * (start + piece * (2 if src.format.size == 2 else 1))
    return NO_USE if op.in_registers else at_once(sizes.exactly(max(need.least, planned)), (DST,))


def _shape(op: Operation, tiling: Fields) -> tuple[int, int, int]:
    """The rows, their elements and their pitch."""
    rows, width, pitch = tiling.bLength * tiling.sLength, tiling.originalHLength, tiling.hLength
    op.require(rows and 0 < width <= pitch, f"a filled-in tiling; this has {rows} rows of {width} padded to {pitch}")
    op.expect_basic_block(rows, pitch)
    return rows, width, pitch


def _weights(tensor: Tensor, rows: int, width: int) -> Footprint:
    """The same row, read for each row of the input."""
    return matrix(tensor, rows, width, 0)


def _moments(x: Array, axis: int | tuple[int, ...] = -1) -> tuple[Array, Array]:
    return x.mean(axis=axis, keepdims=True), x.var(axis=axis, keepdims=True)


def _spend(op: Operation, spent: Sequence[Footprint], writes: Sequence[Footprint]) -> None:
    """Only float sources serve as temporaries."""
    if spent[0].dtype.itemsize == 4:
        op.spend(spent, writes)


def _expect_zero_padding(op: Operation, src: Tensor, rows: int, width: int, pitch: int) -> None:
    if width < pitch:
        domains.expect(op.call, domains.ZERO_PADDING, matrix(src, rows, pitch - width, pitch, width))


def _store_padded(footprint: Footprint, values: Array) -> None:
    """The real functions compute on the padding too; here it gets zeros."""
    footprint.array[..., : values.shape[-1]] = values
    footprint.array[..., values.shape[-1] :] = 0


@bindings.operation("LayerNorm", "DeepNorm")
def layer_norm(
    op: Operation, dst: Tensor, mean: Tensor, variance: Tensor, src: Tensor, gamma: Tensor, beta: Tensor, epsilon: Scalar,
    tiling: Fields, residual: Tensor | None = None, alpha: Scalar = 1, para: Fields | None = None,
) -> None:  # fmt: skip
    """DeepNorm's page calls its third result rstd, but it is the variance, as the vendor's example shows."""
    if para:
        size, op.apart = src.format.size, FIRST_PAIR
        need = sizes.layer_norm_with_rstd(para.aLength, para.rLengthWithPadding, size, op.in_registers)
        _normalize(op, dst, src, gamma, beta, epsilon, para, at_most(need), (mean, variance))
        return
    if residual and not op.reuses_source:
        op.apart = FIRST_PAIR
    rows, width, pitch = _shape(op, tiling)
    writes = matrix(dst, rows, pitch), matrix(mean, rows, 1), matrix(variance, rows, 1)
    reads = [matrix(src, rows, width, pitch), _weights(gamma, rows, width), _weights(beta, rows, width)]
    reads += [matrix(residual, rows, width, pitch)] if residual else []
    if op.issue(
        BY_ROW, writes, reads, _tiled(op, sizes.layer_norm(rows, pitch, src.format.size, op.reuses_source), tiling, src)
    ):
        _expect_zero_padding(op, src, rows, width, pitch)
        x, scale, shift, *rest = map(widened, reads)
        x = x * float(alpha) + sum(rest)
        centre, spread = _moments(x)
        _store_padded(writes[0], (x - centre) / np.sqrt(spread + float(epsilon)) * scale + shift)
        writes[1].write(centre)
        writes[2].write(spread)
        _spend(op, reads[:1], writes)


@bindings.operation("Normalize")
def normalize(
    op: Operation, dst: Tensor, rstd: Tensor, mean: Tensor, variance: Tensor, src: Tensor, gamma: Tensor, beta: Tensor,
    epsilon: Scalar, para: Fields,
) -> None:  # fmt: skip
    need = sizes.normalize(para.aLength, para.rLengthWithPadding, gamma.format.size)
    use = NO_USE if op.in_registers else in_pieces(need, shares=(DST,))._replace(most=need.least)
    _normalize(op, dst, src, gamma, beta, epsilon, para, use, (None, rstd), (mean, variance))


def _normalize(
    op: Operation, dst: Tensor, src: Tensor, gamma: Tensor, beta: Tensor, epsilon: Scalar, para: Fields, use: Use,
    statistics: tuple[Tensor | None, Tensor | None], given: tuple[Tensor, ...] = (),
) -> None:  # fmt: skip
    """The [A, R] forms. `statistics` take the mean and the rstd or variance; `given` are a known mean and variance."""
    config, rows, width, pitch = op.arguments["config"], para.aLength, para.rLength, para.rLengthWithPadding
    op.require(0 < width <= pitch, f"an rLength from 1 to rLengthWithPadding, {pitch}; it is {width}")
    if rows > 1:
        op.expect_whole_blocks("an rLengthWithPadding", pitch, src.format.size)
    result, source = matrix(dst, rows, pitch), matrix(src, rows, width, pitch)
    scale = None if config.isNoGamma else _weights(gamma, rows, width)
    shift = None if config.isNoBeta else _weights(beta, rows, width)
    outputs, known = (
        [matrix(each, rows, 1) if each else None for each in statistics],
        [matrix(each, rows, 1) for each in given],
    )
    writes, reads = [result, *filter(None, outputs)], [source, *known, *filter(None, (scale, shift))]
    if not op.issue(BY_ROW, writes, reads, use):
        return
    x = widened(source)
    centre, spread = map(widened, known) if known else _moments(x)
    rstd = 1 / np.sqrt(spread + float(epsilon))
    _store_padded(result, (x - centre) * rstd * (widened(scale) if scale else 1) + (widened(shift) if shift else 0))
    for output, values in zip(
        outputs, (centre, rstd if getattr(config, "isOutputRstd", True) else spread), strict=True
    ):
        if output:
            output.write(values)


@bindings.operation("RmsNorm")
def rms_norm(op: Operation, dst: Tensor, src: Tensor, gamma: Tensor, epsilon: Scalar, tiling: Fields) -> None:
    rows, width, pitch = _shape(op, tiling)
    result, reads = matrix(dst, rows, pitch), (matrix(src, rows, width, pitch), _weights(gamma, rows, width))
    if op.issue(BY_ROW, (result,), reads, _tiled(op, sizes.rms_norm(rows, pitch, src.format.size), tiling, src)):
        x, scale = map(widened, reads)
        mean_square = (x * x).sum(axis=1, keepdims=True) * float(tiling.reciprocalOfHLength)
        _store_padded(result, x / np.sqrt(mean_square + float(epsilon)) * scale)


@bindings.operation("BatchNorm")
def batch_norm(
    op: Operation, dst: Tensor, mean: Tensor, variance: Tensor, src: Tensor, gamma: Tensor, beta: Tensor, epsilon: Scalar,
    tiling: Fields,
) -> None:  # fmt: skip
    """Unlike the usual definition, gamma and beta have one element for each sample of the batch."""
    batch, width = tiling.originalBLength, tiling.meanVarSize
    op.require(batch and width, "a filled-in tiling")
    op.expect_whole_blocks("an S * H", width, src.format.size)
    op.expect_basic_block(batch, width)
    writes = matrix(dst, batch, width), mean.span(width), variance.span(width)
    reads = [matrix(src, batch, width), *(each.box((batch, width), (each.format.size, 0)) for each in (gamma, beta))]
    if op.issue(
        BY_COLUMN, writes, reads, _tiled(op, sizes.batch_norm(batch, width, src.format.size, False), tiling, src)
    ):
        x, scale, shift = map(widened, reads)
        centre, spread = _moments(x, 0)
        for footprint, values in zip(
            writes, ((x - centre) / np.sqrt(spread + float(epsilon)) * scale + shift, centre[0], spread[0]), strict=True
        ):
            footprint.write(values)


@bindings.operation("GroupNorm")
def group_norm(
    op: Operation, dst: Tensor, mean: Tensor, variance: Tensor, src: Tensor, gamma: Tensor, beta: Tensor, epsilon: Scalar,
    tiling: Fields,
) -> None:  # fmt: skip
    """Each channel's H * W elements are padded to whole data blocks."""
    n, groups, depth, area, pitch, size = tiling.n, tiling.g, tiling.d, tiling.hw, tiling.hwAlignSize, src.format.size
    op.require(n * groups * depth * area, "a filled-in tiling")
    strides = tuple(size * each for each in (groups * depth * pitch, depth * pitch, pitch, 1))
    writes = dst.box((n, groups, depth, pitch)), mean.box((n, groups, 1, 1)), variance.box((n, groups, 1, 1))
    reads = [src.box((n, groups, depth, area), strides)]
    reads += [each.box((n, groups, depth, 1), (0, depth * size, size, size)) for each in (gamma, beta)]
    if op.issue(
        BY_ROW,
        writes,
        reads,
        _tiled(op, sizes.layer_norm(n * groups, depth * pitch, size, op.reuses_source), tiling, src),
    ):
        for weights in reads[1:]:
            domains.expect(op.call, domains.within(100), weights)
        x, scale, shift = map(widened, reads)
        centre, spread = _moments(x, (2, 3))
        _store_padded(writes[0], (x - centre) / np.sqrt(spread + float(epsilon)) * scale + shift)
        writes[1].write(centre)
        writes[2].write(spread)
        _spend(op, reads[:1], writes)


@bindings.operation("LayerNormGrad")
def layer_norm_grad(
    op: Operation, dx: Tensor, normalized: Tensor, dy: Tensor, src: Tensor, variance: Tensor, mean: Tensor,
    gamma: Tensor, epsilon: Scalar, tiling: Fields, info: Fields,
) -> None:  # fmt: skip
    op.require(info.dataFormat == 0, "ND data")
    rows, width, pitch = _shape(op, tiling)
    writes = matrix(dx, rows, pitch), matrix(normalized, rows, pitch)
    reads = [matrix(dy, rows, width, pitch), matrix(src, rows, width, pitch), _weights(gamma, rows, width)]
    reads += [matrix(mean, rows, 1), matrix(variance, rows, 1)]
    need = sizes.layer_norm_grad(rows, pitch, src.format.size, op.reuses_source, op.in_registers)
    if op.issue(BY_ROW, writes, reads, at_most(need)):
        for each in (dy, src):
            _expect_zero_padding(op, each, rows, width, pitch)
        slopes, x, scale, centre, spread = map(widened, reads)
        slopes, rstd = slopes * scale, 1 / np.sqrt(spread + float(epsilon))
        unit = (x - centre) * rstd
        through_variance = (slopes * unit).mean(axis=1, keepdims=True) * (unit - unit.mean(axis=1, keepdims=True))
        _store_padded(writes[0], rstd * (slopes - slopes.mean(axis=1, keepdims=True) - through_variance))
        _store_padded(writes[1], unit)
        _spend(op, reads[:2], writes)


@bindings.operation("LayerNormGradBeta")
def weight_grads(op: Operation, dgamma: Tensor, dbeta: Tensor, normalized: Tensor, dy: Tensor, tiling: Fields) -> None:
    rows, width, pitch = _shape(op, tiling)
    writes, reads = (dgamma.span(pitch), dbeta.span(pitch)), (matrix(normalized, rows, pitch), matrix(dy, rows, pitch))
    need = sizes.layer_norm_grad_beta(rows, pitch, dy.format.size)
    if op.issue(BY_COLUMN, writes, reads, NO_USE if op.in_registers else at_most(need)):
        _expect_zero_padding(op, dy, rows, width, pitch)
        unit, slopes = map(widened, reads)
        writes[0].write((unit * slopes).sum(axis=0))
        writes[1].write(slopes.sum(axis=0))
        _spend(op, reads[:1], writes)


@bindings.operation("WelfordUpdate")
def welford_update(
    op: Operation, mean: Tensor, squares: Tensor, old_mean: Tensor, old_squares: Tensor, src: Tensor, para: Fields
) -> None:
    count, length = para.abComputeLength, para.abLength
    op.require(para.rnLength == 1 and 0 < count <= length, "an rnLength of 1, and abComputeLength from 1 to abLength")
    op.expect_whole_blocks("an abLength", length, src.format.size)
    writes, reads = (
        [each.span(count) for each in (mean, squares)],
        [each.span(count) for each in (src, old_mean, old_squares)],
    )
    need = sizes.welford_update(count, src.format.size, op.reuses_source)
    use = in_pieces(need, shares=(SRC,))._replace(most=min(4 * count, sizes.REPEAT))
    if not op.issue(ELEMENTWISE, writes, reads, NO_USE if op.in_registers else use):
        return
    x, centre, total = (each.array.astype(np.float32) for each in reads)  # Each step rounds, as on the device.
    moved = centre + (x - centre) * float(para.nRec)
    writes[0].write(moved)
    writes[1].write(total + (x - centre) * (x - moved))
    if op.arguments["config"].isInplace and count < length:
        rests = [matrix(each, 1, length - count, first=count) for each in (mean, squares, old_mean, old_squares)]
        op.issue(COPY, rests[:2], rests[2:])
        rests[0].write(rests[2].array)
        rests[1].write(rests[3].array)


@bindings.operation("WelfordFinalize")
def welford_finalize(
    op: Operation,
    mean: Tensor,
    variance: Tensor,
    means: Tensor,
    squares: Tensor,
    para: Fields,
    counts: Tensor | None = None,
) -> None:
    length, config = para.abLength, op.arguments.get("config")
    op.expect_whole_blocks("an abLength", length, means.format.size)
    if para.tailCount and para.tailCountLength and not counts:
        parts = para.headCountLength + para.tailCountLength
        op.expect(
            parts == length,
            f"a headCountLength and a tailCountLength that add up to abLength, {length}; they make {parts}",
        )
    writes, reads = (mean.span(8), variance.span(8)), [each.span(length) for each in (means, squares, counts) if each]
    need = sizes.welford_finalize(length, op.in_registers)
    use = at_most(need) if op.in_registers else in_pieces(need, shares=(DST,))._replace(most=BLOCK)
    if not op.issue(REDUCE, writes, reads, use):
        return
    centres, totals, *given = map(widened, reads)
    if given or (para.tailCount and para.tailCountLength):
        weights: Any = (
            given[0] if given else np.where(np.arange(length) < para.headCountLength, para.headCount, para.tailCount)
        )
        centre = (weights * centres).sum() * float(para.rRec)
    else:
        weights, centre = para.rnLength, centres.sum() * float(para.abRec)
    reciprocal = para.rRecWithCorrection if config and config.isCorrection else para.rRec
    _store_padded(writes[0], np.array([centre]))
    _store_padded(writes[1], np.array([(totals + weights * (centres - centre) ** 2).sum() * float(reciprocal)]))
