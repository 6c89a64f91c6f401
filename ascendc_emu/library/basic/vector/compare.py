"""Compare and Select. Bits lie lowest first, and those of one repeat directly after those of the last.

What Compare writes counts as defined. Select is how programs drop padding, so only the elements that it chooses need be.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields, MaskArgument, Operand
from ascendc_emu.library.basic.vector.forms import (
    Form,
    Strides,
    is_tensor,
    scalar_reader,
    strides_of,
    vector_side,
    within,
)
from ascendc_emu.library.basic.vector.lanes import Lanes, Layout, bits_of, in_ub
from ascendc_emu.library.basic.vector.operations import COMPARISONS
from ascendc_emu.library.basic.vector.registers import Results
from ascendc_emu.library.basic.vector.scratch import take_reserved
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import FILL, REDUCE, Instruction, V
from ascendc_emu.machine.unwritten import BY_BIT

bindings = Bindings()

_BYTE = np.dtype(np.uint8)
_EQUAL, _UNEQUAL = 2, 5
_SAME_BITS, _WITH_SCALAR, _RUNNING_BITS = range(3)


class _Operands:
    """Two operands, of which the one at `1 - side` is a scalar if `has_scalar`."""

    def __init__(self, call: Call, has_scalar: bool) -> None:
        self.has_scalar = has_scalar
        self.side = vector_side(call) if "config" in call.arguments else 0
        names = call.names[call.names.index("src0") :]
        self.format: Format = call.format_of(names[self.side])
        self._read = scalar_reader(call, names[1 - self.side], self.format)

    def split(self, *operands: Any) -> tuple[Sequence[Tensor], list[Footprint], list[Callable[[], Any]]]:
        """The vectors, the element that holds the scalar, and a function that gives the scalar."""
        if not self.has_scalar:
            return operands, [], []
        vector, scalar = operands[self.side], operands[1 - self.side]
        if isinstance(scalar, Tensor):
            element = in_ub(scalar.span(1, self.format.size))
            return [vector], [element], [element.read]
        return [vector], [], [lambda: self._read(scalar)]


@bindings.factory("Compare", "Compares", "CompareScalar")
def compare(call: Call) -> Body:
    operands = _Operands(call, call.name != "Compare")
    format, machine = operands.format, call.machine
    form = Form(call, [format.dtype] * 3, BY_BIT if "dst" in call.names else REDUCE)
    only_equal = format.name == form.unit.unordered_type and (operands.has_scalar or format.bits == 32)

    def bits(
        src0: Operand, src1: Operand, mode: int, lanes: Lanes, strides: Strides | None, writes: list[Footprint]
    ) -> Array | None:
        if only_equal and mode != _EQUAL:
            machine.report("error", "param-range", f"{call.name} of {format} takes only CMPMODE::EQ on this target")
            return None
        if lanes.is_empty or not within(call, "cmpMode", mode, 0, len(COMPARISONS) - 1):
            return None
        tensors, element, scalar = operands.split(src0, src1)
        sources = form.footprints(lanes, tensors, form.layouts(lanes, strides)[1 : 1 + len(tensors)])
        if not machine.core.issue(form.instruction, writes, sources + element):
            return None
        values = [each.read() for each in sources] + [each() for each in scalar]
        truth = COMPARISONS[mode](*(values[::-1] if operands.side else values))
        if mode == _UNEQUAL and format.is_float and not form.unit.ieee_at_edges:
            truth &= (values[0] == values[0]) & (values[1] == values[1])
        return np.packbits(lanes.spread(truth, False), bitorder="little")

    def to_register(src0: Tensor, src1: Tensor, mode: int, mask: MaskArgument, params: Fields) -> None:
        found = bits(src0, src1, mode, form.masked(mask, 1), strides_of(params), [])
        if found is not None:
            machine.core.registers(Results).comparison = found.tobytes()[:16].ljust(16, b"\0")

    def to_tensor(dst: Tensor, src0: Operand, src1: Operand, mode: int, *extent: Any) -> None:
        lanes, strides = _whole_repeats(form, extent) if form.unit.compares_whole_repeats else form.extent(extent)
        result = in_ub(dst.box((lanes.repeats * lanes.width // 8,), None, _BYTE))
        found = bits(src0, src1, mode, lanes, strides, [result])
        if found is not None:
            result.write(found)

    return to_tensor if "dst" in call.names else to_register


def _whole_repeats(form: Form, extent: Sequence[Any]) -> tuple[Lanes, Strides | None]:
    if not form.counted:
        return Lanes.whole(extent[1], form.width), strides_of(extent[2])
    repeats, rest = divmod(form.checked(extent[0]), form.width)
    if rest:
        message = f"the count of {form.call.name} is {extent[0]}, not a multiple of {form.width}, so the last {rest} are not compared"
        form.call.report("warning", "param-range", message, hint="round the count up to a multiple of 256 bytes")
    return Lanes.whole(repeats, form.width), None


@bindings.with_call("GetCmpMask")
def get_comparison(call: Call, dst: Tensor) -> None:
    core, result = call.core, in_ub(dst.box((16,), None, _BYTE, 0, 16))
    if core.issue(Instruction(call.name, V, FILL), (result,)):
        result.write(np.frombuffer(core.registers(Results).comparison, _BYTE))


@bindings.with_call("SetCmpMask")
def set_comparison(call: Call, src: Tensor) -> None:
    core, source = call.core, in_ub(src.box((16,), None, _BYTE, 0, 16))
    if core.issue(Instruction(call.name, V, REDUCE), (), (source,)):
        core.registers(Results).comparison = source.array.tobytes()


def _selector(tensor: Tensor, lanes: Lanes, mode: int) -> tuple[Footprint, Callable[[], Array]]:
    """The bytes that hold the bits of the lanes, and a function that gives those bits in rows."""
    rows = 1 if mode == _SAME_BITS else lanes.repeats
    last = lanes.tail if lanes.tail and rows == lanes.repeats else lanes.mask.bit_length()
    footprint = in_ub(tensor.box((-(-((rows - 1) * lanes.width + last) // 8),), None, _BYTE))
    return footprint, lambda: np.unpackbits(footprint.array, count=rows * lanes.width, bitorder="little").reshape(
        rows, -1
    )


def _choose(first: Array, second: Array, bits: Array, out: Array) -> None:
    out[...] = np.where(bits, first, second)


class _Selection(Form):
    """An element of the result is as well defined as its bit, and as the element that was chosen."""

    def __init__(self, call: Call) -> None:
        super().__init__(call, [call.format_of("dst").dtype] * 3)
        self.instruction = Instruction(call.name, V, FILL, spread=self._spread)
        self._running: tuple[Lanes, Callable[[], Array], Sequence[bool]]

    def choose(
        self,
        lanes: Lanes,
        layouts: Sequence[Layout],
        tensors: Sequence[Tensor],
        bits: Callable[[], Array],
        also_read: Sequence[Footprint] = (),
        scalar: Sequence[Callable[[], object]] = (),
        swapped: bool = False,
    ) -> None:
        """A set bit takes the first source, or if `swapped` the scalar."""
        self._running = lanes, bits, [not swapped, False][: len(tensors) - 1]
        self.map(_choose_swapped if swapped else _choose, lanes, layouts, tensors, (*scalar, bits), also_read)

    def _spread(self, unwritten: list[Array]) -> list[Array]:
        lanes, bits, taken_by = self._running
        chosen = lanes.pick(bits(), unwritten[0].shape)
        spoilt = [each & (chosen == bit) for each, bit in zip(unwritten, taken_by, strict=False)]
        for selector in unwritten[len(taken_by) :][:1]:
            rows = np.zeros(-(-8 * selector.size // lanes.width) * lanes.width, bool)
            rows[: 8 * selector.size] = selector.repeat(8)
            spoilt.append(lanes.pick(rows.reshape(-1, lanes.width), chosen.shape))
        return [np.logical_or.reduce(spoilt)]


def _choose_swapped(vector: Array, scalar: Array, bits: Array, out: Array) -> None:
    _choose(scalar, vector, bits, out)


@bindings.factory("Select")
def select(call: Call) -> Body:
    format, form = call.format_of("dst"), _Selection(call)
    if "selMode" not in call.names:
        return _select_by_register(call, form)
    form.sets_mask = form.sets_mask or form.unit.shares_mask
    operands = _Operands(call, "config" in call.arguments or not is_tensor(call, "src1"))

    def run(dst: Tensor, selector: Tensor, src0: Operand, src1: Operand, mode: int, *extent: Any) -> None:
        if (mode == _WITH_SCALAR) != operands.has_scalar:
            wanted = "VSEL_TENSOR_SCALAR_MODE" if operands.has_scalar else "VSEL_CMPMASK_SPR or VSEL_TENSOR_TENSOR_MODE"
            call.report("error", "param-range", f"selMode of Select must be {wanted} for these operands")
        lanes, strides = form.extent(extent)
        if mode != _SAME_BITS and "Select" in form.unit.reserving:  # The scalar, or the bits' address, in 32 elements.
            take_reserved(call, 32 * (format.size if operands.has_scalar else 4))
        if not lanes.is_empty:
            tensors, element, scalar = operands.split(src0, src1)
            footprint, bits = _selector(selector, lanes, mode)
            layouts = form.layouts(lanes, strides)
            layouts = [layouts[0], layouts[1 + operands.side]] if operands.has_scalar else layouts
            form.choose(lanes, layouts, (dst, *tensors), bits, (footprint, *element), scalar, bool(operands.side))

    return run


def _select_by_register(call: Call, form: _Selection) -> Body:
    """The comparison register holds the bits, their address or the scalar, according to the mode ("SetCmpMask")."""
    mode = call.arguments.get("selMode", _WITH_SCALAR)

    def run(dst: Tensor, first: Tensor, second: Tensor, repeats: int, params: Fields) -> None:
        core, lanes = call.core, form.masked(None, repeats)
        held, layouts = core.registers(Results).comparison, form.layouts(lanes, strides_of(params))
        if lanes.is_empty:
            return
        if held is Results.comparison and core.runs(form.instruction):
            message = f"{call.name} reads the comparison register, which this kernel has not set"
            call.report("warning", "param-missing", message, hint="call SetCmpMask, or Compare without a dst, first")
        if "selMask" in call.names:
            footprint, bits = _selector(first, lanes, mode)
            scalar = np.frombuffer(held, form.dtypes[0])[0]
            form.choose(lanes, layouts[:2], (dst, second), bits, (footprint,), [lambda: scalar])
        elif mode == _RUNNING_BITS:
            selector = Tensor(core.memory("UB"), int.from_bytes(held[:4], "little"), dst.format, 0, dst.position)
            footprint, bits = _selector(selector, lanes, mode)
            form.choose(lanes, layouts, (dst, first, second), bits, (footprint,))
        else:
            row = bits_of(np.frombuffer(held, _BYTE))[: lanes.width]
            form.choose(lanes, layouts, (dst, first, second), lambda: row)

    return run
