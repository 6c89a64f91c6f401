"""Region proposals. What is sorted counts as defined, since programs fill in only the fields that they need."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import MergeInfo, MergeLists
from ascendc_emu.library.basic.vector.forms import within
from ascendc_emu.library.basic.vector.lanes import in_ub
from ascendc_emu.library.basic.vector.sort import merge_lists
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import COPY, FILL, Instruction, V

bindings = Bindings()

_FIELDS = 8
_Y1, _SCORE, _LABEL = 1, 4, 5
_GROUP = 16


@bindings.with_call("ProposalConcat", "ProposalExtract")
def move_field(call: Call, dst: Tensor, src: Tensor, repeats: int, field: int) -> None:
    if not (within(call, "repeatTime", repeats, 0, 255) and within(call, "modeNumber", field, 0, _LABEL) and repeats):
        return
    order, count, size = 1 if call.name == "ProposalConcat" else -1, repeats * _GROUP, dst.format.size
    proposals, plain = (dst, src)[::order]
    fields = proposals.box((count,), (_FIELDS * size,), skip=field * size, alignment=size)
    result, source = (in_ub(fields), in_ub(plain.span(count)))[::order]
    if call.issue(Instruction(call.name, V, COPY), (result,), (source,)):
        result.write(source.array)


def _sort(call: Call, dst: Tensor, src: Tensor, groups: int, length: int, indices: Footprint | None = None) -> None:
    result, source = (in_ub(each.box((groups, length, _FIELDS))) for each in (dst, src))
    if call.issue(Instruction(call.name, V, FILL), (result,), (source, indices) if indices else (source,)):
        proposals = source.array.copy()
        if indices:
            proposals[..., _index_fields(dst)] = indices.array.view(proposals.dtype).reshape(groups, length, -1)
        order = np.argsort(-proposals[..., _SCORE], kind="stable")
        result.write(np.take_along_axis(proposals, order[..., None], 1))


def _index_fields(tensor: Tensor) -> list[int]:
    """An index has 32 bits, so among halves it takes y1 too."""
    return [_Y1, _LABEL] if tensor.format.size == 2 else [_LABEL]


@bindings.with_call("RpSort16")
def sort_groups(call: Call, dst: Tensor, src: Tensor, repeats: int) -> None:
    if within(call, "repeatTime", repeats, 0, 255) and repeats:
        _sort(call, dst, src, repeats, _GROUP)


@bindings.with_call("Sort")
def sort_with_indices(call: Call, dst: Tensor, src: Tensor, indices: Tensor, _: Tensor, repeats: int) -> None:
    if within(call, "repeatTime", repeats, 0, 255) and repeats:
        groups, length = (1, repeats * _GROUP) if call.arguments["isFullSort"] else (repeats, _GROUP)
        _sort(call, dst, src, groups, length, in_ub(indices.span(groups * length)) if indices.count else None)


@bindings.with_call("Extract")
def extract(call: Call, scores: Tensor, indices: Tensor, src: Tensor, repeats: int) -> None:
    if within(call, "repeatTime", repeats, 0, 255) and repeats:
        count = repeats * _GROUP
        results = [in_ub(each.span(count)) for each in ((scores, indices) if indices.count else (scores,))]
        source = in_ub(src.box((count, _FIELDS)))
        if call.issue(Instruction(call.name, V, FILL), results, (source,)):
            proposals = source.array.copy()
            columns = proposals[:, _SCORE], proposals.take(_index_fields(src), 1).view(np.uint32).ravel()
            for result, values in zip(results, columns, strict=False):
                result.write(values)


@bindings.with_call("MrgSort4")
def merge_sort(call: Call, dst: Tensor, src: MergeLists, params: MergeInfo) -> None:
    within(call, "repeatTimes", params.repeatTimes, 1, 255)
    merge_lists(call, dst, src, params, _FIELDS, _SCORE, FILL)
