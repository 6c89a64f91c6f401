"""An operator as it lies in a repository: its neighbours, the shared host files, and the libraries around it."""

import numpy as np
import pytest

from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import check
from tests.support import run_paths

DEFINITION = """
#include "register/op_def_registry.h"
namespace ops {
struct Fill : OpDef {
    explicit Fill(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        AICore().AddConfig("ascend910b").AddConfig("ascend950");
    }
};
OP_ADD(Fill);
}"""
TILING = """
#include "register/op_def_registry.h"
#include "math/shared/op_host/numbers.h"
static ge::graphStatus Tile(gert::TilingContext* context) {
    *context->GetTilingData<int32_t>() = %s;
    context->SetBlockDim(1);
    return context->SetTilingKey(2);
}
IMPL_OP_OPTILING(Fill).Tiling(Tile);"""
KERNEL = """
#include "kernel_operator.h"
#include "../shared/store.h"
#include "../inc/scale.h"
template <int KEY> __aicore__ void Branch(GM_ADDR y, GM_ADDR tiling) { Store(y, SCALE * KEY + *(__gm__ int32_t*)tiling); }
extern "C" __global__ __aicore__ void fill(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    if (TILING_KEY_IS(1)) Branch<1>(y, tiling);
    else if (TILING_KEY_IS(2)) Branch<2>(y, tiling);
    else if (TILING_KEY_IS(3)) Branch<3>(y, tiling);
}"""
FILES = {
    "CMakeLists.txt": "",
    "common/inc/op_kernel/scale.h": "constexpr int SCALE = 100;",
    "math/shared/op_kernel/store.h": "__aicore__ inline void Store(GM_ADDR y, int value) { *(__gm__ int32_t*)y = value; }",
    "math/shared/op_host/numbers.h": "int Seven(); int Remote(); struct Eight { int Get(); };",
    "math/shared/op_host/numbers.cpp": '#include "numbers.h"\nint Seven() { return 7; }\nint Unused() { return nonsense; }',
    "math/shared/op_host/remote.cpp": '#include "atvoss/any.h"\nint Remote() { return 0; }',
    "common/src/elsewhere.cpp": '#include "math/shared/op_host/numbers.h"\nint Eight::Get() { return Seven() + 1; }',
    "math/fill/op_host/fill_def.cpp": DEFINITION,
    "math/fill/op_host/fill_tiling.cpp": TILING % "Eight().Get()",
    "math/fill/op_host/fallback_fill.cpp": "int Execute(gert::OpExecuteContext* context);",
    "math/fill/op_kernel/fill.cpp": KERNEL,
}


def laid_out(root, changes):
    for name, text in (FILES | changes).items():
        if text is not None:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
    return root / "math/fill"


def filled(root, changes, **options):
    return run_paths(laid_out(root, changes), inputs={"x": np.zeros(1, np.int32)}, **options)


def checked(root, changes):
    return check(Job.of(paths=[str(laid_out(root, changes))]))


def test_neighbours_and_shared_host_files(tmp_path):
    assert filled(tmp_path, {}).clean().outputs["y"] == [208]


def test_an_edit_between_builds_is_seen(tmp_path):
    filled(tmp_path, {})
    assert filled(tmp_path, {"common/inc/op_kernel/scale.h": "#define SCALE 10"}).clean().outputs["y"] == [28]


def test_a_tiling_that_a_neighbour_registers(tmp_path):
    moved = {"math/fill/op_host/fill_tiling.cpp": None, "math/shared/op_host/all_tilings.cpp": TILING % "Seven()"}
    assert filled(tmp_path, moved).clean().outputs["y"] == [207]


def test_a_neighbour_of_the_same_name_supplies_nothing(tmp_path):
    twin = {"math/twin/op_host/fill_def.cpp": DEFINITION, "math/twin/op_host/fill_tiling.cpp": TILING % "Seven()"}
    assert filled(tmp_path, twin).clean().outputs["y"] == [208]


@pytest.mark.parametrize(("target", "expected"), [("ascend910b", 201), ("ascend950", 202)])
def test_each_chip_takes_its_folder(tmp_path, target, expected):
    split = {
        f"math/fill/op_host/{arch}/fill_tiling.cpp": TILING % at for at, arch in enumerate(("arch22", "arch35"), 1)
    }
    result = filled(tmp_path, {"math/fill/op_host/fill_tiling.cpp": None, **split}, target=target)
    assert result.clean().outputs["y"] == [expected]


def test_a_neighbour_that_lacks_a_library_stops_only_its_caller(tmp_path):
    calling = {"math/fill/op_host/fill_tiling.cpp": TILING % "Remote()"}
    assert checked(tmp_path, calling).status == "ok"
    result = filled(tmp_path, calling)
    assert result.status == "unsupported"
    assert "-I opbase/pkg_inc" in result.report


def test_the_sources_beside_an_include_folder(tmp_path):
    library = {
        "opbase/pkg_inc/atvoss/nine.h": "int Nine();",
        "opbase/include/op_common/op_kernel/loads.h": "",
        "opbase/src/op_common/atvoss/nine.cpp": '#include "atvoss/nine.h"\nint Nine() { return 9; }',
    }
    for name, text in library.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    using = {"math/fill/op_host/fill_tiling.cpp": '#include "atvoss/nine.h"' + TILING % "Nine()"}
    using["math/fill/op_kernel/fill.cpp"] = '#include "op_kernel/loads.h"' + KERNEL
    missing = filled(tmp_path / "ops", using)
    assert (missing.status, "cann/opbase" in missing.report) == ("usage-error", True)
    assert filled(tmp_path / "ops", using, include_folders=[str(tmp_path / "opbase/pkg_inc")]).clean().outputs["y"] == [
        209
    ]


def test_check_covers_the_branches_that_a_run_leaves_out(tmp_path):
    wrong = {"math/fill/op_kernel/fill.cpp": KERNEL.replace("Branch<3>(y, tiling)", "Branch<3>(y)")}
    assert filled(tmp_path, wrong).clean().outputs["y"] == [208]
    assert checked(tmp_path, wrong).status == "compile-error"


def test_a_kernel_does_not_see_the_hosts_folder(tmp_path):
    including = {"math/fill/op_host/sizes.h": "", "math/fill/op_kernel/fill.cpp": '#include "sizes.h"' + KERNEL}
    result = filled(tmp_path, including)
    assert (result.status, result.diagnostics[0].location.line) == ("compile-error", 1)
    assert "without the host's folder" in result.report


def test_communication_is_unsupported(tmp_path):
    grouped = {"math/fill/op_host/fill_def.cpp": DEFINITION.replace("AICore()", 'MC2().HcclGroup("group"); AICore()')}
    result = filled(tmp_path, grouped)
    assert (result.status, "HCCL" in result.report) == ("unsupported", True)


def test_a_broken_file_that_the_build_leaves_out(tmp_path):
    stale = {
        "math/fill/op_host/CMakeLists.txt": "add_modules_sources()",
        "math/fill/op_host/fill_proto.cpp": "int x = y;",
    }
    result = filled(tmp_path, stale)
    assert (result.status, result.codes) == ("ok", ["compile-warning"])
    stale["math/fill/op_host/CMakeLists.txt"] += "target_sources(tiling PRIVATE fill_proto.cpp)"
    assert filled(tmp_path, stale).status == "compile-error"
