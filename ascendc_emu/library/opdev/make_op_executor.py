"""Takes the arguments that a layer gives an operator, and hands them to whatever finds that operator."""

from __future__ import annotations

import struct
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.opdev.objects import SUCCESS, Arguments, Operators, Values, tensors_of
from ascendc_emu.library.opdev.op_executor import executor_at
from ascendc_emu.library.operator import dtypes
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Native

bindings = Bindings()
_INPUTS, _OUTPUTS, _ATTRIBUTES = range(3)
"""The other groups say what the OpDef says too, or choose among binaries that are built from one source."""
_WORD = 8


class Group(Native):
    def __init__(self, kind: int, values: tuple[Any, ...]) -> None:
        self.kind = kind
        self.values = [_attribute(each) if kind == _ATTRIBUTES else getattr(each, "base", None) for each in values]


def _attribute(value: Any) -> bytes:
    """By its own type, so a double that is passed for a float reads as wrongly as on the device."""
    if not isinstance(value, Pointer):
        data = value.tobytes() if isinstance(value, np.floating) and value.itemsize < _WORD else b""
        data = data or (struct.pack("<d", value) if isinstance(value, float) else struct.pack("<Q", value % (1 << 64)))
    elif not value:
        data = bytes(2 * _WORD)  # It reads as zero, as empty text and as an empty list.
    elif not isinstance(value.base, Values):
        data = value.text() + b"\0"
    elif value.base.dtype == dtypes.UNDEFINED:
        data = struct.pack("<2Q", *[value.base.array.size] * 2) + value.base.array.tobytes()
    else:
        data = value.base.array.tobytes()
    return data.ljust(_WORD, b"\0")


bindings.plain("grouped")(lambda kind, *values: Group(kind, values).address())


def _arguments(given: tuple[Any, ...]) -> Arguments:
    """Older layers also name the kind of core among the groups."""
    groups = {each.base.kind: each.base.values for each in given if isinstance(getattr(each, "base", None), Group)}
    inputs, outputs = (list(map(tensors_of, groups.get(kind, ()))) for kind in (_INPUTS, _OUTPUTS))
    return Arguments(inputs, outputs, groups.get(_ATTRIBUTES, []))


def _operators(call: Call, name: Pointer) -> Operators:
    found = call.session.state(Operators)
    if not hasattr(found, "kernel"):
        hint = "name the operator's folder after the program's sources"
        raise Unsupported(f"the operator {name.text().decode()} is not at hand", code="unsupported-api", hint=hint)
    return found


@bindings.with_call("infer_shapes")
def infer_shapes(call: Call, name: Pointer, *groups: Any) -> int:
    return _operators(call, name).infer(name.text().decode(), _arguments(groups))


@bindings.with_call("add_kernel")
def add_kernel(call: Call, executor: Pointer, name: Pointer, *groups: Any) -> int:
    step = _operators(call, name).kernel(name.text().decode(), _arguments(groups))
    if isinstance(step, int):
        return step
    executor_at(executor).steps.append(step)
    return SUCCESS


@bindings.with_call("refuse_kernel")
def refuse_kernel(call: Call, name: Pointer, unit: Pointer) -> int:
    message = (
        f"on {call.target.name} this call runs {name.text().decode()} on {unit.text().decode()}, which is not modelled"
    )
    raise Unsupported(
        message, code="unsupported-api", hint="other dtypes or another --soc may choose an Ascend C kernel"
    )
