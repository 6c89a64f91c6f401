"""What one launch leaves for the next."""

import pytest

from tests.support import run_source

PROGRAM = """#include "acl/acl.h"
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void first() { %s }
__global__ __vector__ void second() { %s }
int main()
{
    aclrtStream stream;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    first<<<2, nullptr, stream>>>();
    second<<<2, nullptr, stream>>>();
    return aclrtSynchronizeStream(stream);
}
"""
SET, WAIT = "SetFlag<HardEvent::MTE2_V>(%d);", "WaitFlag<HardEvent::MTE2_V>(%d);"
MEET = "CrossCoreSetFlag<0, PIPE_MTE3>(%d); CrossCoreWaitFlag(%d);"
PRINT_BITS = 'if (!GetBlockIdx()) printf("%ld %ld", get_ctrl() >> 6 & 7, GetCtrlSpr<48, 48>());'


@pytest.mark.parametrize(
    ("first", "second", "errors"),
    [
        (SET % 0, SET % 0 + WAIT % 0, ["sync-leftover-flag"]),
        (SET % 0, SET % 1 + WAIT % 1, []),
        ("CrossCoreSetFlag<0, PIPE_MTE3>(1);", MEET % (1, 1), ["sync-leftover-cross-core-flag"]),
        ("CrossCoreSetFlag<0, PIPE_MTE3>(1);", MEET % (2, 2), []),
    ],
)
def test_a_flag_that_is_left_is_an_error_once_it_is_used(tmp_path, first, second, errors):
    result = run_source(tmp_path, PROGRAM % (first, second))
    assert [each.code for each in result.diagnostics if each.severity == "error"] == errors


@pytest.mark.parametrize(("start", "bits"), [("", "1 0"), ("InitSocState();", "0 0"), ("TPipe pipe;", "0 0")])
def test_the_atomic_mode_lasts_until_it_is_reset_and_saturation_longer(tmp_path, start, bits):
    result = run_source(tmp_path, PROGRAM % ("SetAtomicAdd<float>(); SetCtrlSpr<48, 48>(0);", start + PRINT_BITS))
    assert result.stdout.endswith(bits)
