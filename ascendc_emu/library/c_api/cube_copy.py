"""Copies into L1, from there to the cube unit's buffers, and out of L0C."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.cube import fixpipe, load
from ascendc_emu.library.basic.cube.fixpipe import DN, ND, NZ, FixpipeRegisters, Transfer
from ascendc_emu.library.basic.cube.fractals import FRACTAL
from ascendc_emu.library.basic.cube.operation import SCALE_RATIO, Operation
from ascendc_emu.library.basic.cube.snapshots import Snapshots
from ascendc_emu.library.basic.cube.windows import WindowRegisters
from ascendc_emu.library.basic.movement.copy import FIXPIPE_UNIT, copy_blocks, copy_bytes, in_ub_of, move_bursts
from ascendc_emu.library.basic.movement.engine import Engine, Fill, part
from ascendc_emu.library.basic.movement.fractals import SMALL_C0, Layout, move_to_fractals
from ascendc_emu.library.basic.movement.pad import PadRegister
from ascendc_emu.library.basic.tensor import Tensor, tensor_at
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.raw import BYTES, Arguments, by_name, require_zero, tensors_of, unmodelled
from ascendc_emu.library.c_api.vector_copy import by_blocks, by_bytes, loop_setters, path_of, set_loops, set_padding
from ascendc_emu.machine import formats
from ascendc_emu.machine.core import Registers
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.memory import garbage
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.copies import copy_rules

bindings = Bindings()

_LATER_STAGES = "clip_relu_pre quant_post relu_post clip_relu_post eltwise_op eltwise_antq_en c0_pad_en broadcast_en"
_KEPT_BYTES = (BLOCK, 1, 2, 4, 8, 16, 4, 8, 16)
"""Of a data block, in each padding mode of a copy from GM to L1."""
_FIRST_CUTTING_MODE = 6


class _Registers(Registers):
    fractals = 0
    """Four fields of 16 bits: the matrices, and the data blocks between rows, strips of columns and matrices."""
    channels = 0
    tables = (0, 0, 0)
    """What asc_set_l0c2gm_config was given."""


def tensor_in(call: Call, kind: str, address: int, format: Format) -> Tensor:
    return tensor_at(Pointer(call.core.memory(kind), address), format)


bindings.factory("asc_copy_l12gm")(by_blocks)
bindings.factory("asc_copy_gm2l1_align")(by_bytes)
bindings.factory("asc_set_gm2l1_pad")(set_padding)
bindings.with_call(*loop_setters("gm2l1"))(set_loops)


@bindings.factory("asc_copy_gm2l1")
def into_l1(call: Call) -> Body:
    if "pad_func_mode" not in call.names:
        return load_fractals(call) if {"start_index", "m_step"} & set(call.names) else by_blocks(call)
    engine = Engine(call.machine, call.name)

    def run(a: Arguments) -> None:
        padding = call.registers(PadRegister).bits or bytes(garbage(4, call.machine.seed))
        _move_in_mode(engine, a, a.pad_func_mode, a.dst_stride, a.src_stride, padding)

    return by_name(call, run)


def _move_in_mode(engine: Engine, a: Arguments, mode: int, dst_stride: int, src_stride: int, padding: bytes) -> None:
    """Strides count data blocks, from start to start. The side whose bursts are short is dense."""
    engine.path(a.dst, a.src, [("GM", "L1")])
    if mode >= len(_KEPT_BYTES):
        raise Fault(f"pad_func_mode is {mode}, outside the range [0, 8]", code="param-range")
    if engine.is_empty(a.dst, a.src, n_burst=a.n_burst, len_burst=a.len_burst):
        return
    kept, pads = _KEPT_BYTES[mode], 0 < mode < _FIRST_CUTTING_MODE
    shape = a.n_burst, a.len_burst, kept
    if pads:
        engine.within("len_burst of a padded copy", a.len_burst, 1, 1)
    source = a.src.box(shape, None if pads else (src_stride * BLOCK, BLOCK, 1))
    target = a.dst.box(shape, None if mode >= _FIRST_CUTTING_MODE else (dst_stride * BLOCK, BLOCK, 1))
    fills: list[Fill] = []
    if pads:
        rest = part(a.dst, (a.n_burst, BLOCK - kept), (dst_stride * BLOCK, 1), BYTES.dtype, kept)
        fills = [(rest, lambda: np.frombuffer((padding[: min(kept, 2)] * BLOCK)[kept:BLOCK], BYTES.dtype))]
    engine.run(a.dst, a.src, ((target, source),), fills)


@bindings.factory(*(f"asc_copy_gm2l1_pad{mode}" for mode in range(1, len(_KEPT_BYTES))))
def into_l1_in_mode(call: Call) -> Body:
    """No page says where these take their padding from. It is inferred to be the register of asc_set_l13d_padding."""
    engine = Engine(call.machine, call.name)

    def run(a: Arguments) -> None:
        value, size = call.registers(WindowRegisters).padding
        padding = (value % (1 << 8 * size)).to_bytes(4, "little") if isinstance(value, int) else value.tobytes()
        _move_in_mode(engine, a, int(call.name[-1]), a.len_burst + a.dst_gap, a.len_burst + a.src_gap, padding)

    return by_name(call, run)


@bindings.with_call("asc_set_gm2l1_nz_para")
def set_fractal_strides(call: Call, config: int) -> None:
    call.registers(_Registers).fractals = config


@bindings.factory("asc_copy_gm2l1_nd2nz", "asc_copy_gm2l1_dn2nz")
def into_fractals(call: Call) -> Body:
    engine, by_columns = Engine(call.machine, call.name), "dn2nz" in call.name
    snapshots = Snapshots.of(call)

    def run(a: Arguments) -> None:
        engine.path(a.dst, a.src, [path_of(call)])
        config, size = call.registers(_Registers).fractals, a.src.format.size
        matrices, row, strip, matrix = (config >> at & 0xFFFF for at in range(0, 64, 16))
        if engine.is_empty(a.dst, a.src, n_value=a.n_value, d_value=a.d_value, **{"asc_set_gm2l1_nz_para": matrices}):
            return
        width = SMALL_C0 if a.smallc0_en else BLOCK // size
        if a.smallc0_en:
            engine.within("d_value with smallc0_en", a.d_value, 1, SMALL_C0)
        target = Layout(matrix * BLOCK, width * size if a.smallc0_en else row * BLOCK, strip * BLOCK, size)
        down, across = (size, a.loop1_src_stride) if by_columns else (a.loop1_src_stride, size)
        source = Layout(a.loop4_src_stride, down, width * across, across)
        move_to_fractals(engine, snapshots, a.dst, a.src, (matrices, a.n_value, a.d_value), width, target, source)

    return by_name(call, run)


@bindings.factory("asc_copy_l12bt")
def into_bias_table(call: Call) -> Body:
    engine = Engine(call.machine, call.name)

    def run(a: Arguments) -> None:
        widens = getattr(a, "conv_control", 0) and a.src.format.size < 4
        if widens and a.src.format.size == 1:
            a.src.format = formats.find("half")
        dst = tensor_in(call, "BT", a.dst, formats.find("float") if widens else a.src.format)
        engine.path(dst, a.src, [path_of(call)])
        if "size" in call.names:
            copy_bytes(engine, dst, a.src, a.size)
        else:
            copy_blocks(engine, dst, a.src, a.n_burst, a.len_burst, a.src_gap, a.dst_gap)

    return by_name(call, run)


@bindings.factory("asc_copy_l12fb")
def into_fixpipe_buffer(call: Call) -> Body:
    rules = copy_rules(call.target)
    if not rules.raw_lengths_in_bytes:
        return by_blocks(call)
    engine, unit = Engine(call.machine, call.name), rules.raw_fixpipe_unit

    def run(a: Arguments) -> None:
        engine.path(a.dst, a.src, [path_of(call)])
        count, length = (1, a.size) if "size" in call.names else (a.n_burst, a.len_burst * unit)
        if not engine.is_empty(a.dst, a.src, n_burst=count, len_burst=length):
            strides = length + getattr(a, "dst_gap", 0) * unit, length + getattr(a, "src_gap", 0) * BLOCK
            move_bursts(engine, a.dst, a.src, count, length, *strides)

    return by_name(call, run)


@bindings.factory("asc_copy_l12ub")
def into_ub(call: Call) -> Body:
    engine = Engine(call.machine, call.name)

    def run(a: Arguments) -> None:
        engine.path(a.dst, a.src, [path_of(call)])
        if not call.core.launch.vectors:
            engine.report("error", "param-wrong-core", "the kernel has no vector core whose UB it could write")
        dst = in_ub_of(engine, a.dst, int(a.sub_blockid)) if call.core.side == "cube" else a.dst
        copy_blocks(engine, dst, a.src, a.n_burst, a.len_burst, a.src_gap, a.dst_gap)

    return by_name(call, run)


@bindings.factory(
    *(
        f"asc_copy_{form.format(side)}"
        for form in ("gm2{}", "l12{}", "l12{}_trans", "l12{}_transpose")
        for side in ("l0a", "l0b")
    )
)
def load_fractals(call: Call) -> Body:
    operation, (source, target) = Operation(call.machine, call.name), path_of(call)

    def run(a: Arguments) -> None:
        operation.place("src", a.src, source)
        operation.place("dst", a.dst, target)
        if "m_step" in call.names:
            start, steps = (a.m_start_position, a.k_start_position), (a.m_step, a.k_step)
            turns = call.name.endswith("_transpose")
            require_zero(call, a, "decomp_mode")
            if source == "GM" and a.m_step > 1:
                operation.refuse("m_step is documented only as 1", "warning")
            if source == "GM" and a.k_start_position + a.k_step > 1:
                unmodelled(f"{call.name} of several columns of fractals, whose stride the C API cannot set,")
            load.load_grid(operation, a.dst, a.src, start, steps, getattr(a, "src_stride", 0), a.dst_stride, turns)
        elif a.repeat and "start_index" in call.names:
            load.load_line(operation, a.dst, a.src, a.start_index, a.repeat, a.src_stride, a.dst_gap, False)
        elif a.repeat:
            step = -a.src_stride if getattr(a, "enable_addr_decrement", False) else a.src_stride
            unit = FRACTAL * (1 if "src_frac_gap" in call.names else load.fractals_per_square(a.src.format.bits))
            repeats = load.Walk((a.repeat,), ((a.dst_gap + 1) * FRACTAL,), (step * unit,), a.index_id * unit)
            load.load_squares(operation, a.dst, a.src, repeats, a.dst_frac_gap, getattr(a, "src_frac_gap", 0))

    return by_name(call, run)


@bindings.factory("asc_copy_l12l0a_mx", "asc_copy_l12l0b_mx")
def load_scales(call: Call) -> Body:
    operation = Operation(call.machine, call.name)

    def run(a: Arguments) -> None:
        operation.place("src", a.src, "L1")
        dst = tensor_in(call, path_of(call)[1], a.dst * SCALE_RATIO, BYTES)
        if a.x_step and a.y_step:
            skip = (a.x_start_pos * a.src_stride + a.y_start_pos) * BLOCK
            walk = load.Walk((a.x_step, a.y_step * BLOCK), (a.dst_stride * BLOCK, 1), (a.src_stride * BLOCK, 1), skip)
            load.load_beside(operation, dst, a.src, SCALE_RATIO, walk)

    return by_name(call, run)


@bindings.with_call("fill")
def fill(call: Call, dst: Pointer, value: Any, config: int) -> None:
    operation = Operation(call.machine, call.core.raw_call)
    repeats, blocks, gap = (config >> at & 0x7FFF for at in (0, 16, 32))
    target = tensors_of(call, call.parameters[0][1], call.format("V"))(dst)
    load.fill(operation, target, repeats, blocks, gap, value)


@bindings.with_call("asc_set_l0c2gm_config")
def set_quantisation_table(call: Call, relu_table: int, table: int, clears_unit_flags: bool) -> None:
    core = call.core
    core.registers(FixpipeRegisters).words = tensor_in(call, "FB", (table & 0xFF) * FIXPIPE_UNIT, BYTES)
    core.registers(_Registers).tables = relu_table & 0xFF, table & 0xFF, int(clears_unit_flags)
    if clears_unit_flags:
        core.clear_unit_flags()


_TABLE_GETTERS = ("asc_get_l0c2gm_relu", "asc_get_l0c2gm_prequant", "asc_get_l0c2gm_unitflag")
bindings.with_call(*_TABLE_GETTERS)(lambda call: call.registers(_Registers).tables[_TABLE_GETTERS.index(call.name)])


@bindings.with_call("asc_set_l0c2gm_channel_para")
def set_channel_strides(call: Call, config: int) -> None:
    call.registers(_Registers).channels = config


@bindings.factory("asc_copy_l0c2gm", "asc_copy_l0c2l1", "asc_copy_l0c2ub")
def out_of_l0c(call: Call) -> Body:
    operation = Operation(call.machine, call.name)
    if call.arguments["T"].name == "void":
        unmodelled(f"{call.name} to 4-bit elements")

    def run(a: Arguments) -> None:
        require_zero(call, a, *_LATER_STAGES.split())
        if a.relu_pre > 1:
            unmodelled(f"{call.name} with a leaky or parametric ReLU")
        operation.place("dst", a.dst, path_of(call)[1])
        core, unit, mode = call.core, operation.unit, fixpipe.mode_of(operation, a.quant_pre)
        registers = core.registers(FixpipeRegisters)
        layout = ND if a.nz2nd_en else DN if getattr(a, "nz2dn_en", False) else NZ
        if a.dst.kind == "L1" and not unit.l1_takes_rows:
            layout = NZ
        if layout != NZ and not registers.batch.matrices:
            operation.refuse("nd_num is 0", hint="call asc_set_l0c_copy_params or asc_set_l0c2gm_nz2nd first")
        if layout == ND:
            operation.within("m_size", a.m_size, 0, 8192)
        in_blocks = layout == NZ and not unit.nz_stride_in_elements
        stride = a.dst_stride * BLOCK // a.dst.format.size if in_blocks else a.dst_stride
        transfer = Transfer(
            *(a.m_size, a.n_size, a.src_stride, stride, layout, mode, bool(a.relu_pre), a.unit_flag_mode),
            channel_split=a.channel_split,
            batch=registers.batch,
            row_step=core.registers(_Registers).channels >> 48 if layout == DN else 1,
            dual=getattr(a, "dual_dst_ctl", 0),
            sub_block=int(getattr(a, "sub_blockid", 0)),
        )
        fixpipe.move_out(operation, a.dst, a.src, transfer, registers.words_for(operation, mode))

    return by_name(call, run)
