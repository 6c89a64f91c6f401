"""Queues and TBuf. A queue's calls are lowered to the flags that they really are, for the checks to judge."""

from __future__ import annotations

from collections import deque

from ascendc_emu.diagnostics import Fault, Note, Unsupported
from ascendc_emu.library.basic.events import Event, event_of
from ascendc_emu.library.basic.positions import POSITIONS, memory_of
from ascendc_emu.library.basic.tensor import Tensor, element_format
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.instructions import FIX, MTE1, MTE2, MTE3, M, V
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.runtime.storage import Native
from ascendc_emu.targets import Target

bindings = Bindings()

FREE, ALLOCATED, ENQUEUED, DEQUEUED, SCRATCH = range(5)
"""The first four are TBufState. The last is a TBuf's buffer, which no queue owns."""

# The pipe that fills a queue's buffers and the one that drains them. They follow the data path, not the real use.
_PIPES_OF_PATH = {
    ("GM", "UB"): (MTE2, V),
    ("GM", "L1"): (MTE2, MTE1),
    **dict.fromkeys((("GM", "L0A"), ("GM", "L0B")), (MTE2, M)),
    ("UB", "GM"): (V, MTE3),
    ("UB", "UB"): (MTE2, MTE3),
    ("UB", "L1"): (MTE3, MTE1),
    ("UB", "L0C"): (V, V),
    ("L1", "UB"): (MTE1, V),
    **dict.fromkeys((("L1", "L0A"), ("L1", "L0B"), ("L1", "BT")), (MTE1, M)),
    ("L1", "FB"): (MTE1, FIX),
    **{("L0C", kind): (M, FIX) for kind in ("GM", "L1", "UB")},
}
# Where the data of a TQue comes from and goes to.
_PATH_OF_POSITION = {
    **{position: ("GM", position) for position in ("VECIN", "A1", "B1", "C1", "TSCM")},
    **{position: (position, "GM") for position in ("VECOUT", "CO2")},
    "CO1": ("CO1", "CO2"),
    "C2": ("C1", "C2"),
    **{position: ("A1", position) for position in ("A2", "B2", "C2PIPE2GM", "C2PIPE2LOCAL")},
    "SPM": ("VECOUT", "GM"),
}


class QueueBuffer(Buffer):
    def renew(self) -> None:
        super().renew()
        self.state = SCRATCH
        self.changed_at: Site = None
        """The call that put it in its state."""
        self.event: Event | None = None
        """That of the flag which its last EnQue or FreeTensor raised, until the flag is waited for."""
        self.bit = 0
        """That of its id."""
        self.freed: Event | None = None
        """What its queue's AllocTensor waits for."""

    def await_flag(self) -> None:
        if self.event is not None:
            self.event.await_flag(self.bit)
            self.event = None


class Holder(Native):
    """What InitBuffer gives buffers to."""

    __slots__ = ("machine", "position", "name", "buffers")

    def __init__(self, machine: Machine, position: str, name: str) -> None:
        self.machine = machine
        self.position = position
        self.name = name
        self.buffers: list[QueueBuffer] = []

    @property
    def label(self) -> str:
        return self.buffers[0].label if self.buffers else f"a {self.name}"

    def clear(self) -> None:
        self.buffers = []

    def add(self, core: Core, buffer: QueueBuffer) -> None:
        self.buffers.append(buffer)

    def uninitialised(self, action: str) -> Fault:
        message = f"{action} on a {self.name} that has no buffer"
        return Fault(message, code="queue-uninitialised", hint="call InitBuffer on it first")


@bindings.native_class("TQueBind", "TQue")
class Queue(Holder):
    __slots__ = ("pipes", "depth", "shared", "loops", "filled", "freed", "pending", "cursor")
    filled: Event
    freed: Event

    def __init__(
        self, machine: Machine, position: str, pipes: tuple[int, int], depth: int, shared: bool, loops: bool
    ) -> None:
        super().__init__(machine, position, f"TQue<{position}>")
        self.pipes = pipes
        self.depth = depth
        self.shared = shared
        """Whether the vector cores of a group get the same TSCM buffers."""
        self.loops = loops
        """Whether other queues may free its buffers."""
        self.filled = self.freed = None  # type: ignore[assignment]
        self.clear()

    def clear(self) -> None:
        self.buffers = []
        self.pending: deque[QueueBuffer] = deque()
        self.cursor = 0

    def add(self, core: Core, buffer: QueueBuffer) -> None:
        self.connect(core)
        buffer.state, buffer.freed = FREE, self.freed
        self.buffers.append(buffer)

    def connect(self, core: Core) -> None:
        self.filled = event_of(core, self.pipes, for_queue=True)
        self.freed = event_of(core, (self.pipes[1], self.pipes[0]), for_queue=True)

    def await_frees(self) -> None:
        for buffer in self.buffers:
            if buffer.state == FREE:
                buffer.await_flag()

    def allocate(self) -> QueueBuffer:
        """The search goes round from where the last one ended."""
        buffers = self.buffers
        for _ in buffers:
            buffer = buffers[self.cursor]
            self.cursor = (self.cursor + 1) % len(buffers)
            if buffer.state == FREE:
                buffer.state, buffer.changed_at, buffer.freed_at = ALLOCATED, self.machine.cursor.site, None
                if event := buffer.event:
                    event.await_flag(buffer.bit)
                    buffer.event = None
                return buffer
        if not buffers:
            raise self.uninitialised("AllocTensor")
        notes = {Note(self.machine.locate(each.changed_at), _HELD[each.state]): None for each in buffers}
        raise Fault(
            f"AllocTensor waits for ever: all {len(buffers)} buffer(s) of {self.label} are in use",
            code="queue-exhausted",
            related=notes,
            hint="call FreeTensor on each tensor after its last use, or give InitBuffer more buffers",
        )

    def enqueue(self, tensor: Tensor, event: Event | None = None) -> bool:
        buffer = tensor.buffer
        if not isinstance(buffer, QueueBuffer):
            raise _foreign("EnQue")
        if buffer.state != ALLOCATED or self.pending or not self.buffers:
            self._check_enqueue(buffer)
        if self.depth:
            self.pending.append(buffer)
        if buffer.state != SCRATCH:
            buffer.state = ENQUEUED
        buffer.changed_at = self.machine.cursor.site
        buffer.event = event = event or self.filled
        buffer.bit = event.raise_flag()
        return True

    def _check_enqueue(self, buffer: QueueBuffer) -> None:
        self.connect(self.machine.core)
        if len(self.pending) >= self.depth > 0:
            self.machine.report(
                "error",
                "queue-depth",
                f"EnQue on {self.label}, which is full at depth {self.depth}: the device overwrites the oldest entry",
                hint=f"DeQue first, or declare the queue with depth {len(self.pending) + 1}",
                related=[(self.pending[0].changed_at, "the entry that is still waiting")],
            )
        elif buffer.state in (FREE, ENQUEUED):
            self.machine.report(
                "error",
                "queue-state",
                f"EnQue of a tensor that is {'free' if buffer.state == FREE else 'in a queue already'}",
                hint="the order is AllocTensor, EnQue, DeQue, FreeTensor",
                related=[(buffer.changed_at, _HELD[buffer.state])],
            )
        buffer.await_flag()

    def dequeue(self) -> QueueBuffer:
        if not self.pending:
            last = [each for each in self.buffers if each.state in (ALLOCATED, DEQUEUED)][:1]
            raise Fault(
                f"DeQue on {self.label}, which is empty: the device returns a stale or invalid tensor",
                code="queue-empty",
                related=[Note(self.machine.locate(each.changed_at), _HELD[each.state]) for each in last],
                hint="each DeQue needs an EnQue on the same queue before it",
            )
        buffer = self.pending.popleft()
        if buffer.state == ENQUEUED:
            buffer.state = DEQUEUED
        if buffer.state != FREE and (event := buffer.event):
            event.await_flag(buffer.bit)
            buffer.event = None
        return buffer

    def free(self, tensor: Tensor) -> None:
        buffer = tensor.buffer
        if not isinstance(buffer, QueueBuffer):
            raise _foreign("FreeTensor")
        usual = buffer.event is None and buffer.state != FREE and buffer.freed is self.freed is not None
        if usual or self._check_free(buffer):
            buffer.state, buffer.event = FREE, self.freed
            buffer.bit = self.freed.raise_flag()
            buffer.changed_at = buffer.freed_at = self.machine.cursor.site

    def _check_free(self, buffer: QueueBuffer) -> bool:
        """Whether to go on and free it."""
        self.connect(self.machine.core)
        report, earlier = self.machine.report, [(buffer.changed_at, _HELD[buffer.state])]
        if buffer.state == FREE:
            message = "FreeTensor of a tensor that is already free: each time, a flag and its id are lost"
            report("error", "queue-double-free", message, hint="remove one of the two calls", related=earlier)
        elif buffer.state == SCRATCH:
            message = "FreeTensor of a TBuf's tensor through a queue raises a flag that no AllocTensor waits for"
            made = [(buffer.site, "the TBuf got its memory here")]
            report("warning", "queue-wrong-queue", message, hint="a TBuf needs no FreeTensor", related=made)
        elif buffer.state == ENQUEUED:
            message = "FreeTensor of a tensor that is still in its queue: nothing waits for the flag of its EnQue"
            report("warning", "queue-state", message, hint="DeQue it before it is used and freed", related=earlier)
        elif not self.loops:
            report(
                "error",
                "queue-wrong-queue",
                f"{self.label} frees a buffer of {buffer.label}: it raises {self.freed}, "
                f"and that queue waits for {buffer.freed}",
                hint="call FreeTensor on the queue that allocated it",
                related=earlier,
            )
        return buffer.state not in (FREE, SCRATCH)


_HELD = {
    FREE: "it was freed here",
    ALLOCATED: "a buffer was allocated here, and not enqueued or freed since",
    ENQUEUED: "a buffer was enqueued here, and not dequeued since",
    DEQUEUED: "a buffer was enqueued here, then dequeued, and not freed since",
    SCRATCH: "it was last enqueued here",
}


def _foreign(action: str) -> Fault:
    message = f"{action} of a tensor that no queue or TBuf gave"
    return Fault(message, code="queue-state", hint="pass the tensor that AllocTensor or DeQue returned")


def report_leak(machine: Machine, buffer: QueueBuffer) -> None:
    machine.report(
        "warning",
        "queue-leak",
        f"a buffer of {buffer.label} is {'never dequeued' if buffer.state == ENQUEUED else 'never freed'}",
        hint="call DeQue and FreeTensor" if buffer.state == ENQUEUED else "call FreeTensor after its last use",
        site=buffer.changed_at,
        related=[(buffer.site, "the queue got the buffer here")],
    )


def _pipes(chip: Target, source: str, target: str, nd2nz: bool = False) -> tuple[int, int]:
    path = memory_of(chip, source), memory_of(chip, target)
    if not chip.has_fixpipe and path[0] == "L0C":
        return M, V
    if not chip.has_fixpipe and nd2nz and path == ("GM", "L1"):
        return MTE3, MTE1
    if path == ("GM", "GM"):  # CO2 is in GM: such a queue can be declared, and has no buffers.
        return V, MTE3
    if path not in _PIPES_OF_PATH:
        raise Unsupported(f"a queue from {source} to {target} is not modelled")
    return _PIPES_OF_PATH[path]


@bindings.factory("TQue::TQue", "TQueBind::TQueBind")
def construct_queue(call: Call) -> Body:
    given = call.arguments
    if "pos" in given:
        position = POSITIONS[given["pos"]]
        source, target = _PATH_OF_POSITION.get(position, (position, position))
    else:
        source, target = POSITIONS[given["src"]], POSITIONS[given["dst"]]
    mask = given["mask"]
    if isinstance(mask, int):
        nd2nz, shared, loops = bool(mask & 1), bool(mask & 4), False
    else:
        config = getattr(mask, "base", mask)
        nd2nz, shared, loops = config.nd2nz, config.scmBlockGroup, config.enableLoopQueue
    position, pipes = source if target in ("GM", "CO2") else target, _pipes(call.target, source, target, nd2nz)
    return lambda: Queue(call.machine, position, pipes, given["depth"], shared, loops)


@bindings.factory("AllocTensor", "DeQue")
def take_tensor(call: Call) -> Body:
    format, take = element_format(call.arguments["T"]), Queue.allocate if call.name == "AllocTensor" else Queue.dequeue
    bits, blank = format.bits, object.__new__

    def returned(queue: Queue) -> Tensor:
        buffer, tensor = take(queue), blank(Tensor)  # It is a third faster than the constructor.
        tensor.buffer, tensor.offset, tensor.format = buffer, buffer.start, format
        tensor.count, tensor.position, tensor.details = (buffer.stop - buffer.start) * 8 // bits, queue.position, None
        return tensor

    def dequeue_in_place(queue: Queue, tensor: Tensor) -> None:
        if isinstance(tensor.buffer, QueueBuffer) and tensor.buffer.state == ENQUEUED:
            queue.pending.append(tensor.buffer)
        queue.dequeue()

    if not call.parameters:
        return returned
    return dequeue_in_place if call.name == "DeQue" else lambda queue, tensor: tensor.assign(returned(queue))


@bindings.factory("EnQue")
def enqueue(call: Call) -> Body:
    if "srcUserPos" not in call.arguments:
        return Queue.enqueue
    pipes = _pipes(call.target, POSITIONS[call.arguments["srcUserPos"]], POSITIONS[call.arguments["dstUserPos"]])
    return lambda queue, tensor: queue.enqueue(tensor, event_of(call.core, pipes, for_queue=True))


bindings.plain("FreeTensor")(Queue.free)
bindings.plain("FreeAllEvent")(Queue.await_frees)
bindings.plain("VacantInQue")(lambda queue: len(queue.pending) < queue.depth)
bindings.plain("HasTensorInQue")(lambda queue: bool(queue.pending))
bindings.plain("GetTensorCountInQue")(lambda queue: len(queue.pending))
bindings.plain("HasIdleBuffer")(lambda queue: any(buffer.state == FREE for buffer in queue.buffers))
bindings.plain("GetState")(
    lambda _, tensor: tensor.buffer.state % SCRATCH if isinstance(tensor.buffer, QueueBuffer) else FREE
)
bindings.plain("TQueBind::InitStartBufHandle")(lambda holder, *_: holder.clear())
bindings.native_class("TBuf")(Holder)


@bindings.with_call("TBuf::TBuf")
def construct_scratch(call: Call) -> Holder:
    position = POSITIONS[call.arguments["pos"]]
    return Holder(call.machine, position, f"TBuf<{position}>")


@bindings.with_call("TBuf::InitStartBufHandle")
def start_scratch(call: Call, scratch: Holder, _: object, count: int, length: int) -> None:
    if count != 1:
        call.report("warning", "param-range", f"num of {call.name} is {count}, but a TBuf has one buffer")
    scratch.clear()


@bindings.factory("TBuf::Get", "TBuf::GetWithOffset")
def get(call: Call) -> Body:
    format = element_format(call.arguments["T"])

    def run(scratch: Holder, count: int | None = None, offset: int = 0) -> Tensor:
        if not scratch.buffers:
            raise scratch.uninitialised(call.name)
        buffer = scratch.buffers[0]
        size = buffer.stop - buffer.start
        if offset % BLOCK:
            message = f"bufOffset of {call.name} is {offset}, which is not a multiple of {BLOCK} bytes"
            call.report("warning", "param-range", message, hint="only the scalar unit can use such a tensor")
        if count is None:
            count = size * 8 // format.bits
        elif offset + count * format.bits // 8 > size:
            message = (
                f"{call.name} asks for {count} elements from byte {offset} of {buffer.label}, which has {size} bytes"
            )
            call.report("warning", "param-range", message, hint="the length counts elements, not bytes")
        return Tensor(buffer, buffer.start + offset, format, count, scratch.position)

    return run
