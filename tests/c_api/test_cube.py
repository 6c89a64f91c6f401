import numpy as np
import pytest

from tests.support import run_source

M, K, N = 32, 48, 64
rng = np.random.default_rng(1)
a, b = (rng.integers(-4, 5, shape).astype("f2") for shape in ((M, K), (K, N)))
bias = rng.integers(-9, 9, N).astype("f4")
product = a.astype("f4") @ b.astype("f4")

ON_2201 = """
    asc_copy_gm2l1_nd2nz(a1, a, 1, M, K, 0, K, M, 1, 0);
    asc_copy_gm2l1_nd2nz(b1, b, 1, K, N, 0, N, K, 1, 0);
    asc_copy_gm2l1_sync((__cbuf__ void*)bias1, (__gm__ void*)bias, N * 4);
    LOAD_A;
    for (int k = 0; k < K / 16; ++k) asc_copy_l12l0b_trans(b0 + k * 16 * N, b1, k, N / 16, K / 16, 0, false, 0);
    asc_set_l0c_copy_params(1, 0, 0);
#define STORE(to, mode, relu) asc_copy_l0c2gm(to, c0, N, M, N, M, 0, mode, relu, false, true)
"""
BY_FRACTALS = "for (int m = 0; m < M / 16; ++m) asc_copy_l12l0a(a0 + m * 16 * K, a1, m, K / 16, M / 16, 0)"
BY_WINDOWS = """asc_l13d_fmatrix_config map; map.config = M | 1 << 16; asc_set_l13d_fmatrix(map);
    asc_copy_l12l0a(a0, a1, K, M, 0, 0, 1, 1, 1, 1, 1, 1, false, false, false, false, K)"""
ON_3510 = """
    asc_set_gm2l1_nz_para((uint64_t)M << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_nd2nz(a1, a, K * 2, 0, M, K, 0, false);
    asc_set_gm2l1_nz_para((uint64_t)N << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_dn2nz(b1, b, N * 2, 0, N, K, 0, false);
    asc_copy_gm2l1_align_sync(bias1, bias, 1, N * 4, 0, 0, false, 0, 0, 0);
    asc_copy_l12l0a(a0, a1, 0, 0, M / 16, K / 16, M / 16, M / 16);
    asc_copy_l12l0b(b0, b1, 0, 0, N / 16, K / 16, N / 16, N / 16);
    asc_set_l0c2gm_nz2nd(1, 0, 0);
#define STORE(to, mode, relu) \\
    asc_copy_l0c2gm(to, c0, N, M, N, M, 0, 0, 0, mode, relu, false, true, 0, 0, false, 0, false, false, false, false)
"""


@pytest.mark.parametrize(
    ("target", "loads"),
    [
        ("2201", ON_2201.replace("LOAD_A", BY_FRACTALS)),
        ("2201", ON_2201.replace("LOAD_A", BY_WINDOWS)),
        ("3510", ON_3510),
    ],
    ids=["fractals", "windows", "3510"],
)
def test_product(tmp_path, target, loads):
    source = f"""#include "c_api/asc_simd.h"
constexpr int M = {M}, K = {K}, N = {N};
__global__ __aicore__ void kernel(__gm__ half* a, __gm__ half* b, __gm__ float* bias, __gm__ float* c, __gm__ half* d, __gm__ float* e) {{
    asc_init();
    __cbuf__ half a1[M * K]; __cbuf__ half b1[K * N]; __cbuf__ float bias1[N];
    __ca__ half a0[M * K]; __cb__ half b0[K * N]; __cc__ float c0[M * N];
    {loads}
    asc_copy_l12bt_sync(0, bias1, N * 4);
    asc_mmad_sync(c0, a0, b0, M, K, N, 0, false, true, false);
    STORE(c, NoQuant, 0);
    asc_sync();
    asc_mmad_sync(c0, a0, b0, M, K, N, 0, false, false, false);
    STORE(d, F322F16, 1);

    asc_fill_value_config fill;
    fill.repeat = 1;
    fill.blk_num = N * 4 / 32;
    asc_fill_l1_sync(bias1, 0x40000000u, fill);
    asc_copy_l12bt_sync(0, bias1, N * 4);
    asc_mmad_sync(c0, a0, b0, M, K, N, 0, false, true, false);
    STORE(e, NoQuant, 0);
}}"""
    outputs = {"c": f":float32:{M}x{N}", "d": f":float16:{M}x{N}", "e": f":float32:{M}x{N}"}
    found = (
        run_source(tmp_path, source, target=target, inputs={"a": a, "b": b, "bias": bias}, outputs=outputs)
        .clean()
        .outputs
    )
    np.testing.assert_array_equal(found["c"], product + bias)
    np.testing.assert_array_equal(found["d"], np.maximum(2 * product + bias, 0))
    np.testing.assert_array_equal(found["e"], product + 2)
