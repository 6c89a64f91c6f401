"""Packs many calls into one kernel, each with tensors of its own, and compares every element that they leave."""

import re
from typing import NamedTuple

import ml_dtypes
import numpy as np

from tests.support import run_source

TARGETS = ("2201", "3510")
DTYPES = {
    "half": np.float16,
    "float": np.float32,
    "double": np.float64,
    "bfloat16_t": ml_dtypes.bfloat16,
    "complex64": np.complex64,
    "fp8_e4m3fn_t": ml_dtypes.float8_e4m3fn,
    "fp8_e5m2_t": ml_dtypes.float8_e5m2,
    **{f"{sign}int{bits}_t": np.dtype(f"{sign}int{bits}").type for sign in ("", "u") for bits in (8, 16, 32, 64)},
}
NAMES = {np.dtype(dtype): name for name, dtype in DTYPES.items()}
BITS = 0x8000_00F0_0FF0_A5C3, 0x4000_0000_FFFF_0081
ROOM = 150_000


class Tensor(NamedTuple):
    """`after` is what it must hold in the end, if that differs. `type` is for those that NumPy lacks."""

    before: np.ndarray
    after: np.ndarray | None = None
    type: str = ""
    rtol: float = 0


def is_integer(dtype):
    return np.dtype(dtype).kind in "iu"


def sample(type, count, seed=0, extremes=True):
    """Random values. The type's extreme ones come first, in an order that depends on the seed."""
    dtype, random = DTYPES[type], np.random.default_rng(seed)
    if type == "complex64":
        return random.integers(1, 9, 2 * count).astype(np.float32).view(dtype)
    if is_integer(dtype):
        limits = np.iinfo(dtype)
        values, special = (
            random.integers(max(limits.min, -100), 100, count).astype(dtype),
            [limits.min, limits.max, 0, 1],
        )
    else:
        largest = float(ml_dtypes.finfo(dtype).max)
        values, special = (
            (random.standard_normal(count) * 3).astype(dtype),
            [np.inf, -np.inf, np.nan, largest, -largest, 0, 1],
        )
    if extremes:
        values[: 2 * len(special)] = random.permutation(np.array(special * 2, dtype))
    return values


def blank(type, count):
    return np.full(count, 77, DTYPES[type])


def written(type, values, places=None, rtol=0):
    """A destination that gets these values, at its start or at these places, and keeps everything else."""
    values = np.ravel(values)
    places = np.arange(len(values)) if places is None else np.ravel(places)
    before = blank(type, places.max(initial=0) + 9)
    after = before.copy()
    after[places] = values
    return Tensor(before, after, rtol=rtol)


def places(type, lanes, repeats, block_stride=1, repeat_stride=8):
    """The element that each of these lanes stands for, with a row for each repeat."""
    block = 32 // np.dtype(DTYPES[type]).itemsize
    return np.array(
        [
            [(r * repeat_stride + lane // block * block_stride) * block + lane % block for lane in lanes]
            for r in range(repeats)
        ]
    )


def masks(*types):
    """The text and the lanes of a mask of each kind."""
    width = 256 // max(np.dtype(DTYPES[type]).itemsize for type in types)
    return [
        (str(width - 5), list(range(width - 5))),
        ("bits", [n for n in range(width) if BITS[n // 64 % 2] >> n % 64 & 1]),
    ]


def kernel(body):
    return f"""#include "kernel_operator.h"
        using namespace AscendC;
        constexpr BinaryConfig SCALAR_FIRST = {{0}};
        __global__ __vector__ void k({"GM_ADDR x, GM_ADDR y" if "(__gm__" in body else ""}) {{
            uint64_t bits[2] = {{{BITS[0]}u, {BITS[1]}u}};
            {body}
        }}"""


class Bench:
    def __init__(self, folder, target):
        self.folder, self.target, self.modern = folder, target, target == "3510"
        self.warnings = set()
        self._clear()

    def _clear(self):
        self.image, self.lines, self.expected = bytearray(), [], []

    def check(self, statements, **tensors):
        """Each keyword is a variable of the statements: a Tensor, or an array that must not change."""
        tensors = {name: each if isinstance(each, Tensor) else Tensor(each) for name, each in tensors.items()}
        if len(self.image) + sum(each.before.nbytes for each in tensors.values()) > ROOM:
            self.run()
        declarations = ""
        for name, each in tensors.items():
            type = each.type or NAMES[each.before.dtype]
            data = each.before.tobytes() + bytes(-each.before.nbytes % 32)
            count = f"{len(data) * 2}" if re.match("int4|fp4", type) else f"{len(data)} / sizeof({type})"
            declarations += f"LocalTensor<{type}> {name}(TPosition::VECCALC, {len(self.image)}, {count}); "
            self.expected.append((f"{name} of {type} after {statements}", len(self.image), each))
            self.image += data
        self.lines.append(f"{{ {declarations}{statements}; }}")

    def run(self):
        size, lines = len(self.image), "\n".join(self.lines)
        body = f"""GlobalTensor<uint8_t> in, out;
            in.SetGlobalBuffer((__gm__ uint8_t*)x); out.SetGlobalBuffer((__gm__ uint8_t*)y);
            LocalTensor<uint8_t> all(TPosition::VECCALC, 0, {size});
            DataCopy(all, in, {size}); PipeBarrier<PIPE_ALL>();
            {lines}
            PipeBarrier<PIPE_ALL>(); DataCopy(out, all, {size}); PipeBarrier<PIPE_ALL>();"""
        inputs = {"x": np.frombuffer(self.image, np.uint8)}
        result = run_source(
            self.folder, kernel(body), target=self.target, inputs=inputs, outputs={"y": f":uint8:{size}"}
        )
        assert result.status == "ok" and set(result.codes) <= self.warnings, result.report
        for label, start, tensor in self.expected:
            wanted = (tensor.before if tensor.after is None else tensor.after).ravel()
            found = np.frombuffer(result.outputs["y"].tobytes(), wanted.dtype, wanted.size, start)
            if wanted.dtype.kind not in "iuc":
                found, wanted = found.astype(np.float64), wanted.astype(np.float64)
            if tensor.rtol:
                np.testing.assert_allclose(found, wanted, tensor.rtol, err_msg=label)
            elif not np.array_equal(found, wanted, equal_nan=True):
                np.testing.assert_array_equal(found, wanted, label)
        self._clear()
