"""The high-level Matmul against NumPy, with checks on and without compilation."""

import numpy as np

from benchmarks.harness import Row, best_time, kernel_time

SIDE = 2048


def rows():
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, SIDE, SIDE)).astype(np.float16)
    wide = a.astype(np.float32), b.astype(np.float32)
    bound = {"inputs": {"a": a, "b": b}, "outputs": {"c": f":float32:{SIDE}x{SIDE}"}, "defines": {"SIDE": str(SIDE)}}
    for blocks in (1, 16):
        seconds, outcome = kernel_time("high_level_matmul.asc", blocks=blocks, **bound)
        assert np.allclose(outcome.outputs["c"], np.matmul(*wide), atol=1e-2)
        work = f"{SIDE}-cubed half Matmul with IterateAll, {blocks} block(s)"
        yield Row(work, seconds, "NumPy's float32 product", best_time(lambda: np.matmul(*wide)), 3)
