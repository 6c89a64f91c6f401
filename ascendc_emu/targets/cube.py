"""How the cube units of the architectures differ. What the pages leave open is from the vendor's impl/basic_api."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ascendc_emu.targets.target import Target


class CubeUnit(NamedTuple):
    load_paths: Mapping[str, tuple[str, ...]]
    """Where LoadData can write, by the memory that it reads."""
    transposes_into: tuple[str, ...]
    fills: tuple[str, ...]
    fixpipe_writes: tuple[str, ...]
    loads_grids: bool
    """Whether the 2D instruction is that of LoadData2DParamsV2, into which the older parameters are translated."""
    strides_windows: bool
    """Whether the 3D instruction takes the distance between fractals along K from a register."""
    hf32_mantissa: int
    """In bits ("HF32"). The figure for 2201 is shown only in a picture, and is inferred."""
    aligns_k: bool
    """Whether kDirectionAlign has an effect."""
    nd_stride_unit: int
    """The bytes in one unit of srcNdStride."""
    nz_stride_in_elements: bool
    """Whether Fixpipe's dstStride counts elements, not data blocks, when the output is NZ."""
    l1_takes_rows: bool
    """Whether Fixpipe can write ND into L1. Where it cannot, it writes NZ whatever was asked."""
    l1_takes_sums: bool
    """Whether Fixpipe can write into L1 with no conversion."""
    fixpipe_drains: bool
    """Whether Fixpipe begins with a barrier on its own pipe."""
    shifts_before_scaling: bool
    """Whether bits 32 to 36 of a quantisation word ask for a right shift."""
    has_bias_table: bool = True
    """If not, Mmad has no bias and no unit flag."""
    leaves_gaps: bool = True
    """Whether the 2D instruction takes `dstGap`."""
    fills_blocks: bool = True
    """If not, each repeat of Fill is one fractal, and only their number can be given."""
    has_boundary: bool = True
    """Whether the 3D instruction can wrap around in L1."""
    has_right_map: bool = True
    """Whether there is a second feature map register."""
    repeat_blocks: int = 1
    """The data blocks in one unit of a 3D load's `repeatStride` along K."""
    old_nd_stride: int = 1
    """The chip's units in one of FixpipeParamsV220's `srcNdStride`."""
    nd_in_few_rows: bool = True
    """Whether ND output is limited to 8,192 rows, in matrices that lie up to 512 KiB apart."""
    copy_writes: tuple[str, ...] = ("GM", "L1")
    """Where DataCopy with DataCopyCO12DstParams can write."""
    clips_and_adds: bool = False
    """Whether DataCopy out of L0C has `clipReluPre` and `eltWiseOp`."""


_UNITS = {
    2201: CubeUnit(
        load_paths={"GM": ("L1", "L0A", "L0B"), "L1": ("L0A", "L0B")},
        transposes_into=("L0A", "L0B"),
        fills=("L1", "L0A", "L0B"),
        fixpipe_writes=("GM", "L1"),
        loads_grids=False,
        strides_windows=False,
        hf32_mantissa=11,
        aligns_k=True,
        nd_stride_unit=1024,
        nz_stride_in_elements=False,
        l1_takes_rows=False,
        l1_takes_sums=False,
        fixpipe_drains=False,
        shifts_before_scaling=True,
    ),
    3510: CubeUnit(
        load_paths={"GM": ("L1",), "L1": ("L0A", "L0B")},
        transposes_into=("L0B",),
        fills=("L1",),
        fixpipe_writes=("GM", "L1", "UB"),
        loads_grids=True,
        strides_windows=True,
        hf32_mantissa=10,
        aligns_k=False,
        nd_stride_unit=64,
        nz_stride_in_elements=True,
        l1_takes_rows=True,
        l1_takes_sums=True,
        fixpipe_drains=True,
        shifts_before_scaling=False,
        has_boundary=False,
        nd_in_few_rows=False,
    ),
}
_UNITS[3002] = _UNITS[2201]._replace(
    fixpipe_writes=("GM", "L1", "UB"),
    nd_stride_unit=64,
    old_nd_stride=16,
    has_boundary=False,
    repeat_blocks=2,
    copy_writes=("GM",),
    clips_and_adds=True,
)
_UNITS[2002] = _UNITS[2201]._replace(
    transposes_into=(), fixpipe_writes=(), aligns_k=False, has_bias_table=False, fills_blocks=False, has_right_map=False
)
_UNITS[1001] = _UNITS[2002]._replace(fills=("L0A", "L0B"), leaves_gaps=False, has_boundary=False)


def cube_unit(target: Target) -> CubeUnit:
    return _UNITS[target.arch]
