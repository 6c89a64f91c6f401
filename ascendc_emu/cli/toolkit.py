"""`ascemu toolkit`: what the scripts in the folder of `ascemu env` call."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Iterator

import click

from ascendc_emu.cli import output
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.project import flags
from ascendc_emu.targets import lookup_target
from ascendc_emu.toolkit import driver, records
from ascendc_emu.version import __version__

_QUESTIONS = {
    "--version": f"ascemu {__version__}, standing in for bisheng and g++ 12.0.0",
    "-dumpversion": "12",
    "-dumpfullversion": "12.0.0",
}


@click.group("toolkit", hidden=True)
def command() -> None:
    pass


@contextlib.contextmanager
def _reporting() -> Iterator[Outcome]:
    outcome = Outcome()
    with contextlib.suppress(KeyboardInterrupt), outcome.guarding():
        yield outcome
    output.finish_quietly(outcome, None)


@command.command("compile")
@click.argument("words", nargs=-1)
def compile(words: tuple[str, ...]) -> None:
    if answer := next((_QUESTIONS[word] for word in words if word in _QUESTIONS), None):
        click.echo(answer)
        return
    with _reporting() as outcome:
        driver.drive(flags.parse(words, os.getcwd()), outcome)


@command.command("package")
@click.option("--headers", required=True)
@click.option("--library", required=True)
@click.option("--installer")
@click.option("--vendor", default="")
@click.argument("source")
@click.argument("options")
@click.argument("chips", nargs=-1)
def package(
    headers: str, library: str, installer: str | None, vendor: str, source: str, options: str, chips: tuple[str, ...]
) -> None:
    from ascendc_emu.toolkit import packages

    with _reporting() as outcome:
        given = flags.parse(shlex.split(options), source)
        chip = next(filter(lookup_target, chips), None)
        operators = records.Operators(source, chip, given.defines, given.include_folders, given.auto_sync)
        packages.build(operators, headers, library, outcome)
        if installer:
            packages.write_installer(operators, vendor, installer, outcome)


@command.command("install")
@click.argument("vendor")
@click.argument("installer")
@click.option("--install-path", envvar="ASCEND_OPP_PATH", required=True)
@click.option("--quiet", is_flag=True, expose_value=False)
def install(vendor: str, installer: str, install_path: str) -> None:
    from ascendc_emu.toolkit import packages

    with _reporting() as outcome:
        packages.install(vendor, installer, install_path, outcome)
        click.echo("SUCCESS")
