"""AscendC::Std."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ascendc_emu.library.binding import Bindings

bindings = Bindings()


@bindings.plain("sqrt")
def square_root(value: Any) -> Any:
    return math.isqrt(max(value, 0)) if isinstance(value, int) else np.sqrt(value)
