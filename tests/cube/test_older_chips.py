"""The cube units of the 310P, the 910 and the 310B."""

import numpy as np
import pytest

from tests.cube.bench import fractals, matrix, mmad, nz, product, run
from tests.support import run_source

ENHANCED = """
__aicore__ DataCopyEnhancedParams By(DeqScale scale = DeqScale::DEQ_NONE, uint64_t word = 0, int store = 2, bool relu = false,
                                     BlockMode mode = BlockMode::BLOCK_MODE_MATRIX) {
    DataCopyEnhancedParams params(mode, scale, word, store, relu, PAD_NONE, 0);
    params.deqTensorAddr = 32768;
    return params;
}
template <class T> __aicore__ LocalTensor<T> Ub(int address = 0) { return At<T>(TPosition::CO2, address); }
"""


def on(folder, arch, statements, outputs, **inputs):
    return run(folder, arch, statements, outputs, kind="__aicore__", preface=ENHANCED, **inputs)


def out(type, count, source=None, by="By()", name="c"):
    """So many fractals, from L0C to GM."""
    copy = f"DataCopy(Ub<{type}>(), CO1<{source or type}>, {{1, {count}, 0, 0}}, {by})"
    return [copy, f"DataCopy(Gm<{type}>({name}), Ub<{type}>(), {count * 256})"]


def into_l0c(values):
    return [
        f"DataCopy(Ub<int32_t>(), Gm<int32_t>(x), {values.size})",
        f"DataCopy(CO1<int32_t>, Ub<int32_t>(), {{1, {values.size // 256}, 0, 0}}, By())",
    ]


def word(scale, offset=0, shift=0):
    return int(np.float32(scale).view(np.uint32)) | (offset & 511) << 37 | (shift and (shift - 1 | 16) << 32)


@pytest.mark.parametrize(
    ("arch", "left", "right", "sums"),
    [
        ("2002", "half", "half", "float"),
        ("2002", "half", "half", "half"),
        ("2002", "uint8_t", "int8_t", "int32_t"),
        ("1001", "int8_t", "int8_t", "int32_t"),
        ("1001", "uint8_t", "uint8_t", "uint32_t"),
    ],
)
def test_a_product_leaves_through_the_ub(tmp_path, arch, left, right, sums):
    a, b = matrix(left, 32, 64), matrix(right, 64, 48)
    multiply = f"Mmad(CO1<{sums}>, A2<{left}>, B2<{right}>, MmadParams(32, 48, 64, 0, false, true))"
    steps = ["TO_A2(a)", "TO_B2(b)", multiply, *out(sums, 6)]
    result = on(tmp_path, arch, steps, {"c": f"{sums}:3x2x16x16"}, a=fractals(a), b=nz(b.T)).clean()
    np.testing.assert_array_equal(result.outputs["c"], nz(product(a, b), 16))


def test_a_broadcast_bias_is_added_and_the_sums_narrowed(tmp_path):
    a, b, bias = matrix("half", 16, 16), matrix("half", 16, 32), matrix("float", 1, 32)
    steps = [
        "TO_A2(a)",
        "TO_B2(b)",
        "DataCopy(Ub<float>(), Gm<float>(bias), 32)",
        "BroadCastVecToMM(CO1<float>, Ub<float>(), 1, 2, 0, 0)",
        mmad("half", 16, 32, 16).replace("true", "false"),
        *out("half", 2, "float", "By(DeqScale::DEQ_NONE, 0, 0, true)"),
    ]
    result = on(tmp_path, "2002", steps, {"c": "half:2x1x16x16"}, a=fractals(a), b=nz(b.T), bias=bias).clean()
    np.testing.assert_array_equal(result.outputs["c"], nz(np.maximum(product(a, b) + bias, 0), 16))


VALUES = np.arange(-256, 256, dtype=np.int32).reshape(2, 16, 16) * 3


@pytest.mark.parametrize(
    ("type", "by", "expected"),
    [
        ("half", "By(DeqScale::DEQ, 0x3800)", VALUES / 2),
        ("half", f"By(DeqScale::DEQ16, {word(0.25)}, 0, true)", np.maximum(VALUES / 4, 0)),
        ("half", f"By(DeqScale::DEQ16, {word(2, shift=3)})", (VALUES >> 3) * 2),
        ("int16_t", f"By(DeqScale::DEQ16, {1 << 32})", VALUES >> 2),
        ("int8_t", f"By(DeqScale::DEQ8, {word(0.25, -3)})", np.clip(np.rint(VALUES / 4) - 3, -128, 127)),
        ("uint8_t", f"By(DeqScale::DEQ8, {word(1, 5)})", np.clip(np.clip(VALUES, -256, 255) + 5, 0, 255)),
    ],
)
def test_dequantisation(tmp_path, type, by, expected):
    steps = [*into_l0c(VALUES), *out(type, 2, "int32_t", by)]
    result = on(tmp_path, "2002", steps, {"c": f"{type}:2x16x16"}, x=VALUES).clean()
    np.testing.assert_array_equal(result.outputs["c"], expected)


def test_each_burst_has_its_own_words_and_bytes_fill_half_blocks(tmp_path):
    scales = np.linspace(0.125, 4, 32, dtype=np.float32).reshape(2, 1, 16)
    steps = [
        *into_l0c(VALUES),
        "DataCopy(Ub<uint64_t>(32768), Gm<uint64_t>(words), 32)",
        "DataCopy(Ub<half>(), CO1<int32_t>, {2, 1, 0, 0}, By(DeqScale::VDEQ16))",
        "DataCopy(Gm<half>(c), Ub<half>(), 512)",
        *(
            f"DataCopy(Ub<int8_t>(), CO1<int32_t>[{256 * at}], {{1, 1, 0, 0}}, By(DeqScale::DEQ8, {word(1)}, {at}))"
            for at in (0, 1)
        ),
        "DataCopy(Gm<int8_t>(d), Ub<int8_t>(), 512)",
    ]
    words = scales.view(np.uint32).astype(np.uint64)
    result = on(tmp_path, "2002", steps, {"c": "half:2x16x16", "d": "int8:16x32"}, x=VALUES, words=words).clean()
    np.testing.assert_array_equal(result.outputs["c"], (VALUES * scales).astype(np.float16))
    np.testing.assert_array_equal(result.outputs["d"], np.hstack(VALUES.clip(-128, 127)))


def test_a_vector_is_the_first_row_of_each_fractal(tmp_path):
    by = "By(DeqScale::DEQ_NONE, 0, 0, false, BlockMode::BLOCK_MODE_VECTOR)"
    steps = [*into_l0c(VALUES), out("int32_t", 2, by=by)[0], "DataCopy(Gm<int32_t>(c), Ub<int32_t>(), 32)"]
    result = on(tmp_path, "2002", steps, {"c": "int32:2x16"}, x=VALUES).clean()
    np.testing.assert_array_equal(result.outputs["c"], VALUES[:, 0])


@pytest.mark.parametrize("arch", ["2002", "1001", "2201"])
def test_conv2d_is_a_convolution(tmp_path, arch):
    image, kernel = matrix("half", 9 * 7, 32).reshape(9, 7, 32), matrix("half", 6 * 32, 16).reshape(3, 2, 32, 16)
    padded = np.pad(image.astype(float), ((2, 1), (1, 0), (0, 0)))
    expected = sum(padded[y : y + 10 : 2, 2 * x : 2 * x + 6] @ kernel[y, x] for y in range(3) for x in range(2))
    steps = [
        "const uint32_t size[] = {9, 7}, taps[] = {3, 2}, strides[] = {2, 1}, pads[] = {1, 0, 2, 1}, dilations[] = {1, 2}",
        "Conv2dParams params(size, taps, strides, 32, 16, pads, dilations, 0, false)",
        "Conv2dTilling tiling = GetConv2dTiling<half>(params)",
        "Conv2D(CO1<float>, L1<half>(x), L1<half>(w, 32768), params, tiling)",
    ]
    stored = (
        ["Fixpipe(Gm<float>(c), CO1<float>, FixpipeParamsV220(16, 32, 32, 16, false))"]
        if arch == "2201"
        else out("float", 2)
    )
    x, w = image.reshape(63, 2, 16).swapaxes(0, 1), kernel.reshape(6, 2, 16, 16).transpose(1, 0, 3, 2)
    result = on(tmp_path, arch, steps + stored, {"c": "float:32x16"}, x=x, w=w)
    assert (result.status, set(result.codes)) == ("ok", {"compile-undocumented"} if arch == "2201" else set())
    np.testing.assert_array_equal(result.outputs["c"][:30], expected.reshape(30, 16))


def test_gemm_goes_along_k_in_steps(tmp_path):
    a, b = matrix("half", 64, 272), matrix("half", 272, 16)
    operands = "Ub<float>(), LocalTensor<half>(TPosition::A1, 0, 17408), L1<half>(b, 65536)"
    steps = [
        "DataCopy(LocalTensor<half>(TPosition::A1, 0, 17408), Gm<half>(a), 17408)",
        *(f"Gemm({operands}, 64, 270, 16, GetGemmTiling<half>(64, 270, 16), true, {adds})" for adds in (0, 1)),
        "DataCopy(Gm<float>(c), Ub<float>(), 1024)",
    ]
    result = on(tmp_path, "2002", steps, {"c": "float:64x16"}, a=nz(a), b=nz(b.T)).clean()
    np.testing.assert_array_equal(result.outputs["c"], 2 * product(a[:, :270], b[:270]))


def test_the_310b_clips_and_then_subtracts(tmp_path):
    a, b, other = matrix("half", 16, 16), matrix("half", 16, 32), matrix("half", 16, 32, 1)
    steps = [
        "TO_A2(a)",
        "TO_B2(b)",
        mmad("half", 16, 32, 16),
        "SetFixPipeClipRelu(0x4500); SetFixPipeAddr(L1<half>(other), 16); SetFixpipeNz2ndFlag(1, 0, 0)",
        "DataCopyCO12DstParams params(32, 16, 32, 16, F322F16, 1, false, true); params.clipReluPre = 1; params.eltWiseOp = 2",
        "DataCopy(Gm<half>(c), CO1<float>, params)",
    ]
    result = on(tmp_path, "3002", steps, {"c": "half:16x32"}, a=fractals(a), b=nz(b.T), other=nz(other))
    assert (result.status, set(result.codes)) == ("ok", {"param-position"})  # Its pages deny DataCopy into L1.
    np.testing.assert_array_equal(result.outputs["c"], product(a, b).clip(0, 5) - other)


QUEUED = """
#include "kernel_operator.h"
using namespace AscendC;
template <class Queue, class Fill> __aicore__ auto Through(Queue& queue, Fill fill) {
    auto tensor = queue.template AllocTensor<half>();
    fill(tensor);
    queue.EnQue(tensor);
    return queue.template DeQue<half>();
}
__global__ __aicore__ void test(GM_ADDR a, GM_ADDR c) {
    GlobalTensor<half> from, to;
    from.SetGlobalBuffer((__gm__ half*)a);
    to.SetGlobalBuffer((__gm__ half*)c);
    TPipe pipe;
    TQue<TPosition::A1, 1, 1> l1; TQue<TPosition::A2, 1> l0a; TQue<TPosition::B2, 1> l0b;
    TQue<TPosition::CO1, 1> l0c; TQue<TPosition::CO2, 1> ub;
    pipe.InitBuffer(l1, 1, 512); pipe.InitBuffer(l0a, 1, 512); pipe.InitBuffer(l0b, 1, 512);
    pipe.InitBuffer(l0c, 1, 512); pipe.InitBuffer(ub, 1, 512);
    DataCopyEnhancedParams whole;
    whole.blockMode = BlockMode::BLOCK_MODE_MATRIX;
    for (int i = 0; i < 2; ++i) {
        auto x = Through(l1, [&](auto t) { DataCopy(t, from[256 * i], Nd2NzParams(1, 16, 16, 0, 16, 16, 1, 0)); });
        const auto load = [&](auto t) { LoadData(t, x, LoadData2DParams(0, 1, 1, 0, 0, false, 0)); };
        auto left = Through(l0a, load), right = Through(l0b, load);
        auto sums = Through(l0c, [&](auto t) { Mmad(t, left, right, MmadParams(16, 16, 16, 0, false, true)); });
        auto result = Through(ub, [&](auto t) { DataCopy(t, sums, {1, 1, 0, 0}, whole); });
        DataCopy(to[256 * i], result, 256);
        l1.FreeTensor(x); l0a.FreeTensor(left); l0b.FreeTensor(right); l0c.FreeTensor(sums); ub.FreeTensor(result);
    }
}
"""


def test_queues_order_the_whole_path_of_the_310p(tmp_path):
    a = matrix("half", 32, 16).reshape(2, 16, 16)
    result = run_source(tmp_path, QUEUED, target="2002", inputs={"a": a}, outputs={"c": ":half:2x16x16"}).clean()
    np.testing.assert_array_equal(result.outputs["c"], a @ a.swapaxes(1, 2))


@pytest.mark.parametrize(
    ("arch", "statement", "status", "code"),
    [
        ("2201", out("float", 1)[0].replace("Ub<float>()", "At<float>(TPosition::VECIN)"), "fault", "param-position"),
        ("2002", out("float", 1, by="DataCopyEnhancedParams()")[0], "fault", "param-range"),
        ("2002", out("half", 1, "int32_t")[0], "fault", "param-range"),
        ("2002", "BroadCastVecToMM(CO1<float>, Ub<float>(), 256, 1, 0, 0)", "fault", "param-range"),
        ("2002", mmad("half", 16, 16, 16).replace("false, true", "true, false"), "fault", "param-position"),
        ("2002", mmad("float", 16, 16, 16), "compile-error", "compile-api-constraint"),
        ("2002", "Fill(A2<half>, {256, half(1)})", "fault", "param-range"),
        ("2002", "LoadDataUnzip(At<int8_t>(TPosition::B1), Gm<int8_t>(x))", "unsupported", "unsupported-api"),
        ("1001", "Fill(At<half>(TPosition::A1), {1, half(1)})", "fault", "param-position"),
        ("2201", "SetFixPipeClipRelu(0x3c00)", "compile-error", "compile-api-constraint"),
        (
            "2201",
            "Fixpipe(At<float>(TPosition::A1), CO1<float>, FixpipeParamsV220(16, 16, 16, 32, false))",
            "fault",
            "param-position",
        ),
    ],
)
def test_what_a_chip_lacks_is_reported(tmp_path, arch, statement, status, code):
    result = on(tmp_path, arch, [statement], {}, x=VALUES)
    assert (result.status, result.codes[0]) == (status, code), result.report
