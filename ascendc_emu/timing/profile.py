"""What a timeline comes to: the time, the busy share of each pipe, and the lines that cost most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ascendc_emu.diagnostics.render import short_path
from ascendc_emu.timing.statistics import Statistics, Totals
from ascendc_emu.timing.timeline import Lane, Work

_MOST_LINES = 20
_LINES_IN_TERMINAL = 3
_SATURATED = 0.85
"""From this share of GM's bandwidth on, the bandwidth is what slows transfers."""


class Line(NamedTuple):
    """The cost of one source line on one pipe, as the mean of the cores that have that pipe."""

    file: str
    line: int
    what: str
    pipe: str
    microseconds: float


class Use(NamedTuple):
    """The most bytes of a local memory that one block touches."""

    peak: int
    capacity: int


def _pipe(lane: Lane) -> str:
    """Cores that differ only in their number count together."""
    return f"{lane.core.rstrip('0123456789')} {lane.pipe.removeprefix('PIPE-')}".strip()


def _place(lane: Lane, work: Work) -> tuple[str, int, str, str]:
    return work.location.file, work.location.line, work.name, _pipe(lane)


class Profile:
    def __init__(
        self, statistics: Statistics, title: str, memories: Mapping[str, Use] | None = None, notes: Sequence[str] = ()
    ) -> None:
        self.statistics = statistics
        self.title = title
        self.memories = memories or {}
        self.notes = notes
        timeline = statistics.timeline
        elapsed = timeline.elapsed or 1
        self._cores = Counter(map(_pipe, timeline.lanes))
        self.microseconds = timeline.microseconds(timeline.elapsed)
        busy = statistics.busy(lambda lane, work: _pipe(lane))
        shares = {pipe: totals.cycles / self._cores[pipe] / elapsed for pipe, totals in busy.items()}
        self.shares = dict(sorted(shares.items(), key=lambda pair: -pair[1]))
        self.bandwidth_share = timeline.channel_busy / elapsed
        self.lines = self._costliest(statistics.busy(_place))
        self.waits = self._costliest(statistics.waiting(_place))

    def _costliest(self, totals: dict[tuple[str, int, str, str], Totals]) -> list[Line]:
        microseconds = self.statistics.timeline.microseconds
        lines = [Line(*key, microseconds(each.cycles / self._cores[key[3]])) for key, each in totals.items()]
        return sorted((line for line in lines if line.microseconds), key=lambda line: -line.microseconds)[:_MOST_LINES]

    @property
    def headline(self) -> str:
        timeline = self.statistics.timeline
        text = f"estimated time {self.microseconds:.3f} us ({timeline.elapsed} cycles at {timeline.clock_mhz} MHz)"
        if self.shares:
            text += f", bound by {next(iter(self.shares))}"
        return text + (" and the bandwidth of GM" if self.bandwidth_share >= _SATURATED else "")

    def summary(self) -> Iterator[str]:
        yield self.headline
        if self.shares:
            shares = {**self.shares, "GM bandwidth": self.bandwidth_share}
            yield "  busy: " + ", ".join(f"{pipe} {share:.0%}" for pipe, share in shares.items())
        if self.memories:
            uses = (f"{kind} {use.peak} of {use.capacity} bytes" for kind, use in self.memories.items())
            yield "  peak use: " + ", ".join(uses)
        for label, lines in ("costliest line", self.lines), ("costliest wait", self.waits):
            for each in lines[:_LINES_IN_TERMINAL]:
                place = f"{short_path(each.file)}:{each.line}"
                yield f"  {label}: {each.microseconds:.3f} us, {each.what} on {each.pipe} at {place}"
        yield from (f"  {note}" for note in self.notes)
