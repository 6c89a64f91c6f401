"""The macros that the vendor's build gives an operator's kernel."""

import shutil

import pytest

from tests.tooling.project import KERNELS, ascemu


@pytest.mark.parametrize(
    ("options", "condition"), [([], "HIGH_PERFORMANCE == 1"), (["-DHIGH_PRECISION"], "!HIGH_PERFORMANCE")]
)
def test_the_default_mode_is_high_performance(tmp_path, options, condition):
    (kernel,) = shutil.copytree(KERNELS / "clamp", tmp_path / "clamp").glob("op_kernel/*.cpp")
    kernel.write_text(f"#if !({condition})\n#error the wrong mode\n#endif\n{kernel.read_text()}")
    result = ascemu("check", tmp_path / "clamp", *options)
    assert result.exit_code == 0, result.stderr
