"""The shapes of a Matmul object, and the order of its tiles ("TCubeTiling结构体", "Iterate")."""

from __future__ import annotations

from collections.abc import Iterator
from types import SimpleNamespace
from typing import NamedTuple

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.adv.matmul.matrices import aligned
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.formats import Format

ORDER_M, ORDER_N, UNDEFINED_ORDER = range(3)
_FIELDS = (
    *("M", "N", "Ka", "Kb", "singleCoreM", "singleCoreN", "singleCoreK", "baseM", "baseN", "baseK"),
    *("stepM", "stepN", "stepKa", "stepKb", "depthA1", "depthB1", "dbL0A", "dbL0B", "dbL0C"),
    *("isBias", "iterateOrder", "BatchNum"),
    *(f"{matrix}LayoutInfo{axis}" for matrix in "AB" for axis in "BSNGD"),
    *(f"CLayoutInfo{axis}" for axis in ("B", "S1", "N", "G", "S2")),
)


class Tile(NamedTuple):
    rows: range
    columns: range
    depth: range


def cut(extent: int, size: int) -> list[range]:
    return [range(start, min(start + size, extent)) for start in range(0, extent, size)]


class Shapes:
    def __init__(self, tiling: object, constants: object, order: int) -> None:
        """`order` is the configuration's, which comes before the tiling's."""
        fixed = {name: getattr(constants, name) for name in _FIELDS}
        self.tiling = t = SimpleNamespace(
            **{name: getattr(tiling, name) if it == -1 else it for name, it in fixed.items()}
        )
        self.m, self.n, self.k = t.singleCoreM, t.singleCoreN, t.singleCoreK
        self.whole_m, self.whole_n, self.whole_ka, self.whole_kb = t.M, t.N, t.Ka, t.Kb
        self.c_width = 0
        """The columns of the whole C, where they are not B's."""
        self.order = t.iterateOrder if order == UNDEFINED_ORDER else order

    @property
    def whole(self) -> Tile:
        return Tile(range(self.m), range(self.n), range(self.k))

    def check(self, machine: Machine, a: Format, b: Format, sparse: bool) -> None:
        t = self.tiling
        if min(t.baseM, t.baseN, t.baseK, self.m, self.n, self.k) <= 0:
            raise Fault(
                f"Matmul is to multiply {self.m} x {self.k} by {self.k} x {self.n} in tiles of baseM = {t.baseM}, "
                f"baseN = {t.baseN} and baseK = {t.baseK}, but each size must be positive",
                code="param-range",
                hint="test what GetTiling returns, and let cores from usedCoreNum on return early",
            )
        m, n, k = (aligned(min(*pair)) for pair in ((t.baseM, self.m), (t.baseN, self.n), (t.baseK, self.k)))
        k = min(k, t.baseK)
        for kind, size in (("L0A", m * k * a.bits // 8), ("L0B", n * k * b.bits // 8 >> sparse), ("L0C", m * n * 4)):
            if size > machine.target.memory_sizes[kind]:
                message = f"a Matmul tile of {m} x {n} x {k} takes {size} bytes of {kind}, which has {machine.target.memory_sizes[kind]}"
                raise Fault(message, code="bounds-capacity", hint="make baseM, baseN or baseK smaller")

    def tiles(self, partial: bool = False, paired: bool = False) -> Iterator[Tile]:
        """ORDER_M goes down C, in bands that are stepN tiles wide. ORDER_N goes across, in bands stepM tiles high.

        With `paired`, two neighbours in a band are one tile.
        """
        t, down = self.tiling, self.order == ORDER_M
        rows, columns = cut(self.m, t.baseM), cut(self.n, t.baseN)
        along, banded, step = (rows, columns, max(t.stepN, 1)) if down else (columns, rows, max(t.stepM, 1))
        depths = cut(self.k, t.baseK if partial else self.k)
        for band in range(0, len(banded), step):
            parts = banded[band : band + step]
            if paired:
                parts = [range(each.start, parts[min(at + 1, len(parts) - 1)].stop) for at, each in enumerate(parts)][
                    ::2
                ]
            for first in along:
                for second in parts:
                    for depth in depths:
                        yield Tile(first, second, depth) if down else Tile(second, first, depth)
