"""How the vector units of the architectures differ. What the pages leave open is from the vendor's impl/basic_api."""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.targets.target import Target


class VectorUnit(NamedTuple):
    shares_mask: bool
    """Whether functions that are given no mask still use the mask register, and so overwrite it."""
    masks_through_ub: bool
    """Whether a mask of single bits, or one from the register, passes through the reserved top of the UB."""
    reserving: tuple[str, ...]
    """The functions that keep data of their own there."""
    estimates: bool
    """Whether Reciprocal and Rsqrt are read from a table of 8 bits."""
    flushes_subnormals: bool
    """Whether Exp, Ln, Sqrt, Rsqrt, Reciprocal and Div do, unless their configuration keeps them."""
    fuses: bool
    """Whether a product and a sum in one function are rounded once."""
    bitwise_in_halves: bool
    """Whether And and Or count 16-bit elements, whatever the tensors' type."""
    rounds_shifts: bool
    """Whether ShiftRight takes `roundEn`. A shift is then by at most an element's bits."""
    compares_whole_repeats: bool
    """Whether a comparison into memory ignores the mask."""
    unordered_type: str
    """The element type that can be compared only for equality."""
    rounds_floats: bool
    """Whether Cast can round a float to a whole float. Otherwise Floor and its kin go through int32."""
    casts: tuple[str, ...]
    """The groups of conversions that Cast has, as library/basic/vector/cast.py names them."""
    ieee_at_edges: bool
    """If not, CMPMODE::NE is false of a NaN, and Cast from float to float drops the sign of zero ("边界值汇总")."""
    skips_empty_calls: bool
    """Whether the pages promise that a call with no elements or no repeats does nothing."""
    reduce_orders: tuple[int, ...]
    """The values of ReduceOrder that it has."""
    indexes_stepwise: bool
    """Whether the scalar unit writes the first data block of a progression, and each further one is the last plus a step."""
    gathers_in_one_instruction: bool
    """Whether Gather with a count has at most 255 repeats. Otherwise it loops, and indexes narrow elements by 16 bits."""
    picks_by_pattern_type: bool
    """Whether the pattern's type, and not the tensors', gives the size of GatherMask's elements."""
    skips_masked_groups: bool
    """Whether reducing a pair or a data block whose lanes are all off leaves its result unwritten."""
    reduces_to_scalar_unit: bool
    """Whether ReduceSum, ReduceMax and ReduceMin store their result from the scalar unit."""
    transposes_through_buffer: bool
    """Whether Transpose between NCHW and NHWC uses its temporary buffer."""
    library_in_registers: bool
    """Whether the high-level functions keep their temporaries in vector registers, and not in the UB."""
    transposes_planes: bool = True
    """Whether Transpose goes between NCHW and NHWC at all."""
    library_is_limited: bool = False
    """Whether TopK counts its indices in the scores' type, and Broadcast along rows takes only whole data blocks of them."""


_ON_MEMORY = VectorUnit(
    shares_mask=True,
    masks_through_ub=False,
    reserving=("Select", "AddDeqRelu"),
    estimates=True,
    flushes_subnormals=False,
    fuses=False,
    bitwise_in_halves=True,
    rounds_shifts=True,
    compares_whole_repeats=True,
    unordered_type="int32_t",
    rounds_floats=True,
    casts=("first", "rounded", "four bits"),
    ieee_at_edges=False,
    skips_empty_calls=True,
    reduce_orders=(0, 1, 2, 3),
    indexes_stepwise=True,
    gathers_in_one_instruction=True,
    picks_by_pattern_type=True,
    skips_masked_groups=True,
    reduces_to_scalar_unit=True,
    transposes_through_buffer=True,
    library_in_registers=False,
)

_ON_REGISTERS = VectorUnit(
    shares_mask=False,
    masks_through_ub=True,
    reserving=(),
    estimates=False,
    flushes_subnormals=True,
    fuses=True,
    bitwise_in_halves=False,
    rounds_shifts=False,
    compares_whole_repeats=False,
    unordered_type="double",
    rounds_floats=True,
    casts=("first", "rounded", "four bits", "extended"),
    ieee_at_edges=True,
    skips_empty_calls=False,
    reduce_orders=(0, 1, 2, 3),
    indexes_stepwise=False,
    gathers_in_one_instruction=False,
    picks_by_pattern_type=False,
    skips_masked_groups=False,
    reduces_to_scalar_unit=False,
    transposes_through_buffer=True,
    library_in_registers=True,
)

_UNITS = {
    1001: _ON_MEMORY._replace(
        reserving=(),
        rounds_floats=False,
        casts=("first",),
        reduce_orders=(0,),
        transposes_planes=False,
    ),
    2002: _ON_MEMORY._replace(
        reserving=("Select", "Brcb"),
        rounds_floats=False,
        casts=("first", "second"),
        reduce_orders=(0, 1),
        transposes_through_buffer=False,
        library_is_limited=True,
    ),
    2201: _ON_MEMORY,
    3002: _ON_MEMORY._replace(
        masks_through_ub=True,
        reserving=(),
        unordered_type="",
        casts=("first", "rounded"),
        reduce_orders=(0, 2),
        transposes_planes=False,
        skips_masked_groups=False,
    ),
    3510: _ON_REGISTERS,
}


def vector_unit(target: Target) -> VectorUnit:
    return _UNITS[target.arch]
