"""An operator's unit tests, in a repository that is laid out like the vendor's."""

import re

import pytest

from tests.tooling.project import ascemu

TEST = """#include <gtest/gtest.h>
#include "tikicpulib.h"
#include "helpers.h"
extern "C" void ramp(GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling);
TEST(Ramp, fills)
{
    ASSERT_EQ(system("cp ../../../../math/ramp/tests/ut/op_kernel/data.txt . && rm -r ../../../../math/ramp/op_host"), 0);
    auto y = (uint8_t*)AscendC::GmAlloc(32), workspace = (uint8_t*)AscendC::GmAlloc(32);
    auto tiling = (RampTiling*)AscendC::GmAlloc(sizeof(RampTiling));
    tiling->start = three();
    ICPU_RUN_KF(ramp, 1, y, workspace, (uint8_t*)tiling);
    EXPECT_EQ(((short*)y)[0], 3 + 10);
    EXPECT_EQ(((short*)workspace)[0], __NPU_ARCH__);
}
"""
FILES = {
    "CMakeLists.txt": "",
    "common/inc/unused.h": "",
    "tests/ut/common/unused.h": "",
    "tests/ut/op_kernel/helpers.h": "int three();",
    "tests/ut/op_kernel/helpers.cpp": '#include "helpers.h"\nint three() { return 3; }',
    "math/other/op_kernel/step.h": "constexpr int STEP = 10;",
    "math/ramp/op_host/ramp_tiling.cpp": """#include "register/tilingdata_base.h"
namespace optiling {
BEGIN_TILING_DATA_DEF(RampTiling) TILING_DATA_FIELD_DEF(int32_t, start); END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Ramp, RampTiling)
}""",
    "math/ramp/op_kernel/ramp.cpp": """#include "kernel_operator.h"
#include "../other/step.h"
extern "C" __global__ __aicore__ void ramp(GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
#if ORIG_DTYPE_Y != DT_FLOAT
    if (TILING_KEY_IS(0)) *(__gm__ DTYPE_Y*)y = data.start + STEP;
#endif
    *(__gm__ short*)AscendC::GetUserWorkspace(workspace) = CHIP;
}""",
    "math/ramp/tests/ut/op_kernel/CMakeLists.txt": """# AddOpTestCase(ramp "ascend310p" "")
set(types "-DDTYPE_Y=short -DORIG_DTYPE_Y=DT_INT16")
if ((UT_TEST_ALL OR OP_KERNEL_UT) AND NOT UT_DONE)
    AddOpTestCase(ramp "ascend950pr_9599" "${types} -DCHIP=3510")
    AddOpsTestCase(OP_NAME ramp SOC_VERSION ascend910b OTHER_COMPILE_OPTIONS "${types} -DCHIP=2201")
endif()""",
    "math/ramp/tests/ut/op_kernel/data.txt": "",
    "math/ramp/tests/ut/op_kernel/test_ramp.cpp": TEST,
    "math/ramp/tests/ut/op_host/arch35/test_ramp_tiling.cpp": "#include <gtest/gtest.h>\nTEST(Ramp, tiles) {}",
}
OWN_HEADER = """#define __aicore__
struct RampTiling { int64_t unused; int32_t start; };
inline void load(uint8_t* from, RampTiling* to) { memcpy(to, from, sizeof(RampTiling)); }
#define GET_TILING_DATA(name, address) RampTiling name; load(address, &name)
"""


@pytest.fixture
def tests(here):
    for name, text in FILES.items():
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(text)
    return here / "math/ramp/tests/ut/op_kernel"


def passed(*arguments):
    result = ascemu("test", *arguments)
    assert result.exit_code == 0, result.stdout
    return re.findall(r"^PASSED .*::(\S+)", result.stdout, re.MULTILINE), result.stdout


def test_each_test_has_its_own_chip_and_the_tree_is_kept(here, tests):
    before = sorted(here.rglob("*"))
    names, output = passed("math/ramp")
    assert names == ["Ramp.tiles", "Ramp.fills"]
    assert "param-tiling-key" in output
    assert sorted(here.rglob("*")) == before


def test_a_chip_chooses_the_tests_and_their_macros(tests):
    (tests / "ramp_tiling_def.h").write_text("#include <cstring>\n" + OWN_HEADER)
    assert passed("math/ramp", "--soc", "ascend910b")[0] == ["Ramp.fills"]


def test_a_plain_function_runs_on_the_device_only_if_it_is_launched(tests):
    (tests / "test_plain.cpp").write_text("""#include <gtest/gtest.h>
__aicore__ inline int block() { return AscendC::GetBlockIdx(); }
void mark(GM_ADDR y) { ((__gm__ int*)y)[16 * block()] = block(); }
TEST(Plain, launched) { auto y = (uint8_t*)AscendC::GmAlloc(128); ICPU_RUN_KF(mark, 2, y); EXPECT_EQ(((int*)y)[16], 1); }
TEST(Plain, called) { block(); }
""")
    output = ascemu("test", str(tests / "test_plain.cpp")).stdout
    assert "1 passed, 1 failed" in output
    assert "device code runs here outside any kernel" in output


UNSET = """#include <gtest/gtest.h>
struct Tiling { int count, start; };
__global__ __aicore__ void pick(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    auto data = (__gm__ Tiling*)tiling;
    auto from = (__gm__ int*)(AscendC::GetBlockNum() == 2 ? workspace : x);
    for (int at = 0; at < data->count && !AscendC::GetBlockIdx(); ++at) ((__gm__ int*)y)[at] = from[data->start] ? 1 : 2;
}
TEST(Unset, test)
{
    auto x = (uint8_t*)AscendC::GmAlloc(32), y = (uint8_t*)AscendC::GmAlloc(32), room = (uint8_t*)AscendC::GmAlloc(32);
    auto tiling = (Tiling*)AscendC::GmAlloc(sizeof(Tiling));
    %s
    ICPU_RUN_KF(pick, %d, x, y, room, (uint8_t*)tiling);
}
"""


@pytest.mark.parametrize(
    ("set_up", "blocks", "expected"),
    [
        ("*tiling = {1, 0}; *(int*)x = 5;", 1, []),
        ("*tiling = {1, 0};", 1, [("warning", "uninit-test-data")]),
        ("tiling->count = 1; *(int*)x = 5;", 1, [("warning", "uninit-test-data")]),
        ("*tiling = {0, 0};", 1, [("warning", "golden-idle-kernel")]),
        ("", 1, [("error", "uninit-test-data"), ("warning", "uninit-test-data")]),
        ("*tiling = {1, 0};", 2, [("error", "uninit-branch")]),
    ],
)
def test_inputs_and_tiling_hold_zeros_but_the_workspace_does_not(tests, set_up, blocks, expected):
    definition = 'struct Ramp : OpDef { Ramp(const char* name) : OpDef(name) { Input("x"); Output("y"); } };'
    (tests / "../../../op_host/ramp_def.cpp").write_text(
        f'#include "register/op_def.h"\nusing ops::OpDef;\n{definition}'
    )
    (tests / "test_unset.cpp").write_text(UNSET % (set_up, blocks))
    output = ascemu("test", str(tests / "test_unset.cpp")).stdout
    assert re.findall(r": (error|warning): .* \[([\w-]+)\]", output) == expected, output


def test_a_packed_struct_a_sibling_by_name_and_a_copied_script(tests):
    with open(tests / "CMakeLists.txt", "a") as file:
        file.write("""
add_custom_command(OUTPUT x COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/data.txt
    ${CMAKE_BINARY_DIR}/tests/ut/op_kernel DEPENDS y)""")
    (tests / "test_packed.cpp").write_text("""#include <gtest/gtest.h>
#include "other/step.h"
#pragma pack(1)
struct Packed { char flag; int64_t length; };
#pragma pack()
__global__ __aicore__ void grow(GM_ADDR y) { ((__gm__ Packed*)y)->length += STEP; }
TEST(Packed, test)
{
    ASSERT_EQ(system("test -f data.txt"), 0);
    auto y = (Packed*)AscendC::GmAlloc(sizeof(Packed));
    y->length = -3;
    ICPU_RUN_KF(grow, 1, (uint8_t*)y);
    EXPECT_TRUE(y->length == 7);
}
""")
    assert passed(str(tests / "test_packed.cpp"))[0] == ["Packed.test"]
