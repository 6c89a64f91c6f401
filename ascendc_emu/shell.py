"""Runs a command of the user's, so that nothing it started outlives Ctrl-C or a time limit."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence


def run(
    command: str | Sequence[str], environment: Mapping[str, str] | None = None, timeout: float | None = None
) -> tuple[int, bytes]:
    """Its exit status and all that it printed. A string goes to the shell."""
    with subprocess.Popen(
        command,
        shell=isinstance(command, str),
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            printed, _ = process.communicate(timeout=timeout)
        except BaseException:
            process.kill()
            with contextlib.suppress(OSError, AttributeError):  # They may have ended, and Windows has no groups.
                os.killpg(process.pid, signal.SIGKILL)
            raise
    return process.returncode, printed
