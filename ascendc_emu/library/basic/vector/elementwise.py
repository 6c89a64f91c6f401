"""Elementwise vector functions."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.instructions import ELEMENTWISE, Instruction, V

bindings = Bindings()

BINARY = {"Add": np.add, "Mul": np.multiply}


@bindings.factory(*BINARY)
def binary(call: Call) -> Body:
    machine, compute, instruction = call.machine, BINARY[call.name], Instruction(call.name, V, ELEMENTWISE)

    def run(dst: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
        result, left, right = dst.span(count), src0.span(count), src1.span(count)
        if machine.core.issue(instruction, (result,), (left, right)):
            compute(left.array, right.array, out=result.array)

    return run
