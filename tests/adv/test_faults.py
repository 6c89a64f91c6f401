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
        ("tmp.SetSize(96); Tanh(y, x, tmp, 256);", "fault", "bounds-scratch"),
        ("tmp.SetSize(480); Asin(y, x, tmp, 256);", "fault", "bounds-scratch"),
        ("Sigmoid(y, x, a.Get<uint8_t>(), 256);", "ok", "param-scratch"),
        ("Sigmoid(y, x, b.Get<uint8_t>(), 256);", "fault", "param-scratch"),
        ("Erf(y, x, a.Get<uint8_t>(), 256);", "fault", "param-scratch"),
        ("Asin(x, x, 256);", "fault", "param-overlap"),
        ("Sin<float, true>(x, x, 256);", "fault", "param-overlap"),
        ("Power(y, x, y, 256);", "fault", "param-overlap"),
        ("Duplicate(x, 1e6f, 8); Tan(y, x, 256);", "fault", "param-domain"),
        ("Duplicate(x, 1e6f, 8); Asinh(y, x, 256);", "ok", "param-domain"),
        ("uint32_t s[] = {2, 8}; ReduceAny<float, Pattern::Reduce::AR>(y, x, s, true);", "ok", "param-domain"),
        ("tmp.SetSize(256); SoftMax<float>(y, x, tmp, SoftMaxTiling(), {1, 256, 1, 256});", "fault", "bounds-scratch"),
        ("Tanh(c.Get<float>()[8], x, 256);", "fault", "bounds-tensor"),
        ("Silu(x, x, 256);", "fault", "param-overlap"),
        ("Silu(LocalTensor<float>(TPosition::A1, 0, 8), x, 8);", "fault", "param-position"),
        ("SwiGLU(y, y, x, 1.0f);", "fault", "param-overlap"),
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


@pytest.mark.parametrize(
    ("lines", "arch"),
    [
        ("Tanh(x, x); Sin(x, x); Sigmoid(x, x); Floor(x, x, 256);", "2201"),
        (
            "auto padded = c.Get<float>(); Duplicate(padded, 0.0f, 8); Muls(padded, padded, 1e30f, 64); Sin(x, padded, 64);",
            "2201",
        ),
    ],
)
def test_what_the_device_gets_right_is_quiet(tmp_path, lines, arch):
    run(tmp_path, lines, arch=arch).clean()


def test_fmod_loses_the_remainder_where_a_float_cannot_hold_the_quotient(tmp_path):
    x, y = np.float32(1e12), np.float32(1.7)
    result = run(tmp_path, "auto z = c.Get<float>(); Duplicate(x, 1e12f, 256); Duplicate(z, 1.7f, 256); Fmod(y, x, z);")
    assert (result.clean().outputs["out"] == x - np.trunc(x / y) * y).all()


def test_fill_stages_its_value_in_the_free_ub(tmp_path):
    lines = "Fill(gm, 256, 3.0f); PipeBarrier<PIPE_ALL>(); DataCopy(y, gm, 256);"
    assert (run(tmp_path, lines).clean().outputs["out"] == 3).all()
    assert run(tmp_path, lines, spare=0).codes == ["bounds-scratch"]


@pytest.mark.parametrize(
    ("prepare", "dropped"), [("DropOutBitModeInit(tmp);", 0), ("DropOutBitModeInit();", 0), ("", 1)]
)
def test_a_prepared_drop_out_fills_from_the_comparison_register(tmp_path, prepare, dropped):
    lines = f"""SetCmpMask(x); {prepare} Duplicate(tmp.ReinterpretCast<uint16_t>()[256], uint16_t(0x0F0F), 16);
    DropOut<float, true, DROPOUT_MODE_BIT_ALIGN>(y, x, tmp[512], tmp, 0.25f, {{1, 256, 32}});"""
    np.testing.assert_array_equal(run(tmp_path, lines).clean().outputs["out"], np.tile([2] * 4 + [2 * dropped] * 4, 32))


def test_a_mask_of_halves_counts_by_its_bits(tmp_path):
    lines = """auto mask = tmp.ReinterpretCast<half>()[256]; Duplicate(mask, half(-0.0f), 256); Duplicate(mask, half(0), 16);
    SelectWithBytesMask(y, x, 3.0f, mask, rest.Get<uint8_t>(), {1, 256, 256});"""
    np.testing.assert_array_equal(run(tmp_path, lines).clean().outputs["out"], [0.5] * 16 + [3] * 240)


def test_the_inner_functions_that_operators_call(tmp_path):
    lines = """auto from = (__ubuf__ float*)x.GetPhyAddr(), to = (__ubuf__ float*)y.GetPhyAddr();
    DuplicateImpl(from, 1.5f, 128); CastImpl(from, from, RoundMode::CAST_CEIL, 64);
    BlockReduceSumIntrinsicsImpl(to, from, 3, 1, 1, 8);"""
    np.testing.assert_array_equal(run(tmp_path, lines).clean().outputs["out"][:25], [16] * 8 + [12] * 8 + [4] * 8 + [0])
