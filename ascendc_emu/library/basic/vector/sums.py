"""The orders in which the hardware adds ("ReduceSum", "ReduceDataBlock"), as functions of arrays.

Every partial sum is rounded to the element type. `rows` has a row for each repeat, with zeros in the lanes that are off.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from threading import get_ident
from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector.arguments import DType
from ascendc_emu.machine import ufuncs
from ascendc_emu.machine.footprints import Array

Adder = Callable[..., Any]
_MOST_PREPARED = 1 << 16


def saturating_add(x: Array, y: Array) -> Any:
    return np.nan_to_num(x + y)


@lru_cache(32)
def _prepared_tree(
    thread: int, shape: tuple[int, ...], dtype: DType
) -> tuple[Array, list[tuple[Array, Array, Array]], Array]:
    """Scratch for rows whose length is a power of two, and each level's operands: making them costs more than adding."""
    leaves = np.empty(shape, dtype)
    level, levels = leaves.ravel(), []
    for _ in range(shape[-1].bit_length() - 1):
        levels.append((level[0::2], level[1::2], level := np.empty(len(level) // 2, dtype)))
    return leaves, levels, level.reshape(shape[:-1])


def tree_sum(values: Array, add: Adder = np.add) -> Array:
    """Along the last axis: neighbours are added, then neighbouring sums, and so on."""
    width = values.shape[-1]
    if add is np.add and (row_sums := ufuncs.row_sums(values)):
        found: Array = row_sums(values[..., None, :])
        if not math.isnan(found.flat[found.argmax()]):
            return found
    if add is np.add and width > 1 and not width & width - 1 and values.size <= _MOST_PREPARED:
        leaves, levels, roots = _prepared_tree(get_ident(), values.shape, values.dtype)
        leaves[...] = values
        for left, right, out in levels:
            add(left, right, out)
        return roots.copy()
    while values.shape[-1] > 1:
        if values.shape[-1] % 2:
            values = np.concatenate([values, np.zeros_like(values[..., :1])], -1)
        values = add(values[..., 0::2], values[..., 1::2])
    return values[..., 0]


def sum_in_sequence(values: Array, add: Adder = np.add) -> Any:
    """Along the first axis, one after another."""
    if add is np.add:
        return np.add.accumulate(values, 0, values.dtype)[-1]
    total = values[0]
    for value in values[1:]:
        total = add(total, value)
    return total


def repeats_in_sequence(rows: Array, add: Adder = np.add) -> Any:
    if add is np.add and rows.ndim == 2 and (row_sums := ufuncs.row_sums(rows)) and (found := row_sums(rows)) == found:
        return found
    return sum_in_sequence(tree_sum(rows, add), add)


def repeats_in_a_tree(rows: Array, add: Adder = np.add) -> Any:
    return tree_sum(tree_sum(rows, add), add)


def lanes_first(rows: Array, add: Adder = np.add) -> Any:
    return tree_sum(sum_in_sequence(rows, add), add)
