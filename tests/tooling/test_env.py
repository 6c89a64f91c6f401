"""Builds under `ascemu env`, with projects of our own."""

import shutil
import subprocess

import pytest

from tests.tooling.project import KERNELS

KERNEL = """#include "kernel_operator.h"
#include "factor.h"
extern "C" __global__ __vector__ void scale(GM_ADDR x)
{
    AscendC::GlobalTensor<int> global;
    global.SetGlobalBuffer((__gm__ int*)x);
    AscendC::LocalTensor<int> local(AscendC::TPosition::VECCALC, 0, 8);
    AscendC::DataCopy(local, global, 8);
#ifndef RACING
    AscendC::PipeBarrier<PIPE_ALL>();
#endif
    AscendC::Muls(local, local, FACTOR, 8);
    AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::DataCopy(global, local, 8);
}
"""
MAIN = """#include <cstdlib>
#include "acl/acl.h"
#include "kernel_operator.h"
#ifdef BY_HEADER
#include "aclrtlaunch_scale.h"
#elif ASCENDC_CPU_DEBUG
#include "tikicpulib.h"
extern "C" void scale(uint8_t* x);
#else
extern "C" __global__ __vector__ void scale(GM_ADDR x);
#endif
int main(int count, char** words)
{
    int values[8] = {7};
    uint8_t* x;
#if ASCENDC_CPU_DEBUG
    x = (uint8_t*)AscendC::GmAlloc(32);
    memcpy(x, values, 32);
    ICPU_RUN_KF(scale, 1, x);
    memcpy(values, x, 32);
#else
    aclrtSetDevice(0);
    aclrtMalloc((void**)&x, 32, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(x, 32, values, 32, ACL_MEMCPY_HOST_TO_DEVICE);
#ifdef BY_HEADER
    ACLRT_LAUNCH_KERNEL(scale)(1, nullptr, x);
#else
    scale<<<1, nullptr, nullptr>>>(x);
#endif
    aclrtSynchronizeDevice();
    aclrtMemcpy(values, 32, x, 32, ACL_MEMCPY_DEVICE_TO_HOST);
#endif
    printf("result %d\\n", values[0]);
    return count > 1 ? system(words[1]) >> 8 : 0;
}
"""
HEAD = "cmake_minimum_required(VERSION 3.16)\n"
needs_cmake = pytest.mark.skipif(not shutil.which("cmake"), reason="cmake is not installed")


@pytest.fixture
def project(shell, monkeypatch):
    folder = shell / "my 算子"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, text in {
        "scale.cpp": KERNEL,
        "scale.asc": KERNEL,
        "main.cpp": MAIN,
        "factor.h": "#define FACTOR 3\n",
    }.items():
        (folder / name).write_text(text)
    return folder


def env(script):
    done = subprocess.run(["ascemu", "env", "bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout.decode()


def test_a_program_outlives_its_sources_and_keeps_its_checks(project):
    build = "bisheng -c scale.asc {} && bisheng -shared scale.o -o libk.so && g++ main.cpp -L. -lk -lascendcl -o ../{}"
    assert env(build.format("--npu-arch=dav-2201", "good") + "&&" + build.format("-DRACING", "racing")) == (0, "")
    for each in project.iterdir():
        each.unlink()
    assert env("../good 'exit 9'") == (9, "result 21\n")
    status, printed = env("../racing")
    assert (status, "12 |     AscendC::Muls(local" in printed, "[race-read-after-write]" in printed) == (4, True, True)


@pytest.mark.parametrize(
    ("script", "status", "words"),
    [
        ("echo 'int f() { return g(); }' > a.cpp; bisheng -c a.cpp", 3, "a.cpp:1:18: error"),
        ("bisheng main.cpp", 3, "compile-link"),
        ("bisheng -c scale.asc -o factor.h", 2, "would write over factor.h"),
        ("bisheng -c scale.asc; head -c 99 scale.o > cut.o; bisheng cut.o main.cpp", 2, "cut.o is damaged"),
        ("bisheng -E main.cpp", 5, "-E is not modelled"),
    ],
)
def test_a_build_fails_where_the_mistake_is(project, script, status, words):
    found, printed = env(script)
    assert (found, words in printed) == (status, True), printed


@needs_cmake
def test_cmake_builds_tests_and_rebuilds_after_an_edit(project):
    (project / "CMakeLists.txt").write_text(
        HEAD + "find_package(ASC REQUIRED)\nproject(p LANGUAGES ASC CXX)\nadd_library(k scale.asc)\n"
        "add_executable(demo main.cpp)\ntarget_link_libraries(demo k m)\nenable_testing()\nadd_test(NAME t COMMAND demo)\n"
    )
    status, printed = env(
        "cmake -B build -DCMAKE_ASC_ARCHITECTURES=dav-3510; cmake --build build; ctest --test-dir build -V;"
        "echo '#define FACTOR 5' > factor.h; cmake --build build; build/demo"
    )
    assert (status, "result 21" in printed, printed.endswith("result 35\n")) == (0, True, True), printed


@needs_cmake
@pytest.mark.parametrize(
    "recipe",
    [
        "find_package(tikicpulib REQUIRED)\nadd_library(k SHARED scale.cpp)\n"
        "target_link_libraries(k PUBLIC tikicpulib::${SOC_VERSION})\n",
        "include($ENV{ASCEND_HOME_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)\n"
        "ascendc_library(k STATIC scale.cpp)\nascendc_compile_definitions(k PUBLIC BY_HEADER)\n",
    ],
)
def test_the_older_recipes(project, recipe):
    (project / "CMakeLists.txt").write_text(
        f"{HEAD}project(p)\n{recipe}add_executable(demo main.cpp)\ntarget_link_libraries(demo k)\n"
        "install(TARGETS demo RUNTIME DESTINATION bin)\n"
    )
    status, printed = env(
        'source "$ASCEND_HOME_PATH/set_env.sh"; cmake -B b -DSOC_VERSION=Ascend910B1; cmake --build b;'
        "cmake --install b --prefix out; out/bin/demo"
    )
    assert (status, printed.endswith("result 21\n")) == (0, True), printed


CALLER = """#include "acl/acl.h"
#include "aclnn_clamp.h"
int main()
{
    float values[2] = {-5, 5};
    int64_t shape[] = {2};
    void *x, *y;
    uint64_t size;
    aclOpExecutor* executor;
    aclrtSetDevice(0);
    aclrtMalloc(&x, 8, ACL_MEM_MALLOC_HUGE_FIRST), aclrtMalloc(&y, 8, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(x, 8, values, 8, ACL_MEMCPY_HOST_TO_DEVICE);
    auto tensor = [&](void* data) { return aclCreateTensor(shape, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 1, data); };
    aclnnClampGetWorkspaceSize(tensor(x), -1, 2, tensor(y), &size, &executor);
    aclnnClamp(nullptr, size, executor, nullptr);
    aclrtSynchronizeDevice();
    aclrtMemcpy(values, 8, y, 8, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("%g %g", values[0], values[1]);
}"""
BUILD_SCRIPT = """set -e
python3 "$ASCEND_HOME_PATH/tools/tikcpp/ascendc_kernel_cmake/fwk_modules/util/preset_parse.py" CMakePresets.json
cmake -S . -B build_out --preset=default
cmake --build build_out --target binary package
"""
PRESETS = """{"version": 1, "configurePresets": [{"name": "default", "generator": "Unix Makefiles", "binaryDir": "build_out",
"cacheVariables": {"vendor_name": {"type": "STRING", "value": "mine"}, "ASCEND_COMPUTE_UNIT": "ascend910b"}}]}"""
TEMPLATES = {
    "newer": {
        "CMakeLists.txt": "find_package(ASC REQUIRED)\nnpu_op_package(${vendor_name} TYPE RUN)\n"
        "npu_op_library(cust_opapi ACLNN)\nnpu_op_package_add(mine LIBRARY cust_opapi)\nadd_subdirectory(op_kernel)\n",
        "op_kernel/CMakeLists.txt": "npu_op_kernel_options(kernels ALL OPTIONS -DGIVEN)\n",
    },
    "older": {
        "CMakeLists.txt": "include(cmake/func.cmake)\nadd_subdirectory(op_host)\nadd_subdirectory(op_kernel)\ninclude(CPack)\n",
        "cmake/func.cmake": "".join(
            f'function({name})\nmessage(FATAL_ERROR "needs the toolkit")\nendfunction()\n'
            for name in ("opbuild", "add_ops_compile_options", "add_ops_impl_target")
        ),
        "op_host/CMakeLists.txt": "opbuild()\n",
        "op_kernel/CMakeLists.txt": "add_ops_compile_options(ALL OPTIONS -DGIVEN)\nadd_ops_impl_target(TARGET impl)\n"
        "add_dependencies(impl binary)\n",
    },
}


@pytest.fixture
def operator(project):
    (project / "caller.cpp").write_text(CALLER)
    return shutil.copytree(KERNELS / "clamp", project / "op")


@needs_cmake
@pytest.mark.parametrize("template", TEMPLATES)
def test_an_operator_package_is_built_installed_and_called(operator, template):
    (operator / "cmake").mkdir()
    for name, text in {"build.sh": BUILD_SCRIPT, "CMakePresets.json": PRESETS, **TEMPLATES[template]}.items():
        (operator / name).write_text(f"{HEAD}project(p)\n{text}" if name == "CMakeLists.txt" else text)
    kernel = operator / "op_kernel/clamp.cpp"
    kernel.write_text(f"static_assert(GIVEN);\n{kernel.read_text()}")
    status, printed = env(
        "(cd op; sh build.sh); op/build_out/custom_opp_*.run --install-path=opp; api=opp/vendors/mine/op_api;"
        "g++ caller.cpp -I $api/include -L $api/lib -lcust_opapi; ./a.out"
    )
    assert (status, printed.endswith("SUCCESS\n-1 2")) == (0, True), printed
    assert "-Dvendor_name=mine -DASCEND_COMPUTE_UNIT=ascend910b\n" in printed


@needs_cmake
def test_an_operator_library_is_found_as_a_package(project, operator):
    (operator / "CMakeLists.txt").write_text(
        f"{HEAD}project(p)\nfind_package(ASC REQUIRED)\nset(ASCEND_COMPUTE_UNIT ascend910b)\n"
        "npu_op_package(mine TYPE STATIC CONFIG INSTALL_PATH ${CMAKE_SOURCE_DIR}/../out)\n"
    )
    (project / "CMakeLists.txt").write_text(
        f"{HEAD}project(p)\nfind_package(mine REQUIRED)\n"
        "add_executable(demo caller.cpp)\ntarget_link_libraries(demo mine::mine)\n"
    )
    status, printed = env(
        'cmake -S op -B a; make -C a install; cmake -B b -DCMAKE_PREFIX_PATH="$PWD/out"; make -C b; b/demo'
    )
    assert (status, printed.endswith("-1 2")) == (0, True), printed
