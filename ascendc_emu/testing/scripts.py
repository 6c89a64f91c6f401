"""The user's own Python: reference functions, and scripts such as `gen_data.py` and `verify_result.py`."""

from __future__ import annotations

import contextlib
import inspect
import io
import os
import runpy
import shlex
import subprocess
import sys
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

from ascendc_emu.diagnostics import NOWHERE, LimitExceeded, Location, UsageError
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
        done = subprocess.run(
            [sys.executable, "-B", path, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=timeout or None,
        )
    except subprocess.TimeoutExpired:
        raise LimitExceeded(f"{script} is still running after {timeout:g} s", code="limit-timeout") from None
    return done.returncode, decode(done.stdout).strip()


def call_reference(reference: str, folder: str, available: Mapping[str, Any]) -> Any:
    """Call `FILE:FUNCTION` with those of the available values that it has parameters for."""
    file, _, name = reference.rpartition(":")
    if not file or not name.isidentifier():
        raise UsageError(f"'expect.reference' takes FILE.py:FUNCTION, not {reference!r}")
    path = os.path.normpath(os.path.join(folder, file))
    if not os.path.isfile(path):
        raise UsageError(f"'expect.reference': {path} does not exist")
    with _users_code(path):
        function = runpy.run_path(path).get(name)
        if not callable(function):
            raise UsageError(f"{file} defines no function '{name}'")
        parameters = inspect.signature(function).parameters.values()
        for each in parameters:
            required = each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
            if required and each.name not in available:
                message = f"{reference} takes '{each.name}', which the case does not have"
                raise UsageError(message, hint=f"it may take {', '.join(available) or 'nothing'}")
        takes_all = any(each.kind == each.VAR_KEYWORD for each in parameters)
        names = {each.name for each in parameters}
        return function(**{key: value for key, value in available.items() if takes_all or key in names})


@contextlib.contextmanager
def _users_code(path: str) -> Iterator[None]:
    """It may import its neighbours, which are forgotten afterwards: other folders have files of the same names."""
    folder, known = os.path.dirname(path), set(sys.modules)
    sys.path.insert(0, folder)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            yield
    except UsageError:
        raise
    except (Exception, SystemExit) as error:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
        where = Location(path, lines[-1], 1) if lines else NOWHERE
        raise UsageError(f"the reference raised {type(error).__name__}: {error}", where) from None
    finally:
        sys.path.remove(folder)
        for name in set(sys.modules) - known:
            if os.path.dirname(getattr(sys.modules[name], "__file__", None) or "") == folder:
                del sys.modules[name]
