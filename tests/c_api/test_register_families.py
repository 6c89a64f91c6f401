"""Every conversion between NumPy's types in registers, and the functions on masks, carries and halves."""

import ml_dtypes
import numpy as np

from tests.c_api.bench import Case, c_type, check
from tests.c_api.test_registers import A, B, H, P, Q, c, computed, in_lanes, order, run

TIES = (np.arange(256) * 37 % 256 - 100) / 4
INPUTS = {
    "half": TIES.astype("f2"),
    "float": TIES.astype("f4"),
    "bfloat16": TIES.astype(ml_dtypes.bfloat16),
    **{name: (TIES * 2492).astype("i8")[:128].astype(name) for name in ("int32", "uint32", "int64")},
    **{name: (TIES * 28).astype("i8").astype(name) for name in ("int8", "uint8", "int16", "uint16")},
}
WHOLE = {
    "rn": np.rint,
    "rna": lambda x: np.trunc(x + np.copysign(0.5, x)),
    "rd": np.floor,
    "ru": np.ceil,
    "rz": np.trunc,
}


def conversion(source, result, suffix="", compute=lambda x: x):
    """The last part of each, which tells every layout from the others."""
    data, dtype = INPUTS[source][: 256 // INPUTS[source].itemsize], INPUTS[result].dtype
    parts = max(dtype.itemsize, data.itemsize) // min(dtype.itemsize, data.itemsize)
    values = compute(data.astype("f8") if source in ("half", "float", "bfloat16") else data.astype("i8"))
    values = (values.astype("i8") if dtype.kind in "iu" else values).astype(dtype)
    expected = values[parts - 1 :: parts] if dtype.itemsize > data.itemsize else in_lanes(values, parts - 1, parts)
    name = f"asc_{source}2{result}{suffix}" + f"_v{parts}" * (parts > 1)
    code = f"""vector_{c_type(data.dtype)} v; vector_{c_type(dtype)} r; vector_bool all = asc_create_mask_b8(PAT_ALL);
        asc_loadalign(v, from_{source}); {name}(r, v, all); asc_storealign((__ubuf__ uint8_t*)out, (vector_uint8_t&)r, all)"""
    return Case(code, expected)


def clipped(name, whole=lambda x: x):
    return lambda x: np.clip(whole(x), np.iinfo(name).min, np.iinfo(name).max)


def test_conversions(tmp_path):
    exact = "half>float bfloat16>float int8>half int8>int16 int8>int32 uint8>half uint8>uint16 uint8>uint32 int16>float"
    exact += " int16>int32 uint16>uint32 int32>int64"
    narrowed = "int16>uint8 uint16>uint8 int32>uint8 int32>int16 int32>uint16 uint32>uint8 uint32>int16 uint32>uint16"
    rounded = "float>int16 float>int32 float>int64 half>int8 half>uint8 half>int16 bfloat16>int32"
    cases = [conversion(*pair.split(">")) for pair in exact.split()]
    cases += [conversion(a, b, "_sat", clipped(b)) for a, b in (pair.split(">") for pair in narrowed.split())]
    for source, result in (pair.split(">") for pair in rounded.split()):
        cases += [conversion(source, result, f"_{mode}_sat", clipped(result, whole)) for mode, whole in WHOLE.items()]
    cases += [conversion("half", "int32", f"_{mode}", whole) for mode, whole in WHOLE.items()]
    nearest = "half>bfloat16 bfloat16>half float>bfloat16 float>half int16>half int32>float int64>float"
    cases += [conversion(*pair.split(">"), "_rn") for pair in nearest.split()]
    check(tmp_path, "3510", {f"from_{name}": each for name, each in INPUTS.items()}, cases, in_registers=True)


def test_masks_carries_and_halves(tmp_path):
    def flags(code, truth):
        return computed(f"vector_bool n, k; {code}; asc_duplicate_scalar(r, 1, m)", truth.astype("i4"))

    both = "asc_lt(n, va, vb, all); asc_gt_scalar(k, vi, 0, all);"
    less, positive, low, high = A < B, P > 0, P.astype("u4").astype("u8"), Q.astype("u4").astype("u8")
    unsigned = "(vector_uint32_t&)vi, (vector_uint32_t&)vj"
    comparisons = {"eq": np.equal, "ne": np.not_equal, "le": np.less_equal, "ge": np.greater_equal, "gt": np.greater}
    cases = [flags(f"asc_{name}(m, vi, vj, all)", each(P, Q)) for name, each in comparisons.items()]
    cases += [flags(f"asc_{name}_scalar(m, vorder, 7, all)", each(order, 7)) for name, each in comparisons.items()]
    cases += [
        flags(both + "asc_and(m, n, k, all)", less & positive),
        flags(both + "asc_or(m, n, k, all)", less | positive),
        flags(both + "asc_xor(m, n, k, all)", less ^ positive),
        flags(both + "asc_select(m, n, all, k)", less | ~positive),
        flags(both + "asc_intlv_b32(m, n, n, k)", np.stack([less, positive], 1).ravel()[:64]),
        flags(both + "asc_deintlv_b32(n, m, n, k)", np.r_[less, positive][1::2]),
        flags("asc_copy(m, (vector_uint32_t&)vc, 3)", np.unpackbits(c[24:32], bitorder="little")),
        flags(f"vector_uint32_t sum; asc_add(m, sum, {unsigned}, all)", low + high >> 32),
        flags(f"vector_uint32_t rest; asc_sub(m, rest, {unsigned}, all)", low >= high),
        computed(f"asc_addc(m, r, {unsigned}, all, all)", (low + high + 1).astype("u4")),
        computed(f"asc_mull(r2, r, {unsigned}, all)", (low * high >> 32).astype("u4")),
        computed("asc_reduce_max(r, va, all)", np.r_[A.max(), np.uint32(A.argmax()).view("f4")]),
        computed("asc_arange_descend(r, 10)", np.arange(137, 9, -1, dtype="i2")),
        computed("asc_lt(m, va, vb, all); asc_unsqueeze(r, m)", (np.cumsum(less) - less).astype("i4")),
        computed("asc_pack_to_high(r, vorder)", np.pad(order.astype("u2"), (64, 0))),
        computed("asc_unpack_lower(r, (vector_int8_t&)vc)", c[:128].view("i1").astype("i2")),
        computed("r = va; asc_copy(r, vb, asc_create_mask_b32(PAT_VL3))", np.r_[B[:3], A[3:]]),
        computed("asc_leakyrelu(r, va, 0.5f, all)", np.where(A > 0, A, A / 2)),
        computed("asc_muls_v2(r, va, 2, all)", in_lanes((A * 2).astype("f2"), 1, 2), 1e-3),
        computed("asc_exp_sub_v2(r, vh, vh, all)", np.ones_like(H[1::2], "f4")),
        computed(
            "asc_duplicate_scalar(r, 0); asc_cumulative_histogram_bin0(r, vc, all)",
            np.cumsum(np.bincount(c[:256], minlength=256))[:128].astype("u2"),
        ),
    ]
    run(tmp_path, cases)
