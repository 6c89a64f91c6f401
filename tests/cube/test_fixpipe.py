import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.cube.bench import ARCHS, DTYPES, for_l0a, matrix, mmad, nz, product, run

M, N = 32, 48
A, B = matrix("int8_t", M, 32), matrix("int8_t", 32, 64)
C = product(A, B)
"""What L0C holds in each test, in 32 rows of 64 columns."""
TO_UB = "constexpr FixpipeConfig ROWS_TO_UB = {CO2Layout::ROW_MAJOR, true}, NZ_TO_UB = {CO2Layout::NZ, true};"


def move(folder, arch, statements, outputs, source="float", **more):
    type = "half" if source == "float" else "int8_t"
    a, b = A.astype(DTYPES[type]), B.astype(DTYPES[type])
    steps = ["TO_A2(a)", "TO_B2(b)", mmad(type, M, 64, 32), *statements]
    return run(folder, arch, steps, outputs, a=for_l0a(arch, a), b=nz(b.T), **more)


def word(scale, offset=0, signed=False):
    return int(np.float32(scale).view(np.uint32)) | (offset & 511) << 37 | signed << 46


def columns_of(values, width):
    return np.concatenate([values[:, at : at + width].ravel() for at in range(0, values.shape[1], width)])


def to_bytes(values, offset, type):
    limits = np.iinfo(DTYPES[type])
    return np.clip(np.clip(np.rint(values), -256, 255) + offset, limits.min, limits.max)


@pytest.mark.parametrize("arch", ARCHS)
def test_layouts(tmp_path, arch):
    per_block, batch = (8, 32) if arch == "3510" else (1, 2)
    steps = [
        "Fixpipe(Gm<float>(ragged), CO1<float>, {41, 19, 32, 50, true})",
        f"Fixpipe(Gm<float>(batches), CO1<float>, {{16, 32, 32, 16, false, NoQuant, 0, 2, {2 * batch}, 512, 0}})",
        f"Fixpipe<float, float, CFG_NZ>(Gm<float>(plain), CO1<float>, {{48, 20, 32, {40 * per_block}, false}})",
        f"FixpipeParamsV220 p(40, 32, 32, {32 * per_block}, false); p.isChannelSplit = true",
        "Fixpipe<float, float, CFG_NZ>(Gm<float>(split), CO1<float>, p)",
    ]
    shapes = {"ragged": "float:19x50", "batches": "float:2x32x16", "plain": "float:960", "split": "float:1280"}
    out = move(tmp_path, arch, steps, shapes, ragged=np.full((19, 50), 7, np.float32)).clean().outputs
    assert_array_equal(out["ragged"], np.hstack([C[:19, :41].clip(0), np.full((19, 9), 7)]))
    assert_array_equal(out["batches"], [C[:, :16], C[:, 32:48]])
    assert_array_equal(out["plain"], columns_of(C[:20, :48], 16))
    assert_array_equal(out["split"], columns_of(C[:, :40], 8))


def test_columns_and_atomic_sums(tmp_path):
    steps = [
        "FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> p(20, 9, 32, 9); p.params = {2, 64, 180, 2}",
        "Fixpipe<float, float, CFG_COLUMN_MAJOR>(Gm<float>(c), CO1<float>, p)",
        "SetAtomicAdd<float>(); Fixpipe(Gm<float>(d), CO1<float>, FixpipeParamsC310<>(64, 32, 32, 64)); SetAtomicNone()",
    ]
    shapes = {"c": "float:2x20x9", "d": "float:32x64"}
    out = move(tmp_path, "3510", steps, shapes, d=np.ones((32, 64), np.float32)).clean().outputs
    assert_array_equal(out["c"], [C[:18:2, :20].T, C[:18:2, 32:52].T])
    assert_array_equal(out["d"], C + 1)


@pytest.mark.parametrize(
    ("arch", "source", "mode", "type"),
    [
        ("2201", "int32_t", "DEQF16", "half"),
        ("2201", "int32_t", "REQ8", "uint8_t"),
        ("2201", "float", "QF322B8_PRE", "int8_t"),
        ("3510", "int32_t", "REQ8", "int8_t"),
        ("3510", "int32_t", "QS322BF16_PRE", "bfloat16_t"),
        ("3510", "float", "QF322FP8_PRE", "fp8_e4m3fn_t"),
        ("3510", "float", "QF322F16_PRE", "half"),
        ("3510", "float", "QF322BF16_PRE", "bfloat16_t"),
        ("3510", "float", "QF322F32_PRE", "float"),
    ],
)
def test_scalar_and_vector_quantisation(tmp_path, arch, source, mode, type):
    integer, signed, scales = type.endswith("int8_t"), type == "int8_t", np.arange(1, 41) / 16
    words = np.array([word(scale, -9 * integer, signed) for scale in scales], np.uint64)
    params = "FixpipeParamsArch3510<> p(40, 32, 32, 40)" if arch == "3510" else "FixpipeParamsV220 p(40, 32, 32, 40, 0)"
    steps = [
        f"{params}; p.quantPre = {mode}; p.deqScalar = {word(1.5 + 2**-11, 5 * integer, signed)}",
        f"Fixpipe(Gm<{type}>(c), CO1<{source}>, p)",
        f"p.quantPre = V{mode}; p.reluEn = true; Fixpipe(Gm<{type}>(d), CO1<{source}>, L1<uint64_t>(words), p)",
    ]
    dtype = np.dtype(DTYPES[type])
    shapes = dict.fromkeys("cd", f"uint8:32x{40 * dtype.itemsize}")
    out = move(tmp_path, arch, steps, shapes, source, words=words).clean().outputs
    for name, exact, offset in (("c", C[:, :40] * 1.5, 5), ("d", C[:, :40].clip(0) * scales, -9)):
        expected = to_bytes(exact, offset, type) if integer else exact.astype(np.float32).astype(dtype).astype(float)
        assert_array_equal(out[name].view(dtype).astype(float), expected)


def test_a_shift_before_the_scale_and_saturation(tmp_path):
    steps = [
        f"Fixpipe(Gm<half>({name}), CO1<int32_t>, {{64, 32, 32, 64, false, DEQF16, {bits}, 1, 0, 0, 0}})"
        for name, bits in (("c", word(3) | 1 << 36 | 1 << 32), ("d", word(2048)))
    ]
    out = move(tmp_path, "2201", steps, dict.fromkeys("cd", "half:32x64"), "int32_t").clean().outputs
    assert_array_equal(out["c"], C // 4 * 3)
    assert_array_equal(out["d"], np.clip(C * 2048, -65504, 65504))


def test_hifloat8_rounds_ties_away(tmp_path):
    steps = [
        f"Fixpipe(Gm<hifloat8_t>(c), CO1<float>, {{64, 32, 32, 64, false, QF322HIF8_PRE, {word(1 / 16)}, 1, 0, 0, 0}})"
    ]
    out = move(tmp_path, "3510", steps, {"c": "uint8:32x64"}).clean().outputs["c"]
    binade = (abs(C) >= 16) & (abs(C) < 31)  # Codes 8 to 15 are 1 to 1.875, in eighths.
    assert_array_equal(out[binade], ((abs(C) + 1) // 2 + 128 * (C < 0))[binade])


@pytest.mark.parametrize("arch", ARCHS)
def test_data_copy_takes_its_settings_from_registers(tmp_path, arch):
    scales = np.arange(1, 49) / 8
    steps = [
        f"SetFixpipeNz2ndFlag(1, 0, 0); SetFixpipePreQuantFlag({word(0.5, 100)})",
        "DataCopy(Gm<bfloat16_t>(c), CO1<float>, {48, 32, 48, 32, F322BF16, 1, false, true})",
        "DataCopy(Gm<uint8_t>(d), CO1<float>, {48, 32, 48, 32, QF322B8_PRE, 0, false, true})",
        "auto table = At<uint64_t>(TPosition::C2PIPE2GM, 128, 384); DataCopy(table, L1<uint64_t>(words), 48)",
        "SetFixPipeConfig(table); DataCopy(Gm<int8_t>(e), CO1<float>, {48, 32, 32, 32, VQF322B8_PRE, 0, false, false})",
        "SetFixPipeConfig(LocalTensor<uint64_t>(), table[16])",
        "Fixpipe(Gm<int8_t>(f), CO1<float>, {32, 32, 32, 32, false, VQF322B8_PRE, 0, 1, 0, 0, 0})",
    ]
    shapes = {"c": "uint16:32x48", "d": "uint8:32x48", "e": "int8:1536", "f": "int8:32x32"}
    words = np.array([word(scale, signed=True) for scale in scales], np.uint64)
    out = move(tmp_path, arch, steps, shapes, words=words).clean().outputs
    assert_array_equal(out["c"].view(ml_dtypes.bfloat16).astype(float), C[:, :N].clip(0))
    assert_array_equal(out["d"], to_bytes(C[:, :N] / 2, 100, "uint8_t"))
    assert_array_equal(out["e"], columns_of(to_bytes(C[:, :N] * scales, 0, "int8_t"), 32))
    assert_array_equal(out["f"], to_bytes(C[:, :32] * scales[16:], 0, "int8_t"))


L1_TO_GM = """
template <class T> __aicore__ void Deliver(GM_ADDR out, LocalTensor<T> source, int count) {
#if __NPU_ARCH__ == 2201
    if ASCEND_IS_AIC { DataCopy(Gm<T>(out), source, count); }
#else
    auto staged = At<T>(TPosition::VECOUT);
    if ASCEND_IS_AIC {
        DataCopyL1ToUB(staged, source, count);
        CrossCoreSetFlag<2, PIPE_MTE1>(0);
    } else {
        CrossCoreWaitFlag<2, PIPE_MTE3>(0);
        if (GetSubBlockIdx() == 0) DataCopy(Gm<T>(out), staged, count);
    }
#endif
}
"""


def mixed(folder, arch, on_cube, on_both, outputs, preface, **inputs):
    a, b = A.astype(np.float16), B.astype(np.float16)
    steps = ["if ASCEND_IS_AIC { TO_A2(a)", "TO_B2(b)", mmad("half", M, 64, 32), *on_cube, "}", *on_both]
    images = {"a": for_l0a(arch, a), "b": nz(b.T)}
    return run(folder, arch, steps, outputs, "__mix__(1, 2)", preface, **images, **inputs).clean().outputs["c"]


@pytest.mark.parametrize(
    ("arch", "type", "form"),
    [(arch, type, "copy") for arch in ARCHS for type in ("half", "int8_t")]
    + [("2201", "half", "old"), ("2201", "int8_t", "old"), ("3510", "half", "new"), ("3510", "int8_t", "new")],
)
def test_into_l1(tmp_path, arch, type, form):
    dst, bits = f"At<{type}>(TPosition::C1, 131072)", word(2.5, signed=True)
    mode, width = ("F322F16", 16) if type == "half" else ("QF322B8_PRE", 32)
    if form == "copy":
        step = (
            f"SetFixpipePreQuantFlag({bits}); DataCopy({dst}, CO1<float>, {{48, 32, 32, 32, {mode}, 0, false, false}})"
        )
    else:
        params = {
            "old": "FixpipeParamsV220 p(48, 32, 32, 32, 0)",
            "new": f"FixpipeParamsArch3510<CO2Layout::NZ> p(48, 32, 32, {32 * width})",
        }
        mode, table = (mode, "") if type == "half" else (f"V{mode}", "L1<uint64_t>(words), ")
        step = f"{params[form]}; p.quantPre = {mode}; Fixpipe<{type}, float, CFG_NZ>({dst}, CO1<float>, {table}p)"
    after, words = [f"Deliver(c, {dst}, {M * N})"], np.full(48, bits, np.uint64)
    out = mixed(tmp_path, arch, [step], after, {"c": f"{type}:{M * N}"}, L1_TO_GM, words=words)
    assert_array_equal(out, columns_of(C[:, :N] if type == "half" else to_bytes(C[:, :N] * 2.5, 0, type), width))


@pytest.mark.parametrize(
    ("layout", "stride", "setting", "halves"),
    [
        ("ROW_MAJOR", 64, "p.subBlockId = 0", [C, None]),
        ("ROW_MAJOR", 64, "p.subBlockId = 1", [None, C]),
        ("ROW_MAJOR", 64, "p.dualDstCtl = 1", [C[:16], C[16:]]),
        ("ROW_MAJOR", 32, "p.dualDstCtl = 2", [C[:, :32], C[:, 32:]]),
        ("NZ", 256, "p.dualDstCtl = 1", [columns_of(C[:16], 16), columns_of(C[16:], 16)]),
    ],
)
def test_into_the_vector_cores(tmp_path, layout, stride, setting, halves):
    config, counts = (
        "NZ_TO_UB" if layout == "NZ" else "ROWS_TO_UB",
        [0 if half is None else half.size for half in halves],
    )
    on_cube = [
        f"FixpipeParamsArch3510<CO2Layout::{layout}> p(64, 32, 32, {stride}); {setting}",
        f"Fixpipe<float, float, {config}>(At<float>(TPosition::VECOUT), CO1<float>, p); CrossCoreSetFlag<2, PIPE_FIX>(0)",
    ]
    on_vectors = (
        f"if ASCEND_IS_AIV {{ CrossCoreWaitFlag<2, PIPE_MTE3>(0); int i = GetSubBlockIdx(), n = i ? {counts[1]} : {counts[0]};"
        f"if (n) DataCopy(Gm<float>(c)[i * {counts[0]}], At<float>(TPosition::VECOUT), n); }}"
    )
    out = mixed(tmp_path, "3510", on_cube, [on_vectors], {"c": "float:2048"}, TO_UB)
    assert_array_equal(out, np.concatenate([half.ravel() for half in halves if half is not None]))


@pytest.mark.parametrize(
    ("arch", "statement", "code", "words"),
    [
        ("2201", "Fixpipe(Gm<half>(c), CO1<float>, {16, 16, 32, 16, false})", "param-range", "F322F16"),
        ("2201", "Fixpipe(Gm<int32_t>(c), CO1<float>, {16, 16, 32, 16, false})", "compile-api-constraint", "src type"),
        ("2201", "Fixpipe<float, float, CFG_NZ>(Gm<float>(c), CO1<float>, {8, 16, 32, 32, 0})", "param-range", "of 16"),
        ("2201", "Fixpipe(At<float>(TPosition::VECIN), CO1<float>, {16, 16, 32, 16, 0})", "param-position", "GM or L1"),
        ("2201", "DataCopy(Gm<float>(c), CO1<float>, {16, 16, 16, 32, NoQuant, 0, 0, true})", "param-range", "Nz2nd"),
        (
            "2201",
            "Fixpipe(Gm<int8_t>(c), CO1<float>, {16, 16, 32, 16, 0, QF322B8_PRE, 1, 1, 0, 0, 0})",
            "param-range",
            "bits",
        ),
    ],
)
def test_misuse_is_named(tmp_path, arch, statement, code, words):
    result = move(tmp_path, arch, [statement], {}, c=np.zeros(1024, np.float32))
    assert result.codes == [code]
    assert words in result.report


def test_the_form_that_counts_bursts(tmp_path):
    steps = [
        "FixpipeParams<float> p(3, 40, 0, 0)",
        "Fixpipe(Gm<float>(fractals), CO1<float>, p)",
        "p.dstStride = 41; p.nz2ndParams = {true, 1, 0, 0, 41}",
        "Fixpipe(Gm<float>(rows), CO1<float>, p)",
    ]
    out = move(tmp_path, "2201", steps, {"fractals": "float:960", "rows": "float:20x41"}).clean().outputs
    assert_array_equal(out["fractals"], columns_of(C[:20, :48], 16))
    assert_array_equal(out["rows"], C[:20, :41])
