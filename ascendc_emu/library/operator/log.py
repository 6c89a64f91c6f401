"""The errors that an operator's host side logs."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Note
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.formatting import c_format
from ascendc_emu.library.operator.context import running
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("log_error")
def log_error(call: Call, format: Pointer, *arguments: Any) -> None:
    text = c_format(format.text(), arguments, call.session.addresses).decode(errors="replace").strip()
    running(call).errors.append(Note(call.machine.locate(call.machine.current_site()), text))
