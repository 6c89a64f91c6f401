"""The formats of tensor elements, under their C++ and NumPy names."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np


class Format:
    """`bits` is below 8 for formats that pack two elements in a byte; their `dtype` is then that of the byte."""

    def __init__(self, name: str, numpy_name: str, bits: int, is_float: bool, storage: str = "") -> None:
        self.name = name
        self.numpy_name = numpy_name
        self.bits = bits
        self.size = max(bits // 8, 1)
        self.is_float = is_float
        self._storage = storage or numpy_name

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        if self._storage.startswith(("bfloat", "float8")):
            import ml_dtypes

            dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, self._storage))
            return dtype
        return np.dtype(self._storage)

    def __repr__(self) -> str:
        return self.name


FORMATS = (
    Format("bool", "bool", 8, False),
    *(Format(f"{sign}int{bits}_t", f"{sign}int{bits}", bits, False) for sign in ("", "u") for bits in (8, 16, 32, 64)),
    Format("half", "float16", 16, True),
    Format("bfloat16_t", "bfloat16", 16, True),
    Format("float", "float32", 32, True),
    Format("double", "float64", 64, True),
    Format("fp8_e4m3fn_t", "float8_e4m3fn", 8, True),
    Format("fp8_e5m2_t", "float8_e5m2", 8, True),
    Format("fp8_e8m0_t", "float8_e8m0fnu", 8, True),
    Format("hifloat8_t", "hifloat8", 8, True, "uint8"),
    Format("int4b_t", "int4", 4, False, "uint8"),
    Format("fp4x2_e2m1_t", "float4_e2m1fn", 4, True, "uint8"),
    Format("fp4x2_e1m2_t", "float4_e1m2", 4, True, "uint8"),
    Format("complex32", "complex32", 32, True, "uint32"),
    Format("complex64", "complex64", 64, True),
)
_BY_NAME = {name: format for format in FORMATS for name in (format.name, format.numpy_name)}
_ALIASES = {
    "char": "int8",
    "int": "int32",
    "long long": "int64",
    "unsigned long long": "uint64",
    "long double": "double",
    "mx_fp8_e4m3_t": "fp8_e4m3fn_t",
    "mx_fp8_e5m2_t": "fp8_e5m2_t",
    "Complex<half>": "complex32",
    "Complex<float>": "complex64",
}


def lookup(name: str) -> Format | None:
    return _BY_NAME.get(_ALIASES.get(name, name))


def find(name: str) -> Format:
    return _BY_NAME[_ALIASES.get(name, name)]
