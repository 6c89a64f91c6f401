"""Variables with a storage of their own: constant tables that device code declares `__gm__`, and `thread_local` ones."""

from __future__ import annotations

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.libc.pthread import Threads
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.pointers import Pointer, Storage

bindings = Bindings()


class _Copies(dict[int, tuple[Storage, Memory]]):
    """Each table with its copy, by the table's identity."""


class _Users(dict[int, int]):
    """For each thread_local variable, the thread that has used it."""


@bindings.with_call("__use_thread_local")
def use_thread_local(call: Call, name: Pointer, id: int) -> None:
    thread = call.session.state(Threads).running[-1]
    if call.session.state(_Users).setdefault(id, thread) != thread:
        raise Unsupported(f"the thread_local '{name.text().decode()}' in a second thread is not modelled")


@bindings.with_call("__in_global_memory")
def in_global_memory(call: Call, place: Pointer) -> Pointer:
    table, copies = place.base, call.session.state(_Copies)
    if call.machine.on_host or isinstance(table, Memory) or not table.size:  # A constant expression runs on the host.
        return place
    if id(table) not in copies:
        contents = Pointer(table).read(table.size)
        copies[id(table)] = table, call.machine.allocate(table.size, "a constant table", contents, written=True)
    return Pointer(copies[id(table)][1], place.offset)
