"""Cooperative groups are written in C++ over the warp functions. Only what spans several warps is here."""

from __future__ import annotations

from typing import Any

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.simt.block import running_block

bindings = Bindings()


def _gather(call: Call, size: int, value: Any) -> list[Any]:
    threads = running_block(call.session, "a function of thread_block_tile").threads
    assert threads is not None
    return threads.gather(size, value)


@bindings.with_call("__any_in_tile")
def any_in_tile(call: Call, size: int, predicate: bool) -> bool:
    return any(_gather(call, size, predicate))


@bindings.with_call("__share_in_tile")
def share_in_tile(call: Call, size: int, value: Any, rank: int) -> Any:
    given = _gather(call, size, (value, rank))
    if given[0][1] != rank:
        call.report("error", "param-range", "the threads of a tile of several warps give shfl different ranks")
    return call.result.copy(given[rank % len(given)][0])
