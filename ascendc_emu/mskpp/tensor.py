"""Tensors, their slices, and transfers between them. They have shapes and types, but no values."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

from ascendc_emu.mskpp import costs
from ascendc_emu.mskpp.recording import ACTIVE, NO_VALUE, active
from ascendc_emu.timing.timeline import MOVE, Work

MEMORIES = ("GM", "UB", "L1", "L0A", "L0B", "L0C", "FB", "BT", "VEC")
DTYPES = ("BOOL", "UINT1", "UINT2", *costs.ELEMENT_BYTES)
FORMATS = ("ND", "NZ", "NCHW", "NHWC", "NC1HWC0", "FRACTAL", "FRACTAL_NZ")
_CONVERSIONS = {
    ("GM", "ND", "L1", "NZ"),
    ("GM", "NHWC", "L1", "NC1HWC0"),
    ("L0C", "NZ", "GM", "ND"),
    ("L0C", "NC1HWC0", "GM", "NHWC"),
}


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}, which is not one of {', '.join(choices)}")


def check_type(name: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted) or (wanted is int and isinstance(value, bool)):
        raise TypeError(f"{name} must be of type {wanted.__name__}, not {type(value).__name__}")


def check_shape(name: str, shape: Any) -> None:
    is_list = isinstance(shape, list) and shape and all(type(each) is int and each >= 0 for each in shape)
    if not is_list or math.prod(shape) >= 2**31:
        raise ValueError(f"{name} must be a list of one or more sizes whose product is below 2**31, not {shape!r}")


def check_complete(name: str, tensor: Tensor) -> None:
    check_type(name, tensor, Tensor)
    if not tensor.is_complete():
        raise ValueError(f"{name} is {tensor}, but needs a dtype, a size and a format: give them, or load it first")


class Tensor:
    def __init__(
        self,
        mem_type: str,
        dtype: str | None = None,
        size: list[int] | None = None,
        format: str | None = None,
        is_inited: bool = False,
    ) -> None:
        check_choice("mem_type", mem_type, MEMORIES)
        if dtype is not None:
            check_choice("dtype", dtype, DTYPES)
        if size is not None:
            check_shape("size", size)
        if format is not None:
            check_choice("format", format, FORMATS)
        check_type("is_inited", is_inited, bool)
        self.mem_type = mem_type
        self.dtype = dtype
        self.size = size and list(size)
        self.format = format
        self.is_inited = is_inited
        self._valid = is_inited or mem_type == "GM"
        self._parent: Tensor | None = None

    def __repr__(self) -> str:
        return f"{self.mem_type}({self.size},{self.dtype},{self.format})"

    def __getitem__(self, key: slice | tuple[slice | int, ...]) -> Tensor:
        keys = (key,) if isinstance(key, slice) else key
        if not isinstance(keys, tuple) or not all(isinstance(each, slice | int) for each in keys):
            raise TypeError("a Tensor takes a slice, or a tuple of slices and integers")
        if self.size is None or len(keys) > len(self.size):
            raise IndexError(f"{self} has fewer than {len(keys)} axes")
        shape = []
        for each, length in zip(keys, self.size, strict=False):
            if isinstance(each, slice):
                shape.append(len(range(length)[each]))
            elif not 0 <= each < length:
                raise IndexError(f"index {each} is outside an axis of length {length}")
        part = Tensor(self.mem_type, self.dtype, shape + self.size[len(keys) :] or [1], self.format, self.is_inited)
        part._valid, part._parent = self._valid, self
        return part

    def lineage(self) -> list[Tensor]:
        """This tensor, and each that it is a slice of."""
        return [self, *self._parent.lineage()] if self._parent else [self]

    @property
    def element_count(self) -> int:
        return math.prod(self.size or [0])

    @property
    def byte_count(self) -> int:
        if self.dtype not in costs.ELEMENT_BYTES:
            raise ValueError(f"msKPP gives no size to an element of {self.dtype}")
        if not self.element_count:
            raise ValueError(f"{self} is empty")
        return self.element_count * costs.ELEMENT_BYTES[self.dtype]

    def is_complete(self) -> bool:
        return bool(self.dtype and self.size and self.format)

    def is_valid(self) -> bool:
        """What an instruction writes becomes valid when the schedule runs, on leaving the Chip."""
        return self._valid

    def set_valid(self) -> None:
        self._mark(True)

    def set_invalid(self) -> None:
        self._mark(False)

    def _mark(self, valid: bool) -> None:
        self._valid = valid
        if recording := ACTIVE.get(None):
            recording.forget_writers(self)

    def load(self, tensor: Tensor, repeat: int = 1, set_value: int = NO_VALUE, expect_value: int = NO_VALUE) -> None:
        """Queue a transfer from `tensor`, which also gives this one the attributes that it lacks."""
        check_complete("the source", tensor)
        for name, value in ("repeat", repeat), ("set_value", set_value), ("expect_value", expect_value):
            check_type(name, value, int)
        if repeat < 1:
            raise ValueError(f"repeat must be at least 1, not {repeat}")
        if self.dtype not in (None, tensor.dtype):
            raise ValueError(f"cannot load {tensor} into {self}: the dtypes differ")
        if self.size and self.element_count < tensor.element_count:
            raise ValueError(f"cannot load {tensor} into {self}, which is smaller")
        converts = self.format not in (None, tensor.format)
        if converts and (tensor.mem_type, tensor.format, self.mem_type, self.format) not in _CONVERSIONS:
            raise ValueError(f"cannot load {tensor} into {self}: this path does not convert between these formats")
        recording, path, size = active(), (tensor.mem_type, self.mem_type), tensor.byte_count
        if path in (("UB", "VEC"), ("VEC", "UB")):
            scope, (cycles, counted) = recording.require_scope(), costs.REGISTER_MOVE
            name, pipe = ("RV_VLD", next(scope.loads)) if self.mem_type == "VEC" else ("RV_VST", "RVECST")
            work = Work(name, MOVE, cycles, size, counted=counted)
        elif path in costs.PATHS:
            cycles = costs.transfer_cycles(*path, size, repeat, converts, recording.hit_ratio)
            pipe, work = costs.PATHS[path][0], Work("MOV-{}_TO_{}".format(*path), MOVE, cycles, size)
        else:
            raise ValueError("the chip has no path from {} to {}".format(*path))
        self.dtype, self.format = tensor.dtype, self.format or tensor.format
        self.size = self.size or list(tensor.size or ())
        recording.queue(pipe, work, [tensor], self, set_value, expect_value)
