"""The temporary sizes of mathematics and activations."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from ascendc_emu.library.adv import activation, math, sizes
from ascendc_emu.library.adv.host.declare import UNWRITTEN, Factors, HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import NO_NEED, REPEAT, Need
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

_NAMES = [*math.FORMULAS, *activation.FORMULAS, "Arange", "ArithProgression", "Axpy", "Clamp", "DropOut", "Exp"]
_NAMES += ["LogicalAnds", "LogicalOrs", "Silu", "SinCos", "Swish", "Where"]
_ONLY_IN_REGISTERS = ("Bitwise", "Logical", "Fma", "IsInf", "IsNan", "Rint", "SinCos", "Where")
_TAKE_EMPTY_SHAPES = ("DropOut", "Exp", "Gelu", "Log", "Log10", "ReGlu", "Sign", "Silu", "Sin", "Swish", "Xor")
_OTHER_FACTORS = {("Axpy", 4): 1, ("Lgamma", 2): 13}
"""By an element's size, where the stated number of temporaries is not the one behind the sizes."""


def _reduces_radians(query: Query, config: Any) -> bool:
    return query.name == "SinCos" or bool(config and config.algo)


def _is_new(query: Query, config: Any) -> bool:
    return bool(config) or query.name.startswith(_ONLY_IN_REGISTERS)


def _round_temporaries(query: Query, size: int) -> int | None:
    return query.chip.round_temporaries[size == 4] if query.chip.round_temporaries else None


@bindings.function(*size_functions(*_NAMES))
def elementwise(
    query: Query, shape: Sequence[int] = (1,), size: int = 4, reuse: bool = False, config: Any = None, **_: Any
) -> Need | Factors | None:
    """Most give the same figures on every chip, even where the kernel needs no space."""
    name, count = query.name, prod(shape)
    if _is_new(query, config):
        need = sizes.radian_reduction(count) if _reduces_radians(query, config) else NO_NEED
        return need if query.in_registers else None
    if (name == "ReGlu" and reuse) or not (count or name in _TAKE_EMPTY_SHAPES):
        return None
    if name in ("Sin", "Cos") and reuse and size != 4:
        return NO_NEED
    if name == "Round":
        factor = _round_temporaries(query, size)
        return UNWRITTEN if factor is None else Need(factor * REPEAT, factor * max(count * size, REPEAT))
    if query.in_registers and name in ("Digamma", "Lgamma"):
        return sizes.elementwise_in_registers(name, count, size)
    need = sizes.elementwise(name, count, size, reuse)
    if name == "Acosh":
        return Need(need.least, max(sizes.temporaries(name, size) * count, REPEAT) * size)
    return need


@bindings.function(*(f"Get{name}TmpBufferFactorSize" for name in [*_NAMES, "Mean"]))
def factors(query: Query, size: int, config: Any = None, **_: Any) -> Factors | None:
    name = query.name
    if _is_new(query, config):
        found = ((2, BLOCK) if size == 4 else (4, 0)) if _reduces_radians(query, config) else (0, 0)
        return found if query.in_registers else None
    if name == "Round":
        return _round_temporaries(query, size), 0
    if query.in_registers and name == "Digamma":
        return 0 if size == 4 else 4, 0
    if name == "Hypot" and not query.in_registers:
        return None, 0
    return _OTHER_FACTORS.get((name, size), sizes.temporaries(name, size)), 0


@bindings.function(*size_functions("Power"))
def power(query: Query, base: list[int], exponent: list[int], integer: bool, size: int, reuse: bool) -> Need | None:
    count = prod(exponent if base == [1] else base)
    if query.in_registers:
        return sizes.exactly(0 if integer else 12 * count)
    found = power_factors(query, base != [1], exponent != [1], integer, size)
    if not found:
        return None
    (factor, extra), piece = found, REPEAT if size == 4 else REPEAT // 2
    return Need(factor * (REPEAT if integer else piece) + extra, factor * max(count * size, piece) + extra)


@bindings.function("GetPowerTmpBufferFactorSize")
def power_factors(query: Query, base: bool, exponent: bool, integer: bool, size: int) -> tuple[int, int] | None:
    """A scalar operand of four bytes takes one more."""
    if query.in_registers:
        return 0 if integer else 3 if size == 4 else 6, 0
    if not query.chip.power_temporaries:
        return None
    (of_half, of_float, of_integer), scalar = query.chip.power_temporaries, not (base and exponent)
    return (of_integer + scalar, 0) if integer else (of_float + scalar if size == 4 else of_half, REPEAT)
