"""Runs a program's `main()`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial

from ascendc_emu.checks import streams
from ascendc_emu.compiler.program import Program
from ascendc_emu.launch import text_kernels
from ascendc_emu.launch.device import Device
from ascendc_emu.library.acl.text_compiler import TextCompiler
from ascendc_emu.runtime.control import Exit, unwind
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import c_string, cells
from ascendc_emu.runtime.types import PointerType


def watch_host(device: Device) -> None:
    """Add the checks that only host code needs."""
    device.machine.observe([*streams.observers(device.machine), *device.machine.observers])


def run_main(device: Device, program: Program, command_line: Sequence[str]) -> None:
    session, outcome = device.session, device.outcome
    watch_host(device)
    session.state(TextCompiler).build = partial(text_kernels.build, device)
    words = [c_string(os.fsencode(word)) for word in command_line]
    argv = Pointer(cells(PointerType("char*", "", session.addresses, lambda: None), [*words, NULL]))
    name, count = program.exports["main"]
    try:
        status = device.module(program, "host")[name](*[len(words), argv, NULL][:count])
    except Exit as ended:
        status = ended.status
    unwind(session.at_exit)
    for (kernel, blocks), times in Counter(device.launches).items():
        outcome.summary.append(
            f"{kernel} ran on {blocks} block{'s' * (blocks != 1)}" + f", {times} times" * (times > 1)
        )
    if program.kernels and not device.launches:
        outcome.summary.append("no kernel was launched")
    if status:
        outcome.reporter.failed, outcome.main_status = True, int(status)
        outcome.summary.append(f"main() returned {int(status)}")
