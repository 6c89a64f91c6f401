"""The temporary sizes of mathematics and activations."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from ascendc_emu.library.adv import activation, math, sizes
from ascendc_emu.library.adv.host.declare import HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import NO_NEED, Need
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

_NAMES = [*math.FORMULAS, *activation.FORMULAS, "Arange", "ArithProgression", "Axpy", "Clamp", "DropOut", "Exp"]
_NAMES += ["LogicalAnds", "LogicalOrs", "Silu", "SinCos", "Swish", "Where"]


def _reduces_radians(query: Query, config: Any) -> bool:
    return query.name == "SinCos" or bool(config and config.algo)


@bindings.function(*size_functions(*_NAMES))
def elementwise(
    query: Query, shape: Sequence[int] = (), size: int = 4, reuse: bool = False, config: Any = None, **_: Any
) -> Need:
    count = prod(shape)
    if _reduces_radians(query, config):
        return sizes.radian_reduction(count)
    if config:
        return NO_NEED
    if query.in_registers and query.name in ("Digamma", "Lgamma", "Round"):  # The others' figures ignore the chip.
        return sizes.elementwise_in_registers(query.name, count, size)
    return sizes.elementwise(query.name, count, size, reuse)


@bindings.function(*(f"Get{name}TmpBufferFactorSize" for name in [*_NAMES, "Mean"]))
def factors(query: Query, size: int, config: Any = None, **_: Any) -> tuple[int, int]:
    if _reduces_radians(query, config):
        return (2, BLOCK) if size == 4 else (4, 0)
    return 0 if config else sizes.temporaries(query.name, size), 0


@bindings.function(*size_functions("Power"))
def power(query: Query, base: list[int], exponent: list[int], integer: bool, size: int, reuse: bool) -> Need:
    return sizes.power(max(prod(base), prod(exponent)), size, integer, [1] not in (base, exponent), query.in_registers)


@bindings.function("GetPowerTmpBufferFactorSize")
def power_factors(query: Query, base: bool, exponent: bool, integer: bool, size: int) -> tuple[int, int]:
    return sizes.power_temporaries(size, integer, base and exponent, query.in_registers)
