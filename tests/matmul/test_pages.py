"""Anti-quantisation, pairs of tiles, and the rules of Matmul's pages about chips and the order of calls."""

import numpy as np
import pytest

from tests.matmul.harness import Case, check, product, run_cases, small
from tests.support import run_source

A, B = small(32, 32), small(32, 96)
ALL = "mm.IterateAll(at<float>(c));"


def test_anti_quantisation_of_the_310p(tmp_path):
    weights, scales = B.astype(np.int8), small(96)
    start = """START(tiled(32, 96, 32), Matmul<Nd<half>, Nd<int8_t>, Nd<float>, Nd<float>, %s>);
        mm.SetTensorA(at<half>(a)); mm.SetTensorB(at<int8_t>(b));"""
    load = """TBuf<> room; pipe->InitBuffer(room, 192); auto s = room.Get<half>();
        DataCopy(s, at<half>(d), 96); PipeBarrier<PIPE_ALL>();"""
    config = "constexpr auto %s = GetMDLConfig(false, false, 0, false, %s);"
    cases = {
        "scalar": Case(
            f"{start % 'ONE'} mm.SetAntiQuantScalar(3, 0.5); {ALL}",
            {"a": A, "b": weights},
            product(A, (B + 3) / 2),
            config % ("ONE", "true, true"),
        ),
        "vector_without_offset": Case(
            f"{start % 'EACH'} {load} mm.SetAntiQuantVector(s, s); {ALL}",
            {"a": A, "b": weights, "d": scales},
            product(A, B * scales),
            config % ("EACH", "false, false"),
        ),
    }
    check(run_cases(tmp_path, cases, "__aicore__", "2002"), cases)


def test_an_outer_product_iterates_two_tiles_at_a_time(tmp_path):
    body = """auto planned = tiled(32, 96, 32); planned.stepN = 4; START(planned, Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, OUTER>);
        HALVES; int steps = 0; for (; mm.Iterate(); ++steps) mm.GetTensorC(at<float>(c)); assert(steps == 2 * 2);"""
    before = "constexpr auto OUTER = GetNormalConfig(0, 0, 0, BatchMode::NONE, 1, IterateOrder::ORDER_M, ScheduleType::OUTER_PRODUCT);"
    cases = {"outer": Case(body, {"a": A, "b": B}, product(A, B), before)}
    check(run_cases(tmp_path, cases, "__cube__", "2201"), cases)


@pytest.mark.parametrize(
    ("calls", "told"),
    [
        ("mm.SetOrgShape(32, 96, 32);", "must come before SetTensorA"),
        ("mm.IterateAll(at<float>(c), 4);", "enAtomic"),
        ("mm.SetAntiQuantScalar(0, 1);", "is not documented for"),
        ("mm.GetOffsetC();", "reserved"),
    ],
)
def test_a_rule_of_a_call(tmp_path, calls, told):
    case = Case(f"START(tiled(32, 96, 32), Plain); HALVES; {calls}", {"a": A, "b": B}, product(A, B))
    assert told in run_cases(tmp_path, {"wrong": case}, "__mix__(1, 1)", "2201").report


def test_the_rules_of_a_tiling(tmp_path):
    source = """#include "tiling/tiling_api.h"
        int main() {
            matmul_tiling::MultiCoreMatmulTiling maker; TCubeTiling tiling;
            maker.GetBaseM();
            maker.SetShape(32, 32, 512); maker.EnableBias(true); maker.EnableMultiCoreSplitK(true); maker.GetTiling(tiling);
            Conv3dTilingApi::Conv3dTiling(ConvCommonApi::PlatformInfo()).SetGroups(2);
        }"""
    report = run_source(tmp_path, source).report
    assert all(each in report for each in ("before GetTiling", "with a bias", "one group"))


def test_a_batch_of_one_adds_to_the_last(tmp_path):
    body = """auto planned = tiled(32, 96, 32, 32, 96); planned.ALayoutInfoB = planned.BLayoutInfoB = 1;
        START(planned, Matmul<Batched<half>, Batched<half>, Batched<float>>); HALVES;
        for (bool adds : {false, true}) mm.IterateBatch(at<float>(c), adds, 0, false);"""
    before = "template <class T> using Batched = MatmulType<P::GM, F::ND, T, false, LayoutMode::NORMAL>;"
    cases = {"twice": Case(body, {"a": A, "b": B}, 2 * product(A, B), before)}
    check(run_cases(tmp_path, cases, "__cube__", "2201"), cases)
