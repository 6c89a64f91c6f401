"""The timeline in the Trace Event format, for Perfetto. A process is a core, and a thread is a pipe."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ascendc_emu.timing.statistics import Statistics
from ascendc_emu.timing.timeline import COMPUTE, MOVE, PIPES, SET, WAIT, Timeline

UNNAMED_CORE = "kernel perf prediction"
MOST_TASKS = 1_000_000
"""A longer trace is cut off, as viewers cannot load it."""


def write_trace(
    path: Path,
    statistics: Statistics,
    cores: Sequence[str] = (),
    extra: Iterable[dict[str, Any]] = (),
    exact: bool = False,
) -> bool:
    """Gives whether every task fitted. `cores` come first, and have every pipe.

    Unless `exact`, times are rounded to nanoseconds. Viewers round a start and a duration apart, and neighbours overlap.
    """
    timeline, shown = statistics.timeline, statistics.shown
    tasks = shown[np.argsort(statistics.ends[shown], kind="stable")[:MOST_TASKS]].tolist()
    pids = {core: pid for pid, core in enumerate(dict.fromkeys([*cores, *(lane.core for lane in timeline.lanes)]))}
    names = []
    for core, pid in pids.items():
        used = {lane.pipe for lane in timeline.lanes if lane.core == core}
        names.append({"name": "process_name", "ph": "M", "pid": pid, "tid": 0, "args": {"name": core or UNNAMED_CORE}})
        names += [
            {"name": "thread_name", "ph": "M", "pid": pid, "tid": tid, "args": {"name": pipe}}
            for tid, pipe in enumerate(PIPES)
            if core in cores or pipe in used
        ]
    with path.open("w", encoding="ascii") as file:
        file.write('{"displayTimeUnit": "ns", "traceEvents": [')
        separator = "\n"
        for events in map(json.dumps, names), _events(timeline, tasks, pids, exact), map(json.dumps, extra):
            for event in events:
                file.write(separator + event)
                separator = ",\n"
        file.write("\n]}\n")
    return len(tasks) == len(shown)


def _events(timeline: Timeline, tasks: list[int], pids: dict[str, int], exact: bool) -> Iterator[str]:
    places = [f'"pid": {pids[lane.core]}, "tid": {PIPES.index(lane.pipe)}' for lane in timeline.lanes]
    clock, starts, ends, lanes = timeline.clock_mhz, timeline.starts, timeline.ends, timeline.task_lanes

    def time(cycles: int) -> float:
        return cycles / clock if exact else cycles * 1000 // clock / 1000

    @cache
    def described(work: int, cycles: int) -> str:
        return json.dumps(_description(timeline, work, cycles))[1:]

    arrows = 0
    for task in tasks:
        start, end, work, place = starts[task], ends[task], timeline.task_works[task], places[lanes[task]]
        begin = time(start)
        duration = time(end - start) if exact else round(time(end) - begin, 3)
        yield f'{{"ph": "X", {place}, "ts": {begin}, "dur": {duration}, {described(work, end - start)}'
        if timeline.works[work].kind == WAIT:
            for cause in timeline.causes(task):
                arrows += 1
                arrow = f'"name": "flag", "cat": "flag", "id": {arrows}'
                arrival = time(end - timeline.works[work].cycles)
                yield f'{{"ph": "s", {arrow}, {places[lanes[cause]]}, "ts": {time(starts[cause])}}}'
                yield f'{{"ph": "f", "bp": "e", {arrow}, {place}, "ts": {arrival}}}'


def _description(timeline: Timeline, number: int, cycles: int) -> dict[str, Any]:
    work = timeline.works[number]
    args: dict[str, Any] = {"Cycle": work.counted or cycles}
    if work.kind == MOVE:
        seconds = timeline.microseconds(cycles) / 1e6
        args |= {"Size(B)": work.amount, "Bandwidth(GB/s)": round(work.amount / 2**30 / seconds, 2)}
    else:
        args["Task Type"] = "AI_CORE"
    if work.kind == COMPUTE:
        args |= {"Ops": work.amount, "Ops/Cycle": round(work.amount / cycles, 2)}
    if work.detail:
        args["Detail"] = work.detail
    if work.location.file:
        args["Source"] = f"{work.location.file}:{work.location.line}"
    return {"id": work.amount if work.kind in (SET, WAIT) else -1, "name": work.name, "args": args}
