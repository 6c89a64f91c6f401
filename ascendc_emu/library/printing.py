"""`printf` and failed assertions, which host and device code share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ascendc_emu.library.formatting import c_format
from ascendc_emu.library.session import Session
from ascendc_emu.runtime.pointers import Pointer


def block_prefix(session: Session) -> bytes:
    """What the device puts before each call's output ("调测接口/printf")."""
    core = session.machine.core
    count = core.launch.blocks * (core.launch.vectors if core.side == "vector" else 1)
    return f"[{core.kind} Block {core.index}/{count}] ".encode()


def printf(session: Session, format: Pointer, arguments: Sequence[Any]) -> int:
    on_device = not session.machine.on_host
    text = c_format(format.text(), arguments, session.addresses, by_argument=on_device)
    session.stdout.write(block_prefix(session) + text if on_device else text)
    return len(text)
