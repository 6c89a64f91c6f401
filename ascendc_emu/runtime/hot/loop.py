"""Decides when a loop's passes are worth handing over. It counts passes, and not time, so that a run is repeatable.

Work is measured in lines of the loop's LLVM text, of which the ordinary text does about thirty in a microsecond.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.ufuncs import has_llvm
from ascendc_emu.runtime.hot.layout import LEFT

if TYPE_CHECKING:
    from ascendc_emu.runtime.hot.calls import Runner

HOT = 2_000_000
"""About as much as loading LLVM and compiling a loop cost."""
WORTH_A_CALL = 2000
_NEVER = sys.maxsize


class HotLoop:
    """The ordinary text calls it after `wait` passes, and goes on with the wait and the variables that it gives back."""

    def __init__(
        self, machine: Machine, weight: int, changed: list[int], details: Callable[[], tuple[Any, ...]]
    ) -> None:
        """`weight` is the work of a pass. `changed` are the places, among the variables, of those that it assigns."""
        self._machine, self._weight, self._changed, self._details = machine, weight, changed, details
        self._runner: Runner | None = None
        self._heat = self._heat_of_core = 0
        self._core: object = None
        self.wait = -(-WORTH_A_CALL // weight)

    def _compile(self) -> None:
        if has_llvm():
            from ascendc_emu.runtime.hot.calls import Details, Runner

            self._runner = Runner(self._machine, Details(*self._details()), self._changed)
        else:
            self.wait = _NEVER

    def __call__(self, passes_left: int, *given: Any) -> list[Any]:
        """`passes_left` is 0 where it is not known."""
        variables = list(given)
        if self._runner is None:
            core, work = self._machine.core, self.wait * self._weight
            self._heat += work
            self._core, self._heat_of_core = core, work + self._heat_of_core * (core is self._core)
            ahead = passes_left * self._weight if type(passes_left) is int else 0
            # Each block of a launch probably does as much as this one.
            if max(self._heat, (self._heat_of_core + ahead) * (core.launch.blocks if core else 1)) >= HOT:
                self._compile()
        if self._runner:
            status, gain = self._runner.run(variables, self._weight)
            if gain >= WORTH_A_CALL:
                self.wait = 1 if status == LEFT else max(self.wait // 2, 1)
            else:
                self.wait *= 2
        return [self.wait, *[variables[at] for at in self._changed]]
