"""Finds `ascemu.toml` files, and expands each into its cases: one for every point of each matrix."""

from __future__ import annotations

import itertools
import math
import os
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ascendc_emu.diagnostics import Location, UsageError
from ascendc_emu.diagnostics.render import short_path
from ascendc_emu.diagnostics.source_text import read_text
from ascendc_emu.files.folders import walk
from ascendc_emu.testing import FILE_NAME, schema

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_CASE_HEAD = re.compile(r"\s*\[\[\s*case\s*\]\]")
_SHOWN_KEYS = ("target", "blocks", "dtype", "shape", "seed")
"""The keys of a case that are variables too."""


class Case(NamedTuple):
    name: str
    """With its point of the matrix, as in `sum[target=2201,blocks=4]`."""
    location: Location
    settings: dict[str, Any]
    """As `schema.CASE_KEYS` leaves them."""
    variables: dict[str, Any]
    counts_lines: bool = False

    @property
    def folder(self) -> str:
        return os.path.dirname(self.location.file)

    @property
    def group(self) -> str:
        """Its folder, or a gtest's file, as seen from the current folder."""
        if "gtest" in self.settings:
            return short_path(self.settings["gtest"][0])
        relative = os.path.relpath(self.folder)
        return os.path.basename(self.folder) if relative == "." else relative

    @property
    def title(self) -> str:
        return f"{self.group}::{self.name}"

    def with_options(self, ignored: Sequence[str], timeout: float | None) -> Case:
        """Those of the command line, which go for every case."""
        settings = {**self.settings, "ignore": [*self.settings.get("ignore", ()), *ignored]}
        return self._replace(settings=settings | ({"timeout": timeout} if timeout else {}))

    def goldens(self) -> list[str]:
        return [os.path.join(self.folder, path) for path in self.settings.get("expect", {}).get("golden", {}).values()]

    def files_read(self, with_goldens: bool) -> list[str]:
        """Those that it names. The compiler finds more."""
        settings, expect = self.settings, self.settings.get("expect", {})
        named = [
            *settings.get("source", ()),
            *settings.get("copy", ()),
            *(each.get("file") for each in settings.get("inputs", {}).values()),
            *(settings.get(key) for key in ("tiling", "compile_commands")),
            *(command.partition(" ")[0] for command in (settings.get("setup", ""), expect.get("verify", ""))),
            expect.get("reference", "").rpartition(":")[0],
        ]
        paths = [os.path.join(self.folder, each) for each in named if each and isinstance(each, str)]
        return [self.location.file, *paths, *(self.goldens() if with_goldens else ())]


def as_text(data: bytes) -> str:
    """Format 1 may be saved as GBK, and what it expects is compared with what a source in GBK prints."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("gb18030", "replace")


def find_files(paths: Sequence[str]) -> list[str]:
    found = []
    for path in paths:
        if not os.path.exists(path):
            raise UsageError(f"{path} does not exist")
        found += [path] * os.path.isfile(path)
        found += [os.path.join(parent, FILE_NAME) for parent, _, files in walk(path) if FILE_NAME in files]
    return list(dict.fromkeys(map(os.path.abspath, found)))


def read_cases(path: str) -> list[Case]:
    """A mistake is a UsageError at the case that holds it."""
    location, cases = Location(path, 1, 1), dict[str, Case]()
    try:
        text = as_text(read_text(path).encode(errors="surrogateescape"))
        defaults, written = _top_level(tomllib.loads(text))
        heads = [number for number, line in enumerate(text.split("\n"), 1) if _CASE_HEAD.match(line)]
        for number, own in enumerate(written):
            location = Location(path, heads[number] if len(heads) == len(written) else 1, 1)
            for case in _expand(_merged(defaults, own), location):
                if cases.setdefault(case.name, case) is not case:
                    raise UsageError(f"two cases are named '{case.name}'", hint="give each a name of its own")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        location = Location(path, int(place[1]), int(place[2])) if place else location
        raise UsageError(f"this is not valid TOML: {error}", location) from None
    except UsageError as error:
        error.diagnostic.location = location
        raise
    return list(cases.values())


def _top_level(document: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    version = document.get("format")
    if type(version) is not int or version != schema.FORMAT:
        problem = "the file does not say its format" if version is None else f"format {version!r} is not known"
        raise UsageError(problem, hint=f"this ascemu reads files that start with the line: format = {schema.FORMAT}")
    cases = schema.of_type("tables written as [[case]]", list)
    schema.table({"format": lambda key, value: value, "defaults": schema.TABLE, "case": cases})("", document)
    if not document.get("case"):
        raise UsageError("the file has no case", hint="start each with the line [[case]]")
    return document.get("defaults", {}), [schema.TABLE("case", each) for each in document["case"]]


def _merged(defaults: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged, one level deep. A case's own key also replaces that row of the default matrix."""
    merged = {**defaults, **own}
    for key, value in defaults.items():
        if isinstance(value, dict) and isinstance(own.get(key), dict):
            merged[key] = {**value, **own[key]}
    inherited, added = (schema.CASE_KEYS["matrix"]("matrix", each.get("matrix") or {}) for each in (defaults, own))
    inherited = [{name: values for name, values in matrix.items() if name not in own} for matrix in inherited]
    matrices = [{**first, **second} for first in inherited for second in added]
    return {**merged, "matrix": [each for at, each in enumerate(matrices) if each not in matrices[:at]]}


def _expand(written: dict[str, Any], location: Location) -> Iterator[Case]:
    matrices = written.pop("matrix")
    used = set(_VARIABLE.findall(repr(written)))
    for matrix in matrices:
        for name, values in matrix.items():
            if not values:
                raise UsageError(f"'matrix.{name}' has no values")
            if name not in _SHOWN_KEYS and name not in used:
                hint = f"write ${{{name}}} in a string of the case; only {', '.join(_SHOWN_KEYS)} apply by themselves"
                raise UsageError(f"nothing uses 'matrix.{name}'", hint=hint)
        for values in itertools.product(*matrix.values()):
            yield _case(written, dict(zip(matrix, values, strict=True)), location)


def _case(written: dict[str, Any], point: dict[str, Any], location: Location) -> Case:
    given = {**written, **{name: value for name, value in point.items() if name in _SHOWN_KEYS}}
    variables = {**point, **{name: _substituted(given[name], point) for name in _SHOWN_KEYS if name in given}}
    if "dtype" in given:
        format = schema.CASE_KEYS["dtype"]("dtype", variables["dtype"])
        variables |= {"dtype": format.numpy_name, "ctype": format.name}
    if "shape" in given:
        shape = schema.CASE_KEYS["shape"]("shape", variables["shape"])
        variables |= {"shape": list(shape), "size": math.prod(shape)}
        variables |= {f"dim{axis}": extent for axis, extent in enumerate(shape)}
    settings = schema.table(schema.CASE_KEYS)("", _substituted(given, variables))
    for name, tensor in settings.get("inputs", {}).items():
        if len(sources := [each for each in ("file", "range", "values") if each in tensor]) > 1:
            raise UsageError(f"'inputs.{name}' has both '{sources[0]}' and '{sources[1]}'; it takes one of them")
    if not all("code" in each for each in settings.get("expect", {}).get("diagnostic", ())):
        raise UsageError("'expect.diagnostic' needs a 'code'")
    name = settings.get("name") or os.path.basename(os.path.dirname(location.file))
    shown = ",".join(f"{key}={_text(value)}" for key, value in point.items())
    return Case(f"{name}[{shown}]" if shown else name, location, settings, variables)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "x".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _substituted(value: Any, variables: dict[str, Any]) -> Any:
    """A string that is just one variable takes the variable's type."""

    def lookup(found: re.Match[str]) -> Any:
        if found[1] not in variables:
            raise schema.unknown("variable", found[1], list(variables) or ["none, until there is a matrix"])
        return variables[found[1]]

    if isinstance(value, dict):
        return {key: _substituted(each, variables) for key, each in value.items()}
    if isinstance(value, list):
        return [_substituted(each, variables) for each in value]
    if not isinstance(value, str):
        return value
    whole = _VARIABLE.fullmatch(value)
    return lookup(whole) if whole else _VARIABLE.sub(lambda found: _text(lookup(found)), value)
