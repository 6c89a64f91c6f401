"""Synchronisation between vector cores through words in GM.

Each is a signal, so that it orders the cores and a hang is found at once. The words of a handshake race by design, so
its accesses are announced as atomic ones, which conflict only with what the program itself does to them.
"""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.machine.instructions import FILL, MTE2, MTE3, Instruction, S
from ascendc_emu.machine.signals import Signal, acquire, emit
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Native

bindings = Bindings()

_WORDS = BLOCK // 4
_BARRIER_BYTES = 512
"""What a GroupBarrier takes for each core."""


def _enter(call: Call, workspace: Tensor, first: int, slots: int, scratch: Tensor) -> Array:
    """Drain the core, overwrite its scratch tensor as the polling would, and give the first word of each slot."""
    core = call.core
    if core.launch.blocks > core.launch.capacity:
        message = f"{call.name} hangs in a launch of {core.launch.blocks} blocks: the chip runs {core.launch.capacity} at once"
        call.report("error", "param-block-count", message, hint="launch no more blocks than there are cores")
    workspace.buffer.memory.own()
    words = workspace.box((slots, _WORDS), skip=first * BLOCK).array
    polled = scratch.span(slots * _WORDS)
    core.barrier()
    if core.issue(Instruction(call.name, MTE2, FILL), (polled,)):
        polled.write(words.ravel())
    core.barrier()
    return words[:, 0]


def _touch(call: Call, workspace: Tensor, first: int, slots: int, repeats_itself: bool = False) -> None:
    words = workspace.box((slots * _WORDS,), skip=first * BLOCK)
    call.issue(Instruction(call.name, MTE3, FILL, atomic=True, repeats_itself=repeats_itself), (words,))
    call.core.barrier()


def signal_log(core: Core, *key: object) -> list[Signal]:
    """The signals that this launch has sent under a key."""
    found: list[Signal] = core.launch.state.setdefault((Signal, *key), [])
    return found


@bindings.with_call("IBSet", "IBWait")
def one_to_one(call: Call, workspace: Tensor, scratch: Tensor, block: int, event: int) -> None:
    """A set waits for its word to be 0 and makes it 1. A wait does the opposite."""
    core, sets = call.core, call.name == "IBSet"
    if core.side == "vector":
        count = core.launch.blocks * (1 if call.arguments["isAIVOnly"] else 2)
        if not 0 <= block < max(count, len(core.launch.cores("vector"))):
            call.report("warning", "param-range", f"blockIdx of {call.name} is {block}, outside [0, {count - 1}]")
        slot = count * event + block
        word = _enter(call, workspace, slot, 1, scratch)
        awaited = "its word of the workspace to be 0" if sets else f"IBSet with block {block} and event {event}"
        core.launch.wait_until(lambda: word[0] == (not sets), awaited)
        log = signal_log(core, workspace.buffer.memory, workspace.offset + slot * BLOCK)
        if log:
            acquire(core, None, [log.pop()])
        _touch(call, workspace, slot, 1)
        log.append(emit(core, None, (call.name, event)))
        word[0] = sets


@bindings.with_call("SyncAll")
def software_sync_all(call: Call, workspace: Tensor, scratch: Tensor, used: int) -> None:
    core = call.core
    if core.side != "vector":
        return
    launch, by_group = core.launch, call.arguments["isAIVOnly"]
    count = used or launch.blocks * (1 if by_group else launch.vectors)
    cores = launch.cores("vector")
    members = [each for each in cores if (each.group.index if by_group and not used else each.index) < count]
    if not 0 < count <= len(cores):
        raise Fault(
            f"usedCores is {used}; it must be 0 to {len(cores)}, the number of vector cores", code="param-range"
        )
    words = _enter(call, workspace, 0, count, scratch)
    if core in members:
        slot = core.index if used or not by_group else core.group.index
        place = software_sync_all, workspace.buffer.memory, workspace.offset
        _touch(call, workspace, 0, count, repeats_itself=not words[slot])
        if (*place, core) not in launch.state:  # A launch may leave the counts for the next, as they stay equal.
            launch.state[(*place, core)] = found = int(words[slot])
            if launch.state.setdefault(place, found) != found:
                message = f"the workspace of SyncAll starts with {found} for this core: the cores' counts disagree"
                call.report("error", "sync-dirty-workspace", message, hint="fill it with zeros first")
        launch.signals.send(core, None, ("SyncAll", count), members, members)
        launch.signals.receive(core, None, ("SyncAll", count), f"{count} vector cores to reach SyncAll")
        _touch(call, workspace, 0, count)
        words[slot] += core.sub_index == 0 or slot == core.index


@bindings.with_call("InitDetermineComputeWorkspace", "WaitPreBlock", "NotifyNextBlock")
def in_block_order(call: Call, workspace: Tensor, scratch: Tensor) -> None:
    """A token goes round the cores. Block 0 starts with it."""
    core = call.core
    if core.side != "vector":
        return
    if scratch.count < (needed := (core.launch.blocks + 1) * _WORDS):
        message = f"ubWorkspace of {call.name} has {4 * scratch.count} bytes; it needs {4 * needed}"
        call.report("warning", "param-scratch", message, hint="give it 32 bytes for each block, and 32 more")
    _enter(call, workspace, 0, core.launch.blocks, scratch)
    signals, cores, channel = core.launch.signals, core.launch.cores("vector"), ("NotifyNextBlock", 0)
    has_waited = core.launch.state.get((in_block_order, core))
    core.launch.state[in_block_order, core] = call.name == "WaitPreBlock"
    if call.name == "WaitPreBlock":
        sender = f"block {core.index - 1} to call NotifyNextBlock"
        signals.receive(core, None, channel, sender if core.index else "the token: Init, or the last NotifyNextBlock")
    elif call.name == "NotifyNextBlock":
        if not has_waited:
            message = "NotifyNextBlock has no WaitPreBlock before it, so the blocks run in no fixed order"
            call.report("warning", "sync-unordered-block", message, hint="call WaitPreBlock first, on every block")
        signals.send(core, None, channel, [cores[(core.index + 1) % len(cores)]])
    elif core.index == 0:
        signals.pending[channel, core].clear()
        signals.send(core, None, channel, [core])


@bindings.native_class("GroupBarrier")
class GroupBarrier(Native):
    __slots__ = ("place", "sizes", "round", "arrived")

    def __init__(self, workspace: Pointer, arrivers: int, waiters: int) -> None:
        self.place = id(workspace.base), workspace.offset
        self.sizes = {"Arrive": arrivers, "Wait": waiters}
        self.round = 1
        self.arrived = False

    def await_calls(self, core: Core, name: str, rounds: int) -> None:
        """Until the cores that call this function have called it in so many rounds."""
        log, size = signal_log(core, self.place, name), self.sizes[name]
        core.launch.wait_until(lambda: len(log) >= rounds * size, f"{size} cores to call GroupBarrier::{name}")
        if rounds:
            acquire(core, None, log[(rounds - 1) * size : rounds * size])


@bindings.with_call("GroupBarrier::GroupBarrier")
def construct_barrier(call: Call, workspace: Pointer, arrivers: int, waiters: int) -> GroupBarrier:
    if workspace.offset % _BARRIER_BYTES:
        call.report(
            "warning",
            "param-range",
            f"the workspace of a GroupBarrier must lie at a multiple of {_BARRIER_BYTES} bytes",
        )
    return GroupBarrier(workspace, arrivers, waiters)


bindings.plain("GetWorkspaceLen")(lambda barrier: max(barrier.sizes.values()) * _BARRIER_BYTES)


@bindings.with_call("GroupBarrier::Arrive", "GroupBarrier::Wait")
def meet(call: Call, barrier: GroupBarrier, index: int) -> None:
    """Both count themselves in with a copy to GM, which follows the core's other copies to GM."""
    core, size = call.core, barrier.sizes[call.name]
    if core.side != "vector":
        return
    if index >= size:
        raise Fault(f"the index of {call.name} is {index}; it must be 0 to {size - 1}", code="param-range")
    if call.name == "Arrive":
        barrier.await_calls(core, "Wait", barrier.round - 1)
        barrier.round, barrier.arrived = barrier.round + 1, True
    else:
        barrier.await_calls(core, "Arrive", barrier.round - barrier.arrived)
        barrier.round, barrier.arrived = barrier.round + (not barrier.arrived), False
    core.order(S, MTE3)
    signal_log(core, barrier.place, call.name).append(emit(core, MTE3, ("GroupBarrier", 0)))
