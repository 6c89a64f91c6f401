"""The arguments of generated aclnn functions, and the way from those functions to the launcher."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Native

bindings = Bindings()
NULL_PARAMETER, INVALID_PARAMETER, TILING_FAILED = 161001, 161002, 561002


@bindings.native_class("aclTensor")
class DeviceTensor(Native):
    def __init__(self, dtype: int, shape: tuple[int, ...], layout: int, data: Pointer) -> None:
        self.dtype, self.shape, self.layout, self.data = dtype, shape, layout, data


@bindings.native_class("aclScalar", "aclIntArray", "aclFloatArray", "aclBoolArray", "aclScalarList")
class Values(Native):
    def __init__(self, array: Array) -> None:
        self.array = array


@bindings.native_class("aclTensorList")
class TensorList(Native):
    def __init__(self, tensors: Sequence[DeviceTensor]) -> None:
        self.tensors = tensors


@bindings.native_class("aclOpExecutor")
class Executor(Native):
    def __init__(self, workspace: int, launch: Callable[[Pointer], None]) -> None:
        self.workspace, self.launch = workspace, launch


class Operators:
    prepare: Callable[[str, Sequence[Any]], Executor | int]
    """Takes an operator's name and the arguments of its first function. Gives an executor or an error code."""


def _array(values: Pointer, dtype: Any, count: int) -> Array:
    return np.frombuffer(bytes(values.read(count * np.dtype(dtype).itemsize)), dtype)


@bindings.plain("aclCreateTensor")
def create_tensor(
    dims: Pointer, rank: int, dtype: int, strides: Pointer, offset: int, layout: int, _: Pointer, __: int, data: Pointer
) -> Pointer:
    shape = tuple(_array(dims, np.int64, rank).tolist())
    steps = _array(strides, np.int64, rank).tolist() if strides else []
    if all(shape) and any(shape[at] > 1 and step != math.prod(shape[at + 1 :]) for at, step in enumerate(steps)):
        raise Unsupported("tensors that are not contiguous are not modelled")
    return DeviceTensor(dtype, shape, layout, data.moved(offset * dtypes.bits(dtype) // 8)).address()


@bindings.plain("aclCreateScalar")
def create_scalar(value: Pointer, dtype: int) -> Pointer:
    return Values(_array(value, dtypes.FORMATS[dtype].dtype, 1)).address() if dtype in dtypes.FORMATS else NULL


@bindings.with_call("aclCreateIntArray", "aclCreateFloatArray", "aclCreateBoolArray")
def create_array(call: Call, values: Pointer, count: int) -> Pointer:
    return Values(_array(values, call.format_of("value").dtype, count)).address()


@bindings.with_call("aclCreateTensorList", "aclCreateScalarList")
def create_list(call: Call, pointers: Pointer, count: int) -> Pointer:
    items: list[Any] = [pointers.get(call.result, index).base for index in range(count)]
    if call.name == "aclCreateTensorList":
        return TensorList(items).address()
    return Values(np.array([item.array[0] for item in items])).address()


def _unwrapped(argument: Any) -> Any:
    if not isinstance(argument, Pointer):
        return argument
    return None if not argument else argument.base if isinstance(argument.base, Native) else argument.text().decode()


@bindings.with_call("prepare_operator")
def prepare(call: Call, name: Pointer, size: Pointer, executor: Pointer, *arguments: Any) -> int:
    result = call.session.state(Operators).prepare(name.text().decode(), list(map(_unwrapped, arguments)))
    if isinstance(result, int):
        return result
    size.write(result.workspace.to_bytes(8, "little"))
    executor.put(call.type_of("executor"), result.address())
    return 0


@bindings.with_call("launch_operator")
def launch(call: Call, workspace: Pointer, size: int, pointer: Pointer, stream: Any) -> int:
    executor = pointer.base
    if not isinstance(executor, Executor) or (executor.workspace and not workspace):
        return NULL_PARAMETER
    if size < executor.workspace:
        return INVALID_PARAMETER
    call.session.submit(stream, lambda: executor.launch(workspace))
    return 0
