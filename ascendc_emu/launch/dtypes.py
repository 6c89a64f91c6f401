"""Refuses an array whose elements are not what the kernel takes them for. It would get the bytes as they are."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch.tensors import Tensor
from ascendc_emu.machine import formats
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.observer import Observer
from ascendc_emu.runtime.types import FloatType, Type

_HINT = "convert the array with astype(); if its bytes are meant, pass a view() of the kernel's type"


def _refusal(message: str) -> UsageError:
    return UsageError(message, code="usage-dtype", hint=_HINT)


def _number_size(tensor: Tensor) -> int:
    return tensor.format.size // (2 if tensor.format.dtype.kind == "c" else 1)


def compare_declared(name: str, tensor: Tensor, element: Type | None) -> None:
    """Bytes may stand for anything. So may an integer pointer, or an unsigned array, for any type of its size."""
    format = tensor.format
    if element is None or not element.is_number or element.size == 1 or format.numpy_name == "uint8":
        return
    is_other_number = isinstance(element, FloatType) and format.dtype.kind not in "uc" and format.name != element.name
    if element.size not in (format.size, _number_size(tensor)) or is_other_number:
        raise _refusal(f"{name} points to {element.name}, but is given an array of {format.numpy_name}")


def watch(tensor: Tensor) -> None:
    """For a `GM_ADDR`, only the kernel's reads tell its type. The machine must have a ReadTypes."""
    if tensor.format.size > 1:
        tensor.memory.state.setdefault(ReadTypes, set())


def compare_read(name: str, tensor: Tensor) -> None:
    """After the launch. A narrower type of array may be packed on purpose, and zeros are the same in every type."""
    read = tensor.memory.state.get(ReadTypes)
    if read and all(1 < dtype.itemsize < _number_size(tensor) for dtype in read) and tensor.array.any():
        shown = {str(formats.lookup(each.name) or f"elements of {each.itemsize} bytes") for each in read}
        given = tensor.format.numpy_name
        raise _refusal(f"the kernel reads {name} as {' and '.join(sorted(shown))}, but is given an array of {given}")


class ReadTypes(Observer):
    only_gm = spares_inputs = spares_outputs = True

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if reads and not reads[0].memory.is_local:
            for each in reads:
                if ReadTypes in each.memory.state:
                    each.memory.state[ReadTypes].add(each.dtype)
