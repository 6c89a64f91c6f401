"""Reports the rules that a header tests for itself."""

from __future__ import annotations

from typing import NoReturn

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("__rule_broken")
def report(call: Call, is_error: bool, code: Pointer, message: Pointer, hint: Pointer) -> None:
    call.report(
        "error" if is_error else "warning", code.text().decode(), message.text().decode(), hint=hint.text().decode()
    )


@bindings.plain("not_modelled")
def not_modelled(message: Pointer, hint: Pointer) -> NoReturn:
    raise Unsupported(message.text().decode(), code="unsupported-api", hint=hint.text().decode())
