"""How an elementwise function of tensors and scalars runs, for the tables of mathematics and activations."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations
from ascendc_emu.library.adv.sizes import NO_NEED, Need
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import ELEMENTWISE

Formula = Callable[..., Any]

# The float forms are one instruction, although their Get...TmpSize asks for space (from the vendor's source).
_SINGLE_STEP_IN_FLOAT = ("Ceil", "Trunc", "ReGlu")

_ALLOWED_IN_PLACE = ("Axpy", "Gelu", "FasterGelu", "FasterGeluV2", "Round", "Trunc")
# Without registers these write `dst` and then read a source again: the element sizes, and which sources.
_READ_AGAIN = {
    **dict.fromkeys(("Sign", "Silu", "Swish"), ((2, 4), (0,))),
    **dict.fromkeys(("Fmod", "GeGLU", "SwiGLU"), ((4,), (0, 1))),
    "ReGlu": ((4,), (0,)),
}


def usual_need(op: Operation, count: int, size: int, reuse: bool) -> Need:
    if op.in_registers:
        radians = op.name in ("Sin", "Cos") and op.arguments["config"].algo
        return sizes.radian_reduction(count) if radians else sizes.elementwise_in_registers(op.name, count, size)
    if size == 4 and op.name in _SINGLE_STEP_IN_FLOAT:
        return NO_NEED
    return sizes.elementwise(op.name, count, size, reuse)


def apply(
    op: Operation, formula: Formula, dst: Tensor, operands: list[Any], count: int | None, need: Need | None = None
) -> None:
    """Floats are computed in float64 and rounded once. Without a count, the first tensor's size is taken."""
    tensors = [each for each in operands if isinstance(each, Tensor)]
    count, size = tensors[0].count if count is None else count, tensors[0].format.size
    result, reads = dst.span(count), [each.span(count) for each in tensors]
    usual = usual_need(op, count, size, op.reuses_source)
    if not op.issue(ELEMENTWISE, (result,), reads, usual if need is None else need):
        return
    _judge_overlaps(op, result, reads)
    arrays = iter(reads)
    values = formula(
        *(_operand(next(arrays).array if isinstance(each, Tensor) else np.asarray(each)) for each in operands)
    )
    if (
        op.reuses_source
        and need is None
        and usual != usual_need(op, count, size, False)
        and not reads[0].overlap(result)
    ):
        op.destroy(reads[0])
    result.write(values)


def _judge_overlaps(op: Operation, result: Footprint, reads: list[Footprint]) -> None:
    """Most pages forbid working in place, though most functions do it well."""
    for at, source in enumerate(reads):
        if source.memory is result.memory and op.name not in _ALLOWED_IN_PLACE and source.overlap(result):
            element_sizes, sources = _READ_AGAIN.get(op.name, ((), ()))
            spoilt = not op.in_registers and source.dtype.itemsize in element_sizes and at in sources
            problem = "overwrites a source that it reads again" if spoilt else "is not documented to work in place"
            hint = "give it a destination of its own"
            op.machine.report("error" if spoilt else "warning", "param-overlap", f"{op.name} {problem}", hint=hint)


def _operand(values: Array) -> Array:
    return values if values.dtype.kind in "biu" else values.astype(np.float64)


def bind_table(bindings: Operations, table: Mapping[str, Formula]) -> None:
    """A formula takes the function's arguments in order, less `dst`, `tmp` and `count`."""

    @bindings.operation(*table)
    def run(op: Operation, dst: Tensor, count: int | None = None, **operands: Any) -> None:
        apply(op, table[op.name], dst, list(operands.values()), count)
