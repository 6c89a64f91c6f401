"""Whether an operator's own build turns off the flags that the compiler would insert."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.source_text import read_text
from ascendc_emu.operators.project import Project

_TABLE = "scripts/kernel/binary_config/ascendc_config.json"
_UNUSED = re.compile(r"#.*|\bif\s*\(BUILD_OPS_RTY_KERNEL\)(?s:.*?)\b(else|endif)\b")
"""Comments, and what is only for the vendor's internal build."""
_SETTING = re.compile(r"(?:--cce-auto-sync|\bAUTO_SYNC)(?:[=\s]+\"?(off|false)\b)?", re.IGNORECASE)


def is_turned_off(project: Project, name: str) -> bool:
    """CMake's conditions are not run, so all that speaks of this operator and chip must agree."""
    said = [*_in_table(project, name), *_in_cmake(project)]
    return bool(said) and not any(said)


def _in_table(project: Project, name: str) -> Iterator[bool]:
    chip = project.target.family
    for path in filter(os.path.isfile, (os.path.join(each, _TABLE) for each in project.repository.host_folders)):
        try:
            for row in json.loads(read_text(path)):
                if row["name"] == name and chip in row.get("compute_units", ()):
                    setting = row.get("auto_sync", True)
                    yield bool(setting.get(chip, True) if isinstance(setting, dict) else setting)
        except (ValueError, TypeError, KeyError) as error:
            raise UsageError(f"{path} is not a JSON list of operators: {error}") from None


def _in_cmake(project: Project) -> Iterator[bool]:
    paths = (
        os.path.join(home, side, "CMakeLists.txt") for home in project.homes for side in ("", "op_host", "op_kernel")
    )
    for text in map(read_text, filter(os.path.isfile, paths)):
        for arguments in re.findall(r"\(([^()]*)\)", _UNUSED.sub("", text)):
            if "COMPUTE_UNIT" not in arguments or project.target.family in arguments.lower():
                yield from (not off for off in _SETTING.findall(arguments))
