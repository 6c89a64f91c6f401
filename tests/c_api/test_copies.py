import numpy as np

from tests.c_api.bench import Case, check
from tests.support import run_source

x = np.arange(1, 513, dtype="i2")
rows = x.reshape(-1, 16)


def padded(values, left, width, value):
    return np.pad(values, ((0, 0), (left, width - left - values.shape[1])), constant_values=value)


def through_gm(store, size):
    """The input `zeros` is the scratch space in GM."""
    return f"{store}; asc_sync(); asc_copy_gm2ub(out, gm_zeros, {size})"


def test_gaps_on_2201(tmp_path):
    cases = [
        Case("asc_copy_gm2ub(out, gm_x, 3, 1, 1, 0)", rows[0:6:2]),
        Case("asc_copy_ub2ub(out, x, 2, 1, 0, 1)", padded(rows[:2], 0, 32, 0)),
        Case("asc_copy_gm2ub_align(out, gm_x + 1, 32)", x[1:17]),
        Case(
            "asc_set_copy_pad_val((int16_t)-1); asc_copy_gm2ub_align(out, gm_x, 2, 10, 2, 9, 4, 0)",
            padded(x[:14].reshape(2, 7)[:, :5], 2, 16, -1),
        ),
        Case(through_gm("asc_copy_ub2gm_align(gm_zeros, x, 2, 6, 0, 0, 1, 2)", 32), padded(rows[0:4:2, :3], 0, 4, 0)),
        Case("asc_set_atomic_add_int16(); asc_copy_ub2gm_sync(gm_x, x, 64); asc_copy_gm2ub(out, gm_x, 64)", 2 * x[:32]),
    ]
    check(tmp_path, "2201", {"x": x, "zeros": x * 0}, cases)


def test_strides_on_3510(tmp_path):
    mode = "asc_load_l2_cache_mode::NORMAL_FIRST_VICTIM"
    loops = "asc_set_gm2ub_loop_size(2, 3); asc_set_gm2ub_loop1_stride(64, 32); asc_set_gm2ub_loop2_stride(256, 64);"
    axes = "asc_set_ndim_loop0_stride(1, 16); asc_set_ndim_loop1_stride(4, 1); asc_set_ndim_pad_value((int16_t)9);"
    cases = [
        Case("asc_copy_gm2ub(out, gm_x, 3, 32, 64, 32)", rows[0:6:2]),
        Case(
            f"asc_set_copy_pad_val((int16_t)-1); asc_copy_gm2ub_align(out, gm_x, 2, 10, 0, 0, true, {mode}, 14, 32)",
            padded(x[:14].reshape(2, 7)[:, :5], 0, 16, -1),
        ),
        Case("asc_copy_gm2ub_align(out, gm_x, 4, 8, 0, 0, false, 0, 32, 8)", rows[:4, :4]),
        Case(through_gm("asc_copy_ub2gm(gm_zeros, x, 2, 6, 8, 64)", 32), padded(rows[0:4:2, :3], 0, 4, 0)),
        Case(loops + "asc_copy_gm2ub(out, gm_x, 32); asc_set_gm2ub_loop_size(1, 1)", rows[[0, 2, 8, 10, 16, 18]]),
        Case(
            axes + f"asc_ndim_copy_gm2ub(out, gm_x, 3, 8, 1, 1, 1, 1, 0, true, {mode})", padded(rows[:3, :8].T, 1, 4, 9)
        ),
    ]
    check(tmp_path, "3510", {"x": x, "zeros": x * 0}, cases)


def test_scalar_functions(tmp_path):
    values = {
        "asc_clz(255)": 56,
        "asc_ffs(40)": 3,
        "asc_ffz(7)": 3,
        "asc_popc(0xF1)": 5,
        "asc_zero_bits_cnt(0xF1)": 59,
        "asc_sflbits(0x0f00000000000000)": 3,
        "asc_set_nthbit(1, 4)": 17,
        "asc_clear_nthbit(7, 1)": 5,
        "asc_float2int32_rn(2.5f)": 2,
        "asc_float2int32_rna(2.5f)": 3,
        "asc_float2int32_rd(-2.5f)": -3,
        "asc_float2int32_ru(-2.5f)": -2,
        "asc_atomic_add(gm_n, 3)": 5,
        "asc_atomic_sub(gm_n, 2)": 8,
        "asc_atomic_xor(gm_n, 3)": 6,
        "asc_atomic_inc(gm_n, 5)": 5,
        "asc_atomic_dec(gm_n, 9)": 0,
        "asc_atomic_cas(gm_n, 9, 1)": 9,
        "asc_atomic_exch(gm_n, 0)": 1,
    }
    code = ";".join(f"out[{at}] = {each}" for at, each in enumerate(values))
    check(tmp_path, "3510", {"n": np.uint32([5])}, [Case(code, np.int32(list(values.values())))])


def test_cores_meet(tmp_path):
    source = """#include "c_api/asc_simd.h"
    #include "kernel_operator.h"
    __global__ __vector__ void kernel(__gm__ int32_t* x, __gm__ int32_t* y) {
        __ubuf__ int32_t t[8];
        int64_t own = asc_get_block_idx();
        for (int i = 0; i < 8; ++i) t[i] = own;
        asc_sync();
        asc_copy_ub2gm(x + 8 * own, t, 32);
        asc_sync_inter_arrive(PIPE_MTE3, 2);
        asc_sync_inter_wait(PIPE_MTE2, 2);
        asc_copy_gm2ub_sync(t, x + 8 * (1 - own), 32);
        asc_copy_ub2gm(y + 8 * own, t, 32);
    }"""
    for target in ("2201", "3510"):
        result = run_source(tmp_path, source, target=target, blocks=2, outputs={"y": ":int32:16"}).clean()
        assert result.outputs["y"].tolist() == [1] * 8 + [0] * 8
