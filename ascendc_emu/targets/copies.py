"""How the chips' copy engines differ ("数据通路", and the pages of DataCopy and DataCopyPad)."""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.targets.target import Target

Path = tuple[str, str]
"""The memory that is read, and the memory that is written."""


class CopyRules(NamedTuple):
    paths: frozenset[Path]
    """Of DataCopy."""
    undocumented_paths: frozenset[Path]
    """Those that the vendor's code has and its pages deny, where a prototype does not tell the path."""
    padded_paths: frozenset[Path]
    """Of DataCopyPad."""
    direct_ub_l1: bool
    """Whether UB and L1 are linked. Otherwise the vendor's library sends UB to L1 through GM."""
    fills_l0c_from_l1: bool
    fractal_paths: frozenset[Path]
    """Of DataCopy from ND to NZ."""
    has_nddma: bool
    """Whether there are copies of up to five dimensions."""
    bias_unit: int
    """The bytes that blockLen counts towards the bias table."""
    widened_bias: tuple[str, ...]
    """The types that become float on their way to the bias table."""
    pads_tail_with_value: bool
    """Whether isPad alone, with no left or right padding, fills the end of a data block with the padding value."""
    most_gm_gap: int
    """In bytes, for DataCopyPad."""
    most_local_gap: int
    """In data blocks, for DataCopyPad."""
    float_c0_in_ub: int
    """The width of the fractals that ND to NZ makes of floats in UB."""
    raw_lengths_in_bytes: bool
    """Whether asc_copy_gm2ub and asc_copy_ub2gm count bytes, not data blocks."""
    raw_fixpipe_unit: int
    """The bytes that the length of asc_copy_l12fb counts."""


_COMMON = frozenset({("GM", "UB"), ("UB", "GM"), ("UB", "UB"), ("GM", "L1"), ("UB", "L1"), ("L1", "BT"), ("L1", "FB")})
_TO_FRACTALS = frozenset({("GM", "L1"), ("GM", "UB"), ("UB", "L1")})
_PADDED = frozenset({("GM", "UB"), ("UB", "GM")})

_2201 = CopyRules(
    paths=_COMMON | {("L1", "GM")},
    undocumented_paths=frozenset(),
    padded_paths=_PADDED,
    direct_ub_l1=False,
    fills_l0c_from_l1=True,
    fractal_paths=_TO_FRACTALS,
    has_nddma=False,
    bias_unit=64,
    widened_bias=("half",),
    pads_tail_with_value=False,
    most_gm_gap=2**32 - 1,
    most_local_gap=2**32 - 1,
    float_c0_in_ub=16,
    raw_lengths_in_bytes=False,
    raw_fixpipe_unit=128,
)
_3510 = CopyRules(
    paths=_COMMON,
    undocumented_paths=frozenset(),
    padded_paths=_PADDED | {("GM", "L1")},
    direct_ub_l1=True,
    fills_l0c_from_l1=False,
    fractal_paths=_TO_FRACTALS,
    has_nddma=True,
    bias_unit=32,
    widened_bias=("half", "bfloat16_t"),
    pads_tail_with_value=True,
    most_gm_gap=2**40 - 1,
    most_local_gap=65535,
    float_c0_in_ub=8,
    raw_lengths_in_bytes=True,
    raw_fixpipe_unit=64,
)
_310B = _2201._replace(
    paths=_2201.paths | {("L1", "UB")},
    undocumented_paths=frozenset({("GM", "L1"), ("L1", "GM")}),
    direct_ub_l1=True,
    fills_l0c_from_l1=False,
    fractal_paths=frozenset({("GM", "L1")}),
)
_310P = _310B._replace(
    paths=_310B.paths - {("L1", "BT"), ("L1", "FB"), ("L1", "GM")},
    undocumented_paths=frozenset(),
    padded_paths=frozenset(),
    fractal_paths=_TO_FRACTALS - {("UB", "L1")},
    float_c0_in_ub=8,
)
_910 = _310P._replace(undocumented_paths=frozenset({("UB", "L1")}))
_RULES = {2201: _2201, 3510: _3510, 3002: _310B, 2002: _310P, 1001: _910}


def copy_rules(target: Target) -> CopyRules:
    return _RULES[target.arch]
