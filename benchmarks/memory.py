"""Measures memory for the benchmarks."""

import tracemalloc

from ascendc_emu.launch.execution import Execution
from benchmarks.harness import kernel_time


def peak_bytes(path, **options):
    """The most that Python and NumPy allocate during a kernel's launch."""
    launch, peaks = Execution.launch, []

    def traced(*arguments, **keywords):
        tracemalloc.start()
        launch(*arguments, **keywords)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()

    Execution.launch = traced
    try:
        kernel_time(path, 1, **options)
    finally:
        Execution.launch = launch
    return max(peaks)
