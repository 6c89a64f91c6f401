"""Scratch space, and calls that the device or its compiler would not take."""

import numpy as np
import pytest

from tests.support import run_source


def run(folder, lines, spare=4096, arch="2201"):
    source = f"""#include "kernel_operator.h"
    using namespace AscendC;
    __global__ __vector__ void kernel(GM_ADDR out) {{
        TPipe pipe; TBuf<> a, b, c, rest; GlobalTensor<float> gm; gm.SetGlobalBuffer((__gm__ float*)out);
        pipe.InitBuffer(a, 1024); pipe.InitBuffer(b, 1024); pipe.InitBuffer(c, 1024);
        pipe.InitBuffer(rest, {(192 if arch == "2201" else 248) * 1024 - 3072 - spare});
        auto x = a.Get<float>(), y = b.Get<float>(); auto tmp = c.Get<uint8_t>();
        Duplicate(x, 0.5f, 256); Duplicate(y, 0.0f, 256);
        {lines}
        PipeBarrier<PIPE_ALL>(); DataCopy(gm, y, 256);
    }}"""
    return run_source(folder, source, target=arch, outputs={"out": ":float32:256"})


def test_a_full_ub_leaves_no_scratch_space(tmp_path):
    result = run(tmp_path, "Tanh(y, x, 256);", spare=0)
    assert (result.status, result.codes) == ("fault", ["bounds-scratch"])
    assert "needs 256 bytes" in result.report and "left 0 of the UB" in result.report


@pytest.mark.parametrize(
    ("call", "spare", "arch"),
    [("(y, x, 256)", 4096, "2201"), ("(y, x, tmp, 256)", 0, "2201"), ("(y, x, 256)", 0, "3510")],
)
def test_any_scratch_space_will_do_and_registers_need_none(tmp_path, call, spare, arch):
    np.testing.assert_allclose(run(tmp_path, f"Tanh{call};", spare, arch).clean().outputs["out"], np.tanh(0.5), 1e-6)


@pytest.mark.parametrize(
    "lines",
    [
        "auto kept = c.Get<float>(); Duplicate(kept, 0.5f, 256); Tanh(y, x, tmp, 256); Adds(y, kept, 0.0f, 256);",
        "Sin<float, true>(y, x, 256); Adds(y, x, 0.0f, 256);",
    ],
)
def test_the_temporary_buffer_and_a_reused_source_are_destroyed(tmp_path, lines):
    assert not (run(tmp_path, lines).outputs["out"] == 0.5).any()


@pytest.mark.parametrize(
    ("lines", "status", "code"),
    [
        ("tmp.SetSize(128); Tanh(y, x, tmp, 256);", "ok", "param-scratch"),
        ("Sigmoid(y, x, a.Get<uint8_t>(), 256);", "ok", "param-scratch"),
        ("SoftMax<float>(y, x, tmp, SoftMaxTiling(), {1, 256, 1, 256});", "fault", "bounds-scratch"),
        ("Tanh(y, x, 257);", "fault", "bounds-tensor"),
        ("Silu(x, x, 256);", "fault", "param-overlap"),
        ("SwiGLU(y, y, x, 1.0f);", "fault", "param-overlap"),
        ("Tanh(x, x);", "ok", "param-overlap"),
        ("SoftMax<float>(y, x, SoftMaxTiling(), {2, 12, 2, 12});", "fault", "param-range"),
        ("SoftMax<float>(y, x, SoftMaxTiling{2, 16}, {2, 16, 2, 16});", "fault", "param-range"),
        ("SoftMax<float>(y, x, SoftMaxTiling());", "fault", "param-range"),
        ("LayerNormTiling t; LayerNorm(y, y, y, x, x, x, 0.1f, t);", "fault", "param-range"),
        ("uint32_t d[] = {2, 8}, s[] = {2, 3}; Broadcast<float, 2, 1>(y, x, d, s);", "fault", "param-range"),
        ("Tanh(b.Get<int32_t>(), a.Get<int32_t>(), 8);", "compile-error", "compile-api-constraint"),
        ("Sigmoid(b.Get<bfloat16_t>(), a.Get<bfloat16_t>(), 8);", "compile-error", "compile-api-constraint"),
        ("Hccl<> hccl;", "unsupported", "unsupported-api"),
    ],
)
def test_findings(tmp_path, lines, status, code):
    result = run(tmp_path, lines)
    assert (result.status, result.codes) == (status, [code])


def test_fill_stages_its_value_in_the_free_ub(tmp_path):
    lines = "Fill(gm, 256, 3.0f); PipeBarrier<PIPE_ALL>(); DataCopy(y, gm, 256);"
    assert (run(tmp_path, lines).clean().outputs["out"] == 3).all()
    assert run(tmp_path, lines, spare=0).codes == ["bounds-scratch"]
