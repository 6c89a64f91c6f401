"""What the pages of the basic API say of chips, template arguments and ranges."""

import numpy as np
import pytest

from tests.resources.kernels import passes, run_kernel

TENSORS = """LocalTensor<float> x(TPosition::VECIN, 0, 8192), y(TPosition::VECIN, 32768, 1024);
auto bytes = y.ReinterpretCast<uint8_t>(); auto words = y.ReinterpretCast<int32_t>();
Duplicate(x, 1.0f, 8192); Duplicate(words, 0, 1024); PipeBarrier<PIPE_ALL>();
"""


def run(folder, arch, lines, **options):
    inputs = {"gm": np.zeros(4096, np.int32)}
    return run_kernel(folder, TENSORS + lines, "GM_ADDR gm", cores="__aicore__", target=arch, inputs=inputs, **options)


@pytest.mark.parametrize(
    ("arch", "lines"),
    [
        ("2201", "SetCtrlSpr<6, 8>(1);"),
        ("3510", "SetCtrlSpr<59, 60>(1);"),
        ("2201", "SetSaturationFlag<SaturationMode::FLOAT8>(true);"),
        ("3510", "PipeBarrier<PIPE_S>();"),
        ("2201", "TQueSync<PIPE_V, PIPE_V> sync;"),
        ("2201", "TQue<TPosition::VECIN, 0> queue; queue.HasIdleBuffer();"),
        ("2201", "TQue<TPosition::VECIN, 1> queue; queue.EnQue<TPosition::GM, TPosition::A1>(x);"),
        ("2201", "TBufPool<TPosition::A2> pool;"),
        ("2201", "LocalMemAllocator<> allocator; allocator.Alloc<TPosition::A1, half>(16);"),
        ("2201", "Global<float>(gm).ReinterpretCast<half>();"),
        ("2201", "x.Print();"),
        ("2201", "MarkStamp<PIPE_V>(1);"),
        ("3510", "NumericLimits<int64_t>::Max();"),
        ("3510", "DataCachePreload(Global<uint64_t>(gm), 0);"),
        ("3510", "Adds(x, bytes, 1, 8);"),
        ("3510", "Compares(words, 1.0f, x, CMPMODE::LT, 64);"),
        ("3510", "uint64_t n; GatherMask(x, x, bytes, false, 0, {1, 1, 8, 8}, n);"),
        ("2002", "And(words, words, words, 8);"),
        ("2002", "KfcWorkspace workspace(gm);"),
    ],
)
def test_what_the_vendor_asserts_is_refused(tmp_path, arch, lines):
    result = run(tmp_path, arch, lines)
    assert (result.status, result.codes) == ("compile-error", ["compile-api-constraint"]), result.report


@pytest.mark.parametrize(
    ("arch", "lines"),
    [
        ("3002", "SyncAll();"),
        ("3002", "SetPadValue(1.0f);"),
        ("3002", "Transpose(y, x, bytes[2048], {1, 2, 8, 1, TransposeType::TRANSPOSE_NCHW2NHWC});"),
        ("2002", "DataSyncBarrier<MemDsbT::ALL>();"),
        ("2002", "SetCtrlSpr<48, 48>(0);"),
        ("2201", "TPipe pipe; pipe.InitSpmBuffer(1024);"),
        ("2201", "DataCopy(Global<uint8_t>(gm), bytes, Nz2NdParamsFull(1, 16, 16, 1, 16, 16, 1));"),
        ("3510", "CheckLocalMemoryIA({});"),
        ("2201", "CrossCoreSetFlag<4, PIPE_V>(0);"),
        ("2201", "VectorPadding(y, x, 0, false, 8);"),
        ("2002", "float value, index; GetReduceRepeatMaxMinSpr(value, index);"),
        ("2201", "float value; GetReduceRepeatMaxMinSpr(value);"),
    ],
)
def test_what_compiles_and_does_nothing_is_an_error(tmp_path, arch, lines):
    result = run(tmp_path, arch, lines)
    assert (result.status, result.codes[0]) == ("fault", "param-type"), result.report


@pytest.mark.parametrize(
    ("arch", "lines", "words"),
    [
        ("2201", "GetVecLen();", "not documented for ascend910b"),
        ("2201", "NumericLimits<float>::Max();", "not documented for ascend910b"),
        ("3002", "TensorDesc<float> desc; desc.SetShapeAddr(nullptr);", "not documented for ascend310b"),
        ("2201", "Compare(words, x, x, CMPMODE::LT, 64);", "not documented for int"),
        ("2201", "TBufPool<TPosition::VECCALC, 17> pool;", "at most 16"),
        ("2201", "SetNextTaskStart<PIPE_M>();", "AIV_PIPE"),
        ("2201", "CrossCoreSetFlag<0, PIPE_MTE3>(17); CrossCoreWaitFlag(1);", "same flag as 1"),
        ("2201", "IBSet(Global<int32_t>(gm), words, 1, 0);", "blockIdx"),
        (
            "2201",
            "auto all = Global<int32_t>(gm); words.SetSize(8); InitDetermineComputeWorkspace(all, words);",
            "needs 64",
        ),
        ("2201", "GroupBarrier<PipeMode::MTE3_MODE> barrier(gm + 32, 1, 1);", "512 bytes"),
        ("2201", "DumpTensor(x, 0, 8192);", "30 KiB"),
        (
            "2201",
            "TPipe pipe; pipe.InitSpmBuffer(Global<float>(gm), 64); pipe.WriteSpmBuffer(x, 16, 8);",
            "past the end",
        ),
        ("2201", "SliceInfo slice[] = {{0, 11, 0, 1, 16}}; DataCopy(x, Global<float>(gm), slice, slice);", "left out"),
        ("3002", "DataCopy(y, x, 8);", "not documented for ascend310b"),
        ("1001", "DataCopy(LocalTensor<float>(TPosition::A1, 0, 8), x, 8);", "from UB to L1 is not documented"),
        ("2201", "GetReduceRepeatSumSpr<float>();", "nothing has written"),
        (
            "2201",
            "TPipe pipe; TBuf<> buf; pipe.InitBuffer(buf, 64); buf.GetWithOffset<float>(4, 16);",
            "multiple of 32",
        ),
        ("2201", "TBuf<> buf; buf.InitStartBufHandle(nullptr, 2, 32);", "has one buffer"),
        (
            "2201",
            "TPipe pipe; TBufPool<TPosition::VECIN> a; TBufPool<TPosition::A1> b; if (!gm) pipe.InitBufPool(b, 32, a);",
            "one memory",
        ),
        (
            "2201",
            "TBufPool<TPosition::VECIN, 2> a; TBufPool<TPosition::VECIN, 3> b; if (!gm) a.InitBufPool(b, 32);",
            "no more buffers",
        ),
        ("2201", "uint16_t a, b, c, d; GetMrgSortResult(a, b, c, d);", "only after a merge"),
        ("2201", "TPipe pipe; pipe.ReleaseEventID<HardEvent::V_S>(3);", "AllocEventID did not give"),
        ("3510", "ReleaseMutexID(3);", "AllocMutexID did not give"),
        ("2201", "Global<float>(gm).SetL2CacheHint(CacheMode::CACHE_MODE_PERSISTENT);", "no chip supports"),
        ("2201", "Transpose(x, x, bytes, {1, 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC});", "in place"),
        ("2201", "Select<float, SELMODE::VSEL_CMPMASK_SPR>(y, x, x, 1, {});", "has not set"),
        ("3510", "MarkStamp<PIPE_V>(256);", "below 256"),
        ("3510", "Adds(x, x, x[8], 64);", "inside dst"),
        ("3510", "Sort32(x, y, y.ReinterpretCast<uint32_t>(), 0);", "nothing to do"),
    ],
)
def test_what_only_a_page_forbids_is_a_warning(tmp_path, arch, lines, words):
    result = run(tmp_path, arch, lines)
    assert result.status == "ok", result.report
    assert words in result.report


def test_the_310p_keeps_the_extreme_alone(tmp_path):
    body = """x(70) = 5; PipeBarrier<PIPE_ALL>(); WholeReduceMax(y, x, 64, 2, 1, 1, 8);
    float value; GetReduceRepeatMaxMinSpr(value); EXPECT(5.0f, value);"""
    passes(tmp_path, TENSORS + body, cores="__aicore__", target="2002")


def test_a_repeat_of_the_310b_gathers_128_bytes(tmp_path):
    body = """CreateVecIndex(words, 0, 256); PipeBarrier<PIPE_ALL>(); auto picked = x.ReinterpretCast<uint8_t>();
    Gather(picked, bytes, words.ReinterpretCast<uint32_t>(), 0, uint64_t(128), 2, 8); PipeBarrier<PIPE_ALL>();
    EXPECT(4 / 4, picked(4)); EXPECT((128 + 4) / 4, picked(256 + 4));"""
    passes(tmp_path, TENSORS + body, cores="__aicore__", target="3002")


def test_an_index_beyond_16_bits_is_an_error(tmp_path):
    lines = """LocalTensor<half> many(TPosition::VECIN, 49152, 66560); Duplicate(many, half(1), 66560);
    PipeBarrier<PIPE_ALL>(); many(66000) = 2; PipeBarrier<PIPE_ALL>();
    ReduceMax(y.ReinterpretCast<half>(), many, x.ReinterpretCast<half>(), 66560, true);"""
    result = run(tmp_path, "2201", lines)
    assert (result.status, result.codes) == ("fault", ["param-range"])
    assert "66000" in result.report


def test_a_scale_of_the_other_form_is_no_scale(tmp_path):
    result = run(
        tmp_path, "2201", "SetDeqScale(1.0f, 0, true); AddDeqRelu(x.ReinterpretCast<half>(), words, words, 64);"
    )
    assert (result.status, result.codes) == ("fault", ["param-no-scale"])


def test_the_310p_spills_to_l1(tmp_path):
    body = "TPipe pipe; pipe.InitSpmBuffer(1024); pipe.WriteSpmBuffer(x, 64, 128); pipe.ReadSpmBuffer(y, 8, 184);"
    passes(tmp_path, TENSORS + body + "EXPECT(1.0f, y(7)); EXPECT(0.0f, y(8));", cores="__aicore__", target="2002")


def test_the_cores_of_a_group_share_the_ssbuffer(tmp_path):
    body = """auto shared = (__ssbuf__ int64_t*)GetSsbufBaseAddr();
    if ASCEND_IS_AIC { shared[4] = 7; CrossCoreSetFlag<4, PIPE_S>(0); CrossCoreSetFlag<4, PIPE_S>(16); }
    if ASCEND_IS_AIV { CrossCoreWaitFlag<4, PIPE_S>(0); EXPECT(7, shared[4]); }"""
    passes(tmp_path, body, cores="__mix__(1, 2)", target="3510")


def test_the_cpu_debugger_prints_and_saves_tensors(tmp_path):
    lines = f"""TPipe pipe; CreateVecIndex(words, 0, 16); words.SetSize(10); words.Print();
    EXPECT(0, words.ToFile("{tmp_path / "words.bin"}"));
    EXPECT(32768, (uint8_t*)y.GetPhyAddr() - pipe.GetBaseAddr(int8_t(TPosition::VECIN)));"""
    result = run(tmp_path, "2201", "PipeBarrier<PIPE_ALL>();" + lines, defines={"ASCENDC_CPU_DEBUG": "1"}).clean()
    assert result.stdout == "0000 : 0 1 2 3 4 5 6 7 \n0008 : 8 9 \n"
    assert np.fromfile(tmp_path / "words.bin", np.int32).tolist() == list(range(10))
