"""The special functions that NumPy lacks."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ascendc_emu.machine.footprints import Array


def _each(function: Callable[[float], float], x: Array) -> Array:
    return np.fromiter(map(function, x.tolist()), np.float64, len(x))


def erf(x: Array) -> Array:
    return _each(math.erf, x)


def erfc(x: Array) -> Array:
    return _each(math.erfc, x)


def _is_pole(x: Array) -> Array:
    poles: Array = (x <= 0) & (x == np.floor(x))
    return poles


def lgamma(x: Array) -> Array:
    poles = _is_pole(x)
    return np.where(poles, np.inf, _each(math.lgamma, np.where(poles, 1, x)))


def digamma(x: Array) -> Array:
    """Reflects to x >= 1/2, climbs by 10 with the recurrence, and sums the asymptotic series there."""
    reflected = x < 0.5
    z = np.where(reflected, 1 - x, x)
    y = z + 10
    w = 1 / (y * y)
    series = np.log(y) - 0.5 / y - w * (1 / 12 - w * (1 / 120 - w * (1 / 252 - w / 240)))
    result = series - sum(1 / (z + step) for step in range(10)) - np.where(reflected, np.pi / np.tan(np.pi * x), 0)
    return np.where(_is_pole(x), np.where(x == 0, -1 / x, np.nan), result)
