"""Iterate, GetTensorC, IterateAll and the forms for batches."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.adv.matmul.batches import NO_LAYOUT, NORMAL, Layout, summed_groups
from ascendc_emu.library.adv.matmul.callbacks import leave_in_l0c
from ascendc_emu.library.adv.matmul.factors import Factor
from ascendc_emu.library.adv.matmul.matrices import ND_ALIGN, Matrix, aligned, c0_of, shifted
from ascendc_emu.library.adv.matmul.policies import LOWER, THREE_BY_THREE, UPPER
from ascendc_emu.library.adv.matmul.products import Product
from ascendc_emu.library.adv.matmul.rules import report_broken, report_output
from ascendc_emu.library.adv.matmul.shapes import Tile
from ascendc_emu.library.adv.matmul.state import State
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.instructions import COPY, MTE2, Instruction, V

_ADD = 1


class Iteration:
    def __init__(self, state: State) -> None:
        self.state = state
        self._tiles: Iterator[Tile] | None = None
        self.tile: Tile | None = None
        self._product: Product | None = None
        self._promised: deque[Tile] = deque()
        """What an asynchronous Iterate has yet to hand over."""
        self._cached: deque[Tensor] = deque()
        """Where the workspace holds those, or the results of IterateNBatch."""
        self._unanswered = False
        self._checked: set[tuple[object, ...]] = set()

    def _request(self, call: str, destination: Tensor | None = None) -> list[Tensor | None]:
        """The core that does the work also checks it."""
        state = self.state
        destinations = state.request(destination)
        if destinations:
            (a, b), shapes = state.operands, state.shapes
            case = call, shapes, shapes.m, shapes.n, shapes.k, a.transposed, b.transposed
            if case not in self._checked:
                self._checked.add(case)
                shapes.check(state.machine, a.source.format, b.source.format, b.declared.sparse)
                report_broken(state, call)
        return destinations

    def restart(self) -> None:
        self._tiles = None

    def _advance(self) -> Tile | None:
        state = self.state
        if self._tiles is None:
            self._tiles = state.shapes.tiles(state.config.isPartialOutput, bool(state.config.scheduleType))
        tile = next(self._tiles, None)
        self.tile = tile or self.tile
        return tile

    def _multiply(self, name: str, tile: Tile, partial: bool = False, earlier: Product | None = None) -> Product:
        state = self.state
        return state.multiply(name, tile, state.factor(0), state.factor(1), None if partial else state.bias, earlier)

    def _earlier(self, tile: Tile, call: str) -> Product:
        """What enPartialSum adds to."""
        if self._product is None or self._product.values.shape != (len(tile.rows), len(tile.columns)):
            message = f"{call} with enPartialSum adds to a tile of this shape that no {call} has computed"
            raise Fault(message, code="param-range", hint="pass false the first time")
        return self._product

    def _compute(self, tile: Tile, partial: bool) -> None:
        self.tile = tile
        if self._request("Iterate with enPartialSum" if partial else "Iterate") and not self.state.skips(tile):
            earlier = self._earlier(tile, "Iterate") if partial else None
            self._product = self._multiply("Iterate", tile, partial, earlier)

    def iterate(self, sync: bool, partial: bool) -> bool:
        state, starts = self.state, self._tiles is None
        tile = self._advance()
        if tile is None:
            return False
        if sync or not state.client or partial:
            self._promised.clear()
            self._cached.clear()
            self._compute(tile, partial)
        elif starts:
            self._promised, self._cached = deque(state.shapes.tiles(state.config.isPartialOutput)), deque()
            if state.workspace:
                self._fill_workspace(state.workspace)
        return True

    def _fill_workspace(self, workspace: Tensor) -> None:
        state, tiling = self.state, self.state.shapes.tiling
        self._await_answer()
        works = self._request("Iterate")
        for number, tile in enumerate(self._promised):
            place = shifted(workspace, number * tiling.baseM * tiling.baseN)
            matrix = state.c_matrix(place, len(tile.rows), len(tile.columns))
            place.count = matrix.pitch * (aligned(len(tile.columns)) if matrix.fractal_width else len(tile.rows))
            self._cached.append(place)
            if works and not state.skips(tile):
                state.deliver("Iterate", self._multiply("Iterate", tile), tile, [place], 0, True)
        state.link.reply()
        self._unanswered = True

    def iterate_into(self, tensor: Tensor, partial: bool) -> bool:
        tile = self._advance()
        if tile and self._request("Iterate"):
            leave_in_l0c(self.state.link.worker, "Iterate", self._multiply("Iterate", tile, partial), tensor, partial)
        return tile is not None

    def _await_answer(self) -> None:
        if self._unanswered:
            self._unanswered = False
            self.state.link.wait()

    def take_cached(self) -> Tensor:
        if not self._cached:
            hint = "call SetWorkspace and then the asynchronous Iterate, and take each result once"
            raise Fault("the Matmul workspace holds no further result", code="param-missing", hint=hint)
        self._await_answer()
        if self._promised:
            self.tile = self._promised.popleft()
        return self._cached.popleft()

    def copy_to_ub(self, c: Tensor, source: Tensor, count: int, sync: bool) -> None:
        self.state.copy(Instruction("GetTensorC", MTE2, COPY), c, source, count * c.format.size)
        if sync:
            self.state.machine.core.order(MTE2, V)

    def get_tile(self, c: Tensor, atomic: int, sequential: bool, sync: bool) -> None:
        state = self.state
        report_output(state, "GetTensorC", c, atomic, sequential)
        if sequential and state.config.scheduleType:
            raise Unsupported("enSequentialWrite of two tiles of OUTER_PRODUCT is not modelled", code="unsupported-api")
        if self._cached and c.kind == "UB":
            cached = self.take_cached()
            self.copy_to_ub(c, cached, cached.count, True)
            return
        if self._promised:
            if c.kind == "UB" and state.link.relays:
                message = "GetTensorC takes the result of an asynchronous Iterate, which had no workspace to put it in"
                raise Fault(message, code="param-missing", hint="call SetWorkspace before Iterate<false>")
            self._await_answer()
            if self._cached:
                self._cached.popleft()
            self._compute(self._promised.popleft(), False)
            sync = True
        if self.tile is None:
            raise Fault("GetTensorC comes before any Iterate", code="param-missing")
        destinations = state.link.request(c)
        if destinations and self._product and not state.skips(self.tile):
            state.deliver("GetTensorC", self._product, self.tile, destinations, atomic, sequential)
        state.finish(sync)

    def iterate_all(self, c: Tensor, atomic: int, sequential: bool, sync: bool, awaited: bool, fake: bool) -> None:
        state, tiling = self.state, self.state.shapes.tiling
        report_output(state, "IterateAll", c, atomic, sequential)
        destinations = state.link.request(c) if fake else self._request("IterateAll", c)
        # The vendor's MatmulImpl drops the argument, except with that policy.
        sequential = sequential and (state.client or state.policy == THREE_BY_THREE)
        callbacks = state.callbacks.copy_out or any(state.callbacks.copy_in)
        by_tile = (
            sequential or callbacks or state.policy in (UPPER, LOWER) or (c.kind == "UB" and len(destinations) > 1)
        )
        if destinations and not fake:
            for number, tile in enumerate(state.shapes.tiles() if by_tile else [state.shapes.whole]):
                if not state.skips(tile):
                    step = number * tiling.baseM * tiling.baseN * sequential
                    places = [each and shifted(each, step) for each in destinations]
                    state.deliver("IterateAll", self._multiply("IterateAll", tile), tile, places, atomic, sequential)
        self.restart()
        state.finish(sync, awaited)

    def _layouts(self) -> tuple[Layout, Layout, Layout]:
        state = self.state
        modes = state.operands[0].declared.layout, state.operands[1].declared.layout, state.c.layout
        if NO_LAYOUT in modes[:2]:
            raise Fault("a Matmul for batches needs a LayoutMode in the types of A and B", code="param-type")
        a, b, c = (Layout.of(state.shapes.tiling, name, mode) for name, mode in zip("ABC", modes, strict=True))
        return a, b, c

    def _counts(self) -> tuple[int, int]:
        a, b, _ = self._layouts()
        most = self.state.shapes.tiling.BatchNum
        counts = self.state.batch_counts or ((a.b, b.b) if a.mode == NORMAL else (most, most))
        if min(counts) < 1 or max(counts) % min(counts):
            message = f"of the {counts[0]} matrices of A and the {counts[1]} of B, one count must divide the other"
            raise Fault(message, code="param-range")
        return counts

    def _member(self, side: int, layout: Layout, start: int, number: int, stride: int) -> Factor:
        """One matrix of A or B, of a batch that begins at element `start`."""
        factor, shapes = self.state.factor(side, alone=True), self.state.shapes
        matrix, lines = factor.matrix, shapes.n if side else shapes.m
        rows, columns = (shapes.k, lines) if factor.across else (lines, shapes.k)
        size = matrix.pitch * (aligned(columns, matrix.fractal_width) if matrix.fractal_width else rows)
        tensor = shifted(matrix.tensor, start + number * (stride or (columns if layout.pitch else size)))
        return factor._replace(matrix=matrix._replace(tensor=tensor, pitch=layout.pitch or matrix.pitch))

    def _result(self, c: Tensor, layout: Layout, number: int, sequential: bool) -> Matrix:
        shapes = self.state.shapes
        own = self.state.c_matrix(c, shapes.m, shapes.n)
        if layout.pitch:
            return Matrix(shifted(c, number * own.pitch), own.pitch if sequential else layout.pitch)
        size = own.pitch * (aligned(shapes.n, own.fractal_width) if own.fractal_width else shapes.m)
        whole = (shapes.m, shapes.n) if sequential else (shapes.whole_m, shapes.c_width or shapes.whole_n)
        return self.state.c_matrix(shifted(c, number * size), *whole)

    def _c_layout(self, c: Tensor) -> Layout:
        layout = self._layouts()[2]
        return layout._replace(d=aligned(layout.d, c0_of(c.format))) if self.state.c.format == ND_ALIGN else layout

    def _batch(
        self,
        name: str,
        c: Tensor,
        loop: int,
        atomic: int,
        sequential: bool,
        strides: tuple[int, ...],
        partial: bool = False,
    ) -> None:
        state, (a, b, layout), counts = self.state, self._layouts(), self._counts()
        count, summed, tile = max(counts), summed_groups(a, b, layout), state.shapes.whole
        for number in range(count):
            left, right = (
                self._member(side, own, own.start(loop * n), own.partner(other, number, n, count), strides[side])
                for side, (own, other, n) in enumerate(((a, b, counts[0]), (b, a, counts[1])))
            )
            first = loop * (count // summed) * layout.d + number // summed * state.shapes.n * state.config.isBiasBatch
            bias = shifted(state.bias, first) if state.bias and not number % summed else None
            matrix = self._result(c, self._c_layout(c), number // summed, sequential)
            earlier = self._earlier(tile, name) if partial else None
            self._product = state.multiply(name, tile, left, right, None if partial else bias, earlier)
            state.put(name, self._product, matrix, 0, 0, _ADD if summed > 1 else atomic)

    def iterate_batch(
        self, c: Tensor, atomic: int, sequential: bool, sync: bool, awaited: bool, partial: bool, *strides: int
    ) -> None:
        self._refuse_in_batches(partial and max(self._counts()) > 1)
        report_output(self.state, "IterateBatch", c, atomic, sequential)
        if self._request("IterateBatch" + " with enPartialSum" * partial, c):
            self._batch("IterateBatch", c, 0, atomic, sequential, strides, partial)
        self.state.finish(sync, awaited)

    def _refuse_in_batches(self, partial: bool) -> None:
        callbacks = self.state.callbacks
        if partial or callbacks.copy_out or any(callbacks.copy_in):
            message = "callbacks are not modelled for batches, nor is enPartialSum of several products at once"
            raise Unsupported(message, code="unsupported-api")

    def iterate_batches(
        self, loops: int, atomic: int, sequential: bool, sync: bool, awaited: bool, partial: bool, *strides: int
    ) -> None:
        state, workspace = self.state, self.state.workspace
        self._refuse_in_batches(partial)
        if not state.config.isNBatch or workspace is None:
            raise Fault("IterateNBatch needs isNBatch in the MatmulConfig, and SetWorkspace", code="param-missing")
        self._await_answer()
        works, count = self._request("IterateNBatch"), max(self._counts()) // summed_groups(*self._layouts())
        self._cached = deque(shifted(workspace, self._c_layout(workspace).start(loop * count)) for loop in range(loops))
        for loop, place in enumerate(self._cached):
            place.count = count * state.shapes.m * state.shapes.n
            if works:
                self._batch("IterateNBatch", place, loop, atomic, sequential, strides)
        self._unanswered = not (sync or awaited)
        state.finish(sync, True)

    def get_batch(self, c: Tensor) -> None:
        """A local tensor gets the matrices as they lie in the workspace."""
        state, cached = self.state, self.take_cached()
        if c.position == "GM":
            c.assign(cached)
            return
        layout, shapes = self._c_layout(c), state.shapes
        width = cached.count // (shapes.m * shapes.n) * state.c_matrix(cached, shapes.m, shapes.n).pitch
        for row in range(shapes.m if layout.pitch else 1):
            count = width if layout.pitch else width * shapes.m
            self.copy_to_ub(shifted(c, row * layout.pitch), shifted(cached, row * layout.pitch), count, True)
