"""Objects, libraries and programs, as the stand-in compiler writes them.

Each is some lines of text. An object's line holds its compile command and every file that it read, so a program needs
nothing but ascemu. A library or a program is its objects' lines, and so is an archive that `ar` makes of them.
"""

from __future__ import annotations

import base64
import json
import os
import re
import zlib
from collections.abc import Iterable
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from ascendc_emu.compiler.program import SourceFlags
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.files.kinds import RECORD_MARK

FORMAT = 1
_LINE = re.compile(rb"^" + RECORD_MARK + rb"(\S*)", re.MULTILINE)


class Unit(NamedTuple):
    """One source, compiled."""

    flags: SourceFlags
    target: str | None
    auto_sync: bool
    files: dict[str, str]
    """The text of each file that it read."""


class Operators(NamedTuple):
    """An operator package. Its sources are read where they lie."""

    folder: str
    target: str | None
    defines: dict[str, str]
    include_folders: list[str]
    auto_sync: bool


Record = Unit | Operators


def encode(records: Iterable[Record]) -> bytes:
    plain = (json.dumps([FORMAT, type(each).__name__, *each]).encode() for each in records)
    return b"".join(RECORD_MARK + base64.b64encode(zlib.compress(each)) + b"\n" for each in plain)


def read(path: str) -> list[Record]:
    """None are in a file that another compiler made."""
    try:
        with open(path, "rb") as file:
            return [_decode(path, line) for line in _LINE.findall(file.read())]
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def _decode(path: str, line: bytes) -> Record:
    try:
        version, kind, *fields = json.loads(zlib.decompress(base64.b64decode(line)))
        if version != FORMAT:
            raise UsageError(f"{path} has the format {version}, of another version of ascemu", hint="build it again")
        record: Record = _typed(fields, Operators if kind == Operators.__name__ else Unit)
        return record
    except (ValueError, TypeError, zlib.error):
        raise UsageError(f"{path} is damaged", hint="build it again") from None


def _typed(value: object, hint: Any) -> Any:
    """What JSON gave, as the type that a record's field has. Raises TypeError or ValueError if it is something else."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is UnionType:
        return None if value is None else _typed(value, inner[0])
    if kind in (str, bool) and isinstance(value, kind) and b"\0" not in os.fsencode(str(value)):
        return value
    if kind is dict and isinstance(value, dict) and all(isinstance(each, str) for each in value.values()):
        return {_typed(name, str): text for name, text in value.items()}
    if kind in (tuple, list) and isinstance(value, list):
        hints = inner[:1] * len(value) if kind is list or ... in inner else inner
        return kind(_typed(*each) for each in zip(value, hints, strict=True))
    if hasattr(kind, "_fields") and isinstance(value, list):
        return kind(*(_typed(*each) for each in zip(value, get_type_hints(kind).values(), strict=True)))
    raise TypeError
