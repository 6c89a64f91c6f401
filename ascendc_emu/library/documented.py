"""The findings of functions that shipped headers define."""

from __future__ import annotations

from typing import NoReturn

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("expect")
def expect(call: Call, holds: bool, message: Pointer, hint: Pointer, code: Pointer) -> None:
    if not holds:
        call.report("warning", code.text().decode(), message.text().decode(), hint=hint.text().decode())


@bindings.plain("not_modelled")
def not_modelled(message: Pointer, hint: Pointer) -> NoReturn:
    raise Unsupported(message.text().decode(), code="unsupported-api", hint=hint.text().decode())
