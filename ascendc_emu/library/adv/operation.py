"""What every high-level function shares: arguments by name, and the scratch space that the real function takes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeVar

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.adv.rules import APART, RULES, Apart, Checker
from ascendc_emu.library.adv.scratch import NO_USE, Use, take
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.lanes import in_ub
from ascendc_emu.library.basic.vector.overlaps import overlaps, report_overwritten, rereads
from ascendc_emu.library.basic.vector.registers import Mask
from ascendc_emu.library.basic.vector.scratch import destroy
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, ELEMENTWISE, FILL, REDUCE, Instruction, V
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.vector import vector_unit

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Spread = Callable[[list[Array]], list[Array]]

BY_ROW = "by row"
"""A flow: every operand's first axis is the row, and a row written comes from that row of each read."""
BY_COLUMN = "by column"
"""A flow: likewise with every operand's last axis."""


class Operation:
    """One instantiation of a high-level function."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.name = call.name
        self.machine = call.machine
        self.arguments = call.arguments
        self.unit = vector_unit(call.target)
        self.in_registers = self.unit.library_in_registers
        self.reuses_source = bool(call.arguments.get("isReuseSource"))
        self.tmp: Tensor | None = None
        """The temporary buffer of the call in progress."""
        self.apart: Apart | None = APART.get(self.name)
        self._overlaps = False
        """Whether the call in progress breaks `apart`, and nothing worse has been reported."""
        self._checker = Checker(call, RULES, self.name)
        self._instructions = {
            flow: Instruction(self.name, V, flow, has_barriers=True) for flow in (COPY, ELEMENTWISE, FILL, REDUCE)
        }

    def run(self, body: Callable[..., T], arguments: dict[str, Any]) -> T:
        self.tmp, self._overlaps = arguments.pop("tmp", None), False
        result = body(self, **arguments)
        if self._overlaps and self.apart:
            message = f"the page of {self.name} forbids a destination that overlaps a source"
            self.call.report(self.apart.severity, "param-overlap", message, hint="give it a destination of its own")
        if self._checker.rules and self.call.core.runs(self._instructions[COPY]):
            self._checker.report({**self.arguments, **arguments, "op": self})
        return result

    def report_overwritten(self) -> None:
        self._overlaps = False
        report_overwritten(self.call)

    def check_repeats(self, result: Footprint, source: Footprint, written: int, read: int = 0) -> None:
        """It writes and reads so many elements at a time."""
        if rereads(result, source, written, read or written):
            self.report_overwritten()

    def spend(self, sources: Sequence[Footprint], results: Sequence[Footprint]) -> None:
        """With isReuseSource, these sources have served as temporaries."""
        for source in sources if self.reuses_source and not self.in_registers else ():
            if not any(overlaps(source, each) for each in results):
                destroy(self.call, source)

    def require(self, condition: object, problem: str) -> None:
        """For parameters with which the function has no defined result."""
        if not condition:
            raise Fault(f"{self.name} needs {problem}", code="param-range")

    def expect(self, condition: object, rule: str) -> None:
        """For a rule of its page, where it is not known what the real function does without it."""
        if not condition:
            self.call.report("warning", "param-range", f"{self.name} is documented only for {rule}")

    def expect_whole_blocks(self, name: str, count: int, size: int) -> None:
        self.expect(count * size % BLOCK == 0, f"{name} of whole data blocks; it has {count * size} bytes")

    def expect_basic_block(self, rows: int, width: int) -> None:
        if self.arguments.get("isBasicBlock") and (width % 64 or rows % 8 or width >= 2048) and not self.in_registers:
            rule = "rows of a multiple of 64 elements, under 2048, in a multiple of 8"
            message = f"isBasicBlock of {self.name} is for {rule}; it has {rows} of {width}"
            self.call.report("warning", "param-range", message, hint="leave it false")

    def issue(
        self, flow: str | Spread, writes: Sequence[Footprint], reads: Sequence[Footprint] = (), use: Use = NO_USE
    ) -> bool:
        """As `Core.issue`, and takes the scratch space."""
        core = self.machine.core
        if flow in (BY_ROW, BY_COLUMN):
            flow = _along(flow == BY_ROW, tuple(len(each.shape) for each in writes))
        instruction = (
            self._instructions[flow] if isinstance(flow, str) else self._instructions[REDUCE]._replace(spread=flow)
        )
        if self.unit.shares_mask:  # The real function leaves the vector mask full, and in normal mode.
            core.registers(Mask).reset()
        if core.runs(instruction):
            for each in (*writes, *reads):
                in_ub(each)
            if use.least or use.most:
                take(self.call, self.tmp, use, writes, reads)
        if not core.issue(instruction, writes, reads):
            return False
        if apart := self.apart:
            pairs = product(enumerate(writes), enumerate(reads))
            self._overlaps |= any(
                overlaps(result, source) and apart.concerns(i, j) for (i, result), (j, source) in pairs
            )
        return True


@cache
def _along(by_row: bool, write_ranks: tuple[int, ...]) -> Spread:
    def spread(masks: list[Array]) -> list[Array]:
        lines = [mask if by_row else mask.T for mask in masks]
        unwritten = np.logical_or.reduce([each.any(axis=tuple(range(1, each.ndim))) for each in lines])
        return [unwritten.reshape(-1, *(1,) * (rank - 1)) if by_row else unwritten for rank in write_ranks]

    return spread


class Operations(Bindings):
    def operation(self, *names: str) -> Callable[[F], F]:
        """For a body that takes an Operation, then by name whichever arguments its overload has, less `tmp`."""

        def register(body: F) -> F:
            def factory(call: Call) -> Body:
                operation, parameters = Operation(call), call.names
                return lambda *values: operation.run(body, dict(zip(parameters, values, strict=True)))

            self.factory(*names)(factory)
            return body

        return register


def matrix(tensor: Tensor, rows: int, columns: int, pitch: int | None = None, first: int = 0) -> Footprint:
    """`pitch` is the elements from one row to the next, and `first` the column to start at."""
    size = tensor.format.size
    return tensor.box(
        (rows, columns),
        ((columns if pitch is None else pitch) * size, size),
        skip=first * size,
        alignment=size if first else 0,
    )


def widened(footprint: Footprint) -> Array:
    """A copy of its values in which to compute."""
    return footprint.array.astype(np.float64)


def words(pointer: Pointer, count: int) -> list[int]:
    """An array of uint32_t."""
    return [int(each) for each in np.frombuffer(pointer.read(4 * count), np.uint32)]
