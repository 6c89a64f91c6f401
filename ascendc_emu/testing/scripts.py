"""The user's own Python: scripts such as `gen_data.py` and `verify_result.py`."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys

from ascendc_emu import shell
from ascendc_emu.diagnostics import LimitExceeded, UsageError
from ascendc_emu.diagnostics.source_text import decode


def run_script(key: str, command: str, folder: str, timeout: float) -> tuple[int, str]:
    """The exit status and the output of `SCRIPT ARGUMENTS`, which runs in the current folder."""
    try:
        script, *arguments = shlex.split(command)
    except ValueError:
        raise UsageError(f"'{key}' takes a Python script and its arguments, not {command!r}") from None
    path = os.path.join(folder, script)
    if not os.path.isfile(path):
        raise UsageError(f"'{key}': {path} does not exist", hint="name the Python script first, with no 'python'")
    try:
        status, printed = shell.run([sys.executable, "-B", path, *arguments], timeout=timeout or None)
    except subprocess.TimeoutExpired:
        raise LimitExceeded(f"{script} is still running after {timeout:g} s", code="limit-timeout") from None
    return status, decode(printed).strip()
