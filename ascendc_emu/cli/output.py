"""Shows an outcome on standard error, and writes the report."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from typing import NoReturn

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.render import print_diagnostic
from ascendc_emu.launch.outcome import Outcome


def write_report(outcome: Outcome, path: str) -> None:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "w", encoding="ascii") as file:
            file.write(json.dumps(outcome.as_json(), indent=1) + "\n")
    except OSError as error:
        outcome.reporter.add(UsageError(f"cannot write {path}: {error.strerror}").diagnostic)


def finish(outcome: Outcome, report: str | None, verbose: bool) -> NoReturn:
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    if report:
        write_report(outcome, report)
    diagnostics = outcome.reporter.diagnostics
    for diagnostic in diagnostics:
        if verbose or diagnostic.severity != "note":
            print_diagnostic(diagnostic, sys.stderr)
    counts = [(sum(each.severity == kind for each in diagnostics), kind) for kind in ("error", "warning")]
    totals = "".join(f", {count} {kind}{'s' * (count > 1)}" for count, kind in counts if count)
    for line in [*outcome.summary, outcome.status + totals]:
        print(f"ascemu: {line}", file=sys.stderr)
    sys.exit(outcome.exit_code)
