"""`ascemu run`."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Iterator
from typing import Any

import click

from ascendc_emu.cli.options import ReportingCommand, conclude, run_options, source_options
from ascendc_emu.launch import attachments
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.run import run


def _attachments(values: dict[str, Any]) -> Iterator[attachments.Attachment]:
    """Each is imported only when it is asked for."""
    if values["dump"]:
        from ascendc_emu.debugger.dumps import DumpFiles

        yield DumpFiles(values["dump"])
    if values["debug"]:
        from ascendc_emu.debugger.commands import Commands
        from ascendc_emu.debugger.control import Control

        yield Control(Commands().prompt)
    if values["trace"] or values["profile"] or values["timing_only"]:
        from ascendc_emu.launch.profiling import Profiling

        yield Profiling(values["trace"], values["profile"], values["timing_only"])


@click.command("run", cls=ReportingCommand)
@source_options
@run_options
@click.option("--debug", is_flag=True, help="Run under the debugger, whose commands follow gdb's.")
@click.option("--dump", metavar="DIR", help="Save each DumpTensor as a .npy file.")
@click.option("--trace", metavar="FILE.json", help="Write the estimated timeline of each pipe, for Perfetto.")
@click.option("--profile", metavar="DIR", help="Write the estimated timeline, CSV statistics and an HTML page.")
@click.option("--timing-only", is_flag=True, help="Only estimate the time: compute no results and make no checks.")
def command(**values: Any) -> None:
    """Compile and run a program, a kernel or an operator. Arguments after -- go to main()."""

    def work(options: Options) -> Outcome:
        options = dataclasses.replace(options, attachments=[*options.attachments, *_attachments(values)])
        if values["debug"]:
            options = dataclasses.replace(options, mode="debug", timeout=None)
        if values["timing_only"]:
            options = dataclasses.replace(options, checks=frozenset())
        outcome = run(options, sys.stdout.buffer)
        attachments.finish(options.attachments, outcome)
        return outcome

    conclude(values, work)
