"""DumpTensor and its kin, in the device's formats ("调试接口/上板打印")."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.system import program_counter, system_cycle
from ascendc_emu.library.basic.tensor import Tensor, tensor_at
from ascendc_emu.library.basic.vector.rounding import decode, unpack
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()

_POSITION_NAMES = {"BT": "BIAS", "FB": "FIXBUF"}
_PER_LINE = 30
_MOST_BYTES = 30 << 10
_QUANTISATION_BITS, _RELU_BITS = 0x00007FE0FFFFE0FF, 0xFFFFE000
"""What the Fixpipe buffer keeps of an 8-byte and of a 4-byte parameter ("调测接口/asc_dump")."""


class Dump(NamedTuple):
    core: Core
    desc: int
    position: str
    values: Array
    shape: tuple[int, ...]
    """Empty unless the program gave one. It need not match the number of values."""


class Dumps:
    """State of a run. Each sink gets every dump, besides its being printed."""

    def __init__(self) -> None:
        self.sinks: list[Callable[[Dump], None]] = []


def dump(call: Call, tensor: Tensor, desc: int, count: int, shape: tuple[int, ...] = ()) -> None:
    """The device drains its pipes first. It shows whatever lies there, so the read is not announced."""
    core, format = call.core, tensor.format
    core.barrier()
    stored = tensor.span(-(-count * min(format.bits, 8) // 8), 1).array.copy()
    if tensor.kind == "FB" and format.size >= 4:
        stored.view(f"u{format.size}")[...] &= _QUANTISATION_BITS if format.size == 8 else _RELU_BITS
    values = decode(unpack(stored)[:count] if format.bits < 8 else stored, format)
    made = Dump(core, desc, _POSITION_NAMES.get(tensor.kind, tensor.kind), values, shape)
    for sink in call.session.state(Dumps).sinks:
        sink(made)
    address = call.session.addresses.of(Pointer(tensor.buffer.memory, tensor.offset))
    head = f"desc={desc}, addr={address:#x}, data_type={format.numpy_name}, position={made.position}, dump_size={count}"
    texts = [f"{each:f}" if format.is_float else f"{each:d}" for each in made.values.tolist()]
    call.session.stdout.write(f"DumpTensor: {head}\n{_shaped(texts, shape) if shape else _flat(texts)}\n".encode())


def _flat(texts: Sequence[str]) -> str:
    """The first line has one value more than the others."""
    starts = [0, *range(_PER_LINE + 1, len(texts), _PER_LINE)]
    return "[" + ",\n".join(", ".join(texts[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)) + "]"


def _shaped(texts: list[str], shape: tuple[int, ...]) -> str:
    size, remark = math.prod(shape), ""
    if size != len(texts):
        problem = "data is not enough" if size > len(texts) else "dumpSize is greater than shapeSize"
        remark = f"shape is {list(shape)}, dumpSize is {len(texts)}, {problem}.\n"
    parts, separator = (texts + ["-"] * size)[:size], ","
    for extent in reversed(shape) if size else ():
        parts = [f"[{separator.join(parts[at : at + extent])}]" for at in range(0, len(parts), extent)]
        separator = ",\n"
    return remark + (parts[0] if parts else "[]")


@bindings.with_call("DumpTensor")
def dump_tensor(call: Call, tensor: Tensor, desc: int, count: int, info: Any = None) -> None:
    if count * tensor.format.bits > 8 * _MOST_BYTES:
        message = f"{call.name} is given more than 30 KiB, of which the device prints nothing by default"
        call.report("warning", "param-range", message, hint="dump it in parts")
    if tensor.kind in ("L0A", "L0B"):
        call.report("warning", "param-position", f"the device cannot dump a tensor in {tensor.kind}")
    elif tensor.offset % tensor.buffer.memory.alignment:
        message = (
            f"{call.name} needs an address that is a multiple of {tensor.buffer.memory.alignment} in {tensor.kind}"
        )
        call.report("warning", "align-operand", message)
    shape = np.frombuffer(info.shape.read(4 * info.shapeDim), np.uint32).tolist() if info else ()
    dump(call, tensor, desc, count, tuple(shape))


@bindings.with_call("printTensor")
def print_tensor(call: Call, tensor: Tensor, count: int) -> None:
    """A line for each data block, after the index of its first element."""
    values, width = decode(tensor.span(min(count, tensor.count), 1).array, tensor.format), BLOCK // tensor.format.size
    for at in range(0, len(values), width):
        texts = (f"{each:g} " if tensor.format.is_float else f"{each:d} " for each in values[at : at + width].tolist())
        call.session.stdout.write(f"{at:04} : {''.join(texts)}\n".encode())


@bindings.with_call("asc_dump", "asc_dump_gm", "asc_dump_ubuf", "asc_dump_l1buf", "asc_dump_cbuf")
def dump_memory(call: Call, start: Pointer, desc: int, count: int) -> None:
    dump(call, tensor_at(start, call.format_of("input")), desc, count)


@bindings.with_call("asc_time_stamp")
def time_stamp(call: Call, desc: int) -> None:
    line = (
        f"descId is {desc}, rsv is 0, timeStamp is {system_cycle(call)}, pcPtr is {program_counter(call)}, entry is 0."
    )
    call.session.stdout.write(line.encode() + b"\n")
