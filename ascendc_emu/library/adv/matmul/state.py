"""The settings of a Matmul object, and the steps that all of its ways to iterate are made of."""

from __future__ import annotations

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.adv.matmul.callbacks import Callbacks
from ascendc_emu.library.adv.matmul.factors import Factor, Panel, Widening
from ascendc_emu.library.adv.matmul.link import Link, reaches_ub
from ascendc_emu.library.adv.matmul.loading import loading_of
from ascendc_emu.library.adv.matmul.matrices import (
    COLUMN_MAJOR,
    ND_ALIGN,
    NZ,
    SIDE,
    Matrix,
    aligned,
    c0_of,
    scratch,
    shifted,
)
from ascendc_emu.library.adv.matmul.operands import Extent, Operand
from ascendc_emu.library.adv.matmul.policies import CUSTOM, LOWER, SPLIT_N, UPPER
from ascendc_emu.library.adv.matmul.products import Multiplier, Product, atomic_mode, store
from ascendc_emu.library.adv.matmul.shapes import Shapes, Tile
from ascendc_emu.library.adv.matmul.structs import Config, Declared
from ascendc_emu.library.basic.cube.fractals import BYTE, groups
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import COPY, MTE2, MTE3, REDUCE, Instruction, V

_LONGEST_ROW = 65535
_UNSET_HINT = "pass it to REGIST_MATMUL_OBJ with its tiling, or call Init"


class _Turn:
    holder: State | None = None
    """The object of a core that has multiplied, and has had no End since."""


class State:
    def __init__(
        self, machine: Machine, multiplier: Multiplier, config: Config, types: list[Declared], policy: int, client: bool
    ) -> None:
        """`types` are the MatmulOperands of A, B and C."""
        self.machine, self._multiplier = machine, multiplier
        self.config, self.policy, self.client = config, policy, client
        self.operands, self.c = (Operand("A", types[0]), Operand("B", types[1])), types[2]
        self.together = bool(types[0].shared and types[1].shared)
        self.callbacks = Callbacks()
        self.known_link: Link | None = None
        self.known_shapes: Shapes | None = None
        self.bias: Tensor | None = None
        self.words: Tensor | int | None = None
        self.workspace: Tensor | None = None
        self.hf32: int | None = None
        self.batch_counts: tuple[int, int] | None = None
        self.widenings: dict[bool, tuple[Tensor | float, Tensor | float]] = {}
        """The offset and scale that turn a B of int8_t into half, by whether each column has its own."""
        self.pending: set[str] = set()
        """The setters that have been called since the last product."""

    @property
    def link(self) -> Link:
        if self.known_link is None:
            core = self.machine.core
            if self.client and core.side == "vector" and self.machine.target.split_cores:
                raise Fault("this Matmul object has not been registered", code="param-missing", hint=_UNSET_HINT)
            self.known_link = Link(core)
        return self.known_link

    @property
    def shapes(self) -> Shapes:
        if self.known_shapes is None:
            raise Fault("this Matmul object has no tiling", code="param-missing", hint=_UNSET_HINT)
        return self.known_shapes

    def received(self, name: str, tensor: Tensor) -> Tensor:
        """A tensor in the UB is sent on at once where the cube core can only get it through GM."""
        return self._sent(name, tensor) if tensor.kind == "UB" and self.link.relays else tensor.copy()

    def _sent(self, name: str, tensor: Tensor) -> Tensor:
        core, size = self.machine.core, min(tensor.count * tensor.format.bits // 8, tensor.buffer.stop - tensor.offset)
        sent = scratch(core, tensor.position, tensor.format, tensor.count)
        sent.buffer.name = "the copy of the tensor in the UB"
        core.order(V, MTE3)
        self.copy(Instruction(name, MTE3, COPY), sent, tensor, size)
        return sent

    def copy(self, instruction: Instruction, dst: Tensor, src: Tensor, size: int) -> None:
        target, source = dst.box((size,), None, BYTE), src.box((size,), None, BYTE)
        if self.machine.core.issue(instruction, (target,), (source,)):
            target.write(source.array)

    def _local_inputs(self) -> list[Tensor]:
        given = [self.bias, self.words, *(each for it in self.operands for each in (it.tensor, it.scales))]
        return [each for each in given if isinstance(each, Tensor) and each.kind != "GM"]

    def _refuse_what_is_not_modelled(self) -> None:
        """Only when it is to multiply, as operators hold objects that a launch never uses."""
        if self.policy == CUSTOM:
            raise Unsupported("a MatmulPolicy of the program's own is not modelled", code="unsupported-api")
        for option in ("intraBlockPartSum", "decompMode"):
            if getattr(self.config, option):
                raise Unsupported(f"{option} in MatmulConfig is not modelled", code="unsupported-api")

    def request(self, destination: Tensor | None = None) -> list[Tensor | None]:
        self._refuse_what_is_not_modelled()
        self.pending.clear()
        turn = self.machine.core.registers(_Turn)
        if turn.holder not in (None, self):
            message = "a Matmul object multiplies before End has been called on the one that did last"
            self.machine.report("note", "param-missing", message, hint="call End when changing objects")
        turn.holder = self
        for tensor in self._local_inputs():
            self.link.follow(tensor)
        return self.link.request(destination)

    def end(self) -> None:
        turn = self.machine.core.registers(_Turn)
        if turn.holder is self:
            turn.holder = None

    def _widening(self) -> Widening:
        """The configuration, and not the call, says whether the scalars or the vectors are used."""
        by_column = not self.config.isPerTensor
        if by_column not in self.widenings:
            call = "SetAntiQuantVector" if by_column else "SetAntiQuantScalar"
            hint = "isPerTensor in the MatmulConfig chooses between the scalars and the vectors"
            raise Fault(f"Matmul of half by int8_t runs before {call} has been called", code="param-missing", hint=hint)
        offset, scale = self.widenings[by_column]
        return Widening(self._by_column(offset if self.config.hasAntiQuantOffset else 0), self._by_column(scale))

    def _by_column(self, given: Tensor | float) -> Array:
        if not isinstance(given, Tensor):
            return np.full((self.shapes.n, 1), given, np.float16)
        source = given.box((self.shapes.n, 1))
        self.machine.core.issue(Instruction("SetAntiQuantVector", V, REDUCE, in_order=True), (), (source,))
        return source.array.copy()

    def factor(self, side: int, alone: bool = False) -> Factor:
        """With `alone`, it is not part of a larger matrix, whatever the original shape is."""
        operand, shapes, target = self.operands[side], self.shapes, self.machine.target
        own = Extent(shapes.n if side else shapes.m, shapes.k)
        whole = Extent(shapes.whole_n, shapes.whole_kb) if side else Extent(shapes.whole_m, shapes.whole_ka)
        position = operand.source.position
        if position.startswith("VEC"):
            alone = alone or reaches_ub(target)
        elif operand.source.kind == "L1":
            alone = alone or not (self.config.doMultiDataLoad and reaches_ub(target))
        factor = operand.factor(own if alone else whole, own, position.startswith("VEC"))
        if side and (self.operands[0].source.format.name, operand.source.format.name) == ("half", "int8_t"):
            factor = factor._replace(widening=self._widening())
        matrix = factor.matrix
        if matrix.pitch > _LONGEST_ROW and not (
            matrix.fractal_width or self.config.intrinsicsCheck or reaches_ub(target)
        ):
            message = f"the rows of Matmul's {operand.name} are {matrix.pitch} elements apart, more than {_LONGEST_ROW}"
            self.machine.report("error", "param-range", message, hint="set intrinsicsCheck in the MatmulConfig")
        base = shapes.tiling.baseN if side else shapes.tiling.baseM
        return self.callbacks.fetching(self.link.worker, side, factor, base, shapes.tiling.baseK)

    def multiply(
        self, name: str, tile: Tile, a: Factor, b: Factor, bias: Tensor | None, earlier: Product | None = None
    ) -> Product:
        start = tile.columns.start
        bias = shifted(bias, start) if bias and not tile.depth.start else None
        words = shifted(self.words, start) if isinstance(self.words, Tensor) else self.words
        panels = Panel(a, tile.rows, tile.depth), Panel(b, tile.columns, tile.depth)
        in_steps = bool(self.config.doMultiDataLoad or self.config.doSpecialMDL)
        loading = loading_of(self.shapes, 0, a, in_steps), loading_of(self.shapes, 1, b, in_steps)
        product = self._multiplier.multiply(self.link, name, *panels, bias, words, self.hf32, loading, earlier)
        for tensor in self._local_inputs():
            self.link.release(tensor)
        return product

    def skips(self, tile: Tile) -> bool:
        """Whether a triangular policy leaves it out."""
        row, column = tile.rows.start // self.shapes.tiling.baseM, tile.columns.start // self.shapes.tiling.baseN
        return (self.policy == UPPER and row > column) or (self.policy == LOWER and row < column)

    def c_matrix(self, tensor: Tensor, rows: int, columns: int) -> Matrix:
        """C as a matrix of this size."""
        c0 = c0_of(tensor.format)
        if self.c.format == NZ:
            width = c0 if self.config.isEnableChannelSplit else max(c0, SIDE)
            return Matrix(tensor, aligned(rows), width)
        if self.c.format == COLUMN_MAJOR:
            return Matrix(tensor, rows)
        pads = self.c.format == ND_ALIGN or (tensor.kind == "UB" and not self.link.relays)
        return Matrix(tensor, aligned(columns, c0) if pads else columns)

    def _shares(self, product: Product, count: int) -> list[Product]:
        """Two vector cores that ask together get half of the rows each, or with SPLIT_N half of the columns."""
        rows, columns = (range(each) for each in product.values.shape)
        if count == 1:
            return [product]
        if self.policy == SPLIT_N:
            half = groups(len(columns), 2)
            return [product.part(rows, columns[:half]), product.part(rows, columns[half:])]
        half = groups(len(rows), 2)
        return [product.part(rows[:half], columns), product.part(rows[half:], columns)]

    def deliver(
        self, name: str, product: Product, tile: Tile, destinations: list[Tensor | None], atomic: int, sequential: bool
    ) -> None:
        """Store a tile at its place in C, or if `sequential` as a matrix of its own."""
        shapes, tensors = self.shapes, [each for each in destinations if each]
        tensors = tensors if tensors[0].kind == "UB" else tensors[:1]
        down, across = (1, len(tensors)) if self.policy == SPLIT_N else (len(tensors), 1)
        for tensor, share in zip(tensors, self._shares(product, len(tensors)), strict=True):
            rows, columns = share.values.shape
            whole = groups(shapes.whole_m, down), groups(shapes.c_width or shapes.whole_n, across)
            matrix = self.c_matrix(tensor, *((rows, columns) if sequential else whole))
            row, column = (0, 0) if sequential else (tile.rows.start // down, tile.columns.start // across)
            if self.callbacks.copy_out:
                at = Tile(range(row, row + rows), range(column, column + columns), tile.depth)
                with atomic_mode(self.link.worker, atomic, tensor.format):
                    self.callbacks.deliver(self.link.worker, name, share, tile, matrix, at, shapes.tiling)
            elif rows and columns:
                self.put(name, share, matrix, row, column, atomic)

    def put(self, name: str, product: Product, matrix: Matrix, row: int, column: int, atomic: int) -> None:
        link, tensor = self.link, matrix.tensor
        product = product.converted(link.worker, tensor.format, self.config.enableRelu)
        if self.c.format == COLUMN_MAJOR:
            product, row, column = product.transposed(), column, row
        rows, columns = product.values.shape
        unit = matrix.fractal_width or (c0_of(tensor.format) if self.c.format == ND_ALIGN else 1)
        region = matrix.region(range(row, row + rows), range(column, aligned(column + columns, unit)))
        if tensor.kind == "UB" and link.relays:
            if self.together or self.config.enableMixDualMaster:
                message = "with IBSHARE on both A and B, or enableMixDualMaster, C can only go to GM on this target"
                raise Fault(message, code="param-position")
            link.reply()
            link.wait()
            store(link.core, name, MTE2, product, region)
            link.core.order(MTE2, V)
        else:
            store(link.worker, name, link.store_pipe, product, region, atomic)

    def finish(self, sync: bool, awaited: bool = False) -> None:
        if sync or awaited:
            self.link.reply()
        if sync:
            self.link.wait()
