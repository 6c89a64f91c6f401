"""The state that vector instructions share, and the functions that set it."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.lanes import REPEAT, Lanes, in_ub
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.core import Registers
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import FILL, Instruction, S
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_WORD = (1 << 64) - 1
_COUNTER = 1


class Mask(Registers):
    """In counter mode the low word of `bits` is the number of elements of the whole instruction."""

    lasts = True
    counter = False
    bits = (1 << 128) - 1
    lost_to = ""
    """The function that has overwritten the bits for its own steps, until they are set again."""

    @property
    def count(self) -> int:
        return self.bits & _WORD

    def unrestored(self) -> tuple[str, str] | None:
        return ("the counter mode of the mask", "SetMaskNorm()") if self.counter else None

    def set(self, bits: int) -> None:
        self.bits, self.lost_to = bits, ""
        if not self.counter:
            self.left_by = ""

    def reset(self) -> None:
        self.counter = False
        self.set(Mask.bits)

    def lanes(self, repeats: int, width: int) -> Lanes:
        if self.counter:
            return Lanes.first(self.count, width)
        if width > 128:  # Only Copy has so many lanes, and there a bit stands for two.
            return Lanes(repeats, width, sum(3 << 2 * at for at in range(128) if self.bits >> at & 1))
        return Lanes(repeats, width, self.bits & (1 << width) - 1)


class Saturation(Registers):
    """Bits of the CTRL register ("SetCtrlSpr"). A core that has no instance computes as IEEE 754 and C do."""

    lasts = True
    floats = False
    """Results of 16 bits or fewer are finite: infinity becomes the largest value, and NaN zero."""
    keeps_nan = False
    """Saturating conversions to fp8 keep NaN."""
    integers = False
    wrapping_casts = False


class Results(Registers):
    """What instructions leave for later ones, and for the scalar unit."""

    comparison = bytes(16)
    sum = bytes(8)
    sum_place: Footprint | None = None
    extreme = b""
    extreme_index = 0
    merged = (0, 0, 0, 0)
    merge_stopped = False
    """Whether there was a merge, and the last one was asked to stop when a list ran out."""


class Dequantisation(Registers):
    word: int | None = None
    """None until SetDeqScale has been called with numbers."""
    table: Tensor | None = None
    """16 words, one for each element of a data block."""


def set_mask(call: Call, register: Mask, mask: int | Pointer, width: int) -> None:
    """`mask` is a number of elements, or points to a bit for each."""
    if isinstance(mask, Pointer):
        register.set(int.from_bytes(mask.read(16 if width > 64 and not register.counter else 8), "little"))
    elif register.counter:
        register.set(mask & _WORD)
    else:
        if not 0 <= mask <= width:
            message = f"the mask of {call.name} is {mask}, outside [0, {width}]; a repeat has only {width} elements"
            call.report("warning", "param-range", message, hint="use more repeats, or the form with a count")
            mask = width
        register.set((1 << min(mask if width <= 128 else -(-mask // 2), 128)) - 1)


@bindings.with_call("SetMaskCount", "SetMaskNorm")
def set_mode(call: Call) -> None:
    register = call.registers(Mask)
    register.counter, register.left_by = call.name == "SetMaskCount", ""


@bindings.with_call("ResetMask")
def reset_mask(call: Call) -> None:
    call.registers(Mask).set(Mask.bits)


def lose_mask(call: Call, bits: int = 0) -> None:
    """After a function that sets masks of its own and does not restore the caller's. The C API has no such steps."""
    core = call.machine.core
    if vector_unit(call.target).shares_mask and not core.raw_call:
        register = core.registers(Mask)
        register.bits, register.lost_to = bits, call.name


def restore_mask(call: Call) -> None:
    """What the vendor's Brcb and Gatherb do first where functions share the mask. The C API does not."""
    if vector_unit(call.target).shares_mask and not call.core.raw_call:
        reset_mask(call)


@bindings.with_call("SetVectorMask")
def set_vector_mask(call: Call, first: int, low: int | None = None) -> None:
    register = call.registers(Mask)
    if low is not None:
        register.set(first << 64 | low)
    elif call.arguments["mode"] == _COUNTER:
        register.set(first & _WORD)
    else:
        _check_length(call, register, first)
        set_mask(call, register, first, 128)


def _check_length(call: Call, register: Mask, length: int) -> None:
    """The register is the same for all types, so a length that the named type lacks is still set."""
    size = call.arguments["T"].size
    if size >= 4 and REPEAT // size < length <= 128 and not register.counter:
        message = f"the mask of {call.name} is {length}, outside [0, {REPEAT // size}] for elements of {size} bytes"
        call.report("warning", "param-range", message, hint="a repeat has 256 bytes; use more repeats")


def _dequantisation_word(scale: Any, offset: int, signed: bool) -> int:
    return int(np.float32(scale).view(np.uint32)) | (offset & 0x1FF) << 37 | bool(signed) << 46


@bindings.with_call("SetDeqScale")
def set_deq_scale(call: Call, first: Any, *rest: Any) -> None:
    core = call.core
    register = core.registers(Dequantisation)
    if not isinstance(first, Tensor):
        register.table = None
        register.word = _dequantisation_word(first, *rest) if rest else int(np.float16(first).view(np.uint16))
        return
    fields = (rest[0].vdeqScale, "f4"), (rest[0].vdeqOffset, "i2"), (rest[0].vdeqSignMode, "b1")
    columns = [np.frombuffer(array.read(16 * int(code[1])), code).tolist() for array, code in fields]
    register.word, register.table, table = None, first.copy(), in_ub(first.span(16))
    if core.issue(Instruction(call.name, S, FILL), (table,)):
        table.write([_dequantisation_word(*row) for row in zip(*columns, strict=True)])
