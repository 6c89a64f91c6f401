"""The maths library ("数学函数"). Each function is worked out in double and rounded once to its result type."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numpy as np

from ascendc_emu.library.basic.control import Control
from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.binding import Bindings, Body, Call, format_of, with_lanes
from ascendc_emu.library.simt.arrays import pure, reporting
from ascendc_emu.library.simt.block import Variables
from ascendc_emu.machine import formats
from ascendc_emu.machine.footprints import Array

bindings = Bindings()


def _each(function: Callable[..., float], otherwise: Callable[..., float] = lambda *_: math.nan) -> Body:
    """From a function of numbers. `otherwise` gives the result where it raises an exception."""

    def one(*arguments: float) -> float:
        try:
            return function(*arguments)
        except (ValueError, OverflowError):
            return otherwise(*arguments)

    return np.vectorize(one, otypes=[float])


@cache
def _bessel(name: str) -> Any:
    import ctypes
    import ctypes.util

    function = getattr(ctypes.CDLL(ctypes.util.find_library("m")), name)
    function.restype, function.argtypes = ctypes.c_double, (ctypes.c_int, ctypes.c_double)
    return _each(lambda order, x: function(int(order), x) if order >= 0 else math.nan)


def _modified_bessel(order: int, x: Array) -> Any:
    """By its power series, which needs fewer terms than these wherever a float holds the result."""
    total = term = (x / 2) ** order
    for k in range(1, 120):
        term = term * (x / 2) ** 2 / (k * (k + order))
        total = total + term
    return total


def _quantile(p: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(p)


_normal_quantile = _each(_quantile, lambda p: -math.inf if p == 0 else math.inf if p == 1 else math.nan)
_erfc = _each(math.erfc)


def _erfinv(x: Array) -> Any:
    small = x * (math.sqrt(math.pi) / 2)
    return np.where(abs(x) < 1e-5, small, np.copysign(_normal_quantile((1 - abs(x)) / 2), x) / math.sqrt(2))


def _erfcx(x: Array) -> Any:
    return np.where(x < 25, np.exp(x * x) * _erfc(x), (1 - 0.5 / x**2 + 0.75 / x**4) / (x * math.sqrt(math.pi)))


def _single(x: Array) -> Array:
    """A step of the device's own formula, where its rounding to float shows in the result."""
    return x.astype(np.float32).astype(np.float64)


def _times_pi(x: Array) -> Array:
    return _single(x * float(np.float32(np.pi)))


def _flushed(x: Array) -> Array:
    return np.where(abs(x) < np.finfo(np.float32).tiny, x * 0, x)


def _norm(*parts: Array) -> Any:
    """The device divides by the largest part, which it takes for zero if that is subnormal."""
    largest = reduce(np.maximum, map(abs, parts))
    return np.where(_flushed(largest) < largest, np.nan, reduce(np.hypot, parts))


def _atan2(y: Array, x: Array) -> Any:
    both_tiny = (_flushed(x) != x) & (_flushed(y) != y) & (x == x) & (y == y)
    return np.where(both_tiny, np.nan, np.arctan2(_flushed(y), x))


def _while_the_square_fits(function: Body) -> Body:
    return lambda x: function(np.where(np.isinf(_single(x * x)), x * np.inf, x))


def _ilogb(x: Array) -> Any:
    return np.where(np.isinf(x), 2**31 - 1, np.where((x == 0) | (x != x), -(2**31), np.frexp(x)[1] - 1))


def _round(x: Array) -> Array:
    return rounding.round_to_whole(x, rounding.ROUND)


def _quotient_bits(x: float, y: float) -> float:
    from fractions import Fraction

    return math.copysign(abs(round(Fraction(x) / Fraction(y))) % 8, x * y) if y else 0


_SAME_IN_NUMPY = "fabs sqrt cbrt exp exp2 log log2 log10 sin cos tan sinh cosh floor ceil trunc rint"
_FUNCTIONS: dict[str, Body] = {
    **{name: getattr(np, name) for name in f"{_SAME_IN_NUMPY} fmod".split()},
    **{"a" + name: getattr(np, "arc" + name) for name in ("sin", "cos", "tan")},
    "atan2": _atan2,
    "asinh": _while_the_square_fits(np.arcsinh),
    "acosh": _while_the_square_fits(np.arccosh),
    "expm1": lambda x: _single(np.exp(x)) - 1,
    "log1p": lambda x: np.log(_single(1 + x)),
    "tanh": lambda x: 1 - _single(2 / _single(_single(np.exp(2 * x)) + 1)),
    "atanh": lambda x: np.log(_single(_single(1 + x) / _single(1 - x))) / 2,
    "copysign": lambda x, y: np.where(y >= 0, abs(x), -abs(x)),
    **dict.fromkeys(("ldexp", "scalbn", "scalbln"), lambda x, n: np.ldexp(x, np.clip(n, -999, 999).astype(int))),
    "fmax": lambda x, y: np.where((x == 0) & (y == 0), x + y, np.fmax(x, y)),
    "fmin": lambda x, y: np.where((x == 0) & (y == 0), -(-x - y), np.fmin(x, y)),
    **dict.fromkeys(("round", "lround", "llround"), _round),
    **dict.fromkeys(("nearbyint", "lrint", "llrint"), np.rint),
    "pow": np.power,
    "fdivide": np.divide,
    "exp10": lambda x: 10.0**x,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "rcbrt": lambda x: np.where(np.isinf(x), 0, 1 / np.cbrt(x + 0)),
    "fma": lambda x, y, z: x * y + z,
    "fdim": lambda x, y: np.where(x <= y, 0, x - y),
    "remainder": _each(math.remainder),
    "__quotient_bits": _each(_quotient_bits, lambda x, y: 0),
    "nextafter": lambda x, y: np.where(x == y, x, np.nextafter(x.astype(np.float32), y.astype(np.float32))),
    "sinpi": lambda x: np.sin(_times_pi(x)),
    "cospi": lambda x: np.cos(_times_pi(x)),
    "tanpi": lambda x: np.tan(_times_pi(x)),
    **dict.fromkeys(("hypot", "norm3d", "norm4d"), _norm),
    **dict.fromkeys(("rhypot", "rnorm3d", "rnorm4d"), lambda *parts: 1 / _norm(*parts)),
    "logb": lambda x: np.where(np.isfinite(x) & (x != 0), _ilogb(x), np.log(abs(x))),
    "ilogb": _ilogb,
    "erf": _each(math.erf),
    "erfc": _erfc,
    "erfcx": _erfcx,
    "erfinv": _erfinv,
    "erfcinv": lambda x: _normal_quantile(x / 2) / -math.sqrt(2),
    "normcdf": lambda x: _erfc(x / -math.sqrt(2)) / 2,
    "normcdfinv": _normal_quantile,
    "tgamma": _each(math.gamma, lambda x: math.nan if x < 0 else math.copysign(math.inf, x)),
    "lgamma": _each(math.lgamma, lambda x: math.inf),
    "cyl_bessel_i0": lambda x: _modified_bessel(0, x),
    "cyl_bessel_i1": lambda x: _modified_bessel(1, x),
    "jn": lambda order, x: _bessel("jn")(order, x),
    "yn": lambda order, x: _bessel("yn")(order, x),
}
_TESTS: dict[str, Body] = {name: getattr(np, name) for name in ("isnan", "isinf", "isfinite", "signbit")}
_FLUSHING = frozenset({"sqrt", "rsqrt", "exp", "exp2", "exp10", "expm1", "pow", "fdivide"})
"""Their pages say that they take subnormal arguments and results for zero."""
_LARGEST_ARGUMENTS = {"acosh": 65504, "asinh": 65504, "cosh": 89.4, "sinh": 89.4, "jn": 128, "yn": 128}
"""The size up to which their pages allow a finite first argument."""


def _in_double(function: Body) -> Body:
    return lambda *arguments: function(*(each.astype(np.float64) for each in arguments))


def _for_threads(call: Call, name: str) -> Body:
    compute = _in_double(_FUNCTIONS.get(name) or _TESTS[name])
    if name in _FLUSHING and call.result.size == 4:
        return pure(call, lambda *arguments: _flushed(compute(*map(_flushed, arguments)).astype(np.float32)))
    if name in ("lround", "llround", "lrint", "llrint"):
        return pure(call, lambda x: rounding.convert(compute(x), formats.find("int64_t"), saturate=True))
    if (largest := _LARGEST_ARGUMENTS.get(name)) and call.parameters[0][1].size == 4:
        message = f"{name}f is documented only for a first argument of size up to {largest}"
        return reporting(
            call,
            pure(call, compute),
            lambda x: np.isfinite(x) & (abs(x) > np.float32(largest)),
            "warning",
            "param-domain",
            message,
        )
    return pure(call, compute)


@bindings.factory(*(name + "f" for name in _FUNCTIONS))
def function(call: Call) -> Body:
    return _for_threads(call, call.name[:-1])


def also_for_threads(call: Call, standard: Body) -> Body:
    """A function of <math.h> hides the device's of that name, which threads must run all the same."""
    name = call.name if call.name in _FUNCTIONS or call.name in _TESTS else call.name.removesuffix("f")
    if name not in _FUNCTIONS and name not in _TESTS:
        return standard
    own, variables = _for_threads(call, name), call.session.state(Variables)
    return with_lanes(lambda *arguments: (own if variables.block else standard)(*arguments), vars(own)["lanes"])


@bindings.factory("__simt_finite")
def finite(call: Call) -> Body:
    """The result of a 16-bit function, under the global saturation mode."""
    format = format_of(call.result)
    return pure(call, lambda x: rounding.convert(x, format, saturate=True) if _saturates(call, False) else x)


@bindings.factory("__simt_fma")
def fused(call: Call) -> Body:
    format = format_of(call.result)
    return pure(call, _in_double(lambda x, y, z: rounding.convert(x * y + z, format)))


def _saturates(call: Call, may_choose: bool = True) -> bool:
    """The suffix `_sat` counts only once SetCtrlSpr has cleared bit 60; until then bit 48 decides ("数据类型转换/概述")."""
    state = call.machine.core.state
    if may_choose and not state.get(Control, Control).global_saturation:
        return bool(call.arguments["saturate"])
    return bool(state.get(Saturation, Saturation).floats)


@bindings.factory("__simt_convert")
def convert(call: Call) -> Body:
    """A conversion to the type that it has already rounds to a whole number."""
    format, source, mode = format_of(call.result), call.format_of("x"), call.arguments["mode"]
    narrows = source is not format and (source.name, format.name) != ("half", "bfloat16_t")

    def compute(x: Array) -> Array:
        values = rounding.round_to_whole(x, mode) if source is format else x
        if format.name == "half":  # Whatever the rounding, an exponent that does not fit gives infinity.
            values = np.where(abs(values.astype(np.float64)) < 65536, values, values * np.inf)
        return rounding.convert(values, format, mode, _saturates(call, narrows))

    return pure(call, compute)


@bindings.factory("__simt_bits")
def bits(call: Call) -> Body:
    return pure(call, lambda x: x.view(format_of(call.result).dtype))


@bindings.factory("__simt_encode", "__simt_decode")
def narrow_float(call: Call) -> Body:
    """Between a float and the byte of an 8-bit format."""
    format, variables = call.format("Format"), call.session.state(Variables)

    def compute(x: Array) -> Array:
        if call.name == "__simt_decode":
            return rounding.decode(x.view(format.dtype), format)
        return rounding.convert(x, format, call.arguments["mode"], _saturates(call)).view(np.uint8)

    def in_a_kernel(_: Any) -> bool:
        return bool(variables.block and variables.block.grid)

    message = "a SIMT kernel has no conversions of 8-bit floats; only the threads of an asc_vf_call have them"
    return reporting(call, pure(call, compute), in_a_kernel, "error", "param-wrong-core", message)
