"""Casts, masks, and moves between lanes."""

import ml_dtypes
import numpy as np

from tests.reg.slots import Case, operands, padded, suite, tail, third, woven

PRELUDE = "\n".join(
    f"constexpr CastTrait {layout}_{mode} = {{RegLayout::{layout}, SatMode::SAT, MaskMergeMode::ZEROING, RoundMode::CAST_{mode}}};"
    for layout in ("ZERO", "ONE", "TWO")
    for mode in ("RINT", "FLOOR")
)


def cast(result, trait, mask="all", source="T"):
    return f"Cast<{result}, {source}, {trait}>(as<{result}>(d), as<{source}>(a), {mask})"


def casts():
    a, _, _ = operands("float")
    halves, nothing = a.astype(np.float16), np.zeros(64, np.float16)
    yield Case("float", cast("half", "ZERO_RINT"), woven(halves, nothing))
    yield Case("float", cast("half", "ONE_RINT", "tail"), woven(nothing, tail(halves)))
    yield Case("float", cast("bfloat16_t", "ZERO_RINT"), a.astype(ml_dtypes.bfloat16).view(np.uint16).astype(np.uint32))
    yield Case("float", cast("int32_t", "ZERO_FLOOR", "third"), third(np.floor(a).astype(np.int32)))
    yield Case("float", cast("int64_t", "ONE_RINT"), np.rint(a[1::2]).astype(np.int64))
    yield Case(
        "float",
        cast("fp8_e4m3fn_t", "TWO_RINT"),
        a.astype(ml_dtypes.float8_e4m3fn).view(np.uint8).astype(np.uint32) << 16,
    )
    yield Case("float", "MulsCast(as<half>(d), a, 3.0f, all)", woven((a * 3).astype(np.float16), nothing), 1e-3)
    yield Case("float", "ExpSub(d, a, b, all)", np.exp(a - operands("float")[1]), 1e-6)
    a, b, _ = operands("half")
    yield Case("half", cast("float", "ONE_RINT", "tail"), tail(a)[1::2].astype(np.float32))
    yield Case("half", cast("uint8_t", "ZERO_FLOOR"), np.floor(a).clip(0).astype(np.uint16))
    nibbles = np.rint(a).clip(-8, 7).astype(np.int64) & 15
    yield Case("half", cast("int4x2_t", "ONE_RINT"), ((nibbles[::2] | nibbles[1::2] << 4) << 8).astype(np.uint32))
    wide = np.exp(a[1::2].astype(np.float32) - b[1::2])
    yield Case("half", "ExpSub<float, T, RegLayout::ONE>(as<float>(d), a, b, all)", wide, 1e-6)
    a = operands("int8_t")[0]
    yield Case("int8_t", cast("int32_t", "TWO_RINT"), a[2::4].astype(np.int32))
    yield Case(
        "int8_t", cast("half", "ONE_RINT", source="int4x2_t"), woven(a[1::4] << 4 >> 4, a[1::4] >> 4).astype(np.float16)
    )
    a = operands("int32_t")[0]
    yield Case("int32_t", cast("int16_t", "ZERO_RINT"), woven(a.clip(-32768, 32767), 0 * a).astype(np.int16))


def moves():
    a, b, d = operands("int16_t")
    lanes = np.arange(128, dtype=np.int16)
    for code, value in {
        "Duplicate(d, 7)": 0 * a + 7,
        "d = (RegTensor<T>)(RegTensor<float>)a": a,
        "Duplicate<T, MaskMergeMode::MERGING>(d, -7, tail)": tail(0 * a - 7, d),
        "Duplicate(d, a, third)": third(0 * a + a[0]),
        "Arange(d, 5)": lanes + 5,
        "Arange<T, IndexOrder::DECREASE_ORDER>(d, 5)": lanes[::-1] + 5,
        "Move(d, a); Adds(a, a, 1, all)": a,
        "Move(d, a, third)": third(a, d),
        "Select(d, a, b, third)": third(a, b),
        "Interleave(a, d, a, b)": woven(a, b)[128:],
        "DeInterleave(e, d, a, b)": np.concatenate([a, b])[1::2],
        "Gather(d, a, as<uint16_t>(b))": a[b.view(np.uint16) % 128],
        "Squeeze(d, a, third)": padded(a[::3], 128),
        "Pack<uint8_t, T, HighLowPart::HIGHEST>(as<uint8_t>(d), a)": np.append(0 * a, a).astype(np.uint8),
        "UnPack<int32_t, T, HighLowPart::HIGHEST>(as<int32_t>(d), a)": a[64:].astype(np.int32),
        "MicroAPI::Copy(d, a, tail)": tail(a, d),
    }.items():
        yield Case("int16_t", code, value)


def masks():
    a, b, _ = operands("int32_t")
    lanes = np.arange(64)
    first, thirds = lanes < 13, lanes % 3 == 0
    patterns = {
        "VL3": lanes < 3,
        "VL32": lanes < 32,
        "M4": lanes % 4 == 0,
        "H": lanes < 32,
        "Q": lanes < 16,
        "ALLF": lanes < 0,
    }
    for code, flags in {
        **{f"m = CreateMask<T, MaskPattern::{name}>()": flags for name, flags in patterns.items()},
        "n = 70; UpdateMask<T>(n); m = UpdateMask<T>(n)": lanes < 6,
        "m = UpdateMask<T>(n)": lanes < 0,
        "m = MoveMask<T>()": np.isin(lanes, (0, 2, 8)),
        "MaskGenWithRegTensor<T, 3>(m, a)": np.unpackbits(a[6:8].view(np.uint8), bitorder="little"),
        "Compare<T, CMPMODE::LT>(m, a, b, third)": (a < b) & thirds,
        "Compares<T, CMPMODE::GE>(m, a, 0, all)": a >= 0,
        "MicroAPI::CompareScalar<T, CMPMODE::LT>(m, a, 0, all)": a < 0,
        "And(m, tail, third, all)": first & thirds,
        "Or(m, tail, third, all)": first | thirds,
        "MaskXor(m, tail, third, all)": first ^ thirds,
        "Xor(m, all, third, tail)": first & ~thirds,
        "Not(m, third, tail)": first & ~thirds,
        "Move(m, third)": thirds,
        "Move(m, third, tail)": first & thirds,
        "Select(m, third, all, tail)": thirds | ~first,
        "Interleave<T>(m, k, tail, third)": woven(first, thirds)[:64],
        "DeInterleave<T>(k, m, tail, third)": np.append(first, thirds)[1::2],
        "Pack<HighLowPart::HIGHEST>(m, third)": np.append(lanes[:32] < 0, thirds[::2]),
        "n = 13; k = UpdateMask<half>(n); UnPack(m, k)": first,
    }.items():
        yield Case("int32_t", f"{code}; Duplicate(d, 1, m)", flags.astype(np.int32))


slots, test_case = suite([*casts(), *moves(), *masks()], PRELUDE)
