import numpy as np
import pytest

from tests.movement.bench import BY_SIZE, Case, all_of, bursts, check, dtype_of, run_lines

PATHS = {
    "2201": ("GM>UB", "UB>GM", "UB>UB", "GM>L1", "UB>L1", "L1>GM"),
    "3510": ("GM>UB", "UB>GM", "UB>UB", "GM>L1", "UB>L1"),
}
GAPPED = bursts(3, 64, 160, 96)


@pytest.mark.parametrize("arch", PATHS)
def test_every_path_by_count_and_by_bursts(tmp_path, arch):
    named = "DataCopyParams p; p.blockCount = 3; p.blockLen = 2; p.srcGap = 1; p.dstStride = p.srcStride + 2;"
    cases = [Case("GM>UB", "bfloat16_t", named + "DataCopy(dst, src, p);", GAPPED)]
    for path in PATHS[arch]:
        for type in BY_SIZE:
            cases.append(Case(path, type, "DataCopy(dst, src, 96);", bursts(1, 96 * dtype_of(type).itemsize, 0, 0)))
            cases.append(Case(path, type, "DataCopy(dst, src, {3, 2, 1, 3});", GAPPED))
        cases.append(Case(path, "half", "DataCopy(dst, src, {3, 2, 1, 3}, DataCopyEnhancedParams());", GAPPED))
    cases.append(Case("GM>UB", "half", "DataCopy(dst[16], src[3], {4, 1, 0, 0});", bursts(1, 128, 0, 0, 32, 6)))
    if arch == "3510":
        cases.append(Case("GM>UB", "fp4x2_e2m1_t", "DataCopy(dst, src, 128);", bursts(1, 64, 0, 0)))
        for type in ("uint8_t", "float"):
            size = dtype_of(type).itemsize
            cases.append(Case("L1>UB", type, "DataCopyL1ToUB(dst, src, 64);", bursts(1, 64 * size, 0, 0)))
            cases.append(Case("L1>UB", type, "DataCopyL1ToUB(dst, src, {3, 2, 1, 3});", GAPPED))
        cases.append(Case("L1>UB", "half", "DataCopyL1ToUB<T, 1>(dst, src, 64);", all_of()))
    check(tmp_path, arch, cases)


def test_a_count_is_rounded_down_and_nothing_is_a_warning(tmp_path):
    cases = [
        Case("GM>UB", "half", "DataCopy(dst, src, 47);", bursts(1, 64, 0, 0)),
        Case("UB>GM", "half", "DataCopy(dst, src, 15);", all_of()),
        Case("UB>GM", "half", "DataCopy(dst, src, 0); DataCopy(dst, src, {0, 1, 0, 0});", all_of()),
        Case("GM>UB", "half", "DataCopyPad(dst, src, {1, 0, 0, 0, 0}, {true, 1, 1, 0});", all_of()),
    ]
    check(tmp_path, "2201", cases, ["align-copy-truncated", "param-empty-copy"])


def test_loop_mode_lasts_until_it_is_reset(tmp_path):
    def looped(count, length, dst_step, src_step):
        starts = [(outer * 1024 + inner * 256, outer * 640 + inner * 192) for outer in range(3) for inner in range(2)]
        return all_of(*(bursts(count, length, dst_step, src_step, *start) for start in starts))

    def under(direction, code):
        way = f"DataCopyMVType::{direction}"
        return f"SetLoopModePara({{2, 3, 192, 256, 640, 1024}}, {way}); {code} ResetLoopModePara({way});"

    def zeros(dst, _):
        for start in (0, 256, 1024, 1280, 2048, 2304):
            dst[start + 80 : start + 96] = 0

    compact = "DataCopyPad<T, PaddingMode::Compact>(dst, src, {2, 40, 3, 0, 0}, {true, 0, 0, 0});"
    cases = [
        Case("GM>UB", "half", under("OUT_TO_UB", "DataCopy(dst, src, 32);"), looped(1, 64, 0, 0)),
        Case("UB>GM", "float", under("UB_TO_OUT", "DataCopy(dst, src, {2, 1, 1, 2});"), looped(2, 32, 96, 64)),
        Case("UB>GM", "half", under("UB_TO_OUT", "DataCopyPad(dst, src, {2, 10, 0, 4, 0});"), looped(2, 10, 14, 32)),
        Case("GM>UB", "int8_t", under("OUT_TO_UB", compact), all_of(looped(2, 40, 40, 43), zeros)),
        Case("GM>UB", "half", under("UB_TO_OUT", "DataCopy(dst, src, 32);"), bursts(1, 64, 0, 0)),
    ]
    check(tmp_path, "3510", cases)


@pytest.mark.parametrize(("arch", "unit"), [("2201", 64), ("3510", 32)])
def test_bias_table_and_fixpipe_buffer(tmp_path, arch, unit):
    lines = f"""
        LocalTensor<float> bias(TPosition::C2, 0, 256);
        LocalTensor<uint64_t> scales(TPosition::C2PIPE2GM, 0, 128);
        auto words = global<uint32_t>(y);
        auto save = [&](auto table, int from, int count, int to) {{
            PipeBarrier<PIPE_ALL>();
            auto view = table.template ReinterpretCast<uint32_t>();
            for (int i = 0; i < count; ++i) words.SetValue(to + i, view.GetValue(from + i));
            PipeBarrier<PIPE_ALL>();
        }};
        DataCopy(l1, gm, 2048);
        PipeBarrier<PIPE_ALL>();
        DataCopy(bias, l1.ReinterpretCast<float>(), 32);
        save(bias, 0, 32, 0);
        DataCopy(bias, l1.ReinterpretCast<float>(), {{2, {64 // unit}, 1, {64 // unit}}});
        save(bias, 32, 16, 32);
        DataCopy(bias, l1, {{2, {64 // unit}, 1, 0}});
        save(bias, 0, 64, 48);
        DataCopy(scales, l1.ReinterpretCast<uint64_t>(), 32);
        save(scales, 0, 64, 112);
        DataCopy(scales, l1.ReinterpretCast<uint64_t>(), {{2, 1, 2, 1}});
        save(scales, 64, 32, 176);
        for (int i = 208; i < 1024; ++i) words.SetValue(i, 0);"""
    found = run_lines(tmp_path, arch, lines, "__cube__").clean().outputs["y"]
    x = np.arange(2048, dtype=np.float16)
    widened = np.r_[x[:32], x[48:80]].astype(np.float32)
    expected = b"".join(each.tobytes() for each in (x[:64], x[48:80], widened, x[:128], x[96:160]))
    assert found.tobytes()[: len(expected)] == expected
