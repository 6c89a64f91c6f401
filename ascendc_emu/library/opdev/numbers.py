"""Numbers of the toolkit's dtypes, and conversions between them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import format_of
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import Type

DTYPES = {name.removeprefix("DT_"): number for number, name in dtypes.NAMES.items()}
_CLASSES = {"op::fp16_t": "FLOAT16", "op::bfloat16": "BF16"}
_CLASSES |= {"std::complex<float>": "COMPLEX64", "std::complex<double>": "COMPLEX128"}


def element(dtype: int) -> np.dtype[Any]:
    """Enough to move its elements."""
    if dtype == DTYPES["COMPLEX128"]:
        return np.dtype(np.complex128)
    if dtype not in dtypes.FORMATS or dtypes.bits(dtype) < 8:
        message = f"the toolkit's operations are not modelled for elements of {dtypes.shown(dtype)}"
        raise Unsupported(message, code="unsupported-api")
    return dtypes.FORMATS[dtype].dtype


def number(dtype: int) -> np.dtype[Any]:
    """To compute on them."""
    found = element(dtype)
    if found.kind == "u" and dtypes.FORMATS[dtype].is_float:
        raise Unsupported(f"converting values of {dtypes.shown(dtype)} is not modelled", code="unsupported-api")
    return found


def dtype_of(type: Type) -> int:
    return DTYPES[_CLASSES[type.name]] if type.name in _CLASSES else dtypes.NUMBERS[format_of(type)]


def array_at(values: Pointer, dtype: Any, count: int) -> Array:
    return np.frombuffer(bytes(values.read(count * np.dtype(dtype).itemsize)), dtype)


def integers(values: Pointer, count: int) -> tuple[int, ...]:
    return tuple(array_at(values, np.int64, count).tolist())


def converted(values: Array, wanted: np.dtype[Any]) -> Array:
    """A float becomes an integer as in C++ here: toward zero, saturating at 32 or 64 bits, and NaN gives 0."""
    if values.dtype.kind not in "biuc":
        values = values.astype(np.float64)
    if wanted.kind == "b":
        return np.asarray(values != 0)
    if values.dtype.kind == "c" and wanted.kind != "c":
        values = values.real.astype(np.float64)
    with np.errstate(all="ignore"):
        if wanted.kind in "iu" and values.dtype.kind == "f":
            wide = wanted if wanted.itemsize >= 4 else np.dtype(np.int32)
            lowest, highest = np.iinfo(wide).min, np.iinfo(wide).max
            whole = np.nan_to_num(values).clip(lowest, None)
            values = np.where(whole >= highest, wide.type(highest), whole.astype(wide))
        return values.astype(wanted)


def on_host(values: Array, wanted: np.dtype[Any]) -> Array:
    """The host takes a float for false if it is below the epsilon of float32."""
    if wanted.kind == "b" and values.dtype.kind not in "biu":
        return np.asarray(np.abs(values.astype(np.complex128)) >= np.finfo(np.float32).eps)
    return converted(values, wanted)
