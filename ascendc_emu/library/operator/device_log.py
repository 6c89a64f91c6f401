"""The errors that an operator's host side logs."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Note
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.formatting import c_format
from ascendc_emu.library.operator.context import Running
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()
_ERROR = 3


@bindings.with_call("log_error")
def log_error(call: Call, format: Pointer, *arguments: Any) -> int:
    running = call.session.state(Running)
    text = c_format(format.text(), arguments, call.session.addresses).decode(errors="replace").strip()
    (running.invocation or running).errors.append(Note(call.machine.locate(call.machine.current_site()), text))
    return 0


@bindings.with_call("DlogRecord")
def record(call: Call, module: int, level: int, format: Pointer, *arguments: Any) -> int:
    return log_error(call, format, *arguments) if level == _ERROR else 0


bindings.with_call("AlogRecord")(lambda call, module, kind, *rest: record(call, module, *rest))
