"""ascemu with all of its checks, against a C++ mock with none, and against the interpreters of two other kernel languages.

The first needs g++, and the others `pip install ".[peers]"`. Both sides get the same elements in the same tiles, and
neither is charged for compiling or tracing.
"""

import ctypes
import math
import os
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.arithmetic import SOFTMAX_BLOCKS, matmul, random, row_softmax, softmax_of, tiled_add
from benchmarks.harness import KERNELS, Row, best_time

TILE = 2048
ROWS, WIDTH = 4096, 2048


def mock_time(name, blocks, arrays, **defines):
    """The same source as ascemu runs, built with `g++ -O2` against mock/kernel_operator.h."""
    with tempfile.TemporaryDirectory() as folder:
        built, mock = Path(folder, "kernel.so"), Path(__file__).with_name("mock")
        flags = [
            "-O2",
            "-std=c++17",
            "-shared",
            "-fPIC",
            f"-I{mock}",
            *(f"-D{key}={each}" for key, each in defines.items()),
        ]
        subprocess.run(["g++", *flags, "-x", "c++", KERNELS / f"{name}.asc", "-o", built], check=True)
        library = ctypes.CDLL(str(built))

    def launch():
        for block in range(blocks):
            library.SetBlock(block, blocks)
            library[name](*(ctypes.c_void_p(each.ctypes.data) for each in arrays))

    return best_time(launch)


def mock_add(length):
    x, y, z = random.uniform(-1, 1, (3, length)).astype(np.float32)
    seconds = mock_time("tiled_add", 8, [x, y, z], T="float", TILE=TILE, LENGTH=length)
    assert np.array_equal(z, x + y)
    return seconds


def mock_softmax():
    x, y = random.standard_normal((2, ROWS, WIDTH), np.float32)
    seconds = mock_time("row_softmax", SOFTMAX_BLOCKS, [x, y], ROWS=ROWS, WIDTH=WIDTH)
    assert np.allclose(y, softmax_of(x), 1e-4)
    return seconds


def triton_add(length):
    import torch
    import triton
    import triton.language as tl

    @triton.jit
    def add(x, y, z, tile: tl.constexpr):
        at = tl.program_id(0) * tile + tl.arange(0, tile)
        tl.store(z + at, tl.load(x + at) + tl.load(y + at))

    x, y = torch.from_numpy(random.uniform(-1, 1, (2, length)).astype(np.float32)).unbind()
    x, y, z = x.clone(), y.clone(), torch.empty(length)
    add[(1,)](x, y, z, TILE)
    seconds = best_time(lambda: add[(length // TILE,)](x, y, z, TILE))
    assert torch.equal(z, x + y)
    return seconds


def triton_softmax():
    import torch
    import triton
    import triton.language as tl

    @triton.jit
    def softmax(x, y, width: tl.constexpr):
        at = tl.program_id(0) * width + tl.arange(0, width)
        row = tl.load(x + at)
        powers = tl.exp(row - tl.max(row, 0))
        tl.store(y + at, powers / tl.sum(powers, 0))

    x, y = torch.from_numpy(random.standard_normal((ROWS, WIDTH), np.float32)), torch.empty(ROWS, WIDTH)
    softmax[(1,)](x, y, WIDTH)
    seconds = best_time(lambda: softmax[(ROWS,)](x, y, WIDTH), 1)
    assert np.allclose(y.numpy(), softmax_of(x.numpy()), 1e-4)
    return seconds


def triton_matmul():
    """With the sizes of kernels/matmul.asc."""
    import torch
    import triton
    import triton.language as tl

    @triton.jit
    def product(a, b, c, size: tl.constexpr, m: tl.constexpr, n: tl.constexpr, k: tl.constexpr):
        rows = (tl.program_id(0) * m + tl.arange(0, m))[:, None]
        columns = (tl.program_id(1) * n + tl.arange(0, n))[None, :]
        lefts, rights = a + rows * size + tl.arange(0, k)[None, :], b + tl.arange(0, k)[:, None] * size + columns
        sums = tl.zeros((m, n), tl.float32)
        for _ in range(size // k):
            sums = tl.dot(tl.load(lefts), tl.load(rights), sums)
            lefts += k
            rights += k * size
        tl.store(c + rows * size + columns, sums)

    a, b = (torch.from_numpy(random.uniform(-1, 1, (1024, 1024)).astype(np.float16)) for _ in range(2))
    c = torch.empty(1024, 1024)
    product[(1, 1)](a, b, c, 1024, 256, 128, 128)
    seconds = best_time(lambda: product[(1024 // 256, 1024 // 128)](a, b, c, 1024, 256, 128, 128))
    assert np.allclose(c.numpy(), a.float().numpy() @ b.float().numpy(), atol=1e-2)
    return seconds


def pallas_add(length):
    """Its time for one tile grows with the number of tiles, so the ratio holds only for the size that the row states."""
    import jax
    from jax.experimental import pallas
    from jax.experimental.pallas import tpu

    def add(x, y, z):
        z[...] = x[...] + y[...]

    x, y = random.uniform(-1, 1, (2, length // 128, 128)).astype(np.float32)
    tile = pallas.BlockSpec((TILE // 128, 128), lambda index: (index, 0))
    call = pallas.pallas_call(
        add,
        jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(length // TILE,),
        in_specs=[tile, tile],
        out_specs=tile,
        interpret=tpu.InterpretParams(detect_races=True),
    )
    operands = jax.device_put(x), jax.device_put(y)
    compiled = jax.jit(call).lower(*operands).compile()
    sums = []
    seconds = best_time(lambda: sums.append(np.asarray(compiled(*operands))), 1)
    assert np.array_equal(sums[0], x + y)
    return seconds


def rows():
    os.environ.update(TRITON_INTERPRET="1", JAX_PLATFORMS="cpu")
    add, add_seconds = "Float add of 2^22, tiles of 2,048", tiled_add("float", "float32", TILE, 1 << 22)[0]
    softmax, softmax_seconds = f"Softmax of {ROWS:,} rows of {WIDTH:,}", row_softmax(ROWS, WIDTH)[0]
    if shutil.which("g++"):
        yield Row(add, add_seconds, "a C++ mock with no checks", mock_add(1 << 22), math.inf)
        yield Row(softmax, softmax_seconds, "a C++ mock with no checks", mock_softmax(), math.inf)
    else:
        print("Skipped the rows against the C++ mock: there is no g++")
    if find_spec("triton") and find_spec("torch"):
        yield Row(add, add_seconds, "Triton's interpreter", triton_add(1 << 22), 1 / 10)
        yield Row(softmax, softmax_seconds, "Triton's interpreter", triton_softmax(), 1 / 5)
        work = "1024-cubed half matmul, tiles of 256 x 128 x 128"
        yield Row(work, matmul()[0], "Triton's interpreter", triton_matmul(), 1 / 5)
    else:
        print("Skipped the rows against Triton's interpreter: the `peers` extra is not installed")
    if find_spec("jax"):
        pallas_add(2 * TILE)  # Whatever is set up on first use.
        seconds, _ = tiled_add("float", "float32", TILE, 1 << 20)
        yield Row(
            "Float add of 2^20, tiles of 2,048", seconds, "Pallas with race detection", pallas_add(1 << 20), 1 / 200
        )
    else:
        print("Skipped the row against Pallas's interpreter: the `peers` extra is not installed")
