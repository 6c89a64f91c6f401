"""What the checks cost in time and in memory, and the speed of scalar loops with them on."""

import tracemalloc

import numpy as np

from ascendc_emu.launch.execution import Execution
from benchmarks.arithmetic import matmul, random, tiled_add
from benchmarks.harness import Row, best_time, kernel_time

UNCHECKED = {"checks": frozenset()}


def scalar_loop(length=300_000):
    x, y = random.uniform(-1, 1, (2, length)).astype(np.float32)
    bound = {"inputs": {"x": x, "y": y}, "outputs": {"z": f":float32:{length}"}}
    seconds, outcome = kernel_time("scalar_loop.asc", defines={"LENGTH": str(length)}, **bound)
    assert np.array_equal(outcome.outputs["z"], x + y)
    xs, ys, zs = x.tolist(), y.tolist(), [0.0] * length

    def on_lists():
        for at in range(length):
            zs[at] = xs[at] + ys[at]

    return seconds, best_time(on_lists)


def peak_bytes(passes, length=1 << 14):
    """The most that Python allocates during the launch."""
    launch, peaks = Execution.launch, []

    def traced(*arguments, **keywords):
        tracemalloc.start()
        launch(*arguments, **keywords)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()

    Execution.launch = traced
    try:
        defines = {"LENGTH": str(length), "PASSES": str(passes)}
        kernel_time("repeated_passes.asc", 2, blocks=2, defines=defines, inputs={"x": np.zeros(length, np.float32)})
    finally:
        Execution.launch = launch
    return min(peaks)


def rows():
    for work, most, time in (
        (
            "Checks on a float add in tiles of 128",
            3.5,
            lambda **more: tiled_add("float", "float32", 128, 1 << 18, **more),
        ),
        ("Checks on a float add in tiles of 8,192", 2, lambda **more: tiled_add("float", "float32", 8192, **more)),
        ("Checks on the 1024-cubed matmul", 2, matmul),
    ):
        in_turn = [(time()[0], time(**UNCHECKED)[0]) for _ in range(3)]
        checked, unchecked = map(min, zip(*in_turn, strict=True))
        yield Row(work, checked, "no checks", unchecked, most)
    seconds, on_lists = scalar_loop()
    yield Row("GetValue and SetValue over 300,000 floats", seconds, "the loop on Python lists", on_lists, 10)
    yield Row("Peak memory of 40 passes over one buffer", peak_bytes(40), "4 passes", peak_bytes(4), 1.1, "bytes")
