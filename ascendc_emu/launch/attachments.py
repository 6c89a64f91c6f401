"""Extra work that goes with a run, be it of a program, a kernel or an operator: traces, dumps, the debugger."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ascendc_emu.launch.execution import Execution
    from ascendc_emu.launch.outcome import Outcome
    from ascendc_emu.machine.observer import Observer


class Attachment:
    """Goes in `Options.attachments`, and serves one run."""

    def start(self, execution: Execution) -> Sequence[Observer]:
        """The machine is made and nothing has run. Give the observers to add; they hear after the checks do."""
        return ()

    def finish(self, outcome: Outcome) -> None:
        """The run has ended, in whatever way. `outcome.machine` is None if it ended before `start`."""


def finish(attachments: Sequence[Attachment], outcome: Outcome) -> None:
    for attachment in attachments:
        with outcome.guarding():
            attachment.finish(outcome)
