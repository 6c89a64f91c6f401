"""Turns options into what the compiler is asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch.options import Options
from ascendc_emu.targets import DEFAULT_TARGET, find_target

SOURCE_SUFFIXES = (".asc", ".cpp", ".cc", ".cxx", ".c", ".cce")


def source_files(paths: Sequence[str]) -> list[str]:
    """A folder stands for the sources directly in it."""
    found = []
    for path in map(os.path.abspath, paths):
        if os.path.isdir(path):
            inside = [os.path.join(path, name) for name in sorted(os.listdir(path)) if name.endswith(SOURCE_SUFFIXES)]
            if not inside:
                raise UsageError(f"{path} holds no source file ({', '.join(SOURCE_SUFFIXES)})")
            found += inside
        elif os.path.isfile(path):
            found.append(path)
        else:
            raise UsageError(f"{path} does not exist")
    return list(dict.fromkeys(found))


def basic_request(options: Options) -> Request:
    return Request(
        sources=tuple(source_files(options.paths)),
        target=find_target(options.target) if options.target else DEFAULT_TARGET,
        defines=tuple(options.defines.items()),
        include_folders=tuple(map(os.path.abspath, options.include_folders)),
        kernel=options.kernel,
    )
