"""The host's tiling classes against the constraints of "TCubeTiling结构体", over random requests."""

import random
from math import ceil
from types import SimpleNamespace

from tests.support import run_source

BITS = {"DT_FLOAT16": 16, "DT_FLOAT": 32, "DT_INT8": 8, "DT_INT4": 4}
FIELDS = """usedCoreNum M N Ka singleCoreM singleCoreN singleCoreK baseM baseN baseK
    depthA1 depthB1 stepM stepN stepKa stepKb dbL0A dbL0B dbL0C iterateOrder isBias"""
PROGRAM = """
#include <cstdio>
#include "tiling/tiling_api.h"
using namespace matmul_tiling;

void show(MatmulApiTilingBase& api)
{
    optiling::TCubeTiling t;
    printf("%%d", (int)api.GetTiling(t));
    for (int value : {%s}) printf(" %%d", value);
    puts("");
}
void ask(int m, int n, int k, DataType type, bool transposeA, bool transposeB, bool bias, int cores, bool splitK, int baseM, int baseN,
         int singleN, int alignM, int l1, int l0c, int order)
{
    MultiCoreMatmulTiling api(*platform_ascendc::PlatformAscendCManager::GetInstance());
    api.SetAType(TPosition::GM, CubeFormat::ND, type, transposeA);
    api.SetBType(TPosition::GM, CubeFormat::ND, type, transposeB);
    api.SetShape(m, n, k); api.SetOrgShape(m, n, k); api.EnableBias(bias); api.SetDim(cores); api.EnableMultiCoreSplitK(splitK);
    api.SetFixSplit(baseM, baseN); api.SetSingleShape(-1, singleN); api.SetAlignSplit(alignM, -1, -1);
    api.SetBufferSpace(l1, l0c); api.SetTraverse(order ? MatrixTraverse::FIRSTN : MatrixTraverse::FIRSTM);
    show(api);
}
int main() { %s }
"""


def tilings(folder, statements):
    source = PROGRAM % (", ".join(f"t.get_{name}()" for name in FIELDS.split()), statements)
    lines = run_source(folder, source).clean().stdout.splitlines()
    rows = [list(map(int, line.split())) for line in lines]
    return [
        None if failed else SimpleNamespace(**dict(zip(FIELDS.split(), values, strict=True)))
        for failed, *values in rows
    ]


def request(draw):
    m, n, k = (draw.choice([draw.randint(1, 70), draw.randint(1, 5000), 2 ** draw.randint(4, 12)]) for _ in "mnk")
    cores = draw.choice([1, 2, 7, 24, 48])

    def perhaps(*values):
        return draw.choice(values) if draw.random() < 0.3 else -1

    return SimpleNamespace(
        **{"m": m, "n": n, "k": k, "type": draw.choice(list(BITS))},
        **{name: draw.randint(0, 1) for name in ("transpose_a", "transpose_b", "bias")},
        **{
            "cores": cores,
            "split_k": int(draw.random() < 0.2),
            "base_m": perhaps(16, 64, 256),
            "base_n": perhaps(64, 128, 512),
        },
        **{"single_n": perhaps(n, ceil(n / cores / 64) * 64), "align_m": perhaps(64, 96)},
        **{"l1": perhaps(512, 20_000, 100_000), "l0c": perhaps(512, 8192, 65536), "order": draw.randint(0, 1)},
    )


def smallest_tile_fits(r, l1, l0c):
    c0 = 256 // BITS[r.type]
    units = max(16, c0 * r.transpose_a), max(16, c0 * (1 - r.transpose_b))
    m, n, k = max(r.base_m, 0) or units[0], max(r.base_n, 0) or units[1], max(16, c0)
    share_n = min(r.single_n, r.n) if r.single_n > 0 else r.n
    within = m <= ceil(r.m / units[0]) * units[0] and n <= ceil(share_n / units[1]) * units[1]
    return (
        within
        and m * n * 4 <= l0c
        and (m + n) * k * BITS[r.type] // 8 + 4 * n * r.bias <= l1
        and 4 * n * r.bias <= 1024
    )


def test_a_tiling_is_valid_and_is_found_whenever_one_exists(tmp_path):
    draw = random.Random(3)
    requests = [request(draw) for _ in range(300)]
    calls = (", ".join(map(str, vars(r).values())).replace("DT_", "DataType::DT_") for r in requests)
    found = tilings(tmp_path, "\n".join(f"ask({arguments});" for arguments in calls))
    assert 30 < found.count(None) < 200
    for r, t in zip(requests, found, strict=True):
        size, l1, l0c = BITS[r.type] / 8, r.l1 if r.l1 > 0 else 512 << 10, r.l0c if r.l0c > 0 else 128 << 10
        assert (t is not None) == smallest_tile_fits(r, l1, l0c), r
        if t is None:
            continue
        assert (r.m, r.n, r.k, r.order, r.bias) == (t.M, t.N, t.Ka, t.iterateOrder, t.isBias)
        assert (
            t.usedCoreNum
            == ceil(r.m / t.singleCoreM) * ceil(r.n / t.singleCoreN) * ceil(r.k / t.singleCoreK)
            <= r.cores
        )
        assert r.split_k or t.singleCoreK == r.k
        assert r.base_m in (-1, t.baseM) and r.base_n in (-1, t.baseN) and min(r.single_n, r.n) in (-1, t.singleCoreN)
        assert t.singleCoreM == r.m or t.singleCoreM % r.align_m == 0
        assert t.baseM % 16 == t.baseN % 16 == t.baseK % 16 == t.baseK * size % 32 == 0
        assert max(t.baseM * t.dbL0A, t.baseN * t.dbL0B) * t.baseK * size <= 65536
        assert t.baseM * t.baseN * 4 * t.dbL0C <= l0c
        assert {t.depthA1 / (t.stepM * t.stepKa), t.depthB1 / (t.stepN * t.stepKb)} <= {1, 2}
        assert (t.baseM * t.depthA1 + t.baseN * t.depthB1) * t.baseK * size + 4 * t.baseN * r.bias <= l1


def test_the_other_settings(tmp_path):
    single, unset, ranged, held, batched = tilings(
        tmp_path,
        """
        { MatmulApiTiling api; api.SetOrgShape(100, 300, 70); api.SetShape(-1, -1, 64); api.SetSplitRange(32, -1, -1, -1, 160); show(api); }
        { MatmulApiTiling api; show(api); }
        { MultiCoreMatmulTiling api; api.SetDim(24); api.SetShape(1024, 1024, 64); api.SetSingleRange(128, -1, -1, -1, 512); show(api); }
        { MultiCoreMatmulTiling api; api.SetDim(24); api.SetShape(2048, 512, 192); api.SetMatmulConfigParams(1, false, ScheduleType::N_BUFFER_33); show(api); }
        { BatchMatmulTiling api; api.SetShape(32, 48, 64); api.SetBatchInfoForNormal(4, 2, 32, 48, 64); show(api);
          const TCubeTiling& t = api.tiling_;
          return t.BatchNum != 4 || t.BLayoutInfoB != 2 || t.CLayoutInfoS2 != 48 || api.SetFixSplit(20) != -1; }
        """,
    )
    assert (single.usedCoreNum, single.singleCoreM, single.singleCoreK, single.Ka) == (1, 100, 64, 70)
    assert single.baseM <= 32 and single.baseN >= 160
    assert unset is None
    assert ranged.singleCoreM <= 128 and ranged.singleCoreN >= 512
    assert (
        held.stepKa == held.stepKb == ceil(192 / held.baseK) <= 3
        and held.singleCoreM <= held.stepM * held.baseM <= 3 * held.baseM
    )
    assert (batched.usedCoreNum, batched.singleCoreN) == (1, 48)
