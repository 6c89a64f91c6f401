"""Matmul as vector cores call it: its results, the ordering that it gives, and the mistakes that are reported."""

import numpy as np
import pytest

from tests.matmul.harness import Case, check, findings, nz, product, run_cases, small
from tests.support import run_source

MIXED = "__mix__(1, 2)"
A, B = small(32, 48), small(48, 64)
C, AB = product(A, B), {"a": A, "b": B}
FIRST = "if (GetSubBlockIdx()) return;"
BUFFER = "TBuf<P::VECCALC> room; pipe->InitBuffer(room, 16384); auto ub = room.Get<float>();"
STORE = "SetFlag<HardEvent::V_MTE3>(0); WaitFlag<HardEvent::V_MTE3>(0); DataCopy(%s); PipeBarrier<PIPE_ALL>();"
TILES = np.stack([C[row : row + 16, column : column + 32] for column in (0, 32) for row in (0, 16)])
TO_UB = "START(tiled(32, 64, 48), Matmul<Nd<half>, Nd<half>, InUb<float>>);"
COPY_BACK = f"{BUFFER} DataCopy(ub, at<float>(d), 2048); PipeBarrier<PIPE_ALL>(); DataCopy(at<float>(c), ub, 2048); PipeBarrier<PIPE_ALL>();"
WITH_ROOM = AB | {"d": np.zeros_like(C)}


def batches():
    a, b = small(2, 16, 3, 32), small(2, 48, 3, 32)
    types = ", ".join(
        f"MatmulType<P::GM, F::ND, {t}, LayoutMode::BSNGD>" for t in ("half, false", "half, true", "float, false")
    )
    layouts = """t.ALayoutInfoB = t.BLayoutInfoB = t.CLayoutInfoB = 2; t.ALayoutInfoN = t.BLayoutInfoN = t.CLayoutInfoN = 1;
        t.ALayoutInfoG = t.BLayoutInfoG = t.BatchNum = 3; t.ALayoutInfoS = t.CLayoutInfoS1 = 16;
        t.BLayoutInfoS = t.CLayoutInfoS2 = 48; t.ALayoutInfoD = t.BLayoutInfoD = 32;"""
    body = f"""START(tiled(16, 48, 32), Matmul<{types}, Nd<float>, MANY>); {FIRST} {layouts} t.CLayoutInfoG = %d; mm.Init(&t);
        mm.SetTensorA(at<half>(a)); mm.SetTensorB(at<half>(b), true); auto result = at<float>(c); mm.SetWorkspace(result);
        mm.IterateNBatch<false>(2, 3, 3, false); mm.GetBatchTensorC<false>(3, 3);"""
    expected = np.einsum("bsgd,btgd->bsgt", a.astype(np.float32), b.astype(np.float32))
    return {
        "heads": Case(
            body % 3, {"a": a, "b": b}, expected.copy(), "constexpr auto MANY = GetNormalConfig(false, true);"
        ),
        "summed_heads": Case(body % 1, {"a": a, "b": b}, expected.sum(axis=2)),
    }


CASES = {
    "half_each": Case(
        """START(tiled(32, 64, 48), Plain); const int row = 16 * GetSubBlockIdx(); mm.SetTail(16);
        mm.SetTensorA(at<half>(a)[row * 48]); mm.SetTensorB(at<half>(b)); mm.IterateAll(at<float>(c)[row * 64]);""",
        AB,
        C,
    ),
    "tiles_to_ub": Case(
        f"""{TO_UB} {FIRST} {BUFFER} HALVES;
        for (int i = 0; mm.Iterate(); ++i) {{ mm.GetTensorC(ub, 0, true); {STORE % "at<float>(c)[i * 512], ub, 512"} }}""",
        AB,
        TILES,
    ),
    "cached_tiles": Case(
        f"""{TO_UB} {FIRST} {BUFFER} HALVES; mm.SetWorkspace((__gm__ float*)d, 2048); mm.Iterate<false>();
        for (int i = 0; i < 4; ++i) {{ mm.GetTensorC<false>(ub); {STORE % "at<float>(c)[i * 512], ub, 512"} }}""",
        WITH_ROOM,
        TILES,
    ),
    "awaited": Case(
        f"START(tiled(32, 64, 48), Plain); {FIRST} HALVES; mm.IterateAll<false>(at<float>(d), 0, false, true); mm.WaitIterateAll(); {COPY_BACK}",
        WITH_ROOM,
        C,
    ),
    "after_a_store": Case(
        f"""START(tiled(32, 64, 48), Plain); {FIRST} {BUFFER} auto halves = room.Get<half>();
        DataCopy(halves, at<half>(a), 1536); PipeBarrier<PIPE_ALL>(); DataCopy(at<half>(d), halves, 1536);
        mm.SetTensorA(at<half>(d)); mm.SetTensorB(at<half>(b)); mm.IterateAll(at<float>(c));""",
        WITH_ROOM,
        C,
    ),
    "from_tscm": Case(
        f"""START(tiled(32, 64, 48), Matmul<MatmulType<P::TSCM, F::NZ, half>, Nd<half>, Nd<float>>); {FIRST}
        TSCM<P::GM, 1> queue; pipe->InitBuffer(queue, 1, 3072); auto l1 = queue.AllocTensor<half>();
        DataCopy(l1, at<half>(a), 1536); queue.EnQue(l1); l1 = queue.DeQue<half>();
        mm.SetTensorA(l1); mm.SetTensorB(at<half>(b)); mm.IterateAll(at<float>(c)); queue.FreeTensor(l1);""",
        {"a": nz(A, 16), "b": B},
        C,
    ),
    "asked_together": Case(
        "START(tiled(32, 64, 48), Matmul<Shared, Shared, Nd<float>>); HALVES; mm.IterateAll(at<float>(c), 1);",
        AB,
        C,
        "using Shared = MatmulType<P::GM, F::ND, half, false, LayoutMode::NONE, true>;",
    ),
    "dual_master": Case(
        "START(tiled(32, 64, 48), Matmul<Shared, Shared, Nd<float>, Nd<float>, DUAL>); HALVES; mm.IterateAll(at<float>(c), 1);",
        AB,
        C,
        "constexpr MatmulConfig DUAL = [] { auto c = CFG_NORM; c.enableMixDualMaster = true; return c; }();",
    ),
    **batches(),
}
SPLIT_M = Case(
    f"""START(tiled(32, 64, 48, 32, 64), Matmul<Shared, Shared, InUb<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::SplitMMatmulPolicy>);
    {BUFFER} HALVES; mm.Iterate(); mm.GetTensorC(ub, 0, true); {STORE % "at<float>(c)[GetSubBlockIdx() * 1024], ub, 1024"}""",
    AB,
    C,
)


@pytest.mark.parametrize(("target", "extra"), [("2201", {}), ("3510", {"split_m": SPLIT_M})])
def test_correct_calls_are_right_and_quiet(tmp_path, target, extra):
    check(run_cases(tmp_path, CASES | extra, MIXED, target), CASES | extra)


def test_a_chip_with_one_kind_of_core_does_the_work_itself(tmp_path):
    cases = {"tiles_to_ub": CASES["tiles_to_ub"], "after_a_store": CASES["after_a_store"]}
    check(run_cases(tmp_path, cases, "__aicore__", "ascend310p", ignored=["compile-undocumented"]), cases)


def test_hazards_are_reported(tmp_path):
    start = f"START(tiled(32, 64, 48), Plain); {FIRST}"
    cases = {
        "not_awaited": Case(f"{start} HALVES; mm.IterateAll<false>(at<float>(d)); {COPY_BACK}", WITH_ROOM, C),
        "no_room_for_bias": Case(f"{start} t.isBias = 0; mm.Init(&t); mm.SetBias(at<float>(c));", {}, C),
        "unwritten_rows": Case(
            f"""START(tiled(32, 64, 48), Matmul<MatmulType<P::VECOUT, F::ND, half>, Nd<half>, Nd<float>>); {FIRST} {BUFFER}
            Duplicate(room.Get<half>(), half(1), 16 * 48); mm.SetTensorA(room.Get<half>()); mm.SetTensorB(at<half>(b));
            mm.IterateAll(at<float>(c));""",
            {"b": B},
            C,
        ),
        "unwritten_partial_sum": Case(
            f"""START(tiled(32, 64, 48, 32, 64), Matmul<MatmulType<P::VECOUT, F::ND, half>, Nd<half>, Nd<float>>); {FIRST} {BUFFER}
            PipeBarrier<PIPE_ALL>(); mm.SetTensorA(room.Get<half>()[4096]); mm.SetTensorB(at<half>(b)); mm.Iterate();
            Duplicate(room.Get<half>(), half(1), 32 * 48); mm.SetTensorA(room.Get<half>());
            mm.Iterate(true); mm.GetTensorC(at<float>(c));""",
            {"b": B},
            C,
        ),
        "basic_block_with_tails": Case(
            f"START(tiled(24, 64, 48), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, BASIC>); {FIRST} HALVES; mm.IterateAll(at<float>(c));",
            AB,
            C,
            "constexpr MatmulConfig BASIC = GetBasicConfig(16, 32, 32);",
        ),
        "too_deep_for_l1": Case(f"{start} t.depthA1 = 600; mm.Init(&t); HALVES; mm.IterateAll(at<float>(c));", AB, C),
    }
    result = run_cases(tmp_path, cases, MIXED, "2201")
    assert findings(result) == {
        "not_awaited": {"race-read-after-write"},
        "no_room_for_bias": {"param-range"},
        "unwritten_rows": {"uninit-store"},
        "unwritten_partial_sum": {"uninit-store"},
        "basic_block_with_tails": {"param-range"},
        "too_deep_for_l1": {"param-range"},
    }
    assert f"from byte {16 * 64 * 4} on" in result.report


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("START(tiled(33, 64, 48), Plain); HALVES; mm.IterateAll(at<float>(c));", "bounds-"),
        ("START(tiled(512, 512, 48, 256, 256), Plain); HALVES; mm.IterateAll(at<float>(c));", "bounds-capacity"),
        ("START(TCubeTiling(), Plain); HALVES; mm.IterateAll(at<float>(c));", "param-range"),
        ("Plain mm; HALVES; mm.IterateAll(at<float>(c));", "param-missing"),
        ("START(tiled(32, 64, 48), Plain); mm.WaitIterateAll();", "sync-deadlock"),
        ("START(tiled(32, 64, 48), Matmul<Nd<half>, Nd<float>, Nd<float>>); mm.SetTensorA(at<half>(a));", "param-"),
        (
            "START(tiled(32, 64, 48), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<int32_t>>); mm.SetBias(at<int32_t>(a));",
            "param-",
        ),
        (
            "static constexpr auto DUAL = GetMDLConfig(0, 0, 0, 0, 0, 0, 0, 1, 1, 0, true);"
            "START(tiled(32, 64, 48), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, DUAL>); mm.Iterate();",
            "compile-api-constraint",
        ),
    ],
)
def test_a_call_that_cannot_work_stops_the_run(tmp_path, body, code):
    result = run_cases(tmp_path, {"wrong": Case(body, AB, C)}, MIXED, "2201")
    assert result.status != "ok"
    assert result.codes[0].startswith(code), result.report


KINDS = """
#include "kernel_operator.h"
#include "lib/matmul_intf.h"
using namespace AscendC;
using Half = MatmulType<TPosition::GM, CubeFormat::ND, half>;

__global__ __aicore__ void kernel(GM_ADDR unused, __kfc_workspace__ GM_ADDR workspace)
{
    printf("%d %d\\n", (int)(g_coreType == AIC), (int)((workspace - GetSysWorkSpacePtr()) >> 20));
    TPipe pipe;
    Matmul<Half, Half, Half> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm);
    mm.End();
}
"""


@pytest.mark.parametrize(("defines", "cores"), [({}, "001"), ({"ASCENDC_CUBE_ONLY": "1"}, "1")])
def test_the_kind_of_kernel_is_deduced_and_the_system_takes_its_workspace(tmp_path, defines, cores):
    lines = run_source(tmp_path, KINDS, defines=defines).clean().stdout.splitlines()
    assert sorted(line.split()[-2:] for line in lines) == [[each, "16"] for each in cores]


OWN_POLICY = """
template <class IMPL, class INPUT, const auto& CFG> class Loader {
    MATMUL_USE_MODULE(Context);
    MATMUL_USE_MODULE_ON(CubeInBuffer, INPUT::TAG);
    void Load() { if constexpr (INPUT::TAG == InputTypeTag::A) MATMUL_MODULE(CubeInBuffer)->Reset(); }
};
template <const auto& CFG, class IMPL, class A, class B, class C, class Bias>
struct Own : Impl::Detail::MatmulPolicy<CFG, IMPL, A, B, C, Bias> {
    using CopyCubeInA = Loader<IMPL, MatmulInputAType<A, typename A::T>, CFG>;
};
using Custom = Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<>, Own>;
"""


@pytest.mark.parametrize(("use", "codes"), [("", []), ("mm.IterateAll(at<float>(c));", ["unsupported-api"])])
def test_a_policy_of_the_programs_own_is_refused_only_when_it_multiplies(tmp_path, use, codes):
    case = Case(f"START(tiled(32, 64, 48), Custom); HALVES; {use}", AB, C, OWN_POLICY)
    assert run_cases(tmp_path, {"own": case}, MIXED, "2201").codes == codes


def test_a_vector_core_may_leave_the_tiling_and_the_callbacks_to_its_cube_core(tmp_path):
    before = """__aicore__ inline void copy_b(const LocalTensor<int8_t>& b, const __gm__ void* gm, int row, int column, int k, int n, uint64_t, uint64_t)
    {
        if ASCEND_IS_AIV return;
        DataCopy(b.ReinterpretCast<half>(), at<half>((GM_ADDR)gm)[row * 32 * 64 + column * 32], Nd2NzParams(1, k, n, 0, 64, k, 1, 0));
    }"""
    body = f"""Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<nullptr, nullptr, copy_b>> mm;
        TCubeTiling t = tiled(32, 64, 48);
        REGIST_MATMUL_OBJ(pipe, GetSysWorkSpacePtr(), mm, g_coreType == AIC ? &t : nullptr);
        {FIRST} HALVES; mm.IterateAll(at<float>(c));"""
    cases = {"served": Case(body, AB, C, before)}
    check(run_cases(tmp_path, cases, MIXED, "2201"), cases)


def test_a_setter_that_the_config_rules_out_has_no_effect(tmp_path):
    before = "constexpr MatmulConfig NO_TAILS = [] { auto c = CFG_NORM; c.enableSetTail = false; return c; }();"
    body = f"""START(tiled(32, 64, 48), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, NO_TAILS>); {FIRST}
        mm.SetTail(16); HALVES; mm.IterateAll(at<float>(c));"""
    result = run_cases(tmp_path, {"whole": Case(body, AB, C, before)}, MIXED, "2201")
    assert result.codes == ["param-type"]
    np.testing.assert_array_equal(result.outputs["whole_c"].view(np.float32), C.ravel())
