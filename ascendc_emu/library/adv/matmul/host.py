"""GetTiling: from the settings of a tiling object to the planner's request, and from its plan to a TCubeTiling."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.adv.matmul.planner import banks
from ascendc_emu.library.adv.matmul.planner.plan import plan
from ascendc_emu.library.adv.matmul.planner.request import OPEN, Matrix, Mnk, Request, Room, Scale
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.targets.tilings import planning_of

bindings = Bindings()

_ELEMENTS = {
    0: ("float", 32),
    2: ("int8", 8),
    29: ("int4", 4),
    **dict.fromkeys((35, 36), ("fp8", 8)),
    **dict.fromkeys((37, 39), ("fp4", 4)),
    **dict.fromkeys((4, 34, 38), ("", 8)),
    **dict.fromkeys((1, 6, 7, 27, 33), ("", 16)),
    **dict.fromkeys((3, 8), ("", 32)),
    **dict.fromkeys((9, 10), ("", 64)),
}
"""By matmul_tiling::DataType."""
_POSITIONS = {0: "GM", 10: "VECOUT", 11: "VECCALC", 13: "TSCM"}
_FORMATS = {0: "ND", 1: "NZ", 7: "VECTOR"}
"""Those that the planner tells from the rest."""
_DOCUMENTED_FORMATS = {"A": (0, 1, 7, 8), "B": (0, 1, 8), "C": (0, 1, 5, 8), "a bias": (0,)}
_IN_L0 = 2, 4, 7
"""A2, B2 and CO1."""
_INT8 = 2
_SCHEDULES = {1: "OUTER_PRODUCT", 2: "N_BUFFER_33"}
_MX_MODE, _PER_COLUMN, _MDL = 2, 1, 1
_READ_BACK = (
    *("singleCoreM", "singleCoreN", "singleCoreK", "baseM", "baseN", "baseK"),
    *("stepM", "stepN", "stepKa", "stepKb", "depthA1", "depthB1", "mxTypePara"),
)


def _element(role: str, data_type: int) -> tuple[str, int]:
    if data_type not in _ELEMENTS:
        message = f"the Matmul tiling has DataType {data_type} for {role}, which no matrix can have"
        raise Fault(message, code="param-range", hint="matmul_tiling::DataType and ge::DataType differ above DT_BF16")
    return _ELEMENTS[data_type]


def _matrix(role: str, given: Any) -> Matrix:
    scale = Scale(_POSITIONS.get(given.scalePos, ""), _FORMATS.get(given.scaleType, ""), bool(given.isScaleTrans))
    return Matrix(
        _POSITIONS.get(given.pos, ""),
        _FORMATS.get(given.type_, ""),
        *_element(role, given.dataType),
        k_first=bool(given.isTrans) != (role == "B"),
        scale=scale if given.hasSetScaleType else None,
    )


def request_of(settings: Any) -> Request:
    s, pool, chip = settings, settings.bufferPool_, planning_of(settings.socVersion)
    given, share = Mnk(s.singleM, s.singleN, s.singleK), (s.singleCoreM, s.singleCoreN, s.singleCoreK)
    filled_in = Mnk(*(whole if own == OPEN else own for own, whole in zip(share, given, strict=True)))
    return Request(
        chip,
        Room(pool.l1Size, pool.l0ASize, pool.l0BSize, pool.l0CSize, pool.ubSize, pool.btSize),
        _matrix("A", s.aType_),
        _matrix("B", s.bType_),
        _matrix("C", s.cType_),
        _matrix("the bias", s.biasType_),
        has_bias=bool(s.isBias),
        whole=Mnk(s.orgM, s.orgN, s.orgKa),
        given=given,
        share=filled_in if max(share) != OPEN else None,
        fixed=Mnk(s.baseM, s.baseN, s.baseK),
        cores=s.blockDim,
        share_unit_n=s.alignSingleN,
        splits_k=bool(s.enableSplitK_),
        scaled=s.madType_ == _MX_MODE,
        sparse=bool(s.isSparse_),
        quantises_columns=s.deqType == _PER_COLUMN,
        order=s.traverse_ - 1 if s.traverse_ else None,
        schedule=_SCHEDULES.get(s.scheduleType, "INNER_PRODUCT"),
        mdl=s.mmConfigType == _MDL,
        vector_nd2nz=bool(chip.vector_conversion and s.enVecND2NZ and s.mmConfigType == _MDL),
        caches_ub=bool(chip.vector_conversion and s.enableL1CacheUB),
        batches=s.batchNum,
        plain_batches=bool(s.isBMNKBmm),
    )


def _undocumented(settings: Any) -> Iterator[str]:
    """The settings that the pages rule out. Any name of the UB stands for the one that they give."""
    matrices = settings.aType_, settings.bType_, settings.cType_, settings.biasType_
    for (role, formats), given in zip(_DOCUMENTED_FORMATS.items(), matrices, strict=True):
        if given.pos in _IN_L0[: 2 if role == "C" else 3]:
            yield f"{role} in L0"
        if given.type_ not in formats and (role != "a bias" or settings.isBias):
            yield f"CubeFormat {given.type_} for {role}"
    if settings.enableSplitK_ and (settings.isBias or settings.cType_.pos):
        yield "a K split among cores, with a bias or with a C outside GM"
    if (
        planning_of(settings.socVersion).vector_conversion
        and settings.aType_.isTrans
        and settings.aType_.dataType == _INT8
    ):
        yield "a transposed A of int8 on this chip"


@bindings.with_call("Plan")
def make_tiling(call: Call, settings: Any) -> int:
    """As in the vendor's classes, the tile that is found stays fixed for a later call."""
    for setting in _undocumented(settings):
        call.report("warning", "param-range", f"the Matmul tiling is not documented for {setting}")
    found = plan(request_of(settings))
    settings.bufferPool_.l1Size -= found.kept_for_b
    if found.fields:
        for name, value in found.fields.items():
            setattr(settings.tiling_, name, value)
        settings.baseM, settings.baseN, settings.baseK = (found.fields[name] for name in ("baseM", "baseN", "baseK"))
    return found.status


@bindings.plain("FitsInHalvesOfL1")
def fits_in_halves(settings: Any) -> bool:
    tiling = {name: getattr(settings.tiling_, name) for name in _READ_BACK}
    return banks.fits_in_halves(request_of(settings), tiling, settings.oriBufferPool_.l1Size)


bindings.plain("FractalDepth")(lambda data_type: 256 // _element("A", data_type)[1])
