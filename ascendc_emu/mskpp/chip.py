"""The contexts of a script. Leaving a Chip runs the schedule and writes the files."""

from __future__ import annotations

import itertools
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ascendc_emu.mskpp.measurements import Measurements, add_measurements, read_measurements
from ascendc_emu.mskpp.recording import ACTIVE, Recording, ScheduleError, Scope, active
from ascendc_emu.mskpp.tensor import check_choice, check_type
from ascendc_emu.timing import tables
from ascendc_emu.timing.page import write_page
from ascendc_emu.timing.profile import Profile
from ascendc_emu.timing.statistics import Statistics
from ascendc_emu.timing.timeline import PIPES
from ascendc_emu.timing.trace import MOST_TASKS, write_trace

_CHIPS = ("Ascend910B1", "Ascend910B2", "Ascend910B2C", "Ascend910B3", "Ascend910B4", "Ascend910B4-1")


def _new_folder() -> Path:
    """A second Chip within one second gets a suffix."""
    name = time.strftime("MSKPP%Y%m%d%H%M%S", time.gmtime())
    folder, numbers = Path.cwd() / name, itertools.count(1)
    while True:
        try:
            folder.mkdir(0o750)
            return folder
        except FileExistsError:
            folder = folder.with_name(f"{name}_{next(numbers)}")


class Chip:
    def __init__(self, name: str, debug_mode: bool = False) -> None:
        check_choice("the chip's name", name, _CHIPS)
        check_type("debug_mode", debug_mode, bool)
        self.chip_name = name
        self.debug_mode = debug_mode
        self.output_dir = ""
        self._recording = Recording()
        self._traces = self._has_metrics = False
        self._measurements: Measurements = {}

    def enable_trace(self) -> None:
        self._traces = True

    def enable_metrics(self) -> None:
        self._has_metrics = True

    def disable_instr_log(self) -> None:
        self._recording.logs = False

    def set_cache_hit_ratio(self, config: Mapping[str, float]) -> None:
        ratio = config.get("cache_hit_ratio") if isinstance(config, Mapping) else None
        if not isinstance(ratio, int | float) or not 0 <= ratio <= 1:
            raise ValueError(f'expected {{"cache_hit_ratio": a number from 0 to 1}}, not {config!r}')
        self._recording.hit_ratio = ratio

    def set_prof_summary_path(self, file_path: str) -> None:
        self._measurements = read_measurements(Path(file_path))

    def __enter__(self) -> Chip:
        self.output_dir = str(_new_folder())
        self._token = ACTIVE.set(self._recording)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """What was queued before an exception is still written, if it can be scheduled."""
        ACTIVE.reset(self._token)
        try:
            self._recording.schedule()
        except ScheduleError:
            if error is None:
                raise
        else:
            self._write(Profile(Statistics(self._recording.timeline), self.chip_name))
        finally:
            previous, self._recording = self._recording, Recording()
            self._recording.logs, self._recording.hit_ratio = previous.logs, previous.hit_ratio

    def _write(self, profile: Profile) -> None:
        folder, statistics = Path(self.output_dir), profile.statistics
        print(f"[INFO] {profile.headline}")
        if self.debug_mode:
            return
        if self._traces:
            cores = list(self._recording.cores)
            if not write_trace(folder / "trace.json", statistics, cores, self._scope_events(cores), exact=True):
                print(f"[WARNING] the trace holds only the first {MOST_TASKS} tasks")
        if self._has_metrics:
            pipes = tables.pipe_table(statistics)
            add_measurements(pipes, self._measurements)
            tables.write_table(folder / "Pipe_statistic.csv", "Pipe", pipes)
            tables.write_table(
                folder / "Instruction_statistic.csv", "Instruction", tables.instruction_table(statistics)
            )
            write_page(folder / "instruction_cycle_consumption.html", profile)
        for path in sorted(folder.iterdir()):
            path.chmod(0o600)
            print(f"[INFO] wrote {path}")

    def _scope_events(self, cores: list[str]) -> Iterator[dict[str, Any]]:
        """Each VecScope as one slice, after the wait for its first instruction. Slices of a thread cannot overlap."""
        timeline, idle = self._recording.timeline, dict.fromkeys(cores, 0.0)
        for number, scope in enumerate(each for each in self._recording.scopes if each.tasks):
            core = timeline.lanes[timeline.task_lanes[scope.tasks[0]]].core
            begin = max(timeline.microseconds(min(timeline.starts[task] for task in scope.tasks)), idle[core])
            end = max(timeline.microseconds(max(timeline.ends[task] for task in scope.tasks)), begin)
            place = {"pid": cores.index(core), "tid": PIPES.index("PIPE-VEC"), "id": number}
            if begin > idle[core]:
                yield {**place, "ph": "X", "name": "WAIT_FLAG", "ts": idle[core], "dur": begin - idle[core]}
            yield {**place, "ph": "B", "name": "PIPE-VEC", "cat": "vec", "ts": begin}
            yield {**place, "ph": "E", "name": "PIPE-VEC", "cat": "vec", "ts": end}
            idle[core] = end


class Core:
    """A set of pipes of its own."""

    def __init__(self, core_type_name: str) -> None:
        check_type("core_type_name", core_type_name, str)
        if not re.fullmatch("[A-Za-z0-9]{1,128}", core_type_name):
            raise ValueError(f"a core's name is 1 to 128 letters or digits, not {core_type_name!r}")
        self._name = core_type_name

    def __enter__(self) -> Core:
        recording = active()
        self._outer, recording.core = recording.core, self._name
        recording.cores.setdefault(self._name)
        return self

    def __exit__(self, *exception: object) -> None:
        active().core = self._outer


class VecScope:
    """Where VEC tensors, which are registers, and the `rv_` instructions can be used."""

    def __init__(self, vec_scope_name: str) -> None:
        self.name = vec_scope_name

    def __enter__(self) -> VecScope:
        recording = active()
        self._outer, recording.scope = recording.scope, Scope()
        recording.scopes.append(recording.scope)
        return self

    def __exit__(self, *exception: object) -> None:
        active().scope = self._outer
