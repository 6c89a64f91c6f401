"""Region proposals. What is sorted counts as defined, since programs fill in only the fields that they need."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.forms import within
from ascendc_emu.library.basic.vector.lanes import in_ub
from ascendc_emu.library.basic.vector.sort import merge_lists
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.instructions import COPY, FILL, Instruction, V

bindings = Bindings()

_FIELDS, _SCORE, _LABEL = 8, 4, 5
_GROUP = 16


@bindings.with_call("ProposalConcat", "ProposalExtract")
def move_field(call: Call, dst: Tensor, src: Tensor, repeats: int, field: int) -> None:
    if not (within(call, "repeatTime", repeats, 0, 255) and within(call, "modeNumber", field, 0, _LABEL) and repeats):
        return
    order, count, size = 1 if call.name == "ProposalConcat" else -1, repeats * _GROUP, dst.format.size
    proposals, plain = (dst, src)[::order]
    fields = proposals.box((count,), (_FIELDS * size,), skip=field * size, alignment=size)
    result, source = (in_ub(fields), in_ub(plain.span(count)))[::order]
    if call.machine.core.issue(Instruction(call.name, V, COPY), (result,), (source,)):
        result.write(source.array)


@bindings.with_call("RpSort16")
def sort_groups(call: Call, dst: Tensor, src: Tensor, repeats: int) -> None:
    if within(call, "repeatTime", repeats, 0, 255) and repeats:
        result, source = (in_ub(each.box((repeats, _GROUP, _FIELDS))) for each in (dst, src))
        if call.machine.core.issue(Instruction(call.name, V, FILL), (result,), (source,)):
            order = np.argsort(-source.array[..., _SCORE], kind="stable")
            result.write(np.take_along_axis(source.array, order[..., None], 1))


@bindings.with_call("MrgSort4")
def merge_sort(call: Call, dst: Tensor, src: Any, params: Any) -> None:
    merge_lists(call, dst, src, params, _FIELDS, _SCORE, FILL)
