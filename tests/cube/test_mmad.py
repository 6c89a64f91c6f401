import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ascendc_emu.library.basic.cube.numbers import decode, values_of_codes
from tests.cube.bench import ARCHS, for_l0a, fractals, matrix, mmad, nz, product, run, store, sum_type

LOADS = ["TO_A2(a)", "TO_B2(b)"]
BIAS = "auto table = At<{0}>(TPosition::C2, {1}, 512); DataCopy(table, L1<{0}>(bias), 48)"


def outputs(m, n, names="c", type="float"):
    return dict.fromkeys(names, f"{type}:{m}x{n}")


@pytest.mark.parametrize(
    ("arch", "type"),
    [(arch, type) for arch in ARCHS for type in ("half", "bfloat16_t", "float", "int8_t")]
    + [("2201", "int4b_t"), ("3510", "fp8_e4m3fn_t"), ("3510", "fp8_e5m2_t")],
)
def test_a_ragged_product_then_accumulation_then_bias(tmp_path, arch, type):
    (m, n, k), total = (30, 40, 70), sum_type(type)
    a, b, bias = matrix(type, m, k), matrix(type, k, n), matrix(total, 1, 48)
    operands = f"CO1<{total}>, A2<{type}>, B2<{type}>"
    steps = [
        *(*LOADS, mmad(type, m, n, k), store(m, n, total)),
        *(f"Mmad({operands}, {{{m}, {n}, {k}, 0, false, false}})", store(m, n, total, "d")),
        *(BIAS.format(total, 256), f"Mmad({operands}, table, {{{m}, {n}, {k}, 0, false, false}})"),
        store(m, n, total, "e"),
    ]
    result = run(tmp_path, arch, steps, outputs(m, n, "cde", total), a=for_l0a(arch, a), b=nz(b.T), bias=bias).clean()
    assert_array_equal(result.outputs["c"], product(a, b))
    assert_array_equal(result.outputs["d"], 2 * product(a, b))
    assert_array_equal(result.outputs["e"], product(a, b) + bias[:, :n])


@pytest.mark.parametrize(("arch", "gemv"), [("2201", True), ("3510", True), ("3510", False)])
def test_one_row_with_the_bias_at_the_start_of_the_table(tmp_path, arch, gemv):
    a, b, bias = matrix("half", 1, 256), matrix("half", 256, 48), matrix("float", 1, 48)
    params = "MmadParams p(1, 48, 256, 0, true, false)" + ("" if gemv else "; p.disableGemv = true")
    steps = [*LOADS, BIAS.format("float", 0), params, "Mmad(CO1<float>, A2<half>, B2<half>, p)", store(1, 48)]
    result = run(tmp_path, arch, steps, outputs(1, 48), a=a if gemv else nz(a), b=nz(b.T), bias=bias).clean()
    assert_array_equal(result.outputs["c"], product(a, b) + bias)


def test_rows_of_float_can_be_padded_to_sixteen(tmp_path):
    a, b = matrix("float", 32, 48), matrix("float", 36, 16)
    params = "MmadParams p(32, 16, 36, 0, false, true); p.kDirectionAlign = true"
    steps = [*LOADS, params, "Mmad(CO1<float>, A2<float>, B2<float>, p)", store(32, 16)]
    result = run(tmp_path, "2201", steps, outputs(32, 16), a=fractals(a), b=nz(b.T)).clean()
    assert_array_equal(result.outputs["c"], product(a[:, :36], b))


def test_long_sums_of_int8_are_exact_and_saturate(tmp_path):
    a, b = np.full((16, 2047), 127, np.int8), np.full((2047, 16), -127, np.int8)
    more = "Mmad(CO1<int32_t>, A2<int8_t>, B2<int8_t>, {16, 16, 2047, 0, false, false}); PipeBarrier<PIPE_M>()"
    steps = [
        *LOADS,
        mmad("int8_t", 16, 16, 2047),
        store(16, 16, "int32_t"),
        f"for (int i = 0; i < 66; ++i) {{{more};}}",
    ]
    steps.append(store(16, 16, "int32_t", "d"))
    result = run(tmp_path, "2201", steps, outputs(16, 16, "cd", "int32"), a=fractals(a), b=nz(b.T)).clean()
    assert_array_equal(result.outputs["c"], -2047 * 127 * 127)
    assert_array_equal(result.outputs["d"], -(2**31))


@pytest.mark.parametrize(("arch", "bits"), [("2201", 11), ("3510", 10)])
def test_hf32_shortens_the_mantissa(tmp_path, arch, bits):
    quarters = np.arange(128.0).reshape(16, 8) / 4
    a, once = (1 + quarters / 2**bits).astype(np.float32), mmad("float", 16, 8, 8)
    steps = [
        *(*LOADS, "SetMMRowMajor(); SetHF32Mode(HF32Mode::ENABLE)", once, store(16, 8)),
        *("SetHF32TransMode(HF32TransMode::NEAREST_ZERO)", once, store(16, 8, name="d")),
        *("SetMMColumnMajor(); SetHF32Mode(HF32Mode::DISABLE)", once, store(16, 8, name="e")),
    ]
    result = run(tmp_path, arch, steps, outputs(16, 8, "cde"), a=a, b=nz(np.eye(8, dtype=np.float32))).clean()
    assert_array_equal(result.outputs["c"], 1 + np.rint(quarters) / 2**bits)
    assert_array_equal(result.outputs["d"], 1 + np.ceil(quarters - 0.5) / 2**bits)
    assert_array_equal(result.outputs["e"], a)


@pytest.mark.parametrize("saturates", [False, True])
def test_overflow_follows_the_saturation_flag(tmp_path, saturates):
    a = np.diag([np.float16(300)] * 15 + [np.float16(np.inf)])
    steps = [
        f"SetSaturationFlag<SaturationMode::FLOAT>({int(saturates)})",
        *(*LOADS, mmad("half", 16, 16, 16), store(16, 16)),
        "Fixpipe(Gm<half>(d), CO1<float>, {16, 16, 16, 16, false, F322F16, 0, 1, 0, 0, 0})",
    ]
    out = run(tmp_path, "2201", steps, {"c": "float:16x16", "d": "half:16x16"}, a=a, b=a).clean().outputs
    expected = [np.finfo(np.float32).max, 0, 65504] if saturates else [np.inf, np.nan, np.inf]
    assert_array_equal([out["c"][15, 15], out["c"][15, 0], out["d"][0, 0]], expected)


def test_sparse(tmp_path):
    a, dense, random = matrix("int8_t", 32, 128), matrix("int8_t", 32, 64), np.random.default_rng(0)
    places = np.sort(random.permuted(np.tile(np.arange(4), (32, 32, 1)), axis=2)[..., :2])
    full = np.zeros((32, 32, 4), np.int8)
    np.put_along_axis(full, places, dense.reshape(32, 32, 2), axis=2)
    codes = ((places - [0, 1]).reshape(32, 16, 4) << [0, 2, 4, 6]).sum(axis=2).astype(np.uint8)
    steps = [
        "TO_A2(a)",
        "LoadDataWithSparse(B2<int8_t>, L1<int8_t>(b), L1<uint8_t>(index, 32768), {1, 4, 0, 0, 0, false, 0})",
        "MmadWithSparse(CO1<int32_t>, A2<int8_t>, B2<int8_t>, {32, 32, 128, 0, false, true})",
        store(32, 32, "int32_t"),
    ]
    images = {"b": np.pad(nz(dense).ravel(), (512, 0)), "index": np.pad(nz(codes, 8).ravel(), (128, 0))}
    result = run(tmp_path, "2201", steps, outputs(32, 32, type="int32"), a=fractals(a), **images).clean()
    assert_array_equal(result.outputs["c"], product(a, full.reshape(32, 128).T))


@pytest.mark.parametrize(
    ("type", "in_l0", "name"),
    [
        ("fp4x2_e2m1_t", "fp4x2_e2m1_t", "MmadMx"),
        ("fp8_e4m3fn_t", "fp8_e4m3fn_t", "MmadMx"),
        ("fp8_e5m2_t", "mx_fp8_e5m2_t", "Mmad"),
    ],
)
def test_scaled_products_in_each_form(tmp_path, type, in_l0, name):
    a, b, bias = matrix(type, 64, 128), matrix(type, 128, 48), matrix("float", 1, 64)
    left, right = (np.random.default_rng(rows).integers(125, 130, (rows, 4), np.uint8) for rows in (64, 48))
    width = 64 if "fp4" in type else 32
    operands = f"CO1<float>, A2<{in_l0}>, B2<{in_l0}>"
    steps = [
        f"LoadData(A2<{in_l0}>, L1<{type}>(a), L1<fp8_e8m0_t>(left, 32768), "
        f"{{0, 0, 4, {128 // width}, 4, 4, false, 0}}, {{0, 0, 4, 2, 2, 2}})",
        f"LoadData(B2<{in_l0}>, L1<{type}>(b), L1<fp8_e8m0_t>(right, 32768), "
        f"{{0, 0, 8, {64 // width}, 8, 4, true, 0}}, {{0, 0, 3, 2, 2, 2}})",
        BIAS.format("float", 0).replace("48", "64"),
        "MmadParams p(64, 64, 128, 0, false, true); MmadBitModeParams bits(p)",
        *(f"{name}({operands}, p)", store(64, 48), f"{name}({operands}, bits)", store(64, 48, name="d")),
        "p.cmatrixInitVal = false; bits.SetCmatrixSource(true)",
        *(f"{name}({operands}, table, p)", store(64, 48, name="e")),
        *(f"{name}({operands}, table, bits)", store(64, 48, name="f")),
    ]
    images = {"a": nz(a), "b": nz(b), "left": fractals(left, 2), "right": fractals(right, 2)}
    result = run(tmp_path, "3510", steps, outputs(64, 48, "cdef"), bias=bias, **images).clean()
    left, right = (2.0 ** (each.repeat(32, axis=1) - 127.0) for each in (left, right))
    expected = (a.astype(float) * left) @ (b.astype(float) * right.T)
    shifted = expected + bias[:, :48]
    for output, wanted in zip("cdef", (expected, expected, shifted, shifted), strict=True):
        assert_array_equal(result.outputs[output], wanted)


def test_hifloat8_is_multiplied(tmp_path):
    codes = np.random.default_rng(0).choice(np.array([0x08, 0x10, 0x18, 0x8C, 0], np.uint8), (2, 16, 32))
    values = np.vectorize({0x08: 1.0, 0x10: 2.0, 0x18: 0.5, 0x8C: -1.5, 0: 0.0}.get)(codes)
    steps = [*LOADS, mmad("hifloat8_t", 16, 16, 32), store(16, 16)]
    result = run(tmp_path, "3510", steps, outputs(16, 16), a=codes[0], b=codes[1]).clean()
    assert_array_equal(result.outputs["c"], values[0] @ values[1].T)


def test_every_code_is_decoded():
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    for each in (halves, halves[np.isfinite(halves)]):
        assert_array_equal(decode(each.view(np.uint8), "half"), each.astype(np.float32))
    nibbles = np.arange(16, dtype=np.uint8)
    assert_array_equal(values_of_codes("fp4x2_e2m1_t"), nibbles.view(ml_dtypes.float4_e2m1fn).astype(np.float32))
    assert_array_equal(values_of_codes("fp4x2_e1m2_t")[[1, 7, 15]], [0.25, 1.75, -1.75])
    table = values_of_codes("hifloat8_t")
    assert_array_equal(
        table[[0x01, 0x07, 0x7E, 0x6E, 0x6F, 0x80]], [2.0**-22, 2.0**-16, 2.0**-15, 2.0**15, np.inf, np.nan]
    )


@pytest.mark.parametrize(("flag", "codes"), [(3, []), (0, ["race-read-after-write"])])
def test_unit_flags_order_fixpipe_after_mmad(tmp_path, flag, codes):
    a = matrix("half", 16, 16)
    both = (
        f"Mmad(CO1<float>, A2<half>, B2<half>, {{16, 16, 16, {flag}, false, true}});"
        f"Fixpipe(Gm<float>(c), CO1<float>, {{16, 16, 16, 16, false, NoQuant, 0, 1, 0, 0, {flag}}})"
    )
    result = run(tmp_path, "2201", [*LOADS, both], outputs(16, 16), a=a, b=a)
    assert result.codes == codes


@pytest.mark.parametrize(("n", "codes"), [(80, []), (64, ["race-read-after-write"])])
def test_only_large_products_need_no_barrier(tmp_path, n, codes):
    both = f"{mmad('half', 32, n, 16)}; Mmad(CO1<float>, A2<half>, B2<half>, {{32, {n}, 16, 0, false, false}})"
    assert run(tmp_path, "2201", [both], {}).codes[:1] == codes


@pytest.mark.parametrize(("rows", "warns"), [(16, False), (17, True)])
def test_an_unwritten_row_of_a_spoils_only_its_row_of_c(tmp_path, rows, warns):
    a = matrix("half", 16, 16)
    steps = [*LOADS, mmad("half", 32, 16, 16), f"Fixpipe(Gm<float>(c), CO1<float>, {{16, {rows}, 32, 16, false}})"]
    result = run(tmp_path, "2201", steps, outputs(rows, 16), a=a, b=a)
    assert [code.partition("-")[0] for code in result.codes] == ["uninit"] * warns


@pytest.mark.parametrize(
    ("arch", "statement", "code", "words"),
    [
        ("2201", mmad("half", 4096, 0, 16), "param-range", "[0, 4095]"),
        ("2201", mmad("int4b_t", 16, 16, 63), "param-range", "multiple of 2"),
        ("2201", mmad("fp8_e5m2_t", 16, 16, 32), "compile-api-constraint", "combination"),
        ("3510", mmad("int4b_t", 16, 16, 64), "compile-api-constraint", "combination"),
        ("3510", mmad("fp4x2_e2m1_t", 16, 16, 32), "param-range", "multiple of 64"),
        ("2201", "Mmad(CO1<float>, B2<half>, B2<half>, MmadParams())", "param-position", "fm in L0A"),
        ("2201", "Mmad(CO1<float>[16], A2<half>, B2<half>, {16, 16, 16, 0, false, true})", "align-operand", "1024"),
    ],
)
def test_misuse_is_named(tmp_path, arch, statement, code, words):
    result = run(tmp_path, arch, [statement], {})
    assert result.codes == [code]
    assert words in result.report
