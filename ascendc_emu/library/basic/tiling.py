"""The tiling key of a kernel that was compiled without one."""

from __future__ import annotations

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.library.binding import Bindings, Call

bindings = Bindings()


class TilingKey:
    value: int | None = None


@bindings.with_call("set_tiling_key")
def set_tiling_key(call: Call, key: int) -> None:
    call.session.state(TilingKey).value = key


@bindings.with_call("tiling_key")
def tiling_key(call: Call) -> int:
    key = call.session.state(TilingKey).value
    if key is None:
        raise UsageError("the kernel tests its tiling key, which nothing has set", hint="give it with --tiling-key N")
    return key
