"""`run` and `check`: decides what the paths hold, and hands it to whatever runs that."""

from __future__ import annotations

from typing import BinaryIO

from ascendc_emu.launch import kernel, program
from ascendc_emu.launch.execution import compile_request
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.requests import basic_request


def run(options: Options, stdout: BinaryIO) -> Outcome:
    outcome = Outcome(options.strict)
    with outcome.guarding(options.timeout):
        request, bindings = kernel.with_bindings(basic_request(options), options)
        compiled = kernel.compile_bound(request, outcome)
        if compiled and "main" in compiled.exports:
            program.run(compiled, request.target, options, outcome, stdout)
        elif compiled:
            kernel.run(compiled, request.target, bindings, options, outcome, stdout)
    return outcome


def check(options: Options) -> Outcome:
    outcome = Outcome(options.strict)
    with outcome.guarding(options.timeout):
        request, _ = kernel.with_bindings(basic_request(options), options)
        if compiled := compile_request(request, outcome):
            outcome.reporter.extend(compiled.unsupported)
    return outcome
