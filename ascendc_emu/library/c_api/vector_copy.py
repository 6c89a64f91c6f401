"""Copies in bursts, by data blocks or by bytes, and the registers that shape them."""

from __future__ import annotations

from typing import Any

from ascendc_emu.library.basic.movement.copy import copy_blocks, copy_bytes, move_bursts
from ascendc_emu.library.basic.movement.engine import MOST_BURSTS, Engine, bytes_of
from ascendc_emu.library.basic.movement.loops import LoopMode, Loops
from ascendc_emu.library.basic.movement.nddma import Axis, move_axes
from ascendc_emu.library.basic.movement.pad import MOST_BYTES, Padding, move_padded, set_pad_value, whole_blocks
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.ranges import AXIS_STRIDES, GM_STRIDES, LOOP_FIELDS, check_range
from ascendc_emu.library.c_api.raw import BYTES, Arguments, by_name
from ascendc_emu.machine.core import Registers
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.targets.copies import Path, copy_rules

bindings = Bindings()

_LOOP_PATHS = {"gm2ub": ("GM", "UB"), "ub2gm": ("UB", "GM"), "gm2l1": ("GM", "L1")}
_AXES = 5


def path_of(call: Call) -> Path:
    """From a name such as asc_copy_gm2ub_align."""
    source, _, target = call.name.split("_")[2].upper().rpartition("2")
    return source, target


@bindings.factory("asc_copy_ub2ub", "asc_copy_ub2l1")
def by_blocks(call: Call) -> Body:
    engine, paths = Engine(call.machine, call.name), [path_of(call)]

    def run(a: Arguments) -> None:
        engine.path(a.dst, a.src, paths)
        if "size" in call.names:
            copy_bytes(engine, a.dst, a.src, a.size)
        else:
            copy_blocks(engine, a.dst, a.src, a.n_burst, a.len_burst, a.src_gap, a.dst_gap)

    return by_name(call, run)


def _strides(engine: Engine, a: Arguments, length: int, padded: int) -> tuple[int, int]:
    """In GM and in the local memory. A gap counts bytes in GM and data blocks elsewhere, as DataCopyPad's does."""
    order = -1 if a.dst.kind == "GM" else 1
    if hasattr(a, "src_gap"):
        far, near = (a.src_gap, a.dst_gap)[::order]
        return length + far, padded + near * BLOCK
    far, near = (a.src_stride, a.dst_stride)[::order]
    if near % BLOCK and near != length:
        message = f"the stride in the local memory is {near}, neither a multiple of {BLOCK} nor len_burst"
        engine.report("error", "param-range", message)
    return far, near


@bindings.factory("asc_copy_gm2ub_align", "asc_copy_ub2gm_align")
def by_bytes(call: Call) -> Body:
    engine, paths = Engine(call.machine, call.name), [path_of(call)]

    def run(a: Arguments) -> None:
        dst, src = a.dst, a.src
        engine.path(dst, src, paths)
        count, length = (1, a.size) if "size" in call.names else (a.n_burst, a.len_burst)
        if engine.is_empty(dst, src, n_burst=count, len_burst=length):
            return
        engine.within("n_burst", count, 1, MOST_BURSTS)
        engine.within("len_burst", length, 1, MOST_BYTES)
        if not call.name.endswith("_align") and length % BLOCK:  # These pad with a byte, whatever they point to.
            dst.format = src.format = BYTES
        elif dst.kind == "L1" and length % src.format.size:
            engine.report(
                "warning", "param-range", f"len_burst is {length} bytes, which is not a whole number of elements"
            )
        left, right = (getattr(a, f"{side}_padding_num", 0) * src.format.size for side in ("left", "right"))
        engine.within("the padding in bytes", max(left, right), 0, BLOCK)
        padded = whole_blocks(left + length + right)
        far, near = _strides(engine, a, length, padded) if count > 1 else (length, padded)
        if dst.kind == "GM":
            move_bursts(engine, dst, src, count, length, far, near)
        else:
            padding = Padding(left, right, getattr(a, "enable_constant_pad", False))
            move_padded(engine, dst, src, count, length, near, far, padding)

    return by_name(call, run)


@bindings.factory("asc_copy_gm2ub", "asc_copy_ub2gm")
def by_the_chips_unit(call: Call) -> Body:
    return by_bytes(call) if copy_rules(call.target).raw_lengths_in_bytes else by_blocks(call)


@bindings.factory("asc_set_copy_pad_val", "asc_set_gm2ub_pad")
def set_padding(call: Call) -> Body:
    engine, type = Engine(call.machine, call.name), call.parameters[0][1]
    return lambda value: set_pad_value(engine, bytes_of(type, value))


class _LoopRegisters(Registers):
    def __init__(self) -> None:
        self.pairs: dict[tuple[str, str], tuple[int, int]] = {}


def loop_setters(path: str) -> list[str]:
    return [f"asc_set_{path}_{field}" for field in ("loop_size", "loop1_stride", "loop2_stride")]


@bindings.with_call(*loop_setters("gm2ub"), *loop_setters("ub2gm"))
def set_loops(call: Call, first: int, second: int) -> None:
    core, (path, field) = call.core, call.name.split("_")[2:4]
    pairs, loops = core.registers(_LoopRegisters).pairs, core.registers(LoopMode).loops
    for name, value, memory in zip(call.names, (first, second), _LOOP_PATHS[path], strict=True):
        is_stride = field != "loop"
        check_range(call, name, value, GM_STRIDES if is_stride and memory == "GM" else LOOP_FIELDS)
        if is_stride and memory != "GM" and value % BLOCK:
            call.report("error", "param-range", f"{call.name}: {name} is {value}, which is no multiple of {BLOCK}")
    pairs[path, field] = first, second
    sizes = pairs.get((path, "loop"), (1, 1))
    sources, targets = zip(*(pairs.get((path, each), (0, 0)) for each in ("loop2", "loop1")), strict=True)
    loops.pop(_LOOP_PATHS[path], None)
    if sizes != (1, 1):
        loops[_LOOP_PATHS[path]] = Loops(sizes[::-1], targets, sources)


class _AxisRegisters:
    def __init__(self) -> None:
        self.strides = [(0, 0)] * _AXES
        """Of the source and of the destination."""
        self.pad_counts = bytes(8)
        self.pad_value = bytes(4)
        self.pad_size = 0


@bindings.with_call(*(f"asc_set_ndim_loop{axis}_stride" for axis in range(_AXES)))
def set_axis(call: Call, dst_stride: int, src_stride: int) -> None:
    check_range(call, "dst_stride", dst_stride, AXIS_STRIDES)
    check_range(call, "src_stride", src_stride, GM_STRIDES)
    call.registers(_AxisRegisters).strides[int(call.name.split("_")[3][-1])] = src_stride, dst_stride


@bindings.with_call("set_pad_counts")
def set_pad_counts(call: Call, counts: int) -> None:
    call.registers(_AxisRegisters).pad_counts = counts.to_bytes(8, "little")


@bindings.with_call("asc_set_ndim_pad_value")
def set_axis_padding(call: Call, value: Any) -> None:
    held, type = call.registers(_AxisRegisters), call.arguments["T"]
    held.pad_value, held.pad_size = bytes_of(type, value).ljust(8, b"\0"), type.size


@bindings.factory("asc_ndim_copy_gm2ub")
def by_axes(call: Call) -> Body:
    engine = Engine(call.machine, call.name)

    def run(a: Arguments) -> None:
        engine.path(a.dst, a.src, [("GM", "UB")])
        held = call.registers(_AxisRegisters)
        pads = [a.loop0_lp_count, a.loop0_rp_count, *held.pad_counts]
        if a.padding_mode and any(pads) and held.pad_size not in (0, a.src.format.size) and any(held.pad_value):
            engine.report("warning", "param-type", f"asc_set_ndim_pad_value was given another type than {a.src.format}")
        axes = [
            Axis(getattr(a, f"loop{at}_size"), *held.strides[at], pads[2 * at], pads[2 * at + 1]) for at in range(_AXES)
        ]
        move_axes(engine, a.dst, a.src, axes, held.pad_value[: a.src.format.size] if a.padding_mode else None)

    return by_name(call, run)
