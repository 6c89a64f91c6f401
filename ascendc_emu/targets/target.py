"""What differs between chips. Code asks a field here; it never compares `arch` with a number."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Target(NamedTuple):
    name: str
    """The name that `--soc` takes."""
    family: str
    """The name that an operator's `AddConfig` takes: models of a family differ only in their cores."""
    arch: int
    """The value of `__NPU_ARCH__`."""
    macros: Mapping[str, str]
    """What the compiler defines in device code, besides `__NPU_ARCH__`."""
    cube_cores: int
    vector_cores: int
    split_cores: bool
    """Whether cube and vector cores are apart. If not, one core has both units, and the two counts are the same."""
    memory_sizes: Mapping[str, int]
    """Physical bytes of each local memory: UB, L1, L0A, L0B, L0C, BT (bias table), FB (Fixpipe buffer) and on 3510 SSBUF."""
    usable_ub: int
    """The UB bytes below the part that the vendor's library reserves."""
    stack_end: int
    """Where the UB that PopStackBuffer gives ends."""
    tiling_sizes: Mapping[str, int]
    """The sizes that PlatformAscendC reports, where they are not in `memory_sizes` or differ from it."""
    system_workspace: int
    """The bytes at the start of an operator's workspace that belong to the vendor's library."""
    event_ids: int
    gm_padding: int
    """The bytes that aclrtMalloc adds after rounding a size up to 32."""
    l0a_layout: str
    """The order of fractals in L0A: `Zz` or `Nz`."""
    vector_pipe_in_order: bool
    """Whether the hardware itself orders one vector instruction after another."""
    register_vectors: bool
    """Whether there are vector registers, on which the vendor builds its vector and high-level functions."""
    simt: bool
    """Whether a vector core can run threads."""
    init_resets_control: bool
    """Whether InitSocState also resets the control register, and sets the dequantisation scale to 1."""
    scalar_half_arithmetic: bool
    """Whether the compiler takes scalar arithmetic on half and bfloat16_t."""
    kernel_stack: int
    """The bytes of a kernel's stack."""
    scalar_conversions: bool
    """Whether device code may use double, and convert between floats and unsigned integers."""
    moved_positions: Mapping[str, str] = {}
    """The positions that mean another memory than on the 910B."""
    has_fixpipe: bool = True
    """If not, the vector unit empties L0C into the UB, and turns ND into NZ on the way to L1."""
    flags_to_one_vector: bool = False
    """Whether a cube core can raise a flag on one of its vector cores alone, as Matmul's answers then do."""
    shares_host_memory: bool = False
    """Whether the chip may be its own host, whose pointers then reach the same memory."""

    @property
    def soc_name(self) -> str:
        """As the runtime spells it."""
        return "Ascend" + self.name.removeprefix("ascend").upper()
