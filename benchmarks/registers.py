"""Register vectors against NumPy, with checks on and without compilation."""

from pathlib import Path

import numpy as np

from benchmarks.harness import Row, best_time, kernel_time

GELU = Path(__file__).parents[1] / "kernels" / "register_gelu" / "register_gelu.asc"


def rows(length=1 << 20):
    x = np.random.default_rng(0).uniform(-3, 3, length).astype(np.float32)

    def gelu():
        """The kernel's own eight operations, in float32."""
        return x / (np.exp(x * x * x * -0.07135482 + x * -1.5957691) + 1)

    bound = {"inputs": {"x": x}, "outputs": {"y": f":float32:{length}"}, "scalars": {"length": str(length)}}
    seconds, outcome = kernel_time(GELU, target="3510", blocks=8, **bound)
    assert np.allclose(outcome.outputs["y"], gelu(), atol=1e-6)
    yield Row("GELU of 2^20 floats in vector registers", seconds, "NumPy's same formula", best_time(gelu), 40)
