import re

import numpy as np
import pytest

from tests.resources.kernels import marked, passes, run_kernel


@pytest.mark.parametrize("macro", ["assert", "ascendc_assert"])
def test_a_failed_assertion_prints_as_the_device_does(tmp_path, macro):
    result = run_kernel(tmp_path, f'{macro}(GetBlockIdx() < 2, "block %u\\n", GetBlockIdx()); // here', blocks=3)
    (found,) = result.diagnostics
    assert (result.status, found.code, found.block, marked(result, found.location)) == (
        "fault",
        "assert-failed",
        2,
        "here",
    )
    place = f"{tmp_path / 'program.asc'}:{found.location.line}"
    expected = f"[AIV Block 2/3] [ASSERT] {place}: void kernel(): Assertion `GetBlockIdx() < 2' failed. block 2\n"
    assert result.stdout == expected


STOPS = ['ASSERT(false && "why");', 'ASCENDC_ASSERT((false), { KERNEL_LOG(KERNEL_ERROR, "%d", 1); });', "assert(0);"]


@pytest.mark.parametrize("statement", [*STOPS, "Trap();", "__trap();"])
def test_other_ways_to_stop(tmp_path, statement):
    assert run_kernel(tmp_path, statement).codes == ["assert-failed" if statement in STOPS else "assert-trap"]


@pytest.mark.parametrize(("defines", "prints"), [({"NDEBUG": "1"}, True), ({"ASCENDC_DUMP": "0"}, False)])
def test_switches(tmp_path, defines, prints):
    body = "".join(STOPS) + 'AscendC::printf("a"); DumpTensor(LocalTensor<half>(TPosition::VECIN, 0, 16), 1, 1);'
    result = run_kernel(tmp_path, body + "PrintTimeStamp(1);", defines=defines).clean()
    assert (bool(result.stdout), "descId" in result.stdout) == (prints, False)


def test_dumps(tmp_path):
    body = """LocalTensor<half> local(TPosition::VECIN, 256, 64);
    DataCopy(local, Global<half>(x), 64);
    uint32_t shape[] = {2, 2, 2};
    DumpTensor(local, 1, 33);
    DumpTensor(local, 2, 3, ShapeInfo(2, shape));
    DumpTensor(Global<int8_t>(n), 3, 9, ShapeInfo(3, shape));
    DumpTensor(Global<int8_t>(n), 4, 2);
    DumpAccChkPoint(local, 5, 16, 1);
    DumpAccChkPoint(Global<half>(x), 6, 3, 1);
    asc_dump_gm((__gm__ uint8_t*)n, 7, 1); asc_dump((__gm__ uint8_t*)n, 7, 1);
    asc_dump_ubuf<half>((__ubuf__ half*)local.GetPhyAddr(1), 8, 1); asc_dump<half>((__ubuf__ half*)258, 8, 1);
    asc_dump_l1buf((__cbuf__ half*)32, 9, 0); asc_dump_cbuf((__cc__ float*)64, 10, 0);"""
    inputs = {"x": np.arange(64, dtype=np.float16), "n": np.arange(-1, 15, dtype=np.int8)}
    text = run_kernel(tmp_path, body, "GM_ADDR x, GM_ADDR n", inputs=inputs).clean().stdout

    def head(desc, address, type, position, size):
        return f"DumpTensor: desc={desc}, addr={address}, data_type={type}, position={position}, dump_size={size}"

    assert re.sub(r"0x\w{8,}", "GM", text).splitlines() == [
        *(
            head(1, "0x100", "float16", "UB", 33),
            "[" + " ".join(f"{i}.000000," for i in range(31)),
            "31.000000, 32.000000]",
        ),
        *(head(2, "0x100", "float16", "UB", 3), "shape is [2, 2], dumpSize is 3, data is not enough."),
        *("[[0.000000,1.000000],", "[2.000000,-]]"),
        *(head(3, "GM", "int8", "GM", 9), "shape is [2, 2, 2], dumpSize is 9, dumpSize is greater than shapeSize."),
        *("[[[-1,0],", "[1,2]],", "[[3,4],", "[5,6]]]"),
        *(head(4, "GM", "int8", "GM", 2), "[-1, 0]"),
        *(head(5, "0x120", "float16", "UB", 1), "[16.000000]", head(6, "GM", "float16", "GM", 1), "[3.000000]"),
        *(head(7, "GM", "uint8", "GM", 1), "[255]") * 2,
        *(head(8, "0x102", "float16", "UB", 1), "[1.000000]") * 2,
        *(head(9, "0x20", "float16", "L1", 0), "[]", head(10, "0x40", "float32", "L0C", 0), "[]"),
    ]


def test_time_goes_forward_and_hints_change_nothing(tmp_path):
    body = """int64_t start = GetSystemCycle(), counter = GetProgramCounter();
    MetricsProfStart(); asc_prof_start(); TRACE_START(0x1); MarkStamp<PIPE_V, 1>(); MarkStamp<PIPE_V>(2);
    asc_mark_stamp(3); asc_mark_stamp<PIPE_V, 4>(); TRACE_STOP(0x1); asc_prof_stop(); MetricsProfStop();
    auto words = Global<uint64_t>(x);
    words.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE); DataCachePreload(words, int64_t(0)); ICachePreLoad(2);
    DataCacheCleanAndInvalid<half, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_UB>(LocalTensor<half>());
    EXPECT(0, GetICachePreloadStatus()); EXPECT(9, words(0));
    EXPECT(true, clock() > start && GetProgramCounter() > counter);
    PrintTimeStamp(70000); asc_time_stamp(70001);"""
    options = {"inputs": {"x": np.array([9], np.uint64)}, "defines": {"ASCENDC_TIME_STAMP_ON": "1"}, "target": "3510"}
    text = passes(tmp_path, body, "GM_ADDR x", **options).stdout
    stamps = re.findall(r"descId is (\d+), rsv is 0, timeStamp is (\d+), pcPtr is \d+, entry is \d+\.", text)
    assert [desc for desc, _ in stamps] == ["70000", "70001"]
    assert int(stamps[0][1]) < int(stamps[1][1])


def test_a_watchpoint_traps_only_its_kind_of_access_in_its_range(tmp_path):
    body = """LocalTensor<float> tile(TPosition::VECIN, 0, 64);
    CheckLocalMemoryIAParam watch;
    watch.startAddr = 1; watch.endAddr = 2; watch.isVectorWrite = watch.isEnable = true;
    CheckLocalMemoryIA(watch);
    Duplicate(tile, 1.0f, 16); Duplicate(tile[24], 1.0f, 8); tile(16) = 2;
    Duplicate(tile, 1.0f, 17); // here"""
    result = run_kernel(tmp_path, body)
    assert (result.codes, marked(result, result.diagnostics[0].location)) == (["assert-watchpoint"], "here")
