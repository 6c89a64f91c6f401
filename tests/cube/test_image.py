import numpy as np
import pytest

from tests.cube.bench import check_operand

PIXELS = np.random.default_rng(0).integers(0, 256, (8, 12, 4), np.uint8)


def check(folder, arch, type, channels, settings, sources, window, **inputs):
    """Each pixel becomes one data block, and so one row of a fractal."""
    width, dtype = (16, np.float16) if type == "half" else (32, np.int8)
    rows = channels.reshape(32, -1)
    expected = np.pad(rows, ((0, 0), (0, width - rows.shape[1])), constant_values=1).astype(dtype)
    steps = [
        f"AippParams<{type}> p; p.cPaddingParams.cPaddingValue = 1; {settings}",
        f"SetAippFunctions({sources}, p); LoadImageToLocal(At<{type}>(TPosition::A1), {window})",
        f"LoadData(A2<{type}>, At<{type}>(TPosition::A1), {{0, 2, 1, 0, 0, false, 0}})",
    ]
    check_operand(folder, arch, type, "A2", expected, steps, **inputs)


@pytest.mark.parametrize(("arch", "mode", "name"), [("2201", 1, "edge"), ("3510", 3, "symmetric")])
def test_a_crop_is_swapped_normalised_and_padded(tmp_path, arch, mode, name):
    crop = (PIXELS[1:4, 2:6, :0:-1] - np.array([10, 0, 0]) - [0, 2, 0]) * [1, 1, 0.5]
    settings = (
        f"p.paddingParams.paddingMode = {mode}; p.swapParams = {{true, false, true}};"
        "p.dtcParams.dtcMeanCh0 = 10; p.dtcParams.dtcMinCh1 = 2; p.dtcParams.dtcVarCh2 = 0.5"
    )
    expected, sources = np.pad(crop, ((1, 0), (3, 1), (0, 0)), name), "Gm<uint8_t>(x), AippInputFormat::XRGB8888_U8"
    check(tmp_path, arch, "half", expected, settings, sources, "{4, 3, 2, 1, 12, 1, 0, 3, 1}", x=PIXELS)


def test_yuv_becomes_rgb_between_constant_borders(tmp_path):
    luma, chroma = PIXELS[..., 0], PIXELS[:4, :6, 1:3]
    yuv = np.dstack([luma, chroma.repeat(2, 0).repeat(2, 1)])[2:6, 4:10] - np.array([16, 128, 128])
    matrix = np.array([[298, 0, 409], [298, -100, -208], [298, 516, 0]])
    expected = np.tile([5, 6, 7, 8], (4, 8, 1))
    expected[:, 2:] = np.dstack([np.floor(yuv @ matrix.T / 256 + 0.5).clip(0, 255) - 128, np.ones((4, 6))])
    settings = (
        f"p.cscParams = {{true, {', '.join(map(str, matrix.ravel()))}, 16, 128, 128}};"
        "p.paddingParams = {0, 5, 6, 7, 8}; p.dtcParams = {128, 128, 128}"
    )
    sources = "Gm<uint8_t>(x), Gm<uint8_t>(y), AippInputFormat::YUV420SP_U8"
    check(tmp_path, "2201", "int8_t", expected, settings, sources, "{6, 4, 4, 2, 12, 0, 0, 2, 0}", x=luma, y=chroma)
