"""<time.h>."""

from __future__ import annotations

import os
import struct
import time

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.libc.pthread import Threads
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()
_CLOCKS = {0: time.time_ns, 2: time.process_time_ns}
bindings.plain("__nanoseconds")(lambda clock: _CLOCKS.get(clock, time.monotonic_ns)())
_TM = struct.Struct("<9i")


@bindings.with_call("__sleep")
def sleep(call: Call, nanoseconds: int) -> None:
    call.session.state(Threads).pause()
    time.sleep(max(nanoseconds, 0) / 1e9)


def _store(when: time.struct_time, target: Pointer) -> Pointer:
    year, month, day, hour, minute, second, weekday, yearday, summer = when
    target.write(_TM.pack(second, minute, hour, day, month - 1, year - 1900, (weekday + 1) % 7, yearday - 1, summer))
    return target


def _load(source: Pointer) -> time.struct_time:
    second, minute, hour, day, month, year, weekday, yearday, summer = _TM.unpack(source.read(_TM.size))
    return time.struct_time((year + 1900, month + 1, day, hour, minute, second, (weekday - 1) % 7, yearday + 1, summer))


@bindings.with_call("gmtime_r", "localtime_r")
def split(call: Call, when: Pointer, result: Pointer) -> Pointer:
    seconds = int.from_bytes(when.read(8), "little", signed=True)
    return _store(time.gmtime(seconds) if call.name == "gmtime_r" else time.localtime(seconds), result)


@bindings.plain("mktime")
def mktime(when: Pointer) -> int:
    seconds = int(time.mktime(_load(when)))
    _store(time.localtime(seconds), when)
    return seconds


@bindings.plain("strftime")
def strftime(target: Pointer, room: int, format: Pointer, when: Pointer) -> int:
    text = os.fsencode(time.strftime(os.fsdecode(format.text()), _load(when)))
    if len(text) >= room:
        return 0
    target.write(text + b"\0")
    return len(text)
