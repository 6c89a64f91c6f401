"""The rules of the pages of the size and tiling functions. A row names the kernel's function that is asked about."""

from __future__ import annotations

from math import prod

from ascendc_emu.library.adv.rules import CONFIGURED, Rule

_OF_FLOATS = (
    "Acos Acosh Asin Asinh Atan Atanh Axpy Ceil Cos Cosh CumSum Digamma Erf Erfc Exp Floor Fmod Frac Lgamma Log Log2 Log10 Round "
    "Sin Sinh Tan Tanh Trunc Gelu GeGLU ReGlu Sigmoid Silu SwiGLU Swish DropOut Select Sum Mean SoftMax LogSoftMax SoftMaxFlash "
    "SoftMaxFlashV2 SoftMaxGrad BatchNorm DeepNorm GroupNorm LayerNorm LayerNormGrad LayerNormGradBeta Normalize RmsNorm "
    "WelfordUpdate WelfordFinalize AscendQuant Quantize Pad UnPad"
)
_BY_PATTERN = "ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAny ReduceAll"

# fmt: off
RULES = (
    Rule(_OF_FLOATS, "elements of 2 or 4 bytes; it is given {size}", lambda size: size in (2, 4)),
    Rule(f"{CONFIGURED} BatchNorm DropOut Fmod Hypot Mean Where", "isReuseSource false", lambda reuse: not reuse),
    Rule("BatchNorm", "an S * H of whole data blocks; the shape is {shape}", lambda shape, size: prod(shape[1:]) * size % 32 == 0),
    Rule("RmsNorm", "an H of whole data blocks; the shape is {shape}", lambda shape, size: prod(shape[-1:]) * size % 32 == 0),
    Rule("Sin Cos", "isReuseSource with float", lambda size, reuse: size == 4 or not reuse),
    Rule("CumSum Pad UnPad", "a shape of two axes; it is {shape}", lambda shape: len(shape) == 2),
    Rule("CumSum", "rows of whole data blocks; the shape is {shape}", lambda shape, size: not shape or shape[-1] * size % 32 == 0),
    Rule(_BY_PATTERN, "two axes, and the patterns AR and RA", lambda shape, pattern: len(shape) == 2 and pattern < 2),
    Rule("SoftMaxFlashV3", "sizes of 2 and 4 bytes, and isBasicBlock false",
         lambda size, statistic_size, basic: (size, statistic_size) == (2, 4) and not basic),
    Rule("DeepNorm RmsNorm BatchNorm", "an original shape within the padded one; they are {original} and {shape}",
         lambda shape, original: all(0 < own <= padded for own, padded in zip(original, shape, strict=False))),
    Rule("DeepNorm", "isBasicBlock without padding", lambda shape, original, basic: not basic or shape[-1:] == original[-1:]),
    Rule("LayerNorm Normalize", "isOnlyOutput false", lambda only_output: not only_output),
    Rule("Normalize", "isComputeRstd true", lambda rstd: rstd),
    Rule("TopK", "an inner that is a multiple of 32; it is {width}", lambda width: width % 32 == 0),
    Rule("AntiQuantize", "isTranspose false", lambda transposed: not transposed),
)
# fmt: on
