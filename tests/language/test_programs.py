"""Each program prints what its `.out` file holds, and g++ confirms that file."""

from pathlib import Path

import pytest

from tests.support import gxx_output, run_paths

PROGRAMS = sorted(Path(__file__).parent.glob("*/*.cpp"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_output(program):
    assert run_paths(program).clean().stdout == program.with_suffix(".out").read_text()


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_gxx_confirms(program, gxx, tmp_path):
    assert gxx_output(gxx, program, tmp_path) == program.with_suffix(".out").read_text()
