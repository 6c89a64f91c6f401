"""MatmulImpl on a cube core, against NumPy."""

import ml_dtypes
import numpy as np

from tests.matmul.harness import Case, check, nz, product, random, run_cases, small

A, B = small(40, 72), small(72, 80)
C, AB = product(A, B), {"a": A, "b": B}
ALL = "mm.IterateAll(at<float>(c));"


def in_sequence(places, matrix=C):
    """Tiles of 16 x 32, each packed at the start of a slot of that size."""
    slots = np.zeros((len(places), 16 * 32), np.float32)
    for slot, (row, column) in zip(slots, places, strict=True):
        tile = matrix[16 * row : 16 * row + 16, 32 * column : 32 * column + 32]
        slot[: tile.size] = tile.ravel()
    return slots


def ordered(settings, places):
    body = f"""START(tiled(40, 80, 72), Plain); {settings} mm.Init(&t); HALVES;
        for (int i = 0; mm.Iterate(); ++i) mm.GetTensorC(at<float>(c)[i * 512], 0, true);"""
    return Case(body, AB, in_sequence([divmod(int(place), 10) for place in places.split()]))


def shapes_and_orders():
    bias, part = small(80, dtype=np.float32), np.zeros((40, 100), np.float32)
    part[:9, :21] = product(A[:9, :50], B[:50, :21])
    upper = C * (np.arange(40)[:, None] // 16 <= np.arange(80) // 32)
    slices = [product(A[:16, k : k + 32], B[k : k + 32, :32]) for k in (0, 32, 64)]
    policy = "Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::%s>"
    return {
        "biased": Case(
            f"START(tiled(40, 80, 72), Plain); HALVES; mm.SetBias(at<float>(d)); {ALL}", AB | {"d": bias}, C + bias
        ),
        "placed": Case(
            "START(tiled(40, 80, 72), Plain); HALVES; while (mm.Iterate()) mm.GetTensorC(at<float>(c));", AB, C
        ),
        "tail": Case(
            f"START(tiled(1, 1, 1), Plain); mm.SetOrgShape(40, 80, 72, 72, 100); mm.SetTail(9, 21, 50); HALVES; {ALL}",
            AB,
            part,
        ),
        "down": ordered("", "00 10 20 01 11 21 02 12 22"),
        "across": ordered("t.iterateOrder = 1;", "00 01 02 10 11 12 20 21 22"),
        "down_in_bands": ordered("t.stepN = 2;", "00 01 10 11 20 21 02 12 22"),
        "upper": Case(f"START(tiled(40, 80, 72), {policy % 'TrianUpperMatmulPolicy'}); HALVES; {ALL}", AB, upper),
        "split_k": Case(
            """START(tiled(40, 80, 72), Plain); mm.SetTail(-1, -1, 36);
            for (int k : {0, 36}) { mm.SetTensorA(at<half>(a)[k]); mm.SetTensorB(at<half>(b)[k * 80]); mm.IterateAll(at<float>(c), 1); }""",
            AB,
            C,
        ),
        "partial_sum": Case(
            """START(tiled(40, 80, 72), Plain); mm.SetTail(16, 32, 36);
            for (int k : {0, 36}) { mm.SetTensorA(at<half>(a)[k]); mm.SetTensorB(at<half>(b)[k * 80]); mm.Iterate(k > 0); }
            mm.GetTensorC(at<float>(c), 0, true);""",
            AB,
            C[:16, :32],
        ),
        "partial_output": Case(
            """START(tiled(40, 80, 72), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, BY_SLICE>); mm.SetTail(16, 32); HALVES;
            for (int i = 0; mm.Iterate(); ++i) mm.GetTensorC(at<float>(c)[i * 512], 0, true);""",
            AB,
            np.stack(slices),
            "constexpr MatmulConfig BY_SLICE = [] { auto c = GetMDLConfig(); c.isPartialOutput = true; return c; }();",
        ),
        "constant": Case(
            f"""START(tiled(1, 80, 72), Matmul<MatmulType<P::GM, F::SCALAR, half>, Nd<half>, Nd<float>>);
            mm.SetTensorA(half(2)); mm.SetTensorB(at<half>(b)); {ALL}""",
            {"b": B},
            2 * B.astype(np.float32).sum(axis=0),
        ),
        "static_shapes": Case(
            f"Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, FIXED> mm; REGIST_MATMUL_OBJ(pipe, nullptr, mm); HALVES; {ALL}",
            AB,
            C,
            """template <int m, int n, int k> using Sizes = Std::tuple<Std::Int<m>, Std::Int<n>, Std::Int<k>>;
            constexpr auto FIXED = GetMatmulApiTiling<Nd<half>, Nd<half>, Nd<float>, Nd<float>,
                Sizes<40, 80, 72>, Sizes<32, 32, 64>, Sizes<16, 32, 32>>(CFG_MDL);
            static_assert(FIXED.stepM == 2 && FIXED.stepKb == 2 && FIXED.baseN == 32);""",
        ),
    }


def formats_and_types():
    a, b = small(32, 64), small(64, 48)
    whole_a, whole_b = random.integers(-128, 128, (2, 32, 2048)).astype(np.int8)
    a4, b4 = small(16, 64, dtype=np.int8), small(64, 64, dtype=np.int8)
    scales = (2.0 ** random.integers(-3, 2, 64)).astype(np.float32)
    kept, places = (
        small(16, 32, dtype=np.int8),
        np.sort(random.permuted(np.tile(np.arange(4), (16, 16, 1)), axis=2)[..., :2]),
    )
    sparse = np.zeros((16, 16, 4), np.int8)
    np.put_along_axis(sparse, places, kept.reshape(16, 16, 2), axis=2)
    indices = ((places - [0, 1]).reshape(16, 8, 4) << np.arange(0, 8, 2)).sum(axis=2).astype(np.uint8)
    int8s = "mm.SetTensorA(at<int8_t>(a)); mm.SetTensorB(at<int8_t>(b)"

    def nibbles(values):
        return (values[:, ::2] & 15 | values[:, 1::2] << 4).astype(np.uint8)

    return {
        "transposed": Case(
            """START(tiled(40, 80, 72), Matmul<Nd<bfloat16_t, true>, Nd<bfloat16_t, true>, Nd<half>>);
            mm.SetTensorA(at<bfloat16_t>(a), true); mm.SetTensorB(at<bfloat16_t>(b), true); mm.IterateAll(at<half>(c));""",
            {"a": A.T.astype(ml_dtypes.bfloat16), "b": B.T.astype(ml_dtypes.bfloat16)},
            C.astype(np.float16),
        ),
        "fractals": Case(
            """START(tiled(32, 48, 64), Matmul<Nz<float>, Nz<float, true>, Nz<float>>);
            mm.SetTensorA(at<float>(a)); mm.SetTensorB(at<float>(b), true); while (mm.Iterate()) mm.GetTensorC(at<float>(c));""",
            {"a": nz(a.astype(np.float32), 8), "b": nz(b.T.astype(np.float32), 8)},
            nz(product(a, b), 16),
        ),
        "padded_rows": Case(
            f"START(tiled(40, 77, 72), Matmul<Nd<half>, Nd<half>, MatmulType<P::GM, F::ND_ALIGN, float>>); HALVES; {ALL}",
            {"a": A, "b": B[:, :77]},
            C * (np.arange(80) < 77),
        ),
        "deep_int8": Case(
            f"START(tiled(32, 32, 2048), Matmul<Nd<int8_t>, Nd<int8_t, true>, Nd<int32_t>>); {int8s}, true); mm.IterateAll(at<int32_t>(c));",
            {"a": whole_a | 96, "b": whole_b & 127},
            product(whole_a | 96, (whole_b & 127).T, np.int32),
        ),
        "int4": Case(
            """START(tiled(16, 64, 64, 16, 64, 64), Matmul<Nd<int4b_t>, Nd<int4b_t>, Nd<int32_t>>);
            mm.SetTensorA(at<int4b_t>(a)); mm.SetTensorB(at<int4b_t>(b)); mm.IterateAll(at<int32_t>(c));""",
            {"a": nibbles(a4), "b": nibbles(b4)},
            product(a4, b4, np.int32),
        ),
        "dequantised": Case(
            f"""START(tiled(16, 64, 64), Matmul<Nd<int8_t>, Nd<int8_t>, Nd<half>, Nd<int32_t>>); {int8s});
            mm.SetQuantVector(at<uint64_t>(d)); while (mm.Iterate()) mm.GetTensorC(at<half>(c));""",
            {"a": a4, "b": b4, "d": scales.view(np.uint32).astype(np.uint64)},
            (product(a4, b4) * scales).astype(np.float16),
        ),
        "shifted": Case(
            f"""START(tiled(16, 64, 64), Matmul<Nd<int8_t>, Nd<int8_t>, Nd<half>, Nd<int32_t>>); {int8s});
            mm.SetQuantScalar(0x3F800000 | 1ull << 32 | 1ull << 36); mm.IterateAll(at<half>(c));""",
            {"a": a4, "b": b4},
            (product(a4, b4, np.int32) >> 2).astype(np.float16),
        ),
        "saturated": Case(
            """START(tiled(16, 16, 16), Matmul<Nd<half>, Nd<half>, Nd<half>, Nd<float>>); HALVES;
            SetSaturationFlag<SaturationMode::FLOAT>(true); mm.IterateAll(at<half>(c));
            SetSaturationFlag<SaturationMode::FLOAT>(false);""",
            dict.fromkeys("ab", np.full((16, 16), 256, np.float16)),
            np.full((16, 16), 65504, np.float16),
        ),
        "quantised": Case(
            """START(tiled(40, 80, 72), Matmul<Nd<half>, Nd<half>, Nd<int8_t>, Nd<float>>); HALVES;
            mm.SetQuantScalar(0x3F800000 | 3ull << 37 | 1ull << 46); mm.IterateAll(at<int8_t>(c));""",
            AB,
            np.clip(C + 3, -128, 127).astype(np.int8),
        ),
        "sparse": Case(
            f"""START(tiled(16, 16, 64, 16, 16, 64), Matmul<Nd<int8_t>, SparseMatmulType<P::GM, P::GM, F::ND, int8_t, true>,
            Nd<int32_t>, Nd<int32_t>, CFG_MDL>);
            {int8s}, true); mm.SetSparseIndex(at<uint8_t>(d)); mm.IterateAll(at<int32_t>(c));""",
            {"a": a4, "b": kept, "d": indices},
            product(a4, sparse.reshape(16, 64).T, np.int32),
        ),
    }


CALLBACKS = """
__aicore__ inline void fetch_b(const LocalTensor<int8_t>& l1, const __gm__ void* gm, int row, int column, int k, int n,
                               uint64_t width, uint64_t skip)
{
    const Nd2NzParams tile(1, k, n, 0, width, (k + 15) / 16 * 16, 1, 0);
    DataCopy(l1.ReinterpretCast<half>(), at<half>((GM_ADDR)gm)[skip + row * 32 * width + column * 32], tile);
}
__aicore__ inline void rectify(const __gm__ void* gm, const LocalTensor<int8_t>& l0c, const void* given, uint64_t, uint64_t)
{
    auto tile = (const DataCopyOutParams*)given;
    const uint16_t rows = tile->burstLen / 2;
    Fixpipe(at<float>((GM_ADDR)gm), l0c.ReinterpretCast<float>(), FixpipeParamsV220(tile->oriNSize, rows, (rows + 15) / 16 * 16, tile->dstStride, true));
}
"""


def batches_and_callbacks():
    a, b, bias = small(4, 16, 24), small(2, 24, 32), small(4, 32, dtype=np.float32)
    types = (
        "Matmul<"
        + ", ".join(f"MatmulType<P::GM, F::ND, {t}, false, LayoutMode::NORMAL>" for t in ("half", "half", "float"))
        + ">"
    )
    return {
        "broadcast": Case(
            f"""START(tiled(16, 32, 24), {types}); HALVES; mm.SetBias(at<float>(d));
            mm.SetBatchNum(4, 2); mm.IterateBatch(at<float>(c), false, 0, false);""",
            {"a": a, "b": b, "d": bias},
            product(a, b.repeat(2, axis=0)) + bias[:, None],
        ),
        "called_back": Case(
            f"""START(tiled(40, 80, 72), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<rectify, nullptr, fetch_b>>);
            mm.SetUserDefInfo(80); mm.SetSelfDefineData(160); HALVES; {ALL}""",
            {"a": A, "b": np.vstack([small(2, 80), B])},
            np.maximum(C, 0),
            CALLBACKS,
        ),
        "called_back_atomically": Case(
            f"""START(tiled(40, 80, 72), Matmul<Nd<half>, Nd<half>, Nd<float>, Nd<float>, CFG_NORM, MatmulCallBackFunc<rectify>>);
            HALVES; {ALL} PipeBarrier<PIPE_ALL>(); mm.IterateAll(at<float>(c), 1);""",
            AB,
            2 * np.maximum(C, 0),
        ),
    }


def test_shapes_formats_types_batches_and_callbacks(tmp_path):
    cases = shapes_and_orders() | formats_and_types() | batches_and_callbacks()
    check(run_cases(tmp_path, cases, "__cube__", "2201"), cases)


def test_scales_and_columns_of_3510(tmp_path):
    a, b = small(32, 128, dtype=ml_dtypes.float8_e4m3fn), small(128, 48, dtype=ml_dtypes.float8_e5m2)
    a_scales, b_scales = random.integers(126, 130, (32, 4), np.uint8), random.integers(126, 130, (48, 4), np.uint8)
    left, right = (
        m.astype(np.float64) * 2.0 ** (s.repeat(32, axis=1) - 127.0) for m, s in ((a, a_scales), (b.T, b_scales))
    )
    scaled = """START(tiled(32, 48, 128, 16, 32, 64), Matmul<MatmulTypeWithScale<P::GM, P::GM, F::ND, fp8_e4m3fn_t, false, P::GM, F::%s>,
        MatmulTypeWithScale<P::GM, P::GM, F::ND, fp8_e5m2_t, false, P::GM, F::ND, true>, Nd<float>, Nd<float>, CFG_MDL, MatmulCallBackFunc<>,
        Impl::Detail::MatmulWithScalePolicy>);
        mm.SetTensorA(at<fp8_e4m3fn_t>(a)); mm.SetTensorB(at<fp8_e5m2_t>(b));
        mm.SetTensorScaleA(at<fp8_e8m0_t>(d)); mm.SetTensorScaleB(at<fp8_e8m0_t>(e), %s); while (mm.Iterate()) mm.GetTensorC(at<float>(c));"""
    in_fractals, in_pairs = a_scales.reshape(2, 16, 2, 2).transpose(0, 2, 1, 3), nz(b_scales, 2)
    cases = {
        "scale_rows": Case(
            scaled % ("ND", "true"), {"a": a, "b": b, "d": a_scales, "e": b_scales}, product(left, right.T)
        ),
        "scale_pairs": Case(
            scaled % ("NZ", "false"), {"a": a, "b": b, "d": in_fractals, "e": in_pairs}, product(left, right.T)
        ),
        "columns": Case(
            f"START(tiled(40, 80, 72), Matmul<Columns<half>, Columns<half>, Columns<float>, Nd<float>, RELU>); HALVES; {ALL}",
            {"a": A.T, "b": B.T},
            np.maximum(C.T, 0).copy(),
            """template <class T> using Columns = MatmulType<P::GM, F::COLUMN_MAJOR, T>;
            constexpr MatmulConfig RELU = [] { auto c = CFG_NORM; c.enableRelu = true; return c; }();""",
        ),
    }
    check(run_cases(tmp_path, cases, "__cube__", "3510"), cases)
