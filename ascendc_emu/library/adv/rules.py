"""The rules of the pages that a call can break without a result that is known to be wrong. Each is a warning."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import signature
from typing import NamedTuple

from ascendc_emu.diagnostics import Severity
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Call
from ascendc_emu.machine.footprints import BLOCK


class Rule(NamedTuple):
    functions: str
    text: str
    """What the function is documented for. It may show, in braces, the arguments of `holds`."""
    holds: Callable[..., object]
    """Its parameters name arguments or template arguments, or `op`. An overload that lacks one has not the rule."""
    severity: Severity = "warning"
    """A rule that released operators break without harm is a note."""


def _whole(count: int, tensor: Tensor) -> bool:
    return count * tensor.format.bits % (8 * BLOCK) == 0


def _tensors(*operands: object) -> list[Tensor]:
    return [each for each in operands if isinstance(each, Tensor)]


_PROGRESSIONS, _SELECTS = "Arange ArithProgression", "Select SelectWithBytesMask"
_BY_POLICY = "AscendQuant Quantize AscendDequant Dequantize AscendAntiQuant AntiQuantize"
_LARGEST_HALF = 65504
_RESERVING_REUSE = (
    "Acos Acosh Asin Asinh Atan Atanh Axpy Ceil ClampMax ClampMin Cosh Erf Erfc Floor Fmod Frac Hypot Log Log2 Log10 Power Round "
    "Sign Sinh Tan Tanh Trunc Xor GeGLU ReGlu Sigmoid Silu SwiGLU Swish SoftMax LogSoftMax SimpleSoftMax SoftmaxFlash "
    "SoftmaxFlashV2 SoftmaxFlashV3 SoftmaxGrad BatchNorm Normalize WelfordFinalize Broadcast Mean Sum TopK AscendQuant"
)
CONFIGURED = "BitwiseAnd BitwiseNot BitwiseOr BitwiseXor Fma IsInf IsNan LogicalAnd LogicalAnds LogicalNot LogicalOr LogicalOrs LogicalXor Rint"
"""Their isReuseSource, which is reserved, is in a config."""

# fmt: off
RULES = (
    Rule(_RESERVING_REUSE, "isReuseSource false", lambda isReuseSource: not isReuseSource, "note"),
    Rule(f"{CONFIGURED} SinCos", "isReuseSource false", lambda config: not config.isReuseSource),
    Rule("Sum Mean SoftmaxFlashV3", "isBasicBlock false", lambda isBasicBlock: not isBasicBlock),
    Rule("SoftmaxFlashV3", "isDataFormatNZ false", lambda isDataFormatNZ: not isDataFormatNZ),
    Rule(_PROGRESSIONS, "a count above 0", lambda count: count),
    Rule(_PROGRESSIONS, "a step that is not negative; it is {step}", lambda step: step >= 0, "note"),
    Rule("PhiloxRandom", "a stride of at least column; they are {params.stride} and {params.column}",
         lambda params: params.stride >= params.column),
    Rule("PhiloxRandom", "a row and a column above 0", lambda params: params.row and params.column),
    Rule("DropOut", "a keepProb of at most 1; it is {keep}", lambda keep: keep <= 1),
    Rule("DropOut", "a keepProb below 1", lambda keep: keep != 1, "note"),
    Rule("DropOut", "axes above 0", lambda info: info.firstAxis and info.srcLastAxis and info.maskLastAxis),
    Rule(_SELECTS, "rows of whole data blocks; srcLastAxis is {info.srcLastAxis}",
         lambda dst, info: info.firstAxis == 1 or _whole(info.srcLastAxis, dst)),
    Rule(_SELECTS, "a source whose GetSize() is firstAxis * srcLastAxis, since it works on the whole tensor",
         lambda op, src0, src1, info: op.in_registers or _tensors(src0, src1)[0].count == info.firstAxis * info.srcLastAxis),
    Rule(_SELECTS, "a mask whose GetSize() is firstAxis * maskLastAxis",
         lambda mask, info: mask.count == info.firstAxis * info.maskLastAxis, "note"),
    Rule("Fmod Hypot", "sources of one size; they have {src0.count} and {src1.count} elements",
         lambda src0, src1: src0.count == src1.count, "note"),
    Rule("Sum Mean", "an inner that fills whole data blocks; it is {params.inner}",
         lambda src, params: params.outter > 1 or _whole(params.inner, src), "note"),
    Rule("ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAny ReduceAll", "srcInnerPad true on this target",
         lambda op, padded: padded or op.in_registers, "note"),
    Rule("DeepNorm", "an H of at most 2040; it is {tiling.originalHLength}", lambda tiling: tiling.originalHLength <= 2040),
    Rule("Normalize", "a config.aLength of -1 or of para.aLength; they are {config.aLength} and {para.aLength}",
         lambda config, para: config.aLength in (-1, para.aLength)),
    Rule("WelfordFinalize", "a tailCountLength of 0 where tailCount is 0",
         lambda op, para: op.in_registers or para.tailCount or not para.tailCountLength),
    Rule("SoftmaxFlashV3", "a multiple of 8 rows; srcM is {shape.srcM}", lambda shape: shape.srcM % 8 == 0),
    Rule("SoftmaxFlashV3", "a loopCnt of at least 1", lambda shape: shape.loopCnt),
    Rule("SoftmaxFlashV3", "a shape without padding; srcK is {shape.srcK} and oriSrcK {shape.oriSrcK}",
         lambda shape: (shape.srcM, shape.srcK) == (shape.oriSrcM, shape.oriSrcK)),
    Rule("Pad", "a source of whole data blocks; it has {tiling.srcHeight} rows of {tiling.srcWidth}",
         lambda src, tiling: _whole(tiling.srcHeight * tiling.srcWidth, src)),
    Rule("Pad", "a leftPad of 0 where rows are whole data blocks",
         lambda src, tiling, params: not (params.leftPad and _whole(tiling.srcWidth, src))),
    Rule("UnPad", "a rightPad above 0, and pads of under 32 bytes; they are {params.leftPad} and {params.rightPad}",
         lambda src, params: params.rightPad and max(params.leftPad, params.rightPad) * src.format.size < BLOCK),
    Rule("Transpose ConfusionTranspose", "elements of 2 or 4 bytes in types 1 to 7, and of 1 byte in type 16",
         lambda src, kind: src.format.size in ((2, 4) if kind <= 7 else (1,) if kind == 16 else (1, 2, 4))),
    Rule("TopK", "an inner of at most 4096; it is {info.inner}", lambda op, info: op.in_registers or info.inner <= 4096),
    Rule("TopK", "isHasfinish false with TOPK_NSMALL", lambda topkMode, isHasfinish: not (topkMode and isHasfinish)),
    Rule("AscendQuant", "a scale in the range of half; it is {scale}",
         lambda scale: isinstance(scale, Tensor) or abs(scale) <= _LARGEST_HALF),
    Rule("AscendQuant", "a count of whole data blocks; it is {count}", lambda src, count: _whole(count, src), "note"),
    Rule(_BY_POLICY, "an n of whole data blocks; it is {params.n}",
         lambda config, src, params: params.m > 1 or _whole(params.n, src)),
    Rule(_BY_POLICY, "a calCount that is a multiple of n, {params.n}",
         lambda config, params: not params.n or getattr(params, "calCount", 0) % params.n == 0),
    Rule("AscendAntiQuant", "a k of whole data blocks, if the source is transposed; it is {k}",
         lambda isTranspose, src, k: not isTranspose or _whole(k, src)),
    Rule("AscendAntiQuant", "a source of whole data blocks; it has {src.count} elements", lambda src, k: _whole(src.count, src)),
)
# fmt: on


class Checker:
    """The rules of one overload."""

    def __init__(self, call: Call, rules: Iterable[Rule], function: str) -> None:
        self._call, names = call, {"op", *call.names, *call.arguments}
        own = [(each, list(signature(each.holds).parameters)) for each in rules if function in each.functions.split()]
        self.rules = [(rule, taken) for rule, taken in own if names.issuperset(taken)]

    def report(self, known: Mapping[str, object]) -> None:
        for rule, names in self.rules:
            if not rule.holds(*(known[name] for name in names)):
                message = f"{self._call.name} is documented only for {rule.text.format_map(known)}"
                self._call.report(rule.severity, "param-range", message)


class Apart(NamedTuple):
    """A page's rule that results lie apart from sources."""

    severity: Severity
    concerns: Callable[[int, int], bool] = lambda result, source: True
    """Which pairs, by their places in the lists that the function issues."""


FIRST_PAIR = Apart("warning", lambda result, source: result == source == 0)
APART = {
    **dict.fromkeys(
        ("ReduceSum", "ReduceMean", "ReduceProd", "ReduceMax", "ReduceMin", "ReduceAny", "ReduceAll", "ReduceXorSum", "Sum", "Mean"),
        Apart("warning"),
    ),
    **dict.fromkeys(("TopK", "Sort", "WelfordFinalize", "Broadcast", "BroadCast", "TransData", "LogSoftMax", "SinCos"), Apart("warning")),
    **dict.fromkeys(("AscendDequant", "Dequantize", "AscendAntiQuant", "AntiQuantize", "Quantize"), Apart("warning")),
    "Normalize": FIRST_PAIR,
    "LayerNorm": Apart("warning", lambda result, source: (result, source) != (0, 0)),
    "RmsNorm": Apart("warning", lambda result, source: source == 1),
    "WelfordUpdate": Apart("note"),
}  # fmt: skip
"""Overloads that differ from their function's row give their own."""
_ALLOWED_IN_PLACE = ("Gelu", "FasterGelu", "FasterGeluV2", "Round", "Trunc")
_OFTEN_IN_PLACE = (
    "Acosh",
    "Ceil",
    "Cos",
    "Erf",
    "Exp",
    "Floor",
    "Log",
    "Power",
    "Sigmoid",
    "Sign",
    "Sin",
    "Tanh",
    "Xor",
)
"""In released operators."""


@cache
def apart_of_elementwise(function: str) -> Apart | None:
    if function == "Axpy":  # It reads its destination too.
        return FIRST_PAIR._replace(severity="note")
    return None if function in _ALLOWED_IN_PLACE else Apart("note" if function in _OFTEN_IN_PLACE else "warning")
