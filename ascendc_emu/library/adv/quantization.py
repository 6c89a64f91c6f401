"""Quantisation and its inverses. Each step is rounded to the format that the real function computes in."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations, words
from ascendc_emu.library.adv.scratch import DST, NO_USE, SRC, Use, at_most, in_pieces
from ascendc_emu.library.adv.sizes import aligned
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.arguments import Fields, Operand
from ascendc_emu.library.basic.vector.overlaps import overtakes
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint

bindings = Operations()

PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP = range(4)


class Sharing(NamedTuple):
    """An `m` by `n` matrix, in which each `height` by `width` elements share a scale and an offset."""

    m: int
    n: int
    height: int
    width: int

    @property
    def scales(self) -> tuple[int, int]:
        return -(-self.m // self.height), -(-self.n // self.width)

    def stretch(self, shared: Array) -> Array:
        for axis, (length, repeats) in enumerate(((self.m, self.height), (self.n, self.width))):
            if shared.shape[axis] not in (1, length):
                shared = np.take(shared, np.arange(length) // repeats, axis)
        return shared


def _by_policy(op: Operation, params: Fields) -> Sharing:
    config, m, n = op.arguments["config"], params.m, params.n
    policy = config.policy if hasattr(config, "policy") else op.arguments["policy"]
    policy += PER_TOKEN if op.name == "AscendDequant" else 0  # Its enumeration starts there.
    op.require(m and n, f"a shape with no zero; it is {m} by {n}")
    m = getattr(params, "calCount", m * n) // n
    if policy != PER_GROUP:
        return Sharing(m, n, *{PER_TENSOR: (m or 1, n), PER_CHANNEL: (m or 1, 1), PER_TOKEN: (1, n)}[policy])
    group = params.groupSize
    op.require(group and group % 32 == 0, f"a groupSize that is a multiple of 32; it is {group}")
    return Sharing(m, n, 1, group) if config.kDim != getattr(config, "isTranspose", False) else Sharing(m, n, group, 1)


def _elements(tensor: Tensor, rows: int, columns: int, pitch: int = 0) -> Footprint:
    bits = tensor.format.bits
    return tensor.box((rows, columns * min(bits, 8) // 8), ((pitch or columns) * bits // 8, tensor.format.size))


def _numbers(tensor: Tensor, footprint: Footprint) -> Array:
    if tensor.format.name == "uint64_t":  # A scale is the float in the low word.
        return footprint.array.astype(np.uint32).view(np.float32)
    return rounding.decode(
        rounding.unpack(footprint.array) if tensor.format.bits == 4 else footprint.array, tensor.format
    )


def _rescale(
    op: Operation, dst: Tensor, src: Tensor, scale: Operand, offset: Operand, sharing: Sharing, work: type[np.floating[Any]], use: Use,
    mode: int = rounding.RINT, pitches: tuple[int, int] = (0, 0),
) -> None:  # fmt: skip
    """`offset` is added after scaling on the way down, and before it on the way up. `work` is the dtype computed in."""
    m, n, narrows = sharing.m, sharing.n, dst.format.bits <= 8
    if m > 1 and not any(pitches):
        op.expect_whole_blocks("rows", n, src.format.size)
    result, source = _elements(dst, m, n, pitches[0]), _elements(src, m, n, pitches[1])
    shared = {
        at: _elements(each, *sharing.scales) for at, each in enumerate((scale, offset)) if isinstance(each, Tensor)
    }

    def spread(masks: list[Array]) -> list[Array]:
        unwritten = np.repeat(masks[0], 2, axis=1) if src.format.bits == 4 else masks[0]
        for mask in masks[1:]:
            unwritten = unwritten | sharing.stretch(mask)
        return [unwritten[:, ::2] | unwritten[:, 1::2] if dst.format.bits == 4 else unwritten]

    if not op.issue(spread, (result,), (source, *shared.values()), NO_USE if op.in_registers else use):
        return
    if result.byte_count > source.byte_count > sizes.REPEAT and overtakes(result, source):
        op.check_repeats(result, source, 128, 128 * min(src.format.bits, 8) // 8)
    factor, shift = (
        (sharing.stretch(_numbers(each, shared[at])) if isinstance(each, Tensor) else np.asarray(each))
        .astype(np.float32)
        .astype(work)
        for at, each in enumerate((scale, offset))
    )
    x = _numbers(src, source).astype(np.float32).astype(work)
    values = rounding.convert(x * factor + shift if narrows else (x + shift) * factor, dst.format, mode, narrows)
    result.write(rounding.pack(values) if dst.format.bits == 4 else values)


def _round_mode(dst: Tensor, asked: int) -> int:
    """A mode that the format lacks falls back on its default ("Quantize")."""
    if dst.format.name == "hifloat8_t":
        return asked if asked == rounding.HYBRID else rounding.ROUND
    return rounding.RINT if dst.format.name.startswith("fp8") or asked > rounding.TRUNC else asked


@bindings.operation("AscendQuant", "Quantize")
def quant(
    op: Operation, dst: Tensor, src: Tensor, scale: Operand, offset: Operand, params: Fields | None = None, count: int | None = None,
    scale_count: int | None = None, offset_count: int | None = None,
) -> None:  # fmt: skip
    config, mode = op.arguments.get("config"), rounding.RINT
    in_half = dst.format.name == "int8_t"
    if params:
        sharing, mode = _by_policy(op, params), config.roundMode if config else mode
        offset = offset if config and config.hasOffset and dst.format.bits == 8 else 0
        in_half &= src.format.name == "half" and (not isinstance(scale, Tensor) or scale.format is src.format)
    else:
        if config and config.calcCount:  # Constants in the configuration replace the arguments.
            if isinstance(scale, Tensor) and config.scaleCount:
                count, scale_count, offset_count = config.calcCount, config.scaleCount, config.offsetCount or None
            elif not isinstance(scale, Tensor) and (config.workLocalSize or op.in_registers):
                count = config.calcCount
        count = width = src.count if count is None else count
        if isinstance(scale, Tensor):
            width = scale.count if scale_count is None else scale_count
            op.require(width and count % width == 0, f"a count that is a multiple of the {width} scales; it is {count}")
            op.require(offset_count in (None, width), f"as many offsets as scales; it has {offset_count} and {width}")
            op.expect(width % 32 == 0, f"a multiple of 32 scales; it has {width}")
        rows = count // width if count else 0
        sharing = Sharing(rows, width, rows or 1, 1)
    use = in_pieces(sizes.quant(sharing.m * sharing.n), 64, (DST, SRC))._replace(most=2 * sharing.m * sharing.n)
    _rescale(op, dst, src, scale, offset, sharing, np.float16 if in_half else np.float32, use, _round_mode(dst, mode))


@bindings.operation("AscendDequant", "Dequantize")
def dequant(
    op: Operation,
    dst: Tensor,
    src: Tensor,
    scale: Operand,
    offset: Operand | None = None,
    params: Fields | None = None,
    count: int | None = None,
) -> None:
    """The offset is reserved, and has no effect."""
    if params and "config" in op.arguments:
        _rescale(op, dst, src, scale, 0, _by_policy(op, params), np.float32, NO_USE)
        return
    if params:
        m, n, count = params.m, params.n, params.calCount
    else:  # Each row is as long as the scales.
        assert isinstance(scale, Tensor)
        m, n, count = 1, src.count, scale.count if count is None else count
    assert count is not None
    op.require(0 < count <= n, f"a calCount from 1 to n, {n}; it is {count}")
    if m > 1:
        op.expect_whole_blocks("an n", n, src.format.size)
    block = BLOCK // dst.format.size
    if m == 1 and n % count == 0 and (not params or (count % block == 0 and op.arguments["mode"] == 0)):
        m, n = n // count, count
    scales = 4 * aligned(count, 8)  # As floats, and then as many whole rows as fit.
    use = in_pieces(sizes.dequant(m, count), scales + 4 * n, (DST, SRC))._replace(most=scales + 4 * m * n)
    _rescale(op, dst, src, scale, 0, Sharing(m, count, m or 1, 1), np.float32, use, pitches=(aligned(n, block), n))


def _groups(op: Operation, operands: dict[str, Operand], info: Fields, transposed: bool) -> int:
    """How many scales lie along k, from the parameters or from either tensor's shape."""
    for name, operand in operands.items():
        given, known = getattr(info, name + ("Width" if transposed else "Height")), getattr(operand, "details", None)
        if given:
            return int(given)
        if known is not None and getattr(known, "shapeDim", 0) == 2:
            return words(known.shape, 2)[transposed]
    op.require(False, "an AntiQuantShapeInfo, or scales on which SetShapeInfo was called")
    return 0


@bindings.operation("AscendAntiQuant", "AntiQuantize")
def antiquant(
    op: Operation,
    dst: Tensor,
    src: Tensor,
    scale: Operand,
    offset: Operand = 0,
    params: Fields | None = None,
    k: int = 0,
    info: Any = None,
) -> None:
    in_half = dst.format.name == "half" and not (isinstance(scale, Tensor) and scale.format is not dst.format)
    work = np.float16 if in_half and op.name == "AscendAntiQuant" and not src.format.is_float else np.float32
    if params:
        offset = offset if op.arguments["config"].hasOffset and src.format.bits == 8 else 0
        _rescale(op, dst, src, scale, offset, _by_policy(op, params), work, NO_USE)
        return
    op.require(k, "a k above 0")
    transposed = op.arguments["isTranspose"]
    m, n = (src.count // k, k) if transposed else (k, src.count // k)
    if not isinstance(scale, Tensor):
        sharing = Sharing(1, src.count, 1, src.count or 1)
    elif scale.format.name == "fp8_e8m0_t":
        sharing = Sharing(m, n, 1, 32) if transposed else Sharing(m, n, 32, 1)
    else:
        groups = _groups(op, {"scale": scale, "offset": offset}, info, transposed)
        op.require(groups and k % groups == 0, f"a k that its {groups} groups divide; it is {k}")
        if transposed:
            sharing = Sharing(info.scaleHeight or m, k, 1, k // groups)
        else:
            sharing = Sharing(k, info.scaleWidth or n, k // groups, 1)
    scales = (m if transposed else n) if isinstance(scale, Tensor) else 1
    _rescale(
        op,
        dst,
        src,
        scale,
        offset,
        sharing,
        work,
        NO_USE if in_half else at_most(sizes.antiquant(m, n, scales, transposed)),
    )
