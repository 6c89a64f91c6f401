"""Runs the compiler on behalf of an outcome."""

from __future__ import annotations

import io
from collections.abc import Callable, Collection, Sequence

from ascendc_emu.compiler.program import Program, Request, check_kernels, compile_program
from ascendc_emu.diagnostics import Stop
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.session import Session
from ascendc_emu.targets import Target


def constant_linker(target: Target) -> Callable[[], object]:
    return lambda: Session(target, Reporter(), io.BytesIO())


def compiled(request: Request, outcome: Outcome) -> Program:
    """The caller reports its diagnostics."""
    program = compile_program(request, constant_linker(request.target))
    outcome.files.reads(program.files)
    return program


def require(request: Request, outcome: Outcome, tolerated: Collection[str] = ()) -> Program:
    """Record the compiler's findings. An error ends the run, unless its code is `tolerated`."""
    return _recorded(compiled(request, outcome), outcome, tolerated)


def check(requests: Sequence[Request], outcome: Outcome) -> None:
    """Record all that these builds of one kernel file give, without making their code."""
    if requests:
        program = check_kernels(requests, constant_linker(requests[0].target))
        outcome.files.reads(program.files)
        outcome.reporter.extend(_recorded(program, outcome).unsupported)


def _recorded(program: Program, outcome: Outcome, tolerated: Collection[str] = ()) -> Program:
    found = [each for each in program.diagnostics if each.code not in tolerated]
    outcome.reporter.extend(found)
    if any(each.severity == "error" for each in found):
        stop = Stop("")
        stop.diagnostic = next(each for each in outcome.reporter.diagnostics if each.severity == "error")
        raise stop
    return program
