"""Kernels that check themselves: each `EXPECT(value, expected)` that fails prints its line."""

from tests.support import run_source

PREAMBLE = """#include "kernel_operator.h"
using namespace AscendC;
#define EXPECT(expected, ...) if (!((__VA_ARGS__) == (expected))) printf("wrong: %s\\n", #__VA_ARGS__)
template <class T> __aicore__ GlobalTensor<T> Global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T*)address);
    return tensor;
}
"""


def run_kernel(folder, body, parameters="", before="", cores="__vector__", **options):
    source = f"{PREAMBLE}{before}\n__global__ {cores} void kernel({parameters}) {{\n{body}\n}}\n"
    result = run_source(folder, source, **options)
    result.lines = source.splitlines()
    return result


def passes(folder, body, *arguments, **options):
    result = run_kernel(folder, body + '\nprintf("done\\n");', *arguments, **options).clean()
    assert "wrong" not in result.stdout
    assert "done" in result.stdout
    return result


def marked(result, location):
    """What the comment at the end of a line says."""
    return result.lines[location.line - 1].partition("// ")[2]
