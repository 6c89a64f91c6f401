"""The orders in which the hardware adds ("ReduceSum", "ReduceDataBlock"), as functions of arrays.

Every partial sum is rounded to the element type. `rows` has a row for each repeat, with zeros in the lanes that are off.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.machine.footprints import Array

Adder = Callable[[Any, Any], Any]


def saturating_add(x: Any, y: Any) -> Any:
    return np.nan_to_num(x + y)


def tree_sum(values: Array, add: Adder = np.add) -> Array:
    """Along the last axis: neighbours are added, then neighbouring sums, and so on."""
    width = values.shape[-1]
    if not width & width - 1:  # No pair straddles two rows, and NumPy is much faster along one axis.
        flat = values.ravel()
        for _ in range(width.bit_length() - 1):
            flat = add(flat[0::2], flat[1::2])
        return flat.reshape(values.shape[:-1])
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
    return sum_in_sequence(tree_sum(rows, add), add)


def repeats_in_a_tree(rows: Array, add: Adder = np.add) -> Any:
    return tree_sum(tree_sum(rows, add), add)


def lanes_first(rows: Array, add: Adder = np.add) -> Any:
    return tree_sum(sum_in_sequence(rows, add), add)
