"""Runs cases in several processes. At Ctrl-C, each that is running says where it was, and no other starts."""

from __future__ import annotations

import contextlib
import io
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait

from ascendc_emu.testing.cases import Case
from ascendc_emu.testing.runner import Verdict, crashed, run_interruptibly

_PATIENCE = 0.2
"""Seconds between two calls of `waiting`."""

_Answer = tuple[Verdict | None, str]
"""With what the case wrote to standard error, which only the parent can keep apart from other text."""


class _Worker:
    """The state of a worker process. It may get one interrupt from the terminal, and another from its parent."""

    running = interrupted = False

    @classmethod
    def start(cls) -> None:
        signal.signal(signal.SIGINT, cls._interrupt)

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        first, cls.interrupted = not cls.interrupted, True
        if first and cls.running:
            raise KeyboardInterrupt

    @classmethod
    def run(cls, case: Case, update: bool) -> _Answer:
        cls.running = True
        try:
            with contextlib.redirect_stderr(io.StringIO()) as errors:
                return None if cls.interrupted else run_interruptibly(case, update), errors.getvalue()
        finally:
            cls.running = False


def run_cases(cases: Sequence[Case], jobs: int, update: bool, waiting: Callable[[Case], None]) -> Iterator[Verdict]:
    pool = ProcessPoolExecutor(min(jobs, len(cases)), initializer=_Worker.start)
    pending: dict[Future[_Answer], Case] = {}
    try:
        pending = {pool.submit(_Worker.run, case, update): case for case in cases}
        for future, case in list(pending.items()):
            while not future.done():
                waiting(case)
                wait([future], _PATIENCE)
            yield from _verdict(future, pending.pop(future))
    except KeyboardInterrupt:
        _stop(pool)
        for future, case in pending.items():
            if not future.cancelled() and not isinstance(future.exception(), BrokenExecutor):
                yield from _verdict(future, case)
        raise
    finally:
        if pending:
            _stop(pool)
        pool.shutdown()


def _verdict(future: Future[_Answer], case: Case) -> Iterator[Verdict]:
    try:
        verdict, errors = future.result()
        sys.stderr.write(errors)
        yield from filter(None, [verdict])
    except BrokenExecutor:
        yield crashed(case, "a worker process died, perhaps for lack of memory; try a lower -j")


def _stop(pool: ProcessPoolExecutor) -> None:
    for child in multiprocessing.active_children():
        if child.pid:
            with contextlib.suppress(OSError):
                os.kill(child.pid, signal.SIGINT)
    pool.shutdown(cancel_futures=True)
