"""Flags between pipes. A pipe is written `PIPE-MTE2`, or `aic0_PIPE-FIX` on both sides of a flag between cores."""

from __future__ import annotations

from ascendc_emu.mskpp.recording import active
from ascendc_emu.mskpp.tensor import check_choice, check_type
from ascendc_emu.timing.timeline import PIPES, SET, WAIT, Work


def _split(name: str, text: str, register_pipe: str) -> tuple[str, str]:
    """A VecScope begins on its first pipe of loads, and ends on its pipe of stores."""
    check_type(name, text, str)
    core, _, pipe = text.rpartition("_")
    check_choice(name, pipe, PIPES)
    return core, register_pipe if pipe == "PIPE-VEC" else pipe


def _flag(kind: int, pipe_src: str, pipe_dst: str, event_id: int) -> None:
    recording = active()
    source_core, source = _split("pipe_src", pipe_src, "RVECST")
    target_core, target = _split("pipe_dst", pipe_dst, "RVECLD0")
    if bool(source_core) != bool(target_core):
        raise ValueError(f"either both of {pipe_src} and {pipe_dst} must name a core, or neither")
    check_type("event_id", event_id, int)
    if not 0 <= event_id <= 65535:
        raise ValueError(f"event_id is {event_id}, outside its range [0, 65535]")
    ends = [
        f"{core}_" * bool(core) + pipe.removeprefix("PIPE-")
        for core, pipe in ((source_core, source), (target_core, target))
    ]
    detail = f"PIPE:{ends[0]},TRIGGERPIPE:{ends[1]},FLAGID:{event_id}"
    if recording.core and not source_core:
        detail = f"{recording.core}:{detail}"
    name, pipe = ("SET_FLAG", source) if kind == SET else ("WAIT_FLAG", target)
    recording.flag(pipe, Work(name, kind, 1, event_id, detail=detail))


def set_flag(pipe_src: str, pipe_dst: str, event_id: int) -> None:
    _flag(SET, pipe_src, pipe_dst, event_id)


def wait_flag(pipe_src: str, pipe_dst: str, event_id: int) -> None:
    _flag(WAIT, pipe_src, pipe_dst, event_id)
