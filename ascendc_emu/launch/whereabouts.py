"""Where a run is, read from Python's frames. Nothing is tracked for this, so it costs nothing until it is asked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import FrameType
from typing import Any

from ascendc_emu.diagnostics import Diagnostic, Location, Note
from ascendc_emu.diagnostics.render import short_place
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.scheduler import Launch, listed
from ascendc_emu.runtime.image import call_stack, stack_from

Frames = Sequence[tuple[FrameType, int]]
"""Each with its line, outermost first."""

_COMPILER = "ascendc_emu.compiler.build"
"""By name, as a run from the cache never imports it."""
_MOST_CALLERS = 8


def being_compiled(frames: Frames) -> Location | None:
    """None if the compiler is not at work. In a shipped header or before any statement, it is the source's top."""
    for frame, _ in frames:
        build: Any = frame.f_globals.get("__name__") == _COMPILER and frame.f_locals.get("self")
        if hasattr(build, "sides"):
            place: Location = build.current()
            return place if place.in_user_code else Location(build.request.sources[0], 1, 1)
    return None


def blocks_done(launch: Launch) -> str:
    return f"{launch.finished} of {launch.blocks} block{'s' * (launch.blocks > 1)} done"


def explain(stopped: Diagnostic, frames: Frames, machine: Machine | None) -> None:
    """For a run that was stopped from outside: add where the compiler, or the host and the other blocks, were."""
    if place := being_compiled(frames):
        stopped.message += ", while compiling"
        stopped.location = stopped.location if stopped.location.in_user_code else place
    elif machine and not machine.on_host:
        launch = machine.core.launch
        suspended = {core: (stack_from(frame), what) for core, frame, what in launch.suspended()}
        started = {core.group for core in [machine.core, *suspended] if core.group.unfinished}
        started |= {group for group in launch.groups if 0 < group.unfinished < len(group.cores)}
        unstarted = launch.blocks - launch.finished - len(started)
        stopped.message += f", in {launch.name} with {blocks_done(launch)}"
        stopped.message += f" and {unstarted} not started" * bool(unstarted)
        entered = next((at for at, (frame, _) in enumerate(frames) if frame.f_code is Launch.run.__code__), len(frames))
        host = call_stack(frames[:entered])[::-1]
        if machine.core in suspended:  # The scheduler was choosing whom to run next.
            stopped.stack = suspended[machine.core][0] + host
            stopped.location = stopped.stack[0].location if stopped.stack else stopped.location
        stopped.related += [_note(host, f"the host waits for {launch.name}")] if host else []
        stopped.related += _grouped(suspended.items())


def _grouped(cores: Iterable[tuple[Core, tuple[list[Note], str]]]) -> list[Note]:
    places: dict[tuple[tuple[Note, ...], str], list[Core]] = {}
    for core, (stack, what) in sorted(cores, key=lambda each: (each[0].side, each[0].index)):
        places.setdefault((tuple(stack), what), []).append(core)
    return [
        _note(stack, f"{listed(there)} for {what}" if what else listed(there, "can go on from here"))
        for (stack, what), there in places.items()
        if stack
    ]


def _note(stack: Sequence[Note], what: str) -> Note:
    callers = "".join(f", from {each.message} at {short_place(each.location)}" for each in stack[1 : 1 + _MOST_CALLERS])
    return Note(stack[0].location, f"{what}, in {stack[0].message}{callers}")
