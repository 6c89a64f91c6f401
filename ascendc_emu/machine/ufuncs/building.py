"""Makes a ufunc of LLVM text, through NumPy's C API. Importing it loads LLVM."""

from __future__ import annotations

import ctypes
import platform
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ascendc_emu.machine import llvm
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.ufuncs import texts

_DTYPES: dict[str, np.dtype[Any]] = {"half": np.dtype(np.float16), "float": np.dtype(np.float32)}
_FROM_LOOP_AND_SIGNATURE = 31
"""The place of PyUFunc_FromFuncAndDataAndSignature in the table of the API, which never changes."""
_NO_IDENTITY = -1
_KEPT: list[object] = []
"""A ufunc points to what it was made of."""
_PROBES = (0, 1, 0x3FF, 0x400, 0x3555, 0x3C00, 0x4248, 0x7BFF, 0x7C00, 0x7C01, 0x7D23, 0x7E00, 0x7FFF)
"""Halves, without their sign."""

_BODIES: dict[str, list[Callable[..., str]]] = {
    "widen": [texts.widen, texts.Lines.widened],
    "narrow": [texts.narrow, texts.Lines.narrowed],
    **{each: [partial(texts.on_halves, each, at) for at in (0, 1)] for each in ("fadd", "fsub", "fmul", "fdiv")},
    **{f"{kind} {type}": [partial(texts.extreme, type, kind == "max")] for kind in ("max", "min") for type in _DTYPES},
}
"""What becomes of a NaN depends on how NumPy was built, so some have two candidates."""


def _converts_halves() -> bool:
    return platform.machine().lower() in ("aarch64", "arm64") or llvm.features().get("f16c", False)


@cache
def _constructor() -> Callable[..., np.ufunc]:
    from numpy._core import _multiarray_umath  # type: ignore[attr-defined]

    pointer, number, text = ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p
    opened = ctypes.PYFUNCTYPE(ctypes.POINTER(pointer), ctypes.py_object, text)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, pointer, pointer, text, *[number] * 4, text, text, number, text)
    return signature(opened(_multiarray_umath._UFUNC_API, None)[_FROM_LOOP_AND_SIGNATURE])


def _ufunc(text: str, types: Sequence[str], signature: bytes | None = None) -> np.ufunc:
    loops, data = (ctypes.c_void_p * 1)(llvm.compiled(text)), (ctypes.c_void_p * 1)()
    numbers, name = bytes(_DTYPES[each].num for each in types), b"ascemu"
    _KEPT.append((loops, data, numbers, name, signature))
    return _constructor()(loops, data, numbers, 1, len(types) - 1, 1, _NO_IDENTITY, name, None, 0, signature)


def _probes(types: Sequence[str]) -> list[Array]:
    """Operands that pair each edge of the halves with each other."""
    halves = np.array([sign | each for each in _PROBES for sign in (0, 0x8000)], np.uint16).view(np.float16)
    if len(types) == 1 and types[0] == "float":
        return [
            (halves.astype(np.float32).view(np.uint32)[:, None] + np.array([0, 1, 0x1000], "u4"))
            .view(np.float32)
            .ravel()
        ]
    return [each.ravel().astype(_DTYPES[types[0]]) for each in np.meshgrid(*[halves] * len(types))]


def elementwise(name: str, types: Sequence[str], plain: Callable[..., Any]) -> np.ufunc | None:
    """None unless it gives the bits that `plain` does."""
    if "half" in types and not _converts_halves():
        return None
    with np.errstate(all="ignore"):
        operands = _probes(types[:-1])
        plain(*operands, wanted := np.empty(len(operands[0]), _DTYPES[types[-1]]))
        candidates = (_ufunc(texts.elementwise(types, body), types) for body in _BODIES[name])
        return next((each for each in candidates if each(*operands).tobytes() == wanted.tobytes()), None)


def row_sums(dtype: np.dtype[Any], width: int) -> np.ufunc | None:
    type = next((name for name, each in _DTYPES.items() if each == dtype), None)
    if type is None or (type == "half" and not _converts_halves()):
        return None
    return _ufunc(texts.row_sums(type, width), [type, type], b"(r,n)->()")
