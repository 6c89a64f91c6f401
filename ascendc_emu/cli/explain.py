"""`ascemu explain`."""

from __future__ import annotations

import difflib
import textwrap

import click

from ascendc_emu.diagnostics import catalogue


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what a diagnostic means and how to fix it. Without a code, or with a category, list the codes."""
    known, name = catalogue.codes(), (code or "").strip(" []").lower()
    listed = [each for each in known if not name or each.startswith(f"{name}-")]
    if name in known:
        _explain(name)
    elif listed:
        for each in listed:
            click.echo(f"{each:31} {_entry(each).text.splitlines()[0]}")
    else:
        near = "".join(f" Did you mean {each}?" for each in difflib.get_close_matches(name, known, 1))
        raise click.UsageError(f"there is no diagnostic '{code}'.{near} `ascemu explain` lists them.")


def _entry(code: str) -> catalogue.Entry:
    return catalogue.read_entry(catalogue.FOLDER / f"{code}.txt")


def _explain(code: str) -> None:
    entry = _entry(code)
    summary, _, details = entry.text.partition("\n")
    click.secho(f"{code}: {summary}", bold=True)
    if details:
        click.echo("\n" + textwrap.fill(details.strip(), 100, break_on_hyphens=False))
    for title, mark, colour in (("Wrong", "-", "red"), ("Right", "+", "green")) if entry.lines else ():
        click.secho(f"\n{title}" + f" (run with {entry.options})" * bool(entry.options) + ":\n", bold=True)
        for line in entry.lines:
            if line[:1] == mark:
                click.secho(f"  > {line[1:]}", fg=colour)
            elif line[:1] in ("", " "):
                click.echo(f"    {line[1:]}".rstrip())
