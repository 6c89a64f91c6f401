"""Each chip as data."""

from ascendc_emu.targets.chips import DEFAULT_TARGET, TARGETS, find_target, lookup_target
from ascendc_emu.targets.target import Target

__all__ = ["DEFAULT_TARGET", "TARGETS", "Target", "find_target", "lookup_target"]
