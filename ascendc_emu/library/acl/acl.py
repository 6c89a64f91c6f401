"""Device memory, as the host sees it."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()
SUCCESS, INVALID_PARAMETER = 0, 107000


@bindings.with_call("aclrtMalloc")
def malloc(call: Call, result: Pointer, size: int, policy: int) -> int:
    if not size:
        return INVALID_PARAMETER
    result.put(call.type_of("devPtr"), Pointer(call.machine.allocate(size)))
    return SUCCESS


@bindings.with_call("aclrtFree")
def free(call: Call, pointer: Pointer) -> int:
    if not pointer:
        return INVALID_PARAMETER
    if not isinstance(pointer.base, Memory) or pointer.offset or not pointer.base.size:
        raise Fault(
            "aclrtFree is given a pointer that aclrtMalloc did not give, or that was freed", code="bounds-bad-free"
        )
    call.machine.free(pointer.base)
    return SUCCESS


@bindings.plain("aclrtMemcpy")
def memcpy(target: Pointer, room: int, source: Pointer, count: int, kind: int) -> int:
    if count > room:
        return INVALID_PARAMETER
    target.write(source.read(count))
    return SUCCESS
