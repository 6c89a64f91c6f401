"""Loops and blocks that come back to the same instructions give the bytes and the findings of the plain path.

Each program is right, but for at most one fault, which strikes late: when every step has long been remembered.
"""

import random
from unittest import mock

import numpy as np
import pytest

from ascendc_emu.checks.repeats import Repeats
from tests.plain_path import run_both

BLOCKS, PASSES, TILE = 3, 8, 256
LATE = f"if (GetBlockIdx() == {BLOCKS - 1} && i == {PASSES - 2})"

WORK = [
    "Add(t, a, t, n);",
    "Muls(t[64], a, (float)i, 128);",
    "Adds(t, t, 0.5f - i % 2 * 0.5f, n);",
    "Max(t, t, a[i % 2 * 64], 64, 3, BinaryRepeatParams{1, 1, 1, 8, 8, 0});",
    "{ uint64_t bits[2] = {0xFFull << i % 2 * 8 | 0xFF, 0}; Sub(t, t, a, bits, 2, BinaryRepeatParams{1, 1, 1, 8, 8, 8}); }",
    "SetVectorMask<float>(24 + i % 2 * 8); Abs<float, false>(t, t, MASK_PLACEHOLDER, 3, UnaryRepeatParams{1, 1, 8, 8}); ResetMask();",
    "SetMaskCount(); Mul(t, a, a, 70, 1, BinaryRepeatParams{1, 1, 1, 8, 8, 8}); SetMaskNorm(); ResetMask();",
    "Duplicate(t[128], 1.0f * i, 40, 2, 1, 8);",
    "Cast(h, t, RoundMode::CAST_RINT, n); Mul(h, h, h, n); Cast(t, h, RoundMode::CAST_NONE, n);",
    "ReduceMax(s, a, w, n, false); Adds(t, t, -s.GetValue(0), n);",
    "ReduceSum(s, a, w, n); t.SetValue(i % 2, s.GetValue(0));",
    "ReduceMin(s, a, w, 64, 3, 8, true); t.SetValue(9, s.GetValue(0));",
    "WholeReduceSum(s, a, 64, 3, 1, 1, 8); Add(t, t, s, 3);",
    "WholeReduceMax(s, t, 40, 3, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE); Add(t, t, s, 3);",
    "BlockReduceMax(s, a, 1, 64, 1, 1, 8); Brcb(t[64], s, 1, BrcbRepeatParams{1, 8});",
    "if (a.GetValue(i % 2) > 0) t.SetValue(5, 2.0f);",
]
FAULTS = {
    "none": ("work", ""),
    "a write under a copy": ("stored", "Duplicate(b, 7.0f, n);"),
    "a read before its copy": ("loaded", "Add(t, a, t, n);"),
    "a use after free": ("freed", "Add(t, a, t, n);"),
    "a raw read": ("work", "t.SetValue(0, ((__ubuf__ float*)t.GetPhyAddr())[1]);"),
    "unwritten data": ("work", "Adds(t, never, 1.0f, 64);"),
    "an unwritten scalar": ("freed", "{ float unset; t.SetValue(5, unset); }"),
    "an unwritten operand": ("begun", "gain = never.GetValue(0);"),
    "a read outside GM": ("begun", "from = 1 << 20;"),
    "a store on another block's": ("begun", "to = 0;"),
    "a store on an input": ("stored", "DataCopy(xs, b, 64);"),
    "a scalar store on an input": ("begun", "xs.SetValue(from + TILE, 1.0f);"),
    "a hole": ("begun", "to -= TILE;"),
    "a mode left on": ("begun", "SetAtomicAdd<float>();"),
    "another mask mode": ("begun", "SetMaskCount();"),
    "no flag": ("begun", "waits = false;"),
}


def kernel(draw, fault):
    place, statement = FAULTS[fault]

    def at(name):
        return f"{LATE} {statement}" if name == place and statement else ""

    def work():
        return "\n".join(draw.sample(WORK, 4))

    load = draw.choice(
        [
            "DataCopy(a, xs[from], TILE);",
            "DataCopy(a, xs[from], DataCopyParams{2, TILE / 16, 1, 0});",
            "DataCopyPad(a, xs[from + 1], DataCopyExtParams{2, TILE * 2 - 4, 8, 0, 0}, DataCopyPadExtParams<float>{true, 0, 1, (float)i});",
        ]
    )
    store = draw.choice(
        ["DataCopy(ys[to], b, TILE);", "DataCopyPad(ys[to], b, DataCopyExtParams{2, TILE * 2, 0, 0, 0});"]
    )
    return f"""#include "kernel_operator.h"
    using namespace AscendC;
    constexpr int TILE = {TILE};
    __global__ __vector__ void k(__gm__ float* x, __gm__ float* y) {{
        GlobalTensor<float> xs, ys; xs.SetGlobalBuffer(x); ys.SetGlobalBuffer(y);
        TPipe pipe; TQue<TPosition::VECIN, 2> in; TQue<TPosition::VECOUT, 2> out; TBuf<> rest;
        pipe.InitBuffer(in, {draw.choice([1, 2])}, TILE * 4); pipe.InitBuffer(out, 2, TILE * 4); pipe.InitBuffer(rest, TILE * 24);
        auto t = rest.Get<float>(), s = t[TILE], w = s[TILE], never = w[TILE], side = never[TILE];
        auto h = side[TILE].ReinterpretCast<half>();
        for (int i = 0; i < {PASSES}; i++) {{
            int from = (GetBlockIdx() * {PASSES} + i) * TILE, to = from, n = TILE - i % {draw.choice([1, 2])} * 30;
            float gain = 2; bool waits = true;
            {at("begun")}
            auto a = in.AllocTensor<float>();
            {load}
            {at("loaded")}
            in.EnQue(a); a = in.DeQue<float>();
            Muls(t, a, gain, TILE); Add(t, a, t, n);
            {work()}
            {at("work")}
            {work()}
            in.FreeTensor(a);
            {at("freed")}
            SetFlag<HardEvent::V_MTE2>(4); WaitFlag<HardEvent::V_MTE2>(4);
            DataCopy(side, xs, 64);
            if (waits) {{ SetFlag<HardEvent::MTE2_V>(4); WaitFlag<HardEvent::MTE2_V>(4); }}
            Add(t, t, side, 64);
            auto b = out.AllocTensor<float>();
            Duplicate(b, 7.0f, n); Adds(b, t, 1.0f, TILE);
            out.EnQue(b); b = out.DeQue<float>();
            {store}
            {at("stored")}
            out.FreeTensor(b);
        }}
    }}"""


@pytest.mark.parametrize(("seed", "fault"), list(enumerate([*FAULTS, "none", "none"])))
def test_random_kernels(tmp_path, seed, fault):
    count = BLOCKS * PASSES * TILE
    x = np.random.default_rng(seed).uniform(-1, 1, count + 2 * TILE).astype(np.float32)
    bound = {"inputs": {"x": x}, "outputs": {"y": f":float32:{count}"}}
    with mock.patch.object(Repeats, "_resume", autospec=True, side_effect=Repeats._resume) as resume:
        result = run_both(tmp_path, kernel(random.Random(seed), fault), blocks=BLOCKS, **bound)
    assert resume.call_count > 20
    if fault == "none":
        result.clean()
    elif fault != "another mask mode":
        assert [each for each in result.diagnostics if each.severity != "note"]
