"""The compiled functions of arrays, against NumPy's conversions of one element at a time."""

import numpy as np
import pytest

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.quick_casts import quick_cast
from ascendc_emu.machine import formats, ufuncs
from tests.support import run_source

building = pytest.importorskip("ascendc_emu.machine.ufuncs.building")

EVERY = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
FINITE = EVERY[np.isfinite(EVERY)]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def built(name, types, plain):
    found = building.elementwise(name, types, plain)
    assert found
    return found


def convert(values, out):
    out[...] = values


@pytest.mark.parametrize("values", [EVERY, EVERY[3::7], FINITE.reshape(-1, 128)[:, :67]])
def test_every_half_widens(values):
    out = np.empty(values.shape, np.float32)
    built("widen", ["half", "float"], convert)(values, out)
    assert out.tobytes() == values.astype(np.float32).tobytes()


def test_the_floats_around_every_half_and_every_tie_narrow():
    narrow = built("narrow", ["float", "half"], convert)
    sizes = FINITE[: len(FINITE) // 2].astype(np.float32)
    ties = (sizes + np.append(sizes[1:], np.float32(65536))) / 2
    for centres in sizes, ties, ties[:-1], np.float32([np.inf, 1e30]), EVERY.astype(np.float32):
        for nudge in -1, 0, 1:
            for sign in 1, -1:
                values = np.maximum(centres.view(np.int32) + nudge, 0).view(np.float32) * sign
                out = np.empty(len(values), np.float16)
                narrow(values, out)
                assert out.tobytes() == values.astype(np.float16).tobytes()


@pytest.mark.parametrize(
    ("name", "type", "plain"),
    [
        *zip(
            ("fadd", "fsub", "fmul", "fdiv"), ["half"] * 4, (np.add, np.subtract, np.multiply, np.divide), strict=True
        ),
        *((f"max {type}", type, ufuncs.maximum) for type in ("half", "float")),
        *((f"min {type}", type, ufuncs.minimum) for type in ("half", "float")),
    ],
)
def test_arithmetic_is_that_of_numpy(name, type, plain):
    draw, ufunc = np.random.default_rng(0), built(name, [type] * 3, plain)
    every = EVERY.astype(np.float16 if type == "half" else np.float32)
    for values in every, every[5::3], every[:13]:
        for other in draw.permutation(values), draw.choice(values), values, -values:
            in_place = values.copy()
            ufunc(in_place, other, out=in_place)
            assert in_place.tobytes() == plain(values, other).tobytes()


@pytest.mark.parametrize(("dtype", "width"), [("f4", 64), ("f4", 8), ("f4", 2), ("f2", 128), ("f2", 16)])
def test_rows_are_added_as_trees_and_then_in_turn(dtype, width):
    values = np.random.default_rng(0).uniform(-9, 9, (3, 10, 2 * width)).astype(dtype)[:, ::2, :width]
    values[0] = -0.0
    sums = values
    while sums.shape[-1] > 1:
        sums = sums[..., ::2] + sums[..., 1::2]
    expected = np.add.accumulate(sums[..., 0], 1)[:, -1]
    assert building.row_sums(np.dtype(dtype), width)(values).tobytes() == expected.tobytes()


def test_a_kernel_whose_functions_are_hot(tmp_path, monkeypatch):
    monkeypatch.setattr(ufuncs, "LOADING", 0)
    monkeypatch.setattr(ufuncs, "COMPILING", 0)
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
        for (int pass = 0; pass < 2; pass++) {
            DataCopy(a, xs, 8192);
            PipeBarrier<PIPE_ALL>();
            Mul(a, a, a, 8192);
            Adds(a, a, half(0.3), 8192);
            Cast(wide, a, RoundMode::CAST_NONE, 8192);
            Muls(wide, wide, 0.7f, 8192);
            Cast(a, wide, RoundMode::CAST_RINT, 8192);
            PipeBarrier<PIPE_ALL>();
        }
        DataCopy(zs, a, 8192);
    }"""
    result = run_source(tmp_path, source, inputs={"x": x}, outputs={"z": ":float16:8192"}).clean()
    expected = ((x * x + np.float16(0.3)).astype(np.float32) * np.float32(0.7)).astype(np.float16)
    assert result.outputs["z"].tobytes() == expected.tobytes()


@pytest.mark.parametrize("source", ["half", "float", "bfloat16_t", "int16_t", "int32_t"])
@pytest.mark.parametrize("result", ["half", "float", "bfloat16_t", "int8_t", "uint8_t", "int32_t"])
def test_quick_casts_agree_with_the_general_one(source, result):
    source, result = formats.find(source), formats.find(result)
    ties = (np.arange(1 << 20, dtype=np.uint32)[::3] << 12)[:, None] + np.uint32([0, 1, 0xFFF])
    values = (ties.ravel()[::11] if source.bits == 32 else EVERY).view(source.dtype)
    values = values[values == values]
    for mode in range(rounding.ODD + 1):
        for part in values, values[abs(values) < 100], values[(values >= 0) & (values < 2e9)]:
            quick, out = quick_cast(result, source, mode), np.empty(len(part), result.dtype)
            if quick and not quick(part, out):
                assert out.tobytes() == rounding.convert(part, result, mode).tobytes()
