"""TPipe and buffer pools: they place buffers, and wait for the last flags of those buffers when they end."""

from __future__ import annotations

from collections import defaultdict

from ascendc_emu.diagnostics import Fault, Severity
from ascendc_emu.library.basic.events import Event, Events, event_of
from ascendc_emu.library.basic.flags import EVENTS
from ascendc_emu.library.basic.positions import POSITIONS, memory_of
from ascendc_emu.library.basic.queue import FREE, SCRATCH, Holder, Queue, QueueBuffer, report_leak
from ascendc_emu.library.basic.system import init_soc_state
from ascendc_emu.library.basic.tensor import Tensor, element_format
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import MTE1, M
from ascendc_emu.machine.memory import GM, Buffer
from ascendc_emu.runtime.pointers import NULL
from ascendc_emu.runtime.storage import Native

bindings = Bindings()

_RAISES_CUBE_FLAGS, _MUTEXES_ON_VECTOR_CORES = 1, 2
"""TPipeKind."""
_MOST_BUFFERS = 64
_CURRENT = "GetTPipePtr"
"""The key of a core's state for the pointer to its TPipe."""


def _rounded(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


class Arena(Native):
    """What TPipe and a pool have in common."""

    __slots__ = ("machine", "buffers", "site")

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.buffers: list[QueueBuffer] = []
        self.site: Site = None

    def add_buffer(self, holder: Holder, address: int, size: int) -> None:
        machine = self.machine
        memory = machine.core.memory(memory_of(self.machine.target, holder.position))
        buffer = memory.new_buffer(QueueBuffer, address, size, holder.name)
        holder.add(machine.core, buffer)
        self.buffers.append(buffer)

    def fill(self, holder: Holder, address: int, count: int, size: int) -> int:
        """Returns the address after the buffers."""
        holder.clear()
        if not count or not size:
            message = f"InitBuffer is asked for {count} buffer(s) of {size} bytes; neither may be 0"
            self.machine.report("warning", "param-range", message)
        for index in range(count):
            self.add_buffer(holder, address + index * _rounded(size), _rounded(size))
        return address + count * _rounded(size)

    def release(self) -> None:
        for buffer in self.buffers:
            if buffer.state == FREE:
                buffer.await_flag()
            elif buffer.state != SCRATCH:
                report_leak(self.machine, buffer)
        self.buffers = []


@bindings.native_class("TBufPoolImpl")
class Pool(Arena):
    __slots__ = ("start", "head", "stop", "count")

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.start = self.head = self.stop = self.count = 0

    def cover(self, start: int, size: int) -> bool:
        self.start, self.head, self.stop = start, start, start + _rounded(size)
        self.site = self.machine.current_site()
        return True

    def reset(self) -> None:
        self.release()
        self.head, self.count = self.start, 0

    def advance(self, head: int) -> None:
        self.head = head
        if head > self.stop:
            self.machine.report(
                "warning",
                "queue-pool-overflow",
                f"{head - self.start} bytes are taken from a pool of {self.stop - self.start}, "
                "so they overlap whatever follows it",
                hint=f"give InitBufPool at least {head - self.start} bytes",
                related=[(self.site, "the pool got its memory here")] if self.site else [],
            )

    def init_buffer(self, holder: Holder, count: int, size: int, position: int, most_buffers: int) -> bool:
        self.advance(self.fill(holder, self.head, count, size))
        kinds = memory_of(self.machine.target, POSITIONS[position]), memory_of(self.machine.target, holder.position)
        if kinds[0] != kinds[1]:
            message = f"a pool in {kinds[0]} gives its addresses to {holder.label}, which is in {kinds[1]}"
            self.machine.report("warning", "param-position", message, hint="use a pool of the same memory")
        if len(self.buffers) > most_buffers:
            message = f"this pool now has {len(self.buffers)} buffers; its table holds {most_buffers}"
            hint = "raise bufIDSize, the second template argument of TBufPool"
            self.machine.report("warning", "queue-too-many-buffers", message, hint=hint)
        return True

    def share(self, part: Pool, size: int) -> bool:
        if self.start + size > self.stop:
            message = (
                f"a pool of {size} bytes shares one of {self.stop - self.start}, so it overlaps whatever follows that"
            )
            self.machine.report("warning", "queue-pool-overflow", message, hint="let the smaller pool share the larger")
        return part.cover(self.start, size)

    def divide(self, part: Pool, size: int) -> bool:
        part.cover(self.head, size)
        self.advance(part.stop)
        return True


bindings.with_call("TBufPoolImpl::TBufPoolImpl")(lambda call: Pool(call.machine))
bindings.plain("TBufPoolImpl::~TBufPoolImpl", "TBufPoolImpl::Reset")(Pool.reset)
bindings.plain("TBufPoolImpl::InitBuffer")(Pool.init_buffer)
bindings.plain("TBufPoolImpl::Divide")(Pool.divide)
bindings.plain("Share")(Pool.share)
bindings.plain("AddBuffer")(Arena.add_buffer)
bindings.plain("GetCurAddr")(lambda pool: pool.head)
bindings.plain("SetCurAddr")(Pool.advance)
bindings.plain("GetCurBufSize")(lambda pool: pool.count)
bindings.plain("SetCurBufSize")(lambda pool, count: setattr(pool, "count", count))


class _Pipes(list["Pipe"]):
    """State of a core: those that may be alive."""


@bindings.native_class("TPipe")
class Pipe(Arena):
    __slots__ = ("kind", "heads", "tscm_top", "cube_flags", "alive", "spill_area")

    def __init__(self, machine: Machine, kind: int) -> None:
        super().__init__(machine)
        self.kind = kind
        self.heads: defaultdict[str, int] = defaultdict(int)
        """The first free byte of each memory."""
        self.tscm_top = 0
        self.cube_flags: list[int] = []
        self.alive = False
        self.spill_area: Tensor | None = None
        if not machine.on_host:
            init_soc_state(machine.core)
            self.start()

    def assign(self, other: Pipe) -> None:
        """A copy hands out memory by itself, so the original may stay unused."""
        super().assign(other)
        self.heads = other.heads.copy()

    def start(self) -> None:
        core = self.machine.core
        core.state[Pipe], core.state[_CURRENT] = self, self.address()
        core.registers(Events).queues_use_mutexes = self.kind == _MUTEXES_ON_VECTOR_CORES and core.side == "vector"
        others = [each for each in core.registers(_Pipes) if each.alive and each is not self]
        core.registers(_Pipes)[:] = [*others, self]
        if others and not self.alive:
            in_use = [each for each in others if each.buffers or any(each.heads.values()) or each.cube_flags]
            self._report_second((in_use or others)[0], "error" if in_use else "warning")
        if not self.alive and not others and self.kind == _RAISES_CUBE_FLAGS and core.side == "cube":
            self.cube_flags = [event_of(core, (M, MTE1)).raise_flag() for _ in range(3)]
        self.heads, self.tscm_top = defaultdict(int), self.machine.target.memory_sizes["L1"]
        self.alive, self.site = True, self.machine.current_site()

    def _report_second(self, other: Pipe, severity: Severity) -> None:
        """Released operators keep one that they never use, or use several in turn. That works."""
        effect = "and both hand out the same memory and event ids" if severity == "error" else "which the page forbids"
        self.machine.report(
            severity,
            "queue-second-pipe",
            f"two TPipe objects are alive at once, {effect}",
            hint="pass the first one by pointer, or call Destroy on it before using this one",
            related=[(other.site, "the other one")],
        )

    def _claim(self, kind: str) -> None:
        for other in self.machine.registers(_Pipes):
            if other is not self and other.alive and other.heads.get(kind):
                self._report_second(other, "error")

    def forget_ids(self) -> None:
        """Those of flags that are still raised stay taken, so that a leak is not also reported as a double set."""
        core = self.machine.core
        raised = core.flags.raised()
        for (source, target, private), event in core.registers(Events).known.items():
            if not private:
                event.taken &= sum(1 << at for at in range(event.limit) if (source, target, at) in raised)

    def reset(self) -> None:
        core = self.machine.core
        self.release()
        self.forget_ids()
        if core.registers(Events).queues_use_mutexes:
            core.barrier()
        init_soc_state(core)
        self.start()

    def stop(self) -> None:
        if self.alive:
            self.alive = False
            self.release()
            while self.cube_flags:
                event_of(self.machine.core, (M, MTE1)).await_flag(self.cube_flags.pop())
            self.forget_ids()

    def destroy(self) -> None:
        if self.alive:
            self.stop()
            self.machine.core.barrier()

    def init_buffer(self, holder: Holder, *sizes: int) -> bool:
        count, size = (1, *sizes)[-2:]
        kind = memory_of(self.machine.target, holder.position)
        if holder.position == "TSCM" and isinstance(holder, Queue):
            self.fill(holder, self._tscm_address(holder, count * _rounded(size)), count, size)
        elif kind != GM:
            self._claim(kind)
            self.heads[kind] = self.fill(holder, self.heads[kind], count, size)
        if len(self.buffers) > _MOST_BUFFERS:
            message = f"this TPipe now has {len(self.buffers)} buffers; its table holds {_MOST_BUFFERS}"
            self.machine.report("error", "queue-too-many-buffers", message, hint="merge small buffers into one TBuf")
        return True

    def _tscm_address(self, queue: Queue, size: int) -> int:
        """TSCM grows down from the top of L1, with a part for each vector core of the group."""
        core = self.machine.core
        apart = core.side == "vector" and not queue.shared
        self.tscm_top -= size * (core.launch.vectors if apart else 1)
        return self.tscm_top + size * core.sub_index * apart

    def divide(self, part: Pool, size: int, position: int) -> bool:
        kind = memory_of(self.machine.target, POSITIONS[position])
        self._claim(kind)
        part.cover(self.heads[kind], size)
        self.heads[kind] = part.stop
        return True


bindings.with_call("TPipe::TPipe")(lambda call, kind: Pipe(call.machine, kind))
bindings.plain("TPipe::~TPipe", "TPipe::Destroy")(Pipe.destroy)
bindings.plain("TPipe::DestroyWithoutPipeAll")(Pipe.stop)
bindings.plain("TPipe::Init")(Pipe.start)
bindings.plain("TPipe::Reset")(Pipe.reset)
bindings.plain("TPipe::InitBuffer")(Pipe.init_buffer)
bindings.plain("TPipe::Divide")(Pipe.divide)


@bindings.plain("InitSpmBuffer")
def init_spill_area(pipe: Pipe, workspace: Tensor, size: int) -> None:
    """Its count is in bytes."""
    pipe.spill_area = Tensor(workspace.buffer, workspace.offset, workspace.format, size, workspace.position)


@bindings.with_call("SpillArea")
def spill_area(call: Call, pipe: Pipe) -> Tensor:
    if pipe.spill_area is None:
        raise Fault("the SPM buffer has no memory", code="queue-uninitialised", hint="call InitSpmBuffer first")
    area, format = pipe.spill_area, call.format()
    return Tensor(area.buffer, area.offset, format, area.count // format.size, area.position)


@bindings.factory("AllocEventID", "FetchEventID")
def event_id(call: Call) -> Body:
    machine, find = call.machine, Event.take if call.name == "AllocEventID" else Event.lowest_free
    fixed = call.arguments.get("evt")
    return lambda _, event=fixed: find(event_of(machine.core, EVENTS[event]))


@bindings.with_call("ReleaseEventID")
def release_event_id(call: Call, _: Pipe, number: int) -> None:
    event = event_of(call.core, EVENTS[call.arguments["evt"]])
    taken = event.taken
    event.release(number)
    if event.taken == taken and number < event.limit:
        call.report("warning", "param-range", f"{call.name} is given the id {number}, which AllocEventID did not give")


@bindings.factory("GetTPipePtr")
def current_pipe(call: Call) -> Body:
    machine = call.machine
    return lambda: machine.core.state.get(_CURRENT, NULL)


def stack_tensor(core: Core, format: Format) -> Tensor:
    """What InitBuffer has left of the UB. The high-level API keeps its temporaries there."""
    pipe: Pipe | None = core.state.get(Pipe)
    start, memory = pipe.heads["UB"] if pipe else 0, core.memory("UB")
    size = max(core.machine.target.stack_end - start, 0)
    return Tensor(Buffer(memory, start, size, "PopStackBuffer"), start, format, size * 8 // format.bits, "VECCALC")


@bindings.with_call("PopStackBuffer")
def pop_stack_buffer(call: Call, tensor: Tensor) -> bool:
    tensor.assign(stack_tensor(call.core, element_format(call.arguments["T"])))
    return True
