"""`system`, which works only where the user has asked for their own scripts to run."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from ascendc_emu.diagnostics import Location, Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.libc.stdlib import Environment
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


class Started(NamedTuple):
    command: str
    location: Location
    status: int
    output: str


class Processes:
    """A session's state."""

    def __init__(self) -> None:
        self.are_allowed = False
        self.started: list[Started] = []


@bindings.with_call("system")
def system(call: Call, command: Pointer) -> int:
    """`python3` is the Python that runs ascemu, which is sure to have NumPy."""
    processes, machine = call.session.state(Processes), call.machine
    if not processes.are_allowed:
        hint = "a gtest file under `ascemu test` may, and so may a program that is built under `ascemu env`"
        raise Unsupported("this program may not start a process", code="unsupported-api", hint=hint)
    if not command:
        return 1
    from ascendc_emu import shell

    environment = {os.fsdecode(name): os.fsdecode(value) for name, value in call.session.state(Environment).items()}
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), environment.get("PATH", os.defpath)])
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    text = os.fsdecode(command.text())
    status, printed = shell.run(text, environment)
    call.session.stdout.write(printed)
    place = machine.locate(machine.current_site())
    processes.started.append(Started(text, place, status, printed.decode(errors="replace")))
    return -status if status < 0 else status << 8
