"""`check` and a first `run` of operators, against a process that only imports NumPy.

    python -m benchmarks.operators CASES.txt     each line: the arguments of one `ascemu run`, the folder first
    python -m benchmarks.operators FOLDER...     `check` alone

Each is timed by the clock in a process of its own, so the machine must be idle. The cache holds only the parser's table
and the shipped headers, as it does after any earlier command. Memory is the peak of the largest process.
"""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Row

SCALED_ADD = str(Path(__file__).parent.parent / "kernels" / "scaled_add")
GALLERY = [[SCALED_ADD, "--in", "x=random:float16:5000", "--in", "y=random:float16:5000"]]
BASELINE = "python -c 'import numpy'"
_MOST_MEDIAN = {"check": 50, "run": 30}
_MOST_SLOWEST = 600
"""As ratios. They are 5 s, 3 s and 60 s where the baseline takes 0.1 s."""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    memory: int
    exit_code: int


def _cost(arguments, cache=""):
    environment, started = os.environ | {"ASCEMU_CACHE_DIR": cache}, time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10, child.returncode)


def _only(options, names):
    """Those with these names, whether the value is joined to the name or follows it."""
    before = ["", *options]
    return [
        word for word, previous in zip(options, before, strict=False) if word.startswith(names) or previous in names
    ]


def measured(cases):
    """Each command with its folder and its cost."""
    with tempfile.TemporaryDirectory() as folder:
        warm = f"{folder}/warm"
        for chip in dict.fromkeys(tuple(_only(case, ("--soc", "--arch"))) for case in cases):
            _cost(["-m", "ascendc_emu", "run", *GALLERY[0], *chip], warm)
        for path, *options in cases:
            commands = {"check": _only(options, ("--soc", "--arch", "-I", "-D", "--kernel"))}
            for command, words in (commands | ({"run": options} if "--in" in options else {})).items():
                cache = shutil.copytree(warm, f"{folder}/cache")
                yield command, path, _cost(["-m", "ascendc_emu", command, path, *words], cache)
                shutil.rmtree(cache)


def _summary(results):
    """A command that fails is left out, since it may have stopped early."""
    baseline = min(_cost(["-c", "import numpy"]).seconds for _ in range(3))
    for command, most in _MOST_MEDIAN.items():
        costs = [cost for each, _, cost in results if each == command]
        if done := [cost for cost in costs if not cost.exit_code]:
            times = [cost.seconds for cost in done]
            work = f"A first `{command}` of an operator, the median of the {len(done)} of {len(costs)} that pass"
            yield Row(work, statistics.median(times), BASELINE, baseline, most)
            yield Row("The slowest of them", max(times), BASELINE, baseline, _MOST_SLOWEST)
            yield Row("Their peak memory", max(cost.memory for cost in done), "2 GiB", 2 << 30, 1, "bytes")


def rows():
    return _summary(list(measured(GALLERY)))


def _cases(argument):
    if not os.path.isfile(argument):
        return [[argument]]
    lines = Path(argument).read_text(encoding="utf-8-sig").splitlines()
    return list(filter(None, (shlex.split(line, comments=True) for line in lines)))


def main(arguments):
    results = []
    for command, path, cost in measured([case for each in arguments for case in _cases(each)] or GALLERY):
        results.append((command, path, cost))
        times = f"{cost.seconds:6.1f} s, {cost.processor_seconds:6.1f} s of CPU"
        print(f"{command:5} {times}, {cost.memory >> 20:5} MiB, exit {cost.exit_code}  {Path(path).name}", flush=True)
    for row in _summary(results):
        amount = f"{row.seconds / (1 << 20):.0f} MiB" if row.unit == "bytes" else f"{row.seconds:.1f} s"
        print(f"{row.work}: {amount}, {row.seconds / row.baseline_seconds:.2f} times {row.baseline}")


if __name__ == "__main__":
    main(sys.argv[1:])
