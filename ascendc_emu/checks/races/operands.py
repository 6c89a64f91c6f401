"""Hazards within one instruction: a destination that partly overlaps a source, and unit flags that are not raised."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import COPY, FIX, Instruction

_REPEAT = 256
"""The bytes that the vector unit reads before it writes any."""
_FLIPS = 3


class _UnitFlags:
    full = 0
    """The data blocks of L0C that an Mmad has marked as ready."""


class OperandRules:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def check_overlap(self, instruction: Instruction, target: Footprint, source: Footprint) -> None:
        """Operands may coincide, and a repeat may overwrite what an earlier one has read ("通用说明和约束")."""
        if source.memory is not target.memory or source.shape != target.shape or source.offsets is not None:
            return
        if source.strides != target.strides or source.dtype.itemsize > target.dtype.itemsize:
            return
        lead, widens = target.start - source.start, source.dtype.itemsize < target.dtype.itemsize
        several = target.byte_count > _REPEAT
        if widens:
            harms = several and target.stop - _REPEAT > source.stop - _REPEAT * source.byte_count // target.byte_count
            broken = harms
        else:
            harms = lead > 0 and several
            broken = lead > 0 or (-_REPEAT < lead < 0 and instruction.flow != COPY)  # Released code shifts data down.
        if broken and (shared := target.overlap(source)):
            effect = "a later repeat reads what an earlier one wrote" if harms else "the result is not defined"
            self._machine.report(
                "error" if harms else "warning",
                "race-operand-overlap",
                f"the destination of {instruction.name} partly overlaps a source, in bytes {shared[0]}..{shared[1]} "
                f"of {target.memory.kind} ({target.buffer.label}): {effect}",
                hint="write the result to another buffer; operands must coincide exactly or not at all",
            )

    def report_self_overlap(self, instruction: Instruction, target: Footprint) -> None:
        """The pages of Fixpipe, DN to NZ and the loop mode leave the order open. Bursts are seen to go in order."""
        if not instruction.atomic:
            self._machine.report(
                "warning",
                "race-operand-overlap",
                f"{instruction.name} writes some bytes of {target.buffer.label} more than once, in no promised order",
                hint="make each stride of the destination at least as long as what it steps over",
            )

    def check_unit_flags(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        """Mmad raises the flags of what it writes, and Fixpipe waits for them ("Mmad计算关键特性说明/UnitFlag")."""
        flags, blocks = core.registers(_UnitFlags), 0
        for footprint in reads if instruction.pipe == FIX else writes:
            blocks |= footprint.block_mask() if footprint.memory.kind == "L0C" else 0
        if instruction.pipe == FIX and blocks and not blocks & flags.full:
            self._machine.report(
                "error",
                "sync-unit-flag",
                f"{instruction.name} waits for ever for the unit flags of L0C, which no Mmad before it has raised",
                hint="give the last Mmad into this tile unitFlag = 3, and the ones before it 2",
            )
        if instruction.unit_flag == _FLIPS:
            flags.full = flags.full & ~blocks if instruction.pipe == FIX else flags.full | blocks

    @staticmethod
    def clear_unit_flags(core: Core) -> None:
        core.registers(_UnitFlags).full = 0
