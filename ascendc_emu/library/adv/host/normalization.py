"""The temporary sizes and tilings of normalisation. Positions and sizes in a tiling count floats."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.host.declare import HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import NO_NEED, Need, aligned
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

Fields = dict[str, Any]


def _lengths(b: int, s: int, h: int, original: int) -> Fields:
    return {"bLength": b, "sLength": s, "hLength": h, "originalHLength": original}


def _rounds(rows: int, width: int, floats: int, copies: int, statistics: int) -> Fields:
    """Whole rows a round, in `copies` temporaries that follow `statistics` floats."""
    step = max(min((floats - statistics) // copies // width, rows), 0)
    rounds, tail = divmod(rows, step) if step else (0, 0)
    piece = step * width
    return {
        **dict.fromkeys(
            ("oneTmpSize", "oneCalSize", "inputRoundSize", "bshCurLength", "arCurLength", "mainBshLength"), piece
        ),
        **dict.fromkeys(("meanVarRoundSize", "bsCurLength", "aCurLength", "mainBsLength", "nohCalSize"), step),
        **dict.fromkeys(("inputTailSize", "tailBshLength", "tailSize"), tail * width),
        **dict.fromkeys(("meanVarTailSize", "bsTailSize", "tailBsLength", "nohTailSize"), tail),
        **dict.fromkeys(("inputXSize", "bshLength"), rows * width),
        **dict.fromkeys(("meanVarSize", "bsLength"), rows),
        **dict.fromkeys(("loopRound", "loopNum"), rounds),
        **dict.fromkeys(("tmpBufSize", "stackBufferSize"), floats),
        **dict.fromkeys(("meanTmpTensorSize", "varianceTmpTensorPos", "varianceTmpTensorSize"), aligned(rows, 8)),
        **{f"{nth}TmpStartPos": statistics + at * piece for at, nth in enumerate(("first", "second", "third"))},
        "numberOfTmpBuf": copies,
        "mainBsLengthAlign": aligned(step, 8),
        "inputTailPos": (rows - tail) * width,
        "meanVarTailPos": rows - tail,
    }


def _layer_rounds(rows: int, width: int, space: int, size: int, reuse: bool) -> Fields:
    return _rounds(rows, width, space // 4, 2 if reuse and size == 4 else 3, 0 if size == 4 else 2 * aligned(rows, 8))


def _is_basic(shape: list[int]) -> bool:
    return shape[2] % 64 == 0 and shape[0] * shape[1] % 8 == 0 and shape[2] < 2048


def _pads(shape: list[int], original: list[int], size: int) -> bool:
    """Whether `shape` is `original` with its rows padded to whole data blocks."""
    return (
        len(shape) == len(original) == 3
        and shape[:2] == original[:2]
        and 0 < original[2] <= shape[2]
        and shape[2] * size % BLOCK == 0
    )


@bindings.function(*size_functions("LayerNorm", "DeepNorm"))
def layer_norm(
    query: Query, shape: list[int], size: int, reuse: bool, rstd: bool | None = None, basic: bool = False, **_: Any
) -> Need | None:
    if rstd is not None:
        return sizes.layer_norm_with_rstd(shape[0], aligned(shape[-1], BLOCK // size), size, query.in_registers, rstd)
    return None if basic and not _is_basic(shape) else sizes.layer_norm(shape[0] * shape[1], shape[2], size, reuse)


@bindings.function("GetLayerNormNDTilingInfo", "GetLayerNormNDTillingInfo")
def layer_norm_tiling(
    query: Query, shape: list[int], space: int, size: int, reuse: bool, rstd: bool | None = None
) -> Fields:
    if rstd is None:
        b, s, h, original = shape
        return _lengths(*shape) | _layer_rounds(b * s, h, space, size, reuse) | {"lastDimValueBack": 1 / original}
    rows, width = shape[0], shape[-1]
    power = max(1 << (width - 1).bit_length(), 64)
    fields = _rounds(rows, aligned(width, BLOCK // size), space // 4, 2, aligned(rows, 8))
    fields |= {"aLength": rows, "rLength": width, "rValueBack": 1 / width, "varianceTmpTensorPos": 0}
    return fields | {"rHeadLength": max(1 << width.bit_length() - 1, 64), "k2Rec": 1 / power, "k2RRec": power / width}


@bindings.function("GetDeepNormTilingInfo")
def deep_norm_tiling(
    query: Query, shape: list[int], original: list[int], space: int, size: int, reuse: bool, basic: bool
) -> Fields | None:
    need = layer_norm(query, shape, size, reuse, basic=basic)
    if (
        not need
        or space < need.least
        or not _pads(shape, original, size)
        or shape[2] > 2040
        or (basic and shape != original)
    ):
        return None
    return layer_norm_tiling(query, [*shape, original[2]], space, size, reuse)


@bindings.function(*size_functions("LayerNormGrad"))
def layer_norm_grad(query: Query, shape: list[int], size: int, reuse: bool) -> Need:
    return sizes.layer_norm_grad(shape[0] * shape[1], shape[2], size, reuse, query.in_registers)


@bindings.function(*size_functions("LayerNormGradBeta"))
def layer_norm_grad_beta(query: Query, shape: list[int], size: int, reuse: bool) -> Need:
    return sizes.layer_norm_grad_beta(shape[0] * shape[1], shape[2], size)


@bindings.function("GetLayerNormGradNDTilingInfo", "GetLayerNormGradBetaNDTilingInfo")
def grad_tiling(query: Query, shape: list[int], space: int, size: int, reuse: bool) -> Fields:
    b, s, h, _ = shape
    if query.name == "LayerNormGradBeta":
        return _lengths(*shape) | _rounds(b * s, h, space // 4, 4 // size, 2 * h if size == 2 else 0)
    return _lengths(*shape) | _rounds(b * s, h, space // 4, 9 if size == 2 else 4 if reuse else 6, 0)


@bindings.function(*size_functions("GroupNorm"))
def group_norm(query: Query, shape: list[int], size: int, reuse: bool, groups: int) -> Need:
    n, c, h, w = shape
    return sizes.layer_norm(n * groups, c // groups * aligned(h * w, BLOCK // size), size, reuse)


@bindings.function("GetGroupNormNDTilingInfo")
def group_norm_tiling(query: Query, shape: list[int], space: int, size: int, reuse: bool, groups: int) -> Fields:
    n, c, h, w = shape
    depth, pitch = c // groups, aligned(h * w, BLOCK // size)
    fields = {"n": n, "c": c, "hw": h * w, "g": groups, "d": depth, "hwAlignSize": pitch, "dhwAlignSize": depth * pitch}
    return fields | _layer_rounds(n * groups, depth * pitch, space, size, reuse) | {"factor": 1 / (depth * h * w)}


@bindings.function(*size_functions("BatchNorm"))
def batch_norm(query: Query, shape: list[int], original: list[int], size: int, reuse: bool, basic: bool) -> Need | None:
    batch, width = original[0], shape[1] * shape[2]
    return None if basic and (width % 64 or batch % 8) else sizes.batch_norm(batch, width, size, basic)


@bindings.function("GetBatchNormNDTilingInfo")
def batch_norm_tiling(
    query: Query, shape: list[int], original: list[int], space: int, size: int, reuse: bool, basic: bool
) -> Fields | None:
    """A round takes some columns of every sample."""
    need = batch_norm(query, shape, original, size, reuse, basic) if len(shape) == len(original) == 3 else None
    if not need or space < need.least or shape[1] * shape[2] * size % BLOCK:
        return None
    batch, width, unit = original[0], shape[1] * shape[2], 64 if basic else BLOCK // size
    fields = _rounds(width // unit, batch * unit, space // 4, 3, 0 if size == 4 else 2 * width)
    step, tail = fields["bsCurLength"] * unit, fields["meanVarTailSize"] * unit
    fields |= {
        "originalBLength": batch,
        "meanVarSize": width,
        "varianceTmpTensorPos": width,
        "firstDimValueBack": 1 / batch,
    }
    fields |= {"shCurLength": step, "shCurLengthBlockNum": step // 8, "meanVarTailSize": tail}
    return fields | dict.fromkeys(("inputTailPos", "meanVarTailPos"), width - tail)


@bindings.function(*size_functions("RmsNorm"))
def rms_norm(query: Query, shape: list[int], size: int, basic: bool) -> Need | None:
    return None if basic and not _is_basic(shape) else sizes.rms_norm(shape[0] * shape[1], shape[2], size)


@bindings.function("GetRmsNormTilingInfo")
def rms_norm_tiling(
    query: Query, shape: list[int], original: list[int], space: int, size: int, basic: bool
) -> Fields | None:
    need = rms_norm(query, shape, size, basic) if _pads(shape, original, size) else None
    if not need or space < need.least:
        return None
    (b, s, h), copies = shape, 4 // size
    step = max(
        min((space // 4 - 7) // (copies * h + 1), 255), 1
    )  # Each row has a sum too, and those fill whole blocks.
    step = b * s if space >= need.most and b * s <= 255 else step
    return _lengths(b, s, h, original[2]) | _rounds(b * s, h, step * h, 1, 0) | {"reciprocalOfHLength": 1 / original[2]}


@bindings.function(*size_functions("Normalize"))
def normalize(query: Query, shape: list[int], gamma_size: int, size: int, **_: Any) -> Need:
    return NO_NEED if query.in_registers else sizes.normalize(shape[0], aligned(shape[1], BLOCK // size), gamma_size)


@bindings.function(*size_functions("WelfordUpdate"))
def welford_update(query: Query, shape: list[int], size: int, reuse: bool, **_: Any) -> Need:
    return NO_NEED if query.in_registers else sizes.welford_update(prod(shape), size, reuse)


@bindings.function(*size_functions("WelfordFinalize"))
def welford_finalize(query: Query, shape: list[int], **_: Any) -> Need:
    return sizes.welford_finalize(shape[-1 if query.in_registers else 0], query.in_registers)
