"""What Gemm and Conv2D, which are written in their header, cannot say in C++."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("orderPipes")
def order_pipes(call: Call, first: int, second: int) -> None:
    """pipe_t numbers these pipes as the machine does."""
    if {first, second} <= call.core.pipes:
        call.core.order(first, second)


@bindings.with_call("expectWithin")
def expect_within(call: Call, what: Pointer, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        call.report(
            "warning",
            "param-range",
            f"{what.text().decode()} is {value}, outside the documented range [{least}, {most}]",
        )
