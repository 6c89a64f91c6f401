"""The rules of Matmul's pages that the vendor's compiler does not enforce. Each that is broken is a warning."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ascendc_emu.library.adv.matmul.batches import BSNGD, NO_LAYOUT, NORMAL, SBNGD, Layout
from ascendc_emu.library.adv.matmul.matrices import NZ, aligned
from ascendc_emu.library.adv.matmul.policies import LOWER, SPLIT_M, SPLIT_N, THREE_BY_THREE, UPPER
from ascendc_emu.library.adv.matmul.shapes import ORDER_M
from ascendc_emu.library.adv.matmul.state import State
from ascendc_emu.library.basic.cube.fractals import groups
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.unwritten import Unwritten

_SUM_BYTES = 4
_LAST_ATOMIC = 3
_MOST_STEPS_OF_NBUFFER = 3


class Rule(NamedTuple):
    code: str
    message: str
    hint: str
    is_broken: Callable[[State], object]


def _is_norm_or_mdl(state: State) -> bool:
    return bool(state.config.doNorm or state.config.doMultiDataLoad)


def _has_tails(state: State) -> bool:
    shapes = state.shapes
    return bool(shapes.m % shapes.tiling.baseM or shapes.n % shapes.tiling.baseN)


def _has_another_basic_block(state: State) -> bool:
    config, t = state.config, state.shapes.tiling
    return bool((config.basicM, config.basicN, config.basicK) != (t.baseM, t.baseN, t.baseK))


def _is_one_tile(state: State) -> bool:
    shapes = state.shapes
    return bool(shapes.m <= shapes.tiling.baseM and shapes.n <= shapes.tiling.baseN)


def _bytes_in_l1(state: State) -> int:
    """What the object sets aside for the tiles of operands in GM. MDL keeps one or two steps, and Norm `depth` tiles."""
    t, total = state.shapes.tiling, 0
    plans = (t.baseM, t.depthA1, t.stepM * t.stepKa), (t.baseN, t.depthB1, t.stepN * t.stepKb)
    for operand, (lines, depth, step) in zip(state.operands, plans, strict=True):
        if operand.source.kind == "GM" and operand.declared.layout == NO_LAYOUT and not operand.declared.sparse:
            tiles = min(depth, 2 * step) if state.config.doMultiDataLoad else depth
            total += tiles * lines * t.baseK * operand.source.format.bits // 8
    return total


def _two_tiles_overflow_l0(state: State) -> bool:
    shapes, t, sizes = state.shapes, state.shapes.tiling, state.machine.target.memory_sizes
    m, n, k = min(t.baseM, shapes.m), min(t.baseN, shapes.n), min(t.baseK, shapes.k)
    a, b = (each.source.format.bits * k // 8 >> each.declared.sparse for each in state.operands)
    operands_overflow = t.dbL0A == t.dbL0B == 2 and (2 * m * a > sizes["L0A"] or 2 * n * b > sizes["L0B"])
    doubles_sums = isinstance(t.dbL0C, Unwritten) or t.dbL0C == 2  # Only one value of an unwritten field does harm.
    return bool(operands_overflow or (2 * m * n * _SUM_BYTES > sizes["L0C"] and doubles_sums))


def _steps_suit_nbuffer(state: State) -> bool:
    t = state.shapes.tiling
    return bool(
        t.stepKa == t.stepKb == groups(t.singleCoreK, t.baseK) and max(t.stepM, t.stepKa) <= _MOST_STEPS_OF_NBUFFER
    )


def _has_odd_nibbles(state: State) -> bool:
    (a, b), shapes = state.operands, state.shapes
    inner = shapes.m if a.transposed else shapes.k, shapes.k if b.transposed else shapes.n
    return a.source.format.name == "int4b_t" and any(size % 2 for size in inner)


def _suits_outer_product(state: State) -> bool:
    config, t = state.config, state.shapes.tiling
    if state.operands[0].declared.layout != NO_LAYOUT:
        return bool(state.shapes.k <= t.baseK)
    step = t.stepN if config.iterateOrder == ORDER_M else t.stepM
    return bool(not state.client and step > 1 and not (config.doMultiDataLoad and state.shapes.k > t.baseK))


def _is_interleaved(state: State) -> bool:
    return state.operands[0].declared.layout in (BSNGD, SBNGD)


def _batch_overflows_l1(state: State) -> bool:
    shapes, size = state.shapes, 0
    for operand, lines, count in zip(state.operands, (shapes.m, shapes.n), state.batch_counts or (0, 0), strict=True):
        size += count * aligned(lines) * aligned(shapes.k) * operand.source.format.bits // 8
    return state.operands[0].declared.layout != NORMAL and size > state.machine.target.memory_sizes["L1"]


def _lacks_a_layout(state: State) -> bool:
    modes = *(each.declared.layout for each in state.operands), state.c.layout
    layouts = (Layout.of(state.shapes.tiling, name, mode) for name, mode in zip("ABC", modes, strict=True))
    return any(
        each.mode not in (NO_LAYOUT, NORMAL) and not (each.s and each.n and each.g and each.d) for each in layouts
    )


def _batch_spans_rows(state: State) -> bool:
    layouts = (Layout.of(state.shapes.tiling, each.name, each.declared.layout) for each in state.operands)
    pairs = zip(layouts, state.batch_counts or (1, 1), strict=True)
    return any(each.mode == BSNGD and count and each.n * each.g % count for each, count in pairs)


def _needs_mode(bit: int) -> Rule:
    message = "iterateMode in the MatmulConfig leaves this way to iterate out"
    return Rule("param-type", message, "use ITERATE_MODE_DEFAULT", lambda it: not it.config.iterateMode & bit)


_OF_EVERY_CALL = (
    Rule(
        "param-range",
        "OUTER_PRODUCT needs a cube kernel and a step of over one tile; with MDL or in a batch, singleCoreK of at most baseK",
        "use ScheduleType::INNER_PRODUCT",
        lambda it: it.config.scheduleType and not _suits_outer_product(it),
    ),
    Rule(
        "param-range",
        "the BasicBlock template needs singleCoreM and singleCoreN to be multiples of baseM and baseN",
        "use the Norm template where there are tails",
        lambda it: it.config.doBasicBlock and _has_tails(it),
    ),
    Rule(
        "param-range",
        "basicM, basicN and basicK of the MatmulConfig are not the tiling's baseM, baseN and baseK",
        "fix the tiling's with SetFixSplit",
        lambda it: it.config.doBasicBlock and _has_another_basic_block(it),
    ),
    Rule(
        "param-range",
        "the tiles that depthA1 and depthB1 of the Matmul tiling ask for do not fit L1",
        "make the depths or the base block smaller",
        lambda it: _bytes_in_l1(it) > it.machine.target.memory_sizes["L1"],
    ),
    Rule(
        "param-range",
        "the Matmul tiling asks for two buffers in L0, or leaves dbL0C unwritten, and two tiles do not fit there",
        "set dbL0A, dbL0B or dbL0C to 1, or make the base block smaller",
        _two_tiles_overflow_l0,
    ),
    Rule(
        "param-type",
        "the IBShare template is only for mixed kernels",
        "use the Norm or the MDL template",
        lambda it: it.config.doIBShareNorm and not it.client,
    ),
    Rule(
        "param-type",
        "a triangular MatmulPolicy needs the Norm or the MDL template",
        "use CFG_NORM or CFG_MDL",
        lambda it: it.policy in (UPPER, LOWER) and not _is_norm_or_mdl(it),
    ),
    Rule(
        "param-position",
        "NBuffer33MatmulPolicy is only for a cube kernel whose A and B are in GM",
        "use the default policy",
        lambda it: it.policy == THREE_BY_THREE and (it.client or any(each.source.kind != "GM" for each in it.operands)),
    ),
    Rule(
        "param-range",
        "NBuffer33MatmulPolicy needs stepM, stepKa and stepKb of at most 3, and one step that covers singleCoreK",
        "give ScheduleType::N_BUFFER_33 to SetMatmulConfigParams",
        lambda it: it.policy == THREE_BY_THREE and not _steps_suit_nbuffer(it),
    ),
    Rule(
        "param-type",
        "SplitMMatmulPolicy and SplitNMatmulPolicy need IBSHARE on A and B",
        "set IBSHARE in both MatmulTypes",
        lambda it: it.policy in (SPLIT_M, SPLIT_N) and not it.together,
    ),
    Rule(
        "param-range",
        "SplitNMatmulPolicy needs a C of one tile",
        "make baseM and baseN those of the core",
        lambda it: it.policy == SPLIT_N and not _is_one_tile(it),
    ),
    Rule(
        "param-type",
        "an A of int4b_t cannot be transposed",
        "store it with K along its rows",
        lambda it: it.operands[0].transposed and it.operands[0].source.format.name == "int4b_t",
    ),
    Rule(
        "param-range",
        "the rows of a matrix of int4b_t must have an even number of elements",
        "pad them with zeros",
        _has_odd_nibbles,
    ),
    Rule(
        "param-type",
        "a sparse B needs the MDL template, in a cube kernel",
        "use CFG_MDL, and define ASCENDC_CUBE_ONLY",
        lambda it: it.operands[1].declared.sparse and (it.client or not it.config.doMultiDataLoad),
    ),
    Rule(
        "param-type",
        "SetHF32 is only for cube kernels",
        "define ASCENDC_CUBE_ONLY, or use MatmulImpl on the cube core",
        lambda it: it.hf32 is not None and it.client,
    ),
)
_OF_BATCHES = (
    Rule(
        "param-missing",
        "the Matmul tiling has no sizes for the layout of A, B or C",
        "call SetALayout, SetBLayout and SetCLayout before GetTiling",
        _lacks_a_layout,
    ),
    Rule(
        "param-type",
        "a Matmul for batches needs one LayoutMode for A and B",
        "rearrange one of them first",
        lambda it: it.operands[0].declared.layout != it.operands[1].declared.layout,
    ),
    Rule(
        "param-type",
        "the layouts BSNGD and SBNGD take only ND",
        "use BNGS1S2 or NORMAL for NZ",
        lambda it: _is_interleaved(it) and NZ in (it.c.format, *(each.declared.format for each in it.operands)),
    ),
    Rule(
        "param-range",
        "the matrices of A and B in one batch do not fit L1, as they must in every layout but NORMAL",
        "multiply fewer at a time",
        _batch_overflows_l1,
    ),
    Rule(
        "param-range",
        "in the layout BSNGD, batchA and batchB must divide N * G of their matrices",
        "loop over B",
        _batch_spans_rows,
    ),
    Rule(
        "param-type",
        "a Matmul for batches needs the Norm template",
        "use GetNormalConfig",
        lambda it: not it.config.doNorm,
    ),
    Rule(
        "param-type",
        "a Matmul for batches takes neither int4b_t nor quantisation words",
        "multiply the matrices one by one with IterateAll",
        lambda it: it.words is not None or it.operands[0].source.format.name == "int4b_t",
    ),
)
_PARTIAL_SUM = Rule(
    "param-range",
    "enPartialSum needs a C of one tile",
    "make baseM and baseN those of the core",
    lambda it: not _is_one_tile(it),
)
_OF_CALL = {
    "Iterate": (
        _needs_mode(1),
        Rule(
            "param-type",
            "with the MDL template, OUTER_PRODUCT is only for IterateAll",
            "use the Norm template",
            lambda it: it.config.scheduleType and it.config.doMultiDataLoad,
        ),
    ),
    "IterateAll": (
        _needs_mode(2),
        Rule(
            "param-type",
            "IterateAll cannot give isPartialOutput",
            "use Iterate and GetTensorC",
            lambda it: it.config.isPartialOutput,
        ),
    ),
    "Iterate with enPartialSum": (
        _needs_mode(1),
        _PARTIAL_SUM,
    ),
    "IterateBatch": (_needs_mode(4), *_OF_BATCHES),
    "IterateBatch with enPartialSum": (_needs_mode(4), _PARTIAL_SUM, *_OF_BATCHES),
    "IterateNBatch": (_needs_mode(8), *_OF_BATCHES),
}


def report_broken(state: State, call: str) -> None:
    for rule in (*_OF_EVERY_CALL, *_OF_CALL.get(call, ())):
        if rule.is_broken(state):
            state.machine.report("warning", rule.code, rule.message, hint=rule.hint)


def report_output(state: State, call: str, c: Tensor, atomic: int, sequential: bool) -> None:
    """The rules for the arguments of a call that writes C."""
    if atomic > _LAST_ATOMIC or (atomic and c.kind != "GM"):
        message = f"{call} takes an enAtomic of at most {_LAST_ATOMIC}, and only 0 outside GM; it is {atomic}"
        state.machine.report("warning", "param-range", message)
    if sequential and call == "IterateBatch" and _is_interleaved(state):
        state.machine.report("warning", "param-range", "the layouts BSNGD and SBNGD have no enSequentialWrite")
