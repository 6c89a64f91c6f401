"""The ranges that the C API's pages give to parameters, where the instruction's own checks do not cover them."""

from __future__ import annotations

from ascendc_emu.library.binding import Call

RANGES = {
    **dict.fromkeys(("repeat", "dilation_filter_w", "dilation_filter_h"), range(1, 256)),
    **dict.fromkeys(("n_size", "m_size", "k_extension", "m_extension", "channel_size"), range(1, 1 << 16)),
    **dict.fromkeys(("stride_w", "stride_h"), range(1, 256)),
    **{f"loop{axis}_size": range(1, 1 << 20) for axis in range(5)},
}
"""By the parameter's name, for the functions that take their arguments by name."""
GM_STRIDES, LOOP_FIELDS, AXIS_STRIDES = range(1 << 40), range(1 << 21), range(1 << 20)


def check_range(call: Call, name: str, value: int, allowed: range) -> None:
    """Too little makes an instruction do nothing. Too much does not fit its field, and changes what it does."""
    if value not in allowed:
        message = f"{call.name}: {name} is {value}, outside the range [{allowed.start}, {allowed.stop - 1}]"
        call.report("warning" if value < allowed.start else "error", "param-range", message)


def check_cache_mode(call: Call, name: str, value: int) -> None:
    allowed = (0, 1, 2, 4, 5, 6) if "gm2ub" in call.name else (0, 1, 2, 4)
    if value not in allowed:
        call.report("warning", "param-range", f"{call.name}: {name} is {value}, which is none of {allowed}")
