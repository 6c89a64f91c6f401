"""Broadcasts, padding, changes of layout, masks, and data made from nothing."""

import numpy as np
import pytest

from tests.adv.cases import ARCHS, F16, F32, Case, Out, check, padded, random, uniform, wide


def nz(x):
    """[..., rows, columns] as [..., columns / 16, rows, 16]."""
    return np.stack(np.split(x, x.shape[-1] // 16, -1), -3)


def transposing(kind, shape, source, expected):
    code = f"GetTransposeMaxMinTmpSize(SHAPE{shape}, 2, uint32_t(TransposeType::TRANSPOSE_{kind}), most, least);"
    code += f"ConfusionTransposeTiling t; GetTransposeTilingInfo(SHAPE{shape}, least, 2, uint32_t(TransposeType::TRANSPOSE_{kind}), t);"
    return Case(f"{code} @ Transpose(y, x, tmp, TransposeType::TRANSPOSE_{kind}, t);", x=source, y=Out(expected))


@pytest.mark.parametrize("arch", ARCHS)
def test_layouts(tmp_path, arch):
    x = random.integers(-999, 999, (2, 16, 16, 32)).astype(np.int16)
    swapped, merged = x.swapaxes(1, 2), x[:, :3].swapaxes(1, 2).reshape(2, 16, 96)
    heads, shape = x[:, :3], (2, 3, 16, 32)
    cases = [
        transposing("NZ2ND_0213", shape, nz(heads), heads.swapaxes(1, 2)),
        transposing("NZ2NZ_0213", (1, 16, 16, 32), nz(x[:1]), nz(swapped[:1])),
        transposing("NZ2NZ_012_WITH_N", shape, nz(merged), nz(heads)),
        transposing("NZ2ND_012_WITH_N", shape, nz(merged), heads),
        transposing("NZ2ND_012_WITHOUT_N", shape, nz(heads), merged),
        transposing("NZ2NZ_012_WITHOUT_N", shape, nz(heads), nz(merged)),
        transposing("ND2ND_ONLY", (16, 32), x[0, 0], x[0, 0].T),
    ]
    if arch == "3510":
        for axes in ("021", "102", "210"):
            cases.append(
                transposing(
                    f"ND2ND_{axes}",
                    (3, 16, 32),
                    heads[0],
                    np.einsum(f"abc->{axes.translate({48: 97, 49: 98, 50: 99})}", heads[0]),
                )
            )
    plain, declarations = x.reshape(-1)[: 3 * 20 * 2 * 16].reshape(3, 20, 2, 16), ""
    by_channel, fractal = np.zeros((3, 2, 2, 15, 16), np.int16), np.zeros((2, 2, 15, 16, 16), np.int16)
    for n, c, d, hw in np.ndindex(3, 20, 2, 15):
        by_channel[n, d, c // 16, hw, c % 16] = fractal[d, c // 16, hw, n, c % 16] = plain[n, c, d, hw]
    ncdhw = "MakeLayout(MakeShape(3, 20, 2, 3, 5), MakeStride())"
    for name, blocked, lengths in (
        ("NDC1HWC0", by_channel, "3, 2, 2, 3, 5, 16"),
        ("FRACTAL_Z_3D", fractal, "2, 2, 3, 5, 1, 16, 16"),
    ):
        declarations += f"constexpr TransDataConfig TO_{name} = {{DataFormat::NCDHW, DataFormat::{name}}};"
        declarations += f"constexpr TransDataConfig FROM_{name} = {{DataFormat::{name}, DataFormat::NCDHW}};"
        layouts = f"auto p = {ncdhw}; auto b = MakeLayout(MakeShape({lengths}), MakeStride());"
        forth = f"{layouts} TransData<TO_{name}>(y, x, TransDataParams<decltype(p), decltype(b)>{{p, b}});"
        back = f"{layouts} TransData<FROM_{name}>(y, x, tmp, TransDataParams<decltype(b), decltype(p)>{{b, p}});"
        cases += [Case(forth, x=plain, y=Out(blocked)), Case(back, x=blocked, y=Out(padded(plain[..., :15], 16)))]
    check(tmp_path, arch, cases, declarations)


@pytest.mark.parametrize("arch", ARCHS)
def test_broadcasts_pads_and_masks(tmp_path, arch):
    x, keep = uniform((4, 16), F32), random.integers(0, 2, (4, 32)).astype(np.uint8)
    chosen, narrow, wider = keep[:, :16] != 0, x[:, :13].copy(), x[:, :14].copy()
    dropped = Out(np.where(chosen, wide(x) * 4, 0), F32)
    sized = "GetBroadCastMaxMinTmpSize(PLATFORM, SHAPE(4, 1), SHAPE(4, 13), 4, false, most, least); @"
    select = "SelectWithBytesMaskShapeInfo info; info.firstAxis = 4; info.srcLastAxis = 16; info.maskLastAxis = 32;"
    pad = "PadTiling t; PadTilingFunc(SHAPE(4, {}), SHAPE(4, 13), 1024, 4, t); @ PadParams p({}); Pad(y, x, p, tmp, t);"
    cases = [
        Case(
            f"{sized} uint32_t d[] = {{4, 13}}, s[] = {{4, 1}}; Broadcast<float, 2, 1>(y, x, d, s, tmp);",
            x=x,
            y=Out(np.tile(x[0, :4, None], 13)),
        ),
        Case("uint32_t d[] = {3, 16}, s[] = {1, 16}; BroadCast<float, 2, 0>(y, x, d, s);", x=x, y=Out(x[[0, 0, 0]])),
        Case(pad.format(14, "1, 1, 5"), x=wider, y=Out(np.pad(wider, ((0, 0), (1, 1)), constant_values=5))),
        Case(pad.format(16, "0, 2, 5"), x=x, y=Out(np.where(np.isin(np.arange(16), (13, 14)), F32(5), x))),
        Case(
            "UnPadTiling t; UnPadTilingFunc(SHAPE(4, 16), 0, 4, t); @ UnPadParams p(0, 3); UnPad(y, x, p, t);",
            x=x,
            y=Out(narrow),
        ),
        Case("DropOut(y, x, m, 0.25f, {4, 16, 32});", x=x, m=keep, y=dropped),
        Case("DropOut(y, x, m, tmp, 0.25f, {4, 16, 2});", x=x, m=np.packbits(chosen, bitorder="little"), y=dropped),
        Case(f"{select} Select(y, x, 9.0f, m, tmp, info);", x=x, m=keep, y=Out(np.where(chosen, F32(9), x))),
        Case(
            f"{select} SelectWithBytesMask(y, 9.0f, x, m, tmp, info);", x=x, m=keep, y=Out(np.where(chosen, x, F32(9)))
        ),
        Case("Arange(y, half(1), half(0.5), 41);", y=Out(np.linspace(1, 21, 41), F16)),
        Case("ArithProgression(y, -3, 2, 5);", y=Out([-3, -1, 1, 3, 5], np.int32)),
    ]
    if arch == "3510":
        code = "uint32_t d[] = {4, 3, 2, 5}, s[] = {4, 1, 2, 1}; BroadcastTiling t;"
        code += "GetBroadcastTilingInfo<float>(4, d, s, false, t); Broadcast(y, x, d, s, &t);"
        cases.append(Case(code, x=x, y=Out(x[0, :8].reshape(4, 1, 2, 1) + np.zeros((3, 1, 5), F32))))
    check(tmp_path, arch, cases)


def test_philox_gives_the_known_answers_of_random123(tmp_path):
    zeros = np.array([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8], np.uint32)
    ones = np.array([0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD], np.uint32)
    second_row = np.ma.concatenate([np.ma.masked_all(4, np.uint32), zeros])
    cases = [
        Case("PhiloxRandom<10>(y, {0, 0}, {0, 0, 0, 0}, 4);", y=Out(zeros)),
        Case("PhiloxRandom<10>(y, {~0u, ~0u}, {~0u, ~0u, ~0u, ~0u}, 4);", y=Out(ones)),
        Case("PhiloxRandom<10>(y, {0, 0}, {0, 0, 0, 0}, 4);", y=Out(zeros % 2**23 / 2**23, F32)),
        Case("PhiloxRandom<10>(y, {0, 0}, {~1u, ~0u, ~0u, ~0u}, PhiloxRandomParams{8, 2, 4});", y=Out(second_row)),
    ]
    check(tmp_path, "3510", cases)
