"""Mmad: C = A x B, plus nothing, what C held, or a row of biases ("Mmad", "MmadMx", "MmadWithSparse")."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.control import Control
from ascendc_emu.library.basic.cube.fractals import (
    BYTE,
    FRACTAL,
    ROWS,
    Grid,
    Patch,
    groups,
    patches,
)
from ascendc_emu.library.basic.cube.numbers import (
    EXACT_INT8_DEPTH,
    DecodedTiles,
    decode,
    round_to_hf32,
    values_of_codes,
)
from ascendc_emu.library.basic.cube.operation import INDEX_RATIO, SCALE_RATIO, Operation
from ascendc_emu.library.basic.cube.sums import Sum, Sums
from ascendc_emu.library.basic.cube.tickets import Operand, Slots, fetched
from ascendc_emu.library.basic.recipes import Recipe, remembered
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine import formats
from ascendc_emu.machine.core import Registers
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import REDUCE, Instruction, M, MatrixProduct
from ascendc_emu.machine.steps import Step

bindings = Bindings()

SCALED_RUN = 32
"""The elements along K that share one MX scale."""
_FRACTALS_IN_ORDER = 10
"""From this many fractals of C, the hardware itself orders an Mmad after the one before."""


class Hf32(Registers):
    lasts = in_control_register = True
    enabled = False
    ties_to_zero = False


class Product(NamedTuple):
    m: int
    n: int
    k: int
    accumulates: bool = False
    unit_flag: int = 0
    gemv: bool = True
    """Whether an A of one row is read as a plain row."""
    aligns_k: bool = False
    """Whether the rows of a float A are padded to 16 elements, not 8."""
    scaled: bool = False
    sparse: bool = False


class _Factor:
    """A, or B transposed: `rows` rows of `depth` elements. BLAS is quickest with B stored `by_columns`."""

    def __init__(self, tensor: Tensor, rows: int, depth: int, grid: Grid, alignment: int, by_columns: bool) -> None:
        self.by_columns = by_columns
        self.tensor, self.rows, self.depth, self.grid = tensor.copy(), rows, depth, grid
        self._ends_with_block = not depth * tensor.format.bits % (8 * BLOCK)
        self.row_bytes = groups(depth * tensor.format.bits, 8)
        self.patches: list[Patch] = patches(grid, rows, self.row_bytes)
        strides = (grid.down, BLOCK, grid.across, 1)
        self.footprints = [
            tensor.box(patch.shape, strides, BYTE, patch.skip, 1 if patch.skip else alignment) for patch in self.patches
        ]
        size = (groups(rows) - 1) * grid.down + (groups(self.row_bytes, BLOCK) - 1) * grid.across + FRACTAL
        self.fractals = tensor.box((self.row_bytes if grid.across == BLOCK else size,), None, BYTE)
        self.slots = Slots.of(self.fractals, (groups(rows), groups(self.row_bytes, BLOCK)), grid) if grid.down else None

    def operand(self, tiles: DecodedTiles) -> Operand:
        """A claim stands for whole data blocks, so it serves only if the rows end with one."""
        claim = self.slots.claim(self.tensor.format.name) if self.slots and self._ends_with_block else None
        return claim or self.values(tiles)

    def values(self, tiles: DecodedTiles) -> Array:
        """With the rows that pad its last fractals, unless it is a plain row."""
        format = self.tensor.format.name
        if self.slots and (claim := self.slots.claim(format)):
            return fetched([claim], self.by_columns)[:, : self.depth]
        data, key = self.fractals.array.tobytes(), (format, self.rows, self.depth, self.grid, self.by_columns)
        found = tiles.find(key, data)
        return tiles.keep(key, data, self._decoded(data)) if found is None else found

    def _decoded(self, data: bytes) -> Array:
        if self.grid.across == BLOCK:
            rows = np.frombuffer(data, BYTE)[None]
        else:
            rows = self.grid.matrix(data, groups(self.rows) * ROWS, groups(self.row_bytes, BLOCK))
        values = decode(rows, self.tensor.format.name)[:, : self.depth]
        return np.asfortranarray(values) if self.by_columns else values

    def unwritten_rows(self, masks: list[Array]) -> Array:
        """Takes a mask of unwritten bytes for each footprint."""
        rows = np.zeros(groups(self.rows) * ROWS, bool)
        for patch, mask in zip(self.patches, masks, strict=False):
            found = mask.any(axis=(2, 3)).ravel()
            rows[patch.row : patch.row + len(found)] |= found
        return rows

    def scales(self, operation: Operation) -> Array:
        """One for each element. They lie in fractals of 16 rows by 2, row after row."""
        pairs = groups(self.depth, 2 * SCALED_RUN)
        if self.grid.across == BLOCK:  # Inferred: the scales of a plain row are a plain row too.
            codes = operation.beside(self.tensor, SCALE_RATIO, (2 * pairs,), (1,))
        else:
            shape = (groups(self.rows), ROWS, pairs, 2)
            codes = operation.beside(self.tensor, SCALE_RATIO, shape, (pairs * BLOCK, 2, BLOCK, 1))
        scales = values_of_codes("fp8_e8m0_t").take(codes).reshape(-1, 2 * pairs)
        return scales.repeat(SCALED_RUN, axis=1)[:, : self.depth]


def _factors(operation: Operation, a: Tensor, b: Tensor, product: Product) -> tuple[_Factor, _Factor]:
    m, n, k, bits = product.m, product.n, product.k, a.format.bits
    blocks = groups(k * bits, 8 * BLOCK)
    if (product.aligns_k and bits == 32 and operation.unit.aligns_k) or product.sparse:
        blocks += blocks % 2
    grid = Grid.packed(operation.machine.target.l0a_layout, m, blocks)
    if m == 1 and product.gemv and not product.sparse:
        grid = Grid(0, BLOCK)
    alignment = 2 * FRACTAL if product.scaled and bits == 8 else FRACTAL
    depth = groups(k, 4) * 2 if product.sparse else k
    return _Factor(a, m, k, grid, alignment, False), _Factor(b, n, depth, Grid.packed("Nz", n, 0), alignment, True)


def _spread(a: _Factor, b: _Factor, masks: list[Array]) -> list[Array]:
    """An unwritten element spoils one row or one column of C. Kernels often multiply padding, and drop the results."""
    rows, columns = a.unwritten_rows(masks)[: a.rows], b.unwritten_rows(masks[len(a.patches) :])
    start = masks[-1] if len(masks) > len(a.patches) + len(b.patches) else np.zeros(0, bool)
    if start.ndim == 1:
        columns[: len(start)] |= start
    spoilt = rows[:, None] | columns.reshape(-1, 1, ROWS)
    return [spoilt if start.ndim == 1 else spoilt | start]


def expand_sparse(dense: Array, indices: Array) -> Array:
    """Put each pair of elements of a row back among four. The second one's index counts from the second place."""
    rows, pairs = np.arange(len(dense))[:, None], np.arange(dense.shape[1] // 2)
    full = np.zeros((len(dense), 2 * dense.shape[1]), dense.dtype)
    for member in (0, 1):
        full[rows, 4 * pairs + np.minimum(indices[:, member::2] + member, 3)] += dense[:, member::2]
    return full


def _values(operation: Operation, plan: _Plan, product: Product) -> tuple[Array, Array]:
    """The operands as the multiplier sees them: scaled, expanded or cut short."""
    a, b = plan.a, plan.b
    left, right = a.values(operation.tiles), b.values(operation.tiles)
    if product.scaled:
        left, right = left * a.scales(operation), right * b.scales(operation)
    elif product.sparse:
        size = BLOCK // INDEX_RATIO
        shape, strides = (len(right), groups(b.depth, BLOCK), size), (size, len(right) * size, 1)
        packed = operation.beside(b.tensor, INDEX_RATIO, shape, strides)
        indices = (packed[..., None] >> np.arange(0, 8, 2) & 3).reshape(len(right), -1)
        right = expand_sparse(right, indices[:, : b.depth])[:, : product.k]
    elif plan.hf32:
        hf32 = operation.machine.registers(Hf32)
        left, right = (
            round_to_hf32(each, operation.unit.hf32_mantissa, not hf32.ties_to_zero) for each in (left, right)
        )
    return left, right


def _bias_rows(plan: _Plan) -> Array | None:
    if plan.biases is None:
        return None
    count, rows, _ = plan.target.shape
    row = np.zeros(count * ROWS, plan.target.dtype)
    row[: plan.biases.shape[0]] = plan.biases.array
    return np.broadcast_to(row, (rows, len(row)))


def _add_integers(operation: Operation, plan: _Plan, product: Product) -> None:
    """Each Mmad saturates, so none can wait for the next."""
    left, right = _values(operation, plan, product)
    unsigned = "uint8_t" in (plan.a.tensor.format.name, plan.b.tensor.format.name)
    exact = left.astype(np.float64) if product.k > EXACT_INT8_DEPTH or unsigned else left
    total = (exact[: product.m] @ right.T).astype(np.int64)
    start = plan.sums.get(plan.target).total() if product.accumulates else _bias_rows(plan)
    if start is not None:
        total += start
    limits = np.iinfo(plan.target.dtype)
    plan.sums.put(plan.target, Sum(product.m, total.clip(limits.min, limits.max).astype(limits.dtype)))


def _add_halves(operation: Operation, plan: _Plan, product: Product) -> None:
    """The sums are rounded to half after each fractal along K, which is inferred from the page's word on their precision."""
    left, right = _values(operation, plan, product)
    sums = plan.target.array
    if not product.accumulates:
        sums[...] = 0
    for start in range(0, product.k, ROWS):
        part = left[: product.m, start : start + ROWS] @ right[:, start : start + ROWS].T
        sums[...] = sums + part.reshape(product.m, -1, ROWS).swapaxes(0, 1)


def _add_floats(operation: Operation, plan: _Plan, product: Product) -> None:
    if product.scaled or plan.hf32:
        left, right = _values(operation, plan, product)
        operands: tuple[Operand, Operand] = left, right
    else:
        operands = plan.a.operand(operation.tiles), plan.b.operand(operation.tiles)
    sum = plan.sums.get(plan.target) if product.accumulates else Sum(product.m, _bias_rows(plan))
    sum.add(*operands)
    plan.sums.put(plan.target, Sum(product.m, np.nan_to_num(sum.total())) if operation.saturates else sum)


_ADDERS = {"f": _add_floats, "e": _add_halves, "i": _add_integers, "I": _add_integers}
"""By the character of the sums' dtype."""


class _Plan(NamedTuple):
    instruction: Instruction
    target: Footprint
    reads: list[Footprint]
    a: _Factor
    b: _Factor
    biases: Footprint | None
    sums: Sums
    hf32: bool


def _plan(
    operation: Operation, dst: Tensor, a: Tensor, b: Tensor, start: Tensor, product: Product, biased: bool, hf32: bool
) -> _Plan | None:
    """`start` is the biases, if it is `biased`."""
    m, n, k = product[:3]
    operation.place("dst", dst, "L0C")
    operation.place("fm", a, "L0A")
    operation.place("filter", b, "L0B")
    for parameter, size in zip("mnk", product, strict=False):
        operation.within(parameter, size, 0, 4095)
    operation.among("unitFlag", product.unit_flag, (0, 2, 3))
    if product.aligns_k and (product.sparse or (a.format.bits == 32 and not operation.unit.aligns_k)):
        operation.ignores("kDirectionAlign", True)
    operation.multiple("k", k, 2 * SCALED_RUN if product.scaled else groups(8, a.format.bits))
    if not (m and n and k):
        return None
    left, right = _factors(operation, a, b, product)
    row = ROWS * dst.format.size
    target = dst.box((groups(n), m, ROWS), (groups(m) * ROWS * row, row, dst.format.size), alignment=ROWS * row)
    biases = start.box((n,), None, target.dtype) if biased else None
    reads = [*left.footprints, *right.footprints]
    if biases or product.accumulates:
        reads.append(biases or target)
    in_order, spread = groups(m) * groups(n) >= _FRACTALS_IN_ORDER, partial(_spread, left, right)
    format = "hf32" if hf32 and a.format.bits == 32 else a.format.name
    sizes = MatrixProduct(m, n, right.depth, format, a.format.bits)
    instruction = Instruction(
        operation.name, M, REDUCE, "cube", in_order=in_order, unit_flag=product.unit_flag, spread=spread, product=sizes
    )
    return _Plan(instruction, target, reads, left, right, biases, Sums.at(target), format == "hf32")


def _recipe(operation: Operation, plan: _Plan, product: Product) -> Recipe:
    machine, step = operation.machine, Step(plan.instruction, (plan.target,), plan.reads)
    add = _ADDERS[plan.target.dtype.char]
    return lambda: add(operation, plan, product) if machine.repeat(step) else None


def multiply(
    operation: Operation, dst: Tensor, a: Tensor, b: Tensor, product: Product, bias: Tensor | None = None
) -> None:
    core = operation.machine.core
    plan = operation.planned(_plan, (dst, a, b, bias or dst), (product, bias is not None, core.registers(Hf32).enabled))
    if plan and core.runs(plan.instruction) and not bias:
        operation.offer(_recipe, operation, plan, product)
    if plan and core.issue(plan.instruction, (plan.target,), plan.reads):
        _ADDERS[plan.target.dtype.char](operation, plan, product)
        if operation.machine.plain:
            plan.sums.settle(plan.target.start, plan.target.stop)


@bindings.factory("Mmad", "MmadMx", "MmadWithSparse")
def mmad(call: Call) -> Body:
    operation, sparse = Operation(call.machine, call.name), call.name == "MmadWithSparse"
    scaled = call.name == "MmadMx" or call.arguments["U"].name.rpartition("::")[2].startswith(("fp4", "mx_"))

    retypes = not scaled and call.format_of("fm").name == call.format_of("filter").name == "fp8_e4m3fn_t"

    def with_bias(dst: Tensor, a: Tensor, b: Tensor, bias: Tensor | None, params: Any) -> None:
        if retypes and call.registers(Control).multiplies_hifloat8:
            a, b = a.copy(), b.copy()
            a.format = b.format = formats.find("hifloat8_t")
        unit_flag = params.unitFlag
        if not operation.unit.has_bias_table:
            operation.needs(not bias, "with a bias")
            operation.ignores("unitFlag", unit_flag)
            unit_flag = 0
        if bias:
            operation.place("bias", bias, "BT", "L0C")
        starts_clear = params.cmatrixInitVal and not params.isBias
        if starts_clear or (bias and bias.kind == "L0C"):
            bias = None
        gemv, accumulates = not getattr(params, "disableGemv", False), not starts_clear and not bias
        product = Product(
            params.m, params.n, params.k, accumulates, unit_flag, gemv, params.kDirectionAlign, scaled, sparse
        )
        multiply(operation, dst, a, b, product, bias)

    def plain(dst: Tensor, a: Tensor, b: Tensor, params: Any) -> None:
        table = Tensor(call.core.memory("BT"), 0, dst.format, 0, "C2") if params.cmatrixSource else None
        with_bias(dst, a, b, table, params)

    def modes() -> tuple[bool, bool]:
        return call.registers(Hf32).enabled, retypes and call.registers(Control).multiplies_hifloat8

    has_modes = retypes or call.format_of("fm").bits == 32
    return remembered(call, operation, with_bias if "bias" in call.names else plain, modes=modes if has_modes else None)


@bindings.with_call("SetHF32Mode")
def set_hf32_mode(call: Call, enabled: bool) -> None:
    call.registers(Hf32).enabled = enabled


@bindings.with_call("SetHF32TransMode")
def set_hf32_rounding(call: Call, ties_to_zero: bool) -> None:
    call.registers(Hf32).ties_to_zero = ties_to_zero
