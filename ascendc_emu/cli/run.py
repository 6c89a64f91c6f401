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


@click.command("run", cls=ReportingCommand)
@source_options
@run_options
@click.option("--debug", is_flag=True, help="Run under the debugger, whose commands follow gdb's.")
@click.option("--dump", metavar="DIR", help="Save each DumpTensor as a .npy file.")
def command(**values: Any) -> None:
    """Compile and run a program, a kernel or an operator. Arguments after -- go to main()."""

    def work(options: Options) -> Outcome:
        options = dataclasses.replace(options, attachments=list(_attachments(values)))
        if values["debug"]:
            options = dataclasses.replace(options, mode="debug", timeout=None)
        outcome = run(options, sys.stdout.buffer)
        attachments.finish(options.attachments, outcome)
        return outcome

    conclude(values, work)
