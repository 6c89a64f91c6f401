"""`ascemu test`."""

from __future__ import annotations

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from ascendc_emu.cli.options import SECONDS, TARGET_NAMES, macros
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.render import inert, print_diagnostic, short_path
from ascendc_emu.diagnostics.reporter import EXIT_CODES

if TYPE_CHECKING:
    from ascendc_emu.testing.cases import Case
    from ascendc_emu.testing.runner import Verdict

_COLOURS = {"passed": "green", "failed": "red", "error": "red", "skipped": "yellow", "interrupted": "yellow"}


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH...]")
@click.option(
    "-k",
    "keywords",
    multiple=True,
    metavar="TEXT",
    help="Only cases whose names hold this. Repeat it to narrow further.",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(0),
    default=1,
    metavar="N",
    help="Run N cases at once; 0 means one for each CPU.",
)
@click.option(*TARGET_NAMES, "target", metavar="TARGET", help="The target of gtest files.")
@click.option("-D", "defines", multiple=True, metavar="NAME[=VALUE]", help="Define a macro in gtest files.")
@click.option("-I", "include_folders", multiple=True, metavar="DIR", help="Look for the headers of gtest files here.")
@click.option("--ignore", multiple=True, metavar="CODE[:FILE[:LINE]]", help="Do not report this diagnostic code.")
@click.option("--timeout", type=SECONDS, metavar="SECONDS", help="Stop each case after this long.")
@click.option("--list", "lists", is_flag=True, help="Print the names of the cases, and run none.")
@click.option("--update", is_flag=True, help="Record the golden files first.")
@click.option("--junit", metavar="FILE.xml", help="Write a JUnit report.")
@click.option("--coverage", "lcov", metavar="FILE", help="Write how often each line ran, as an lcov file.")
@click.option(
    "--github/--no-github", envvar="GITHUB_ACTIONS", help="Print annotations. The default under GitHub Actions."
)
def command(
    paths: Sequence[str],
    keywords: Sequence[str],
    jobs: int,
    target: str | None,
    defines: Sequence[str],
    include_folders: Sequence[str],
    ignore: Sequence[str],
    timeout: float | None,
    lists: bool,
    update: bool,
    junit: str | None,
    lcov: str | None,
    github: bool,
) -> None:
    """Run the cases of every ascemu.toml below PATH, a gtest file, or those of an operator."""
    from ascendc_emu.jobs import coverage
    from ascendc_emu.jobs.job import listed
    from ascendc_emu.project.options import BuildOptions
    from ascendc_emu.testing import reports, suite

    started, jobs = time.perf_counter(), jobs or os.cpu_count() or 1
    try:
        options = BuildOptions((), target, macros(defines), list(map(os.path.abspath, include_folders)))
        cases, verdicts = suite.collect(paths or ["."], keywords, options)
        cases = [case.with_options(listed(ignore), timeout) for case in cases]
        for verdict in verdicts:
            _show(verdict, github)
        if lists:
            click.echo(inert("".join(f"{case.title}\n" for case in cases)), nl=False)
            sys.exit(_exit_code(verdicts))
        files = suite.claim_files(cases, update, junit)
        if lcov:
            coverage.claim(lcov, files)
            cases = [case._replace(counts_lines=True) for case in cases]
        total, interrupted = len(verdicts) + len(cases), False
        try:
            if update:
                _record(cases, jobs)
            for verdict in _run(cases, jobs, update=False):
                verdicts.append(verdict)
                _show(verdict, github)
        except KeyboardInterrupt:
            interrupted = True
        counts = Counter(sorted((each.result for each in verdicts), key=list(_COLOURS).index)) + Counter(
            {"not run": total - len(verdicts)}
        )
        totals = ", ".join(
            f"{count} {result}{'s' * (result == 'error' and count > 1)}" for result, count in counts.items()
        )
        click.secho(f"{totals} in {time.perf_counter() - started:.1f} s", bold=True)
        if junit:
            reports.write_junit(verdicts, junit, files)
        if lcov:
            lines = Counter[coverage.Line]()
            for verdict in verdicts:
                lines.update(verdict.lines or {})
            coverage.write(lcov, lines, files)
    except UsageError as error:
        print_diagnostic(error.diagnostic, sys.stderr)
        sys.exit(EXIT_CODES["usage-error"])
    sys.exit(EXIT_CODES["interrupted"] if interrupted else _exit_code(verdicts))


def _run(cases: Sequence[Case], jobs: int, update: bool) -> Iterator[Verdict]:
    """After Ctrl-C, it gives the verdicts that there are and then raises KeyboardInterrupt."""
    from ascendc_emu.cli.progress import Progress
    from ascendc_emu.testing import suite

    line, results = Progress(), list[str]()

    def waiting(case: Case) -> None:
        line.title = f"case {len(results) + 1} of {len(cases)}, {case.title}"
        line.draw()

    with line.showing():
        for verdict in suite.run_cases(cases, jobs, update, line, waiting):
            results.append(verdict.result)
            yield verdict
    if "interrupted" in results:
        raise KeyboardInterrupt


def _exit_code(verdicts: Sequence[Verdict]) -> int:
    categories = {each.category for verdict in verdicts for each in verdict.problems}
    for category in ("internal", "usage"):
        if category in categories:
            return EXIT_CODES[f"{category}-error"]
    return EXIT_CODES["failed" if categories else "ok"]


def _record(cases: Sequence[Case], jobs: int) -> None:
    """The ordinary run that follows shows whether cases that share a golden file agree."""
    having = [case for case in cases if case.settings.get("expect", {}).get("golden")]
    for verdict in _run(having, jobs, update=True):
        for path in verdict.recorded:
            click.echo(inert(f"recorded {short_path(path)}"), sys.stdout)
        if verdict.problems:
            click.echo(
                f"recorded nothing for {inert(verdict.case.title)}:\n{verdict.explanation()}", sys.stdout, nl=False
            )


def _show(verdict: Verdict, github: bool) -> None:
    from ascendc_emu.testing import reports

    # While progress is shown, sys.stdout is a stand-in that erases it first.
    label = click.style(f"{verdict.result.upper():6}", _COLOURS[verdict.result])
    click.echo(f"{label} {inert(verdict.case.title)}\n{verdict.explanation()}", sys.stdout, nl=False)
    for found in [*verdict.problems, *verdict.warnings] if github else ():
        click.echo(reports.github_annotation(verdict.case.title, found), sys.stdout)
