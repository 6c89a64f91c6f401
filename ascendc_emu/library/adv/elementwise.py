"""How an elementwise function of tensors and scalars runs, for the tables of mathematics and activations."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations
from ascendc_emu.library.adv.sizes import NO_NEED, Need
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import ELEMENTWISE

Formula = Callable[..., Any]

# The float forms are one instruction, although their Get...TmpSize asks for space (from the vendor's source).
_SINGLE_STEP_IN_FLOAT = ("Ceil", "Trunc", "ReGlu")
_SIZED_AS = {"ClampMax": "Clamp", "ClampMin": "Clamp"}


def usual_need(op: Operation, count: int, size: int, reuse: bool) -> Need:
    if op.in_registers or (size == 4 and op.name in _SINGLE_STEP_IN_FLOAT):
        return NO_NEED
    return sizes.elementwise(_SIZED_AS.get(op.name, op.name), count, size, reuse)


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


def _operand(values: Array) -> Array:
    return values if values.dtype.kind in "biu" else values.astype(np.float64)


def bind_table(bindings: Operations, table: Mapping[str, Formula]) -> None:
    """A formula takes the function's arguments in order, less `dst`, `tmp` and `count`."""

    @bindings.operation(*table)
    def run(op: Operation, dst: Tensor, count: int | None = None, **operands: Any) -> None:
        apply(op, table[op.name], dst, list(operands.values()), count)
