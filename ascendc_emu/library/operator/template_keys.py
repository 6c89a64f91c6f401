"""GET_TPL_TILING_KEY."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.operator.context import running

bindings = Bindings()


@bindings.with_call("template_key")
def template_key(call: Call, *values: int) -> int:
    encode = running(call).encode_key
    assert encode is not None
    return encode(list(map(int, values)))
