"""The chip, as a layer names it."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings
from ascendc_emu.runtime.storage import c_string

bindings = Bindings()

_FAMILIES = ("910", "910b", "910_93", "950", "910e", "310", "310p", "310b", "310c", "610lite")
"""In the order of SocVersion."""
_NAMES = {number: f"Ascend{family.upper()}".encode() for number, family in enumerate(_FAMILIES)}

bindings.with_call("GetSocVersion")(lambda call: _FAMILIES.index(call.target.family.removeprefix("ascend")))
bindings.plain("__name_of")(lambda version: c_string(_NAMES.get(version, b"UnknownSocVersion")))
