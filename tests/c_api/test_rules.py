"""The rules that the pages of the C API and of the registers state. Each row breaks one."""

import numpy as np
import pytest

from tests.c_api.bench import Case, check
from tests.support import run_source

HEAD = '#include "c_api/asc_simd.h"\nusing namespace AscendC;\n'
POINTERS = "auto a = (__ubuf__ T*)0; auto b = a + 2048; auto c = a + 4096;"
FILL = "asc_init(); asc_copy_gm2ub_sync((__ubuf__ uint8_t*)0, g, 32768);"
KERNELS = {
    "vector": f"__global__ __vector__ void k(__gm__ uint8_t* g) {{ using T = uint16_t; {FILL} {POINTERS} BODY }}",
    "cube": """__global__ __cube__ void k(__gm__ uint8_t* g) {
        auto l1 = (__cbuf__ half*)0; auto gm = (__gm__ half*)g; BODY }""",
    "registers": f"""__simd_vf__ void f() {{
        using T = float; {POINTERS}
        vector_bool m = asc_create_mask_b8(PAT_ALL), m2 = m;
        vector_float x, y; vector_int32_t i, j; vector_align u;
        asc_duplicate_scalar(x, 1.0f); asc_duplicate_scalar(i, -1); BODY }}
    __global__ __vector__ void k(__gm__ uint8_t* g) {{ {FILL} asc_vf_call<f>(); }}""",
}
LISTS = "auto h = (__ubuf__ half*)b; __ubuf__ half* s[] = {h, h + 16, h + 32, h + 48};"
SQUEEZE = "asc_squeeze_with_status(y, x, m);"
RULES = {
    ("2201", "vector"): [
        ("asc_shiftleft(a, b, 65537, 128);", "fault", "param-range"),
        ("asc_reduce(a, b, c, 128); asc_get_rsvd_count();", "fault", "race-read-after-write"),
        ("asc_reduce_sync(a, b, c, 128); asc_get_rsvd_count();", "ok", None),
        (f"{LISTS} asc_mrgsort4((__ubuf__ half*)c, s, 2, 4, 4, 4, 8, false, 15);", "ok", "param-range"),
        ("asc_sync_pipe(PIPE_S);", "fault", "param-range"),
        ("asc_set_ffts_base_addr(1UL << 48);", "fault", "param-range"),
        ("asc_set_store_atomic_config_v1(7, 0);", "ok", "param-range"),
        ("__ubuf__ half array[16]; asc_get_phy_buf_addr(0);", "ok", "param-overlap"),
        ("asc_float2int32_rn(1.5f);", "ok", "compile-undocumented"),
        ("asc_dci();", "compile-error", "compile-api-constraint"),
    ],
    ("2201", "cube"): [
        ("auto b = (__cbuf__ int8_t*)l1; asc_copy_l12l0b_sparse((__cb__ int8_t*)0, b, b, 0, 0);", "ok", "param-range"),
        ("asc_set_l0c_copy_params(2, 513, 1);", "ok", "param-range"),
        ("asc_fill_value_config one; one.repeat = one.blk_num = 1; asc_fill_l1(l1, half(1), one);", "ok", None),
    ],
    ("3510", "vector"): [
        ("asc_copy_gm2ub_align(a, (__gm__ T*)g, 1, 32, 0, 0, false, 3, 0, 0);", "ok", "param-range"),
        ("__ubuf__ int n[8]; n[0] = 0; asc_atomic_add(n, 1);", "fault", "param-position"),
        ("g[40000] = 1; asc_dci();", "fault", "cache-unflushed"),
        ("g[40000] = 1; asc_dcci_entire_out(); asc_dci();", "ok", None),
    ],
    ("3510", "cube"): [
        ("asc_enable_hf32_trans(2);", "ok", "param-range"),
        ("asc_set_l0c2gm_nz2nd(1, 70000, 1);", "fault", "param-range"),
        ("asc_set_l0c2gm_relu_alpha(0x7f800000);", "ok", "param-range"),
        ("asc_copy_gm2l1(l1, gm, 0, 0, 1, 2, 1, 0, 0);", "ok", "param-range"),
    ],
    ("3510", "registers"): [
        ("asc_shiftleft(j, i, i, m);", "ok", "param-range"),
        ("asc_intlv_b8(m, m, m2, m2);", "fault", "param-overlap"),
        ("asc_arange(j, 0); asc_gather(y, b + 1, (vector_uint32_t&)j, m);", "ok", "align-operand"),
        ("asc_storeunalign(b + 1, u, x, 10);", "ok", "param-range"),
        ("asc_storeunalign(b + 1, u, x, 10); asc_storeunalign_post(b + 1, u, 30);", "ok", "param-range"),
        ("asc_store((__ubuf__ T*)((__ubuf__ char*)b + 1), x, 10);", "fault", "align-operand"),
        ("asc_loadunalign_pre(u, b + 1); asc_loadunalign(y, u, c + 3);", "fault", "param-range"),
        ("asc_copy(m, (vector_uint32_t&)i, 32);", "fault", "param-range"),
        (SQUEEZE + SQUEEZE, "ok", "param-range"),
        ("asc_muls((vector_half&)x, x, 2.0f, m);", "ok", "param-overlap"),
        ("Reg::LoadAlign<T, Reg::PostLiteral::POST_MODE_NORMAL>(y, b, 64);", "ok", "compile-undocumented"),
        ("Reg::Truncate<T, RoundMode::CAST_ODD>(y, x, m);", "ok", "compile-undocumented"),
    ],
}


@pytest.mark.parametrize(
    ("target", "kind", "body", "status", "code"), [(*key, *row) for key, rows in RULES.items() for row in rows]
)
def test_rule(tmp_path, target, kind, body, status, code):
    source = HEAD + KERNELS[kind].replace("BODY", body)
    result = run_source(tmp_path, source, target=target, inputs={"g": np.zeros(1 << 16, np.uint8)})
    assert (result.status, result.codes) == (status, [code] if code else []), result.report


def test_a_result_register_without_checks(tmp_path):
    source = HEAD + KERNELS["vector"].replace("BODY", "asc_reduce(a, b, c, 128); asc_get_rsvd_count();")
    run_source(tmp_path, source, target="2201", inputs={"g": np.zeros(1 << 16, np.uint8)}, checks=frozenset()).clean()


def test_older_chips_lack_it(tmp_path):
    source = HEAD + "__global__ __aicore__ void k() { asc_sync(); }"
    assert run_source(tmp_path, source, target="2002").status == "compile-error"


def test_accesses_that_only_the_c_api_has(tmp_path):
    x, wide = np.arange(512, dtype=np.uint16) * 7, np.arange(128, dtype=np.int64) << 30
    mask = "vector_bool m = asc_create_mask_b32(PAT_ALL);"
    cases = [
        Case(
            f"""{mask} vector_uint16_t r; vector_int32_t i; asc_arange_descend(i, 3);
            asc_gather(r, x, (vector_uint32_t&)i, m); asc_storealign(out, (vector_uint32_t&)r, m)""",
            x[66:2:-1].astype(np.uint32),
        ),
        Case(
            f"{mask} vector_int64_t r; asc_loadalign(r, wide, 2, 1, m); asc_store(out, r)",
            wide.reshape(-1, 4)[1:17:2],
        ),
        Case(
            """vector_store_unalign u; auto p = out;
            for (int i = 0; i < 4; ++i) asc_storeunalign_postupdate(p, u, asc_create_mask_b32(PAT_VL4));
            asc_storeunalign_post(p, u, 0)""",
            np.full(4, 15, np.uint64).view(np.uint8),
        ),
    ]
    check(tmp_path, "3510", {"x": x, "wide": wide}, cases, in_registers=True)
