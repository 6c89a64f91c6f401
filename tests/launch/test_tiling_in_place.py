import numpy as np
import pytest

from tests.launch.test_operators import SCALED_ADD, X, Y, edited
from tests.support import run_paths

HOST, RAW = "op_host/scaled_add.cpp", "context->GetRawTilingData()->GetData()"


@pytest.mark.parametrize(
    "declaration",
    [
        f"ScaledAddTiling tiling; tiling.SetDataPtr({RAW});",
        f"ScaledAddTiling tiling({RAW});",
        f"auto owner = std::make_unique<ScaledAddTiling>({RAW}); auto& tiling = *owner;",
    ],
)
def test_fields_reach_the_kernel_without_being_saved(tmp_path, declaration):
    project, _ = edited(tmp_path, SCALED_ADD, HOST, "ScaledAddTiling tiling;", declaration)
    project, _ = edited(
        tmp_path / "next", project, HOST, "tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());", ""
    )
    result = run_paths(project, inputs={"x": X, "y": Y}, attributes={"alpha": "2"}).clean()
    np.testing.assert_array_equal(result.outputs["z"], X + 2 * Y)


def test_another_buffer_is_not_modelled(tmp_path):
    declaration = "char own[64]; ScaledAddTiling tiling(own);"
    project, _ = edited(tmp_path, SCALED_ADD, HOST, "ScaledAddTiling tiling;", declaration)
    assert run_paths(project, inputs={"x": X, "y": Y}).status == "unsupported"
