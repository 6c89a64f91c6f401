"""Turns a unit into that of other tokens, where the two differ only in functions at namespace scope.

The builds of an operator's kernel mostly differ just in its entry point, which names the dtypes and the tiling key. The
functions that differ, and those that name them, are declared afresh. All else stays analysed, with its instances.
"""

from __future__ import annotations

from ascendc_emu.frontend import parser
from ascendc_emu.frontend.skimming import skim
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.passes import declarations, lookup
from ascendc_emu.passes.entities import Passage
from ascendc_emu.passes.unit import Unit

Span = tuple[int, int]


def revise(unit: Unit, stream: Stream) -> bool:
    """If it gives False, the unit is as it was."""
    aligned = _aligned(unit.passages, stream) if stream.packings == unit.packings else None
    if aligned is None or not _spread(unit, changed := aligned[1]):
        return False
    unit.functions = [each for each in unit.functions if each.name not in changed]
    for passage in [each for each in unit.passages if each.function in changed]:
        assert passage.point is not None
        namespace = passage.point.namespace
        for table in (namespace.names, namespace.order, unit.lookups, unit.functions_by_name):
            table.pop(passage.function, None)
    for at, (start, stop) in enumerate(aligned[0]):
        if (old := unit.passages[at]).function in changed:
            part = Stream(stream.tokens[start:stop])  # The whole one need not stay alive.
            unit.passages[at] = Passage(part, 0, part.end, old.point, old.function)
            _declare(unit.passages[at], unit)
    return True


def _aligned(passages: list[Passage], stream: Stream) -> tuple[list[Span], set[str]] | None:
    """Where each passage stands in the stream, and the functions that read differently there."""
    spans, changed, stop = [], set(), 0
    for passage in passages:
        start, stop = stop, stop + len(passage.texts)
        if stream.texts[start:stop] != passage.texts:
            names, stop, is_function = skim(stream, min(start, stream.end))
            if not is_function or names != [passage.function]:
                return None
            changed.add(passage.function)
        spans.append((start, stop))
    return (spans, changed) if stop == stream.end else None


def _spread(unit: Unit, changed: set[str]) -> bool:
    """Add the functions that name these. False if anything else may, or if one may be called without being named."""
    while more := {each.function for each in unit.passages if not changed.isdisjoint(each.words)} - changed:
        changed |= more
    return all(name.isidentifier() and name not in unit.headers.names["std"] for name in changed)


def _declare(passage: Passage, unit: Unit) -> None:
    point = passage.point
    assert point is not None
    with unit.recovering():
        for node in parser.parse_each("declaration", parser.whole(passage.stream), lookup.Oracle(point)):
            declarations.declare(node, point)
