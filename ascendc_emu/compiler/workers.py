"""Shares of one job, done side by side in copies of this process."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Share = TypeVar("Share")
Result = TypeVar("Result")

MOST_WORKERS = 4
"""Each may take several hundred MiB."""


def idle_cores() -> int:
    """How many processes are worth having, this one included."""
    if not hasattr(os, "fork") or threading.active_count() > 1 or multiprocessing.current_process().daemon:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(MOST_WORKERS, cores, (os.cpu_count() or 1) + 1 - int(os.getloadavg()[0])))


def is_orphan() -> bool:
    """Whether this is a worker whose parent has been killed."""
    parent = multiprocessing.parent_process()
    return multiprocessing.current_process().name == __name__ and parent is not None and os.getppid() != parent.pid


def _work(work: Callable[[Share], Result], share: Share, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(Exception):  # The parent then does this share itself, and meets the same error.
        results.send(work(share))


def each_result(work: Callable[[Share], Result], shares: Sequence[Share]) -> Generator[Result, None, None]:
    """In order. The first share is done here. Closing the generator ends the workers."""
    context = multiprocessing.get_context("fork")
    workers, pipes = [], {}
    try:
        for at, share in enumerate(shares[1:], 1):
            with suppress(OSError):
                receiving, sending = context.Pipe(duplex=False)
                with sending:
                    worker = context.Process(target=_work, args=(work, share, sending), name=__name__, daemon=True)
                    worker.start()
                workers.append(worker)
                pipes[at] = receiving
        for at, share in enumerate(shares):
            received = []
            with suppress(EOFError, OSError):
                received += [pipes[at].recv()] if at in pipes else []
            yield received[0] if received else work(share)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
        for pipe in pipes.values():
            pipe.close()
