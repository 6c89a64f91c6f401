"""Sets of bytes, through each of their three forms, against a Python set."""

import random

import pytest

from ascendc_emu.checks.byte_sets import ByteSet
from ascendc_emu.machine.footprints import Footprint
from tests.checks.oracle import bytes_of
from tests.checks.test_series import BUFFER, BYTE


@pytest.mark.parametrize("seed", range(10))
def test_it_knows_exactly_which_bytes_it_has(seed):
    draw, held, marks = random.Random(seed), set(), ByteSet(40001)
    for unit, most_rows in (32, 1), (32, 3), (1, 3):
        for _ in range(60):
            shape = draw.randint(1, most_rows), draw.randint(1, 3) * unit
            strides = draw.choice([None, (draw.choice([4, 9, -5]) * unit, 1)])
            footprint = Footprint(BUFFER, draw.randrange(1000, 39000) // unit * unit, BYTE, shape, strides)
            places = bytes_of(footprint).tolist()
            assert marks.add(footprint) == (not held.isdisjoint(places))
            assert marks.meets(footprint)
            held.update(places)
    assert {at for at in range(0, 40001, 7) if marks.meets(Footprint(BUFFER, at, BYTE, (1,)))} == {
        at for at in held if at % 7 == 0
    }
