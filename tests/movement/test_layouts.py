"""Fractals, slices and many-dimensional copies."""

import numpy as np
import pytest

from tests.movement.bench import BY_SIZE, Case, check, dtype_of

ARCHES = ["2201", "3510"]


def braces(values):
    return "{" + ", ".join(map(str, values)) + "}"


def nz(count, n, d, src_matrix, src_row, dst_strip, dst_row, dst_matrix, c0=None, transposed=False):
    def formula(dst, src):
        block = 32 // dst.itemsize
        width = c0 or block
        for matrix, row, column in np.ndindex(count, n, -(-d // block) * block):
            at = matrix * src_matrix + (column * src_row + row if transposed else row * src_row + column)
            to = matrix * dst_matrix + (column // width * dst_strip + row * dst_row) * block + column % width
            dst[to] = src[at] if column < d else 0

    return formula


def fractal_case(path, type, values, struct="Nd2NzParams", **options):
    return Case(path, type, f"DataCopy(dst, src, {struct}{braces(values)});", nz(*values, **options))


@pytest.mark.parametrize("arch", ARCHES)
def test_nd_to_nz(tmp_path, arch):
    cases = [fractal_case("GM>L1", "half", (2, 8, 23, 384, 32, 37, 2, 320))]
    for type in ("int8_t", "half", "bfloat16_t", "int32_t", "float"):
        cases.append(fractal_case("GM>L1", type, (2, 3, 45, 160, 50, 7, 2, 1600 // dtype_of(type).itemsize)))
        cases.append(fractal_case("GM>L1", type, (1, 5, 3, 0, 3, 1, 1, 0)))
        cases.append(fractal_case("UB>L1", type, (1, 4, 64, 0, 64, 4, 1, 0)))
        if (type, arch) == ("float", "2201"):
            cases.append(fractal_case("GM>UB", type, (1, 4, 32, 0, 40, 8, 2, 0), c0=16))
        else:
            cases.append(fractal_case("GM>UB", type, (1, 4, 45, 0, 50, 5, 1, 0)))
        length = 64 * dtype_of(type).itemsize
        for rest in ("", ", 0"):
            staged = f"{{3, {length}, 1, {length}{rest}}}, Nd2NzParams{{1, 3, 60, 0, 128, 7, 2, 0}}"
            formula = nz(1, 3, 60, 0, 64 + 32 // dtype_of(type).itemsize, 7, 2, 0)
            cases.append(Case("UB>L1", type, f"DataCopyPad(dst, src, {staged});", formula))
    cases.append(fractal_case("GM>L1", "int4b_t" if arch == "2201" else "fp4x2_e2m1_t", (1, 4, 40, 0, 48, 4, 1, 0)))
    check(tmp_path, arch, cases)


def test_dn_to_nz_and_small_c0(tmp_path):
    def small(transposed):
        def formula(dst, src):
            dst[: -(-20 * dst.itemsize // 32) * 32 // dst.itemsize] = 0
            matrix = src[:49].reshape(7, 7)
            dst[:20].reshape(5, 4)[:, :3] = (matrix.T if transposed else matrix)[:5, :3]

        return formula

    cases = [fractal_case("GM>L1", "half", (2, 8, 23, 400, 16, 37, 2, 320), "Dn2NzParams", transposed=True)]
    for type in BY_SIZE[:3]:
        cases.append(fractal_case("GM>L1", type, (1, 5, 45, 0, 9, 6, 1, 0), "Dn2NzParams", transposed=True))
        for struct in ("Nd2NzParams", "Dn2NzParams"):
            code = f"DataCopy<T, true>(dst, src, {struct}{{1, 5, 3, 0, 7, 0, 0, 0}});"
            cases.append(Case("GM>L1", type, code, small(struct[0] == "D")))
    check(tmp_path, "3510", cases)


@pytest.mark.parametrize("arch", ARCHES)
def test_nz_to_nd_and_slices(tmp_path, arch):
    def nd(dst, src):
        for matrix, row, column in np.ndindex(2, 4, 32):
            dst[matrix * 48 + row * 100 + column] = src[matrix * 256 + column // 16 * 80 + row * 16 + column % 16]

    def gathered(dst, src):
        dst[:96] = src[:261].reshape(3, 87)[::2, np.r_[16:40, 47:71]].ravel()

    def scattered(dst, src):
        dst[:261].reshape(3, 87)[::2, np.r_[16:40, 47:71]] = src[:96].reshape(2, 48)

    def cube(dst, src):
        dst[:64] = src[:480].reshape(4, 6, 20)[1:3, 1:5:3, 3:19].ravel()

    def sliced(into, out_of, dimensions):
        return f"SliceInfo d[] = {into}, s[] = {out_of}; DataCopy(dst, src, d, s, {dimensions});"

    wide, dense = "{{16, 70, 7, 3, 87}, {0, 2, 1, 1, 3}}", "{{0, 47, 0, 3, 48}, {0, 1, 0, 1, 2}}"
    shapes = """uint32_t from[] = {87, 3}, to[] = {48, 2};
        src.SetShapeInfo(ShapeInfo(2, from)); dst.SetShapeInfo(ShapeInfo(2, to));"""
    unshaped = sliced("{{0, 47, 0, 3}, {0, 1, 0, 1}}", "{{16, 70, 7, 3}, {0, 2, 1, 1}}", 2)
    small, large = (
        "{{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}, {0, 1, 0, 1, 2}}",
        "{{3, 18, 0, 1, 20}, {1, 4, 2, 1, 6}, {1, 2, 0, 1, 4}}",
    )
    cases = [
        *(
            Case("UB>GM", type, "DataCopy(dst, src, Nz2NdParamsFull{2, 4, 32, 1, 5, 100, 48});", nd)
            for type in ("half", "float")
        ),
        Case("GM>UB", "float", sliced(dense, wide, 2), gathered),
        Case("GM>UB", "float", shapes + unshaped, gathered),
        Case("UB>GM", "int32_t", sliced(wide, dense, 2), scattered),
        Case("GM>UB", "half", sliced(small, large, 3), cube),
    ]
    check(tmp_path, arch, cases)


def test_many_dimensions(tmp_path):
    def placed(make):
        def formula(dst, src):
            values = make(src).ravel()
            dst[: len(values)] = values

        return formula

    def case(type, dim, info, make, value=0, config=""):
        code = f"static constexpr NdDmaConfig config = {{{config}}}; NdDmaParams<T, {dim}> p{{{info}, {value}}};"
        return Case("GM>UB", type, code + f"NdDmaDci(); DataCopy<T, {dim}, config>(dst, src, p);", placed(make))

    def matrix(src):
        return src[:24].reshape(3, 8)[:, :5]

    padding, margins = "{{1, 8}, {1, 8}, {5, 3}, {1, 2}, {2, 1}}", ((2, 1), (1, 2))
    cases = [case(type, 2, "{{8, 1}, {1, 3}, {3, 5}}", lambda src: matrix(src).T) for type in BY_SIZE]
    cases += [
        case(type, 2, padding, lambda src: np.pad(matrix(src), margins, constant_values=6), 6) for type in BY_SIZE[:3]
    ]
    five = "{{24, 12, 4, 2, 1}, {1, 2, 4, 12, 24}, {2, 2, 3, 2, 2}}"
    cases += [
        case("float", 2, padding, lambda src: np.pad(matrix(src), margins, "edge"), config="true"),
        case("half", 2, padding, lambda src: np.pad(matrix(src), (0, 3)), config="false, 0, 3"),
        case("half", 2, "{{1, 0}, {1, 5}, {5, 4}}", lambda src: np.tile(src[:5], 4)),
        case("int64_t", 5, five, lambda src: src[:48].reshape(2, 2, 3, 2, 2).T),
        Case(
            "GM>UB",
            "half",
            "DataCopy(dst, src, MultiCopyParams<T, 1>{{{3}, {1}, {7}}, 0});",
            placed(lambda src: src[:21:3]),
        ),
    ]
    check(tmp_path, "3510", cases)
