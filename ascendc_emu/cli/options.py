"""The options that several commands share, and their way into a Job."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterable
from typing import Any

import click

from ascendc_emu.cli import output
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.model import CHECK_CATEGORIES
from ascendc_emu.files import kinds
from ascendc_emu.files.ledger import Ledger
from ascendc_emu.jobs.job import Job, check_categories, listed
from ascendc_emu.launch.outcome import Outcome, interrupted_outcome

Decorator = Callable[[Any], Any]


class _Number(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


SECONDS = _Number(0, 1e8, min_open=True)
TARGET_NAMES = ("--arch", "--soc", "--target")
"""As the vendor's compiler, its operator builds and `ascemu.toml` call it."""


def _all_of(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


target_options = _all_of(
    click.option(*TARGET_NAMES, "target", metavar="TARGET", help="2201 (the default), 3510, ascend910b, ..."),
    click.option("-D", "defines", multiple=True, metavar="NAME[=VALUE]", help="Define a macro."),
    click.option("-I", "include_folders", multiple=True, metavar="DIR", help="Look for headers here."),
    click.option("--compile-commands", metavar="FILE", help="Take each source's flags from this JSON file."),
)
verdict_options = _all_of(
    click.option("--strict", is_flag=True, help="Make warnings errors."),
    click.option("--timeout", type=SECONDS, metavar="SECONDS", help="Stop after this long."),
    click.option("--report", metavar="FILE.json", help="Write the status and the diagnostics, whatever the outcome."),
    click.option("-v", "--verbose", is_flag=True, help="Show notes too."),
)
check_options = _all_of(
    click.option("--checks", default="all", metavar="all|none|LIST", help=f"Any of {','.join(CHECK_CATEGORIES)}."),
    click.option(
        "--ignore",
        "ignored",
        multiple=True,
        metavar="CODE[:FILE[:LINE]]",
        help="Do not report this diagnostic code, or not at that place.",
    ),
    click.option(
        "--no-auto-sync", "auto_sync", flag_value=False, default=True, help="As the compiler's --cce-auto-sync=off."
    ),
    click.option(
        "--max-errors",
        type=click.IntRange(0),
        metavar="N",
        help="Stop at this many errors, or with 0 never. By default a run stops 3 s after its first.",
    ),
    click.option("--seed", type=click.IntRange(0), help="Seed random data, and shuffle the order of blocks."),
)
source_options = _all_of(
    click.argument("paths", nargs=-1, required=True, metavar="PATH..."),
    target_options,
    click.option("--kernel", metavar="NAME", help="Take this kernel, as in 'add<half>', and no main()."),
    click.option(
        "--in",
        "inputs",
        multiple=True,
        metavar="NAME=SOURCE[:DTYPE[:SHAPE]]",
        help="A .npy or .bin file, zeros or random.",
    ),
    click.option(
        "--out", "outputs", multiple=True, metavar="NAME=FILE[:DTYPE[:SHAPE]]", help="Write a .npy or .bin file."
    ),
    click.option(
        "--tiling",
        multiple=True,
        metavar="FIELD=VALUE|FILE",
        help="Tiling data: a field, or a JSON, TOML or .bin file.",
    ),
    click.option("--tiling-key", type=click.IntRange(0), help="The tiling key of a kernel run without its host side."),
    verdict_options,
)


def run_options(blocks: Any) -> Decorator:
    return _all_of(
        click.option(
            "--blocks", type=blocks, metavar="N", help="The block count. In a program it overrides each launch's."
        ),
        click.option(
            "--threads", metavar="X[,Y[,Z]]", help="The threads in each block of a SIMT kernel without main()."
        ),
        click.option(
            "--golden", "goldens", multiple=True, metavar="NAME=FILE[:DTYPE[:SHAPE]]", help="Compare an output."
        ),
        click.option(
            "--reference", metavar="FILE.py:FUNCTION", help="Compare the outputs with what this function gives."
        ),
        click.option("--rtol", type=_Number(0), help="Relative tolerance. The default depends on the dtype."),
        click.option("--atol", type=_Number(0), help="Absolute tolerance. The default depends on the dtype."),
        click.option(
            "--mismatches",
            type=_Number(0),
            default=0.0,
            metavar="FRACTION",
            help="How much of an output may be outside the tolerances.",
        ),
        click.option("--equal-nan", is_flag=True, help="Accept NaN where the golden value is NaN."),
        click.option("--arg", "scalars", multiple=True, metavar="NAME=VALUE", help="A kernel's scalar parameter."),
        click.option("--attr", "attributes", multiple=True, metavar="NAME=VALUE", help="An operator's attribute."),
        check_options,
        click.option(
            "--plain", "mode", flag_value="plain", default="", help="Take no short cut: slow, with the same results."
        ),
        click.option("--coverage", metavar="FILE", help="Write how often each line ran, as an lcov file."),
    )


_GROUPS = {
    "Compiling": "--arch -D -I --compile-commands --kernel",
    "Arguments": "--blocks --threads --in --out --arg --attr --tiling --tiling-key --seed",
    "Comparing": "--golden --reference --rtol --atol --mismatches --equal-nan",
    "Checks": "--checks --ignore --strict --no-auto-sync --max-errors --timeout --plain",
}


class ReportingCommand(click.Command):
    """Keeps what follows `--` for the program, and writes the report even when the options do not parse."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        rows = {each.opts[0]: row for each in options if (row := each.get_help_record(ctx))}
        groups = {title: [rows.pop(each) for each in names.split() if each in rows] for title, names in _GROUPS.items()}
        for title, group in {**groups, "Other options": list(rows.values())}.items():
            if group:
                with formatter.section(title):
                    formatter.write_dl(group)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta["arguments"], own = args[end + 1 :], args[:end]
        words = [part for word in own for part in (word.split("=", 1) if word.startswith("--report=") else [word])]
        try:
            return super().parse_args(ctx, own)
        except click.UsageError as error:
            if "--report" in words[:-1]:
                outcome = Outcome()
                outcome.reporter.add(UsageError(error.format_message()).diagnostic)
                output.write_report(outcome, words[words.index("--report") + 1])
            raise


def pairs(option: str, items: Iterable[str]) -> dict[str, str]:
    found = {}
    for item in items:
        name, equals, value = item.partition("=")
        if not equals or not name:
            raise UsageError(f"{option} takes NAME=VALUE, not '{item}'")
        if name in found:
            raise UsageError(f"{option} names '{name}' twice")
        found[name] = value
    return found


def macros(items: Iterable[str]) -> dict[str, str]:
    return {name: value if equals else "1" for name, equals, value in (each.partition("=") for each in items)}


def _threads(text: str | None) -> list[int]:
    if text is None:
        return []
    if not re.fullmatch(r"[1-9]\d*([,x][1-9]\d*){0,2}", text):
        raise UsageError(f"--threads takes one to three counts, such as 256 or 16,16, not '{text}'")
    return list(map(int, re.findall(r"\d+", text)))


def job_options(values: dict[str, Any]) -> dict[str, Any]:
    """For `Job.of`. Each value is named after the field that it fills."""
    given = dict(values)
    for name, option in (
        ("inputs", "--in"),
        ("outputs", "--out"),
        ("goldens", "--golden"),
        ("scalars", "--arg"),
        ("attributes", "--attr"),
    ):
        given[name] = pairs(option, values.get(name, ()))
    given["defines"] = macros(values["defines"])
    files = [each for each in values.get("tiling", ()) if "=" not in each or os.path.isfile(each)]
    given["tiling"] = pairs("--tiling", [each for each in values.get("tiling", ()) if each not in files])
    if len(files) > 1:
        raise UsageError("--tiling takes one file")
    given["tiling_file"] = files[0] if files else None
    given["threads"] = _threads(values.get("threads"))
    given["checks"] = check_categories(values.get("checks", "all"))
    given["ignored"] = listed(values.get("ignored", ()))
    context = click.get_current_context(silent=True)
    return {**given, "arguments": context.meta.get("arguments", ()) if context else ()}


def conclude(values: dict[str, Any], work: Callable[[Job, Ledger], Outcome], shows_progress: bool = True) -> None:
    """Do a command's work, show the outcome, and exit with its code."""
    report, verbose = values.pop("report"), values.pop("verbose")
    finish = output.finish_quietly if values.pop("as_program", False) else output.finish
    outcome = Outcome()
    files = outcome.files
    try:
        with output.progress(shows_progress) as watchers, outcome.guarding():
            if report:
                files.will_write(report, kinds.REPORT, "--report")
            outcome = work(Job.of(**job_options(values), attachments=watchers), files)
    except KeyboardInterrupt as interrupt:
        outcome = interrupted_outcome(interrupt)
        outcome.files = files
    finish(outcome, report, verbose)
