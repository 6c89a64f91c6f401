"""The chips. Sizes are from the vendor's architecture pages, "NPU架构版本2201" and "NPU架构版本3510"."""

from __future__ import annotations

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.targets.target import Target

KIB = 1024

ASCEND910B = Target(
    name="ascend910b",
    arch=2201,
    macros={"__CCE_AICORE__": "220"},
    cube_cores=24,
    vector_cores=48,
    memory_sizes={
        "UB": 192 * KIB,
        "L1": 512 * KIB,
        "L0A": 64 * KIB,
        "L0B": 64 * KIB,
        "L0C": 128 * KIB,
        "BT": KIB,
        "FB": 2 * KIB,
    },
    usable_ub=184 * KIB,
    event_ids=8,
    gm_padding=32,
    l0a_layout="Zz",
    vector_pipe_in_order=False,
    scalar_reduce_sum=True,
)

ASCEND950 = Target(
    name="ascend950",
    arch=3510,
    macros={"__CCE_AICORE__": "310"},
    cube_cores=32,
    vector_cores=64,
    memory_sizes={
        "UB": 256 * KIB,
        "L1": 512 * KIB,
        "L0A": 64 * KIB,
        "L0B": 64 * KIB,
        "L0C": 256 * KIB,
        "BT": 4 * KIB,
        "FB": 4 * KIB,
    },
    usable_ub=248 * KIB,
    event_ids=8,
    gm_padding=0,
    l0a_layout="Nz",
    vector_pipe_in_order=True,
    scalar_reduce_sum=False,
)

DEFAULT_TARGET = ASCEND910B

# The first target of an architecture is what its bare number means.
TARGETS = (ASCEND910B, ASCEND910B._replace(name="ascend910b1"), ASCEND950)


def find_target(name: str) -> Target:
    wanted = name.strip().lower().removeprefix("dav-").removeprefix("dav_")
    for target in TARGETS:
        if wanted in (target.name, str(target.arch)):
            return target
    known = sorted({str(target.arch) for target in TARGETS}) + [target.name for target in TARGETS]
    raise UsageError(f"unknown target '{name}'", hint=f"the targets are {', '.join(known)}")
