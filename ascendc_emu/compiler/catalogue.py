"""What the shipped headers declare, and which real names they lack. It skims tokens and parses nothing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ascendc_emu.frontend import keywords, real_names
from ascendc_emu.frontend.header_index import header_index
from ascendc_emu.frontend.skimming import USING, skim
from ascendc_emu.frontend.sources import INCLUDE_FOLDER
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import spell


class Entry(NamedTuple):
    name: str
    """Qualified by its namespace and class."""
    header: str
    text: str
    """The declaration without its body."""
    is_function: bool
    has_body: bool
    is_public: bool


def entries(arch: int, word: str = "") -> list[Entry]:
    """With `word`, declarations that cannot hold it are left out."""
    index = header_index(arch)
    places = {
        number: (namespace, header)
        for namespace, names in index.names.items()
        for name, found in names.items()
        for header, number in found
        if name != USING
        and (word in namespace or index.mentions(number, word))
        and index.stream(number).texts[0] != "namespace"
    }
    return [
        entry
        for number, (namespace, header) in sorted(places.items())
        for entry in _skim(index.stream(number), 0, index.stream(number).end, namespace, header, True)
    ]


def _skim(stream: Stream, position: int, end: int, owner: str, header: str, public: bool) -> Iterator[Entry]:
    texts = stream.texts
    while position < end:
        if texts[position] in ("public", "protected", "private"):
            public, position = texts[position] == "public", position + 2
            continue
        names, stop, _ = skim(stream, position)
        head, body = _outline(stream, position, min(stop, end))
        words = [texts[at] for at in head]
        is_function = "(" in words and not {"using", "typedef", "static_assert"} & set(words)
        is_function &= "operator" in words or "=" not in words[: words.index("(") if is_function else 0]
        is_function &= not (names == words[:1] and "->" in words)  # A deduction guide.
        has_body = body is not None or words[-2:-1] == ["="]
        text = spell(stream.tokens[position : body or stop]).strip().rstrip(";")
        only_refuses = text.endswith("(...)")  # It stands for a function that another chip has.
        for name in names if "friend" not in words and not only_refuses else ():
            qualified = f"{owner}::{name}" if owner else name
            yield Entry(
                qualified,
                header,
                text,
                is_function,
                has_body,
                public and "::__" not in f"::{qualified}",
            )
            if body and not is_function and {"class", "struct"} & set(words) and "enum" not in words:
                yield from _skim(stream, body + 1, stream.partner[body], qualified, header, "class" not in words)
        position = stop


def _outline(stream: Stream, position: int, stop: int) -> tuple[list[int], int | None]:
    """The positions of a declaration's outermost tokens after any template head, and that of its body."""
    texts, head = stream.texts, list[int]()
    while position < stop and texts[position] != ";":
        if texts[position] == "{":
            return head, position
        if texts[position] in keywords.TAKES_PARENTHESES and texts[position + 1] == "(":
            position = stream.skip(position + 1)
        elif texts[position + 1] == "<" and texts[position].isidentifier() and texts[position] != "operator":
            if "=" in (texts[at] for at in head):
                break
            position = stream.skip_angles(position + 1)
        else:
            head.append(position)
            position = stream.skip(position)
    return head, None


def find(arch: int, name: str) -> list[Entry]:
    """The public declarations of a name, which may leave out its namespaces. A class comes with its members."""
    wanted = re.compile(rf"(.*::)?{re.escape(name)}(::\w+|::operator.*)?")
    word = re.split(r"\W", name.rpartition("::")[2])[0]
    return [each for each in entries(arch, word) if each.is_public and wanted.fullmatch(each.name)]


def real_matches(name: str) -> list[str]:
    return sorted(each for each in real_names.names() if each == name or each.endswith("::" + name))


def page(archs: list[int]) -> str:
    """The manual's list of the API, in Markdown."""
    found: dict[tuple[str, str], set[int]] = defaultdict(set)
    declared: set[str] = set()
    for arch in archs:
        for each in entries(arch):
            declared.add(each.name)
            if each.is_function and each.is_public and not each.header.startswith(("std/", "libc/")):
                found[each.header, each.name.removeprefix("AscendC::")].add(arch)
    listed: dict[str, list[str]] = defaultdict(list)
    for (header, name), on in sorted(found.items()):
        only = "" if len(on) == len(archs) else f" ({', '.join(map(str, sorted(on)))})"
        if "detail::" not in name.lower():
            listed[header].append(f"`{name}`{only}")
    documented = Path(INCLUDE_FOLDER, "real_names", "documented.txt").read_text(encoding="utf-8").split()
    missing = [name for name in documented if name not in declared]
    lines = [
        "# The API",
        "`ascemu api > docs/api.md` writes this page from the shipped headers. `ascemu api NAME` shows a name's overloads.\n"
        "`AscendC::` is left out. A number marks a function that only that architecture has.",
        *(f"## {header}\n\n{', '.join(names)}" for header, names in listed.items()),
        "## Not modelled",
        "These names have a page in the vendor's manual, but no declaration here. Using one ends a run as `unsupported`.",
        ", ".join(f"`{name.removeprefix('AscendC::')}`" for name in missing),
    ]
    return "\n\n".join(lines)
