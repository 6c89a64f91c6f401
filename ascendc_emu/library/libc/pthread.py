"""Threads of the host, each of which runs to its end when it is started."""

from __future__ import annotations

from typing import NoReturn

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import NULL, Pointer

bindings = Bindings()
_HINT = "a thread runs to its end when it is started, so it cannot wait for what its creator does later"
_MOST_PAUSES = 200


class Threads:
    def __init__(self) -> None:
        self.running = [1]
        """The main thread, and then each that the one before has started."""
        self.count = 1
        self.results: dict[int, Pointer] = {}
        self._pauses = 0

    def enter(self) -> int:
        self.count, self._pauses = self.count + 1, 0
        self.running.append(self.count)
        return self.count

    def pause(self) -> None:
        """A started thread that sleeps or yields again and again is waiting."""
        self._pauses += 1
        if len(self.running) > 1 and self._pauses > _MOST_PAUSES:
            raise Unsupported("a thread that keeps sleeping or yielding is not modelled", hint=_HINT)


bindings.factory("__enter_thread")(lambda call: call.session.state(Threads).enter)
bindings.factory("__leave_thread")(lambda call: call.session.state(Threads).running.pop)
bindings.factory("__yield_thread")(lambda call: call.session.state(Threads).pause)
bindings.factory("__keep_thread_result")(lambda call: call.session.state(Threads).results.__setitem__)
bindings.with_call("__thread_result")(lambda call, thread: call.session.state(Threads).results.get(thread, NULL))
bindings.with_call("pthread_self")(lambda call: call.session.state(Threads).running[-1])


@bindings.with_call("__wait_for_ever")
def wait_for_ever(call: Call, what: Pointer) -> NoReturn:
    if len(call.session.state(Threads).running) > 1:
        raise Unsupported("a thread that has to wait for another is not modelled", hint=_HINT)
    raise Fault(f"the program's only thread {what.text().decode()}, and would wait for ever", code="sync-deadlock")
