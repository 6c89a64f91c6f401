"""The private formats that cut an axis into blocks of C0 elements: NC1HWC0, NDC1HWC0 and FRACTAL_NZ."""

from __future__ import annotations

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.opdev.objects import Shape, primary
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import Array

_FRACTAL_ROWS = 16
_SUB_FORMAT_SHIFT, _C0_SHIFT = 8, 24


def with_details(layout: int, groups: int, c0: int) -> int:
    return primary(layout) | groups << _SUB_FORMAT_SHIFT | c0.bit_length() << _C0_SHIFT


class Blocking:
    """How a tensor of an original shape and format lies in a private format. Each cut axis is padded to whole blocks."""

    def __init__(self, shape: Shape, original: int, stored: int, dtype: int) -> None:
        plain, blocked = (dtypes.LAYOUTS.get(primary(each), "") for each in (original, stored))
        stated, rank = stored >> _C0_SHIFT & 0xF, len(shape)
        c0 = 1 << stated - 1 if stated else {8: 32, 16: 16}.get(dtypes.bits(dtype), 0)
        # Axis i is cut into 2 * i, which counts blocks, and 2 * i + 1, which is inside one.
        if c0 and blocked == "FRACTAL_NZ" and rank >= 2:
            self._blocks = [*[1] * (rank - 2), _FRACTAL_ROWS, c0]
            order = [*range(0, 2 * rank - 4, 2), 2 * rank - 2, 2 * rank - 4, 2 * rank - 3, 2 * rank - 1]
        elif c0 and blocked in ("NC1HWC0", "NDC1HWC0") and sorted(plain) == sorted(blocked[:-2].replace("1", "")):
            if len(plain) != rank:
                raise Unsupported(f"{plain} with {rank} dimensions is not modelled", code="unsupported-api")
            self._blocks = [c0 if axis == "C" else 1 for axis in plain]
            order = [*(2 * plain.index(axis) for axis in blocked[:-2].replace("1", "")), 2 * plain.index("C") + 1]
        else:
            message = f"{blocked} is not modelled for a tensor of {dtypes.shown(dtype)} {list(shape)} in {plain}"
            raise Unsupported(message, code="unsupported-api")
        self._original = shape
        self._cut = [
            part for size, block in zip(shape, self._blocks, strict=True) for part in (-(-size // block), block)
        ]
        self._order = order + [axis for axis in range(2 * rank) if axis not in order]
        self.shape: Shape = tuple(self._cut[axis] for axis in order)

    def packed(self, values: Array, filler: int) -> Array:
        padding = [(0, -size % block) for size, block in zip(self._original, self._blocks, strict=True)]
        return np.pad(values, padding, constant_values=filler).reshape(self._cut).transpose(self._order)

    def unpacked(self, values: Array) -> Array:
        cut = values.reshape([self._cut[axis] for axis in self._order]).transpose(np.argsort(self._order))
        padded = cut.reshape([count * block for count, block in zip(self._cut[::2], self._blocks, strict=True)])
        return padded[tuple(map(slice, self._original))]
