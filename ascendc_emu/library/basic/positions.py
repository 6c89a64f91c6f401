"""Logical positions, and the memory that each one means ("通用说明和约束")."""

from __future__ import annotations

from ascendc_emu.targets import Target

POSITIONS = (
    *("GM", "A1", "A2", "B1", "B2", "C1", "C2", "CO1", "CO2"),
    *("VECIN", "VECOUT", "VECCALC", "SPM", "TSCM", "C2PIPE2GM", "C2PIPE2LOCAL"),
)
"""In the order of TPosition."""

MEMORY_OF_POSITION = {
    **dict.fromkeys(("GM", "CO2", "SPM"), "GM"),
    **dict.fromkeys(("VECIN", "VECOUT", "VECCALC"), "UB"),
    **dict.fromkeys(("A1", "B1", "C1", "TSCM"), "L1"),
    **dict.fromkeys(("C2PIPE2GM", "C2PIPE2LOCAL"), "FB"),
    "A2": "L0A",
    "B2": "L0B",
    "CO1": "L0C",
    "C2": "BT",
}

DEFAULT_POSITION_OF_HARDWARE = ("GM", "VECCALC", "A1", "A2", "B2", "CO1", "C2", "C2PIPE2GM")
"""In the order of Hardware."""


def memory_of(target: Target, position: str) -> str:
    return target.moved_positions.get(position) or MEMORY_OF_POSITION[position]
