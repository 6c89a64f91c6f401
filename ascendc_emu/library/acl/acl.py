"""The ACL runtime. A call that fails returns its error code, and draws a warning, as few programs look at the code."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.acl.streams import Graph, Handle, Order, Pinned, Task, Timeline
from ascendc_emu.library.binding import Bindings, Body, Call, with_lanes
from ascendc_emu.library.session import Session
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.control import delete
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import c_string
from ascendc_emu.runtime.types import PointerType

H = TypeVar("H", bound=Handle)
bindings = Bindings()
SUCCESS, INVALID_PARAMETER = 0, 107000


class _Refused(Exception):
    pass


class _Context(Handle):
    pass


class _Stream(Timeline):
    pass


class _Event(Timeline):
    time = 0.0


class _Runtime:
    order: Order

    def __init__(self) -> None:
        self.default_stream = _Stream()
        self.context: Handle = _Context()
        self.device = self.last_error = 0
        self.message = ""

    def stream(self, pointer: Pointer | None) -> Timeline:
        return _handle(pointer, _Stream) if pointer else self.default_stream


def _runtime(session: Session) -> _Runtime:
    runtime = session.state(_Runtime)
    if not hasattr(runtime, "order"):
        runtime.order = Order(session.machine)
        runtime.order.streams.append(runtime.default_stream)

        def submit(stream: Pointer | None, launch: Callable[[], None]) -> None:
            try:
                target = runtime.stream(stream)
            except _Refused as error:
                raise Fault(f"the kernel cannot be launched: {error}", code="bounds-invalid-pointer") from None
            runtime.order.submit(target, Task("kernel", launch))

        session.submit = submit
    return runtime


def _handle(pointer: Pointer, kind: type[H]) -> H:
    if not isinstance(pointer.base, kind) or pointer.base.destroyed:
        raise _Refused(f"the {kind.__name__.strip('_').lower()} was never created, or has been destroyed")
    return pointer.base


def _api(*names: str) -> Callable[[Body], Body]:
    """For a body that takes the Call and the runtime. What it returns is stored through the parameter `result`."""

    def register(body: Body) -> Body:
        def checked(call: Call, *arguments: Any) -> int:
            runtime = _runtime(call.session)
            try:
                made = body(call, runtime, *arguments)
            except _Refused as error:
                runtime.last_error, runtime.message = INVALID_PARAMETER, f"{call.name} fails: {error}"
                call.machine.report("warning", "param-acl-call", runtime.message)
                return INVALID_PARAMETER
            if "result" in call.names:
                arguments[call.names.index("result")].put(call.type_of("result"), Pointer(made))
            return SUCCESS

        bindings.with_call(*names)(checked)
        return body

    return register


def _put(call: Call, parameter: str, pointer: Pointer, value: Any) -> None:
    type = call.type_of(parameter)
    assert isinstance(type, PointerType) and type.target
    pointer.put(type.target, value)


# ---- The device


@_api("aclInit", "aclFinalize", "aclrtResetDevice", "aclrtSynchronizeDevice")
def synchronize_device(call: Call, runtime: _Runtime, *_: Any) -> None:
    runtime.order.wait_for(*runtime.order.streams)


@_api("aclrtSetDevice", "aclrtCreateContext")
def select_device(call: Call, runtime: _Runtime, *arguments: Any) -> Handle:
    """Every id names the one device, so that a program written for a larger server runs."""
    if arguments[-1] < 0:
        raise _Refused(f"there is no device {arguments[-1]}")
    runtime.device, runtime.context = arguments[-1], _Context()
    return runtime.context


@_api("aclrtGetDeviceInfo")
def device_info(call: Call, runtime: _Runtime, device: int, attribute: int, value: Pointer) -> None:
    counts = {101: call.target.cube_cores, 102: call.target.cube_cores, 201: call.target.vector_cores}
    if attribute not in counts:
        raise _Refused(f"there is no attribute {attribute}")
    _put(call, "value", value, counts[attribute])


@bindings.with_call("aclrtGetLastError", "aclrtPeekAtLastError")
def last_error(call: Call, level: int) -> int:
    runtime = _runtime(call.session)
    error = runtime.last_error
    if call.name == "aclrtGetLastError":
        runtime.last_error = SUCCESS
    return error


@bindings.with_call("aclGetRecentErrMsg")
def recent_message(call: Call) -> Pointer:
    runtime = _runtime(call.session)
    message, runtime.message = runtime.message, ""
    return c_string(message.encode()) if message else NULL


_api("aclrtGetDevice")(lambda call, runtime, result: _put(call, "deviceId", result, runtime.device))
_api("aclrtGetCurrentContext")(lambda _, runtime, result: runtime.context)
_api("aclrtSetCurrentContext")(lambda _, runtime, context: setattr(runtime, "context", _handle(context, _Context)))
bindings.with_call("aclrtGetSocName")(lambda call: c_string(b"Ascend" + call.target.name[6:].upper().encode()))

# ---- Memory


@_api("aclrtMalloc", "aclrtMallocHost")
def malloc(call: Call, runtime: _Runtime, result: Pointer, size: int, *_: int) -> Memory | Pinned:
    if not size:
        raise _Refused("the size is zero")
    return call.machine.allocate(size) if call.name == "aclrtMalloc" else Pinned(size)


@_api("aclrtFree", "aclrtFreeHost")
def free(call: Call, runtime: _Runtime, pointer: Pointer) -> None:
    storage, on_device = pointer.base, call.name == "aclrtFree"
    if not pointer:
        raise _Refused("the pointer is null")
    if not isinstance(storage, Memory if on_device else Pinned):
        raise _Refused(f"the pointer is not one that {call.name.replace('Free', 'Malloc')} gave")
    if pointer.offset or not storage.size:
        raise Fault("this pointer was freed before, or is not the start of an allocation", code="bounds-bad-free")
    if isinstance(storage, Memory):
        call.machine.free(storage)
    else:
        delete(pointer, None, None, array=False)


@_api("aclrtMemcpy", "aclrtMemcpyAsync", "aclrtMemset", "aclrtMemsetAsync")
def transfer(call: Call, runtime: _Runtime, target: Pointer, room: int, source: Any, count: int, *rest: Any) -> None:
    pointers = [target, source] if isinstance(source, Pointer) else [target]
    if count > room:
        raise _Refused(f"{count} bytes do not fit in the {room} of the destination")
    if count and not all(pointers):
        raise _Refused("a pointer is null")

    def run() -> None:
        if isinstance(source, Pointer):
            target.write(source.read(count))
        else:
            target.fill(source, count)
        if isinstance(target.base, Pinned):
            runtime.order.written(target.base, target.offset, target.offset + count)

    if not call.name.endswith("Async"):
        return run()
    stream = runtime.stream(rest[-1])
    runtime.order.submit(stream, Task(call.name, run))
    if not all(isinstance(each.base, Memory | Pinned) for each in pointers):
        runtime.order.wait_for(stream)  # A copy of pageable memory has ended when the call returns.


# ---- Streams, events and captured graphs


@_api("aclrtCreateStream")
def create_stream(call: Call, runtime: _Runtime, result: Pointer) -> Handle:
    runtime.order.streams.append(_Stream())
    return runtime.order.streams[-1]


_DESTROYED = {
    "aclrtDestroyStream": _Stream,
    "aclrtDestroyEvent": _Event,
    "aclrtDestroyContext": _Context,
    "aclmdlRIDestroy": Graph,
}


@_api(*_DESTROYED)
def destroy(call: Call, runtime: _Runtime, pointer: Pointer) -> None:
    handle: Handle = _handle(pointer, _DESTROYED[call.name])
    handle.destroyed = True
    if isinstance(handle, _Stream):
        runtime.order.wait_for(handle)


@_api("aclrtRecordEvent", "aclrtResetEvent")
def record_event(call: Call, runtime: _Runtime, pointer: Pointer, on: Pointer) -> None:
    event, stream = _handle(pointer, _Event), runtime.stream(on)
    source = stream if call.name == "aclrtRecordEvent" else Timeline()
    event.clock, event.graph, event.time = dict(source.clock), source.graph, time.perf_counter()


@_api("aclrtStreamWaitEvent")
def wait_event(call: Call, runtime: _Runtime, on: Pointer, pointer: Pointer) -> None:
    event, stream = _handle(pointer, _Event), runtime.stream(on)
    stream.follow(event)
    if event.graph and event.graph.capturing:
        stream.graph = event.graph


@_api("aclrtEventElapsedTime")
def elapsed(call: Call, runtime: _Runtime, result: Pointer, start: Pointer, end: Pointer) -> None:
    _put(call, "ms", result, np.float32(1000 * (_handle(end, _Event).time - _handle(start, _Event).time)))


@_api("aclmdlRICaptureEnd")
def end_capture(call: Call, runtime: _Runtime, stream: Pointer, result: Pointer) -> Graph:
    graph = runtime.stream(stream).graph
    if graph is None or not graph.capturing:
        raise _Refused("the stream is not being captured")
    graph.capturing = False
    return graph


@_api("aclmdlRIExecuteAsync")
def replay(call: Call, runtime: _Runtime, graph: Pointer, stream: Pointer) -> None:
    for task in _handle(graph, Graph).tasks:
        runtime.order.submit(runtime.stream(stream), task)


@_api("aclmdlRIDebugJsonPrint")
def print_graph(call: Call, runtime: _Runtime, graph: Pointer, path: Pointer, flags: int) -> None:
    import json

    tasks = enumerate(_handle(graph, Graph).tasks)
    events = [{"name": task.name, "ph": "X", "ts": at, "dur": 1, "pid": 0, "tid": 0} for at, task in tasks]
    try:
        with open(path.text(), "w", encoding="utf-8") as file:
            json.dump(events, file)
    except OSError as error:
        raise _Refused(error.strerror) from None


_api("aclrtCreateEvent")(lambda *_: _Event())
_api("aclrtSynchronizeStream")(lambda _, runtime, stream: runtime.order.wait_for(runtime.stream(stream)))
_api("aclrtSynchronizeEvent")(lambda _, runtime, event: runtime.order.wait_for(_handle(event, _Event)))
_api("aclmdlRICaptureBegin")(lambda _, runtime, stream, mode: setattr(runtime.stream(stream), "graph", Graph()))

# ---- Data types

_SIZES = {0: 4, 1: 2, 2: 1, 3: 4, 4: 1, 6: 2, 7: 2, 8: 4, 9: 8, 10: 8, 11: 8, 12: 1, 16: 8, 17: 16, 27: 2}
bindings.plain("aclDataTypeSize")(lambda type: _SIZES.get(type, 0))
bindings.plain("aclFloat16ToFloat")(
    with_lanes(
        lambda bits: np.float32(np.uint16(bits).view(np.float16)), lambda _, __, bits: bits.view("f2").astype("f4")
    )
)
bindings.plain("aclFloatToFloat16")(
    with_lanes(lambda value: int(np.float16(value).view(np.uint16)), lambda _, __, value: value.astype("f2").view("u2"))
)
