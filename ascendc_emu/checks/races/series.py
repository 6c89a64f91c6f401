"""Accesses to GM that move by a fixed step, as those of a statement in a loop mostly do, and an index of them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator

from ascendc_emu.checks.clocks import Snapshot
from ascendc_emu.checks.races.verdicts import Access
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import S


class Series:
    """`count` accesses like `first`, each `step` bytes and `epoch_step` epochs after the one before."""

    __slots__ = (
        "access", "writes", "first", "count", "step", "epoch_step", "last_start", "last_epoch", "released", "place",
        "_move", "low", "high",
    )  # fmt: skip

    def __init__(self, access: Access, writes: bool, first: Footprint) -> None:
        self.access, self.writes, self.first = access, writes, first
        self.count, self.step, self.epoch_step = 1, 0, 0
        self.last_start, self.last_epoch = first.start, access[3]
        self.low, self.high = first.start, first.stop
        """The bounds of all."""
        self._move: tuple[object, ...] = ()
        """What each access after the first has in common with the second."""
        self.released: Snapshot | None = None
        """The clocks that a poll acquires from the last access."""
        self.place: tuple[_Scale, tuple[int, int], Hashable] | None = None
        """Where it was put in an Index, even if it has been replaced there since."""

    def extend(self, access: Access, footprint: Footprint) -> bool:
        _, instruction, _, epoch = access
        start = footprint.start
        move = (
            start - self.last_start,
            epoch - self.last_epoch,
            instruction,
            footprint.shape,
            footprint.strides,
            footprint.dtype,
        )
        if footprint.offsets is not None:
            return False
        if move == self._move:
            self.count += 1
        elif self.count > 1 or not self._is_like_first(*move[2:]):
            return False
        elif move[0]:
            if instruction.atomic and instruction.pipe == S:  # Each must keep what it has released.
                return False
            self.count, self.step, self.epoch_step, self._move = 2, move[0], move[1], move
        else:
            self.access = access
        self.last_start, self.last_epoch = start, epoch
        if start < self.low:
            self.low = start
        else:
            self.high = footprint.stop
        return True

    def _is_like_first(self, *form: object) -> bool:
        first = self.first
        return first.offsets is None and form == (self.access[1], first.shape, first.strides, first.dtype)

    def footprints(self) -> Iterator[Footprint]:
        return (self.first.moved(index * self.step) if index else self.first for index in range(self.count))

    def apart(self) -> list[Series]:
        """A series for each access."""
        core, instruction, site, epoch = self.access
        parts = [
            Series((core, instruction, site, epoch + index * self.epoch_step), self.writes, footprint)
            for index, footprint in enumerate(self.footprints())
        ]
        parts[-1].released = self.released
        return parts

    def identity(self) -> Hashable:
        """A later series with the same one makes this one redundant."""
        (core, instruction, _, _), first = self.access, self.first
        layout = first.strides if first.offsets is None else hash(first.offsets.tobytes())
        return core, instruction, first.start, first.stop, first.shape, layout, self.count, self.step

    def is_no_earlier_than(self, other: Series) -> bool:
        return self.access[3] >= other.access[3] and self.last_epoch >= other.last_epoch

    def latest_overlap(self, footprint: Footprint, known: int) -> tuple[int, tuple[int, int]] | None:
        """Of the accesses after epoch `known`, the epoch of the last that shares bytes, and those bytes."""
        first, step, epoch = self.first, self.step, self.access[3]
        low, high = (known - epoch) // self.epoch_step + 1 if known >= epoch else 0, self.count - 1
        least, most = footprint.start - first.stop + 1, footprint.stop - first.start - 1
        if step:
            nearest, farthest = (least, most) if step > 0 else (most, least)
            low, high = max(low, -(-nearest // step)), min(high, farthest // step)
        elif not least <= 0 <= most:
            return None
        if low > high:
            return None
        (length, pitch), (other_length, other_pitch) = first.pattern(), footprint.pattern()
        pitch = math.gcd(pitch, other_pitch)
        for index in range(high, low - 1, -1):
            if pitch and length <= (footprint.start - first.start - index * step) % pitch <= pitch - other_length:
                continue
            if shared := footprint.overlap(first, index * step):
                return epoch + index * self.epoch_step, shared
        return None


_MOST_ASKED = 256
_Scale = tuple[int, int, int]
"""The bit length of a hull's size; the pitch at which the runs of bytes in it recur, or 0; the bit length of a run's."""


class Index:
    """Series of one scale are filed by where their hull starts, and by where within the pitch their runs start.

    The second tells apart the blocks that take tiles in turn, or a band of columns each, whose hulls are all alike.
    """

    def __init__(self) -> None:
        self._scales: dict[_Scale, dict[tuple[int, int], dict[Hashable, Series]]] = {}
        self._near: dict[Hashable, list[dict[Hashable, Series]]] = {}
        """The cells near each box that was asked about since the last new cell. A workspace is asked the same often."""

    @property
    def is_used(self) -> bool:
        return bool(self._scales)

    def add(self, series: Series) -> None:
        first, (length, pitch) = series.first, series.first.pattern()
        start, size = min(first.start, series.last_start), first.stop - first.start
        if abs(series.step) > length:
            pitch = math.gcd(pitch, series.step)
        else:
            length += abs(series.last_start - first.start)
        bits, run_bits = (size + abs(series.last_start - first.start)).bit_length(), length.bit_length()
        scale = (bits, pitch, run_bits) if pitch >> run_bits > 2 else (bits, 0, 0)
        cell, key = (start >> bits, scale[1] and start % pitch >> run_bits), series.identity()
        cells = self._scales.setdefault(scale, {})
        if cell not in cells:
            cells[cell] = {}
            self._near.clear()
        filed = cells[cell]
        if key in filed and not series.is_no_earlier_than(filed[key]):
            key = key, series.access[3], series.last_epoch
        filed[key], series.place = series, (scale, cell, key)

    def remove(self, series: Series) -> None:
        assert series.place
        scale, cell, key = series.place
        filed = self._scales[scale][cell]
        if filed.get(key) is series:
            del filed[key]

    def all(self) -> list[Series]:
        return [series for cells in self._scales.values() for filed in cells.values() for series in filed.values()]

    def near(self, footprint: Footprint) -> list[Series]:
        """At least those that share a byte with it."""
        box = footprint.start, footprint.stop, footprint.pattern()
        cells = self._near.get(box)
        if cells is None:
            if len(self._near) > _MOST_ASKED:
                self._near.clear()
            cells = self._near[box] = self._cells_near(footprint)
        return [series for filed in cells for series in filed.values()]

    def _cells_near(self, footprint: Footprint) -> list[dict[Hashable, Series]]:
        found: list[dict[Hashable, Series]] = []
        start, stop = footprint.start, footprint.stop
        for (bits, pitch, run_bits), cells in self._scales.items():
            hulls = range((start >> bits) - 1, (stop >> bits) + 1)
            runs = _runs_near(footprint, pitch, run_bits) if pitch else (0,)
            near: Iterable[tuple[int, int]]
            if runs is not None and len(hulls) * len(runs) < len(cells):
                near = [(hull, run) for hull in hulls for run in runs if (hull, run) in cells]
            else:
                near = [cell for cell in cells if cell[0] in hulls and (runs is None or cell[1] in runs)]
            found += [cells[cell] for cell in near]
        return found


def _runs_near(footprint: Footprint, pitch: int, run_bits: int) -> tuple[int, ...] | None:
    """The places within a pitch where a run that reaches the footprint may start. None stands for all."""
    length, own_pitch = footprint.pattern()
    reach = (footprint.stop - footprint.start if own_pitch % pitch else length) + (1 << run_bits)
    if reach + (1 << run_bits) >= pitch or reach >> run_bits > 64:
        return None
    low = (footprint.start - (1 << run_bits)) % pitch
    wrapped = range((low + reach - pitch >> run_bits) + 1)
    return *range(low >> run_bits, (min(low + reach, pitch) >> run_bits) + 1), *wrapped
