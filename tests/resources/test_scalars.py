import ml_dtypes
import numpy as np
import pytest

from tests.resources.kernels import passes, run_kernel

WORDS = [0, 1, 0x0100000000000020, 0x1000000000000100, 2**63, 2**64 - 1, 2**64 - 6, 0xF0F0]


def test_bits(tmp_path):
    lines = []
    for word in WORDS:
        bits = f"{word:064b}"
        expected = {
            **dict.fromkeys(("GetBitCount<1>", "ScalarGetCountOfValue<1>"), bits.count("1")),
            "GetBitCount<0>": bits.count("0"),
            **dict.fromkeys(("GetSFFValue<1>", "ScalarGetSFFValue<1>"), bits[::-1].find("1")),
            "GetSFFValue<0>": bits[::-1].find("0"),
            **dict.fromkeys(("CountLeadingZero", "ScalarCountLeadingZero"), (bits + "1").find("1")),
            "CountBitsCntSameAsSignBit": bits[1:].find("10"[int(bits[0])]),
        }
        lines += [f"EXPECT({value}, {name}({word}ull));" for name, value in expected.items()]
    lines.append("""for (uint32_t divisor : {1u, 7u, 64u, 1000003u}) {
        uint32_t magic, shift;
        GetUintDivMagicAndShift(magic, shift, divisor);
        for (uint64_t n : {0u, 6u, 7u, 2000000011u}) EXPECT(n / divisor, ((n * magic >> 32) + n) >> shift);
    }""")
    passes(tmp_path, "\n".join(lines), target="3510")


@pytest.mark.parametrize("target", ["2201", "3510"])
def test_casts_and_arithmetic(tmp_path, target):
    body = """
    EXPECT(2, Cast<float, int32_t, RoundMode::CAST_RINT>(2.5f)); EXPECT(-3, Cast<float, int32_t, RoundMode::CAST_ROUND>(-2.5f));
    EXPECT(-3, Cast<float, int32_t, RoundMode::CAST_FLOOR>(-2.1f)); EXPECT(3, ScalarCast<float, int32_t, RoundMode::CAST_CEIL>(2.1f));
    EXPECT(2147483647, Cast<float, int32_t, RoundMode::CAST_RINT>(1e20f));
    EXPECT(2050.0f, float(Cast<float, half, RoundMode::CAST_ODD>(2048.5f)));
    EXPECT(256.0f, Cast(Cast(257.0f))); EXPECT(260.0f, ToFloat(ToBfloat16(259.0f)));
    EXPECT(0x3f800000, GetScalarBitcodeValue(1.0f)); EXPECT(1.0f, GetScalarBitcodeValue<uint32_t, float>(0x3f800000));
    EXPECT(2, min(2, 3)); EXPECT(3u, max(2u, 3u)); EXPECT(1.5f, sqrt(2.25f)); EXPECT(4, abs(-4)); EXPECT(0.5f, abs(-0.5f));
    EXPECT(2, Std::min(2, 3)); EXPECT(3, Std::max(2, 3));
    EXPECT(4, CeilDivision(7, 2)); EXPECT(0, CeilDivision(7, 0)); EXPECT(64, AlignUp(33, ONE_BLK_SIZE)); EXPECT(3, DivCeil(33, BLOCK_CUBE));
    EXPECT(32, GetDataBlockSizeInBytes());
    EXPECT(6, sizeof(float16_t) + sizeof(float32_t));
    uint32_t version = 0;
    GetArchVersion(version);
    #if __NPU_ARCH__ == 3510
    EXPECT(0x310, version); EXPECT(256, GetVecLen()); EXPECT(248 * 1024, GetUBSizeInBytes()); EXPECT(248 * 1024, GetRuntimeUBSize());
    EXPECT(1.0f, Cast(hifloat8_t{0x08})); EXPECT(-2.0f, Cast(fp8_e4m3fn_t{0xC0})); EXPECT(1.0f, ToFloat(fp8_e5m2_t{0x3C}));
    EXPECT(6.0f, Cast(fp4x2_e2m1_t{0x17})); EXPECT(3, Std::sqrt(int64_t(15))); EXPECT(2, Std::abs(int8_t(-2)));
    #else
    EXPECT(0x220, version);
    #endif"""
    passes(tmp_path, body, target=target)


def test_built_in_functions_give_way_to_a_programs_own(tmp_path):
    before = """#include <algorithm>
    #include <cmath>
    template <class T, class U> __aicore__ T max(T, U) { return 99; }"""
    body = "using std::min; EXPECT(99, max(1, 2)); EXPECT(1, min(1, 2)); EXPECT(8, sizeof(sqrt(2.0))); int block_idx = 4; EXPECT(4, block_idx);"
    passes(tmp_path, body, "", before)


@pytest.mark.parametrize(
    ("type", "dtype"),
    [
        ("half", np.float16),
        ("bfloat16_t", ml_dtypes.bfloat16),
        ("float", np.float32),
        ("int8_t", np.int8),
        ("uint32_t", np.uint32),
    ],
)
def test_numeric_limits(tmp_path, type, dtype):
    if np.issubdtype(dtype, np.integer):
        expected = {"Max": np.iinfo(dtype).max, "Lowest": np.iinfo(dtype).min, "Min": np.iinfo(dtype).min}
    else:
        facts = ml_dtypes.finfo(dtype)
        expected = {"Max": facts.max, "Lowest": facts.min, "Min": facts.tiny, "DeNormMin": facts.smallest_subnormal}
        expected |= {"Infinity": np.inf, "NegativeInfinity": -np.inf, "QuietNaN": np.nan, "SignalingNaN": np.inf}
    bits = np.array([dtype(each) for each in expected.values()]).view(f"u{np.dtype(dtype).itemsize}")
    if "SignalingNaN" in expected:
        bits[-1] |= 1 << facts.nmant - 2
    body = f"LocalTensor<{type}> tile(TPosition::VECIN, 0, 32); auto out = Global<{type}>(y);"
    for at, name in enumerate(expected):
        body += f"out({2 * at}) = NumericLimits<{type}>::{name}();\n"
        body += f"NumericLimits<{type}>::{name}(tile, 32); out({2 * at + 1}) = tile(31);\n"
    result = passes(tmp_path, body, "GM_ADDR y", outputs={"y": f":{bits.dtype}:{2 * len(bits)}"}, target="3510")
    assert result.outputs["y"].tolist() == bits.repeat(2).tolist()


def test_atomics_of_many_cores(tmp_path):
    body = """auto words = (__gm__ uint32_t*)y; uint32_t me = GetBlockIdx();
    EXPECT(true, AtomicAdd(words, 0x80000001u) % 8 < 6);
    AtomicMax(words + 1, me); AtomicMin((__gm__ int32_t*)words + 2, -int32_t(me)); AtomicAdd((__gm__ float*)words + 3, 0.5f);
    while (AtomicCas(words + 4, 0u, 1u) != 0) {}
    AtomicAdd(words + 5, me);
    EXPECT(1, AtomicExch(words + 4, 0u));"""
    options = {"inputs": {"y": np.zeros(6, np.uint32)}, "outputs": {"y": ":int32:6"}, "blocks": 6, "target": "3510"}
    assert passes(tmp_path, body, "GM_ADDR y", **options).outputs["y"].tolist() == [6, 5, -5, 0x40400000, 0, 15]


def test_the_control_register_steers_vector_work_and_stores(tmp_path):
    body = """LocalTensor<half> tile(TPosition::VECIN, 0, 16);
    auto overflow = [&] { Duplicate(tile, half(60000), 16); Add(tile, tile, tile, 16); return float(tile(0)); };
    EXPECT(true, overflow() > 1e30f);
    SetCtrlSpr<48, 48>(0);
    EXPECT(65504.0f, overflow()); EXPECT(0, GetCtrlSpr<48, 48>());
    SetCtrlSpr<48, 48>(1); ResetCtrlSpr<48, 48>();
    EXPECT(65504.0f, overflow());
    SetCtrlSpr<48, 48>(1);
    EXPECT(true, overflow() > 1e30f);
    SetCtrlSpr<59, 59>(1); SetCtrlSpr<60, 60>(0); EXPECT(1, GetCtrlSpr<59, 60>()); EXPECT(OverrideStrategy::USE_API, GetSaturationStrategy());
    Duplicate(tile, half(3), 16); PipeBarrier<PIPE_ALL>();
    SetCtrlSpr<6, 8>(2);
    DataCopy(Global<half>(y), tile, 16);
    InitSocState(); EXPECT(0, GetCtrlSpr<6, 10>());
    uint16_t type = 9, operation = 9;
    SetStoreAtomicConfig<AtomicDtype::ATOMIC_S32, AtomicOp::ATOMIC_SUM>();
    GetStoreAtomicConfig(type, operation); EXPECT(4, type); EXPECT(0, operation);"""
    options = {"inputs": {"y": np.ones(16, np.float16)}, "outputs": {"y": ":float16:16"}, "target": "3510"}
    assert passes(tmp_path, body, "GM_ADDR y", **options).outputs["y"].tolist() == [4] * 16


def test_what_is_refused(tmp_path):
    assert run_kernel(tmp_path, "set_ctrl(1ull << 44);", target="3510").status == "unsupported"
    assert run_kernel(tmp_path, "Cast<float, half, RoundMode::CAST_CEIL>(1.0f);").status == "compile-error"
