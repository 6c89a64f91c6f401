"""A run that has found an error goes on only for a little while: more of the same is of no use to anyone."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import LimitExceeded

if TYPE_CHECKING:
    from ascendc_emu.machine.observer import Hooks

SECONDS = 3
"""Of the processor's time, in launches that have an error. So a faulty test does not stop the sound ones after it."""
_CODE = "limit-errors"
_INSTRUCTIONS_BETWEEN_LOOKS = 16


class ErrorLimit:
    """Of one run. With a number of errors to stop at, it has no limit of time."""

    def __init__(self, most: int | None) -> None:
        self._most, self._errors, self._instructions = most, 0, 0
        self._left, self._deadline = float(SECONDS), 0.0
        self._hooks: Hooks | None = None
        """Those of the launch that is being timed."""

    def note_error(self, is_new: bool, hooks: Hooks | None) -> None:
        """`hooks` are those of the running launch."""
        self._errors += is_new
        if is_new and self._errors == self._most:
            raise LimitExceeded(f"stopped at error {self._most}, as --max-errors asks", code=_CODE)
        if self._most is None and hooks and not self._hooks:
            self._hooks, self._deadline = hooks, time.process_time() + self._left
            hooks.instruction.append(self._look)
            hooks.local_instruction.append(self._look)

    def launch_ended(self) -> None:
        if self._hooks:
            self._hooks.instruction.remove(self._look)
            self._hooks.local_instruction.remove(self._look)
            self._hooks, self._left = None, max(self._deadline - time.process_time(), 0) or SECONDS

    def _look(self, *_: object) -> None:
        self._instructions += 1
        if not self._instructions % _INSTRUCTIONS_BETWEEN_LOOKS and time.process_time() > self._deadline:
            message = f"stopped {SECONDS} s after the first error"
            raise LimitExceeded(message, code=_CODE, hint="--max-errors N goes on until there are N errors")
