"""The promotion of dtypes, which is PyTorch's."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.binding import Bindings
from ascendc_emu.library.opdev import numbers
from ascendc_emu.library.opdev.numbers import DTYPES
from ascendc_emu.library.opdev.objects import PRIVATE_LAYOUTS
from ascendc_emu.library.operator import dtypes
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import c_string

bindings = Bindings()

_ORDER = ("BOOL", "UINT8", "INT8", "INT16", "INT32", "INT64", "FLOAT16", "BF16", "FLOAT", "DOUBLE")
_NEITHER_HOLDS_THE_OTHER = {("UINT8", "INT8"): "INT16", ("FLOAT16", "BF16"): "FLOAT"}
_PARTS = {"COMPLEX32": "FLOAT16", "COMPLEX64": "FLOAT", "COMPLEX128": "DOUBLE"}
_WHOLES = {part: whole for whole, part in _PARTS.items()}


@bindings.plain("PromoteType")
def promoted(left: int, right: int) -> int:
    if left == right:
        return left
    names = [dtypes.NAMES.get(each, "").removeprefix("DT_") for each in (left, right)]
    parts = [_PARTS.get(name, name) for name in names]
    if not set(parts) <= set(_ORDER):
        return dtypes.UNDEFINED
    lower, higher = sorted(parts, key=_ORDER.index)
    part = _NEITHER_HOLDS_THE_OTHER.get((lower, higher), higher)
    return DTYPES[part if parts == names else _WHOLES[part]]


@bindings.plain("__listed_types")
def listed_types(types: Pointer, count: int) -> Pointer:
    names = (dtypes.NAMES.get(each, str(each)) for each in numbers.array_at(types, np.int32, count).tolist())
    return c_string(f"[{', '.join(names)}]".encode())


bindings.plain("IsPrivateFormat")(PRIVATE_LAYOUTS.__contains__)
