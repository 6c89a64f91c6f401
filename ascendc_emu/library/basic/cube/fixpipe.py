"""Fixpipe, and DataCopy out of L0C, which is the same instruction with its registers set by hand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.basic.cube.fractals import L0C_ROW, ROWS, groups
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.cube.quantisation import MODES, SIGNED, Mode, converts, quantise, scales_of
from ascendc_emu.library.basic.cube.sums import read_sums
from ascendc_emu.library.basic.movement import atomics
from ascendc_emu.library.basic.tensor import NO_BUFFER, Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, FIX, Instruction
from ascendc_emu.machine.memory import Buffer

bindings = Bindings()

NZ, ND, DN = range(3)
"""In the order of CO2Layout."""
SPLIT_ROWS, SPLIT_COLUMNS = 1, 2
"""The values of dualDstCtl."""
_WORD = np.dtype(np.int64)


class Batch(NamedTuple):
    """Several matrices, for ND and DN. `src_stride` is in the chip's own unit, and `dst_stride` in elements."""

    matrices: int = 1
    src_stride: int = 0
    dst_stride: int = 0


class Addends(NamedTuple):
    """Halves in L1, in strips of 16 columns that lie `stride` data blocks apart."""

    tensor: Tensor
    stride: int
    sign: int = 1


class Transfer(NamedTuple):
    m: int
    n: int
    src_stride: int
    """In rows of L0C, between groups of 16 columns."""
    dst_stride: int
    """In elements: between rows for ND, columns for DN, and groups of columns for NZ."""
    layout: int = ND
    mode: Mode = MODES[0]
    relu: bool = False
    unit_flag: int = 0
    channel_split: bool = False
    batch: Batch = Batch()
    row_step: int = 1
    dual: int = 0
    sub_block: int = 0
    ceiling: float | None = None
    addends: Addends | None = None


class FixpipeRegisters:
    batch = Batch(0)
    word = 0
    words: Tensor | None = None
    ceiling: int | None = None
    """The bits of a half."""
    addends: Addends | None = None

    def words_for(self, operation: Operation, mode: Mode) -> Tensor | int:
        if mode.words != "vector":
            return self.word
        if self.words is None:
            message = f"{operation.name} with quantPre {mode.name} has no tensor of quantisation words"
            raise Fault(
                message, code="param-range", hint="call SetFixPipeConfig first, or give Fixpipe a cbufWorkspace"
            )
        return self.words


class _Piece(NamedTuple):
    """Both footprints are matrices, by groups of columns, by parts of a group, by rows, by columns."""

    target: Footprint
    source: Footprint
    first_column: int


def _pieces(operation: Operation, dst: Tensor, src: Tensor, transfer: Transfer, skip: int = 0) -> Iterator[_Piece]:
    """The whole groups of columns, and then what is left over."""
    size, n, layout = dst.format.size, transfer.n, transfer.layout
    across, stride = transfer.src_stride * L0C_ROW, transfer.dst_stride * size
    parts, width, src_steps = 1, ROWS, (across, 0)
    if layout == ND:
        dst_steps = (ROWS * size, 0, stride, size)
    elif layout == DN:
        dst_steps = (ROWS * stride, 0, size, stride)
    elif transfer.channel_split:
        parts, width, src_steps, dst_steps = 2, 8, (across, BLOCK), (2 * stride, stride, BLOCK, size)
    elif size == 1:  # Two groups merge so that a row fills a data block ("Int8 Channel Merge").
        parts, src_steps, dst_steps = 2, (2 * across, across), (stride, ROWS, BLOCK, size)
    else:
        dst_steps = (stride, 0, ROWS * size, size)
    whole, rest = divmod(n if layout != NZ else groups(n, width) * width, parts * width)
    batch = transfer.batch if layout != NZ else Batch()
    src_strides = (batch.src_stride * operation.unit.nd_stride_unit, *src_steps, transfer.row_step * L0C_ROW, 4)
    for group, shape in ((0, (whole, parts, transfer.m, width)), (whole, (1, 1, transfer.m, rest))):
        if 0 in shape:
            continue
        if group == whole and layout == NZ:
            dst_steps = (*dst_steps[:2], rest * size, size)
        full, dst_strides = (batch.matrices, *shape), (batch.dst_stride * size, *dst_steps)
        target = dst.box(full, dst_strides, None, group * dst_steps[0], 1 if group else 0)
        yield _Piece(target, src.box(full, src_strides, None, skip + group * src_steps[0]), group * parts * width)


def _in_vector_core(operation: Operation, dst: Tensor, sub_block: int) -> Tensor:
    """The same addresses in the UB of one of the group's vector cores."""
    memory, buffer = operation.machine.core.local_memory("UB", sub_block), dst.buffer
    if memory is buffer.memory:
        return dst
    key = FixpipeRegisters, buffer.start, buffer.stop
    if key not in memory.state:
        memory.state[key] = Buffer(memory, buffer.start, buffer.stop - buffer.start, buffer.name, buffer.site)
    return Tensor(memory.state[key], dst.offset, dst.format, dst.count, dst.position)


def _all_pieces(operation: Operation, dst: Tensor, src: Tensor, transfer: Transfer) -> list[_Piece]:
    if dst.kind != "UB":
        return list(_pieces(operation, dst, src, transfer))
    if not transfer.dual:
        return list(_pieces(operation, _in_vector_core(operation, dst, transfer.sub_block), src, transfer))
    if transfer.dual == SPLIT_ROWS:
        half, skip = transfer._replace(m=transfer.m // 2), transfer.m // 2 * L0C_ROW
    else:
        half, skip = transfer._replace(n=transfer.n // 2), transfer.n // 2 // ROWS * transfer.src_stride * L0C_ROW
    return [
        piece._replace(first_column=piece.first_column + (index * half.n if transfer.dual == SPLIT_COLUMNS else 0))
        for index in (0, 1)
        for piece in _pieces(operation, _in_vector_core(operation, dst, index), src, half, index * skip)
    ]


def _check_documented(operation: Operation, dst: Tensor, transfer: Transfer) -> None:
    layout, batch = transfer.layout, transfer.batch
    if layout == ND and operation.unit.nd_in_few_rows:
        operation.expect(transfer.m <= 8192, "an mSize of up to 8192 with ND output")
        apart = batch.src_stride * operation.unit.nd_stride_unit
        operation.expect(batch.matrices < 2 or apart <= 512 << 10, "matrices up to 512 KiB apart in L0C")
    if layout != NZ and batch.matrices > 1:
        operation.expect(batch.dst_stride, "a dstNdStride other than 0 with several matrices")
    if layout != NZ and dst.kind == "L1":
        line = (transfer.n if layout == ND else transfer.m) * dst.format.size
        operation.expect(line % BLOCK == 0, "rows of whole data blocks in L1")
    if layout == NZ and dst.kind == "GM":
        operation.expect(dst.offset % BLOCK == 0, "NZ output at a multiple of 32 bytes")


def _check(operation: Operation, dst: Tensor, src: Tensor, transfer: Transfer) -> None:
    mode, layout = transfer.mode, transfer.layout
    if not converts(mode, src.format.name, dst.format.name):
        fitting = ", ".join(each.name for each in MODES if converts(each, src.format.name, dst.format.name))
        message = f"{operation.name}: quantPre is {mode.name}, but {src.format} to {dst.format} needs one of {fitting}"
        raise Fault(message, code="param-range")
    operation.within("nSize", transfer.n, 0, 4095)
    operation.among("unitFlag", transfer.unit_flag, (0, 2, 3))
    if transfer.dst_stride == 0 and (transfer.m > 1 if layout == ND else transfer.n > (1 if layout == DN else ROWS)):
        operation.within("dstStride", 0, 1, (1 << 32) - 1)
    if layout == NZ:
        operation.multiple("nSize", transfer.n, 8 if transfer.channel_split else ROWS)
    elif layout == DN:
        operation.within("srcNzC0Stride", transfer.row_step, 1, 1 if transfer.unit_flag else 65535)
    _check_documented(operation, dst, transfer)
    if transfer.channel_split and (layout != NZ or dst.format.name != "float"):
        operation.refuse("channel split needs a result of float in NZ")
    if transfer.dual and dst.kind == "UB":
        operation.within("dualDstCtl", transfer.dual, 0, 2)
        if transfer.dual == SPLIT_ROWS:
            operation.multiple("mSize of a split by rows", transfer.m, 2)
        else:
            operation.multiple("nSize of a split by columns", transfer.n, 2 * ROWS)
        if layout == DN or mode.source or transfer.relu:
            operation.refuse("dualDstCtl must be 0 with quantisation, ReLU or COLUMN_MAJOR")


def _check_words(operation: Operation, dst: Tensor, words: Array) -> None:
    scales = scales_of(words)
    if not np.isfinite(scales).all() or ((words & 0x7FFF_FFFF != 0) & (words & 0x7F80_0000 == 0)).any():
        hint = "the low 32 bits of a quantisation word are the bits of a float, not an integer"
        operation.refuse("a quantisation scale is not a normal, finite float", "warning", hint)
    elif not dst.format.is_float and ((words & SIGNED != 0) != (dst.format.name == "int8_t")).any():
        hint = "bit 46 is set for int8_t and clear for uint8_t"
        operation.refuse(f"a quantisation word asks for the other signedness than {dst.format}'s", "warning", hint)


def _clipped_and_added(values: Array, transfer: Transfer, addends: Footprint | None, first_column: int) -> Array:
    if transfer.ceiling is not None:
        values = np.minimum(values, transfer.ceiling).astype(values.dtype)
    if addends and transfer.addends:
        _, count, _, _, width = values.shape
        values = values + transfer.addends.sign * addends.array[first_column // ROWS :][:count, None, :, :width]
    return values


def move_out(operation: Operation, dst: Tensor, src: Tensor, transfer: Transfer, words: Tensor | int = 0) -> None:
    """`words` is the quantisation word, or for a vector mode the tensor that has one for each column."""
    core, mode = operation.machine.core, transfer.mode
    operation.place("src", src, "L0C")
    operation.place("dst", dst, *operation.unit.fixpipe_writes)
    if dst.kind == "L1" and not operation.unit.l1_takes_rows:
        transfer = transfer._replace(layout=NZ)
    if not (transfer.m and transfer.n and (transfer.batch.matrices or transfer.layout == NZ)):
        return
    _check(operation, dst, src, transfer)
    pieces = _all_pieces(operation, dst, src, transfer)
    table = words.box((transfer.n,), None, _WORD) if isinstance(words, Tensor) else None
    instruction = Instruction(operation.name, FIX, COPY, "cube", unit_flag=transfer.unit_flag)
    if dst.kind == "GM":
        instruction = atomics.marked(core, instruction)
    addends = None
    if transfer.addends:
        tensor, stride, _ = transfer.addends
        addends = tensor.box((groups(transfer.n), transfer.m, ROWS), (stride * BLOCK, BLOCK, 2))
    reads = [piece.source for piece in pieces] + [each for each in (table, addends) if each]
    if not core.issue(instruction, [piece.target for piece in pieces], reads):
        return
    columns = None
    if mode.words:
        columns = table.array if table else np.array([words], np.uint64).view(_WORD)
        _check_words(operation, dst, columns)
    for target, source, first in pieces:
        mine = columns
        if table:
            _, count, parts, _, width = source.shape
            mine = np.resize(table.array[first:], (count, parts, 1, width))
        values = quantise(
            read_sums(source), mode, mine, transfer.relu, operation.unit.shifts_before_scaling, operation.saturates
        )
        if transfer.ceiling is not None or addends:
            values = _clipped_and_added(values.view(target.dtype), transfer, addends, first)
        if instruction.atomic:
            atomics.store(core, target, values.view(target.dtype))
        else:
            target.array[...] = values.view(target.dtype)


def mode_of(operation: Operation, number: int) -> Mode:
    if not 0 <= number < len(MODES):
        raise Fault(f"{operation.name}: quantPre is {number}, which is no QuantMode_t", code="param-range")
    return MODES[number]


def _check_split(operation: Operation, dst: Tensor, splits: bool) -> None:
    """A rule of the basic API alone. The C API and the Tensor API split on every path."""
    if splits and dst.kind != "GM":
        operation.refuse("channel split needs a destination in GM")


def _nz_in_elements(stride: int, dst: Tensor) -> int:
    return stride * BLOCK // dst.format.size


@bindings.factory("Fixpipe")
def fixpipe(call: Call) -> Body:
    operation, asked = Operation(call.machine, call.name), call.arguments["config"].format
    unit, old_params = operation.unit, call.type_of("params").name.endswith("V220")
    operation.needs(asked != DN or not old_params, "to COLUMN_MAJOR with FixpipeParamsV220")

    def with_words(dst: Tensor, src: Tensor, words: Tensor | None, p: Any) -> None:
        core, mode = call.core, mode_of(operation, p.quantPre)
        operation.needs(dst.kind != "L1" or bool(mode.source) or unit.l1_takes_sums, "into L1 with NoQuant")
        layout = asked if dst.kind != "L1" or unit.l1_takes_rows else NZ
        stride = p.dstStride if layout != NZ or unit.nz_stride_in_elements else _nz_in_elements(p.dstStride, dst)
        batch, row_step, destination = Batch(), 1, (0, 0)
        if layout == ND:
            holder = p if old_params else p.params
            batch = Batch(holder.ndNum, holder.srcNdStride * unit.old_nd_stride, holder.dstNdStride)
        elif layout == DN:
            batch = Batch(p.params.dnNum, p.params.srcNzMatrixStride, p.params.dstDnMatrixStride)
            row_step = p.params.srcNzC0Stride
        if not old_params:
            operation.ignores("preReluMode", p.preReluMode)
            operation.ignores("preClipReluMode", p.preClipReluMode)
            destination = (p.dualDstCtl, int(p.subBlockId))
        if words and mode.words != "vector":
            raise Fault(f"{call.name} does nothing with cbufWorkspace and quantPre {mode.name}", code="param-range")
        if words:
            operation.place("cbufWorkspace", words, "L1")
        if (words or unit.fixpipe_drains) and FIX in core.pipes:
            core.barrier(FIX)
        registers = core.registers(FixpipeRegisters)
        if layout != NZ:
            registers.batch = batch
        if mode.words == "scalar":
            registers.word = p.deqScalar
        _check_split(operation, dst, p.isChannelSplit)
        options = (mode, p.reluEn, p.unitFlag, p.isChannelSplit, batch, row_step, *destination)
        transfer = Transfer(p.mSize, p.nSize, p.srcStride, stride, layout, *options)
        move_out(operation, dst, src, transfer, words or registers.words_for(operation, mode))

    return with_words if "cbufWorkspace" in call.names else lambda dst, src, params: with_words(dst, src, None, params)


def _with_last_steps(operation: Operation, dst: Tensor, transfer: Transfer, clips: int, combines: int) -> Transfer:
    """What the 310B can do to quantised values. The pages give the operands' format only for results of half."""
    registers = operation.machine.registers(FixpipeRegisters)
    if not operation.unit.clips_and_adds:
        operation.ignores("clipReluPre", clips)
        operation.ignores("eltWiseOp", combines)
        return transfer
    operation.within("clipReluPre", clips, 0, 1)
    operation.within("eltWiseOp", combines, 0, 2)
    if not transfer.mode.source or transfer.mode.name == "F322BF16":
        operation.refuse(f"clipReluPre and eltWiseOp must be 0 with quantPre {transfer.mode.name}")
        return transfer
    if dst.format.name != "half":
        raise Unsupported(f"clipReluPre and eltWiseOp are not modelled for {dst.format}", code="unsupported-api")
    if clips:
        if registers.ceiling is None:
            raise Fault(f"{operation.name} with clipReluPre needs SetFixPipeClipRelu before it", code="param-range")
        transfer = transfer._replace(ceiling=_half(registers.ceiling))
    if combines:
        if registers.addends is None:
            raise Fault(f"{operation.name} with eltWiseOp needs SetFixPipeAddr before it", code="param-range")
        transfer = transfer._replace(addends=registers.addends._replace(sign=1 if combines == 1 else -1))
    return transfer


def _half(bits: int) -> float:
    return float(np.uint16(bits & 0xFFFF).view(np.float16))


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    operation = Operation(call.machine, call.name)

    def run(dst: Tensor, src: Tensor, p: Any) -> None:
        registers, mode = call.registers(FixpipeRegisters), mode_of(operation, p.quantPre)
        operation.place("dst", dst, *operation.unit.copy_writes)
        operation.needs(dst.kind != "L1" or bool(mode.source) or operation.unit.l1_takes_sums, "into L1 with NoQuant")
        operation.within("reluPre", p.reluPre, 0, 1)
        rows = p.nz2ndEn and (dst.kind == "GM" or operation.unit.l1_takes_rows)
        if rows and not registers.batch.matrices:
            operation.refuse("ndNum is 0, outside the range [1, 65535]", hint="call SetFixpipeNz2ndFlag first")
        words = registers.words_for(operation, mode)
        layout, stride = (ND, p.dstStride) if rows else (NZ, _nz_in_elements(p.dstStride, dst))
        _check_split(operation, dst, p.channelSplit)
        options = (mode, bool(p.reluPre), p.unitFlag, p.channelSplit, registers.batch)
        transfer = Transfer(p.mSize, p.nSize, p.srcStride, stride, layout, *options)
        if p.clipReluPre or p.eltWiseOp:
            transfer = _with_last_steps(operation, dst, transfer, p.clipReluPre, p.eltWiseOp)
        move_out(operation, dst, src, transfer, words)

    return run


@bindings.with_call("SetFixpipeNz2ndFlag")
def set_batch(call: Call, matrices: int, src_stride: int, dst_stride: int) -> None:
    Operation(call.machine, call.name).within("ndNum", matrices, 1, 65535)
    call.registers(FixpipeRegisters).batch = Batch(matrices, src_stride, dst_stride)


@bindings.with_call("SetFixpipePreQuantFlag")
def set_word(call: Call, word: int) -> None:
    call.registers(FixpipeRegisters).word = word


@bindings.with_call("SetFixPipeConfig")
def set_words(call: Call, *arguments: Any) -> None:
    """Only the tensor's address counts, and it is taken to be in the Fixpipe buffer."""
    *_, tensor, clears_unit_flags = arguments
    core = call.core
    for each in arguments[:-1]:
        if each.buffer is not NO_BUFFER and not clears_unit_flags:
            Operation(call.machine, call.name).expect(each.kind == "FB", "tensors in the Fixpipe buffer")
    address = 0 if call.arguments.get("setRelu") or tensor.buffer is NO_BUFFER else tensor.offset
    core.registers(FixpipeRegisters).words = Tensor(core.memory("FB"), address & -128, tensor.format, 0, "C2PIPE2GM")
    if clears_unit_flags:
        core.clear_unit_flags()


@bindings.with_call("SetFixPipeClipRelu")
def set_ceiling(call: Call, bits: int) -> None:
    Operation(call.machine, call.name).expect(bits >> 16 == 0 and 0 < _half(bits) < np.inf, "a positive, finite half")
    call.registers(FixpipeRegisters).ceiling = bits


@bindings.with_call("SetFixPipeAddr")
def set_addends(call: Call, tensor: Tensor, stride: int) -> None:
    Operation(call.machine, call.name).place("eleWiseData", tensor, "L1")
    call.registers(FixpipeRegisters).addends = Addends(tensor.copy(), stride)
