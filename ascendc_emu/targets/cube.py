"""How the cube units of the architectures differ. What the pages leave open is from the vendor's impl/basic_api."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ascendc_emu.diagnostics import Unsupported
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
    """Whether the 3D instruction takes the distance between fractals along K from a register, and has no boundary."""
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
    fixpipe_drains: bool
    """Whether Fixpipe begins with a barrier on its own pipe."""
    shifts_before_scaling: bool
    """Whether bits 32 to 36 of a quantisation word ask for a right shift."""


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
        fixpipe_drains=True,
        shifts_before_scaling=False,
    ),
}


def cube_unit(target: Target) -> CubeUnit:
    if target.arch not in _UNITS:
        raise Unsupported(f"the cube unit of {target.name} is not modelled", code="unsupported-api")
    return _UNITS[target.arch]
