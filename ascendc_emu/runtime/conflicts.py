"""Whether the lanes of a sweep keep out of each other's way in one piece of storage."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ascendc_emu.machine.footprints import Array

SEVERAL = np.array([-1])
"""Stands for the lanes of a read that several make at one place."""


class Access(NamedTuple):
    offsets: Array
    """For each of `lanes`."""
    lanes: Array
    size: int
    writes: bool


def are_independent(accesses: list[Access]) -> bool:
    """Whether each byte that a lane writes is touched by that lane alone."""
    stores = [each for each in accesses if each.writes]
    if not stores:
        return True
    low = min(each.offsets.min() for each in stores)
    stop = max(each.offsets.max() + each.size for each in stores)
    first = stores[0]
    near = [
        each for each in accesses if each.writes or (each.offsets.min() < stop and each.offsets.max() + each.size > low)
    ]
    if all(_is_same(first, each) for each in near) and (first.offsets[1:] > first.offsets[:-1]).all():
        return True
    unit = min(each.size for each in near)
    places, owners = _units(stores, unit)
    order = places.argsort(kind="stable")
    places, owners = places[order], owners[order]
    touched, lanes = _units(near, unit)
    found = np.minimum(places.searchsorted(touched), len(places) - 1)
    return not ((places[found] == touched) & (owners[found] != lanes)).any()


def _is_same(first: Access, second: Access) -> bool:
    if first is second:
        return True
    same_lanes = first.lanes is second.lanes or np.array_equal(first.lanes, second.lanes)
    return first.size == second.size and same_lanes and np.array_equal(first.offsets, second.offsets)


def _units(accesses: list[Access], unit: int) -> tuple[Array, Array]:
    """The offset of every `unit` bytes that are touched, and the lane that touches them."""
    parts = [(each.offsets + skip, each.lanes) for each in accesses for skip in range(0, each.size, unit)]
    return np.concatenate([offsets for offsets, _ in parts]), np.concatenate([lanes for _, lanes in parts])
