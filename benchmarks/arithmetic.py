"""Kernels against NumPy, with checks on and without compilation."""

import numpy as np

from benchmarks.harness import Row, best_time, kernel_time

random = np.random.default_rng(0)
SOFTMAX_BLOCKS = 40


def tiled_add(type, dtype, tile, length=1 << 24, blocks=8, **options):
    """The seconds of the kernel, and of `np.add`."""
    x, y = random.uniform(-1, 1, (2, length)).astype(dtype)
    defines = {"T": type, "TILE": str(tile), "LENGTH": str(length)}
    bound = {"inputs": {"x": x, "y": y}, "outputs": {"z": f":{dtype}:{length}"}}
    seconds, outcome = kernel_time("tiled_add.asc", blocks=blocks, defines=defines, **bound, **options)
    assert np.array_equal(outcome.outputs["z"], x + y)
    return seconds, best_time(lambda: np.add(x, y))


def matmul(**options):
    a, b = random.uniform(-1, 1, (2, 1024, 1024)).astype(np.float16)
    seconds, outcome = kernel_time(
        "matmul.asc", inputs={"a": a, "b": b}, outputs={"c": ":float32:1024x1024"}, **options
    )
    wide = a.astype(np.float32), b.astype(np.float32)
    assert np.allclose(outcome.outputs["c"], np.matmul(*wide), atol=1e-2)
    return seconds, best_time(lambda: np.matmul(*wide))


def matrix_vector():
    x, y = random.uniform(-1, 1, 1024).astype(np.float16), random.uniform(-1, 1, (4096, 1024)).astype(np.float16)
    seconds, outcome = kernel_time(
        "matrix_vector.asc", blocks=8, inputs={"x": x, "y": y}, outputs={"z": ":float32:4096"}
    )

    def product():
        return (y.astype(np.float32) * x.astype(np.float32)).sum(axis=1)

    assert np.allclose(outcome.outputs["z"], product(), atol=1e-3)
    return seconds, best_time(product)


def softmax_of(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def row_softmax(rows=4096, width=2048):
    x = random.standard_normal((rows, width), np.float32)
    bound = {"inputs": {"x": x}, "outputs": {"y": f":float32:{rows}x{width}"}}
    defines = {"ROWS": str(rows), "WIDTH": str(width)}
    seconds, outcome = kernel_time("row_softmax.asc", blocks=SOFTMAX_BLOCKS, defines=defines, **bound)
    assert np.allclose(outcome.outputs["y"], softmax_of(x), 1e-5)
    return seconds, best_time(lambda: softmax_of(x))


def rows():
    for work, baseline, most, (seconds, baseline_seconds) in (
        ("Half add of 2^24, tiles of 16,384", "np.add", 1.5, tiled_add("half", "float16", 16384)),
        ("Float add of 2^24, tiles of 2,048", "np.add", 6, tiled_add("float", "float32", 2048)),
        ("Matrix-vector product by rows, k = 1024, n = 4096", "NumPy's cast, product and sum", 25, matrix_vector()),
        ("Softmax of 4,096 rows of 2,048", "NumPy's formula", 10, row_softmax()),
        ("1024-cubed half matmul through Mmad", "NumPy's float32 product", 5, matmul()),
    ):
        yield Row(work, seconds, baseline, baseline_seconds, most)
