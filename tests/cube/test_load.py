import numpy as np
import pytest

from tests.cube.bench import ARCHS, c0, check_operand, fractals, matrix, nz, run


@pytest.mark.parametrize(
    ("type", "source"), [("int4b_t", "L1"), ("half", "L1"), ("float", "L1"), ("half", "Gm"), ("float", "Gm")]
)
def test_strides_turn_nz_into_zz(tmp_path, type, source):
    a = matrix(type, 32, 128)
    blocks, size = 128 // c0(a), 16 * c0(a)
    loads = [
        f"LoadData(A2<{type}>[{row * blocks * size}], {source}<{type}>(x), {{{row}, {blocks}, 2, 0, 0, false, 0}})"
        for row in range(2)
    ]
    check_operand(tmp_path, "2201", type, "A2", a, loads, x=nz(a))


@pytest.mark.parametrize("arch", ARCHS)
def test_fractals_are_transposed_and_spread_by_the_gap(tmp_path, arch):
    b = matrix("half", 48, 32)
    loads = [f"LoadData(B2<half>[{256 * n}], L1<half>(x)[{768 * n}], {{0, 3, 1, 0, 1, true, 0}})" for n in range(2)]
    check_operand(tmp_path, arch, "half", "B2", b.T, loads, x=nz(b))


def test_a_load_into_l1_can_walk_backwards(tmp_path):
    a = matrix("half", 16, 64)
    steps = [
        "LoadData(At<half>(TPosition::A1), Gm<half>(x), {6, 4, 2, 0, 0, false, 1})",
        "LoadData(A2<half>, At<half>(TPosition::A1), {0, 4, 1, 0, 0, false, 0})",
    ]
    check_operand(tmp_path, "2201", "half", "A2", a, steps, x=nz(a)[::-1].repeat(2, axis=0))


@pytest.mark.parametrize("type", ["int8_t", "bfloat16_t", "float", "fp8_e5m2_t"])
@pytest.mark.parametrize("transposed", [False, True])
def test_v2_takes_part_of_a_matrix(tmp_path, type, transposed):
    whole = matrix(type, 64, 96)
    part, width = whole[16:48, 32:96], c0(whole)
    params = f"{{1, {32 // width}, 2, {64 // width}, 4, {4 if transposed else 2}, {int(transposed)}, 0}}"
    load = f"LoadData(A2<{type}>, L1<{type}>(x), LoadData2DParamsV2{params})"
    check_operand(tmp_path, "3510", type, "A2", part.T if transposed else part, [load], x=nz(whole))


def test_v2_from_gm_and_in_bit_mode(tmp_path):
    whole = matrix("half", 64, 64)
    steps = [
        "LoadData(At<half>(TPosition::A1), Gm<half>(x), LoadData2DParamsV2(1, 1, 3, 3, 4, 3, false, 0))",
        "Load2DBitModeParam bits(LoadData2DParamsV2(0, 1, 2, 2, 3, 2, false, 0))",
        "bits.SetMStartPosition(1); bits.SetIfTranspose(true)",
        "LoadData<TPosition::B2, TPosition::B1>(B2<half>, At<half>(TPosition::A1), bits)",
    ]
    check_operand(tmp_path, "3510", "half", "B2", whole[32:, 32:].T, steps, x=nz(whole))


@pytest.mark.parametrize(
    ("arch", "type"), [("2201", "int4b_t"), ("2201", "int8_t"), ("2201", "half"), ("2201", "float"), ("3510", "int8_t")]
)
def test_squares_are_transposed(tmp_path, arch, type):
    side = max(c0(matrix(type, 1, 1)), 16)
    b = matrix(type, 3 * side, side)
    # The squares are stacked along K. One of float is two fractals side by side, and becomes two along K.
    step = side * side * b.itemsize // (1024 if type == "int4b_t" else 512)
    load = f"LoadDataWithTranspose(B2<{type}>, L1<{type}>(x), LoadData2dTransposeParams(1, 2, 1, {step - 1}, 0))"
    check_operand(tmp_path, arch, type, "B2", b[side:].T, [load], x=fractals(b))


def test_squares_of_scattered_fractals_are_transposed(tmp_path):
    b = matrix("int8_t", 32, 64)
    load = "LoadDataWithTranspose(B2<int8_t>, L1<int8_t>(x), LoadData2dTransposeParamsV2(0, 2, 1, 1, 0, 1))"
    check_operand(tmp_path, "3510", "int8_t", "B2", b.T, [load], x=fractals(b))


def test_fill_and_its_old_name(tmp_path):
    a = np.full((16, 64), 2, np.float16)
    a[:, 16:32] = a[:, 48:] = -3
    steps = ["Fill(A2<half>, {1, 4, 0, 2})", "InitConstValue(A2<half>[256], InitConstValueParams<half>(2, 1, 1, -3))"]
    check_operand(tmp_path, "2201", "half", "A2", a, steps)


@pytest.mark.parametrize("arch", ARCHS)
def test_fill_counts_data_blocks_in_l1(tmp_path, arch):
    a = matrix("float", 16, 8)
    steps = [
        "auto a = L1<float>(x)",
        "Fill(a[8], {3, 2, 3, 1.5f})",
        "LoadData(A2<float>, a, {0, 1, 1, 0, 0, false, 0})",
    ]
    expected = a.copy()
    expected[[1, 2, 6, 7, 11, 12]] = 1.5
    check_operand(tmp_path, arch, "float", "A2", expected, steps, x=a)


@pytest.mark.parametrize(
    ("arch", "statement", "code", "words"),
    [
        ("2201", "LoadData(A2<float>, L1<float>(x), {0, 1, 1, 0, 0, true, 0})", "param-range", "16-bit"),
        ("2201", "LoadData(CO1<half>, L1<half>(x), {0, 1, 1, 0, 0, false, 0})", "param-position", "L0A or L0B"),
        ("2201", "LoadData(A2<half>, L1<half>(x), LoadData2DParamsV2())", "param-position", "does nothing"),
        ("2201", "LoadData(A2<int64_t>, L1<int64_t>(x), LoadData2DParams())", "compile-api-constraint", "support"),
        ("2201", "Fill(A2<half>, {40000, 0, 0, 1})", "param-range", "[0, 32767]"),
        ("3510", "Fill(A2<half>, {1, 1, 0, 1})", "param-position", "in L1"),
        ("3510", "LoadData(A2<half>, Gm<half>(x), {0, 1, 1, 0, 0, false, 0})", "param-position", "in L1"),
        (
            "3510",
            "LoadData(A2<half>, L1<half>(x), LoadData2DParamsV2{0, 0, 256, 0, 1, 1, false, 0})",
            "param-range",
            "[0, 255]",
        ),
        (
            "3510",
            "LoadData(A2<int8_t>, L1<int8_t>(x), LoadData2DParamsV2{0, 0, 3, 1, 4, 2, true, 0})",
            "param-range",
            "multiple of 2",
        ),
    ],
)
def test_misuse_is_named(tmp_path, arch, statement, code, words):
    result = run(tmp_path, arch, [statement], {}, x=matrix("half", 32, 32))
    assert result.codes == [code]
    assert words in result.report
