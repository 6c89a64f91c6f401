"""The temporary sizes and tilings of reductions, sorting and selection."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.host.declare import HostFunctions, Query, size_functions
from ascendc_emu.library.adv.reduce import REDUCTIONS
from ascendc_emu.library.adv.sizes import Need, aligned
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()


@bindings.function(*size_functions(*REDUCTIONS))
def by_pattern(query: Query, shape: list[int], dtype: int, pattern: int, padded: bool, reuse: bool) -> Need:
    rows, columns = shape
    return sizes.reduction(query.name, rows, columns, dtypes.bits(dtype) // 8, pattern == 0, reuse)


@bindings.function(*size_functions("Sum", "Mean"))
def row_sums(query: Query, count: int, size: int, reuse: bool, accumulator_size: int = 0) -> Need:
    return sizes.row_mean(count, size, accumulator_size) if accumulator_size else sizes.row_sum(count, size)


@bindings.function(*size_functions("ReduceXorSum"))
def xor_sum(query: Query, shape: list[int], size: int, reuse: bool) -> Need:
    return sizes.xor_sum(prod(shape), size, reuse)


@bindings.function(*size_functions("CumSum"))
def cumulative_sum(query: Query, shape: list[int], size: int, last_axis: bool, reuse: bool) -> Need:
    return sizes.cumulative_sum(shape[0], shape[1], size, last_axis)


@bindings.function(*size_functions("Sort"))
def sort(query: Query, shape: list[int], dtype: int, index_dtype: int, reuse: bool, config: Any) -> Need:
    index_size = dtypes.bits(index_dtype) // 8 if config.hasSrcIndex else 4 * config.hasDstIndex
    return sizes.sort(prod(shape), dtypes.bits(dtype) // 8, index_size, bool(config.type_), reuse, config.hasSrcIndex)


@bindings.function(*size_functions("TopK"))
def top_k(
    query: Query, width: int, rows: int, reuse: bool, indexed: bool, small: int, largest: bool, k: int = 0,
    dtype: int = 0, config: Any = None, **_: Any,
) -> Need:  # fmt: skip
    if not config:
        return sizes.top_k(rows, width, bool(small), indexed, largest, query.in_registers)
    size = dtypes.bits(dtype) // 8
    selection = size * (max(width, 256) if size == 8 else width) + max(4 * width, 512)
    copies = (0 if reuse else size * width) + (0 if indexed else 4 * width * (rows if small else 1))
    return sizes.exactly(
        selection + copies + (sizes.sort(k, size, 4, False, False, True).least if config.sorted else 0)
    )


@bindings.function("TopKTilingFunc")
def top_k_tiling(
    query: Query, width: int, rows: int, k: int, size: int, indexed: bool, small: int, largest: bool, **_: Any
) -> dict[str, int] | None:
    if not size:
        return None
    return {
        "tmpLocalSize": sizes.top_k(rows, width, bool(small), indexed, largest, query.in_registers).least // size,
        "allDataSize": rows * width,
        "innerDataSize": width * (rows if small else 1) * 8 // size,
        "sortRepeat": width // 32,
        "kAlignFourBytes": aligned(k, 8),
        "kAlignTwoBytes": aligned(k, 16),
        "maskOffset": rows * aligned(k, BLOCK // size),
    }


@bindings.function(*size_functions("Select", "SelectWithBytesMask"))
def select(
    query: Query, src0: list[int], src1: list[int], size: int, mask: list[int], mask_size: int, reuse: bool
) -> Need:
    """A mask with longer rows is first packed, in place if it may be."""
    shape = max(src0, src1, key=prod)
    need, packed = (
        sizes.select(prod(shape)),
        0 if reuse or mask[-1] in (1, shape[-1]) else aligned(prod(shape) * mask_size),
    )
    return Need(need.least + packed, need.most + packed)
