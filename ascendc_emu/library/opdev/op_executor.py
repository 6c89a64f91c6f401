"""The executor's tensors, and the second phase of a call."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Fault, Note
from ascendc_emu.library.acl.memory import allocate
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.opdev import numbers
from ascendc_emu.library.opdev.common_types import given_values
from ascendc_emu.library.opdev.objects import (
    INVALID_PARAMETER,
    NULL_PARAMETER,
    SUCCESS,
    DeviceTensor,
    Executor,
    Shape,
    Step,
    Storage,
    Values,
)
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.context import Running
from ascendc_emu.library.operator.tensor import shape_at
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import POINTER_WRITE
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes

bindings = Bindings()
bindings.plain("UniqueExecutor::Create")(lambda: Executor().address())
bindings.plain("GetWorkspaceSize")(lambda this: this.workspace)


def tensor_at(pointer: Pointer) -> DeviceTensor:
    if not isinstance(pointer.base, DeviceTensor):
        what = "a pointer to something else" if pointer else "a null pointer"
        raise Fault(f"{what} is used as an aclTensor", code="bounds-invalid-pointer")
    return pointer.base


def executor_at(pointer: Pointer) -> Executor:
    if not isinstance(pointer.base, Executor):
        what = "a pointer to something else" if pointer else "a null pointer"
        raise Fault(f"{what} is used as an aclOpExecutor", code="bounds-invalid-pointer")
    if pointer.base.is_freed:
        hint = "an executor is freed when it has run, unless aclSetAclOpExecutorRepeatable was called for it"
        raise Fault("the executor is used after it was freed", code="bounds-use-after-free", hint=hint)
    return pointer.base


def log(call: Call, message: str) -> None:
    """As the toolkit logs why it refuses a call."""
    call.session.state(Running).errors.append(Note(call.machine.locate(call.machine.current_site()), message))


def temporary(dtype: int, shape: Shape, layout: int = dtypes.ND) -> DeviceTensor:
    return DeviceTensor(dtype, shape, layout, Storage(in_workspace=True))


def on_host(dtype: int, values: Array) -> DeviceTensor:
    return DeviceTensor(dtype, values.shape, dtypes.ND, Storage(Pointer(Bytes(values.tobytes())), on_host=True))


@bindings.with_call("AllocTensor", "AllocHostTensor")
def allocate_tensor(
    call: Call, this: Executor, stored: Any, shape: Any, dtype: int, stored_layout: int, layout: int
) -> Pointer:
    tensor = temporary(dtype, shape_at(shape.address()), layout)
    tensor.stored.set(shape_at(stored.address()))
    tensor.stored_layout = stored_layout
    if call.name == "AllocHostTensor":
        origin = call.machine.origins.of_allocation(call.name)
        tensor.storage = Storage(Pointer(Bytes(tensor.stored_bytes, origin)), on_host=True)
    return tensor.address()


@bindings.with_call("ConvertToTensor")
def convert(call: Call, this: Executor, given: Pointer, *rest: int) -> Pointer:
    dtype = rest[-1]
    if len(rest) == 2:
        return on_host(dtype, given_values(call, given, rest[0], dtype)).address()
    if not isinstance(given.base, Values):
        raise Fault("ConvertToTensor is given a null pointer", code="bounds-invalid-pointer")
    values = numbers.on_host(given.base.array, numbers.number(dtype))
    return on_host(dtype, values if given.base.dtype == dtypes.UNDEFINED else values.reshape(())).address()


@bindings.plain("CreateView")
def create_view(this: Executor, tensor: Pointer, shape: Any, offset: int) -> Pointer:
    return tensor_at(tensor).seen_as(shape_at(shape.address()), offset).address()


@bindings.plain("StridedView")
def strided_view(
    this: Executor, tensor: Pointer, shape: Any, stored: Any, strides: Pointer, count: int, offset: int
) -> Pointer:
    view = tensor_at(tensor).seen_as(shape_at(shape.address()), offset)
    view.stored.set(shape_at(stored.address()))
    view.kernel_strides = numbers.integers(strides, count)
    view.restride(view.kernel_strides)
    return view.address()


@bindings.plain("AddTensorRelation")
def relate(this: Executor, output: Pointer, result: Pointer) -> None:
    this.relations.append((tensor_at(output).storage, tensor_at(result).storage))


@bindings.plain("AbandonCache")
def abandon_cache(this: Executor, for_good: bool) -> None:
    this.may_repeat &= not for_good


def _add_copy(executor: Executor, source: DeviceTensor, target: DeviceTensor) -> None:
    size = source.stored_bytes
    executor.steps.append(Step(lambda _: target.data.write(source.data.read(size)), (source, target)))


@bindings.with_call("CopyToNpu", "CopyToNpuSync")
def copy_to_device(call: Call, given: Pointer, executor: Pointer) -> Pointer:
    source = tensor_at(given)
    if not source.storage.on_host:
        log(call, f"{call.name} takes a tensor that lies on the host")
        return NULL
    target = source.seen_as(source.original.get(), 0)
    target.stored.set(source.stored.get())
    if call.name == "CopyToNpu":
        target.storage = Storage(in_workspace=True)
        _add_copy(executor_at(executor), source, target)
    else:
        target.storage = Storage(Pointer(allocate(call.machine, source.stored_bytes)))
        with call.machine.streams.runtime_at_work():
            target.data.write(source.data.read(source.stored_bytes))
    return target.address()


@bindings.with_call("CopyNpuToNpu")
def copy_on_device(call: Call, given: Pointer, wanted: Pointer, executor: Pointer) -> int:
    source, target = tensor_at(given), tensor_at(wanted)
    if source.storage.on_host or target.storage.on_host or source.stored_bytes > target.stored_bytes:
        log(call, "CopyNpuToNpu takes tensors on the device, of which the second is at least as large")
        return INVALID_PARAMETER
    _add_copy(executor_at(executor), source, target)
    return SUCCESS


def _run_layer(call: Call, executor: Executor, workspace: Pointer) -> None:
    """Each temporary gets an allocation of its own, so that the checks tell them apart. The workspace only counts as used."""
    if isinstance(workspace.base, Memory) and executor.workspace:
        whole = Footprint(
            workspace.base, workspace.offset, numbers.element(numbers.DTYPES["UINT8"]), (executor.workspace,)
        )
        call.machine.bulk_access(POINTER_WRITE, whole)
    for storage, size in executor.temporaries().items():
        memory = allocate(call.machine, size)
        memory.label, storage.pointer = "a tensor from AllocTensor", Pointer(memory)
    for output, result in executor.relations:
        result.pointer = output.pointer
    executor.launch(workspace)


def run(call: Call, workspace: Pointer, size: int, pointer: Pointer, stream: Pointer) -> int:
    """The second function of a generated pair, or of a layer's."""
    if not pointer:
        return NULL_PARAMETER
    executor = executor_at(pointer)
    executor.is_freed, needed = not executor.repeats, executor.workspace
    if needed and (not workspace or size < needed):
        message = f"the call needs {needed} bytes of workspace, and is given {size if workspace else 'a null pointer'}"
        call.machine.report("error", "param-acl-call", message, hint="allocate what its GetWorkspaceSize function says")
        return INVALID_PARAMETER if workspace else NULL_PARAMETER
    if call.name == "CommonOpExecutorRun":
        call.session.submit(stream, lambda: _run_layer(call, executor, workspace))
    else:
        call.session.submit(stream, lambda: executor.launch(workspace))
    return SUCCESS


bindings.with_call("CommonOpExecutorRun")(run)
