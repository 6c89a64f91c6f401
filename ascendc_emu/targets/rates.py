"""How fast each chip is, in cycles and bytes a cycle.

Published: "Vector指令理论性能汇总", "Cube指令理论性能汇总", and the vendor's fixpipe_perf and load_data_perf benchmarks.
Fields marked as fitted come from the timings of the vendor's best-practice examples; see docs/timing.md.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.targets.target import Target


class Rate(NamedTuple):
    latency: int
    bytes_per_cycle: float


class Rates(NamedTuple):
    clock_mhz: int
    local: Mapping[str, Rate]
    """Transfers within a core, by the memory that they write."""
    fixpipe: Rate
    fixpipe_elements: int
    """The most elements of L0C that it reads in a cycle."""
    fractal_cycles: Mapping[str, float]
    """For the product of two fractals, by their format, where that is not 1."""
    loads: Mapping[str, Rate]
    """Fitted: from GM to one core, by the kind of core."""
    store: Rate
    """Fitted: from one core to GM."""
    least_transfer: int
    """Fitted: the cycles of the smallest transfer to or from GM."""
    run_cycles: float
    """Fitted: the least cycles for each run of consecutive bytes in GM."""
    hbm_terabytes: float
    """Fitted: the TB/s that all cores together reach on bytes that a launch has not yet touched."""
    l2_terabytes: float
    """Fitted: likewise on the other bytes."""
    vector_startup: int
    """Fitted."""
    scalar_access: int
    """Fitted: a load or a store by the scalar unit, with its share of the arithmetic around it."""


_A2 = Rates(
    clock_mhz=1800,
    local={"L0A": Rate(28, 256), "L0B": Rate(28, 128), "BT": Rate(20, 32), "FB": Rate(20, 32), "": Rate(28, 128)},
    fixpipe=Rate(20, 128),
    fixpipe_elements=64,
    fractal_cycles={"float": 2},
    loads={"vector": Rate(340, 48), "cube": Rate(340, 160)},
    store=Rate(160, 64),
    least_transfer=20,
    run_cycles=5,
    hbm_terabytes=1.5,
    l2_terabytes=3.8,
    vector_startup=20,
    scalar_access=11,
)
_RATES = {
    2201: _A2,
    3510: _A2._replace(
        clock_mhz=1650,
        local={"L0A": Rate(30, 256), "L0B": Rate(30, 256), "BT": Rate(20, 32), "FB": Rate(26, 32), "": Rate(30, 128)},
        fixpipe=Rate(26, 128),
        fractal_cycles={"float": 8},
        loads={"vector": Rate(490, 48), "cube": Rate(490, 160)},
        least_transfer=39,
        hbm_terabytes=1.6,
        l2_terabytes=5.0,
    ),
}

_FULL_SPEED = """
    Abs Add AddRelu AddReluCast Adds And Ands Axpy Brcb Cast CastDeq CastDequant Compare CompareScalar Compares Copy
    CreateVecIndex DataCopy Duplicate FusedMulAdd FusedMulAddRelu GetCmpMask LeakyRelu Max Maxs Min Mins Mul MulAddRelu
    MulCast Muls Neg Not Or Ors PairReduceSum Reciprocal ReducePairElem Relu Rsqrt Select ShiftLeft ShiftRight Sub SubRelu
    SubReluCast Subs TransDataTo5HD Transpose
"""
_SLOWER = {
    "MulAddDst GatherMask": (2, 2),
    "Gatherb": (3, 3),
    "Div Divs Exp Ln Sqrt": (4, 2),
    "BlockReduceMax BlockReduceMin BlockReduceSum ReduceDataBlock": (7, 1),
    "ReduceRepeat RepeatReduceSum WholeReduceMax WholeReduceMin WholeReduceSum ReduceMax ReduceMin ReduceSum": (7, 7),
    "MrgSort Sort32": (16, 16),
    "Gather Scatter": (25.6, 12.8),
}
REPEAT_CYCLES: Mapping[str, tuple[float, float]] = {
    name: cycles for names, cycles in {_FULL_SPEED: (1, 1), **_SLOWER}.items() for name in names.split()
}
"""The cycles for 256 bytes of a vector function's widest operand: of up to 16 bits, and wider."""


def rates_of(target: Target) -> Rates:
    if target.arch not in _RATES:
        raise Unsupported(f"there are no published rates from which to estimate time on {target.name}")
    return _RATES[target.arch]
