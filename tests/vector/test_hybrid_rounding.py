"""CAST_HYBRID, with values worked out from the rule on the page of Reg::Cast."""

import numpy as np
import pytest

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.machine import formats


@pytest.mark.parametrize(
    ("dtype", "value", "expected"),
    [
        (np.float32, 1.0625, 1.125),  # Near 1, a tie goes away from zero.
        (np.float32, -17.0, -20.0),  # The threshold is 0.
        (np.float32, 19 - 2.0**-19, 16.0),  # The threshold is the largest.
        (np.float32, 2.0**-24, 0.0),
        (np.float32, 0.0, 0.0),
        (np.float16, 16.0, 16.0),
        (np.float16, 17.0, 20.0),  # A quarter of a step, against a threshold of one quarter.
        (np.float16, 18 + 2.0**-6, 16.0),  # Two quarters, against three.
    ],
)
def test_hybrid_rounding(dtype, value, expected):
    format = formats.find("hifloat8_t")
    codes = rounding.convert(np.array([value], dtype), format, rounding.HYBRID)
    assert rounding.decode(codes, format)[0] == expected
