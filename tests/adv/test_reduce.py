"""Reductions, running sums and sorting."""

import numpy as np
import pytest

from tests.adv.cases import ARCHS, F16, F32, Case, Out, check, padded, random, uniform, wide


@pytest.mark.parametrize("arch", ARCHS)
def test_reductions(tmp_path, arch):
    x, cases = uniform((5, 70 if arch == "3510" else 72), F32, 0.5, 1.5), []
    formulas = {
        "Sum": np.sum,
        "Mean": np.mean,
        "Prod": np.prod,
        "Max": np.max,
        "Min": np.min,
        "Any": np.any,
        "All": np.all,
    }
    for name, formula in formulas.items():
        source = (x > {"Any": 1.49, "All": 0.51}[name]).astype(F32) if name in ("Any", "All") else x
        for axis, pattern in enumerate(("RA", "AR")):
            code = f"GetReduce{name}MaxMinTmpSize(SHAPE(5, 70), ge::DT_FLOAT, ReducePattern::{pattern}, true, false, most, least);"
            code += f"@ uint32_t shape[] = {{5, 70}}; Reduce{name}<float, Pattern::Reduce::{pattern}>(y, x, tmp, shape, true);"
            cases.append(Case(code, x=source, y=Out(formula(wide(source)[:, :70], axis), F32)))
    h, (i, j) = uniform((3, 208), F16), random.integers(0, 200, (2, 50)).astype(np.int16)
    large = np.full(50, 30000, np.int16)
    cases += [
        Case(
            "GetSumMaxMinTmpSize(200, 2, false, most, least); @ Sum(y, h, tmp, {3, 208, 200});",
            h=h,
            y=Out(wide(h)[:, :200].sum(1), F16, tolerance=0.03),
        ),
        Case(
            "GetMeanMaxMinTmpSize(200, 2, 4, false, most, least); @ Mean<half, float>(y, h, tmp, {3, 208, 200});",
            h=h,
            y=Out(wide(h)[:, :200].mean(1), F16),
        ),
        Case("ReduceXorSum(y, i, j, 50);", i=i, j=j, y=Out([sum(int(each) for each in i ^ j)], np.int16)),
        Case("ReduceXorSum(y, i, j, 50);", i=i, j=large, y=Out([32767], np.int16)),
        Case(
            "CumSum(y, last, h, CumSumInfo{3, 208});",
            h=h,
            y=Out(wide(h) @ np.triu(np.ones((208, 208))), F16),
            last=Out(wide(h)[2].cumsum(), F16),
        ),
        Case(
            "CumSum<half, DOWN>(y, last, h, tmp, {3, 208});",
            h=h,
            y=Out(np.tri(3) @ wide(h), F16),
            last=Out(np.full(208, 7), F16),
        ),
    ]
    check(tmp_path, arch, cases, "constexpr CumSumConfig DOWN = {false};")


def stable_order(row, descending):
    return sorted(range(len(row)), key=lambda at: -float(row[at]) if descending else float(row[at]))


@pytest.mark.parametrize("arch", ARCHS)
def test_top_k(tmp_path, arch):
    x, cases = random.integers(-9, 9, (3, 64)).astype(F16), []
    given, done = np.arange(100, 292, dtype=np.int32), np.array([False, True, False])
    for largest in (True, False):
        order = np.array([stable_order(row, largest)[:5] for row in x])
        code = f"TopkTiling t; TopKTilingFunc(PLATFORM, 64, 3, 5, 2, true, TopKMode::TOPK_NORMAL, {largest:d}, t);"
        code += (
            f"GetTopKMaxMinTmpSize(PLATFORM, 64, 3, false, true, TopKMode::TOPK_NORMAL, {largest:d}, 2, most, least); @"
        )
        code += f"TopK<half, true, true>(y, at, x, given, done, tmp, 5, t, {{3, 64, 64}}, {largest:d});"
        indices = padded(np.where(done[:, None], 64, order + 100), 8)
        cases.append(
            Case(
                code,
                x=x,
                given=given,
                done=done,
                y=Out(padded(np.take_along_axis(x, order, 1), 16)),
                at=Out(indices, np.int32),
            )
        )
    rows = x.reshape(6, 32)
    order = np.array([stable_order(row, True)[:3] for row in rows])
    code = "TopK<half, true, false, false, TopKMode::TOPK_NSMALL>(y, at, x, given, LocalTensor<bool>(), 3, TopkTiling(), {6, 32, 32});"
    indices = Out(order + given[::32, None], np.int32)
    check(tmp_path, arch, [*cases, Case(code, x=x, given=given, y=Out(np.take_along_axis(rows, order, 1)), at=indices)])


def test_sort(tmp_path):
    x, given = random.integers(-128, 128, 70).astype(np.int8), np.arange(70, 140)
    up, down = stable_order(x, False), stable_order(x, True)
    cases = [
        Case("Sort(y, x, 70);", x=x, y=Out(x[up])),
        Case("Sort(y, at, x, tmp, 70);", x=x.astype(F32), y=Out(x[up], F32), at=Out(up, np.uint32)),
        Case(
            "Sort<int8_t, int64_t, false, DOWN>(y, at, x, given, 70);",
            x=x,
            given=given,
            y=Out(x[down]),
            at=Out(given[down]),
        ),
    ]
    check(tmp_path, "3510", cases, "constexpr SortConfig DOWN = {SortType::RADIX_SORT, true};")
