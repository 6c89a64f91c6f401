"""Variables that are declared in a local memory, such as `__ubuf__ float tile[32]`, and the dynamic `extern` array.

In UB, the dynamic array starts at the bottom, as TPipe's buffers do, and the others are laid down from the top. In
the other memories they are laid up from the bottom.
"""

from __future__ import annotations

from typing import NamedTuple

from ascendc_emu.diagnostics import Fault, Note, Unsupported
from ascendc_emu.library.binding import Bindings, Body, Call, with_lanes
from ascendc_emu.library.session import MEMORY_OF_SPACE
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.memory import ALIGNMENTS
from ascendc_emu.machine.scheduler import DYNAMIC_BYTES
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import PointerType

bindings = Bindings()

Shape = tuple[int, int, int]
DEFAULT_BOUND = 1024
"""The most threads of a function that has no __launch_bounds__."""
DATA_CACHE = 32 << 10
"""The least part of UB that a SIMT kernel leaves to its data cache ("核函数配置")."""
_GAP = 256
"""Between the variables of a SIMT kernel, so that an access past one is not taken for an access to the next."""


class Grid(NamedTuple):
    """The launch of a SIMT kernel. It is also the key under which the launch's state holds it."""

    blocks: Shape
    threads: Shape


class Layout:
    """Of one local memory."""

    def __init__(self, core: Core, kind: str) -> None:
        self._machine, self._kind = core.machine, kind
        target, dynamic = core.machine.target, core.launch.state.get(DYNAMIC_BYTES) if kind == "UB" else 0
        self._in_grid = bool(core.launch.state.get(Grid))
        self._gap = _GAP * self._in_grid
        self._capacity = target.usable_ub - DATA_CACHE if self._in_grid else target.memory_sizes[kind]
        self._top = target.usable_ub if kind == "UB" else self._capacity
        self._floor = self._gap + (dynamic or 0)
        self._used = dynamic or 0
        self._unsized = dynamic is None
        self._placed: dict[int | None, tuple[int, int, Site]] = {None: (self._gap, self._floor, None)}
        """The range of each variable by its id, and under None that of the dynamic array."""

    def place(self, id: int, size: int) -> int:
        if not size:
            start, stop, site = self._placed[None]
            self._placed[None] = start, self._top if self._unsized else stop, site or self._machine.current_site()
            return start
        if id not in self._placed:
            self._used += size
            step = ALIGNMENTS[self._kind]
            downwards = self._kind == "UB"
            start = (self._top - self._gap - size if downwards else self._floor + step - 1) // step * step
            if start < self._floor or start + size > self._top or self._used > self._capacity:
                message = f"the variables in {self._kind} take {self._used} bytes, and there is room for only "
                room = min(self._capacity, self._used - size + self._top - self._floor)
                raise Fault(f"{message}{room}", code="bounds-capacity", hint="use smaller tiles")
            self._floor, self._top = (self._floor, start) if downwards else (start + size, self._top)
            self._placed[id] = start, start + size, self._machine.current_site()
        return self._placed[id][0]

    def holds(self, start: int, stop: int) -> bool:
        return any(low <= start and stop <= high for low, high, _ in self._placed.values())

    def describe(self, offset: int) -> str:
        for low, high, site in self._placed.values():
            if site and low <= offset < high:
                return f"byte {offset - low} of the shared variable of line {self._machine.locate(site).line}"
        return ""

    def fault(self, action: str, offset: int, size: int) -> Fault:
        declared = [(id, *each) for id, each in self._placed.items() if each[2]]
        if not declared or offset < self._gap // 2:
            return Fault(f"{action} byte {offset} of UB, where no variable lies", code="bounds-invalid-pointer")
        id, low, high, site = min(declared, key=lambda each: max(each[1] - offset, offset - each[2]))
        what = "the dynamic shared array" if id is None else "a shared variable"
        return Fault(
            f"{action} bytes {offset - low}..{offset - low + size - 1} of {what}, which has {high - low}",
            code="bounds-object",
            related=[Note(self._machine.locate(site), "the variable")],
            hint="its size is the third value between <<< and >>>" if id is None else "",
        )


def layout_of(core: Core, kind: str) -> Layout:
    state = core.memory(kind).state
    found: Layout = state.get(Layout) or state.setdefault(Layout, Layout(core, kind))
    return found


class _Ways(set[str]):
    """Those in which a core has got local memory."""


def note_placing(call: Call, way: str) -> None:
    """On the device, variables start at address 0 too."""
    ways = call.registers(_Ways)
    if ways and way not in ways:
        message = "variables in a local memory may overlap the addresses that asc_get_phy_buf_addr gives"
        call.report("warning", "param-overlap", message, hint="get all of a kernel's local memory in one way")
    ways.add(way)


@bindings.factory("__placed")
def placed(call: Call) -> Body:
    assert isinstance(call.result, PointerType)
    if call.result.space not in MEMORY_OF_SPACE:
        raise Unsupported(f"variables in __{call.result.space}__ are not modelled")
    machine, kind = call.machine, MEMORY_OF_SPACE[call.result.space]

    def body(id: int, size: int) -> Pointer:
        note_placing(call, "by variable")
        return Pointer(machine.core.memory(kind), layout_of(machine.core, kind).place(id, size))

    return with_lanes(body, lambda lanes, _, id, size: lanes.address(body(int(id), int(size))))
