"""The names and headers that exist in the real toolchain, which tell `unsupported` from a misspelling.

include/real_names/ has the lists, and says how they are made.
"""

from __future__ import annotations

import os
from functools import cache

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend.sources import INCLUDE_FOLDER


class MissingHeader(CompileError):
    def __init__(self, name: str, location: Location) -> None:
        super().__init__(f"'{name}' file not found", location, hint="name its folder with -I")
        self.name = name


@cache
def _words(name: str) -> frozenset[str]:
    with open(os.path.join(INCLUDE_FOLDER, "real_names", f"{name}.txt"), encoding="utf-8") as file:
        return frozenset(file.read().split())


def is_header(name: str) -> bool:
    """The toolkit's compiler searches its upper folders too, so a path may leave out leading ones."""
    folders = (
        header.removesuffix(name) for header in _words("headers") if header == name or header.endswith("/" + name)
    )
    is_listed = any("/" in name or folder.removeprefix("impl/").count("/") <= 1 for folder in folders)
    return is_listed or name.startswith("aclnnop/")  # The toolkit has a header there for each of its operators.


def library_of(header: str) -> str | None:
    """How to get the open library that has this header. Each line of the list is a prefix and that advice."""
    with open(os.path.join(INCLUDE_FOLDER, "real_names", "libraries.txt"), encoding="utf-8") as file:
        rows = [line.strip().split(" ", 1) for line in file]
    return next((advice for prefix, advice in rows if header.startswith(prefix)), None)


def names() -> frozenset[str]:
    """Each is qualified by its namespace or class, as in `AscendC::Add` and `AscendC::TPipe::Reset`."""
    return _words("names")


def documented() -> frozenset[str]:
    """Those that have a page in the vendor's manual."""
    return _words("documented")


@cache
def by_owner() -> dict[str | None, set[str]]:
    found: dict[str | None, set[str]] = {}
    for each in names():
        owner, _, name = each.rpartition("::")
        found.setdefault(owner, set()).add(name)
    return found
