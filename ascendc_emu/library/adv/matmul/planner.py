"""Finds a tiling that meets the constraints of "TCubeTiling结构体". It is a valid one, not the vendor's.

Kernels often handle only shares and tiles that are all alike, so among plans of like cost those win.
"""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

from ascendc_emu.library.adv.matmul.matrices import SIDE, aligned
from ascendc_emu.library.basic.cube.fractals import groups

_LARGEST_SIDE = 256
"""Of a tile whose size is left open."""
_NARROWEST_SHARE = 128
"""Fewer columns than this keep a core no less busy."""
_MOST_STEPS = 8
_HELD_TILES = 3
"""Along M and along K, in NBuffer33."""
_UNEVEN, _ODD_CORES, _WIDE_SHARE = 1.5, 1.5, 1.5
"""Factors of cost: for a shorter last share, for half a pair of vector cores, and for tiles side by side in the UB."""


class Axis(NamedTuple):
    """M, N or K. Where the caller has fixed nothing, a size is 0."""

    extent: int
    unit: int
    """What the format asks a tile's size to be a multiple of."""
    divisible: bool = True
    single: int = 0
    least_single: int = 0
    most_single: int = 0
    single_unit: int = 0
    base: int = 0
    least_base: int = 0
    most_base: int = 0

    def shares(self, cores: int) -> list[int]:
        """The sizes that one core's share may have."""
        if self.single:
            return [min(self.single, self.extent)]
        least, most = min(self.least_single, self.extent), self.most_single or self.extent
        unit = math.lcm(self.unit, self.single_unit or 1)
        for step in (math.lcm(unit, self.base or 1), unit):
            counts = range(1, (cores if self.divisible else 1) + 1)
            sizes = {min(aligned(max(groups(self.extent, each), least), step), self.extent) for each in counts}
            if found := sorted(size for size in sizes if size <= most):
                return found
        return []

    def sides(self, share: int, largest: int) -> list[int]:
        """The sizes that a tile may have, largest first."""
        whole = aligned(share, self.unit)
        if self.base:
            return [self.base] if self.base <= whole else []
        least = aligned(max(min(self.least_base, whole), 1), self.unit)
        most = min(whole, aligned(self.most_base, self.unit) or max(largest, least))
        return list(range(least, most + 1, self.unit))[::-1]


class Problem(NamedTuple):
    m: Axis
    n: Axis
    k: Axis
    cores: int
    a_bits: int
    b_bits: int
    ub_bits: int
    """Of an element of C if C goes to the UB, and otherwise 0."""
    column_bytes: int
    """What a column's bias and quantisation word take in L1."""
    sizes: dict[str, int]
    """The room in L1, L0A, L0B, L0C, UB and, if there is a bias, BT."""
    holds_a: bool = False
    """Whether L1 must hold a core's whole A, as NBuffer33 does."""


class Plan(NamedTuple):
    single: tuple[int, int, int]
    base: tuple[int, int, int]
    step_m: int
    step_k: int
    depth_a: int
    depth_b: int
    l1_bytes: int


def _cost(problem: Problem, shares: tuple[int, ...]) -> tuple[float, int, int]:
    """Roughly one core's cycles. Of equals, the one that cuts M finer, and N less, is first."""
    axes, (m, n, k) = problem[:3], (aligned(each) for each in shares)
    n = max(n, problem.n.base or _NARROWEST_SHARE)
    cost = m * n * k / 4096 + (m * problem.a_bits + n * problem.b_bits) * k / 512 + m * n / 16
    cores = math.prod(groups(axis.extent, share) for axis, share in zip(axes, shares, strict=True))
    cost *= _UNEVEN ** sum(bool(axis.extent % share) for axis, share in zip(axes, shares, strict=True))
    cost *= _ODD_CORES if cores % 2 and not problem.cores % 2 else 1
    cost *= _WIDE_SHARE if problem.ub_bits and n > (problem.n.base or _LARGEST_SIDE) else 1
    return cost, m, cores


def _with_depth(problem: Problem, single: tuple[int, int, int], m: int, n: int) -> Plan | None:
    """The deepest tile that fits, with two buffers in L0 if any can have them."""
    sizes, k_axis = problem.sizes, problem.k
    room = min(sizes["L0A"] * 8 // (m * problem.a_bits), sizes["L0B"] * 8 // (n * problem.b_bits))
    depths = [k_axis.base] if k_axis.base else k_axis.sides(single[2], room)
    for k in sorted(
        (each for each in depths if each <= room), key=lambda k: (2 * k > room, bool(single[2] % k and k % 64))
    ):
        a, b, needed = m * k * problem.a_bits // 8, n * k * problem.b_bits // 8, groups(single[2], k)
        free = sizes["L1"] - n * problem.column_bytes
        if problem.holds_a:
            step_m, step_k = groups(single[0], m), needed
            depth_a, depth_b = step_m * step_k, 2 * step_k
            if max(step_m, step_k) > _HELD_TILES:
                continue
        else:
            step_m, step_k = 1, max(min(free // (2 * (a + b)), needed, _MOST_STEPS), 1)
            depth_a = depth_b = step_k * (2 if 2 * (a + b) <= free else 1)
        if (used := depth_a * a + depth_b * b) <= free:
            return Plan(single, (m, n, k), step_m, step_k, depth_a, depth_b, used + n * problem.column_bytes)
    return None


def _tiled(problem: Problem, single: tuple[int, int, int]) -> Plan | None:
    sizes = problem.sizes

    def fits(m: int, n: int) -> bool:
        return (
            m * n * 4 <= sizes["L0C"] and m * n * problem.ub_bits <= 8 * sizes["UB"] and n * 4 <= sizes.get("BT", n * 4)
        )

    def rank(sides: tuple[int, int]) -> tuple[bool, float, int, int]:
        """A tile in the UB should leave room for another."""
        m, n = sides
        uneven = bool(aligned(single[0]) % m) + bool(aligned(single[1]) % n)
        count = groups(single[0], m) * groups(single[1], n)
        return m * n * problem.ub_bits > 4 * sizes["UB"], count * _UNEVEN**uneven, m * n, -n

    pairs = itertools.product(problem.m.sides(single[0], _LARGEST_SIDE), problem.n.sides(single[1], _LARGEST_SIDE))
    plans = (_with_depth(problem, single, m, n) for m, n in sorted((each for each in pairs if fits(*each)), key=rank))
    return next(filter(None, plans), None)


def plan(problem: Problem) -> Plan | None:
    axes = problem[:3]
    if min(axis.extent for axis in axes) < 1 or problem.cores < 1 or any(axis.base % SIDE for axis in axes[:2]):
        return None
    # Shares that the caller has fixed stand even if they outnumber the cores: the kernel then loops over them.
    cores = max(problem.cores, math.prod(groups(axis.extent, axis.single) for axis in axes if axis.single))
    splits = [
        shares
        for shares in itertools.product(*(axis.shares(cores) for axis in axes))
        if math.prod(groups(axis.extent, share) for axis, share in zip(axes, shares, strict=True)) <= cores
    ]
    splits.sort(key=lambda shares: _cost(problem, shares))
    return next(filter(None, (_tiled(problem, (m, n, k)) for m, n, k in splits)), None)
