"""Races: two accesses to one byte, at least one a write, that no flag, barrier or signal orders.

`trails` remembers the accesses to local memories and `log` those to GM. Both hand the unordered pairs that they find
to `verdicts`, which knows what the compiler and the hardware order by themselves.
"""

from ascendc_emu.checks.races.check import RaceCheck

__all__ = ["RaceCheck"]
