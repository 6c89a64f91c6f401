"""Keeping elements by a mask, whose rows may be longer than the source's."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations, matrix
from ascendc_emu.library.adv.scratch import DST, NO_USE, SRC, Use, in_pieces
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields, Operand, Scalar
from ascendc_emu.library.basic.vector.registers import Results
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, Instruction, V

bindings = Operations()


def _pack(op: Operation, mask: Tensor, flags: Footprint, pitch: int) -> None:
    """The real function closes up the rows of a padded mask, in place."""
    rows, used = flags.shape
    if rows > 1 and pitch > used and not (op.in_registers or op.unit.library_is_limited):
        packed = matrix(mask, rows, used)
        op.call.core.issue(Instruction(op.name, V, COPY, in_order=True), (packed,), (flags,))
        packed.write(flags.array.copy())


@bindings.operation("DropOut")
def drop_out(op: Operation, dst: Tensor, src: Tensor, mask: Tensor, keep: Scalar, info: Fields) -> None:
    """Modes 1 and 2 have a byte for each element and 3 and 4 a bit; 2 and 3 have no padding; 0 goes by the shapes."""
    rows, width, pitch, mode = info.firstAxis, info.srcLastAxis, info.maskLastAxis, op.arguments["dropOutMode"]
    op.require(keep > 0, f"a keepProb above 0; it is {keep}")
    in_bits = mode > 2 if mode else pitch < width
    if mode in (2, 3):
        rows, width = 1, rows * width
    result, source = matrix(dst, rows, width), matrix(src, rows, width)
    flags = matrix(mask, rows, -(-width // 8) if in_bits else width, pitch)
    if rows > 1 and pitch > flags.shape[1]:
        op.expect(flags.shape[1] % 2 == 0, f"an even number of bytes in use in a padded mask; it uses {flags.shape[1]}")
    prepared = in_bits and op.arguments["isInitBitMode"] and not op.in_registers
    if op.in_registers or prepared:
        use = NO_USE
    elif in_bits:  # It selects from a repeat of zeros.
        use = Use(0, 0, sizes.REPEAT, sizes.REPEAT, (DST,))
    else:  # It widens the mask to half, and then to float, in pieces of 32 elements or more.
        each = 2 if src.format.size == 2 else 6
        use = in_pieces(sizes.elementwise("DropOut", rows * width, src.format.size), 32 * each, (DST,))
        use = use._replace(most=2 * rows * width)

    def spread(masks: list[Array]) -> list[Array]:
        return [masks[0] | (np.repeat(masks[1], 8, axis=1)[:, :width] if in_bits else masks[1])]

    if op.issue(spread, (result,), (source, flags), use):
        gain = np.asarray(np.float32(1) / keep).astype(src.format.dtype)
        if in_bits:
            kept = np.unpackbits(flags.array, axis=1, count=width, bitorder="little")
            held = op.call.registers(Results).comparison if prepared else bytes(src.format.size)
            result.write(np.where(kept, source.array, np.frombuffer(held, src.format.dtype, 1)) * gain)
        else:
            result.write(source.array * flags.array.astype(src.format.dtype) * gain)
        _pack(op, mask, flags, pitch)


@bindings.operation("Select", "SelectWithBytesMask")
def select(op: Operation, dst: Tensor, src0: Operand, src1: Operand, mask: Tensor, info: Fields) -> None:
    """A mask of zero takes `src0`."""
    rows, width, pitch = info.firstAxis, info.srcLastAxis, info.maskLastAxis
    op.require(pitch >= width, f"a maskLastAxis of at least srcLastAxis, {width}; it is {pitch}")
    if (
        rows > 1 and pitch > width and not op.in_registers
    ):  # It packs the mask by 16 bits, with a stride in data blocks.
        used, whole = width * mask.format.size, pitch * mask.format.size
        rule = "rows of the mask that are whole data blocks, with an even number of bytes in use"
        op.require(used % 2 == whole % BLOCK == 0, f"{rule}; it uses {used} of {whole}")
    vector, scalar = (src0, src1) if isinstance(src0, Tensor) else (src1, src0)
    assert isinstance(vector, Tensor) and not isinstance(scalar, Tensor)
    result, source, flags = matrix(dst, rows, width), matrix(vector, rows, width), matrix(mask, rows, width, pitch)
    use = in_pieces(sizes.select(rows * width), 320, (DST, SRC))._replace(most=2 * rows * width)

    def takes_vector() -> Array:
        taken: Array = (flags.array.view(f"u{mask.format.size}") == 0) == (vector is src0)
        return taken

    def spread(masks: list[Array]) -> list[Array]:
        return [masks[0] & takes_vector() | masks[1]]

    if op.issue(spread, (result,), (source, flags), NO_USE if op.in_registers else use):
        result.write(np.where(takes_vector(), source.array, scalar))
        if op.arguments["isReuseMask"]:
            _pack(op, mask, flags, pitch)
