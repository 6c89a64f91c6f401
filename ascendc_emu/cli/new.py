"""`ascemu new`."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

import click

from ascendc_emu import testing

_TEMPLATE = Path(testing.__file__).with_name("template")


def _kernel_name(folder: Path) -> str:
    """With its suffix it is never a keyword, nor a name of the API or of the C library."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", folder.resolve().name).strip("_").lstrip("_0123456789")
    return f"{stem or 'my'}_custom".replace("_custom_custom", "_custom")


@click.command("new")
@click.argument("folder", metavar="NAME", type=click.Path(file_okay=False, path_type=Path))
@click.option("--operator", is_flag=True, help="Write an operator project, with op_host/ and op_kernel/.")
def command(folder: Path, operator: bool) -> None:
    """Write a working kernel and its test into the folder NAME."""
    name, top = _kernel_name(folder), _TEMPLATE / ("operator" if operator else "kernel")

    def filled(text: str) -> str:
        return text.replace("TYPE_NAME", "".join(map(str.capitalize, name.split("_")))).replace("NAME", name)

    # Some templates end in .txt, so that tools do not take them for the package's own code and tests.
    files = {
        folder / filled(str(each.relative_to(top))).removesuffix(".txt"): each for each in sorted(top.rglob("*.*"))
    }
    if taken := [str(path) for path in files if path.exists()]:
        raise click.UsageError(f"{taken[0]} exists already; nothing was written")
    try:
        for path, template in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(filled(template.read_text("utf-8")), "utf-8")
    except BaseException as error:
        for each in filter(Path.is_file, files):  # A part of a project would refuse the next try.
            each.unlink()
        if isinstance(error, OSError):
            raise click.UsageError(f"cannot write {error.filename or path}: {error.strerror}") from None
        raise
    click.echo("".join(f"wrote {path}\n" for path in files) + f"next: ascemu test {shlex.quote(str(folder))}")
