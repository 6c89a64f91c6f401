"""The sizes of the cube's memories, as the lower runtime gives them."""

from __future__ import annotations

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.acl.runtime import INVALID_PARAMETER, SUCCESS
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()
_MEMORIES = {"l0_a_size": "L0A", "l0_b_size": "L0B", "l0_c_size": "L0C", "l1_size": "L1"}


@bindings.with_call("rtGetSocSpec")
def entry(call: Call, label: Pointer, key: Pointer, result: Pointer, room: int) -> int:
    section, name = (each.text().decode(errors="replace") for each in (label, key))
    if section != "AICoreSpec" or name not in _MEMORIES:
        raise Unsupported(f"the platform's entry '{name}' of '{section}' is not modelled", code="unsupported-api")
    text = b"%d\0" % call.target.memory_sizes[_MEMORIES[name]]
    if len(text) > room:
        return INVALID_PARAMETER
    result.write(text)
    return SUCCESS
