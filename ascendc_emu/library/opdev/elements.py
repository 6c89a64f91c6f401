"""Reads and writes a tensor's elements for the toolkit's own operations. Those that were never written stay so."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.opdev import numbers
from ascendc_emu.library.opdev.objects import DeviceTensor, dense_strides
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import POINTER_READ, POINTER_WRITE
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.unwritten import WRITTEN, Marked, marked


class Elements(NamedTuple):
    values: Array
    marks: Array
    """For each element, the least mark of its bytes."""

    def moved(self, move: Callable[[Array], Array]) -> Elements:
        return Elements(move(self.values), move(self.marks))


def written(values: Array) -> Elements:
    return Elements(values, np.broadcast_to(np.uint8(WRITTEN), values.shape))


def _footprint(tensor: DeviceTensor, strided: bool) -> Footprint:
    data, element = tensor.data, numbers.element(tensor.dtype)
    if not isinstance(data.base, Memory):
        message = f"the tensor ({tensor}) does not point to the device's memory"
        raise Fault(message, code="bounds-host-pointer", hint="copy the data into memory from aclrtMalloc")
    strides = tensor.strides if strided else dense_strides(tensor.shape)
    return Footprint(data.base, data.offset, element, tensor.shape, tuple(each * element.itemsize for each in strides))


def _marks(footprint: Footprint) -> bytearray | None:
    """Of every byte from its start to its stop. None if all are written."""
    memory, start, stop = footprint.memory, footprint.start, footprint.stop
    found = memory.shadow and memory.shadow.loaded(memory, start, stop - start, memory.data[start:stop])
    return bytearray(found.marks) if isinstance(found, Marked) else None


def _by_element(footprint: Footprint, marks: bytearray) -> Array:
    shape, strides = (*footprint.shape, footprint.dtype.itemsize), (*(footprint.strides or ()), 1)
    return np.ndarray(shape, np.uint8, marks, footprint.origin - footprint.start, strides)


def read(machine: Machine, tensor: DeviceTensor, strided: bool = False) -> Elements:
    """Like a kernel, it takes the tensor as contiguous, unless `strided`."""
    if tensor.storage.on_host or not tensor.count:
        return written(numbers.array_at(tensor.data, numbers.element(tensor.dtype), tensor.count).reshape(tensor.shape))
    footprint = _footprint(tensor, strided)
    machine.bulk_access(POINTER_READ, footprint)
    values, marks = footprint.array.copy(), _marks(footprint)
    return written(values) if marks is None else Elements(values, np.asarray(_by_element(footprint, marks).min(-1)))


def write(machine: Machine, tensor: DeviceTensor, elements: Elements, strided: bool = False) -> None:
    if not tensor.count:
        return
    footprint = _footprint(tensor, strided)
    memory, size = footprint.memory, footprint.stop - footprint.start
    machine.bulk_access(POINTER_WRITE, footprint)
    footprint.array[...] = elements.values.reshape(tensor.shape)
    if memory.shadow and (least := int(elements.marks.min())) != WRITTEN:
        marks = _marks(footprint) or bytearray([WRITTEN]) * size
        _by_element(footprint, marks)[...] = elements.marks.reshape(*tensor.shape, 1)
        data = marked(memory.data[footprint.start : footprint.stop], bytes(marks), machine.origins.numbered[least])
        memory.shadow.stored(memory, footprint.start, size, data)
