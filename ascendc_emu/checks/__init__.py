"""One observer of the machine for each category of check."""

from __future__ import annotations

from collections.abc import Collection

from ascendc_emu.checks.bounds import BoundsCheck
from ascendc_emu.checks.cache import CacheCheck
from ascendc_emu.checks.clocks import ClockKeeper
from ascendc_emu.checks.counters import CounterCheck
from ascendc_emu.checks.flags import FlagCheck
from ascendc_emu.checks.matmul_flags import MatmulFlagCheck
from ascendc_emu.checks.modes import ModeCheck
from ascendc_emu.checks.nddma import NdDmaCheck
from ascendc_emu.checks.races import RaceCheck
from ascendc_emu.checks.repeats import Repeats
from ascendc_emu.checks.threads import ThreadCheck
from ascendc_emu.checks.uninit import UninitCheck
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.observer import Observer
from ascendc_emu.targets.copies import copy_rules


def observers(machine: Machine, categories: Collection[str], auto_sync: bool) -> list[Observer]:
    """In the order in which they must hear an announcement: the later ones rely on bounds and on clocks."""
    bounds, races, uninit = BoundsCheck(machine), RaceCheck(machine, auto_sync), UninitCheck(machine)
    wanted = (
        ({"bounds", "align", "queue"}, bounds),
        ({"race", "cache", "sync"}, ClockKeeper()),
        ({"race"}, races),
        ({"cache"}, CacheCheck(machine)),
        ({"uninit"}, uninit),
        ({"sync"}, FlagCheck(machine)),
        ({"sync"}, CounterCheck(machine)),
        ({"sync"}, MatmulFlagCheck(machine)),
        ({"param"}, ModeCheck(machine)),
    )
    found: list[Observer] = [check for served, check in wanted if served.intersection(categories)]
    if {bounds, races, uninit}.issubset(found) and not machine.plain:
        found.append(Repeats(machine, bounds, races, uninit))
    if "race" in categories and machine.target.simt:
        found.append(ThreadCheck(machine))
    if "cache" in categories and copy_rules(machine.target).has_nddma:
        found.append(NdDmaCheck(machine))
    return found
