"""The temporary sizes and tilings of the softmax family."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.host.declare import HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import Need
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

_NAMES = ("SoftMax", "LogSoftMax", "SoftMaxFlash", "SoftMaxFlashV2", "SoftMaxFlashV3", "SoftMaxGrad")


def _kernel_name(query: Query) -> str:
    return query.name.replace("SoftMaxF", "SoftmaxF").replace("SoftMaxG", "SoftmaxG")


def _row(query: Query, k: int, size: int, statistic_size: int, special: bool, basic: bool) -> int:
    special = basic and k % 64 == 0 if query.name == "SoftMaxFlashV2" else special
    return sizes.softmax_row(_kernel_name(query), k, size, statistic_size, special)


@bindings.function(*size_functions(*_NAMES))
def space(
    query: Query, shape: list[int], size: int, statistic_size: int = 0, special: bool = False, basic: bool = False,
    compact: bool = False, **_: Any,
) -> Need:  # fmt: skip
    m, k, statistic_size = prod(shape[:-1]), shape[-1], statistic_size or size
    row = _row(query, k, size, statistic_size, special, basic)
    if query.in_registers:
        least = sizes.softmax_in_registers(_kernel_name(query), m, k, size, statistic_size, special)
    elif compact:
        least = row * min(BLOCK // size, m)
    else:
        least = row * (8 if basic and query.name == "SoftMaxFlashV2" and k % 64 == 0 else 1)
    return Need(least, max(least, m * row))


@bindings.function(*(f"{name}TilingFunc" for name in _NAMES))
def tiling(
    query: Query, shape: list[int], size: int, space: int, statistic_size: int = 0, special: bool = False,
    basic: bool = False, compact: bool = False,
) -> dict[str, Any]:  # fmt: skip
    """As many rows a round as fit, in eights where there are more rounds than one."""
    m, k, statistic_size = prod(shape[:-1]), shape[-1], statistic_size or size
    rows, block = min(space // _row(query, k, size, statistic_size, special, basic), m), BLOCK // statistic_size
    unit = BLOCK // size if compact else 8
    if unit < rows < m:
        rows -= rows % unit
        while m % unit == 0 and k % 64 == 0 and m % rows:  # Basic blocks leave no tail.
            rows -= unit
    rounds, tail = divmod(m, rows) if rows else (0, 0)
    fields = {"rangeM": rounds, "tailM": tail, "tailSplitSize": tail * k, "tailReduceSize": tail * block}
    for name, (height, width) in {
        "src": (m, k),
        "outMax": (m, block),
        "split": (rows, k),
        "reduce": (rows, block),
    }.items():
        fields |= {f"{name}M": height, f"{name}K": width, f"{name}Size": height * width}
    return fields
