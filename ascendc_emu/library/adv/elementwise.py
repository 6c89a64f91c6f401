"""How an elementwise function of tensors and scalars runs, for the tables of mathematics and activations."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ascendc_emu.library.adv import domains, sizes
from ascendc_emu.library.adv.operation import Operation, Operations
from ascendc_emu.library.adv.rules import apart_of_elementwise
from ascendc_emu.library.adv.scratch import NO_USE, Use, at_once
from ascendc_emu.library.adv.temporaries import Steps, steps_of
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Operand
from ascendc_emu.library.basic.vector.overlaps import overlaps, overtakes
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.basic.vector.rounding import saturated
from ascendc_emu.library.basic.vector.scratch import destroy
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import ELEMENTWISE

Formula = Callable[..., Array]

_ROUNDING = ("Ceil", "Floor", "Frac", "Round", "Trunc")


def _reduces_exactly(op: Operation) -> bool:
    return op.name in ("Sin", "Cos") and bool(getattr(op.arguments.get("config"), "algo", 0))


def _use_in_registers(op: Operation, count: int, size: int) -> Use:
    if _reduces_exactly(op):
        return at_once(sizes.radian_reduction(count))._replace(certain=8 * count)
    if op.name == "Lgamma" or (op.name == "Digamma" and size == 2):
        taken = count * (4 if op.name == "Lgamma" else 8)
        return Use(taken, 0, taken, taken)
    return NO_USE


def _domain(op: Operation) -> domains.Domain | None:
    if op.name in _ROUNDING:
        return None if op.unit.rounds_floats else domains.THROUGH_INT32
    return None if _reduces_exactly(op) else domains.DOMAINS.get(op.name)


def apply(
    op: Operation,
    formula: Formula,
    dst: Tensor,
    operands: Sequence[Operand],
    count: int | None,
    variant: str | None = None,
) -> None:
    """Floats are computed in float64 and rounded once. Without a count, the first tensor's size is taken.

    `variant` names its row of temporaries.py, if the function's name does not.
    """
    tensors = [each for each in operands if isinstance(each, Tensor)]
    if count is None:
        lengths = [each.count for each in tensors]
        op.expect(len(set(lengths)) == 1, f"sources of one size, if it is given no count; they have {lengths} elements")
    count, size = tensors[0].count if count is None else count, dst.format.size
    result, reads = dst.span(count), [each.span(count) for each in tensors]
    if op.in_registers:
        steps, use = Steps(), _use_in_registers(op, count, size)
    else:
        if variant is None:
            variant = op.name + " highPrecision" * bool(op.arguments.get("highPrecision"))
        steps = steps_of(variant, size, op.reuses_source)
        stated = sizes.elementwise(op.name, count, size, op.reuses_source).least if steps.temporaries else 0
        use = steps.use(count, stated)
    op.apart = apart_of_elementwise(op.name)
    if not op.issue(ELEMENTWISE, (result,), reads, use):
        return
    if any(overlaps(reads[at], result) for at in steps.rereads):
        op.report_overwritten()
    for source in reads if op.in_registers else ():  # It goes through them a register at a time.
        if overtakes(result, source):
            op.check_repeats(result, source, sizes.REPEAT // max(size, source.dtype.itemsize))
    if domain := _domain(op):
        domains.check(op.call, domain, reads[0])
    if interval := domains.INTERVALS.get(op.name) or (op.unit.library_is_limited and domains.LIMITED.get(op.name)):
        for source in reads[-1:] if op.name == "Power" else reads:
            domains.expect(op.call, interval, source)
    arrays = iter(reads)
    values = formula(
        *(_operand(next(arrays).array if isinstance(each, Tensor) else np.asarray(each)) for each in operands)
    )
    if steps.destroys_source and not overlaps(reads[0], result):
        destroy(op.call, reads[0])
    if dst.format.name == "half" and op.call.core.state.get(Saturation, Saturation).floats:
        values = saturated(values, dst.format)
    result.write(values)


def _operand(values: Array) -> Array:
    return values if values.dtype.kind in "biu" else values.astype(np.float64)


def bind_table(bindings: Operations, table: Mapping[str, Formula]) -> None:
    """A formula takes the function's arguments in order, less `dst`, `tmp` and `count`."""

    @bindings.operation(*table)
    def run(op: Operation, dst: Tensor, count: int | None = None, **operands: Operand) -> None:
        apply(op, table[op.name], dst, list(operands.values()), count)
