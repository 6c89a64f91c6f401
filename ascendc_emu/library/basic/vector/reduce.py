"""Reductions of pairs, data blocks, repeats and whole tensors."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ascendc_emu.library.basic.recipes import Recipe
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector import sums
from ascendc_emu.library.basic.vector.arguments import DType
from ascendc_emu.library.basic.vector.forms import Form, within
from ascendc_emu.library.basic.vector.lanes import REPEAT, Lanes, Layout, footprints, in_ub, offsets_of
from ascendc_emu.library.basic.vector.overlaps import check_repeats, overlaps, overtakes
from ascendc_emu.library.basic.vector.registers import Mask, Results, Saturation, lose_mask
from ascendc_emu.library.basic.vector.rounding import saturated
from ascendc_emu.library.basic.vector.scratch import BYTE, destroy
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import PRIVATE_ID, Core
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, FILL, MTE3, REDUCE, Instruction, S, V
from ascendc_emu.machine.steps import Step
from ascendc_emu.machine.unwritten import BY_GROUP, carried
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_KINDS = _SUM, _MAX, _MIN = "Sum", "Max", "Min"
_VALUE_INDEX, _INDEX_VALUE, _ONLY_VALUE, _ONLY_INDEX = range(4)
_MOST_STRIDE = 65535
_MOST_REPEATS = (1 << 31) - 1
"""Of the reductions of a whole tensor, which loop in software."""
_V_TO_S, _S_TO_V, _S_TO_MTE3 = (V, S, PRIVATE_ID), (S, V, PRIVATE_ID), (S, MTE3, PRIVATE_ID)


class Reduction:
    def __init__(self, call: Call, kind: str = "", flow: str = REDUCE) -> None:
        self.call = call
        self.kind = _KINDS[call.arguments["reduceType"]] if "reduceType" in call.arguments else kind or call.name[-3:]
        self.source, self.result = call.format_of("src").dtype, call.format_of("dst").dtype
        self.index = np.dtype(f"u{self.result.itemsize}")
        self.form = Form(call, [self.source], flow)
        self.scalar_store = Instruction(call.name, S, COPY, "vector")
        self.can_saturate = self.source == np.float16
        self.neutral: Any = 0
        if self.kind != _SUM:
            limits = (
                (-np.inf, np.inf) if self.source.kind == "f" else (np.iinfo(self.source).min, np.iinfo(self.source).max)
            )
            self.neutral = limits[self.kind == _MIN]

    @property
    def saturates(self) -> bool:
        return self.can_saturate and bool(self.call.core.state.get(Saturation, Saturation).floats)

    @property
    def add(self) -> sums.Adder:
        return sums.saturating_add if self.saturates else np.add

    def finite(self, values: Array) -> Array:
        """Results as the saturation mode leaves them."""
        return saturated(values, self.call.format_of("src")).astype(values.dtype) if self.saturates else values

    def rows(self, lanes: Lanes, source: Footprint) -> Array:
        return lanes.spread(source.read(), self.neutral).astype(self.result, copy=False)

    def reader(self, lanes: Lanes, source: Footprint) -> Callable[[], Array]:
        """`rows` for a recipe. They hold until the next call."""
        if source.offsets is not None or source.strides is not None or self.result != self.source:
            return partial(self.rows, lanes, source)
        count, shape = math.prod(source.shape), (lanes.repeats, lanes.width)
        if count == lanes.repeats * lanes.width:
            return lambda: source.array.reshape(shape)
        if len(source.shape) > 1 and lanes.repeats > 1:
            return partial(self.rows, lanes, source)
        rows = np.full(shape, self.neutral, self.source)
        head = rows.ravel()[:count].reshape(source.shape)

        def read() -> Array:
            head[...] = source.array
            return rows

        return read

    def extremes(self, lanes: Lanes, rows: Array) -> tuple[Array, Array]:
        """Each row's extreme, and the first lane that holds it."""
        found = rows.argmax(-1) if self.kind == _MAX else rows.argmin(-1)
        if not lanes.mask & 1:  # The neutral value may win.
            found = np.maximum(found, (lanes.mask & -lanes.mask).bit_length() - 1)
        return self.finite(rows[np.arange(len(rows)), found]), found

    def overall(self, values: Array) -> int:
        return int(values.argmax() if self.kind == _MAX else values.argmin())

    def note_extreme(self, value: np.generic, index: int) -> None:
        results = self.call.registers(Results)
        results.extreme, results.extreme_index = value.tobytes(), index

    def paired(self, values: Array, indices: Array, order: int) -> Array:
        """An index is stored as an unsigned integer in the place of an element."""
        columns = [values.view(self.index), indices.astype(self.index)]
        return np.stack(columns[::-1] if order == _INDEX_VALUE else columns, -1)


@bindings.factory(
    "ReduceDataBlock", "BlockReduceSum", "BlockReduceMax", "BlockReduceMin", "ReducePairElem", "PairReduceSum"
)
def reduce_groups(call: Call) -> Body:
    reduction = Reduction(call, flow=BY_GROUP)
    size = reduction.result.itemsize
    group = 2 if "Pair" in call.name else BLOCK // size
    results = reduction.form.width // group

    def run(*arguments: Any) -> None:
        given = dict(zip(call.names, arguments, strict=True))
        lanes, source = _source(reduction, given)
        if source is None:
            return
        written = (
            lanes.grouped(group) if reduction.form.unit.skips_masked_groups else Lanes.whole(lanes.repeats, results)
        )
        layout = Layout(reduction.result, results, 0, given["dstRepStride"] * results * size)
        (result,) = footprints(written, [given["dst"]], [layout], min(BLOCK, results * size))
        step, read_rows = Step(reduction.form.instruction, (result,), (source,)), reduction.reader(lanes, source)

        def recipe() -> None:
            if not call.machine.repeat(step):
                return
            if overtakes(result, source):
                check_repeats(call, result, source, written.mask.bit_count(), lanes.mask.bit_count())
            groups = read_rows().reshape(lanes.repeats, results, group)
            if reduction.kind == _SUM:
                values = sums.tree_sum(groups, reduction.add)
            else:
                values = (np.maximum if reduction.kind == _MAX else np.minimum).reduce(groups, -1)
            values = reduction.finite(values)
            is_whole = values.size == result.byte_count // size
            result.write(values.reshape(result.shape) if is_whole else written.pick(values, result.shape))

        reduction.form.follow(recipe)

    return reduction.form.remembered(run)


def _source(reduction: Reduction, given: dict[str, Any], most_repeats: int = 255) -> tuple[Lanes, Footprint | None]:
    """The footprint is None if there is nothing to do."""
    call, form = reduction.call, reduction.form
    if form.counted:
        return form.first_of(given["count"], given["src"])
    repeats = given["repeatTime"]
    if not call.registers(Mask).counter and not within(call, "repeatTime", repeats, 0, most_repeats):
        repeats &= 255
    for name in ("dstRepStride", "srcBlkStride", "srcRepStride"):
        if name in given and not within(call, name, given[name], 0, _MOST_STRIDE):
            given[name] &= _MOST_STRIDE
    lanes = form.masked(given["mask"], repeats)
    layout = Layout.strided(reduction.source, given.get("srcBlkStride", 1), given["srcRepStride"])
    return lanes, None if lanes.is_empty else form.footprints(lanes, [given["src"]], [layout])[0]


@bindings.factory("ReduceRepeat", "WholeReduceSum", "WholeReduceMax", "WholeReduceMin", "RepeatReduceSum")
def reduce_repeats(call: Call) -> Body:
    reduction = Reduction(call, flow=BY_GROUP)

    def run(*arguments: Any) -> None:
        given = dict(zip(call.names, arguments, strict=True))
        lanes, source = _source(reduction, given)
        if source is None:
            return
        order = _ONLY_VALUE if reduction.kind == _SUM else given["order"]
        if reduction.kind != _SUM and order not in reduction.form.unit.reduce_orders:
            hint = "use ORDER_VALUE_INDEX, and take every second element"
            call.report("error", "param-range", f"{call.name} lacks this ReduceOrder on this target", hint=hint)
        dtype = np.dtype(np.uint32) if order == _ONLY_INDEX else reduction.index
        columns = 1 if order in (_ONLY_VALUE, _ONLY_INDEX) else 2
        unit = columns * dtype.itemsize
        strides = None if given["dstRepStride"] == 1 else (given["dstRepStride"] * unit, dtype.itemsize)
        result = in_ub(given["dst"].box((lanes.repeats, columns), strides, dtype, 0, unit))
        step, read_rows = Step(reduction.form.instruction, (result,), (source,)), reduction.reader(lanes, source)

        def recipe() -> None:
            if not call.machine.repeat(step):
                return
            if overtakes(result, source):
                check_repeats(call, result, source, columns, lanes.mask.bit_count())
            rows = read_rows()
            if reduction.kind == _SUM:
                result.array[:, 0] = sums.tree_sum(rows, reduction.add).view(dtype)
                return
            values, indices = reduction.extremes(lanes, rows)
            best = reduction.overall(values)
            reduction.note_extreme(values[best], best * lanes.width + int(indices[best]))
            if columns == 2:
                result.write(reduction.paired(values, indices, order))
            else:
                result.array[:, 0] = indices if order == _ONLY_INDEX else values.view(dtype)

        reduction.form.follow(recipe)

    return reduction.form.remembered(run)


def _store_from_scalar_unit(core: Core, store: Step) -> None:
    """The last step of a reduction, where the scalar unit takes it. Its flags order other work too."""
    flags = core.flags
    flags[_V_TO_S].pulse()
    core.machine.repeat(store)
    flags[_S_TO_V].on_pulse()
    flags[_S_TO_MTE3].on_pulse()


def _partial_results(tensor: Tensor, count: int, dtype: DType) -> list[Footprint]:
    return [in_ub(tensor.box((count,), None, dtype, 0, dtype.itemsize))] if count else []


def _check_work(call: Call, work: Footprint, source: Footprint, lanes: Lanes, written: int) -> None:
    """The work buffer may be the source, but not a later part of it."""
    if overtakes(work, source):
        check_repeats(call, work, source, written, lanes.mask.bit_count())


@bindings.factory("ReduceSum")
def reduce_sum(call: Call) -> Body:
    reduction, from_scalar = Reduction(call), vector_unit(call.target).reduces_to_scalar_unit
    form, size = reduction.form, reduction.source.itemsize
    counted, machine = form.counted, call.machine

    def prepare(dst: Tensor, scratch: Tensor, lanes: Lanes, source: Footprint) -> Recipe:
        total = sums.repeats_in_a_tree
        if counted and from_scalar:
            total = sums.repeats_in_sequence
        elif counted and (size == 8 or lanes.repeats * REPEAT <= 1024):
            total = sums.lanes_first
        uses_work = total is sums.repeats_in_a_tree and (lanes.repeats > 1 or from_scalar)
        work = _partial_results(scratch, lanes.repeats, reduction.result) if uses_work else ()
        result = in_ub(dst.span(1, size))
        step, store = (
            Step(form.instruction, (result, *work), (source,)),
            Step(reduction.scalar_store, (result,), (result,)),
        )
        is_stored, read_rows = (
            from_scalar and (counted or lanes.repeats <= lanes.width),
            reduction.reader(lanes, source),
        )

        def run() -> None:
            core = machine.core
            if machine.repeat(step):
                rows, add = read_rows(), reduction.add if reduction.can_saturate else np.add
                data = total(rows, add).tobytes()
                for part in work:
                    _check_work(call, part, source, lanes, 1)
                    part.write(sums.tree_sum(rows, add))
                result.write_bytes(data)
                results = core.registers(Results)
                results.sum, results.sum_place = data.ljust(8, b"\0"), result
            if is_stored and core.side == "vector":
                _store_from_scalar_unit(core, store)
            if not counted and lanes.repeats > 1:
                lose_mask(call)

        return run

    def body(dst: Tensor, src: Tensor, scratch: Tensor, *extent: Any) -> None:
        lanes, source = _source(reduction, dict(zip(call.names[3:], extent, strict=True), src=src), _MOST_REPEATS)
        if source is not None:
            form.follow(prepare(dst, scratch, lanes, source))

    return form.remembered(body)


def _later_rounds(pairs: int, size: int) -> int:
    """The bytes of the work buffer up to the end of the last round, where each keeps its pairs of value and index."""
    start = 0
    while pairs > 1:
        start, pairs = start + -(-2 * pairs * size // BLOCK) * BLOCK, -(-2 * pairs * size // REPEAT)
    return start + 2 * size


@bindings.factory("ReduceMax", "ReduceMin")
def reduce_extreme(call: Call) -> Body:
    reduction = Reduction(call)
    form, dtype, size = reduction.form, reduction.source, reduction.source.itemsize
    from_scalar, machine = form.unit.reduces_to_scalar_unit, call.machine
    place_of_best = np.ndarray.argmax if reduction.kind == _MAX else np.ndarray.argmin

    def prepare(dst: Tensor, scratch: Tensor, lanes: Lanes, source: Footprint, indexed: bool, stride: int) -> Recipe:
        # The work buffer gets a value and an index for each whole repeat, unless one repeat goes straight to `dst`.
        pairs = lanes.repeats - bool(lanes.tail) if from_scalar and not (indexed and lanes.repeats == 1) else 0
        work = _partial_results(scratch, 2 * pairs, dtype)
        result = in_ub(dst.box((1 + indexed,), None, reduction.index, 0, size))
        step, store = (
            Step(form.instruction, (result, *work), (source,)),
            Step(reduction.scalar_store, (result,), (result,)),
        )
        first, is_risky = -(-2 * pairs * size // BLOCK) * BLOCK, any(overtakes(each, source) for each in work)
        later = scratch.box((_later_rounds(pairs, size) - first,), None, BYTE, first) if indexed and pairs > 1 else None

        def run() -> None:
            core = machine.core
            if machine.repeat(step):
                values = source.read()
                index = int(place_of_best(values))
                value = values.flat[index] if values.ndim > 1 else values[index]
                if reduction.can_saturate:
                    value = reduction.finite(np.array([value]))[0]
                if not form.counted:
                    index = int(offsets_of(lanes, Layout.strided(dtype, 1, stride))[index]) // size
                if indexed and index >> 8 * size:
                    message = f"the index that {call.name} finds is {index}, which does not fit in {8 * size} bits"
                    call.report("error", "param-range", message, hint="reduce at most 65536 elements at a time")
                for part in work:
                    if is_risky:
                        _check_work(call, part, source, lanes, 2)
                    part.array.fill(value)
                results = core.registers(Results)
                data = results.extreme = bytes(value.data)
                results.extreme_index = index
                result.write_bytes(data + index.to_bytes(8, "little")[:size] if indexed else data)
            if later and not overlaps(later, result):
                destroy(call, later)
            if from_scalar and core.side == "vector":
                _store_from_scalar_unit(core, store)
            if lanes.repeats > 1:
                lose_mask(call)

        return run

    def body(dst: Tensor, src: Tensor, scratch: Tensor, *extent: Any) -> None:
        given: dict[str, Any] = dict(zip(call.names[3:], extent, strict=True), src=src)
        lanes, source = _source(reduction, given, _MOST_REPEATS)
        if source is not None:
            form.follow(prepare(dst, scratch, lanes, source, extent[-1], given.get("srcRepStride", 8)))

    return form.remembered(body)


def read_results(call: Call) -> Results:
    """The compiler makes the scalar unit wait for the vector pipe here ("关键特性说明" of "核内同步")."""
    core = call.core
    core.order(V, S)
    core.issue(Instruction(call.name, S, FILL), ())
    return core.registers(Results)


def _expect_reduction(call: Call, has_run: bool, reduction: str) -> None:
    if not has_run and call.core.side == "vector" and call.machine.computes:
        message = f"{call.name} reads a register that nothing has written"
        call.report("warning", "param-range", message, hint=f"call {reduction} first")


def _check_width(call: Call, reduced: int) -> None:
    """`reduced` is the size of the elements of the last reduction, or 0 if that is not known."""
    if reduced and reduced != call.format().size:
        message = f"{call.name} reads {call.format().name}, but the reduction was of {8 * reduced}-bit elements"
        call.report("error", "param-type", message, hint="give it the element type of the reduction")


@bindings.with_call("GetReduceRepeatSumSpr", "GetAccVal")
def get_sum(call: Call) -> Any:
    results = read_results(call)
    _expect_reduction(call, results.sum is not Results.sum, "ReduceSum with a count")
    if "T" in call.arguments:
        _check_width(call, results.sum_place.byte_count if results.sum_place and call.format().is_float else 0)
        value = np.frombuffer(results.sum, call.format().dtype, 1)[0]
    else:
        value = int.from_bytes(results.sum, "little", signed=True)
    place = results.sum_place
    if place and place.memory.shadow:  # It is as well defined as the copy that went to the UB.
        return carried(place.memory.shadow.loaded(place.buffer, place.start, 1, 0), value)
    return value


@bindings.with_call("GetReduceRepeatMaxMinSpr", "GetReduceMaxMinCount")
def get_extreme(call: Call, *pointers: Pointer) -> None:
    """The value, and then its index."""
    results = read_results(call)
    _expect_reduction(call, bool(results.extreme), "ReduceMax, ReduceMin or ReduceRepeat")
    _check_width(call, len(results.extreme))
    for pointer, data in zip(pointers, (results.extreme, results.extreme_index.to_bytes(8, "little")), strict=False):
        pointer.put(call.arguments["T"], np.frombuffer(data.ljust(8, b"\0"), call.format().dtype, 1)[0])
