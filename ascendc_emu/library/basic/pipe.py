"""TPipe, queues and TBuf. A queue's calls are lowered to the flags that they really are, for the checks to judge."""

from __future__ import annotations

from collections import defaultdict, deque

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.flags import EVENTS
from ascendc_emu.library.basic.positions import MEMORY_OF_POSITION, POSITIONS
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import FIX, MTE1, MTE2, MTE3, PIPE_NAMES, M, V
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Native

bindings = Bindings()

Event = tuple[int, int]

# The pipe that fills a queue's buffers and the one that drains them. They follow the position, not the real use.
_PIPES_OF_POSITION: dict[str, Event] = {
    "VECIN": (MTE2, V),
    "VECOUT": (V, MTE3),
    "VECCALC": (V, V),
    **dict.fromkeys(("A1", "B1", "C1", "TSCM"), (MTE2, MTE1)),
    **dict.fromkeys(("A2", "B2", "C2"), (MTE1, M)),
    "CO1": (M, FIX),
    "C2PIPE2GM": (FIX, FIX),
}


class QueueBuffer(Buffer):
    state = "free"
    """`free`, `allocated`, `enqueued` or `dequeued`."""
    flag: int | None = None
    """The id of the flag that its last EnQue or FreeTensor raised, until that is waited for."""


@bindings.native_class("TPipe")
class Pipe(Native):
    __slots__ = ("core", "heads", "taken", "queues")

    def __init__(self, core: Core) -> None:
        self.core = core
        self.heads: defaultdict[str, int] = defaultdict(int)
        """The first free byte of each memory."""
        self.taken: defaultdict[Event, set[int]] = defaultdict(set)
        self.queues: list[Queue] = []
        core.state[Pipe] = self

    def place(self, position: str, size: int, name: str) -> QueueBuffer:
        kind, machine = MEMORY_OF_POSITION[position], self.core.machine
        buffer = QueueBuffer(
            self.core.memory(kind), self.heads[kind], -(-size // BLOCK) * BLOCK, name, machine.current_site()
        )
        self.heads[kind] = buffer.stop
        machine.announce_buffer(buffer)
        return buffer

    def lowest_free_id(self, event: Event) -> int:
        taken, found = self.taken[event], 0
        while found in taken:
            found += 1
        if found >= self.core.machine.target.event_ids:
            name = f"{PIPE_NAMES[event[0]]}_{PIPE_NAMES[event[1]]}"
            raise Fault(f"all {found} event ids of {name} are taken", code="queue-no-event-id")
        return found

    def take_id(self, event: Event) -> int:
        found = self.lowest_free_id(event)
        self.taken[event].add(found)
        return found

    def raise_flag(self, buffer: QueueBuffer, event: Event) -> None:
        buffer.flag = self.take_id(event)
        self.core.set_flag(event[0], event[1], buffer.flag)

    def await_flag(self, buffer: QueueBuffer, event: Event) -> None:
        if buffer.flag is not None:
            self.core.wait_flag(event[0], event[1], buffer.flag)
            self.taken[event].discard(buffer.flag)
            buffer.flag = None

    def drain(self) -> None:
        for queue in self.queues:
            queue.await_frees()
        self.core.barrier()
        self.queues, self.heads = [], defaultdict(int)


@bindings.native_class("TQueBind", "TQue")
class Queue(Native):
    __slots__ = ("position", "filled", "freed", "depth", "pipe", "buffers", "pending", "cursor")
    pipe: Pipe

    def __init__(self, position: str, pipes: Event, depth: int) -> None:
        self.position = position
        self.filled, self.freed = pipes, (pipes[1], pipes[0])
        self.depth = depth
        self.pipe = None  # type: ignore[assignment]
        self.buffers: list[QueueBuffer] = []
        self.pending: deque[QueueBuffer] = deque()
        self.cursor = 0

    def await_frees(self) -> None:
        for buffer in self.buffers:
            if buffer.state == "free":
                self.pipe.await_flag(buffer, self.freed)

    def allocate(self) -> QueueBuffer:
        """The search goes round from where the last one ended."""
        for _ in self.buffers:
            buffer = self.buffers[self.cursor]
            self.cursor = (self.cursor + 1) % len(self.buffers)
            if buffer.state == "free":
                buffer.state = "allocated"
                self.pipe.await_flag(buffer, self.freed)
                return buffer
        if not self.buffers:
            raise Fault("AllocTensor on a queue that InitBuffer has not set up", code="queue-uninitialised")
        message = f"AllocTensor waits for ever: all {len(self.buffers)} buffers of the queue are in use"
        raise Fault(message, code="queue-exhausted", hint="call FreeTensor for each tensor that is no longer needed")

    def own(self, tensor: Tensor, action: str) -> QueueBuffer:
        buffer = tensor.buffer
        if not isinstance(buffer, QueueBuffer) or buffer.state == "free":
            raise Fault(f"{action} of a tensor that is free, or that no queue gave", code="queue-state")
        return buffer

    def enqueue(self, tensor: Tensor) -> bool:
        buffer = self.own(tensor, "EnQue")
        if len(self.pending) >= max(self.depth, 1):
            raise Fault(
                f"EnQue on a full queue of depth {self.depth}",
                code="queue-depth",
                hint="DeQue first, or raise the depth",
            )
        buffer.state = "enqueued"
        self.pending.append(buffer)
        self.pipe.raise_flag(buffer, self.filled)
        return True

    def dequeue(self) -> QueueBuffer:
        if not self.pending:
            raise Fault("DeQue on an empty queue", code="queue-empty", hint="each DeQue needs an EnQue before it")
        buffer = self.pending.popleft()
        buffer.state = "dequeued"
        self.pipe.await_flag(buffer, self.filled)
        return buffer

    def free(self, tensor: Tensor) -> None:
        buffer = self.own(tensor, "FreeTensor")
        buffer.state = "free"
        self.pipe.raise_flag(buffer, self.freed)


@bindings.factory("TQue::TQue", "TQueBind::TQueBind")
def construct_queue(call: Call) -> Body:
    given = call.arguments
    source, target = (POSITIONS[given.get(name, given.get("pos", 0))] for name in ("src", "dst"))
    position = source if target == "GM" else target
    pipes = (MTE2, MTE3) if (source, target) == ("VECIN", "VECOUT") else _PIPES_OF_POSITION[position]
    return lambda: Queue(position, pipes, given["depth"])


@bindings.factory("AllocTensor", "DeQue")
def take_tensor(call: Call) -> Body:
    format, take = call.format(), Queue.allocate if call.name == "AllocTensor" else Queue.dequeue

    def run(queue: Queue) -> Tensor:
        buffer = take(queue)
        return Tensor(buffer, buffer.start, format, (buffer.stop - buffer.start) * 8 // format.bits, queue.position)

    return run


bindings.plain("EnQue")(Queue.enqueue)
bindings.plain("FreeTensor")(Queue.free)
bindings.plain("FreeAllEvent")(Queue.await_frees)
bindings.plain("VacantInQue")(lambda queue: len(queue.pending) < queue.depth)
bindings.plain("HasTensorInQue")(lambda queue: bool(queue.pending))
bindings.plain("GetTensorCountInQue")(lambda queue: len(queue.pending))
bindings.plain("HasIdleBuffer")(lambda queue: any(buffer.state == "free" for buffer in queue.buffers))


@bindings.native_class("TBuf")
class Scratch(Native):
    __slots__ = ("position", "buffer")

    def __init__(self, position: str) -> None:
        self.position = position
        self.buffer: Buffer | None = None


bindings.factory("TBuf::TBuf")(lambda call: lambda: Scratch(POSITIONS[call.arguments["pos"]]))


@bindings.factory("TBuf::Get", "TBuf::GetWithOffset")
def get(call: Call) -> Body:
    format = call.format()

    def run(scratch: Scratch, count: int | None = None, offset: int = 0) -> Tensor:
        buffer = scratch.buffer
        if buffer is None:
            raise Fault("Get on a TBuf that InitBuffer has not set up", code="queue-uninitialised")
        count = (buffer.stop - buffer.start) * 8 // format.bits if count is None else count
        return Tensor(buffer, buffer.start + offset, format, count, scratch.position)

    return run


@bindings.plain("InitBuffer")
def init_buffer(pipe: Pipe, owner: Queue | Scratch, *sizes: int) -> bool:
    if isinstance(owner, Scratch):
        owner.buffer = pipe.place(owner.position, sizes[-1], f"TBuf<{owner.position}>")
    else:
        owner.pipe, owner.cursor, owner.pending = pipe, 0, deque()
        owner.buffers = [pipe.place(owner.position, sizes[1], f"TQue<{owner.position}>") for _ in range(sizes[0])]
        pipe.queues.append(owner)
    return True


@bindings.with_call("GetTPipePtr")
def current_pipe(call: Call) -> Pointer:
    pipe: Pipe | None = call.machine.core.state.get(Pipe)
    return pipe.address() if pipe else NULL


bindings.with_call("TPipe::TPipe")(lambda call: Pipe(call.machine.core))
bindings.plain("TPipe::~TPipe", "TPipe::Reset", "TPipe::Destroy")(Pipe.drain)
bindings.with_call("AllocEventID")(lambda call, pipe: pipe.take_id(EVENTS[call.arguments["evt"]]))
bindings.with_call("ReleaseEventID")(lambda call, pipe, id: pipe.taken[EVENTS[call.arguments["evt"]]].discard(id))
bindings.with_call("FetchEventID")(
    lambda call, pipe, *evt: pipe.lowest_free_id(EVENTS[evt[0] if evt else call.arguments["evt"]])
)


def stack_tensor(core: Core, format: Format) -> Tensor:
    """What InitBuffer has left of the UB. The high-level API keeps its temporaries there."""
    pipe: Pipe | None = core.state.get(Pipe)
    start, memory = pipe.heads["UB"] if pipe else 0, core.memory("UB")
    size = max(core.machine.target.usable_ub - start, 0)
    return Tensor(Buffer(memory, start, size, "PopStackBuffer"), start, format, size * 8 // format.bits, "VECCALC")


@bindings.with_call("PopStackBuffer")
def pop_stack_buffer(call: Call, tensor: Tensor) -> bool:
    tensor.assign(stack_tensor(call.machine.core, tensor.format))
    return True
