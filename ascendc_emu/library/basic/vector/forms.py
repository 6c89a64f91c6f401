"""What the bodies of vector functions share: from a count, or a mask with repeats and strides, to an instruction."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.recipes import Offering, Recipe, remembered
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import DType, Fields
from ascendc_emu.library.basic.vector.lanes import REPEAT, Kernel, Lanes, Layout, evaluate, footprints, in_ub
from ascendc_emu.library.basic.vector.overlaps import check_repeats, overtakes
from ascendc_emu.library.basic.vector.registers import Mask, Saturation, set_mask
from ascendc_emu.library.basic.vector.rounding import convert
from ascendc_emu.library.basic.vector.scratch import take_reserved
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import ELEMENTWISE, Instruction, V
from ascendc_emu.machine.steps import Step
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import IntegerType, NativeType
from ascendc_emu.targets.vector import vector_unit

_MOST_PLANS = 2048
_place_of = attrgetter("buffer", "offset")

Strides = Sequence[tuple[int, int]]
"""For each tensor, the strides of its data blocks and of its repeats."""


def within(call: Call, name: str, value: int, lowest: int, highest: int) -> bool:
    if not lowest <= value <= highest:
        call.report("error", "param-range", f"{name} of {call.name} is {value}, outside [{lowest}, {highest}]")
    return lowest <= value <= highest


def is_tensor(call: Call, parameter: str) -> bool:
    return isinstance(call.type_of(parameter), NativeType)


def vector_side(call: Call) -> int:
    """In the forms that take a scalar on either side: 0 if src0 is the vector, 1 if src1 is."""
    if is_tensor(call, "src0") and is_tensor(call, "src1"):
        return 1 if call.arguments["config"].scalarTensorIndex == 0 else 0
    return 0 if is_tensor(call, "src0") else 1


def scalar_reader(call: Call, parameter: str, format: Format) -> Callable[[Any], Any]:
    """From the argument to a NumPy scalar of the format."""
    type, dtype = call.type_of(parameter), format.dtype
    if type.is_number:
        own = call.format_of(parameter)
        if own is format:
            return dtype.type
        if not format.is_float:
            return lambda value: np.array(value).astype(dtype)[()]
        return lambda value: convert(np.array([value], own.dtype), format)[0]

    def from_bytes(value: Any) -> Any:
        storage = Bytes(type.size)
        type.write(storage, 0, value)
        return np.frombuffer(storage.data, dtype, 1)[0]

    return from_bytes


def strides_of(params: Fields) -> Strides:
    """From a UnaryRepeatParams or a BinaryRepeatParams."""
    if hasattr(params, "srcBlkStride"):
        return (params.dstBlkStride, params.dstRepStride), (params.srcBlkStride, params.srcRepStride)
    return (
        (params.dstBlkStride, params.dstRepStride),
        (params.src0BlkStride, params.src0RepStride),
        (params.src1BlkStride, params.src1RepStride),
    )


class Form(Offering):
    """One instantiation of a vector function. `dtypes` are those of its tensors, the result first."""

    def __init__(self, call: Call, dtypes: Sequence[DType], flow: str = ELEMENTWISE) -> None:
        super().__init__(call.machine)
        self.call = call
        self.unit = vector_unit(call.target)
        self.dtypes = dtypes
        self.instruction = Instruction(call.name, V, flow)
        size = max(dtype.itemsize for dtype in dtypes)
        self.width = REPEAT // size
        self.most = call.target.memory_sizes["UB"] // size
        """The elements that the UB has room for."""
        self.counted = "count" in call.names
        self.sets_mask = call.arguments.get("isSetMask", True) or (self.counted and not self.unit.shares_mask)
        self.resets_mask = self.counted and self.sets_mask and self.unit.shares_mask
        """A count goes through the mask register, and leaves it as it was at first."""
        self._plans: dict[object, list[Footprint]] = {}
        self._varying: Callable[[Any], Any] | None = None
        """What reads the scalar that a recipe is given, unless it is of the operands' type."""
        self._takes_scalar, self._unusual, self._mask_used = False, None, (False, 0)

    def checked(self, count: int) -> int:
        if not 0 <= count <= self.most:
            message = (
                f"{self.call.name} is given {count} elements, outside [0, {self.most}], which is what the UB holds"
            )
            raise Fault(message, code="param-range" if not 0 <= count < 1 << 31 else "bounds-memory")
        return count

    def first(self, count: int) -> Lanes:
        """The lanes of the count form."""
        if not self.sets_mask:
            return self.masked(None, 1)
        if self.resets_mask:
            self.machine.core.state.pop(Mask, None)
        if not count:
            self._note_empty()
        return Lanes.first(self.checked(count), self.width)

    def _note_empty(self) -> None:
        if not self.unit.skips_empty_calls and self.call.core.runs(self.instruction):
            message = f"{self.call.name} is given nothing to do, and on this target it is not promised to do nothing"
            self.call.report("warning", "param-range", message, hint="skip the call when the count is 0")

    def register(self, mask: int | Pointer | None) -> Mask:
        """The mask register, after this call has set it."""
        register = self.machine.core.registers(Mask)
        if self.sets_mask and mask is not None:
            set_mask(self.call, register, mask, self.width)
        elif register.lost_to and not register.counter:
            message = f"{self.call.name} uses the mask register, which {register.lost_to} has overwritten"
            self.call.report("error", "param-mask-lost", message, hint=f"call SetVectorMask after {register.lost_to}")
        if register.left_by and (register.counter or register.bits != Mask.bits):
            message = f"{self.call.name} runs with the mask that {register.left_by} left"
            hint = "call SetMaskNorm() and ResetMask() before a kernel ends, and begin one that has no TPipe with InitSocState()"
            self.call.report(
                "error", "param-mode-inherited", message + " in counter mode" * register.counter, hint=hint
            )
        if self.unit.masks_through_ub and (isinstance(mask, Pointer) or not self.sets_mask):
            take_reserved(self.call, 16)
        if register.counter and register.count >> 31:
            message = f"{self.call.name} runs in counter mode with a count of {register.count}, outside [0, 2^31)"
            raise Fault(message, code="param-range", hint="call SetVectorMask, or SetMaskNorm to leave counter mode")
        self._mask_used = register.counter, register.bits
        return register

    def masked(self, mask: int | Pointer | None, repeats: int) -> Lanes:
        lanes = self.register(mask).lanes(repeats, self.width)
        if not lanes.repeats:
            self._note_empty()
        return lanes

    def extent(self, arguments: Sequence[Any]) -> tuple[Lanes, Strides | None]:
        """From the last arguments: a count, or a mask, a number of repeats and their parameters."""
        if self.counted:
            return self.first(arguments[0]), None
        return self.masked(arguments[0], arguments[1]), strides_of(arguments[2])

    def layouts(self, lanes: Lanes, strides: Strides | None) -> list[Layout]:
        if strides is None:
            return [Layout.dense(dtype, lanes.width) for dtype in self.dtypes]
        return [Layout.strided(dtype, *each) for dtype, each in zip(self.dtypes, strides, strict=False)]

    def map(
        self,
        kernel: Kernel,
        lanes: Lanes,
        layouts: Sequence[Layout],
        tensors: Sequence[Tensor],
        extras: Sequence[Any] = (),
        also_read: Sequence[Footprint] = (),
        accumulates: bool = False,
        alignment: int = 0,
    ) -> None:
        """The kernel gets the sources and then `extras`: scalars, or functions that give a value for each lane."""
        if lanes.is_empty:
            return
        result, *sources = self.footprints(lanes, tensors, layouts, alignment)
        chained = lanes.repeats > 1 and _repeats_interact(result, sources, lanes, layouts)
        reads = (*sources, *also_read, *[result] * accumulates)
        if not (chained or also_read or any(map(callable, extras))) and result.offsets is None:
            self.offer(self._recipe, kernel, result, sources, reads, extras)
        if self.machine.core.issue(self.instruction, (result,), reads):
            if chained:
                self._check_order(lanes, result, sources, layouts)
            given = [lanes.pick(each(), result.shape) if callable(each) else each for each in extras]
            evaluate(kernel, result, [*sources, *given], lanes if chained else None)

    def map_extent(
        self,
        kernel: Kernel,
        extent: Sequence[Any],
        tensors: Sequence[Tensor],
        scalars: Sequence[Any] = (),
        accumulates: bool = False,
    ) -> None:
        """`map` for the last arguments of a call, and tensors whose formats are `dtypes`."""
        if self.counted:  # A count that is too large is for the bounds check to report.
            lanes, strides = self.first(min(extent[0], self.most)), None
        else:
            lanes, strides = self.extent(extent)
        if lanes.is_empty or not (self.counted and self.sets_mask):
            self.map(kernel, lanes, self.layouts(lanes, strides), tensors, scalars, (), accumulates)
            return
        result, *sources = [in_ub(tensor.span(extent[0])) for tensor in tensors]
        reads = (*sources, *[result] * accumulates)
        chained = lanes.repeats > 1 and any(overtakes(result, source) for source in sources)
        if not chained:
            self.offer(self._recipe, kernel, result, sources, reads, scalars)
        if self.machine.core.issue(self.instruction, (result,), reads):
            if chained:
                self._check_order(lanes, result, sources, self.layouts(lanes, None))
            evaluate(kernel, result, [*sources, *scalars], lanes if chained else None)

    def _check_order(
        self, lanes: Lanes, result: Footprint, sources: Sequence[Footprint], layouts: Sequence[Layout]
    ) -> None:
        """For sources that move at another pace than the result. The race check judges those that keep step.

        A repeat stride of 0 is how a sum is carried from one repeat to the next.
        """
        for source, layout in zip(sources, layouts[1:], strict=False):
            keeps_step = source.strides == result.strides and source.dtype.itemsize <= result.dtype.itemsize
            if layout.repeat and layouts[0].repeat and not keeps_step:
                check_repeats(self.call, result, source, lanes.mask.bit_count())

    def remembered(
        self, body: Body, scalar: str = "", read: Callable[[Any], Any] | None = None, unusual: Any = None
    ) -> Body:
        """For a body that only finds its lanes, and then maps or offers. It may take a `scalar` that varies.

        `read` converts that, if its type is not the operands'. The body treats the value `unusual` apart.
        """
        self._takes_scalar, self._varying, self._unusual = bool(scalar), read, unusual
        is_plain = self.sets_mask and (self.counted or isinstance(self.call.type_of("mask"), IntegerType))
        return remembered(self.call, self, body, scalar, (), None if is_plain else self._mask_in_force)

    def _mask_in_force(self, given: Pointer | None = None) -> Hashable:
        register = self.machine.core.registers(Mask)
        if given is not None and self.sets_mask:
            return bytes(given.read(16 if self.width > 64 and not register.counter else 8))
        return register.bits

    def _leave_mask(self) -> bool:
        if self.resets_mask:
            self.machine.core.state.pop(Mask, None)
        return False

    def entrance(self) -> Callable[[], bool]:
        """For a recipe: what does to the mask register as this call has, or gives True if it finds another mode."""
        machine, call, sets = self.machine, self.call, self.sets_mask
        if self.counted and sets:
            return self._leave_mask
        counter, bits = self._mask_used
        reserves = self.unit.masks_through_ub and not (sets and isinstance(call.type_of("mask"), IntegerType))

        def enter() -> bool:
            register = machine.core.state.get(Mask) or machine.core.registers(Mask)
            if register.counter != counter or register.left_by or (register.lost_to and not (sets or counter)):
                return True
            if sets:
                register.bits, register.lost_to = bits, ""
            if reserves:
                take_reserved(call, 16)
            return False

        return enter

    def follow(self, recipe: Recipe) -> None:
        """The recipe comes after the finding of the lanes."""
        self.offer(self._entering, recipe)
        recipe()

    def _entering(self, recipe: Recipe) -> Recipe:
        enter = self.entrance()
        return lambda: enter() or recipe()

    def _recipe(
        self,
        kernel: Kernel,
        result: Footprint,
        sources: Sequence[Footprint],
        reads: Sequence[Footprint],
        extras: Sequence[Any],
    ) -> Recipe | None:
        """NumPy takes an array with no axes faster than a scalar."""
        machine, read, unusual = self.machine, self._varying, self._unusual
        if not all(each.fits for each in (result, *sources)):
            return None
        cells = [np.array(each) for each in extras]
        operands = (*(each.array for each in sources), *cells)
        if isinstance(kernel, np.ufunc):
            compute = partial(kernel, *operands, result.array)
        else:
            compute = partial(kernel, *operands, out=result.array)
        step, cell = Step(self.instruction, (result,), reads), cells[0] if self._takes_scalar else None
        enter = None if self.counted and self.sets_mask else self.entrance()
        is_unusual = unusual is not None and extras[0] == unusual
        resets, saturation = self.resets_mask, _saturation(machine.core.state)

        def run(scalar: Any = None) -> bool | None:
            state = machine.core.state
            if (saturation or Saturation in state) and _saturation(state) != saturation:
                return True
            if cell is not None:
                cell[()] = scalar = read(scalar) if read else scalar
                if unusual is not None and (scalar == unusual) != is_unusual:
                    return True
            if enter and enter():
                return True
            if resets and Mask in state:
                del state[Mask]
            if machine.repeat(step):
                compute()
            return None

        return run

    def first_of(self, count: int, tensor: Tensor) -> tuple[Lanes, Footprint | None]:
        """The lanes of the count form, and those of a tensor whose format is the first of `dtypes`, if any are on."""
        lanes, dtype = self.first(count), self.dtypes[0]
        if lanes.is_empty:
            return lanes, None
        if not self.sets_mask:
            return lanes, footprints(lanes, [tensor], [Layout.dense(dtype, self.width)])[0]
        return lanes, in_ub(tensor.box((count,), None, dtype))  # The very footprint that `map_extent` has.

    def footprints(
        self, lanes: Lanes, tensors: Sequence[Tensor], layouts: Sequence[Layout], alignment: int = 0
    ) -> list[Footprint]:
        """Made once for each call of a loop, since the checks keep what they work out on a footprint."""
        key = lanes, *layouts, *map(_place_of, tensors)
        found = self._plans.get(key)
        if found is None:
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            found = self._plans[key] = footprints(lanes, tensors, layouts, alignment)
        return found


def _saturation(state: dict[object, Any]) -> tuple[bool, bool] | None:
    mode = state.get(Saturation)
    return (mode.floats, mode.integers) if mode and (mode.floats or mode.integers) else None


def _repeats_interact(result: Footprint, sources: Sequence[Footprint], lanes: Lanes, layouts: Sequence[Layout]) -> bool:
    """Whether a repeat may read or overwrite what an earlier one wrote, as a sum into one place does."""
    own = layouts[0]
    if own.repeat < -(-lanes.mask.bit_length() // own.per_block) * own.block or not own.repeat:
        return True
    return any(
        source.start < result.stop and result.start < source.stop and (source.origin, layout) != (result.origin, own)
        for source, layout in zip(sources, layouts[1:], strict=False)
    )
