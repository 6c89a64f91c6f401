"""`run` and `check`: decides what the paths hold, and hands it to whatever runs that."""

from __future__ import annotations

from typing import BinaryIO

from ascendc_emu.compiler.program import Request
from ascendc_emu.launch import build_headers, kernel, program
from ascendc_emu.launch.execution import Execution, compile_request
from ascendc_emu.launch.operator import project
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.requests import basic_request


def bound(options: Options) -> tuple[Request, kernel.Bindings]:
    request, bindings = kernel.with_bindings(basic_request(options), options)
    return kernel.with_key(build_headers.supplied(request), options.tiling_key), bindings


def run(options: Options, stdout: BinaryIO) -> Outcome:
    outcome = Outcome(options.strict)
    with outcome.guarding(options.timeout):
        if found := project.find(options.paths, options.target):
            from ascendc_emu.launch.operator import commands

            commands.run(found, options, outcome, stdout)
            return outcome
        request, bindings = bound(options)
        compiled = kernel.compile_bound(request, outcome)
        if compiled and "main" in compiled.exports:
            program.run(Execution(compiled, request.target, options, outcome, stdout))
        elif compiled:
            kernel.run(compiled, request.target, bindings, options, outcome, stdout)
    return outcome


def check(options: Options) -> Outcome:
    outcome = Outcome(options.strict)
    with outcome.guarding(options.timeout):
        if found := project.find(options.paths, options.target):
            from ascendc_emu.launch.operator import commands

            commands.check(found, options, outcome)
        elif compiled := compile_request(bound(options)[0], outcome):
            outcome.reporter.extend(compiled.unsupported)
    return outcome


def request_of(options: Options, outcome: Outcome, host: bool) -> Request:
    """What `transpile` compiles. Of an operator that is its kernel, or with `host` its host files."""
    if found := project.find(options.paths, options.target):
        from ascendc_emu.launch.operator import commands

        return commands.request(found, options, outcome, host)
    return bound(options)[0]
