"""Printing a register, in the form of DumpTensor."""

from __future__ import annotations

from ascendc_emu.library.basic.debug import dump
from ascendc_emu.library.basic.tensor import tensor_at
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.operands import RegisterBindings
from ascendc_emu.library.reg.types import Register
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.pointers import Pointer

bindings = RegisterBindings()


@bindings.operation("asc_dump_reg")
def dump_register(call: Call) -> Body:
    format = call.format()

    def run(register: Register, desc: int, count: int) -> None:
        image = Memory(call.machine, "UB", bytearray(register.data.tobytes()), register.data.nbytes)
        tensor = tensor_at(Pointer(image), format)
        image.kind = "REG"
        dump(call, tensor, desc, min(count, image.size // format.size))

    return run
