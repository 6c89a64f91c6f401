"""Makes a failing input as small as it can, while it fails in the same way.

A fault at the multiples of a tile shows at few sizes, so each letter tries the edges below it before it bisects.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from ascendc_emu.hunt.search import RUNS_IN_A_ROUND, Search
from ascendc_emu.hunt.space import Point

_MOST_PARTS = 48


def shrink(search: Search, point: Point, may_go_on: Callable[[], bool]) -> Point:
    before = None
    while point != before:
        before = point
        point = _lower_rank(search, point) if may_go_on() else point
        for at in range(len(point.sizes)):
            point = _shrink_letter(search, point, at, may_go_on)
    return point


def _lower_rank(search: Search, point: Point) -> Point:
    """Where several ranks are searched, the first axes may be merged into one."""
    space, own = search.space, search.space.forms[point.form]
    flatter = []
    for number, form in enumerate(space.forms):
        if form.letters and form.choices == own.choices and (merged := len(own.letters) - len(form.letters) + 1) > 1:
            sizes = (math.prod(point.sizes[:merged]), *point.sizes[merged:])
            if all(size in space.bounds[letter] for letter, size in zip(form.letters, sizes, strict=True)):
                flatter.append(Point(number, sizes))
    search.try_all(flatter)
    failing = (each for each in flatter if search.results[each] == search.results[point])
    return min(failing, key=lambda each: len(each.sizes), default=point)


def _shrink_letter(search: Search, point: Point, at: int, may_go_on: Callable[[], bool]) -> Point:
    form, failure = search.space.forms[point.form], search.results[point]
    bounds, size = search.space.bounds[form.letters[at]], point.sizes[at]

    def with_size(other: int) -> Point:
        return Point(point.form, (*point.sizes[:at], other, *point.sizes[at + 1 :]))

    def first_failing(sizes: Sequence[int]) -> int | None:
        for start in range(0, len(sizes), RUNS_IN_A_ROUND):
            if may_go_on():
                part = sizes[start : start + RUNS_IN_A_ROUND]
                search.try_all(list(map(with_size, part)))
                for each in part:
                    if search.results[with_size(each)] == failure:
                        return each
        return None

    edges = [*search.edges.fixed(form.element_size), *search.edges.learnt(form.element_size)]
    likely = {bounds[0], *(edge + step for edge in edges for step in (0, 1))}
    likely |= {size // parts for parts in range(2, _MOST_PARTS + 1) if not size % parts}
    smaller = sorted(each for each in likely if each < size and each in bounds)
    found = first_failing(smaller)
    high = bounds.index(size if found is None else found)
    low = max((bounds.index(each) for each in smaller if each < bounds[high]), default=high - 1)
    while high - low > 1 and may_go_on():
        middle = (low + high) // 2
        low, high = (middle, high) if first_failing([bounds[middle]]) is None else (low, middle)
    return with_size(bounds[high])
