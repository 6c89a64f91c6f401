"""Runs one test on a fresh device, in a scratch copy of its files."""

from __future__ import annotations

import os
import re
import shutil
import traceback
from collections.abc import Sequence
from typing import BinaryIO

from ascendc_emu.diagnostics import Diagnostic, Unsupported
from ascendc_emu.jobs import coverage
from ascendc_emu.launch.attachments import Attachment
from ascendc_emu.launch.device import Device, DeviceOptions
from ascendc_emu.launch.host import watch_host
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.basic.tiling import TilingKey
from ascendc_emu.library.gtest.registry import Skipped
from ascendc_emu.library.libc.bits.processes import Processes, Started
from ascendc_emu.runtime.control import Exit
from ascendc_emu.testing.cases import Case
from ascendc_emu.testing.gtest.builds import TestBuild, build_of
from ascendc_emu.testing.gtest.cases import compile_tests, exported
from ascendc_emu.testing.gtest.memory import TestData

_COMPARES = re.compile(r"(compare|verify)[\w-]*\.(py|sh)\b")
_SAYS_FAILURE = re.compile(r"\[ERROR\]|\bFAILED\b")
"""Many comparison scripts print this and still exit with 0."""
_MOST_LINES = 12
_DEVICE_APIS = tuple(f"ascendc_emu.library.{name}." for name in ("basic", "adv", "reg", "simt"))
"""Their functions need a running core, and on the host there is none."""


def run_test(case: Case, stdout: BinaryIO, timeout: float, watchers: Sequence[Attachment]) -> tuple[Outcome, bool]:
    """The current folder is the scratch one. Also gives whether the test skipped itself."""
    path, options, number = case.settings["gtest"]
    outcome, started, skipped = Outcome(ignored=case.settings.get("ignore", ())), list[Started](), Skipped()
    with outcome.guarding(timeout):
        build = build_of(path, options)
        program = compile_tests(build, outcome, coverage.MODE if case.counts_lines else "")
        _enter_copy(build)
        device = Device(build.request.target, DeviceOptions(), outcome, stdout)
        device.attach(watchers, program)
        watch_host(device)
        if build.inputs is not None:
            device.machine.observe([*device.machine.observers, TestData(device.machine, build.inputs)])
        processes, skipped = device.session.state(Processes), device.session.state(Skipped)
        processes.are_allowed, processes.started = True, started
        device.session.state(TilingKey).starts_at_zero = True
        try:
            exported(device, program, "run")(number)
        except Exit as ended:
            outcome.reporter.add(Diagnostic("error", "golden-expectation", f"the test calls exit({ended.status})"))
        except AttributeError as error:
            if error.obj is not None or not device.machine.on_host or not _is_in_device_api(error):
                raise
            message = "device code runs here outside any kernel"
            hint = "move it into a __global__ function, and launch that with ICPU_RUN_KF"
            raise Unsupported(message, hint=hint).with_traceback(error.__traceback__) from None
    outcome.reporter.extend(filter(None, map(_judged, started)))
    return outcome, skipped.value


def _is_in_device_api(error: Exception) -> bool:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(name.startswith(_DEVICE_APIS) for name in modules)


def _enter_copy(build: TestBuild) -> None:
    scratch = os.getcwd()

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [
            name for name in names if name.startswith(".") or name == "build" or os.path.join(folder, name) == scratch
        ]

    os.makedirs(build.folder, exist_ok=True)
    for source, place in build.copies:
        if os.path.isfile(source):
            shutil.copy(source, place)
            continue
        shutil.copytree(
            source, place, ignore=left_out, copy_function=shutil.copy, ignore_dangling_symlinks=True, dirs_exist_ok=True
        )
    for folder, _, names in os.walk(os.curdir):
        for path in [folder, *(os.path.join(folder, name) for name in names)]:
            os.chmod(path, os.stat(path).st_mode | 0o200)
    os.chdir(build.folder)


def _judged(script: Started) -> Diagnostic | None:
    """Tests seldom look at a script's status."""
    compares = bool(_COMPARES.search(script.command))
    if not script.status and not (compares and _SAYS_FAILURE.search(script.output)):
        return None
    ending = f"exited with {script.status}" if script.status else "reports a mismatch"
    message = "\n  ".join([f"{script.command} {ending}", *script.output.splitlines()[-_MOST_LINES:]])
    return Diagnostic("error" if compares else "warning", "golden-script", message, script.location)
