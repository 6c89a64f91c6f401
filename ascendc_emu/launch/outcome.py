"""What a run comes to, and the guard that turns every way of ending into a diagnostic."""

from __future__ import annotations

import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault, LimitExceeded, Stop
from ascendc_emu.diagnostics.reporter import EXIT_CODES, Reporter
from ascendc_emu.machine.device import Machine
from ascendc_emu.runtime.control import Thrown
from ascendc_emu.runtime.image import call_stack

MOST_PYTHON_FRAMES = 12_000


class Outcome:
    def __init__(self, strict: bool) -> None:
        self.reporter = Reporter(strict)
        self.summary: list[str] = []
        self.outputs: dict[str, Any] = {}
        """The arrays that a kernel or an operator wrote, by name."""
        self.machine: Machine | None = None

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
        """Whatever stops the work inside is recorded at the C++ line that was running."""
        frames = sys.getrecursionlimit()
        sys.setrecursionlimit(max(frames, MOST_PYTHON_FRAMES))
        try:
            with _time_limit(timeout), np.errstate(all="ignore"):
                yield
        except Exception as error:
            if os.environ.get("ASCEMU_TRACEBACK"):
                traceback.print_exc(limit=-40)
            self._record(error)
        finally:
            sys.setrecursionlimit(frames)

    def _record(self, error: Exception) -> None:
        diagnostic = _as_stop(error).diagnostic
        diagnostic.stack = call_stack(traceback.walk_tb(error.__traceback__))[::-1][:64]
        if diagnostic.stack and not diagnostic.location.in_user_code:
            diagnostic.location = diagnostic.stack[0].location
        if self.machine and not self.machine.on_host:
            diagnostic.block, diagnostic.core = self.machine.core.index, self.machine.core.kind
        if diagnostic.category == "internal":
            diagnostic.hint = "this is a bug in ascemu; ASCEMU_TRACEBACK=1 shows where"
        self.reporter.add(diagnostic)


def _as_stop(error: Exception) -> Stop:
    if isinstance(error, Stop):
        return error
    if isinstance(error, Thrown):
        return Fault(f"an exception of type {error.type.name} was not caught", code="assert-terminate")
    if isinstance(error, RecursionError):
        return LimitExceeded(f"calls nest more than {MOST_PYTHON_FRAMES} deep")
    if isinstance(error, MemoryError):
        return LimitExceeded("out of memory")
    innermost = traceback.extract_tb(error.__traceback__)[-1]
    if isinstance(error, ZeroDivisionError) and innermost.filename.endswith(("<generated>", "arithmetic.py")):
        return Fault("integer division by zero", code="param-division-by-zero")
    return Stop(f"ascemu failed here: {error!r}")


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    if not seconds or threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return

    def expire(*_: object) -> None:
        raise LimitExceeded(f"still running after the time limit of {seconds:g} s", code="limit-timeout")

    previous = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
