"""The index of series in GM, against a comparison of bytes."""

import random
from types import SimpleNamespace

import numpy as np

from ascendc_emu.checks.races.series import Index, Series
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import SCALAR_WRITE
from tests.checks.oracle import bytes_of

BUFFER = SimpleNamespace(memory=SimpleNamespace(alignment=1))
BYTE = np.dtype(np.uint8)


def series_of(core, first, step, count):
    series = Series((core, SCALAR_WRITE, None, 1), True, first)
    for index in range(1, count):
        assert series.extend((core, SCALAR_WRITE, None, 1 + index), first.moved(index * step))
    return series


def random_box(draw):
    shape = draw.choice([1, 1, 3]), draw.choice([1, 4, 7, 32, 100])
    return Footprint(BUFFER, draw.randrange(20000, 26000), BYTE, shape, (draw.choice([96, 500, 1000, -1000]), 1))


def test_it_finds_every_series_that_shares_a_byte():
    draw, index, filed = random.Random(0), Index(), {}
    for core in range(300):
        series = series_of(core, random_box(draw), draw.choice([4, 32, 500, 1000, -1000, 999]), draw.randint(1, 6))
        index.add(series)
        filed[series] = {byte for each in series.footprints() for byte in bytes_of(each).tolist()}
    for series in list(filed)[::3]:
        index.remove(series)
        del filed[series]
    for _ in range(500):
        footprint = random_box(draw)
        near, wanted = index.near(footprint), bytes_of(footprint).tolist()
        assert len(near) == len(set(near))
        assert {series for series, held in filed.items() if not held.isdisjoint(wanted)} <= set(near) <= set(filed)


def test_it_tells_apart_blocks_that_take_tiles_in_turn():
    index = Index()
    for block in range(1000):
        index.add(series_of(block, Footprint(BUFFER, block * 512, BYTE, (512,)), 1000 * 512, 8))
    assert len(index.near(Footprint(BUFFER, 3500 * 512, BYTE, (512,)))) <= 8
