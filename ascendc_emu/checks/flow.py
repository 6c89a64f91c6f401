"""How the marks of unwritten bytes pass through an instruction. Where that is not known exactly, it errs towards WRITTEN."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import COPY, ELEMENTWISE, FILL, Instruction
from ascendc_emu.machine.unwritten import BY_BIT, BY_GROUP, WRITTEN

_ABSORBING = {"And": 0, "Or": 0xFF}
_FEW = 2
"""A reduction to this many elements surely depends on all that it reads."""


def depends_on_data(instruction: Instruction) -> bool:
    """Whether more than the marks of its reads may decide those of its writes."""
    return instruction.spread is not None or (instruction.basic_name or instruction.name) in _ABSORBING


def marks_written(
    instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint], sources: list[Array | None]
) -> list[Array | int]:
    """Those for each write, from those of each read, which are None where all are WRITTEN."""
    unwritten = [marks for marks in sources if marks is not None]
    if instruction.spread:
        masks = [
            np.zeros(footprint.shape, bool) if marks is None else _of_elements(marks) != WRITTEN
            for footprint, marks in zip(reads, sources, strict=True)
        ]
        least = np.uint8(min(marks.min() for marks in unwritten))
        return [np.where(mask, least, np.uint8(WRITTEN))[..., None] for mask in instruction.spread(masks)]
    if instruction.flow == FILL:
        return [WRITTEN for _ in writes]
    if instruction.flow == COPY:
        paired = [*sources, *(None for _ in writes)]
        return [WRITTEN if marks is None else _copied(marks, each) for each, marks in zip(writes, paired, strict=False)]
    merge = _MERGES.get(instruction.flow, _reduced)
    results: list[Array | int] = []
    for target in writes:
        result: Any = WRITTEN
        for marks in unwritten:
            result = np.minimum(result, merge(marks, target), dtype=np.uint8, casting="unsafe")
        results.append(result)
    name = instruction.basic_name or instruction.name
    return [_absorbed(results[0], _ABSORBING[name], reads, sources)] if name in _ABSORBING else results


def _absorbed(marks: Array | int, byte: int, reads: Sequence[Footprint], sources: list[Array | None]) -> Array | int:
    """A written byte of all zeros decides an And by itself, and one of all ones an Or."""
    if not isinstance(marks, np.ndarray) or any(each.shape != marks.shape[:-1] for each in reads):
        return marks
    for footprint, own in zip(reads, sources, strict=True):
        if footprint.fits:
            decides = footprint.gather(np.frombuffer(footprint.memory.data, np.uint8)) == byte
            marks = np.where(decides if own is None else decides & (own == WRITTEN), np.uint8(WRITTEN), marks)
    return marks


def _of_elements(marks: Array) -> Array:
    """NumPy reduces a short last axis slowly."""
    least = marks[..., 0]
    for byte in range(1, marks.shape[-1]):
        least = np.minimum(least, marks[..., byte])
    return least


def _copied(marks: Array, target: Footprint) -> Array | int:
    if marks.size == target.byte_count:
        return marks.reshape(*target.shape, -1)
    return _by_element(marks, target)


def _by_element(marks: Array, target: Footprint) -> Array | int:
    if marks.size * target.dtype.itemsize == target.byte_count * marks.shape[-1]:
        return _of_elements(marks).reshape(*target.shape, 1)
    return int(marks.max())


def _reduced(marks: Array, target: Footprint) -> Array | int:
    return int(marks.min() if target.byte_count <= _FEW * target.dtype.itemsize else marks.max())


def _by_group(marks: Array, target: Footprint) -> Array | int:
    count, elements = target.byte_count // target.dtype.itemsize, _of_elements(marks)
    if count <= _FEW or elements.size % count:
        return _reduced(marks, target)
    groups: Array = elements.reshape(count, -1).min(axis=1)
    return groups.reshape(*target.shape, 1)


def _by_bit(marks: Array, target: Footprint) -> Array | int:
    """As with any word, a byte counts as written if a part of it is."""
    elements = _of_elements(marks)
    if elements.size != 8 * target.byte_count:
        return int(marks.max())
    bytes_: Array = elements.reshape(-1, 8).max(axis=1)
    return bytes_.reshape(*target.shape, -1)


_MERGES = {ELEMENTWISE: _by_element, BY_GROUP: _by_group, BY_BIT: _by_bit}
