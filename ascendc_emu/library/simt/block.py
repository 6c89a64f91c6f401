"""One block of threads: a block of a SIMT kernel's grid, or one `asc_vf_call`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.session import Session
from ascendc_emu.library.simt.accesses import Log
from ascendc_emu.library.simt.lanes import GiveUp, Lanes
from ascendc_emu.library.simt.placed import DEFAULT_BOUND, Grid, Shape, layout_of
from ascendc_emu.library.simt.threads import Threads
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import PointerType, Type

MOST_THREADS = 2048


class _Unused:
    """Stands for a built-in variable that the program does not mention."""


class Variables:
    """The objects behind threadIdx, blockIdx, blockDim and gridDim, and the block that they describe now."""

    def __init__(self) -> None:
        self.objects: list[Any] = [_Unused() for _ in range(4)]
        self.block: Block | None = None
        self.numbers = itertools.count()

    @property
    def thread(self) -> Any:
        return self.objects[0]


@cache
def _coordinates(shape: Shape) -> Array:
    return np.stack(np.unravel_index(np.arange(math.prod(shape)), shape, order="F"), axis=1)


class Block:
    def __init__(self, session: Session, shape: Shape, grid: Grid | None = None) -> None:
        """With no `grid`, a vector core starts the threads."""
        self.session, self.machine, self.core = session, session.machine, session.machine.core
        self.shape, self.size, self.grid = shape, math.prod(shape), grid
        self.variables = session.state(Variables)
        self.number = next(self.variables.numbers)
        self.log = Log(self)
        self.threads: Threads | None = None
        """Set while it runs thread by thread."""

    @property
    def coordinates(self) -> Array:
        return _coordinates(self.shape)

    def may_touch(self, start: int, stop: int) -> bool:
        """Whether these bytes of UB are the block's. A vector core may hand its threads any."""
        return not self.grid or layout_of(self.core, "UB").holds(start, stop)

    def enter(self) -> None:
        launch, index = self.core.launch, self.core.index
        x, y, z = self.grid.blocks if self.grid else (launch.blocks * launch.vectors, 1, 1)
        values = (index % x, index // x % y, index // (x * y)), self.shape, (x, y, z)
        for each, value in zip(self.variables.objects[1:], values, strict=True):
            each.x, each.y, each.z = value
        self.variables.block = self

    def run(self, function: Callable[..., Any], types: Sequence[Type], arguments: Sequence[Any]) -> None:
        self._check_size(getattr(function, "most_threads", None))
        self.core.prepare()
        self.enter()
        if not self._run_as_arrays(getattr(function, "lanes", None), types, arguments):
            self.log = Log(self)
            self.threads = Threads(self)
            pairs = list(zip(types, arguments, strict=True))
            if all(type.is_scalar for type in types):
                self.threads.run(lambda: function(*arguments))
            else:
                self.threads.run(lambda: function(*[type.copy(value) for type, value in pairs]))
        self.variables.block = None
        self.log.announce()

    def _check_size(self, bound: int | None) -> None:
        if not 1 <= self.size <= MOST_THREADS:
            raise Fault(f"a block needs 1 to {MOST_THREADS} threads, not {self.size}", code="param-thread-count")
        if self.size > (bound or DEFAULT_BOUND):
            given = f"__launch_bounds__({bound})" if bound else f"the {DEFAULT_BOUND} that a function has by default"
            message = f"{self.size} threads a block are more than {given}"
            self.machine.report("error", "param-thread-count", message, hint=f"write __launch_bounds__({self.size})")

    def _run_as_arrays(self, function: Any, types: Sequence[Type], arguments: Sequence[Any]) -> bool:
        if function is None:
            return False
        lanes = Lanes(self)
        try:
            lanes.run(function, [_for_lanes(lanes, *pair) for pair in zip(types, arguments, strict=True)])
        except GiveUp:
            return False
        return True


def _for_lanes(lanes: Lanes, type: Any, value: Any) -> Any:
    if type.is_number:
        return type.dtype.type(value)
    if not isinstance(type, PointerType):
        if not all(_has_bytes(type)):
            raise GiveUp(f"an argument of type {type}")
        type.write(image := Bytes(type.size), 0, value)
        return lanes.filled_slot(image)
    if not hasattr(value, "base"):
        raise GiveUp(f"an argument of type {type}")
    return lanes.address(value)


def _has_bytes(type: Any) -> list[bool]:
    inner = type.innermost
    if inner.is_scalar or not hasattr(inner, "fields"):
        return [inner.is_scalar]
    return [found for field in inner.fields for found in _has_bytes(field.type)]


def running_block(session: Session, name: str) -> Block:
    block = session.state(Variables).block
    if block is None:
        hint = "call it from a SIMT kernel, or from a __simt_vf__ function that asc_vf_call starts"
        raise Fault(f"{name} is called outside SIMT threads", code="param-wrong-core", hint=hint)
    return block
