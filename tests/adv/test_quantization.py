"""Quantisation and its inverses. Scales are powers of two, so that the formulas are exact in every format."""

import ml_dtypes
import numpy as np
import pytest

from tests.adv.cases import ARCHS, BF16, F16, F32, Case, Out, check, padded, random, wide

M, N = 64, 64
X = (random.integers(-160, 160, (M, N)) / 4).astype(F16)
Q = random.integers(-100, 100, (M, N)).astype(np.int8)


def scales(shape, dtype=F16):
    return (2.0 ** random.integers(-1, 3, shape)).astype(dtype), random.integers(-4, 4, shape).astype(dtype)


def spread(values):
    return np.kron(wide(values), np.ones((M // values.shape[0], N // values.shape[1])))


def to_int8(values, whole=np.rint):
    return Out(np.clip(whole(values), -128, 127), np.int8)


@pytest.mark.parametrize("arch", ARCHS)
def test_by_tensor_and_channel(tmp_path, arch):
    (s, o), (gs, go), (ts, to), i = scales((1, N)), scales((2, N)), scales((M, 2), BF16), Q.astype(np.int32)[:4, :24]
    f = s.astype(F32)
    cases = [
        Case("AscendQuant(y, x, 4.0f, 1.0f);", x=X, y=to_int8(wide(X) * 4 + 1)),
        Case("AscendQuant(y, x, tmp, s, o, 64, 64, 4096);", x=X, s=s, o=o, y=to_int8(wide(X) * s + o)),
        Case(
            "static constexpr AscendQuantConfig FIXED = {64, 0, 0, 1024}; AscendQuant<half, false, FIXED>(y, x, tmp, 4.0f, 1.0f);",
            x=X,
            y=to_int8(wide(X)[0] * 4 + 1),
        ),
        Case(
            "static constexpr AscendQuantConfig FIXED = {64, 0, 32, 1024}; AscendQuant<half, false, FIXED>(y, x, tmp, s, half(2));",
            x=X,
            s=s,
            y=to_int8(wide(X)[0].reshape(2, 32) * s[:, :32] + 2),
        ),
        Case("AscendQuant(y, x, s, half(2));", x=X, s=s, y=to_int8(wide(X) * s + 2)),
        Case(
            "AscendDequant(y, i, f, DequantParams{4, 24, 20});",
            i=i,
            f=f,
            y=Out(padded(i[:, :20] * f[:, :20], 32), BF16),
        ),
        Case("AscendDequant(y, i, 0.5f, tmp, {4, 24, 24});", i=i, y=Out(i / 2, F32)),
        Case(
            "AscendDequant(y, i, w, 16);",
            i=i,
            w=f.view(np.uint32).astype(np.uint64),
            y=Out(i.reshape(6, 16) * f[:, :16], F16),
        ),
        Case(
            "AscendAntiQuant<int8_t, half, false>(y, q, o, s, tmp, 64, {2, 64, 2, 64});",
            q=Q,
            s=gs,
            o=go,
            y=Out(spread(gs) * (Q + spread(go)), F16),
        ),
        Case(
            "AscendAntiQuant<int8_t, bfloat16_t, true>(y, q, o, s, 64, {64, 2, 64, 2});",
            q=Q,
            s=ts,
            o=to,
            y=Out(spread(ts) * (Q + spread(to)), BF16),
        ),
        Case("AscendAntiQuant<int8_t, half, false>(y, q, half(1), half(2), 64);", q=Q, y=Out(2 * (Q + 1.0), F16)),
    ]
    if arch == "2201":
        code = "AscendAntiQuant<int4b_t, half, false>(y, q.ReinterpretCast<int4b_t>(), half(2), tmp, 1);"
        cases.append(Case(code, q=np.full(32, 0xF3, np.uint8), y=Out([6, -2] * 32, F16)))
    check(tmp_path, arch, cases)


def test_by_policy(tmp_path):
    cases, declarations = [], ""
    policies = [
        ("PER_CHANNEL", 1, (1, N)),
        ("PER_TOKEN", 1, (M, 1)),
        ("PER_GROUP", 0, (2, N)),
        ("PER_GROUP", 1, (M, 2)),
    ]
    for at, (policy, axis, shape) in enumerate(policies):
        s, o = scales(shape)
        declarations += f"""
            constexpr QuantizeConfig Q{at} = {{QuantizePolicy::{policy}, true, RoundMode::CAST_FLOOR, {axis}}};
            constexpr DequantizeConfig D{at} = {{DequantizePolicy::{policy}, false, {axis}}};
            constexpr AntiQuantizeConfig A{at} = {{AntiQuantizePolicy::{policy}, true, {axis}}};"""
        down, up = wide(X) * spread(s) + spread(o), Out(spread(s) * (Q + spread(o)), F16)
        scaled = {"i": Q.astype(np.int32), "s": s.astype(F32), "y": Out(Q * spread(s), F32)}
        cases += [
            Case(f"Quantize<Q{at}>(y, x, s, o, {{64, 64, 32}});", x=X, s=s, o=o, y=to_int8(down, np.floor)),
            Case(f"Dequantize<D{at}>(y, i, s, 0, {{64, 64, 32}});", **scaled),
            Case(f"AntiQuantize<A{at}>(y, q, s, o, {{64, 64, 32}});", q=Q, s=s, o=o, y=up),
        ]
    declarations += """
        constexpr AscendQuantConfig OLD_Q = {true, 1};
        constexpr AscendDeQuantConfig OLD_D = {false, 1};
        constexpr AscendAntiQuantConfig OLD_A = {true, true, 0};
        constexpr AscendQuantPolicy BY_Q = AscendQuantPolicy::PER_GROUP;
        constexpr AscendDeQuantPolicy BY_D = AscendDeQuantPolicy::PER_GROUP;
        constexpr AscendAntiQuantPolicy BY_A = AscendAntiQuantPolicy::PER_GROUP;"""
    shape, fp8 = "{64, 64, 4096, 32}", ml_dtypes.float8_e4m3fn
    cases += [
        Case(
            f"AscendQuant<int8_t, half, half, false, OLD_Q, BY_Q>(y, x, s, o, {shape});", x=X, s=s, o=o, y=to_int8(down)
        ),
        Case(f"AscendDequant<float, int32_t, float, OLD_D, BY_D>(y, i, s, s, {shape});", **scaled),
        Case(f"AscendAntiQuant<half, int8_t, half, OLD_A, BY_A>(y, q, s, o, {shape});", q=Q, s=s, o=o, y=up),
        Case("AscendQuant(y, x, 16.0f, 0.0f);", x=X, y=Out(wide(np.clip(wide(X) * 16, -448, 448).astype(fp8)), fp8)),
    ]
    check(tmp_path, "3510", cases, declarations)
