"""Sort32, Sort, MrgSort and Extract. Equal scores keep their order."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import DType, MergeInfo, MergeLists
from ascendc_emu.library.basic.vector.forms import Form, within
from ascendc_emu.library.basic.vector.lanes import in_ub
from ascendc_emu.library.basic.vector.overlaps import check_repeats, overlaps, report_overwritten
from ascendc_emu.library.basic.vector.reduce import read_results
from ascendc_emu.library.basic.vector.registers import Results, lose_mask
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import ELEMENTWISE, REDUCE, Instruction, V
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_RECORD = np.dtype(np.uint64)
_GROUP = 32
_LISTS_OF_VALID_BITS = {3: 2, 7: 3, 15: 4}


def _records(tensor: Tensor, count: int) -> Footprint:
    return in_ub(tensor.box((count,), None, _RECORD))


def _scores(records: Array, dtype: DType) -> Array:
    return records.astype(f"u{dtype.itemsize}").view(dtype)


def _note_if_empty(call: Call, repeats: int) -> None:
    if not repeats:
        Form(call, [_RECORD]).first(0)


def _in_groups(unwritten: list[Array]) -> list[Array]:
    """An unwritten score may come anywhere in the order."""
    return [unwritten[0].reshape(-1, _GROUP).any(axis=1).repeat(_GROUP)]


_SORTED_TOGETHER = _in_groups, lambda unwritten: [np.asarray(unwritten[0].any())] * 2


@bindings.with_call("Sort32", "Sort")
def sort(call: Call, dst: Tensor, scores: Tensor, indices: Tensor, *rest: Any) -> None:
    repeats = rest[-1]
    _note_if_empty(call, repeats)
    if not within(call, "repeatTime", repeats, 0, 255) or not repeats:
        return
    count, whole = repeats * _GROUP, call.arguments.get("isFullSort") and repeats > 1
    results = [_records(each, count) for each in ((dst, rest[0]) if whole else (dst,))]  # Merging goes to and fro.
    sources = in_ub(scores.span(count)), in_ub(indices.span(count))
    if call.issue(Instruction(call.name, V, REDUCE, spread=_SORTED_TOGETHER[bool(whole)]), results, sources):
        for source in sources:
            check_repeats(call, results[0], source, _GROUP)
        values = sources[0].array.reshape(1 if whole else repeats, -1)
        records = sources[1].array.reshape(values.shape).astype(_RECORD) << 32 | values.view(f"u{values.itemsize}")
        ordered = np.take_along_axis(records, np.argsort(-values, kind="stable"), -1)
        for result in results:
            result.write(ordered.ravel())


@bindings.with_call("Extract")
def extract(call: Call, scores: Tensor, indices: Tensor, src: Tensor, repeats: int) -> None:
    if within(call, "repeatTime", repeats, 0, 255) and repeats:
        count = repeats * _GROUP
        results, source = (in_ub(scores.span(count)), in_ub(indices.span(count))), _records(src, count)
        if call.issue(Instruction(call.name, V, ELEMENTWISE), results, (source,)):
            if overlaps(results[0], source) and vector_unit(call.target).shares_mask:  # It is GatherMask, twice.
                report_overwritten(call)
            records = source.array.copy()
            results[0].write(_scores(records, scores.format.dtype))
            results[1].write(records >> 32)
        lose_mask(call)


def _merge(lists: list[Footprint], score: int, stop_early: bool) -> tuple[Array, list[int]]:
    """The order of the lists' records, and how many each list gave. A record cannot pass those before it in its own list."""
    keys = np.concatenate([np.minimum.accumulate(each.array[:, score]) for each in lists])
    order = np.argsort(-keys, kind="stable")
    ends = np.cumsum([each.shape[0] for each in lists])
    if stop_early and len(order):
        order = order[: np.flatnonzero(np.isin(order, ends - 1))[0] + 1]
    taken = np.bincount(np.searchsorted(ends, order, "right"), minlength=4).tolist()
    return order, taken


def _follow_records(lists: list[Footprint], score: int, stop_early: bool, unwritten: list[Array]) -> list[Array]:
    """The order is in doubt from where a record with an unwritten score comes to the head of its list."""
    order, _ = _merge(lists, score, stop_early)
    marks = np.concatenate(unwritten)[order]
    uncovers = np.concatenate(
        [np.append(np.logical_or.accumulate(each[:, score])[1:], False)[: len(each)] for each in unwritten]
    )
    doubtful = np.zeros(len(order), bool)
    doubtful[1:] = np.logical_or.accumulate(uncovers[order])[:-1]
    return [marks | doubtful[:, None] | any(each[:1, score].any() for each in unwritten)]


def merge_lists(
    call: Call, dst: Tensor, src: MergeLists, params: MergeInfo, fields: int, score: int, flow: str
) -> None:
    """A record is `fields` elements, of which the one at `score` orders it."""
    core, size = call.core, fields * dst.format.size
    if params.validBit not in _LISTS_OF_VALID_BITS:
        call.report("error", "param-range", f"validBit of {call.name} is {params.validBit}, not 3, 7 or 15")
        return
    lengths = np.frombuffer(params.elementLengths.read(8), np.uint16).tolist()[: _LISTS_OF_VALID_BITS[params.validBit]]
    for length in lengths:
        within(call, "a length", length, 0, 4095)
    total, stops = sum(lengths), params.ifExhaustedSuspension

    def records(tensor: Tensor, count: int, repeat: int) -> Footprint:
        alignment = BLOCK if tensor is dst and not repeat else size
        return in_ub(tensor.box((count, fields), skip=repeat * total * size, alignment=alignment))

    for repeat in range(min(params.repeatTimes, 1) if stops or len(lengths) < 4 else params.repeatTimes):
        tensors = src.src1, src.src2, src.src3, src.src4
        sources = [records(each, length, repeat) for each, length in zip(tensors, lengths, strict=False)]
        merged = None
        if stops and call.machine.computes and core.side == "vector":  # The data decide how much is written.
            merged = _merge(sources, score, True)
        result = records(dst, len(merged[0]) if merged else total, repeat)
        spread = partial(_follow_records, sources, score, bool(stops)) if flow == REDUCE else None
        if core.issue(Instruction(call.name, V, flow, spread=spread), (result,), sources):
            if any(overlaps(result, each) for each in sources) and sum(map(bool, lengths)) > 1:
                report_overwritten(call)
            order, taken = merged or _merge(sources, score, False)
            result.write(np.concatenate([each.array for each in sources])[order])
            results = core.registers(Results)
            results.merged, results.merge_stopped = (taken[0], taken[1], taken[2], taken[3]), bool(stops)


@bindings.with_call("MrgSort")
def merge_sort(call: Call, dst: Tensor, src: MergeLists, params: MergeInfo) -> None:
    _note_if_empty(call, params.repeatTimes)
    merge_lists(call, dst, src, params, _RECORD.itemsize // dst.format.size, 0, REDUCE)


@bindings.with_call("GetMrgSortResult")
def get_merged(call: Call, *pointers: Pointer) -> None:
    results = read_results(call)
    if not results.merge_stopped and call.core.side == "vector" and call.machine.computes:
        message = f"{call.name} is defined only after a merge whose ifExhaustedSuspension is true"
        call.report("warning", "param-range", message, hint="without it, the counts are the lengths of the lists")
    for pointer, count in zip(pointers, results.merged, strict=True):
        pointer.put(call.type_of("mrgSortList1"), count)
