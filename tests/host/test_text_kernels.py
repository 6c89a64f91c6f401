"""Kernels that a program compiles from text while it runs."""

import pytest

from tests.support import run_source

PROGRAM = """
#include "acl/acl_rt_compile.h"
const char* SOURCE = R"(
    #include "kernel_operator.h"
    #include "step.h"
    namespace mine {
    template <class T> __global__ __vector__ void fill(GM_ADDR out, T first) { *(__gm__ T*)out = first + STEP * SCALE; }
    }
    extern "C" __global__ __vector__ void plain() {}
)";
const char *header = "#define STEP 3", *name = "step.h", *expression = "mine::fill<int>", *lowered;
const char* options[] = {"--npu-arch=dav-2201", "-D", "SCALE=10"};
int main() {
    aclrtcProg prog;
    aclrtcCreateProg(&prog, SOURCE, nullptr, 1, &header, &name);
    aclrtcAddNameExpr(prog, expression);
    size_t size;
    %s
}
"""
COMPILE = "aclrtcCompileProg(prog, 3, options);"


def test_an_instance_of_a_template_is_launched(tmp_path):
    body = f"""{COMPILE} aclrtcGetBinDataSize(prog, &size);
        std::vector<char> data(size); aclrtcGetBinData(prog, data.data()); aclrtcGetLoweredName(prog, expression, &lowered);
        aclInit(nullptr); aclrtSetDevice(0);
        aclrtBinHandle binary; aclrtFuncHandle function; void* out; int first = 5, found;
        aclrtBinaryLoadFromData(data.data(), size, nullptr, &binary);
        aclrtBinaryGetFunction(binary, "plain", &function); aclrtBinaryGetFunction(binary, lowered, &function);
        aclrtMalloc(&out, 4, ACL_MEM_MALLOC_HUGE_FIRST);
        void* arguments[] = {{&out, &first}};
        aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, arguments); aclrtSynchronizeDevice();
        aclrtMemcpy(&found, 4, out, 4, ACL_MEMCPY_DEVICE_TO_HOST); printf("%d", found);
        aclrtFree(out); aclrtBinaryUnLoad(binary); aclrtcDestroyProg(&prog); aclrtResetDevice(0); aclFinalize();"""
    assert run_source(tmp_path, PROGRAM % body, target="2201").clean().stdout == "35"


@pytest.mark.parametrize(
    ("before", "call", "code"),
    [
        (COMPILE, 'aclrtcAddNameExpr(prog, "plain")', 176005),
        ("", "aclrtcGetLoweredName(prog, expression, &lowered)", 176006),
        (COMPILE, 'aclrtcGetLoweredName(prog, "mine::fill<int >", &lowered)', 176007),
        ("aclrtcDestroyProg(&prog);", "aclrtcGetCompileLogSize(prog, &size)", 176000),
    ],
)
def test_a_call_out_of_order_returns_its_code(tmp_path, before, call, code):
    result = run_source(tmp_path, PROGRAM % f'{before} printf("%d", {call});', target="2201")
    assert (result.stdout, result.codes) == (str(code), ["param-acl-call"])


def test_the_log_names_what_does_not_compile(tmp_path):
    body = """printf("%d ", aclrtcCompileProg(prog, 1, options)); aclrtcGetCompileLogSize(prog, &size);
        std::vector<char> log(size); aclrtcGetCompileLog(prog, log.data()); puts(log.data());"""
    printed = run_source(tmp_path, PROGRAM % body, target="2201").stdout
    assert printed.startswith("176003 ") and "SCALE" in printed
