"""`--trace`, `--profile` and `--timing-only`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch import arrays
from ascendc_emu.launch.attachments import Attachment
from ascendc_emu.launch.execution import Execution
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.saving import saving
from ascendc_emu.machine.observer import Observer
from ascendc_emu.timing import tables
from ascendc_emu.timing.page import write_page
from ascendc_emu.timing.profile import Profile
from ascendc_emu.timing.recorder import Recorder
from ascendc_emu.timing.skipping import Skipper
from ascendc_emu.timing.statistics import Statistics
from ascendc_emu.timing.trace import MOST_TASKS, write_trace


class Profiling(Attachment):
    """With `timing_only`, the run must have no checks, as they look at values."""

    def __init__(self, trace: str | None = None, folder: str | None = None, timing_only: bool = False) -> None:
        self._trace = trace
        self._folder = folder
        self._timing_only = timing_only
        self._started: tuple[Execution, Recorder] | None = None
        self.profile: Profile | None = None
        """Once a run has launched a kernel and seen it to its end."""

    def start(self, execution: Execution) -> Sequence[Observer]:
        options = execution.options
        if self._timing_only and (
            options.goldens or any(arrays.parse(*each).source for each in options.outputs.items())
        ):
            raise UsageError("--timing-only computes no results, so there are none for --golden or a file of --out")
        recorder = Recorder(execution.machine, options.auto_sync)
        self._started = execution, recorder
        return [Skipper(execution.machine), recorder] if self._timing_only else [recorder]

    def finish(self, outcome: Outcome) -> None:
        if not self._started:
            return
        execution, recorder = self._started
        if not execution.launches or not execution.machine.on_host:
            outcome.summary.append("no estimate of time, as no kernel ran or one was stopped")
            return
        notes = []
        if self._timing_only:
            notes.append("timing only: no results were computed, and no checks were made")
        if guessed := ", ".join(sorted(recorder.prices.guessed)):
            notes.append(f"only a rough guess, for want of a published rate: {guessed}")
        title = ", ".join(dict.fromkeys(name for name, _ in execution.launches))
        self.profile = Profile(Statistics(recorder.timeline), title, dict(sorted(recorder.memories.items())), notes)
        outcome.summary += self.profile.summary()
        try:
            self._write(self.profile, outcome)
        except OSError as error:
            raise UsageError(f"cannot write {error.filename or 'the profile'}: {error.strerror}") from error

    def _write(self, profile: Profile, outcome: Outcome) -> None:
        statistics, traces = profile.statistics, [self._trace] if self._trace else []
        if self._folder:
            folder = Path(self._folder)
            folder.mkdir(parents=True, exist_ok=True)
            traces.append(str(folder / "trace.json"))
            tables.write_table(folder / "Pipe_statistic.csv", "Pipe", tables.pipe_table(statistics))
            tables.write_table(
                folder / "Instruction_statistic.csv", "Instruction", tables.instruction_table(statistics)
            )
            tables.write_table(folder / "Line_statistic.csv", "Line", tables.line_table(statistics))
            write_page(folder / "index.html", profile)
            outcome.summary.append(f"wrote {folder / 'index.html'}")
        for path in traces:
            with saving(path):
                is_whole = write_trace(Path(path), statistics)
            outcome.summary.append(f"wrote {path}" + ("" if is_whole else f", cut off after {MOST_TASKS} tasks"))
