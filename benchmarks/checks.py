"""What the checks cost in time and in memory, and the speed of scalar loops with them on."""

import numpy as np

from benchmarks.arithmetic import matmul, random, tiled_add
from benchmarks.harness import Row, best_time, kernel_time
from benchmarks.memory import peak_bytes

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


def peak_of_passes(passes, length=1 << 14):
    options = {"defines": {"LENGTH": str(length), "PASSES": str(passes)}, "inputs": {"x": np.zeros(length, np.float32)}}
    return min(peak_bytes("repeated_passes.asc", blocks=2, **options) for _ in range(2))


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
    yield Row(
        "Peak memory of 40 passes over one buffer", peak_of_passes(40), "4 passes", peak_of_passes(4), 1.1, "bytes"
    )
