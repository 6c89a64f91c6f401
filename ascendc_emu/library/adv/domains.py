"""The inputs for which a function's result is valid. Outside them the formula here would hide what the device gives."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Severity
from ascendc_emu.library.binding import Call
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.memory import WRITTEN


class Domain(NamedTuple):
    """Both are magnitudes."""

    documented: float
    right: float
    """Up to here the result is right all the same."""
    remedy: str


_LARGEST_HALF = 65504.0
_ANGLES = Domain(_LARGEST_HALF, _LARGEST_HALF, "reduce the angles modulo 2 pi first")
_SQUARED = Domain(_LARGEST_HALF, math.sqrt(np.finfo(np.float32).max), "for large x use Ln(2 x)")
DOMAINS = {"Sin": _ANGLES, "Cos": _ANGLES, "Tan": _ANGLES, "Acosh": _SQUARED, "Asinh": _SQUARED}
THROUGH_INT32 = Domain(2.0**31, 2.0**31, "a float this large is whole already, so Select it")
"""Of the functions that round, where Cast cannot round a float to a float."""


class Interval(NamedTuple):
    """Values for which alone a page vouches."""

    text: str
    excludes: Callable[[Array], Array]
    severity: Severity = "warning"


def within(bound: float) -> Interval:
    return Interval(f"in [-{bound}, {bound}]", lambda x: np.abs(x.astype(np.float64)) > bound)


INT32_RANGE = within(2**31 - 1)
ZERO_PADDING = Interval("of 0 in the padding of a row", lambda x: x != 0, "note")
INTERVALS = {
    "Acos": within(1),
    "Asin": within(1),
    "Acosh": Interval("of at least 1", lambda x: x < 1),
    "Atanh": Interval(
        "of a magnitude from 0.001 to 0.99", lambda x: (np.abs(x) > 0.9905) | ((np.abs(x) < 0.001) & (x != 0))
    ),
}
LIMITED = {"Fmod": INT32_RANGE, "Power": INT32_RANGE}
"""Where the library is limited. That of Power is for the exponent."""


def expect(call: Call, interval: Interval, source: Footprint) -> None:
    outside = interval.excludes(source.array)
    if outside.any() and len(values := written_values(source, outside)):
        message = f"{call.name} is documented only for values {interval.text}; it is given {float(values[0]):g}"
        call.report(interval.severity, "param-domain", message)


def written_values(source: Footprint, chosen: Array) -> Array:
    """The chosen elements, less those of padding that was never written, on which programs commonly compute too."""
    shadow = source.memory.shadow
    if shadow is not None and shadow.marks is not None:
        chosen = chosen & (source.gather(np.asarray(shadow.marks)) == WRITTEN).all(-1)
    values: Array = source.array[chosen]
    return values


def check(call: Call, domain: Domain, source: Footprint) -> None:
    magnitudes = np.abs(source.array)
    outside = magnitudes > domain.documented
    if domain is not _SQUARED:  # There an infinity gives NaN, and not the infinity that it should.
        outside &= np.isfinite(magnitudes)
    if outside.any() and len(values := written_values(source, outside)):
        worst = float(values[np.abs(values).argmax()])
        message = f"{call.name} is given {worst:g}, outside [-{domain.documented:.0f}, {domain.documented:.0f}]"
        if abs(worst) > domain.right:
            call.report("error", "param-domain", f"{message}, where its result is wrong", hint=domain.remedy)
        else:
            call.report("warning", "param-domain", message, hint=domain.remedy)
