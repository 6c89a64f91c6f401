"""The example kernels that use the high-level API."""

from pathlib import Path

import numpy as np
import pytest

from tests.adv.cases import ARCHS, uniform, wide
from tests.support import run_paths

KERNELS = Path(__file__).parents[2] / "kernels"


@pytest.mark.parametrize("arch", ARCHS)
def test_softmax(arch):
    x, path = uniform((50, 100)), KERNELS / "softmax" / "softmax.asc"
    result = run_paths(path, target=arch, blocks=3, inputs={"x": x}, outputs={"y": ":float32:50x100"}).clean()
    powers = np.exp(wide(x))
    np.testing.assert_allclose(result.outputs["y"], powers / powers.sum(1, keepdims=True), 1e-6)


@pytest.mark.parametrize("arch", ARCHS)
def test_layer_norm(arch):
    result = run_paths(KERNELS / "layer_norm" / "layer_norm.asc", target=arch).clean()
    assert result.stdout == "0 of 3072 elements are wrong\n"
