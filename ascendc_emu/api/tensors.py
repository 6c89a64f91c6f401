"""The caller's tensors, as NumPy arrays over the same memory."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.machine import formats
from ascendc_emu.machine.formats import Format


@dataclass(frozen=True)
class Out:
    """An output for the call to allocate. It starts as garbage, so elements that nothing writes are noticed."""

    shape: int | tuple[int, ...]
    dtype: Any
    """A NumPy or torch dtype, or its NumPy or C++ name."""


def layout_of(name: str, out: Out) -> tuple[Format, tuple[int, ...]]:
    dtype = np.dtype(out.dtype).name if isinstance(out.dtype, type) else str(out.dtype).removeprefix("torch.")
    format, shape = formats.lookup(dtype), tuple(np.atleast_1d(np.array(out.shape)).tolist())
    if format is None:
        raise UsageError(f"{name}: the dtype {dtype} has no counterpart on the device")
    if not all(type(each) is int and each >= 0 for each in shape):
        raise UsageError(f"{name}: {out.shape!r} is not a shape")
    return format, shape or (1,)


def is_tensor(value: Any) -> bool:
    return isinstance(value, np.ndarray) or (hasattr(value, "__dlpack__") and not isinstance(value, np.generic))


def to_numpy(value: Any) -> NDArray[Any]:
    if isinstance(value, np.ndarray) or not is_tensor(value):
        return np.asarray(value)
    torch, format = sys.modules.get("torch"), None
    if torch and isinstance(value, torch.Tensor):
        value, name = value.detach(), str(value.dtype).removeprefix("torch.")
        # NumPy's DLPack knows neither bfloat16 nor float8, so they cross as integers.
        if name.startswith(("bfloat", "float8")) and (format := formats.lookup(name)):
            value = value.view(getattr(torch, f"int{format.bits}"))
    try:
        array = np.from_dlpack(value)
    except (BufferError, RuntimeError) as error:
        raise UsageError(f"a tensor cannot be read through DLPack: {error}", hint="it must be on the CPU") from None
    return array.view(format.dtype) if format else array
