"""The rules and the special values that the pages of the SIMT API state."""

import ml_dtypes
import numpy as np
import pytest

from tests.simt.support import assert_table, run_simt
from tests.support import run_source

HEAD = """#include "simt_api/asc_fp8.h"
#include "simt_api/cooperative_groups.h"
using namespace cooperative_groups;
"""
SCRATCH = "__ubuf__ block_tile_memory<64> scratch; auto tile = tiled_partition<64>(this_thread_block(scratch));"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("acoshf(1e6f + threadIdx.x);", "ok", "param-domain"),
        ("jnf(129, 1.0f);", "ok", "param-domain"),
        ("asc_shfl_xor(1, 16, 16);", "ok", "param-range"),
        ("__ubuf__ int shared[64]; asc_stcg(shared + threadIdx.x, 1);", "fault", "param-position"),
        ("asc_ldca((int3*)x);", "compile-error", "compile-api-constraint"),
        ("__cvta_generic_to_ubuf(x);", "fault", "param-position"),
        ("__float22hif82_rna(make_float2(1, 2));", "fault", "param-wrong-core"),
        ("tiled_partition(this_thread_block(), 12);", "fault", "param-range"),
        ("tiled_partition<128>(this_thread_block());", "ok", "param-range"),
        ("tiled_partition<8>(tiled_partition<8>(this_thread_block()));", "compile-error", "compile-api-constraint"),
        ("tiled_partition<64>(this_thread_block()).sync();", "fault", "param-scratch"),
        ("block_tile_memory<64> scratch; this_thread_block(scratch);", "fault", "param-position"),
        ("__ubuf__ block_tile_memory<32> scratch; this_thread_block(scratch);", "fault", "param-thread-count"),
        (SCRATCH + "tile.ballot(1);", "compile-error", "compile-api-constraint"),
        (SCRATCH + "if (threadIdx.x) tile.sync();", "fault", "sync-divergent-barrier"),
        (SCRATCH + "tile.shfl(1, threadIdx.x);", "fault", "param-range"),
        ("coalesced_threads().shfl((short)1, 0);", "compile-error", "compile-api-constraint"),
    ],
)
def test_a_broken_rule_is_reported(tmp_path, body, status, code):
    source = f"{HEAD}__global__ void k(int* x) {{ {body} }}"
    result = run_simt(tmp_path, source, threads=[64], inputs={"x": np.zeros(64, np.int32)})
    assert (result.status, result.codes) == (status, [code]), result.report


def test_other_chips_lack_it(tmp_path):
    source = '#include "simt_api/asc_fp16.h"\n__global__ __vector__ void k() { hexp(half(1)); }'
    assert run_source(tmp_path, source, target="2201").status == "compile-error"


def test_special_values(tmp_path):
    table = {
        "copysignf(x, ASCRT_NAN_F) + 2 * copysignf(x, -0.0f)": 1,
        "sinpif(x * 3e38f)": np.nan,
        "log1pf(x * 1e-9f) + expm1f(x * 1e-9f) + tanhf(x * 1e-9f)": 0,
        "hypotf(x * 1e-40f, 1e-40f)": np.nan,
        "atan2f(x * 1e-40f, 1e-40f)": np.nan,
        "normf(0, &x)": 1,
        "__float2half_rz(x * 65535)": 65504,
        "__float2half_rz(x * 65536)": np.inf,
        "__ll2bfloat16_rd(0x7fffffffffffffff)": 2.0**63 - 2.0**55,
        "__hne(ASCRT_NAN_BF16, ASCRT_ONE_BF16) + 2 * __hne(ASCRT_NAN_FP16, ASCRT_ONE_FP16)": 2,
    }
    assert_table(tmp_path, table, x=np.ones(1, np.float32))


def test_made_up_addresses_have_a_space(tmp_path):
    source = """__global__ void k(int* out) {
        void* pointers[] = {nullptr, (void*)1, (void*)~0UL, __cvta_ubuf_to_generic(1), __cvta_ubuf_to_generic(~0UL),
                            __cvta_local_to_generic(0), __cvta_local_to_generic(~0UL)};
        for (void* each : pointers) *out++ = __isGlobal(each) + 2 * __isUbuf(each) + 4 * __isLocal(each);
    }"""
    result = run_simt(tmp_path, source, threads=[1], outputs={"out": ":int32:7"}).clean()
    assert result.outputs["out"].tolist() == [0, 0, 1, 2, 0, 4, 2]


def test_what_a_vector_core_gives_its_threads(tmp_path):
    source = """#include "kernel_operator.h"
    #include "simt_api/asc_fp8.h"
    __simt_vf__ void threads(__gm__ float* out) {
        out[0] = __hif822float2(__float22hif82_rna(make_float2(1, -7.75f))).y;
        out[1] = __asc_cvt_float2_to_fp8x2(make_float2(2.5f, 0), __ASC_NOSAT, __ASC_E4M3);
        out[2] = __hadd(ASCRT_INF_FP16, ASCRT_ONE_FP16);
        out[3] = __hadd(ASCRT_INF_BF16, ASCRT_ONE_BF16);
    }
    __global__ __vector__ void k(__gm__ float* out) {
        AscendC::SetCtrlSpr<48, 48>(0);
        asc_vf_call<threads>(dim3(1), out);
        AscendC::ResetCtrlSpr<48, 48>();
    }"""
    out = run_simt(tmp_path, source, outputs={"out": ":float32:4"}).clean().outputs["out"]
    assert out.tolist() == [-8, np.array(2.5, ml_dtypes.float8_e4m3fn).view(np.uint8), 65504, np.inf]
