"""The C API splits a float result into strips of 8 columns on the way to the UB too."""

import numpy as np

from tests.support import run_source

SOURCE = """#include "kernel_operator.h"
#include "c_api/asc_simd.h"
using namespace AscendC;
__global__ __mix__(1, 2) void k(__gm__ half* factors, __gm__ float* out) {
    auto result = (__ubuf__ float*)1024;
    if ASCEND_IS_AIC {
        LocalTensor<half> l1(TPosition::A1, 0, 512), a(TPosition::A2, 0, 256), b(TPosition::B2, 0, 256);
        LocalTensor<float> c(TPosition::CO1, 0, 256);
        GlobalTensor<half> gm;
        gm.SetGlobalBuffer(factors);
        DataCopy(l1, gm, 512);
        PipeBarrier<PIPE_ALL>();
        LoadData(a, l1, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
        LoadData(b, l1, LoadData2DParams(1, 1, 1, 0, 0, false, 0));
        PipeBarrier<PIPE_ALL>();
        Mmad(c, a, b, MmadParams(16, 16, 16, 0, false, true));
        PipeBarrier<PIPE_ALL>();
        asc_copy_l0c2ub(result, (__cc__ float*)0, 16, 16, 128, 16, 0, false, 0, 0, 0, 0, true, false, 0, 0, false, 0,
                        false, false, false, false);
        CrossCoreSetFlag<2, PIPE_FIX>(1);
    } else {
        CrossCoreWaitFlag(1);
        PipeBarrier<PIPE_ALL>();
        if (GetSubBlockIdx() == 0) asc_copy_ub2gm_sync(out, result, 1024);
    }
}"""


def test_into_the_ub(tmp_path):
    a, b = factors = np.random.default_rng(0).integers(-4, 5, (2, 16, 16)).astype(np.float16)
    options = {"inputs": {"factors": factors}, "outputs": {"out": ":float32:256"}}
    result = run_source(tmp_path, SOURCE, target="3510", **options).clean()
    assert np.array_equal(result.outputs["out"], (a @ b.T).reshape(16, 2, 8).transpose(1, 0, 2).ravel())
