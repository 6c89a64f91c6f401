"""Runs a script that imports `mskpp`, and turns what stops it into a diagnostic at its line."""

from __future__ import annotations

import os
import runpy
import sys
import traceback
from collections.abc import Sequence

from ascendc_emu import mskpp
from ascendc_emu.diagnostics import NOWHERE, CompileError, Fault, Location, Note, Stop, UsageError
from ascendc_emu.mskpp.recording import PACKAGE

_MODULES = ("mskpp", "mskpp.apis", "mskpp.core")


def run_script(path: str, arguments: Sequence[str]) -> SystemExit | None:
    """The script takes over this process's `sys.argv` and `sys.path`, as it would under `python`.

    Gives what it raised to exit with a failure.
    """
    if not os.path.isfile(path):
        raise UsageError(f"{path} is not a file")
    sys.modules.update(dict.fromkeys(_MODULES, mskpp))
    sys.argv = [path, *arguments]
    path = os.path.abspath(path)
    sys.path.insert(0, os.path.dirname(path))
    try:
        runpy.run_path(path, run_name="__main__")
    except Stop:
        raise
    except SyntaxError as error:
        location = Location(error.filename or path, error.lineno or 1, error.offset or 1)
        raise CompileError(error.msg, location, code="compile-syntax") from error
    except SystemExit as error:
        return error if error.code else None
    except Exception as error:
        raise _fault(error, os.path.dirname(path)) from error
    return None


def _fault(error: Exception, folder: str) -> Fault:
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if each.filename.startswith(folder) and not each.filename.startswith(PACKAGE)]
    places = [Location(each.filename, each.lineno or 1, 1) for each in reversed(own)] or [NOWHERE]
    callers = [Note(place, "called from here") for place in places[1:8]]
    if frames[-1].filename.startswith(PACKAGE):
        return Fault(str(error), places[0], code="param-range", related=callers)
    return Fault(f"{type(error).__name__}: {error}", places[0], code="assert-terminate", related=callers)
