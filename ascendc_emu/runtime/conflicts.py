"""Whether the lanes of a sweep keep out of each other's way in one piece of storage."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ascendc_emu.machine.footprints import Array

SEVERAL = np.array([-1])
"""Stands for the lanes of a read that several make at one place."""
_FEW = 8


class Access(NamedTuple):
    offsets: Array
    """For each of `lanes`."""
    lanes: Array
    size: int
    writes: bool
    low: int
    stop: int


def are_independent(accesses: list[Access]) -> bool:
    """Whether each byte that a lane writes is touched by that lane alone."""
    stores = [each for each in accesses if each.writes]
    if not stores:
        return True
    if len(stores) <= _FEW and all(_stands_alone(store, accesses) for store in stores):
        return True
    low, stop = min(each.low for each in stores), max(each.stop for each in stores)
    near = [each for each in accesses if each.low < stop and low < each.stop]
    unit = min(each.size for each in near)
    places, owners = _units(stores, unit)
    order = places.argsort(kind="stable")
    places, owners = places[order], owners[order]
    touched, lanes = _units(near, unit)
    found = np.minimum(places.searchsorted(touched), len(places) - 1)
    return not ((places[found] == touched) & (owners[found] != lanes)).any()


def _stands_alone(store: Access, accesses: list[Access]) -> bool:
    """The common case: each lane has an element of its own, and whatever else lies among them is that element."""
    if not all(each.stop <= store.low or store.stop <= each.low or _is_same(store, each) for each in accesses):
        return False
    offsets = store.offsets if store.offsets[0] == store.low else store.offsets[::-1]
    return bool((offsets[1:] > offsets[:-1]).all())


def _is_same(first: Access, second: Access) -> bool:
    if first is second:
        return True
    if (first.size, first.low, first.stop) != (second.size, second.low, second.stop):
        return False
    same_lanes = first.lanes is second.lanes or np.array_equal(first.lanes, second.lanes)
    return same_lanes and bool((first.offsets == second.offsets).all())


def _units(accesses: list[Access], unit: int) -> tuple[Array, Array]:
    """The offset of every `unit` bytes that are touched, and the lane that touches them."""
    parts = [(each.offsets + skip, each.lanes) for each in accesses for skip in range(0, each.size, unit)]
    return np.concatenate([offsets for offsets, _ in parts]), np.concatenate([lanes for _, lanes in parts])
