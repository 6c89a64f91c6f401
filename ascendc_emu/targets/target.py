"""What differs between chips. Code asks a field here; it never compares `arch` with a number."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Target(NamedTuple):
    name: str
    """The name that `--soc` takes."""
    arch: int
    """The value of `__NPU_ARCH__`."""
    macros: Mapping[str, str]
    """What the compiler defines in device code, besides `__NPU_ARCH__`."""
    cube_cores: int
    vector_cores: int
    memory_sizes: Mapping[str, int]
    """Physical bytes of each local memory: UB, L1, L0A, L0B, L0C, BT (bias table) and FB (Fixpipe buffer)."""
    usable_ub: int
    """The UB bytes below the part that the vendor's library reserves."""
    event_ids: int
    gm_padding: int
    """The bytes that aclrtMalloc adds after rounding a size up to 32."""
    l0a_layout: str
    """The order of fractals in L0A: `Zz` or `Nz`."""
    vector_pipe_in_order: bool
    """Whether the hardware itself orders one vector instruction after another."""
    scalar_reduce_sum: bool
    """Whether the count form of ReduceSum adds its repeats in sequence and stores from the scalar unit."""
