"""The control register ("特殊寄存器访问/SetCtrlSpr"). It is a view of the modes that other families keep."""

from __future__ import annotations

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.basic.movement.atomics import AtomicMode
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine import formats
from ascendc_emu.machine.core import Core, Registers
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()

_ATOMIC_FORMATS = (None, "float", "half", "int16_t", "int32_t", "int8_t", "bfloat16_t")
"""Bits 6 to 8."""
_ATOMIC_OPERATIONS = (np.add, np.maximum, np.minimum)
"""Bits 9 and 10."""
_SATURATION_BITS = {
    48: ("floats", False),
    50: ("keeps_nan", True),
    53: ("integers", True),
    59: ("wrapping_casts", True),
}
"""The field that each bit is, and the field's value when the bit is 1."""
_HIFLOAT8_BIT, _GLOBAL_BIT = 45, 60
_MODELLED = 0b11111 << 6 | sum(1 << bit for bit in (*_SATURATION_BITS, _HIFLOAT8_BIT, _GLOBAL_BIT))
_DEFAULT = 1 << _GLOBAL_BIT
"""What ResetCtrlSpr restores. It saturates floats, which a kernel does not start with."""


class Control(Registers):
    lasts = in_control_register = True
    global_saturation = True
    """Whether the register, and not each register-based Cast, chooses saturation."""
    multiplies_hifloat8 = False
    """Whether Mmad takes two operands of fp8_e4m3fn_t for hifloat8_t."""
    store_atomic = (0, 0)
    """The type and the operation that SetStoreAtomicConfig set."""


def _read(core: Core) -> int:
    atomic, saturation = core.registers(AtomicMode), core.registers(Saturation)
    word = _ATOMIC_FORMATS.index(atomic.format.name if atomic.format else None) << 6
    word |= _ATOMIC_OPERATIONS.index(atomic.operation) << 9 | core.registers(Control).global_saturation << _GLOBAL_BIT
    word |= core.registers(Control).multiplies_hifloat8 << _HIFLOAT8_BIT
    return word | sum((getattr(saturation, name) == one) << bit for bit, (name, one) in _SATURATION_BITS.items())


def _write(core: Core, word: int) -> None:
    if word & ~_MODELLED:
        raise Unsupported(f"bit {(word & ~_MODELLED).bit_length() - 1} of the CTRL register is not modelled")
    type, operation = word >> 6 & 7, word >> 9 & 3
    if type >= len(_ATOMIC_FORMATS) or operation >= len(_ATOMIC_OPERATIONS):
        raise Fault("CTRL[8:6] must be 0 to 6, and CTRL[10:9] 0 to 2", code="param-range")
    before = _read(core)
    atomic, name = core.registers(AtomicMode), _ATOMIC_FORMATS[type]
    atomic.format, atomic.operation = formats.find(name) if name else None, _ATOMIC_OPERATIONS[operation]
    if (type, operation) != (before >> 6 & 7, before >> 9 & 3):
        atomic.left_by = ""
    for bit, (field, one) in _SATURATION_BITS.items():
        setattr(core.registers(Saturation), field, bool(word >> bit & 1) == one)
    core.registers(Control).global_saturation = bool(word >> _GLOBAL_BIT & 1)
    core.registers(Control).multiplies_hifloat8 = bool(word >> _HIFLOAT8_BIT & 1)


bindings.with_call("get_ctrl")(lambda call: _read(call.core))
bindings.with_call("set_ctrl")(lambda call, word: _write(call.core, word))


@bindings.with_call("GetCtrlSpr", "SetCtrlSpr", "ResetCtrlSpr")
def control_bits(call: Call, *value: int) -> int:
    core, start = call.core, call.arguments["startBit"]
    mask, word = (2 << call.arguments["endBit"]) - (1 << start), _read(core)
    if call.name != "GetCtrlSpr":
        _write(core, word & ~mask | (value[0] << start if value else _DEFAULT) & mask)
    return int((word & mask) >> start)


@bindings.with_call("SetStoreAtomicConfig")
def set_store_atomic(call: Call) -> None:
    call.registers(Control).store_atomic = call.arguments["type"], call.arguments["op"]


@bindings.with_call("GetStoreAtomicConfig")
def get_store_atomic(call: Call, *results: Pointer) -> None:
    for result, value in zip(results, call.registers(Control).store_atomic, strict=True):
        result.put(call.type_of("atomicType"), value)
