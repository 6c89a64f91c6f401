"""AscendC::Std."""

from __future__ import annotations

import math

import numpy as np

from ascendc_emu.library.binding import Bindings, Call

bindings = Bindings()


@bindings.with_call("sqrt")
def square_root(call: Call, value: int | np.float32) -> int | np.float32:
    if value < 0:
        call.report("warning", "param-range", f"Std::sqrt of {value} has no meaning", hint="give it no negative number")
    return math.isqrt(max(value, 0)) if isinstance(value, int) else np.sqrt(value)
