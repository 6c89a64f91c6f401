"""The macros, include folders and forced headers of a `compile_commands.json`."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.source_text import read_text

_INCLUDE_FLAGS = ("-I", "-isystem", "-iquote")
_FORCING_FLAGS = ("-include", "-imacros")
_TOOLKIT_FILES = (
    "kernel_operator.h",
    "acl/acl.h",
    "register/op_def_registry.h",
    "tiling/tiling_api.h",
    "kernel_utils.h",
)


class Flags(NamedTuple):
    defines: dict[str, str]
    folders: list[str]
    forced: list[tuple[str, str]]
    """As `Request.forced`."""


def _entries(path: str) -> list[dict[str, Any]]:
    try:
        entries = json.loads(read_text(path))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(entries, list) or not all(isinstance(each, dict) and "file" in each for each in entries):
        raise UsageError(f"{path} is not a list of compile commands, each with a 'file'")
    return entries


def _flags(path: str, entry: dict[str, Any]) -> Iterator[tuple[str, str]]:
    try:
        words = iter(map(str, entry.get("arguments") or shlex.split(entry["command"].strip())))
    except (KeyError, ValueError, TypeError, AttributeError):
        raise UsageError(f"{path}: the entry of {entry['file']} has no readable 'command' or 'arguments'") from None
    for word in words:
        for flag in ("-D", "-U", *_FORCING_FLAGS, *_INCLUDE_FLAGS):
            if word.startswith(flag):
                yield flag, word[len(flag) :] or next(words, "")


def read(path: str, sources: Sequence[str]) -> Flags:
    """Entries are matched to the sources by path or, for a file that was written on another machine, by name.

    The vendor's own include folders are left out: the shipped headers stand for them.
    """
    home = os.path.dirname(os.path.abspath(path))
    folders = [(os.path.join(home, str(each.get("directory", ""))), each) for each in _entries(path)]
    files = [(os.path.realpath(os.path.join(folder, str(each["file"]))), folder, each) for folder, each in folders]
    wanted = set(map(os.path.realpath, sources))
    chosen = [each for each in files if each[0] in wanted] or [
        each for each in files if os.path.basename(each[0]) in map(os.path.basename, wanted)
    ]
    if not chosen:
        raise UsageError(f"{path} has no entry for {', '.join(map(os.path.basename, sources))}")
    defines, includes, forced = {}, [], []
    for file, folder, entry in chosen:
        for flag, value in _flags(path, entry):
            name, equals, body = value.partition("=")
            if flag == "-D":
                defines[name] = body if equals else "1"
            elif flag == "-U":
                defines.pop(name, None)
            elif flag in _FORCING_FLAGS:
                forced.append((file, folder, value))
            elif not any(os.path.exists(os.path.join(folder, value, each)) for each in _TOOLKIT_FILES):
                includes.append(os.path.normpath(os.path.join(folder, value)))
    headers = [
        (source, _forced_header(path, name, [folder, *includes]))
        for file, folder, name in forced
        for source in sources
        if os.path.basename(source) == os.path.basename(file) and not name.endswith(_TOOLKIT_FILES)
    ]
    return Flags(defines, list(dict.fromkeys(includes)), list(dict.fromkeys(headers)))


def _forced_header(path: str, name: str, folders: list[str]) -> str:
    for folder in folders:
        if os.path.isfile(found := os.path.normpath(os.path.join(folder, name))):
            return found
    raise UsageError(f"{path} has the compiler read {name} first, and that file is missing")
