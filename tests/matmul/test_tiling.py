"""The host's tiling classes: the numbers that the vendor's library gives, and the constraints of "TCubeTiling结构体"."""

import random
from math import ceil
from types import SimpleNamespace

from tests.support import run_source

BITS = {"DT_FLOAT16": 16, "DT_FLOAT": 32, "DT_INT8": 8, "DT_INT4": 4}
FIELDS = """usedCoreNum singleCoreM singleCoreN singleCoreK baseM baseN baseK depthA1 depthB1 stepM stepN stepKa stepKb
    iterateOrder dbL0A dbL0B dbL0C shareL1Size transLength mxTypePara"""
PROGRAM = """
#include <cstdio>
#include "tiling/tiling_api.h"
using namespace matmul_tiling;
using Soc = platform_ascendc::SocVersion;
using T = matmul_tiling::DataType;
constexpr auto GM = matmul_tiling::TPosition::GM, TSCM = matmul_tiling::TPosition::TSCM;
constexpr auto ND = CubeFormat::ND, NZ = CubeFormat::NZ;
const PlatformInfo A2{Soc::ASCEND910B, 524032, 131072, 196352, 65536, 65536};
const PlatformInfo A5{Soc::ASCEND950, 524288, 262144, 253952, 65536, 65536};
const PlatformInfo P3{Soc::ASCEND310P, 1048576, 262144, 262144, 65536, 65536};

MultiCoreMatmulTiling ask(PlatformInfo chip, int cores, int m, int n, int k, T type, bool turnA = false, bool turnB = false)
{
    MultiCoreMatmulTiling t(chip);
    t.SetAType(GM, ND, type, turnA); t.SetBType(GM, ND, type, turnB);
    t.SetDim(cores); t.SetShape(m, n, k);
    return t;
}
void show(MatmulApiTilingBase& api)
{
    optiling::TCubeTiling t;
    int status = api.GetTiling(t);
    if (status) printf("%%d", status);
    else for (int value : {%s}) printf("%%d ", value);
    puts("");
}
int main() { %s }
"""
THREE_BY_THREE = "t.SetMatmulConfigParams(1, false, ScheduleType::N_BUFFER_33)"

# The arguments of `ask`, further settings, and FIELDS or the status, as the vendor's library gives them.
KNOWN = [
    ("A2, 1, 176, 1200, 1000, T::DT_FLOAT16", "", "1 176 1200 1000 128 256 64 16 4 1 1 8 2 0 2 2 1 393216 0 0"),
    ("A2, 1, 1, 77, 5, T::DT_FLOAT", "t.EnableBias(true)", "1 1 77 5 16 80 8 1 1 1 1 1 1 0 2 2 1 3392 0 0"),
    (
        "A2, 1, 2048, 2048, 8192, T::DT_BF16, true, true",
        "",
        "1 2048 2048 8192 128 256 64 4 8 1 1 2 4 0 2 2 1 327680 0 0",
    ),
    (
        "A2, 1, 300, 5000, 700, T::DT_INT8",
        "t.SetDequantType(DequantType::TENSOR)",
        "1 300 5000 700 128 256 128 2 2 1 1 1 1 0 2 2 1 98304 0 0",
    ),
    (
        "A2, 1, 900, 900, 3000, T::DT_FLOAT, true",
        "t.SetBufferSpace(100000)",
        "1 900 900 3000 128 256 32 2 2 1 1 2 2 0 2 2 1 98304 0 0",
    ),
    (
        "A2, 1, 512, 512, 512, T::DT_FLOAT16",
        "t.SetFixSplit(64, 128, 16)",
        "1 512 512 512 64 128 128 16 4 2 1 4 2 1 2 2 1 393216 0 0",
    ),
    ("A2, 1, 512, 512, 512, T::DT_INT8, false, true", "t.SetSparse(true)", "-1"),
    ("A2, 48, 32, 48, 64, T::DT_FLOAT16", "", "1 32 48 64 32 48 64 1 1 1 1 1 1 0 2 2 1 10240 0 0"),
    ("A2, 48, 1000, 3000, 640, T::DT_FLOAT16", "", "48 126 502 640 128 256 64 10 4 1 1 10 2 1 2 2 1 294912 0 0"),
    (
        "A2, 20, 6144, 6784, 512, T::DT_FLOAT16",
        "t.SetFixSplit(-1, 64)",
        "20 615 3392 512 512 64 32 8 8 1 1 4 4 0 2 2 1 294912 0 0",
    ),
    (
        "A2, 24, 64, 64, 9000, T::DT_INT4, false, true",
        "t.EnableMultiCoreSplitK(true)",
        "24 64 64 384 64 64 384 1 1 1 1 1 1 0 2 2 1 24576 0 0",
    ),
    (
        "A2, 24, 1000, 3000, 640, T::DT_FLOAT16",
        "t.SetSingleShape(100, 200)",
        "24 100 200 640 112 208 64 10 10 1 1 10 10 0 2 2 1 409600 0 0",
    ),
    (
        "A2, 24, 4096, 7168, 1000, T::DT_FLOAT16",
        "t.SetShape(-1, -1, 1000)",
        "24 1024 1280 1000 128 256 64 8 8 1 1 4 4 0 2 2 1 393216 0 0",
    ),
    (
        "A2, 24, 500, 768, 1000, T::DT_FLOAT, true",
        "t.SetShape(-1, -1, 1000)",
        "24 128 128 1000 128 128 64 4 8 1 1 2 4 0 2 2 1 393216 0 0",
    ),
    (
        "A2, 8, 256, 2048, 128, T::DT_FLOAT16",
        "t.SetBType(TSCM, NZ, T::DT_FLOAT16)",
        "8 256 256 128 128 256 64 4 2 2 1 2 2 0 2 2 1 65536 0 0",
    ),
    (
        "A2, 1, 600, 1000, 300, T::DT_FLOAT16",
        THREE_BY_THREE,
        "1 600 1000 300 208 144 112 9 3 3 1 3 3 1 1 2 1 516096 0 0",
    ),
    (
        "A2, 24, 2048, 512, 192, T::DT_FLOAT16",
        THREE_BY_THREE,
        "12 342 256 192 128 256 64 9 3 3 1 3 3 0 2 2 1 245760 0 0",
    ),
    (
        "A2, 1, 1024, 1024, 64, T::DT_FLOAT16",
        "t.SetMatmulConfigParams(1, false, ScheduleType::OUTER_PRODUCT)",
        "1 1024 1024 64 128 128 64 8 8 8 8 1 1 0 2 2 1 262144 0 0",
    ),
    (
        "A5, 32, 1024, 4096, 7168, T::DT_FLOAT8_E5M2, false, true",
        "t.SetMadType(MatrixMadType::MXMODE)",
        "32 128 1024 7168 128 256 128 4 8 1 1 2 4 0 2 2 1 327680 0 16843036",
    ),
    ("P3, 8, 1000, 777, 333, T::DT_FLOAT16", "t.SetMatmulConfigParams(0, true)", "-1"),
    ("A2, 1, 100, 100, 100, T::DT_FLOAT16", "t.SetFixSplit(128, 128)", "-1"),
    ("A2, 1, 512, 512, 512, T::DT_FLOAT16", "t.SetFixSplit(16, 512); t.EnableBias(true)", "-1"),
    ("A2, 1, 512, 512, 512, T::DT_FLOAT16", "t.SetBatchNum(2)", "-1"),
    ("A2, 24, 2048, 512, 1000, T::DT_FLOAT16", THREE_BY_THREE, "-1"),
    ("A2, 2, 256, 8192, 8192, T::DT_FLOAT16", "t.SetBType(TSCM, NZ, T::DT_FLOAT16)", "1"),
]


def program(requests):
    calls = "\n".join(f"{{ auto t = ask({arguments}); {more}; show(t); }}" for arguments, more, *_ in requests)
    return PROGRAM % (", ".join(f"t.get_{name}()" for name in FIELDS.split()), calls)


def answers(folder, requests):
    return [line.strip() for line in run_source(folder, program(requests)).clean().stdout.splitlines()]


def test_the_numbers_and_the_refusals_are_the_vendors(tmp_path):
    assert answers(tmp_path, KNOWN) == [expected for *_, expected in KNOWN]


def test_a_tiling_covers_the_product_and_fits_the_buffers(tmp_path):
    draw = random.Random(3)

    def length():
        return draw.choice([draw.randint(1, 70), draw.randint(1, 5000), 2 ** draw.randint(4, 12)])

    asked = [
        (draw.choice([1, 2, 7, 24, 48]), length(), length(), length(), draw.choice(list(BITS))) for _ in range(150)
    ]
    requests = [("A2, {}, {}, {}, {}, T::{}".format(*each), "") for each in asked]
    found = [list(map(int, line.split())) for line in answers(tmp_path, requests)]
    assert found.count([-1]) < 15
    for (cores, m, n, k, element), values in zip(asked, found, strict=True):
        if values == [-1]:
            continue
        t, size = SimpleNamespace(**dict(zip(FIELDS.split(), values, strict=True))), BITS[element] / 8
        assert ceil(m / t.singleCoreM) * ceil(n / t.singleCoreN) <= t.usedCoreNum <= cores and t.singleCoreK == k
        assert t.baseM % 16 == t.baseN % 16 == t.baseK * size % 32 == 0
        assert max(t.baseM * t.dbL0A, t.baseN * t.dbL0B) * t.baseK * size <= 65536
        assert t.baseM * t.baseN * 4 * t.dbL0C <= 131072
        assert (t.baseM * t.depthA1 + t.baseN * t.depthB1) * t.baseK * size <= 524032


def test_settings_that_are_refused_change_nothing(tmp_path):
    body = """
    auto t = ask(A2, 1, 64, 64, 64, T::DT_FLOAT16);
    printf("%d %d %d ", t.SetFixSplit(20), t.SetFixSplit(0), t.baseM);
    printf("%d %d ", t.SetBufferSpace(1024, 1 << 20), t.bufferPool_.l1Size);
    t.SetBatchInfoForNormal(4, 2, 32, 48, 64);
    TCubeTiling made;
    t.GetTiling(made);
    printf("%d %d %d", made.BatchNum, made.CLayoutInfoB, made.CLayoutInfoS2);"""
    assert run_source(tmp_path, PROGRAM % ("0", body)).clean().stdout == "-1 -1 -1 -1 524032 0 4 48"


def test_a_type_that_no_matrix_has_is_named(tmp_path):
    result = run_source(tmp_path, program([("A2, 1, 64, 64, 64, T::DT_DOUBLE", "")]))
    assert result.codes == ["param-range"]


def test_a_constant_tiling_keeps_in_l1_what_fits(tmp_path):
    """In 512 KiB: both operands, all of A alone, and a part of each. An A that stays makes the tiles go across C."""
    source = """#include "lib/matmul_intf.h"
    using Half = AscendC::MatmulType<AscendC::TPosition::GM, CubeFormat::ND, half>;
    constexpr auto planned(uint32_t m, uint32_t n, uint32_t k) {
        return AscendC::GetMatmulApiTiling<Half, Half, Half, Half>(GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{m, n, k, 128, 128, 64}));
    }
    constexpr auto BOTH = planned(256, 384, 256), ONE = planned(256, 4096, 512), NEITHER = planned(2048, 2048, 4096);
    static_assert(BOTH.stepM == 2 && BOTH.stepN == 3 && BOTH.depthA1 == 2 * 4 && BOTH.depthB1 == 3 * 4);
    static_assert(ONE.stepM == 2 && ONE.stepKa == 8 && ONE.stepN == 1 && ONE.iterateOrder == 1);
    static_assert(NEITHER.stepM == 1 && NEITHER.stepN == 1 && NEITHER.iterateOrder == 0 && NEITHER.shareL1Size <= 512 * 1024);
    __global__ __cube__ void nothing() {}"""
    run_source(tmp_path, source).clean()
