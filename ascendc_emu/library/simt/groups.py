"""Cooperative groups are written in C++ over the warp functions. Only their limit is here."""

from __future__ import annotations

from typing import NoReturn

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings

bindings = Bindings()


@bindings.plain("__exchange_in_a_tile_of_several_warps")
def refuse_wide_tile() -> NoReturn:
    raise Unsupported(
        "synchronising or exchanging values in a tile of several warps is not modelled", code="unsupported-api"
    )
