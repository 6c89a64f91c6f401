"""<stdio.h>."""

from __future__ import annotations

from typing import Any

from ascendc_emu.library import printing
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("printf")
def printf(call: Call, format: Pointer, *arguments: Any) -> int:
    return printing.printf(call.session, format, arguments)


@bindings.with_call("puts")
def puts(call: Call, text: Pointer) -> int:
    return call.session.stdout.write(text.text() + b"\n")
