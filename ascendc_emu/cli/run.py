"""`ascemu run`."""

from __future__ import annotations

import sys
from typing import Any

import click

from ascendc_emu.cli.options import ReportingCommand, conclude, run_options, source_options
from ascendc_emu.launch.run import run


@click.command("run", cls=ReportingCommand)
@source_options
@run_options
def command(**values: Any) -> None:
    """Compile and run a program, a kernel or an operator. Arguments after -- go to main()."""
    conclude(values, lambda options: run(options, sys.stdout.buffer))
