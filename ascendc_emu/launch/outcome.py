"""What a run comes to, and the guard that turns every way of ending into a diagnostic."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault, LimitExceeded, Stop, UsageError
from ascendc_emu.diagnostics.reporter import EXIT_CODES, INTERRUPTED, Reporter
from ascendc_emu.files.ledger import Ledger
from ascendc_emu.launch.time_limits import TIMEOUT, time_limit
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.control import Thrown
from ascendc_emu.runtime.image import call_stack

MOST_PYTHON_FRAMES = 12_000


class Outcome:
    def __init__(self, strict: bool = False, ignored: Sequence[str] = (), files: Ledger | None = None) -> None:
        self.reporter = Reporter(strict, ignored)
        self.files = files or Ledger()
        self.summary: list[str] = []
        self.outputs: dict[str, Array] = {}
        """The arrays that a kernel or an operator wrote, by name."""
        self.written: set[str] = set()
        """The real paths of the files that a program wrote."""
        self.main_status = 0
        self.machine: Machine | None = None

    def wrote(self, path: str) -> bool:
        return os.path.realpath(path) in self.written

    @property
    def status(self) -> str:
        return self.reporter.status

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]

    def as_json(self) -> dict[str, Any]:
        return {**self.reporter.as_json(), "summary": self.summary}

    @contextmanager
    def guarding(self, timeout: float | None = None) -> Iterator[None]:
        """Whatever stops the work inside is recorded at the C++ line that was running.

        Only KeyboardInterrupt goes on to the caller, for whom `interrupted_outcome` has what was recorded.
        """
        frames = sys.getrecursionlimit()
        sys.setrecursionlimit(max(frames, MOST_PYTHON_FRAMES))
        try:
            with np.errstate(all="ignore"), time_limit(timeout):
                yield
        except KeyboardInterrupt as interrupt:
            if vars(interrupt).setdefault("outcome", self) is self and not self.reporter.has(INTERRUPTED):
                self._record(interrupt)
            raise
        except Exception as error:
            self._record(error)
        finally:
            sys.setrecursionlimit(frames)

    def _record(self, error: BaseException) -> None:
        import traceback

        if os.environ.get("ASCEMU_TRACEBACK"):
            traceback.print_exc(limit=-40)
        frames = list(traceback.walk_tb(error.__traceback__))
        diagnostic = _as_stop(error).diagnostic
        diagnostic.stack = call_stack(frames)[::-1][:64]
        if diagnostic.stack and not diagnostic.location.in_user_code:
            diagnostic.location = diagnostic.stack[0].location
        if self.machine and not self.machine.on_host:
            diagnostic.block, diagnostic.core = self.machine.core.index, self.machine.core.kind
        if diagnostic.code in (INTERRUPTED, TIMEOUT):
            from ascendc_emu.launch import whereabouts

            whereabouts.explain(diagnostic, frames, self.machine)
        if diagnostic.category == "internal":
            diagnostic.hint = "this is a bug in ascemu; ASCEMU_TRACEBACK=1 shows where"
        self.reporter.add(diagnostic)


def interrupted_outcome(interrupt: KeyboardInterrupt) -> Outcome:
    """That of the innermost guard that the interrupt has passed."""
    with suppress(KeyboardInterrupt), Outcome().guarding():
        raise interrupt
    found: Outcome = vars(interrupt)["outcome"]
    return found


def _as_stop(error: BaseException) -> Stop:
    if isinstance(error, Stop):
        return error
    if isinstance(error, KeyboardInterrupt):
        return Fault("interrupted", code=INTERRUPTED)
    if isinstance(error, Thrown):
        return Fault(f"an exception of type {error.type.name} was not caught", code="assert-terminate")
    if isinstance(error, RecursionError):
        return LimitExceeded(f"calls nest more than {MOST_PYTHON_FRAMES} deep")
    if isinstance(error, MemoryError):
        return LimitExceeded("out of memory")
    if isinstance(error, OSError):
        return UsageError(str(error))
    return Stop(f"ascemu failed here: {error!r}")
