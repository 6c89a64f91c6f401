"""The chips. Sizes are from the vendor's architecture pages, "NPU架构版本2201" and "NPU架构版本3510".

Those of the older chips are from "通用说明和约束". Their other fields are taken to be as on the 910B. The pages
give only the part of the Fixpipe buffer that holds scales; its whole size is what CATLASS reserves.
"""

from __future__ import annotations

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.targets.target import Target

KIB = 1024
MIB = 1024 * KIB

ASCEND910B = Target(
    name="ascend910b",
    family="ascend910b",
    arch=2201,
    macros={"__CCE_AICORE__": "220"},
    cube_cores=24,
    vector_cores=48,
    split_cores=True,
    memory_sizes={
        "UB": 192 * KIB,
        "L1": 512 * KIB,
        "L0A": 64 * KIB,
        "L0B": 64 * KIB,
        "L0C": 128 * KIB,
        "BT": KIB,
        "FB": 7 * KIB,
    },
    usable_ub=184 * KIB,
    stack_end=192 * KIB - 128,
    tiling_sizes={"UB": 192 * KIB - 256, "L1": 512 * KIB - 256, "FB": 2 * KIB, "L2": 192 * MIB, "HBM": 64 << 30},
    system_workspace=16 * MIB,
    event_ids=8,
    gm_padding=32,
    l0a_layout="Zz",
    vector_pipe_in_order=False,
    register_vectors=False,
    simt=False,
    init_resets_control=False,
    scalar_half_arithmetic=False,
    kernel_stack=32 * KIB,
    scalar_conversions=False,
)

ASCEND950 = Target(
    name="ascend950",
    family="ascend950",
    arch=3510,
    macros={"__CCE_AICORE__": "310"},
    cube_cores=32,
    vector_cores=64,
    split_cores=True,
    memory_sizes={
        "UB": 256 * KIB,
        "L1": 512 * KIB,
        "L0A": 64 * KIB,
        "L0B": 64 * KIB,
        "L0C": 256 * KIB,
        "BT": 4 * KIB,
        "FB": 16 * KIB,
        "SSBUF": 3 * KIB,
    },
    usable_ub=248 * KIB,
    stack_end=248 * KIB,
    tiling_sizes={"UB": 248 * KIB, "FB": 4 * KIB, "L2": 128 * MIB, "HBM": 128 << 30},
    system_workspace=16 * MIB,
    event_ids=8,
    gm_padding=0,
    l0a_layout="Nz",
    vector_pipe_in_order=True,
    register_vectors=True,
    simt=True,
    flags_to_one_vector=True,
    init_resets_control=True,
    scalar_half_arithmetic=True,
    kernel_stack=32 * KIB,
    scalar_conversions=True,
)

ASCEND310P = ASCEND910B._replace(
    name="ascend310p",
    family="ascend310p",
    arch=2002,
    macros={"__CCE_AICORE__": "200", "__DAV_M200__": "1"},
    cube_cores=8,
    vector_cores=8,
    split_cores=False,
    memory_sizes={**ASCEND910B.memory_sizes, "UB": 256 * KIB, "L1": MIB, "L0C": 256 * KIB},
    usable_ub=248 * KIB,
    stack_end=256 * KIB,
    tiling_sizes={"L2": 16 * MIB, "HBM": 24 << 30},
    system_workspace=2 * MIB,
    scalar_half_arithmetic=True,
    moved_positions={"C1": "UB", "C2": "L0C", "CO2": "UB"},
    has_fixpipe=False,
)

ASCEND310B = ASCEND310P._replace(
    name="ascend310b",
    family="ascend310b",
    arch=3002,
    macros={"__CCE_AICORE__": "300", "__DAV_M300__": "1"},
    cube_cores=1,
    vector_cores=1,
    memory_sizes={**ASCEND910B.memory_sizes, "UB": 256 * KIB, "L1": MIB},
    stack_end=248 * KIB,
    tiling_sizes={"UB": 248 * KIB, "L2": 4 * MIB, "HBM": 12 << 30},
    moved_positions={"CO2": "UB"},
    has_fixpipe=True,
    shares_host_memory=True,
)

ASCEND910 = ASCEND310P._replace(
    name="ascend910",
    family="ascend910",
    arch=1001,
    macros={"__CCE_AICORE__": "100", "__DAV_C100__": "1"},
    cube_cores=32,
    vector_cores=32,
    tiling_sizes={"L2": 32 * MIB, "HBM": 32 << 30},
    event_ids=4,
)

ASCEND910_93 = ASCEND910B._replace(name="ascend910_93", family="ascend910_93")

DEFAULT_TARGET = ASCEND910B


def _models(family: Target, cores: int, *suffixes: str) -> list[Target]:
    vectors = cores * family.vector_cores // family.cube_cores
    return [family._replace(name=family.name + each, cube_cores=cores, vector_cores=vectors) for each in suffixes]


# The first target of an architecture is what its bare number means.
TARGETS = (
    ASCEND910B,
    *_models(ASCEND910B, 24, "1", "2", "2c"),
    *_models(ASCEND910B, 20, "3", "4", "4-1"),
    ASCEND910_93,
    *_models(ASCEND910_93, 24, "81", "82", "91", "92"),
    *_models(ASCEND910_93, 20, "62", "72"),
    ASCEND950,
    *_models(ASCEND950, 32, "pr", "dt", "pr_9599"),
    ASCEND310B,
    *_models(ASCEND310B, 1, "1", "2", "3", "4"),
    ASCEND310P,
    *_models(ASCEND310P, 8, "1", "3"),
    ASCEND910,
    *_models(ASCEND910, 32, "a"),
)
_FORMER_NAMES = {"ascend910_95": "ascend950"}


def lookup_target(name: str) -> Target | None:
    wanted = name.strip().lower().removeprefix("dav-").removeprefix("dav_")
    wanted = _FORMER_NAMES.get(wanted, wanted)
    return next((target for target in TARGETS if wanted in (target.name, str(target.arch))), None)


def find_target(name: str) -> Target:
    if target := lookup_target(name):
        return target
    known = sorted({str(target.arch) for target in TARGETS}) + [target.name for target in TARGETS]
    raise UsageError(f"unknown target '{name}'", hint=f"the targets are {', '.join(known)}")
