"""Normalisation, against float64 formulas, with tilings for the least scratch space."""

import numpy as np
import pytest

from tests.adv.cases import ARCHS, F16, F32, Case, Out, check, padded, uniform, wide

EPSILON = 2.0**-7


def standardized(x, axis=-1):
    centred = x - x.mean(axis, keepdims=True)
    return centred / np.sqrt((centred**2).mean(axis, keepdims=True) + EPSILON)


@pytest.mark.parametrize(("arch", "dtype"), [("2201", F16), ("2201", F32), ("3510", F32)])
def test_norms(tmp_path, arch, dtype):
    x, r, g, b = uniform((6, 32), dtype), uniform((6, 32), dtype), uniform(32, dtype), uniform(32, dtype)
    a, residual, gamma, beta = (each[..., :27] for each in wide(x, r, g, b))
    size, kind = x.itemsize, "half" if dtype is F16 else "float"
    eps, given, rstd = f"{kind}({EPSILON})", {"x": x, "g": g, "b": b}, 1 / np.sqrt(a.var(1) + EPSILON)
    four, three, original = "SHAPE(2, 3, 32, 27)", "SHAPE(2, 3, 32)", "SHAPE(2, 3, 27)"

    def rows(values):
        return Out(padded(values, 32), dtype)

    def results(x, y, axis=1):
        return {"y": y, "m": Out(x.mean(axis), dtype), "v": Out(x.var(axis), dtype)}

    def tiled(name, shape=four, more=""):
        return (
            f"Get{name}MaxMinTmpSize({shape}, {size}, false{more}, most, least); {name}Tiling t;"
            f"Get{name}NDTilingInfo({shape}, least, {size}, false{more}, t); @"
        )

    normed, deep, groups = (
        rows(standardized(a) * gamma + beta),
        2 * a + residual,
        wide(x).reshape(1, 3, 2, 32)[..., :27],
    )
    by_channel = standardized(groups, (2, 3)).reshape(6, 27) * gamma[:6, None] + beta[:6, None]
    mean, variance = a.mean(1).astype(dtype), a.var(1).astype(dtype)
    steps = 1e-6 * np.eye(27)[:, None]  # The gradient, by central differences.
    slopes = ((standardized(a + steps) - standardized(a - steps)) * gamma * residual).sum(2).T / 2e-6
    loose = 1e-2 if dtype is F16 else 1e-5
    cases = [
        Case(f"{tiled('LayerNorm')} LayerNorm(y, m, v, x, g, b, tmp, {eps}, t);", **given, **results(a, normed)),
        Case(
            f"GetLayerNormMaxMinTmpSize(SHAPE(6, 27), {size}, false, true, false, most, least);"
            f"LayerNormSeparateTiling t; GetLayerNormNDTilingInfo(SHAPE(6, 27), least, {size}, false, true, t); @"
            f"LayerNorm(y, m, v, x, g, b, {EPSILON}f, tmp, {{6, 27, 32}}, t);",
            **given,
            y=normed,
            m=Out(a.mean(1), F32),
            v=Out(rstd, F32),
        ),
        Case(
            f"Normalize<{kind}, {kind}, false, NLCFG_NOBETA>(y, s, m, v, x, g, b, {EPSILON}f, {{6, 27, 32}});",
            **given,
            m=a.mean(1).astype(F32),
            v=a.var(1).astype(F32),
            y=rows(standardized(a) * gamma),
            s=Out(rstd, F32),
        ),
        Case(
            f"GetDeepNormMaxMinTmpSize({three}, {size}, false, false, most, least); DeepNormTiling t;"
            f"GetDeepNormTilingInfo({three}, {original}, least, {size}, false, false, t); @"
            f"DeepNorm(y, m, v, x, r, b, g, tmp, {kind}(2), {eps}, t);",
            **given,
            r=r,
            **results(deep, rows(standardized(deep) * gamma + beta)),
        ),
        Case(
            f"GetRmsNormMaxMinTmpSize({three}, {size}, most, least); RmsNormTiling t;"
            f"GetRmsNormTilingInfo({three}, {original}, least, {size}, t); @ RmsNorm(y, x, g, tmp, {eps}, t);",
            **given,
            y=rows(a / np.sqrt((a * a).mean(1, keepdims=True) + EPSILON) * gamma),
        ),
        Case(
            f"{tiled('BatchNorm', 'SHAPE(6, 2, 16), SHAPE(6, 2, 16)')} BatchNorm(y, m, v, x, g, b, tmp, {eps}, t);",
            **given,
            **results(wide(x), Out(standardized(wide(x), 0) * gamma[:6, None] + beta[:6, None], dtype), 0),
        ),
        Case(
            f"{tiled('GroupNorm', 'SHAPE(1, 6, 3, 9)', ', 3')} GroupNorm(y, m, v, x, g, b, tmp, {eps}, t);",
            **given,
            **results(groups, rows(by_channel), (2, 3)),
        ),
        Case(
            f"{tiled('LayerNormGrad')} LayerNormGrad(dx, unit, r, x, v, m, g, tmp, {eps}, t);",
            **given,
            r=r,
            m=mean,
            v=variance,
            dx=Out(padded(slopes, 32), dtype, tolerance=loose),
            unit=rows(standardized(a)),
        ),
        Case(
            f"{tiled('LayerNormGradBeta')} LayerNormGradBeta(dg, db, x, r, tmp, t);",
            x=x,
            r=r,
            dg=rows((a * residual).sum(0)),
            db=rows(residual.sum(0)),
        ),
    ]
    check(tmp_path, arch, cases)


@pytest.mark.parametrize("arch", ARCHS)
def test_welford_gives_the_mean_and_variance_of_a_long_row(tmp_path, arch):
    def case(length, counts=""):
        x, tail = uniform(length, F16), length % 16
        code = "".join(
            f"WelfordUpdate<half, float, false, INPLACE>(m, s, m, s, x[{at}], {{1, 16, {min(length - at, 16)}, 1.0f / {at // 16 + 1}}});"
            for at in range(0, length, 16)
        )
        rounds = -(-length // 16)
        shares = f"{rounds}, {tail}, {rounds - 1}, {16 - tail}" if tail else f"{rounds}, 16, 0, 0"
        code += f"WelfordFinalizePara p = {{{rounds}, 16, {shares}, 1.0f / 16, 1.0f / {length}}};"
        code += f"WelfordFinalize(mean, variance, m, s, {counts} tmp, p);"
        zeros, n = np.zeros(16, F32), np.bincount(np.arange(length) % 16).astype(np.int32)
        return Case(
            code, x=x, m=zeros, s=zeros, n=n, mean=Out([wide(x).mean()], F32), variance=Out([wide(x).var()], F32)
        )

    check(tmp_path, arch, [case(48), case(53), case(53, "n,")], "constexpr WelfordUpdateConfig INPLACE = {true};")
