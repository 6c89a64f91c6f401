"""Puts the times from a profiler's summary file beside the model's."""

from __future__ import annotations

import csv
import io
import re
from pathlib import Path

from ascendc_emu.diagnostics.source_text import decode
from ascendc_emu.timing.tables import ABSENT, DURATION, Table

_ROWS = {"aicore": "Total", "aiv": "Total", "mac": "PIPE-M", "vec": "PIPE-V", "fixpipe": "PIPE-FIX"}
_ROWS |= {name: f"PIPE-{name.upper()}" for name in ("mte1", "mte2", "mte3")}
_COLUMN = re.compile(rf"(?:ai[cv]_)?({'|'.join(_ROWS)})_time\(us\)")

Measurements = dict[int, dict[str, float]]
"""For each row of the file, the microseconds of each pipe."""


def read_measurements(path: Path) -> Measurements:
    found: Measurements = {}
    for index, row in enumerate(csv.DictReader(io.StringIO(decode(path.read_bytes()), newline=None))):
        for column, cell in row.items():
            try:
                time = float(cell)
            except (TypeError, ValueError):  # The profiler writes N/A for a pipe that a kernel lacks.
                continue
            if time and (match := _COLUMN.fullmatch(column.strip())):
                times = found.setdefault(index, {})
                times[_ROWS[match[1]]] = times.get(_ROWS[match[1]], 0) + time
    if not found:
        raise ValueError(f"{path} has no times of pipes, in columns such as aic_mac_time(us)")
    return found


def add_measurements(table: Table, measurements: Measurements) -> None:
    for index, times in measurements.items():
        for pipe, row in table.items():
            modelled = float(row[DURATION])
            row[f"ProfDuration(us)_{index}"] = times.get(pipe, ABSENT)
            row[f"ProfRatio_{index}"] = round(times[pipe] / modelled, 4) if modelled and pipe in times else ABSENT
