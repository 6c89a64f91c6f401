"""A queue-based kernel that casts, multiplies and sums straight into its output tile."""

import numpy as np
import pytest

from tests.support import run_source
from tests.vector.bench import TARGETS

SOURCE = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void norms(GM_ADDR x, GM_ADDR y) {
    TPipe pipe; TQue<TPosition::VECIN, 1> rows; TQue<TPosition::VECOUT, 1> results; TBuf<TPosition::VECCALC> wide, work;
    pipe.InitBuffer(rows, 2, 800); pipe.InitBuffer(results, 1, 32); pipe.InitBuffer(wide, 1600); pipe.InitBuffer(work, 32);
    GlobalTensor<half> in; in.SetGlobalBuffer((__gm__ half*)x + GetBlockIdx() * 3200);
    GlobalTensor<float> out; out.SetGlobalBuffer((__gm__ float*)y + GetBlockIdx() * 8);
    auto sums = results.AllocTensor<float>(), squares = wide.Get<float>();
    for (int i = 0; i < 8; ++i) {
        auto row = rows.AllocTensor<half>();
        DataCopy(row, in[i * 400], 400); rows.EnQue(row); row = rows.DeQue<half>();
        Cast(squares, row, RoundMode::CAST_NONE, 400); rows.FreeTensor(row);
        Mul(squares, squares, squares, 400);
        ReduceSum(sums[i], squares, work.Get<float>(), 400);
    }
    results.EnQue(sums); sums = results.DeQue<float>(); DataCopy(out, sums, 8); results.FreeTensor(sums);
}"""


@pytest.mark.parametrize("target", TARGETS)
def test_squared_norms_draw_no_warning(tmp_path, target):
    x = np.random.default_rng(0).standard_normal((24, 400)).astype(np.float16)
    result = run_source(tmp_path, SOURCE, target=target, blocks=3, inputs={"x": x}, outputs={"y": ":float32:24"})
    np.testing.assert_allclose(result.clean().outputs["y"], (x.astype(np.float64) ** 2).sum(1), 1e-6)
