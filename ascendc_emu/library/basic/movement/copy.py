"""DataCopy."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.instructions import COPY, MTE2, MTE3, Instruction, V

bindings = Bindings()

_PATHS = {
    ("GM", "UB"): (MTE2, "vector"),
    ("UB", "GM"): (MTE3, "vector"),
    ("UB", "UB"): (V, "vector"),
    ("GM", "L1"): (MTE2, "cube"),
    ("L1", "GM"): (MTE3, "cube"),
}


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    machine, format = call.machine, call.format()
    instructions = {path: Instruction(call.name, pipe, COPY, side) for path, (pipe, side) in _PATHS.items()}

    def run(dst: Tensor, src: Tensor, count: int) -> None:
        instruction = instructions.get((src.kind, dst.kind))
        if instruction is None:
            raise Fault(f"DataCopy has no path from {src.kind} to {dst.kind}", code="param-position")
        size = count * format.bits // 8
        if size % BLOCK:
            message = f"DataCopy of {size} bytes is cut short to {size - size % BLOCK}"
            machine.report("warning", "align-copy-truncated", message, hint="use DataCopyPad, or round the count up")
        count = (size - size % BLOCK) // format.size
        target, source = dst.span(count), src.span(count)
        if machine.core.issue(instruction, (target,), (source,)):
            target.array[...] = source.array

    return run
