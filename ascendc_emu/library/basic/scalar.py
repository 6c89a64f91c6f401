"""Scalar functions ("标量计算")."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.vector.rounding import convert, decode
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes

bindings = Bindings()

_ALL_ONES = (1 << 64) - 1


@bindings.factory("GetBitCount", "GetSFFValue")
def find_bits(call: Call) -> Body:
    flip = 0 if call.arguments["countValue"] else _ALL_ONES
    if call.name == "GetBitCount":
        return lambda word: (word ^ flip).bit_count()
    return lambda word: ((word ^ flip) & -(word ^ flip)).bit_length() - 1


bindings.plain("CountLeadingZero")(lambda word: 64 - word.bit_length())
bindings.plain("CountBitsCntSameAsSignBit")(lambda word: -1 if word in (0, -1) else 63 - max(word, ~word).bit_length())


@bindings.with_call("GetUintDivMagicAndShift")
def division_by_multiplying(call: Call, magic: Pointer, shift: Pointer, divisor: int) -> None:
    type = call.arguments["T"]
    bits, power = 8 * type.size, (divisor - 1).bit_length()
    if not 0 < divisor < 1 << bits - 1:
        raise Fault(f"the divisor is {divisor}; it must be 1 to {(1 << bits - 1) - 1}", code="param-range")
    magic.put(type, ((1 << power) - divisor << bits) // divisor + 1)
    shift.put(type, power)


@bindings.factory("Cast")
def cast(call: Call) -> Body:
    source, target = call.format(), call.format("U")
    if "roundMode" in call.arguments:
        mode, scalar = call.arguments["roundMode"], target.dtype.type if target.is_float else int
        return lambda value: scalar(convert(np.array([value]), target, mode)[0])
    if source.bits > 8:
        return np.float32
    # Of a pair of 4-bit floats it takes the low one.
    mask = (1 << source.bits) - 1
    return lambda value: np.float32(decode(np.array([value.storage & mask], np.uint8).view(source.dtype), source)[0])


@bindings.factory("GetScalarBitcodeValue")
def bit_cast(call: Call) -> Body:
    source, target = call.arguments["From"], call.result

    def run(value: Any) -> Any:
        image = Bytes(max(source.size, target.size))
        source.write(image, 0, value)
        return target.read(image, 0)

    return run
