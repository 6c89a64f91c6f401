"""An operator that relies on the compiler's flags fails where its build turns them off."""

import json
import shutil

import numpy as np
import pytest

from ascendc_emu import Fault, load_operator
from tests.support import run_paths, run_source
from tests.tooling.project import KERNELS

TABLE = "scripts/kernel/binary_config/ascendc_config.json"
CMAKE = "math/clamp/op_kernel/CMakeLists.txt"


def table(chip, setting):
    return json.dumps([{"name": "Clamp", "compute_units": [chip], "auto_sync": setting}])


@pytest.mark.parametrize(
    ("path", "text", "status"),
    [
        (TABLE, table("ascend910b", False), "fault"),
        (TABLE, table("ascend910b", {"ascend910b": True, "ascend950": False}), "ok"),
        (TABLE, table("ascend950", False), "ok"),
        (TABLE, "[", "usage-error"),
        (CMAKE, "add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)", "fault"),
        (CMAKE, "# add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)", "ok"),
        (CMAKE, "if (BUILD_OPS_RTY_KERNEL)\nadd_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)\nendif()", "ok"),
        (CMAKE, "add_kernel_sources(COMPUTE_UNITS ascend910b AUTO_SYNC false)", "fault"),
        (CMAKE, "add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false)", "ok"),
    ],
)
def test_the_build_decides(tmp_path, path, text, status):
    (tmp_path / "common/inc").mkdir(parents=True)
    (kernel,) = shutil.copytree(KERNELS / "clamp", tmp_path / "math/clamp").glob("op_kernel/*.cpp")
    kernel.write_text(kernel.read_text().replace("PipeBarrier<PIPE_V>();", ""))
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text(text)
    options = {"inputs": {"x": "random:float32:64"}, "attributes": {"low": 0, "high": 1}, "target": "ascend910b"}
    result = run_paths(tmp_path / "math/clamp", **options)
    assert result.status == status, result.report
    if status == "fault":
        with pytest.raises(Fault):
            load_operator(tmp_path / "math/clamp", target="ascend910b")(np.ones(64, np.float32), low=0, high=1)


@pytest.mark.parametrize(("between", "status"), [("Abs(c, d, 64);", "fault"), ("Sigmoid(c, d, work, 64);", "ok")])
def test_a_high_level_function_has_barriers_of_its_own(tmp_path, between, status):
    source = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void k() {
    LocalTensor<float> a(TPosition::VECCALC, 0, 64), c(TPosition::VECCALC, 512, 64), d(TPosition::VECCALC, 1024, 64);
    LocalTensor<uint8_t> work(TPosition::VECCALC, 2048, 2048);
    Duplicate(d, 1.0f, 64);
    PipeBarrier<PIPE_V>();
    Duplicate(a, 1.0f, 64);
    BETWEEN
    Abs(a, a, 64);
}"""
    assert run_source(tmp_path, source.replace("BETWEEN", between), auto_sync=False).status == status
