"""The limits that are bit patterns rather than numbers."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call

bindings = Bindings()

_NANS = {
    "QuietNaN": {"half": 0x7E00, "bfloat16_t": 0x7FC0, "float": 0x7FC00000},
    "SignalingNaN": {"half": 0x7D00, "bfloat16_t": 0x7FA0, "float": 0x7FA00000},
}


@bindings.factory(*_NANS)
def nan(call: Call) -> Body:
    format = call.format()
    value = np.array([_NANS[call.name][format.name]], f"u{format.size}").view(format.dtype)[0]
    return lambda: value
