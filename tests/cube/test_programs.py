from pathlib import Path

import pytest

from tests.cube.bench import ARCHS
from tests.support import run_paths


@pytest.mark.parametrize("arch", ARCHS)
def test_the_matmul_example_checks_itself(arch):
    result = run_paths(Path(__file__).parents[2] / "kernels/matmul/matmul.asc", target=arch).clean()
    assert result.stdout == "0 of 3072 elements are wrong\n"
