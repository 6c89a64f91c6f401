"""The fast passes over long arrays of halves, against NumPy's conversions of one element at a time."""

import numpy as np
import pytest

from ascendc_emu.machine import halves
from tests.support import run_source

EVERY = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
FINITE = EVERY[np.isfinite(EVERY)]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize("values", [FINITE, EVERY, FINITE.reshape(-1, 128)[:, :64]])
def test_every_half_widens(values):
    out = np.empty(values.shape, np.float32)
    halves.widen(values, out)
    assert out.tobytes() == values.astype(np.float32).tobytes()


def test_the_floats_around_every_half_and_every_tie_narrow():
    sizes = FINITE[: len(FINITE) // 2].astype(np.float32)
    ties = (sizes + np.append(sizes[1:], np.float32(65536))) / 2
    for centres in sizes, ties, ties[:-1], np.append(sizes, np.float32([np.inf, 1e30])):
        for nudge in -1, 0, 1:
            for sign in 1, -1:
                values = np.maximum(centres.view(np.int32) + nudge, 0).view(np.float32) * sign
                out = np.empty(len(values), np.float16)
                halves.narrow(values, out)
                assert out.tobytes() == values.astype(np.float16).tobytes()


@pytest.mark.parametrize("operation", [np.add, np.subtract, np.multiply])
def test_arithmetic_is_that_of_numpy(operation):
    draw, kernel = np.random.default_rng(0), halves.OPERATIONS[operation]
    for values in FINITE[np.abs(FINITE) < 255], FINITE[np.abs(FINITE) < 32768], FINITE, EVERY:
        for _ in range(5):
            for other in draw.permutation(values), draw.choice(values), values:
                in_place = values.copy()
                kernel(in_place, other, out=in_place)
                assert in_place.tobytes() == operation(values, other).tobytes()


def test_a_kernel_with_long_tiles(tmp_path):
    x = FINITE[np.abs(FINITE) < 100][::5][:8192]
    source = """
    #include "kernel_operator.h"
    using namespace AscendC;
    __global__ __vector__ void k(GM_ADDR x, GM_ADDR z) {
        GlobalTensor<half> xs, zs;
        xs.SetGlobalBuffer((__gm__ half*)x);
        zs.SetGlobalBuffer((__gm__ half*)z);
        LocalTensor<half> a(TPosition::VECCALC, 0, 8192);
        LocalTensor<float> wide(TPosition::VECCALC, 16384, 8192);
        DataCopy(a, xs, 8192);
        PipeBarrier<PIPE_ALL>();
        Mul(a, a, a, 8192);
        Adds(a, a, half(0.3), 8192);
        Cast(wide, a, RoundMode::CAST_NONE, 8192);
        Muls(wide, wide, 0.7f, 8192);
        Cast(a, wide, RoundMode::CAST_RINT, 8192);
        PipeBarrier<PIPE_ALL>();
        DataCopy(zs, a, 8192);
    }"""
    result = run_source(tmp_path, source, inputs={"x": x}, outputs={"z": ":float16:8192"}).clean()
    expected = ((x * x + np.float16(0.3)).astype(np.float32) * np.float32(0.7)).astype(np.float16)
    assert result.outputs["z"].tobytes() == expected.tobytes()
