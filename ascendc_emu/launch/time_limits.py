"""Stops work that takes too long, at whatever line it has reached."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ascendc_emu.diagnostics import LimitExceeded

TIMEOUT = "limit-timeout"
_SHORTEST = 1e-3
_REPEAT = 0.5
"""Seconds until the time limit is raised again, since code that handles a Stop may have taken it for its own."""
_GUARDS = (__name__, f"{__package__}.outcome", "contextlib")


@contextmanager
def time_limit(seconds: float | None, of_processor: bool = False) -> Iterator[None]:
    """Time `of_processor` does not pass while other programs keep the machine busy."""
    if not seconds or threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return

    running = True

    def expire(_: int, frame: FrameType | None) -> None:
        """Not while the guard itself is being entered or left, when nothing would catch it."""
        if running and not (frame and frame.f_globals.get("__name__") in _GUARDS):
            raise LimitExceeded(f"still running after the time limit of {seconds:g} s", code=TIMEOUT)

    number, clock = (signal.SIGPROF, signal.ITIMER_PROF) if of_processor else (signal.SIGALRM, signal.ITIMER_REAL)
    handler = signal.signal(number, expire)
    timer = signal.setitimer(clock, max(seconds, _SHORTEST), _REPEAT)
    try:
        yield
    finally:
        running = False
        signal.setitimer(clock, *timer)  # The caller may have a time limit too.
        signal.signal(number, handler)
