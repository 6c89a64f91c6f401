"""What the checks say of vector functions, and where they keep quiet."""

import numpy as np
import pytest

from tests.support import run_source

KERNEL = """#include "kernel_operator.h"
using namespace AscendC; using namespace AscendC::MicroAPI;
__simd_vf__ void function(__ubuf__ float* in, __ubuf__ float* out) {{
    RegTensor<float> a, b; uint32_t n = 16; MaskReg all = CreateMask<float>(), tail = UpdateMask<float>(n);
    {body};
}}
__global__ __vector__ void run(__gm__ float* x, __gm__ float* y) {{
    GlobalTensor<float> xs, ys; xs.SetGlobalBuffer(x); ys.SetGlobalBuffer(y);
    LocalTensor<float> input(TPosition::VECCALC, 0, 16), next(TPosition::VECCALC, 64, 16), output(TPosition::VECCALC, 1024, 64);
    auto in = (__local_mem__ float*)input.GetPhyAddr(), out = (__local_mem__ float*)output.GetPhyAddr();
    DataCopy(input, xs, 16); {before}
    DataCopy(next, xs, 16);
    {call};
    SetFlag<HardEvent::V_MTE3>(0); WaitFlag<HardEvent::V_MTE3>(0); DataCopy(ys, output, 16); PipeBarrier<PIPE_ALL>();
}}"""
BODY_LINE = 5
X = np.arange(16, dtype=np.float32)
COPY = "LoadAlign(a, in); StoreAlign(out, a, tail)"


@pytest.fixture
def run(tmp_path):
    def run(
        body,
        before="SetFlag<HardEvent::MTE2_V>(0); WaitFlag<HardEvent::MTE2_V>(0);",
        call="asc_vf_call<function>(in, out)",
    ):
        source = KERNEL.format(body=body, before=before, call=call)
        return run_source(tmp_path, source, target="3510", inputs={"x": X}, outputs={"y": ":float32:16"})

    return run


@pytest.mark.parametrize(
    "body, expected",
    [
        (COPY, X),
        ("LoadAlign(a, in); Adds(a, a, 1, all); StoreAlign(out, a, tail)", X + 1),
        ("LoadAlign(a, in); ReduceSum(a, a, tail); Duplicate(a, a, all); StoreAlign(out, a, all)", 0 * X + X.sum()),
        ("Duplicate(a, in[3]); StoreAlign(out, a, all)", 0 * X + 3),
        ("LoadAlign(a, in); Store(out, a, 16)", X),
        ("n = 16; MaskReg m = plt_b32(n, POST_UPDATE); LoadAlign(a, in); StoreAlign(out, a, m)", X),
        ("RegTensor<int> i; Xor(i, i, i, all); StoreAlign(out, (RegTensor<float>&)i, all)", 0 * X),
        (
            "MaskReg m; Arange(a, 0); Select(a, a, b, tail); Compares<float, CMPMODE::GT>(m, a, 3, all);"
            "And(m, m, tail, all); Abs(a, a, m); StoreAlign(out, a, all)",
            X * (X > 3),
        ),
    ],
)
def test_lanes_past_a_tail_may_be_unwritten_or_in_flight(run, body, expected):
    assert np.array_equal(run(body).clean().outputs["y"], expected)


@pytest.mark.parametrize(
    "call", ["VF_CALL<function>(in, out)", "__VEC_SCOPE__ { function(in, out); }", "function(in, out)"]
)
def test_every_way_in_runs_scalar_reads_on_pipe_v(run, call):
    assert np.array_equal(
        run("Duplicate(a, in[3]); StoreAlign(out, a, all)", call=call).clean().outputs["y"], 0 * X + 3
    )


def test_a_missing_flag_is_reported_at_the_load(run):
    (found,) = run(COPY, before="").diagnostics
    assert (found.code, found.location.line) == ("race-read-after-write", BODY_LINE)


@pytest.mark.parametrize(
    "body, code",
    [
        ("LoadAlign(a, in); Reduce(a, a, all); Store(out, a, 16)", "race-read-after-write"),
        ("LoadAlign(a, in + 128); Exp(a, a, all); StoreAlign(out, a, tail)", "uninit-store"),
        ("LoadAlign(a, in); UnalignReg u; StoreUnAlign(out, a, u, 15)", "uninit-store"),
        ("LoadAlign(a, in + 1); StoreAlign(out, a, tail)", "align-operand"),
        ("Arange(a, 0); StoreAlign(out + 65536, a, all)", "bounds-tensor"),
        ("RegTensor<uint32_t> i; Duplicate(i, 1 << 20); Gather(a, in, i, all)", "bounds-memory"),
        ("RegTensor<uint32_t> i; LoadAlign(i, (__ubuf__ uint32_t*)in + 128); Gather(a, in, i, all)", "uninit-address"),
        ("Adds(a, b, 1, all); StoreAlign(out, a, tail)", "uninit-store"),
        ("float unset; Duplicate(a, unset); StoreAlign(out, a, tail)", "uninit-store"),
        ("MaskReg m; Duplicate(a, 1, m); StoreAlign(out, a, tail)", "uninit-branch"),
        (
            "MaskReg m; Compares(m, b, 0, all); Not(m, m, all); Duplicate(a, 1, m); StoreAlign(out, a, tail)",
            "uninit-store",
        ),
        (
            "RegTensor<uint32_t> i; Duplicate(i, 3); Arange(a, 0); StoreAlign(out, a, all); Scatter(out, a, i, tail)",
            "uninit-store",
        ),
        ("AddrReg r; LoadAlign(a, in, r); StoreAlign(out, a, tail)", "uninit-address"),
        ("Arange(a, 0); Interleave(b, b, a, a)", "param-overlap"),
        ("RegTensor<int> i; Arange(i, 0); ShiftLefts(i, i, int16_t(-1), all)", "param-range"),
        ("UnalignReg u; LoadUnAlign(a, u, in + 1)", "param-range"),
        ("RegTensor<int32_t> i; Exp(i, i, all)", "compile-api-constraint"),
        ("RegTensor<int8_t> i; Cast(i, a, all)", "param-type"),
        ("LoadAlign<float, LoadDist::DIST_SPLT4CHN_B8>(a, in)", "unsupported"),
    ],
)
def test_faults(run, body, code):
    result = run(body)
    assert any(each.startswith(code) for each in result.codes), result.report


@pytest.mark.parametrize(
    "body",
    [
        "Mul<float, MaskMergeMode::MERGING>(a, a, a, all)",
        "Adds<float, float, MaskMergeMode::MERGING>(a, a, 1.0f, all)",
        "static constexpr ExpSpecificMode mode = {MaskMergeMode::MERGING}; Exp<float, &mode>(a, a, all)",
        "static constexpr DivSpecificMode mode = {MaskMergeMode::ZEROING, true}; RegTensor<half> h; Div<half, &mode>(h, h, h, all)",
        "Move<float, MaskMergeMode::ZEROING>(a, b, all)",
        "Muls(a, a, 0.5, all)",
        "Add<half>(a, a, a, all)",
        "LoadAlign(a, (__ubuf__ int*)in)",
        "RegTensor<uint16_t> i; Gather(a, in, i, all)",
        "RegTensor<int64_t> w; Interleave(w, w, w, w)",
        "RegTensor<int16_t> s; ReduceSum(s, s, all)",
        "RegTensor<half> h; static constexpr CastTrait trait = {RegLayout::TWO}; Cast<float, half, trait>(a, h, all)",
        "LocalMemBar<MemType::VEC_LOAD, MemType::VEC_LOAD>()",
    ],
)
def test_what_the_vendor_refuses_does_not_compile(run, body):
    assert run(f"if (n > 99) {{ {body}; }} {COPY}").codes == ["compile-api-constraint"]


@pytest.mark.parametrize(
    "first, barrier, second",
    [
        ("StoreAlign(out, a, all)", "VEC_STORE, MemType::SCALAR_LOAD", "Duplicate(b, out[1])"),
        ("StoreAlign(out, a, all)", "VEC_ALL, MemType::SCALAR_ALL", "out[1] = 2"),
        ("out[0] = 2", "SCALAR_STORE, MemType::VEC_LOAD", "LoadAlign(b, out)"),
    ],
)
def test_scalar_accesses_need_their_own_barriers(run, first, barrier, second):
    def severities(kinds):
        before = "Arange(a, 0); StoreAlign(out, a, all); LocalMemBar<MemType::VEC_ALL, MemType::SCALAR_ALL>();"
        before += "LocalMemBar<MemType::VEC_ALL, MemType::VEC_ALL>();"
        return [
            each.severity for each in run(f"{before} {first}; LocalMemBar<MemType::{kinds}>(); {second}").diagnostics
        ]

    assert (severities(barrier), severities("VEC_ALL, MemType::VEC_ALL")) == ([], ["error"])


@pytest.mark.parametrize("stores, severity", [(10, "error"), (100, "warning")])
def test_a_store_that_is_long_past_draws_only_a_warning(run, stores, severity):
    others = f"for (uint16_t i = 0; i < {stores}; ++i) StoreAlign((__ubuf__ float*)4096 + i * 64, a, all);"
    (found,) = run(f"Arange(a, 0); StoreAlign(out, a, all); {others} LoadAlign(b, out)").diagnostics
    assert (found.code, found.severity) == ("race-local-barrier", severity)


def test_a_register_is_dumped(run):
    result = run("Arange(a, 1); asc_dump_reg<float>(a, 5, 2); StoreAlign(out, a, all)").clean()
    assert "position=REG" in result.stdout and "[1.000000, 2.000000]" in result.stdout


@pytest.mark.parametrize(
    "between, register, codes",
    [
        ("", "b", ["race-local-barrier"]),
        ("LocalMemBar<MemType::VEC_LOAD, MemType::VEC_STORE>();", "b", ["race-local-barrier"]),
        ("LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();", "b", []),
        ("", "a", []),
    ],
)
def test_a_load_needs_a_barrier_after_another_registers_store(run, between, register, codes):
    assert run(f"Arange(a, 0); StoreAlign(out, a, all); {between} LoadAlign({register}, out)").codes == codes
