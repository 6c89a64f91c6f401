"""Functions of arrays at which NumPy is slow: it converts halves one at a time, and lacks the device's maximum and sums.

Each starts out as NumPy's code. Once that has cost about as much as compiling would, it becomes a ufunc of our own, which
gives the same bits. The work is counted and not timed.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from ascendc_emu.machine.footprints import Array

LOADING, COMPILING = 60_000_000, 8_000_000
"""What it costs to load LLVM, and to compile one function. All work here is in nanoseconds."""
_CALL = 3000
_MOST_WIDTH = 128

Unary = Callable[[Array, Array], object]
Binary = Callable[..., object]
"""Each takes its operands, and then `out`."""


@cache
def has_llvm() -> bool:
    return find_spec("llvmlite") is not None


class _Heat:
    """The work that one function has done in NumPy."""

    of_all = 0

    def __init__(self) -> None:
        self._work = 0

    def reaches_limit(self, work: int) -> bool:
        self._work += work
        _Heat.of_all += work
        return self._work >= COMPILING and (_Heat.of_all >= LOADING or "llvmlite" in sys.modules)


def _elementwise(name: str, types: list[str], plain: Callable[..., object], each: int, call: int = 0) -> Any:
    """`each` is the work for an element."""
    heat = _Heat()
    function: Callable[..., object]

    def warm_up(*operands: Array) -> None:
        nonlocal function
        plain(*operands)
        if heat.reaches_limit(call + each * operands[-1].size):
            function = plain
            if has_llvm():
                from ascendc_emu.machine.ufuncs import building

                function = building.elementwise(name, types, plain) or plain

    function = warm_up
    return (lambda x, out: function(x, out)) if len(types) == 2 else (lambda x, y, out: function(x, y, out))


def _convert(values: Array, out: Array) -> None:
    out[...] = values


def _has_zeros(x: Array, y: Array) -> bool:
    return x.dtype.kind not in "iu" and not (y.all() or x.all())


def maximum(x: Array, y: Array, out: Array | None = None) -> Array:
    """+0 counts as above -0, where NumPy gives either."""
    if not _has_zeros(x, y):
        return np.maximum(x, y, out=out)
    return np.positive(np.where((x == 0) & (y == 0), x + y, np.maximum(x, y)), out=out)


def minimum(x: Array, y: Array, out: Array | None = None) -> Array:
    if not _has_zeros(x, y):
        return np.minimum(x, y, out=out)
    return np.negative(maximum(-x, -y), out=out)


widen: Unary = _elementwise("widen", ["half", "float"], _convert, 3)
narrow: Unary = _elementwise("narrow", ["float", "half"], _convert, 5)
"""To the nearest half, and from a tie to the even one."""

STAND_INS: dict[tuple[object, str], Binary] = {
    **{
        (plain, "half"): _elementwise(name, ["half"] * 3, plain, 10)
        for plain, name in {np.add: "fadd", np.subtract: "fsub", np.multiply: "fmul", np.divide: "fdiv"}.items()
    },
    **{
        (plain, type): _elementwise(f"{name} {type}", [type] * 3, plain, each, _CALL)
        for plain, name in {maximum: "max", minimum: "min"}.items()
        for type, each in {"half": 10, "float": 1}.items()
    },
}
"""For a function, and the type of its operands."""

_sums: dict[tuple[np.dtype[Any], int], np.ufunc | None] = {}
_heat_of_sums = _Heat()


def row_sums(rows: Array) -> np.ufunc | None:
    """The function that adds each row of a matrix as a tree, and then those sums in turn, if it is worth having.

    Which NaN it gives, of several, is left open.
    """
    key = dtype, width = rows.dtype, rows.shape[-1]
    if rows.strides[-1] != dtype.itemsize or not rows.size:
        return None
    if key in _sums:
        return _sums[key]
    if _heat_of_sums.reaches_limit(2 * _CALL + rows.size * (10 if dtype.itemsize == 2 else 1)):
        _sums[key] = None
        if has_llvm() and 1 < width <= _MOST_WIDTH and not width & width - 1:
            from ascendc_emu.machine.ufuncs import building

            _sums[key] = building.row_sums(dtype, width)
    return _sums.get(key)
