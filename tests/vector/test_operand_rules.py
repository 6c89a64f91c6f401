"""Where the operands of a vector call or a padded copy may lie, and how they may step."""

import numpy as np
import pytest

from tests.resources.kernels import run_kernel

TENSORS = """LocalTensor<float> x(TPosition::VECIN, 0, 1024);
auto h = x.ReinterpretCast<half>();
Duplicate(x, 0.0f, 1024);
PipeBarrier<PIPE_ALL>();
"""
NONE = "RoundMode::CAST_NONE"


def run(folder, body, **options):
    return run_kernel(folder, TENSORS + body, "GM_ADDR gm", inputs={"gm": np.zeros(64, np.float32)}, **options)


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        (f"Cast(h, x, {NONE}, 256);", []),
        (f"Cast(h[64], x, {NONE}, 256);", []),
        (f"Cast(h[80], x, {NONE}, 256);", ["param-overlap"]),
        (f"Cast(h[256], x, {NONE}, 256);", ["param-overlap"]),
        (f"Cast(h, x, {NONE}, 64, 4, {{1, 1, 4, 8}});", []),
        (f"Cast(h[144], x, {NONE}, 64, 4, {{1, 1, 4, 8}});", ["param-overlap"]),
        (f"Cast(x, h[256], {NONE}, 64, 4, {{1, 1, 8, 4}});", []),
        (f"Cast(x, h, {NONE}, 64, 4, {{1, 1, 8, 4}});", ["race-operand-overlap"]),
        ("Abs(x, x, 64, 4, {1, 1, 8, 16});", []),
        ("Abs(x, x, 64, 4, {1, 1, 16, 8});", ["param-overlap"]),
        ("Add(x, x[64], x, 64, 4, {1, 1, 1, 0, 8, 0});", []),
        ("SetDeqScale(LocalTensor<uint64_t>(TPosition::A1, 0, 16), VdeqInfo());", ["param-position"]),
    ],
)
def test_operands(tmp_path, body, codes):
    assert run(tmp_path, body).codes == codes


@pytest.mark.parametrize(("bursts", "codes"), [(1, []), (2, ["param-range"])])
def test_a_gap_out_of_range_fails_only_where_it_is_used(tmp_path, bursts, codes):
    body = f"DataCopyPad(Global<float>(gm), x[64], DataCopyExtParams({bursts}, 4, -1, 0, 0));"
    assert run(tmp_path, body, target="3510").codes == codes


@pytest.mark.parametrize(("distance", "codes"), [(0, []), (-1, ["param-range"])])
def test_a_tensor_of_distances(tmp_path, distance, codes):
    body = f"""auto words = x.ReinterpretCast<int32_t>(); Duplicate(words, {distance}, 64); PipeBarrier<PIPE_V>();
    ShiftRight(words[128], words[64], words, 64);"""
    assert run(tmp_path, body, target="3510").codes == codes
