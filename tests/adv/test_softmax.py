"""The softmax family, against float64 formulas."""

import numpy as np
import pytest

from tests.adv.cases import ARCHS, F16, F32, Case, Out, check, padded, uniform, wide

M, K, VALID = 5, 48, 41
INFO = f"{{{M}, {K}, {M}, {VALID}}}"
COMPACT = "constexpr SoftmaxConfig COMPACT = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};"


def blocks(column, dtype):
    return np.repeat(column, 32 // np.dtype(dtype).itemsize, axis=1)


def tiled(name, size, *more):
    rest = "".join(f", {each}" for each in more)
    shape, struct = f"SHAPE({M}, {K}), {size}", "LogSoftMax" if name == "LogSoftMax" else "SoftMax"
    return f"least = Get{name}MinTmpSize({shape}{rest}, false); {struct}Tiling t; {name}TilingFunc({shape}, least, t{rest}); @"


@pytest.mark.parametrize(("arch", "dtype"), [("2201", F16), ("2201", F32), ("3510", F16)])
def test_rows_with_padding(tmp_path, arch, dtype):
    x, g, size = uniform((M, K), dtype), uniform((M, K), dtype), np.dtype(dtype).itemsize
    x[:, VALID:] = 9
    a, slopes, kind = wide(x)[:, :VALID], wide(g)[:, :VALID], "half" if dtype is F16 else "float"
    old_peak, old_total = blocks(uniform((M, 1), dtype, 2, 4), dtype), blocks(uniform((M, 1), dtype, 1, 5), dtype)
    before, carried = wide(old_peak)[:, :1], wide(old_total)[:, :1]
    peak = a.max(1, keepdims=True)
    total, later = np.exp(a - peak).sum(1, keepdims=True), np.maximum(peak, before)
    kept = carried * np.exp(before - later)
    running = kept + np.exp(a - later).sum(1, keepdims=True)
    soft, dot = np.exp(a) / np.exp(a).sum(1, keepdims=True), (a * slopes).sum(1, keepdims=True)

    def rows(values):
        return Out(padded(values, K), dtype)

    def column(values, dtype=dtype):
        return Out(blocks(values, dtype), dtype)

    def nz(values):
        return values.reshape(M, K // 16, 16).swapaxes(0, 1)

    plain = tiled("SoftMax", size)
    whole = {"x": x, "y": rows(soft), "s": column(total), "m": column(peak)}
    updated = {"x": x, "s": column(running), "m": column(later), "os": old_total, "om": old_peak}
    flagged = Out(np.where(np.arange(M)[:, None] == 1, 0.5, wide(x)), dtype, x)
    marks = blocks(np.array([[0], [1], [2], [0], [0]], F32), F32)
    cases = [
        Case(f"{plain} SoftMax<{kind}>(y, s, m, x, tmp, t, {INFO});", **whole),
        Case(f"SoftMax<{kind}>(x, x, SoftMaxTiling(), {INFO});", x=Out(padded(soft, K), dtype, x)),
        Case(
            f"{plain} uint32_t all[] = {{{M}, {K}}}, valid[] = {{{M}, {VALID}}}; x.SetShapeInfo(ShapeInfo(2, all, 2, valid, DataFormat::ND));"
            f"SoftMax<{kind}>(y, x, tmp, t);",
            x=x,
            y=rows(soft),
        ),
        Case(
            f"{plain} SoftMax<{kind}, false, false, true>(y, s, m, x, t, {INFO});",
            **whole | {"x": nz(x), "y": Out(nz(padded(soft, K)), dtype)},
        ),
        Case(
            f"{tiled('LogSoftMax', size)} LogSoftMax<{kind}>(y, s, m, x, tmp, t, {INFO});",
            **whole | {"y": rows(np.log10(soft))},
        ),
        Case(
            f"{plain} SimpleSoftMax<{kind}>(y, s, m, x, t, {INFO});",
            x=x,
            s=old_total,
            m=old_peak,
            y=rows(np.exp(a - before) / carried),
        ),
        Case(
            f"{tiled('SoftMaxFlash', size, 'true')} SoftmaxFlash<{kind}>(y, s, m, x, e, os, om, tmp, t, true, {INFO});",
            **updated,
            y=rows(np.exp(a - later) / running),
            e=column(kept / running),
        ),
        Case(
            f"{plain} SoftmaxFlashV2<{kind}, true>(y, s, m, x, e, os, om, t, {INFO});",
            **updated,
            y=rows(np.exp(a - later)),
            e=column(np.exp(before - later)),
        ),
        Case(
            f"{plain} SoftmaxFlashV2<{kind}>(y, s, m, x, e, s, m, t, {INFO});",
            **whole | {"y": rows(np.exp(a - peak))},
            e=column(0 * peak + 7),
        ),
        Case(
            f"{plain} SoftmaxFlashV2<{kind}, true, false, false, false, COMPACT>(y, own, s, m, x, e, s, m, t, {INFO});",
            x=x,
            y=rows(np.exp(a - later)),
            own=Out(peak, dtype),
            e=Out(np.exp(before - later), dtype),
            s=Out(running, dtype, old_total[:, :1]),
            m=Out(later, dtype, old_peak[:, :1]),
        ),
        Case(
            f"{tiled('SoftMaxGrad', size, 'false')} SoftmaxGrad<{kind}>(y, g, x, tmp, t, false, {INFO});",
            x=x,
            g=g,
            y=rows((slopes - dot) * a),
        ),
        Case(
            f"{tiled('SoftMaxGrad', size, 'true')} SoftmaxGradFront<{kind}>(y, g, x, tmp, t, {INFO});",
            x=x,
            g=g,
            y=column(dot),
        ),
        Case(
            f"found(0) = AdjustSoftMaxRes(x, m, 0x3f800000, {kind}(0.5), {INFO});",
            x=flagged,
            m=marks,
            found=Out([1], np.int32),
        ),
    ]
    if dtype is F16:
        cases.append(
            Case(
                f"{plain} SoftMax<half>(y, s, m, x, t, {INFO});",
                **whole | {"s": column(total, F32), "m": column(peak, F32)},
            )
        )
    check(tmp_path, arch, cases, COMPACT)


@pytest.mark.parametrize("arch", ARCHS)
def test_the_third_flash_softmax_over_two_tiles(tmp_path, arch):
    x, gain = uniform((2, 8, 512), F16, -1, 1), 15
    parts = wide(x).reshape(2, 8, 8, 64)
    means = parts.mean((2, 3), keepdims=True)
    shifted = parts + gain * (parts.mean(3, keepdims=True) - means.mean(0))  # Both tiles, about the mean of all.
    peak = shifted.max((0, 2, 3), keepdims=True)
    powers = np.exp(shifted - peak)
    arguments = "(y, a, s, m, {}, e, a, s, m, t, {{8, 512, 8, 512, {}, 8, 0.9375f}});"
    code = f"SoftMaxTiling t; SoftmaxFlashV3<half, float>{arguments.format('x', 1)}"
    code += f"SoftmaxFlashV3<half, float, true>{arguments.format('x[4096]', 2)}"
    statistics = {"a": means.mean(0), "s": powers.sum((0, 2, 3)), "m": peak}
    outputs = {name: Out(blocks(values.reshape(8, 1), F32), F32, tolerance=1e-5) for name, values in statistics.items()}
    check(tmp_path, arch, [Case(code, x=x, y=Out(powers[1], F16), e=np.zeros((8, 16), F16), **outputs)])


def test_a_constant_shape_replaces_the_given_one(tmp_path):
    x = uniform((M, K))
    powers = np.exp(wide(x)[:, :VALID])
    call = f"""static constexpr SoftmaxConfig FIXED = {{true, {M}, {VALID}}};
        SoftMax<float, false, false, FIXED>(y, x, SoftMaxTiling(), {{{M}, {K}, {M}, {K}}});"""
    check(tmp_path, "2201", [Case(call, x=x, y=Out(padded(powers / powers.sum(1, keepdims=True), K), F32))])
