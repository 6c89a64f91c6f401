"""Compares an output with its golden values."""

from __future__ import annotations

import numpy as np

from ascendc_emu.diagnostics import Diagnostic
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.machine.footprints import Array

TOLERANCES = {"float16": 1e-3, "bfloat16": 8e-3, "float32": 1e-4, "float64": 1e-9}
"""Both the relative and the absolute one. Other dtypes must match exactly."""


def compare(name: str, actual: Array | None, golden: Array, options: Options, outcome: Outcome) -> None:
    problem = "was not written" if actual is None else _difference(actual, golden, options)
    if problem:
        outcome.reporter.add(Diagnostic("error", "golden-mismatch", f"{name} {problem}"))
    else:
        outcome.summary.append(f"{name} matches its golden values")


def _difference(actual: Array, golden: Array, options: Options) -> str:
    if actual.size != golden.size:
        return f"has {actual.size} elements, but its golden values have {golden.size}"
    default = TOLERANCES.get(actual.dtype.name, 0.0)
    rtol, atol = (default if each is None else each for each in (options.rtol, options.atol))
    actual, golden = actual.ravel(), golden.ravel()
    if rtol or atol:
        close = np.isclose(actual.astype(np.float64), golden.astype(np.float64), rtol, atol, equal_nan=True)
    else:
        close = actual == golden
    wrong = np.flatnonzero(~close)
    if not wrong.size:
        return ""
    first = wrong[0]
    return f"differs in {wrong.size} of {actual.size} elements; the first is [{first}]: {actual[first]}, expected {golden[first]}"
