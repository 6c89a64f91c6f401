"""TopK, and the sort of plain values. Both are stable."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.adv import domains, sizes
from ascendc_emu.library.adv.operation import BY_ROW, Operation, Operations, matrix
from ascendc_emu.library.adv.scratch import DST, at_most, at_once
from ascendc_emu.library.adv.sizes import aligned
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.machine.instructions import REDUCE

bindings = Operations()

_MERGE_SORT = 1
"""In both SortType and TopKAlgo."""


def _order(values: Array, descending: bool, nan_first: bool) -> Array:
    """Of each row."""
    if values.dtype.kind in "iu":
        return np.argsort(~values if descending else values, kind="stable")
    keys = values.astype(np.float32)
    return np.lexsort((-keys if descending else keys, np.isnan(keys) != nan_first))


@bindings.operation("Sort")
def sort(
    op: Operation,
    dst: Tensor,
    src: Tensor,
    count: int,
    dst_index: Tensor | None = None,
    src_index: Tensor | None = None,
) -> None:
    config = op.arguments["config"]
    merging, index_size = config.type_ == _MERGE_SORT, dst_index.format.size if dst_index else 0
    op.require(not merging or count % 32 == 0, f"a multiple of 32 elements for MERGE_SORT; it has {count}")
    writes, reads = ([each.span(count) for each in pair if each] for pair in ((dst, dst_index), (src, src_index)))
    need = sizes.sort(count, src.format.size, index_size, merging, op.reuses_source, bool(src_index))
    if op.issue(REDUCE, writes, reads, at_most(need)):
        order = _order(reads[0].array, config.isDescend, nan_first=bool(config.isDescend))
        results = reads[0].array[order], reads[1].array[order] if src_index else order
        for footprint, values in zip(writes, results, strict=False):
            footprint.write(values)


@bindings.operation("TopK")
def top_k(
    op: Operation, dst: Tensor, dst_index: Tensor, src: Tensor, src_index: Tensor, finished: Tensor, k: int, tiling: Fields,
    info: Fields, largest: bool,
) -> None:  # fmt: skip
    """The padding of a row is sorted with it, unless the radix algorithm is asked for."""
    rows, pitch, config = info.outter, info.inner, op.arguments.get("config")
    small, indexed, finishes = (bool(op.arguments[name]) for name in ("topkMode", "isInitIndex", "isHasfinish"))
    op.require(0 < k <= info.n <= pitch, f"1 <= k <= n <= inner; they are {k}, {info.n} and {pitch}")
    op.require(
        pitch == 32 if small else pitch % 32 == 0, f"an inner of {'' if small else 'a multiple of '}32; it is {pitch}"
    )
    if op.unit.library_is_limited and src.format.name == "half" and not indexed:
        op.require(pitch <= 2048, f"an inner of at most 2048 on this target, whose indices are halves; it is {pitch}")
    largest = config.order == 1 if config and config.order else bool(largest)
    radix = bool(config and config.algo != _MERGE_SORT)
    width = info.n if radix else pitch
    writes = [matrix(each, rows, k, k if small else aligned(k, BLOCK // each.format.size)) for each in (dst, dst_index)]
    reads = [matrix(src, rows, width, pitch)]
    reads += [matrix(src_index, rows, width, pitch if small else 0)] if indexed else []
    reads += [matrix(finished, rows, 1)] if finishes else []
    need = sizes.top_k(rows, pitch, small, indexed, largest, op.in_registers)
    if op.in_registers:
        use = at_most(sizes.exactly(pitch * (src.format.size + 4)) if radix else need)
    else:  # It sorts records of 8 bytes there: all rows at once, or one at a time between two copies.
        use = at_once(need, (DST,) if small or rows == 1 else ())
        use = use._replace(certain=8 * rows * pitch) if small else use
    if op.issue(BY_ROW, writes, reads, use):
        if op.unit.library_is_limited and src.format.name == "half" and indexed:
            domains.expect(op.call, domains.within(2048), reads[1])
        order = _order(reads[0].array, largest, nan_first=True)[:, :k]
        indices = np.take_along_axis(reads[1].array, order, 1) if indexed else order
        writes[0].write(np.take_along_axis(reads[0].array, order, 1))
        writes[1].write(np.where(reads[-1].array, info.n, indices) if finishes else indices)
