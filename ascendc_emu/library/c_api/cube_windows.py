"""Loads of the windows of a convolution, whose registers the C API sets as whole words."""

from __future__ import annotations

from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.cube.windows import FeatureMap, Repeat, WindowRegisters, Windows, load_windows
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.raw import Arguments, by_name, unmodelled
from ascendc_emu.machine.core import Registers

bindings = Bindings()


class _SecondRegisters(Registers):
    """What f_matrix_ctrl chooses besides the second feature map, on the chips that have them."""

    repeat = Repeat()
    padding = (0, 4)


@bindings.with_call("set_feature_map")
def set_feature_map(call: Call, second: bool, config: int) -> None:
    pads = (config >> 32).to_bytes(4, "little")
    call.registers(WindowRegisters).maps[second] = FeatureMap(config >> 16 & 0xFFFF, config & 0xFFFF, pads)


@bindings.with_call("set_repeat")
def set_repeat(call: Call, second: bool, config: int) -> None:
    if config >> 48:
        unmodelled("a feature map's load that starts at a later row of its destination")
    registers = call.registers(_SecondRegisters) if second else call.registers(WindowRegisters)
    registers.repeat = Repeat(config & 0xFFFF, config >> 16 & 0xFF, config >> 24 & 1, config >> 32)


@bindings.with_call("asc_set_l12l0_padding_val")
def set_second_padding(call: Call, config: int) -> None:
    if config >> 32:
        unmodelled("padding by channels")
    call.registers(_SecondRegisters).padding = config, 4


@bindings.factory("asc_copy_l12l0a", "asc_copy_l12l0b")
def load(call: Call) -> Body:
    operation = Operation(call.machine, call.name)

    def run(a: Arguments) -> None:
        windows = Windows(
            *(a.k_extension, a.m_extension, a.k_start_pt, a.m_start_pt, a.stride_w, a.stride_h),
            *(a.filter_w + 256 * a.filter_size_w, a.filter_h + 256 * a.filter_size_h),
            *(a.dilation_filter_w, a.dilation_filter_h, a.channel_size),
        )
        if not (a.filter_w or a.filter_size_w) or not (a.filter_h or a.filter_size_h):
            operation.refuse("filter_w and filter_h must be at least 1", "warning")
        registers, second = call.registers(WindowRegisters), call.registers(_SecondRegisters)
        first = registers.repeat, registers.padding
        if a.f_matrix_ctrl and operation.unit.strides_windows:
            registers.repeat, registers.padding = second.repeat, second.padding
        load_windows(operation, a.dst, a.src, windows, a.transpose, a.f_matrix_ctrl)
        registers.repeat, registers.padding = first

    return by_name(call, run)
