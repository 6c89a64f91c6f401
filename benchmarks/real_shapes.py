"""A row-wise softmax of up to 1 GB of tensors, through the Python API: the whole call's time, and the process's memory."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import ascendc_emu
from benchmarks.arithmetic import SOFTMAX_BLOCKS, softmax_of
from benchmarks.harness import KERNELS, Row, best_time

WIDTH, ROWS = 4096, 30_520
SPARE_BYTES = 300 * 10**6


def cost(rows):
    """The seconds of a second call, the bytes of the tensors, and the process's peak at the first."""
    x = np.random.default_rng(0).random((rows, WIDTH), np.float32)
    kernel = ascendc_emu.load_kernel(KERNELS / "row_softmax.asc", defines={"ROWS": rows, "WIDTH": WIDTH})

    def call():
        y = kernel[SOFTMAX_BLOCKS](x, ascendc_emu.Out(x.shape, x.dtype)).outputs["y"]
        assert np.allclose(y[::97], softmax_of(x[::97]), 1e-5)

    call()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return best_time(call, 2), 2 * x.nbytes, peak


def rows():
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        (few, _, _), (many, tensors, peak) = apart.map(cost, [ROWS // 10, ROWS])
    yield Row(f"Softmax of {ROWS:,} rows of {WIDTH:,}: time", many, "a tenth of the rows", few, 11)
    yield Row("The same: peak memory", peak, "the tensors' 1 GB", tensors, 1.5 + SPARE_BYTES / tensors, "bytes")
