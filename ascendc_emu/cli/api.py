"""`ascemu api`."""

from __future__ import annotations

import sys
from difflib import get_close_matches

import click

from ascendc_emu.compiler import catalogue
from ascendc_emu.frontend import real_names

_ARCHS = ("2201", "3510")
_UNSUPPORTED = 5


@click.command("api")
@click.argument("name", required=False)
@click.option("--arch", type=click.Choice(_ARCHS), help="Only this architecture.")
def command(name: str | None, arch: str | None) -> None:
    """List the API that is modelled and what is not, or show the declarations of NAME."""
    archs = [int(each) for each in ([arch] if arch else _ARCHS)]
    if name is None:
        click.echo(catalogue.page(archs))
        return
    found: dict[catalogue.Entry, list[str]] = {}
    for each in archs:
        for entry in catalogue.find(each, name):
            found.setdefault(entry, []).append(str(each))
    for entry, on in found.items():
        click.echo(f"{entry.name}  [{', '.join(dict.fromkeys(on))}]\n    {entry.text}")
    if found:
        return
    if real := catalogue.real_matches(name):
        click.echo("\n".join(f"{each} exists, but is not among the modelled declarations" for each in real))
        sys.exit(_UNSUPPORTED)
    nearest = get_close_matches(name, {each.rpartition("::")[2] for each in real_names.names()}, 1)
    raise click.UsageError(f"no API is named '{name}'" + "".join(f"; did you mean '{each}'?" for each in nearest))
