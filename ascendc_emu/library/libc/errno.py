"""<errno.h>, and how a failed system call becomes a return value."""

from __future__ import annotations

import errno
from collections.abc import Callable
from typing import Any

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.session import Session
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes

bindings = Bindings()


class Errno:
    def __init__(self) -> None:
        self.pointer = Pointer(Bytes(4))


def get(session: Session) -> int:
    return int.from_bytes(session.state(Errno).pointer.read(4), "little")


def put(session: Session, number: int | None) -> None:
    session.state(Errno).pointer.write((number or errno.EBADF).to_bytes(4, "little"))


def failing_with(result: Any) -> Callable[[Body], Body]:
    """For a body that takes the Call: an OSError sets errno, and the function returns `result`."""

    def guard(body: Body) -> Body:
        def guarded(call: Call, *arguments: Any) -> Any:
            try:
                return body(call, *arguments)
            except BrokenPipeError:
                raise
            except OSError as error:
                put(call.session, error.errno)
                return result

        return guarded

    return guard


def zero_or_minus_one(action: Callable[..., object]) -> Body:
    """The body of a function that returns only whether it worked."""
    return failing_with(-1)(lambda *arguments: (action(*arguments), 0)[1])


bindings.with_call("__errno_location")(lambda call: call.session.state(Errno).pointer)
