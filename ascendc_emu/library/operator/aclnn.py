"""What a program does with the arguments of aclnn functions, and the way from a generated function to its operator."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.acl.runtime import put
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.opdev import numbers, op_executor
from ascendc_emu.library.opdev.objects import (
    INVALID_PARAMETER,
    NULL_PARAMETER,
    SUCCESS,
    DeviceTensor,
    Executor,
    Operators,
    ScalarList,
    TensorList,
    Values,
    dense_strides,
)
from ascendc_emu.library.opdev.op_executor import executor_at, tensor_at
from ascendc_emu.library.operator import dtypes
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes, Native

bindings = Bindings()
bindings.native_class("aclTensor")(DeviceTensor)
bindings.native_class("aclScalar", "aclIntArray", "aclFloatArray", "aclBoolArray")(Values)
bindings.native_class("aclTensorList")(TensorList)
bindings.native_class("aclScalarList")(ScalarList)
bindings.native_class("aclOpExecutor")(Executor)

_QUERIES: dict[str, Callable[[Any], Any]] = {
    "aclGetViewShape": lambda tensor: tensor.shape,
    "aclGetStorageShape": lambda tensor: tensor.stored.get(),
    "aclGetViewStrides": lambda tensor: tensor.strides,
    "aclGetViewOffset": lambda tensor: tensor.offset,
    "aclGetFormat": lambda tensor: tensor.layout,
    "aclGetDataType": lambda tensor: tensor.dtype,
    "aclGetRawTensorAddr": lambda tensor: tensor.storage.pointer,
    **{f"aclGet{kind}ArraySize": lambda values: values.array.size for kind in ("Int", "Float", "Bool")},
    **{f"aclGet{kind}ListSize": lambda given: len(given.pointers) for kind in ("Tensor", "Scalar")},
}


@bindings.plain("aclInitTensor")
def describe(
    pointer: Pointer, dims: Pointer, rank: int, dtype: int, strides: Pointer, offset: int, layout: int, *rest: Any
) -> int:
    """Shapes and an address that are not given stay as they were."""
    tensor, (stored_dims, stored_rank, data) = tensor_at(pointer), rest
    shape = numbers.integers(dims, rank) or tensor.shape
    stored = numbers.integers(stored_dims, stored_rank if stored_dims else 0) or tensor.stored.get()
    tensor.view.set(shape)
    tensor.restride(numbers.integers(strides, rank) if strides else dense_strides(shape))
    tensor.stored.set(stored)
    tensor.original.set(stored)
    tensor.set_layouts(layout, layout, layout)
    tensor.dtype, tensor.offset, tensor.storage.pointer = dtype, offset, data or tensor.storage.pointer
    return SUCCESS


@bindings.plain("aclCreateTensor")
def create_tensor(*description: Any) -> Pointer:
    tensor = DeviceTensor(dtypes.UNDEFINED, (), dtypes.ND, NULL).address()
    describe(tensor, *description)
    return tensor


@bindings.plain("aclCreateScalar")
def create_scalar(value: Pointer, dtype: int) -> Pointer:
    return Values(numbers.array_at(value, numbers.element(dtype), 1), dtype).address() if value else NULL


@bindings.with_call("aclCreateIntArray", "aclCreateFloatArray", "aclCreateBoolArray")
def create_array(call: Call, values: Pointer, count: int) -> Pointer:
    return Values(numbers.array_at(values, call.format_of("value").dtype, count if values else 0)).address()


@bindings.with_call("aclCreateTensorList", "aclCreateScalarList")
def create_list(call: Call, pointers: Pointer, count: int) -> Pointer:
    items: list[Any] = [pointers.get(call.result, index) for index in range(count if pointers else 0)]
    kind = TensorList if call.name == "aclCreateTensorList" else ScalarList
    return kind([each.base if each else None for each in items]).address()


@bindings.with_call(*_QUERIES)
def query(call: Call, subject: Pointer, result: Pointer, *count: Pointer) -> int:
    if not all((subject, result, *count)):
        return NULL_PARAMETER
    answer = _QUERIES[call.name](subject.base)
    if count:
        put(call, "count", count[0], len(answer))
        answer = Pointer(Bytes(np.array(answer, np.int64).tobytes()))
    put(call, "result", result, answer)
    return SUCCESS


@bindings.plain("aclSetRawTensorAddr")
def set_address(tensor: Pointer, address: Pointer) -> int:
    if not tensor:
        return NULL_PARAMETER
    tensor_at(tensor).storage.pointer = address
    return SUCCESS


@bindings.plain("aclSetDynamicTensorAddr", "aclSetDynamicInputTensorAddr", "aclSetDynamicOutputTensorAddr")
def set_address_in_list(executor: Pointer, position: int, index: int, given: Pointer, address: Pointer) -> int:
    if not isinstance(given.base, TensorList) or index >= len(given.base.pointers):
        return INVALID_PARAMETER
    return set_address(given.base.pointers[index], address)


@bindings.plain("aclSetAclOpExecutorRepeatable")
def make_repeatable(pointer: Pointer) -> int:
    executor = executor_at(pointer)
    executor.repeats = executor.may_repeat
    return SUCCESS if executor.repeats else INVALID_PARAMETER


@bindings.plain("aclDestroyAclOpExecutor")
def destroy_executor(pointer: Pointer) -> int:
    if not pointer:
        return NULL_PARAMETER
    given = pointer.base
    executor = given if isinstance(given, Executor) and given.is_pooled else executor_at(pointer)
    executor.is_freed = True
    return SUCCESS


def _unwrapped(argument: Any) -> Any:
    if not isinstance(argument, Pointer):
        return argument
    if isinstance(argument.base, ScalarList):
        return Values(np.array([each.array[0] for each in argument.base.items]))
    return None if not argument else argument.base if isinstance(argument.base, Native) else argument.text().decode()


@bindings.with_call("prepare_operator")
def prepare(call: Call, name: Pointer, size: Pointer, executor: Pointer, *arguments: Any) -> int:
    result = call.session.state(Operators).prepare(name.text().decode(), list(map(_unwrapped, arguments)))
    if isinstance(result, int):
        return result
    result.is_pooled = True
    size.write(result.workspace.to_bytes(8, "little"))
    executor.put(call.type_of("executor"), result.address())
    return SUCCESS


bindings.with_call("run_executor")(op_executor.run)
