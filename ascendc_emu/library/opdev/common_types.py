"""The members of tensors, scalars, arrays and lists."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.opdev import numbers
from ascendc_emu.library.opdev.objects import DeviceTensor, PointerList, Values
from ascendc_emu.library.operator.tensor import shape_at
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Cells, c_string, cells
from ascendc_emu.runtime.types import PointerType

bindings = Bindings()
_ARRAYS = ("aclIntArray", "aclFloatArray", "aclBoolArray")
_LISTS = ("aclTensorList", "aclScalarList")

bindings.plain(*(f"{name}::Size" for name in _ARRAYS))(lambda this: this.array.size)
bindings.plain(*(f"{name}::GetData" for name in ("aclScalar", *_ARRAYS)))(lambda this: Pointer(this.bytes))
bindings.plain(*(f"{name}::Text" for name in _ARRAYS))(lambda this: c_string(str(this.array.tolist()).encode()))
bindings.plain(*(f"{name}::Size" for name in _LISTS))(lambda this: len(this.pointers))
bindings.plain(*(f"{name}::Text" for name in _LISTS))(lambda this: c_string(f"a list of {len(this.pointers)}".encode()))


@bindings.with_call("Items")
def items(call: Call, this: PointerList) -> Pointer:
    assert isinstance(call.result, PointerType) and call.result.target
    if not isinstance(this.pointers, Cells):
        this.pointers = cells(call.result.target, this.pointers)
    return Pointer(this.pointers)


bindings.plain("aclScalar::Size")(lambda this: this.bytes.size)
bindings.plain("aclScalar::Text")(lambda this: c_string(str(this.array[0]).encode()))
bindings.plain("Imaginary")(lambda this: _exact(this).imag)


def _numbers(scalar: Values) -> Array:
    return scalar.array.view(numbers.number(scalar.dtype))


def _exact(scalar: Values) -> complex:
    return complex(numbers.converted(_numbers(scalar), np.dtype(np.complex128))[0])


@bindings.factory(
    "ToBool", "ToFloat", "ToDouble", *(f"To{kind}{8 << at}" for kind in ("Int", "Uint") for at in range(4))
)
def scalar_value(call: Call) -> Body:
    wanted = numbers.number(numbers.dtype_of(call.result))
    as_value: Any = int if wanted.kind != "f" else float if wanted.itemsize == 8 else wanted.type
    return lambda this: as_value(numbers.on_host(_numbers(this), wanted)[0])


@bindings.with_call("CheckOverflows")
def overflows(call: Call, this: Values) -> bool:
    """A negative integer fits an unsigned type if its magnitude does."""
    wanted, value = numbers.number(numbers.dtype_of(call.arguments["T"])), _exact(this)
    if wanted.kind != "c" and abs(value.imag) >= np.finfo(np.float32).eps:
        return True
    if wanted.kind in "biu":
        lowest, highest = (0, 1) if wanted.kind == "b" else (int(np.iinfo(wanted).min), int(np.iinfo(wanted).max))
        if this.array.dtype.kind in "biu":
            return not (lowest or -highest) <= int(this.array[0]) <= highest
        return not lowest <= value.real <= highest
    import ml_dtypes

    largest = float(ml_dtypes.finfo(wanted).max)  # type: ignore[no-untyped-call]
    return any(math.isfinite(part) and abs(part) > largest for part in (value.real, value.imag))


def _field(getter: str, setter: str, path: str) -> None:
    *owner, name = path.split(".")
    bindings.plain(getter)(operator.attrgetter(path))
    bindings.plain(setter)(lambda this, value: setattr(getattr(this, *owner) if owner else this, name, value))


_field("GetViewFormat", "SetViewFormat", "layout")
_field("GetStorageFormat", "SetStorageFormat", "stored_layout")
_field("GetOriginalFormat", "SetOriginalFormat", "original_layout")
_field("GetDataType", "SetDataType", "dtype")
_field("GetViewOffset", "SetViewOffset", "offset")
_field("GetStorageOffset", "SetStorageOffset", "storage.offset")
_field("GetStorageAddr", "SetStorageAddr", "storage.pointer")
_field("IsFromWorkspace", "SetFromWorkspace", "storage.in_workspace")

bindings.plain("ViewShape")(lambda this: Pointer(this.view))
bindings.plain("StorageShape")(lambda this: Pointer(this.stored))
bindings.plain("OriginalShape")(lambda this: Pointer(this.original))
bindings.plain("SetViewShape")(lambda this, shape: this.set_view(shape_at(shape.address())))
bindings.plain("SetStorageShape")(lambda this, shape: this.stored.set(shape_at(shape.address())))
bindings.plain("SetOriginalShape")(lambda this, shape: this.original.set(shape_at(shape.address())))
bindings.plain("Restride")(lambda this, strides, count: this.restride(numbers.integers(strides, count)))
bindings.plain("aclTensor::GetData")(lambda this: this.data)
bindings.plain("GetPlacement")(lambda this: int(this.storage.on_host))
bindings.plain("aclTensor::Size")(lambda this: math.prod(this.stored.get()))
bindings.plain("Numel")(lambda this: this.count)
bindings.plain("IsEmpty")(lambda this: 0 in this.shape)
bindings.plain("aclTensor::Text")(lambda this: c_string(str(this).encode()))


@bindings.with_call("ViewStrides")
def view_strides(call: Call, this: DeviceTensor) -> Pointer:
    this.vector.write_bytes(0, call.session.addresses.of(Pointer(this.steps, 8)).to_bytes(8, "little"))
    return Pointer(this.vector)


def given_values(call: Call, values: Pointer, count: int, dtype: int) -> Array:
    """An array of the template's `T`, converted."""
    source = numbers.number(numbers.dtype_of(call.arguments["T"]))
    return numbers.on_host(numbers.array_at(values, source, count), numbers.number(dtype))


@bindings.with_call("Store")
def store(call: Call, this: DeviceTensor, index: int, values: Pointer, count: int, dtype: int) -> None:
    if this.storage.on_host:
        array = given_values(call, values, count, dtype)
        this.storage.pointer.moved(index * array.itemsize).write(array.tobytes())
