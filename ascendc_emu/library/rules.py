"""Reports the rules that a header tests for itself."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("__rule_broken")
def report(call: Call, is_error: bool, code: Pointer, message: Pointer) -> None:
    call.report("error" if is_error else "warning", code.text().decode(), message.text().decode())
