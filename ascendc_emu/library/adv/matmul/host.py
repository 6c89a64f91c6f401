"""GetTiling: from the settings of a tiling object to the planner's problem, and from its plan to a TCubeTiling."""

from __future__ import annotations

from typing import Any

from ascendc_emu.library.adv.matmul.factors import SCALED_PAIR
from ascendc_emu.library.adv.matmul.matrices import SIDE
from ascendc_emu.library.adv.matmul.planner import Axis, Plan, Problem, plan
from ascendc_emu.library.adv.matmul.shapes import ORDER_M, ORDER_N
from ascendc_emu.library.basic.cube.fractals import groups
from ascendc_emu.library.basic.positions import POSITIONS
from ascendc_emu.library.binding import Bindings
from ascendc_emu.machine.footprints import BLOCK

bindings = Bindings()

_BITS = {
    **dict.fromkeys((0, 3, 8), 32),
    **dict.fromkeys((1, 6, 7, 27, 33), 16),
    **dict.fromkeys((2, 4, 34, 35, 36, 38), 8),
    **dict.fromkeys((29, 37, 39), 4),
}
"""By matmul_tiling::DataType."""
_FIRST_N, _MX_MODE, _N_BUFFER_33 = 2, 2, 2
_TSCM = POSITIONS.index("TSCM")
_SCALE_FACTORS_OF_ONE = 0x01010101
"""mxTypePara where scales are loaded in step with their matrices."""


def _problem(settings: Any) -> Problem:
    a, b, c, pool = settings.aType_, settings.bType_, settings.cType_, settings.bufferPool_
    a_bits, b_bits, c_bits = (_BITS[each.dataType] for each in (a, b, c))
    a_c0, b_c0 = 8 * BLOCK // a_bits, 8 * BLOCK // b_bits
    k_unit = SCALED_PAIR if settings.madType_ == _MX_MODE or settings.isSparse_ else max(SIDE, a_c0, b_c0)

    def axis(name: str, whole: int, unit: int, divisible: bool) -> Axis:
        given = (
            *(settings.single_, settings.leastSingle_, settings.mostSingle_, settings.alignSingle_),
            *(settings.base_, settings.leastBase_, settings.mostBase_),
        )
        extent = getattr(settings.shape_, name)
        return Axis(whole if extent == -1 else extent, unit, divisible, *(max(getattr(it, name), 0) for it in given))

    # What lies in TSCM is there as a whole.
    m = axis("m", settings.orgM, max(SIDE, a_c0 * a.isTrans), _TSCM not in (a.pos, a.scalePos))
    n = axis(
        "n", settings.orgN, max(SIDE, b_c0 * (not b.isTrans), 8 * BLOCK // c_bits), _TSCM not in (b.pos, b.scalePos)
    )
    k = axis("k", min(settings.orgKa, settings.orgKb), k_unit, settings.enableSplitK_)
    sizes = {"L1": pool.l1Size, "L0A": pool.l0ASize, "L0B": pool.l0BSize, "L0C": pool.l0CSize, "UB": pool.ubSize}
    if settings.isBias and pool.btSize:
        sizes["BT"] = pool.btSize
    column_bytes = _BITS[settings.biasType_.dataType] // 8 * settings.isBias + 8 * settings.deqType
    ub_bits = c_bits if POSITIONS[c.pos].startswith("VEC") else 0
    holds_a = settings.scheduleType == _N_BUFFER_33
    return Problem(m, n, k, settings.blockDim, a_bits, b_bits, ub_bits, column_bytes, sizes, holds_a)


def _record(settings: Any, problem: Problem, found: Plan) -> None:
    t, cores, sizes = settings.tiling_, settings.cores_, problem.sizes
    extents = [problem.m.extent, problem.n.extent, problem.k.extent, problem.k.extent]
    wholes = settings.orgM, settings.orgN, settings.orgKa, settings.orgKb
    t.M, t.N, t.Ka, t.Kb = (whole if whole > 0 else extent for whole, extent in zip(wholes, extents, strict=True))
    cores.m, cores.n, cores.k = (groups(extent, share) for extent, share in zip(extents, found.single, strict=False))
    t.usedCoreNum = min(cores.m * cores.n * cores.k, problem.cores)
    t.singleCoreM, t.singleCoreN, t.singleCoreK = found.single
    t.baseM, t.baseN, t.baseK = m, n, k = found.base
    t.stepM, t.stepN, t.stepKa, t.stepKb = found.step_m, 1, found.step_k, found.step_k
    t.depthA1, t.depthB1, t.isBias = found.depth_a, found.depth_b, int(settings.isBias)
    t.iterateOrder = ORDER_N if settings.traverse_ == _FIRST_N else ORDER_M
    t.dbL0A = 2 if m * k * problem.a_bits // 4 <= sizes["L0A"] else 1
    t.dbL0B = 2 if n * k * problem.b_bits // 4 <= sizes["L0B"] else 1
    t.dbL0C = 2 if m * n * 8 <= sizes["L0C"] else 1
    t.shareL1Size, t.shareL0CSize = found.l1_bytes, m * n * 4 * t.dbL0C
    t.batchM = t.batchN = t.singleBatchM = t.singleBatchN = 1
    t.mxTypePara = _SCALE_FACTORS_OF_ONE if settings.madType_ == _MX_MODE else 0


@bindings.plain("Plan")
def make_tiling(settings: Any) -> bool:
    if any(
        each.dataType not in _BITS for each in (settings.aType_, settings.bType_, settings.cType_, settings.biasType_)
    ):
        return False
    problem = _problem(settings)
    found = plan(problem)
    if found:
        _record(settings, problem, found)
    return found is not None
