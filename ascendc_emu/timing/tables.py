"""The CSV statistics, in msKPP's format."""

from __future__ import annotations

import csv
from pathlib import Path

from ascendc_emu.timing.statistics import Statistics, Totals

Row = dict[str, float | str]
Table = dict[str, Row]
DURATION = "Duration(us)"
ABSENT = "-"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _row(statistics: Statistics, totals: Totals) -> Row:
    row: Row = {DURATION: round(statistics.timeline.microseconds(totals.cycles), 4), "Cycle": totals.cycles}
    amounts = {"Size(B)": totals.bytes, "Ops": totals.operations}
    return row | {column: amount for column, amount in amounts.items() if amount is not None}


def pipe_table(statistics: Statistics) -> Table:
    """The duration of `Total` is the elapsed time, while its cycles are the sum of the busy ones."""
    timeline = statistics.timeline
    total = statistics.busy(lambda lane, work: "").get("", Totals())
    total.bytes, total.operations = total.bytes or 0, total.operations or 0
    table = {"Total": _row(statistics, total) | {DURATION: round(timeline.microseconds(timeline.elapsed), 4)}}
    pipes = statistics.busy(lambda lane, work: lane.name)
    return table | {name: _row(statistics, totals) for name, totals in pipes.items()}


def instruction_table(statistics: Statistics) -> Table:
    ranks = {lane: rank for rank, lane in enumerate(statistics.busy(lambda lane, work: lane))}
    by_pipe = sorted(statistics.busy(lambda lane, work: (lane, work.name)), key=lambda pair: ranks[pair[0]])
    totals = statistics.busy(lambda lane, work: work.name)
    return {name: _row(statistics, totals[name]) for _, name in by_pipe}


def line_table(statistics: Statistics) -> Table:
    """Cycles are summed over the cores."""
    table: Table = {}
    for (file, line), totals in statistics.busy(lambda lane, work: work.location[:2]).items():
        table[f"{file}:{line}"] = {"Count": totals.count, **_row(statistics, totals)}
    for (file, line), totals in statistics.waiting(lambda lane, work: work.location[:2]).items():
        table.setdefault(f"{file}:{line}", {})["Wait cycle"] = totals.cycles
    return table


def write_table(path: Path, title: str, table: Table) -> None:
    """A column exists only if some row uses it."""
    columns = list({column: None for row in table.values() for column in row})
    with path.open("w", newline="", encoding="utf-8", errors="replace") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow([title, *columns])
        for name, row in table.items():
            text = f"'{name}" if name.startswith(_FORMULA_STARTS) else name  # A spreadsheet would evaluate it.
            writer.writerow([text, *(row.get(column, ABSENT) for column in columns)])
