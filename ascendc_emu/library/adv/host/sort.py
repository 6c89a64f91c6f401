"""The temporary sizes and tilings of sorting. Positions and sizes in a tiling count elements."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.host.declare import UNWRITTEN, Factors, Fields, HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import Need, aligned
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

_INDEX_TYPES = ("int32", "uint32", "int64", "uint64")
_VALUE_TYPES = ("int8", "uint8", "int16", "uint16", "float16", "bfloat16", "float32", *_INDEX_TYPES)
_RECORD = 8
"""The bytes of a value with its index. A region proposal has as many elements."""
_MASKS = 64
"""Bytes."""


@bindings.function("GetConcatTmpSize", "GetSortTmpSize")
def merge_sort(query: Query, count: int, size: int, **_: object) -> int:
    if not query.chip.sorts_records:
        return _RECORD * count * size
    return 0 if query.name == "Concat" else count * size * (2 if size == 4 else 4)


@bindings.function("GetSortMaxMinTmpSize")
def sort(
    query: Query, shape: list[int], dtype: int, index_dtype: int, reuse: bool, config: Any
) -> Need | Factors | None:
    index, given, wanted = dtypes.shown(index_dtype), config.hasSrcIndex, config.hasDstIndex
    if not query.in_registers:
        return UNWRITTEN
    if dtypes.shown(dtype) not in _VALUE_TYPES:
        return None
    if (given and not (wanted and index in _INDEX_TYPES)) or (wanted and not given and index != "uint32"):
        return None
    index_size = dtypes.bits(index_dtype) // 8 if wanted else 0
    return sizes.sort(prod(shape), dtypes.bits(dtype) // 8, index_size, bool(config.type_), reuse, given)


@bindings.function(*size_functions("TopK"))
def top_k(
    query: Query, width: int, rows: int, reuse: bool, indexed: bool, small: int, largest: bool, size: int = 0,
    k: int = 0, dtype: int = 0, config: Any = None, **_: object,
) -> Need | None:  # fmt: skip
    if not config and query.chip.top_k_by_proposals:
        return sizes.exactly(2 * _RECORD * size * width * rows if small else (2 * _RECORD * size + 4) * width)
    if not config:
        return sizes.top_k(rows, width, bool(small), indexed, largest, query.in_registers)
    element, size = dtypes.shown(dtype), dtypes.bits(dtype) // 8
    if not query.in_registers or width % 32 or not 1 <= k <= width or element not in _VALUE_TYPES:
        return None
    selection = size * (max(width, 256) if size == 8 else width) + max(4 * width, 512)
    keys = 0 if reuse or (largest and element.startswith("uint")) else size * width
    indices = 0 if indexed else 4 * width * (rows if small else 1)
    ordering = sizes.sort(k, size, 4, False, False, True).least if config.sorted else 0
    return sizes.exactly(selection + keys + indices + ordering)


@bindings.function("TopKTilingFunc")
def top_k_tiling(
    query: Query, width: int, rows: int, k: int, size: int, indexed: bool, small: int, largest: bool, **_: object
) -> Fields | None:
    if not size:
        return None
    if query.chip.top_k_by_proposals:
        return _small_proposals(rows * width, width, rows, k, size) if small else _proposals(width, rows, k, size)
    fields: Fields = {"allDataSize": rows * width}
    if small:
        return fields | _small_records(query, rows * width, rows, k, size, indexed, largest)
    records = width * _RECORD // size
    fields |= _aligned_k(rows, k, size) | {"innerDataSize": records, "sortRepeat": width // 32}
    fields |= {"maskVreducev2FourBytes": 2 * k, "maskVreducev2TwoBytes": 4 * k}
    fields |= {"tmpLocalSize": 2 * records + (0 if indexed else 4 * width // size)}
    fields |= {"srcIndexOffset": 0 if indexed else 2 * records}
    if query.in_registers:
        return fields
    fields |= _merging(width, _RECORD // size, size) | {"mrgSortTwoQueueSrc1Offset": _RECORD // size}
    return fields | {"mrgFourQueueTailPara1": 2 * width, "mrgFourQueueTailPara2": 4 // size}


def _aligned_k(rows: int, k: int, size: int) -> Fields:
    four, two = aligned(k, 8), aligned(k, 16)
    return {"kAlignFourBytes": four, "kAlignTwoBytes": two, "maskOffset": rows * (two if size == 2 else four)}


def _merging(width: int, record: int, size: int) -> Fields:
    """`record` counts elements."""
    offsets: Fields = {f"mrgSortSrc{at}offset": at * record for at in (1, 2, 3)}
    return offsets | {"mrgSortRepeat": width // 4, "copyUbToUbBlockCount": width * record * size // BLOCK}


def _mask_words(name: str, k: int, spacing: int, first: int, words: int, bits: int) -> Fields:
    """The pattern that picks one element of each of the first `k` records, cut into numbered fields."""
    pattern = sum(1 << spacing * at + first for at in range(k))
    return {f"{name}{at}": pattern >> at * bits & (1 << bits) - 1 for at in range(words)}


def _small_records(query: Query, count: int, rows: int, k: int, size: int, indexed: bool, largest: bool) -> Fields:
    records, indices = count * _RECORD // size, 0 if indexed else 4 * count // size
    fields: Fields = {"innerDataSize": records, "maskOffset": rows * k, "tmpLocalSize": records + indices}
    if query.in_registers:
        return fields
    masks = records + (0 if largest else count)
    end = masks + _MASKS // size
    fields |= {"kAlignFourBytes": aligned(k, 8), "topkMrgSrc1MaskSizeOffset": masks, "tmpLocalSize": end + indices}
    fields |= {"topkNSmallSrcIndexOffset": 0 if indexed else end} | _mask_words("vreduceIdxMask", k, 2, 1, 2, 32)
    if size == 4:
        return fields | _mask_words("vreduceValMask", k, 2, 0, 2, 32)
    return fields | _mask_words("vreducehalfValMask", k, 4, 0, 8, 16)


def _proposals(width: int, rows: int, k: int, size: int) -> Fields:
    proposals = width * _RECORD
    fields = _aligned_k(rows, k, size) | _merging(width, _RECORD, size) | {"sortRepeat": width // 16}
    fields |= {"innerDataSize": proposals, "srcIndexOffset": 2 * proposals}
    return fields | {"tmpLocalSize": 2 * proposals + 4 * width // size}


def _small_proposals(count: int, width: int, rows: int, k: int, size: int) -> Fields:
    proposals = count * _RECORD
    fields: Fields = {"allDataSize": count, "innerDataSize": proposals, "tmpLocalSize": 2 * proposals}
    fields |= {"topkNSmallSrcIndexOffset": proposals + count, "srcIndexOffset": proposals + count * (4 // size)}
    fields |= {"maskOffset": rows * k, "sortRepeat": count // 16, "copyUbToUbBlockCount": proposals * size // BLOCK}
    fields |= {"mrgSortTwoQueueSrc1Offset": 16 * _RECORD, "mrgSortSrc1offset": width * _RECORD}
    values = _mask_words("vreduceValMask", k, 1, 0, 4 // size, 8 * size)
    return fields | values | _mask_words("vreduceIdxMask", k, 1, 0, 1, 32)
