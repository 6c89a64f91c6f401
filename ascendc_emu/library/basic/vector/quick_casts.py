"""The commonest conversions in a pass or two. Each gives the bits that `rounding.convert` gives with no saturation mode."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ascendc_emu.library.basic.vector.rounding import CEIL, FLOOR, NONE, RINT, ROUND, TRUNC
from ascendc_emu.machine import ufuncs
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format

QuickCast = Callable[[Array, Array], object]
"""Takes the source and the result. It gives True, having written nothing, for values that it cannot convert."""

_ROUNDERS = {NONE: np.rint, RINT: np.rint, FLOOR: np.floor, CEIL: np.ceil, TRUNC: np.trunc}
_INTEGERS = ("int8_t", "uint8_t", "int16_t", "int32_t")


def _nearest(values: Array, out: Array) -> None:
    out[...] = values


def _narrow(values: Array, out: Array) -> None:
    ufuncs.narrow(values, out)


def _away_from_ties(narrow: QuickCast, values: Array, out: Array) -> None:
    """Setting the lowest bit of a float moves a tie outwards, and takes no other value past one."""
    narrow((values.view(np.uint32) | np.isfinite(values)).view(np.float32), out)


def _to_integers(rounder: np.ufunc, lowest: int, highest: int, values: Array, out: Array) -> bool:
    if values.dtype == np.float16:
        ufuncs.widen(values, whole := np.empty(values.shape, np.float32))
        rounder(whole, whole)
    else:
        whole = rounder(values)
    if not lowest <= whole.item(whole.argmin()) <= whole.item(whole.argmax()) <= highest:
        return True
    out[...] = whole
    return False


def quick_cast(result: Format, source: Format, mode: int) -> QuickCast | None:
    if source.name == "float" and result.name in ("half", "bfloat16_t") and mode in (NONE, RINT, ROUND):
        narrow = _narrow if result.name == "half" else _nearest
        return partial(_away_from_ties, narrow) if mode == ROUND else narrow
    if result.name == "float" and source.name in ("bfloat16_t", "int16_t", "int32_t") and mode in (NONE, RINT):
        return _nearest
    if source.name in ("half", "float") and result.name in _INTEGERS and mode in _ROUNDERS:
        limits = np.iinfo(result.dtype)
        return partial(_to_integers, _ROUNDERS[mode], int(limits.min), int(limits.max))
    return None
