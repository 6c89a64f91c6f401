"""The host's size and tiling functions: some of the vendor's figures, and properties over seeded random shapes."""

import numpy as np
import pytest

from tests.adv.cases import ARCHS, PROLOGUE
from tests.support import run_source

SOFTMAX = "t.srcM, t.srcK, t.splitM, t.rangeM, t.tailM, t.splitSize"
NORM = (
    "t.bLength * t.sLength, t.hLength, t.bsCurLength, t.loopRound, t.meanVarTailSize, t.thirdTmpStartPos + t.oneTmpSize"
)


def softmax(name, sized="size, false", tiled="size, SPACE, t", struct="SoftMax"):
    sizes = f"most = Get{name}MaxTmpSize(two, {sized}); least = Get{name}MinTmpSize(two, {sized});"
    return f"{sizes} {struct}Tiling t; {name}TilingFunc(two, {tiled});", SOFTMAX


def norm(name, fields, shape="four", more=""):
    sizes = f"Get{name}MaxMinTmpSize({shape}, size, false{more}, most, least);"
    return f"{sizes} {name}Tiling t; Get{name}NDTilingInfo({shape}, SPACE, size, false{more}, t);", fields


# Each prints its rows, their length, the rows of a round, the rounds, the rows left over and the floats it uses.
TILINGS = {
    "SoftMax": softmax("SoftMax"),
    "LogSoftMax": softmax("LogSoftMax", struct="LogSoftMax"),
    "Flash": softmax("SoftMaxFlash", "size, false, false"),
    "Grad": softmax("SoftMaxGrad", "size, false, false"),
    "FlashV2": softmax("SoftMaxFlashV2", "size, 4, true", "size, 4, SPACE, t, true"),
    "FlashV3": (
        "GetSoftMaxFlashV3MaxMinTmpSize(two, 2, 4, most, least, true); SoftMaxTiling t; SoftMaxFlashV3TilingFunc(two, 2, 4, SPACE, t, true);",
        SOFTMAX,
    ),
    "LayerNorm": norm("LayerNorm", NORM),
    "GradBeta": norm(
        "LayerNormGradBeta", "t.bsLength, t.hLength, t.bsCurLength, t.loopRound, t.bsTailSize, t.oneCalSize"
    ),
    "GroupNorm": norm(
        "GroupNorm",
        NORM.replace("t.bLength * t.sLength, t.hLength", "t.n * t.g, t.dhwAlignSize"),
        "SHAPE(b, s, 2, h / 2)",
        ", s",
    ),
    "BatchNorm": norm(
        "BatchNorm",
        "t.meanVarSize, t.originalBLength, t.shCurLength, t.loopRound, t.meanVarTailSize, t.thirdTmpStartPos + t.oneTmpSize",
        "SHAPE(b, s, h), SHAPE(b, s, h)",
    ),
    "DeepNorm": (
        "GetDeepNormMaxMinTmpSize(three, size, false, false, most, least); DeepNormTiling t;"
        "GetDeepNormTilingInfo(three, three, SPACE, size, false, false, t);",
        NORM,
    ),
    "RmsNorm": (
        "GetRmsNormMaxMinTmpSize(three, size, most, least); RmsNormTiling t; GetRmsNormTilingInfo(three, three, SPACE, size, t);",
        "t.bLength * t.sLength, t.hLength, t.mainBsLength, t.loopRound, t.tailBsLength, t.mainBshLength * 4 / size + t.mainBsLengthAlign",
    ),
}


def output(folder, body, arch="2201"):
    return run_source(folder, f"{PROLOGUE} int main() {{ uint32_t most, least; {body} return 0; }}", target=arch)


def test_a_tiling_covers_its_rows_within_any_space_from_the_least_to_the_most(tmp_path):
    random = np.random.default_rng(6)
    shapes = random.integers((1, 1, 1, 1, 0), (9, 24, 40, 3, 5), (60, 5)) * (1, 1, 16, 2, 1)
    calls = "".join(
        f'{{ {code} printf("{name} %d %d %d %d %d %d %d %d %d\\n", least, SPACE, most, {fields}); }}\n'
        for name, (code, fields) in TILINGS.items()
    )
    body = f"""
    #define SPACE (least + (most - least) / 4 * share + (share == 4) * 3)
    int shapes[] = {{{", ".join(map(str, shapes.ravel()))}}};
    for (int* at = shapes; at < shapes + {shapes.size}; at += 5) {{
        int b = at[0], s = at[1], h = at[2], size = at[3], share = at[4];
        ge::Shape two = SHAPE(b * s, h), three = SHAPE(b, s, h), four = SHAPE(b, s, h, h);
        {calls}
    }}"""
    lines = iter(output(tmp_path, body).clean().stdout.splitlines())
    for b, s, h, _, share in shapes:
        for name in TILINGS:
            line = next(lines)
            least, space, most, rows, width, step, rounds, tail, floats = map(int, line.split()[1:])
            assert (rows, width) == ((s * h, b) if name == "BatchNorm" else (b * s, h)), line
            assert 0 < least <= most and 0 <= tail < step and rounds * step + tail == rows, line
            assert 4 * floats <= space or name == "FlashV2", line  # That one works in place.
            assert share < 4 or step == rows, line


@pytest.mark.parametrize("arch", ARCHS)
def test_sizes_are_ordered_and_grow_with_the_shape(tmp_path, arch):
    names = [
        "Acos",
        "Atan",
        "Clamp",
        "Cos",
        "Digamma",
        "DropOut",
        "Erf",
        "Exp",
        "Fmod",
        "Lgamma",
        "Log2",
        "ReGlu",
        "Tanh",
    ]
    calls = [f"Get{name}MaxMinTmpSize(SHAPE(n), size, false, most, least)" for name in names]
    calls += [
        "GetGeluMaxMinTmpSize(SHAPE(n), size, most, least)",
        "GetPowerMaxMinTmpSize(SHAPE(n), SHAPE(1), false, size, false, most, least)",
        "GetAscendQuantMaxMinTmpSize(SHAPE(n), size, most, least)",
        "GetAscendDequantMaxMinTmpSize(SHAPE(n, 8), size, most, least)",
        "GetCumSumMaxMinTmpSize(SHAPE(n, 16), size, true, false, most, least)",
        "GetPadMaxMinTmpSize(SHAPE(n, 15), size, most, least)",
        "GetSelectMaxMinTmpSize(SHAPE(n, 16), SHAPE(1), size, SHAPE(n, 32), 1, false, most, least)",
        "GetNormalizeMaxMinTmpSize(SHAPE(n, 16), size, size, false, true, false, most, least)",
        "GetWelfordUpdateMaxMinTmpSize(SHAPE(1, n), size, 4, false, false, most, least)",
        "GetWelfordFinalizeMaxMinTmpSize(SHAPE(8 * n), 4, false, most, least)",
    ]
    counts = ", ".join(map(str, sorted(np.random.default_rng(6).integers(2, 3000, 30))))
    prints = "".join(f'{call}; printf("%d %d ", least, most);' for call in calls)
    text = (
        output(tmp_path, f"for (int size : {{2, 4}}) for (int n : {{2, {counts}}}) {{ {prints} }}", arch).clean().stdout
    )
    found = np.array(text.split(), int).reshape(2, 31, len(calls), 2)
    assert (np.diff(found, axis=3) >= 0).all() and (np.diff(found, axis=1) >= 0).all()


def test_the_factors_give_the_most(tmp_path):
    names = ["Asin", "Atan", "Cosh", "Erf", "Erfc", "Exp", "Floor", "GeGLU", "Sign", "Sin", "Tan", "Tanh", "Xor"]
    prints = "".join(
        f"Get{name}MaxMinTmpSize(SHAPE(10, 100), size, false, most, least); Get{name}TmpBufferFactorSize(size, nodes, extra);"
        'printf("%d %d ", most, nodes * 1000 * size + extra);'
        for name in names
    )
    found = output(tmp_path, f"uint32_t nodes, extra; for (int size : {{2, 4}}) {{ {prints} }}").clean().stdout.split()
    assert len(found) == 4 * len(names) and found[::2] == found[1::2]


def test_a_tiling_that_does_not_exist_fails(tmp_path):
    body = """RmsNormTiling r; DeepNormTiling d; BatchNormTiling b; auto shape = SHAPE(2, 3, 32), odd = SHAPE(2, 3, 5);
    printf("%d%d%d%d%d", GetRmsNormTilingInfo(shape, shape, 64, 4, r), GetRmsNormTilingInfo(odd, odd, 9999, 4, r),
           GetDeepNormTilingInfo(shape, shape, 9999, 4, false, true, d), GetBatchNormNDTilingInfo(odd, odd, 9999, 4, false, b),
           GetRmsNormTilingInfo(shape, shape, 9999, 4, r));"""
    assert output(tmp_path, body).clean().stdout == "00001"
    assert output(tmp_path, "GetLayerNormMaxMinTmpSize(SHAPE(4), 4, false, most, least);").codes == ["param-range"]


# What the vendor's library leaves in `most` and `least`, both 7 before: on 2002, 2201 and 3510.
KNOWN = {
    "GetAcoshMaxMinTmpSize(SHAPE(10), 4, false, most, least)": ("1024 256", "1024 256", "1024 256"),
    "GetLgammaTmpBufferFactorSize(2, most, least)": ("13 0", "13 0", "13 0"),
    "GetRoundMaxMinTmpSize(P, SHAPE(1000), 2, false, most, least)": ("4000 512", "2000 256", "7 7"),
    "GetPowerMaxMinTmpSize(SHAPE(1000), SHAPE(1), false, 4, false, most, least)": (
        "24256 1792",
        "20256 1536",
        "12000 12000",
    ),
    "GetBroadCastMaxMinTmpSize(P, SHAPE(32, 1), SHAPE(32, 50), 2, false, most, least)": (
        "3232 256",
        "5120 2560",
        "7 7",
    ),
    "GetUnPadMaxMinTmpSize(P, SHAPE(9, 32), 2, most, least)": ("18432 1024", "0 0", "0 0"),
    "GetReduceMaxMaxMinTmpSize(SHAPE(9, 200), ge::DT_INT32, ReducePattern::AR, true, false, most, least)": (
        "7 7",
        "7 7",
        "2304 2304",
    ),
    "GetSortMaxMinTmpSize(SHAPE(100), ge::DT_FLOAT, ge::DT_UINT32, false, SortConfig(), most, least)": (
        "7 7",
        "7 7",
        "1920 1920",
    ),
    "most = GetSoftMaxFlashV2MaxTmpSize(SHAPE(64, 1024), 2, 4, true, true)": ("37120 7", "37120 7", "280576 7"),
    "SoftMaxTiling t; SoftMaxTilingFunc(SHAPE(48, 512), 4, 150000, t); most = t.splitM; least = t.rangeM": (
        "24 2",
        "24 2",
        "24 2",
    ),
    "TopkTiling t; TopKTilingFunc(P, 32, 4, 19, 4, false, TopKMode::TOPK_NSMALL, false, t);"
    "most = t.tmpLocalSize; least = t.vreduceIdxMask1": ("2048 0", "528 42", "384 0"),
    "GroupNormTiling t; GetGroupNormNDTilingInfo(SHAPE(90, 8, 5, 5), 190000, 4, false, 2, t);"
    "most = t.bsCurLength; least = t.smallShape": ("120 1", "120 1", "120 1"),
    "TransDataConfig c{DataFormat::NCDHW, DataFormat::NDC1HWC0};"
    "least = GetTransDataMaxMinTmpSize(P, SHAPE(2, 20, 3, 4, 4), SHAPE(2, 3, 1, 4, 4, 16), ge::DT_INT16, c, most, least)": (
        "7 0",
        "7 0",
        "7 0",
    ),
}
EACH_KNOWN = "auto& P = *platform_ascendc::PlatformAscendCManager::GetInstance();" + "".join(
    f'{{ most = least = 7; {call}; printf("%u %u,", most, least); }}' for call in KNOWN
)


@pytest.mark.parametrize(("column", "arch"), [(0, "2002"), (1, "2201"), (2, "3510")])
def test_figures_and_refusals_are_the_vendors(tmp_path, column, arch):
    result = output(tmp_path, EACH_KNOWN, arch)
    assert result.status == "ok" and set(result.codes) <= {"param-range"}
    found = result.stdout.split(",")
    assert dict(zip(KNOWN, found, strict=False)) == {call: figures[column] for call, figures in KNOWN.items()}
