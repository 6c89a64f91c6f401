"""One hunt, from its options to an outcome that says what was found and what was covered."""

from __future__ import annotations

import io
import itertools
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ascendc_emu.diagnostics import Diagnostic, Unsupported, UsageError
from ascendc_emu.diagnostics.render import short_path
from ascendc_emu.files.ledger import Ledger
from ascendc_emu.hunt.search import Search
from ascendc_emu.hunt.shrinking import shrink
from ascendc_emu.hunt.space import Options, Point, Space
from ascendc_emu.hunt.trials import FAILED, PASSED, UNSUPPORTED, Subject
from ascendc_emu.hunt.workers import Workers
from ascendc_emu.jobs import coverage
from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import run
from ascendc_emu.launch.outcome import Outcome

_SECONDS_TO_SHRINK = 20
_SECONDS_TO_HANG = 30
_MOST_LISTED = 12


@dataclass(frozen=True)
class Budget:
    """The search ends at whichever limit comes first."""

    runs: int = 400
    seconds: float = 40
    jobs: int = field(default_factory=lambda: os.cpu_count() or 1)
    sizes: Mapping[str, str] = field(default_factory=dict)
    """The bounds of letters, such as `1..4096`."""


class Hunted(NamedTuple):
    outcome: Outcome
    failing: Options | None
    """The options of the run that fails."""
    lines: Mapping[coverage.Line, int]


def hunt(options: Options, budget: Budget, files: Ledger, progress: Callable[[str], None]) -> Hunted:
    outcome, started = Outcome(options.get("strict", False), options.get("ignored", ()), files), time.monotonic()
    with outcome.guarding():
        subject = Subject(options, outcome)
        space = Space(subject.forms(), budget.sizes)
        if not space.forms or (len(space.forms) == 1 and not space.bounds):
            raise UsageError("there is nothing to search", hint="put letters in a shape, as in --in x=random::MxN")
        with Workers(subject, options, budget.jobs).running() as workers:
            search, found = Search(space, workers, subject.target, options.get("seed") or 0), None
            while not (found or search.is_exhausted) and search.runs < budget.runs:
                if search.results and time.monotonic() - started > budget.seconds:
                    break
                progress(f"{search.runs} of {budget.runs} runs")
                found = search.round(budget.runs - search.runs)
            if found:
                progress(f"shrinking {space.described(found)}")
                end = time.monotonic() + _SECONDS_TO_SHRINK
                found = shrink(search, found, lambda: time.monotonic() < end)
        if found:
            return _repeated(search, found, files)
        _conclude(search, subject, outcome)
        return Hunted(outcome, None, search.lines)
    return Hunted(outcome, None, {})


def _repeated(search: Search, point: Point, files: Ledger) -> Hunted:
    """As the printed command will run it."""
    options = search.space.options(point)
    if search.results[point].detail.startswith("limit-timeout"):
        options["timeout"] = options.get("timeout") or _SECONDS_TO_HANG
    outcome = run(Job.of(**options), io.BytesIO(), files)
    if outcome.status == "ok":
        message = f"{search.results[point].detail} was found at {search.space.described(point)}, but does not repeat"
        outcome.reporter.add(Diagnostic("error", "internal-error", message))
    outcome.summary += [_counted(search), f"smallest failing input: {search.space.described(point)}"]
    return Hunted(outcome, options, search.lines)


def _conclude(search: Search, subject: Subject, outcome: Outcome) -> None:
    verdicts = Counter(each.verdict for each in search.results.values())
    skipped = Counter(each[:2] for each in search.results.values() if each.verdict != PASSED)
    outcome.summary.append(_counted(search))
    outcome.summary += [f"  {count} {verdict}: {why}" for (verdict, why), count in skipped.most_common(3)]
    unmodelled = next((why for verdict, why in skipped if verdict == UNSUPPORTED), None)
    if unmodelled and not verdicts[PASSED]:
        raise Unsupported(unmodelled)
    if not verdicts[PASSED]:
        raise UsageError("no input ran", hint="give shapes that it takes with --in, and bounds with --size")
    if keys := sorted(subject.declared_keys() - search.keys):
        outcome.summary.append(f"tiling keys never reached: {_listed(list(map(str, keys)))}")
    outcome.summary += [coverage.described(search.lines), *_unreached(search.lines), "no input failed"]


def _counted(search: Search) -> str:
    ran = [point for point, each in search.results.items() if each.verdict in (PASSED, FAILED)]
    largest = max(map(search.space.elements, ran), default=0)
    return f"{len(ran)} inputs ran, of up to {largest} elements; {len(search.results) - len(ran)} were skipped"


def _unreached(lines: Mapping[coverage.Line, int]) -> Iterator[str]:
    for file, own in itertools.groupby(sorted(lines), lambda line: line[0]):
        stretches = [list(group) for ran, group in itertools.groupby(own, lambda line: bool(lines[line])) if not ran]
        spans = [f"{each[0][1]}" + f"-{each[-1][1]}" * (len(each) > 1) for each in stretches]
        if spans:
            yield f"  never reached in {short_path(file)}: {_listed(spans)}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_MOST_LISTED]) + f" and {len(items) - _MOST_LISTED} more" * (len(items) > _MOST_LISTED)
