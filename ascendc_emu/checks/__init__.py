"""One observer of the machine for each category of check."""

from __future__ import annotations

from collections.abc import Collection

from ascendc_emu.checks.bounds import BoundsCheck
from ascendc_emu.checks.clocks import ClockKeeper
from ascendc_emu.checks.races import RaceCheck
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.observer import Observer


def observers(machine: Machine, categories: Collection[str], auto_sync: bool) -> list[Observer]:
    found: list[Observer] = []
    if "bounds" in categories or "align" in categories:
        found.append(BoundsCheck(machine))
    if "race" in categories:
        found += [ClockKeeper(), RaceCheck(machine, auto_sync)]
    return found
