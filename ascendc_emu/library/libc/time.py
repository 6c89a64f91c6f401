"""<time.h>."""

from __future__ import annotations

import time

from ascendc_emu.library.binding import Bindings

bindings = Bindings()
_CLOCKS = {0: time.time_ns, 2: time.process_time_ns}
bindings.plain("__nanoseconds")(lambda clock: _CLOCKS.get(clock, time.monotonic_ns)())
