"""Runs a whole program from its `main()`."""

from __future__ import annotations

import os
from collections import Counter

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch import arrays, comparison
from ascendc_emu.launch.execution import Execution
from ascendc_emu.launch.options import unused
from ascendc_emu.runtime.control import Exit, unwind
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import c_string, cells
from ascendc_emu.runtime.types import PointerType


def run(execution: Execution) -> None:
    program, options, outcome = execution.program, execution.options, execution.outcome
    if options.inputs or options.outputs or options.scalars:
        raise UsageError(
            "--in, --out and --arg bind a kernel's parameters, but this is a whole program", hint="add --kernel NAME"
        )
    given = {"--attr": options.attributes, "--threads": options.threads}
    outcome.reporter.extend(
        unused("this is a whole program", given | {"--tiling": options.tiling or options.tiling_file})
    )
    goldens = {path: arrays.load_golden(path, source) for path, source in options.goldens.items()}
    session = execution.session
    words = [c_string(os.fsencode(word)) for word in [options.paths[0], *options.arguments]]
    argv = Pointer(cells(PointerType("char*", "", session.addresses, lambda: None), [*words, NULL]))
    name, count = program.exports["main"]
    try:
        status = execution.module("host")[name](*[len(words), argv, NULL][:count])
    except Exit as ended:
        status = ended.status
    unwind(session.at_exit)
    for (kernel, blocks), times in Counter(execution.launches).items():
        outcome.summary.append(
            f"{kernel} ran on {blocks} block{'s' * (blocks != 1)}" + f", {times} times" * (times > 1)
        )
    if program.kernels and not execution.launches:
        outcome.summary.append("no kernel was launched")
    if status:
        outcome.reporter.failed = True
        outcome.summary.append(f"main() returned {int(status)}")
    for path, golden in goldens.items():
        comparison.compare(path, arrays.load_like(path, golden), golden, options, outcome)
