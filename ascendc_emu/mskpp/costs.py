"""The cycles that msKPP charges, as curves fitted to its output. It models every chip as an Ascend 910B1."""

from __future__ import annotations

import math
from typing import NamedTuple

CLOCK_MHZ = 1850
KIB = 1024
ELEMENT_BYTES = {
    **dict.fromkeys(("INT4", "INT8", "UINT8"), 1),
    **dict.fromkeys(("INT16", "UINT16", "FP16", "BF16"), 2),
    **dict.fromkeys(("INT32", "UINT32", "FP32"), 4),
    **dict.fromkeys(("INT64", "UINT64"), 8),
}
_MISS_PENALTY = 4.5


class BySize(NamedTuple):
    """Rates are in bytes a cycle. Outside `least` to `most` bytes, the rate is held."""

    least: int
    most: int
    least_rate: float
    startup: float
    rate: float
    top_rate: float

    def cycles(self, size: int, repeat: int) -> float:
        if size <= self.least:
            return size / self.least_rate
        fitted = min(size, self.most)
        return max(self.startup + fitted / self.rate, fitted / self.top_rate) * size / fitted


class ByRepeat(NamedTuple):
    first_rate: float
    limit: float
    half_way: float
    top_rate: float = math.inf

    def cycles(self, size: int, repeat: int) -> float:
        return size / min(self.first_rate * repeat, self.limit * repeat / (repeat + self.half_way), self.top_rate)


def _flat(rate: float) -> BySize:
    return BySize(0, 1, rate, 0, rate, rate)


PATHS: dict[tuple[str, str], tuple[str, BySize | ByRepeat]] = {
    ("GM", "L1"): ("PIPE-MTE2", BySize(KIB, 512 * KIB, 5.76, 195.6, 163, 159.2)),
    ("GM", "UB"): ("PIPE-MTE2", BySize(KIB, 192 * KIB, 4.234, 241, 81.2, 44.9)),
    ("GM", "L0A"): ("PIPE-MTE2", ByRepeat(12.6, 882, 68.9, 226)),
    ("GM", "L0B"): ("PIPE-MTE2", ByRepeat(12.6, 1094, 86.9, 217.8)),
    ("L1", "L0A"): ("PIPE-MTE1", ByRepeat(217, 442.1, 0.71)),
    ("L1", "L0B"): ("PIPE-MTE1", ByRepeat(175.3, 220.4, 0.257)),
    ("L1", "BT"): ("PIPE-MTE1", BySize(64, KIB, 16, 4, math.inf, 30.3)),
    ("L1", "FB"): ("PIPE-FIX", BySize(128, 2 * KIB, 6.74, 15.7, 31.7, 21.6)),
    ("L1", "GM"): ("PIPE-MTE3", _flat(128)),
    ("UB", "GM"): ("PIPE-MTE3", BySize(KIB, 192 * KIB, 6.61, 144, 86, 63.9)),
    ("UB", "UB"): ("PIPE-MTE3", BySize(KIB, 192 * KIB, 204.8, 5, math.inf, 254)),
    ("L0C", "GM"): ("PIPE-FIX", BySize(KIB, 128 * KIB, 12.05, 85.9, 2626, 115.5)),
    ("L0C", "L1"): ("PIPE-FIX", _flat(256)),
}
_CONVERTING_STORE = BySize(KIB, 128 * KIB, 10.78, 92.9, math.inf, 114.3)


def _converting_load(size: int) -> float:
    """ND to NZ is quickest in whole pieces of 32 KiB, and slowest just short of a multiple of 64 KiB."""
    piece, fitted = 32 * KIB, max(size, 4 * KIB)
    if fitted > 6 * piece:
        fitted = 5 * piece + fitted % piece
    cycles = max(805, 500 + fitted / 169)
    if fitted > piece // 2 and fitted % piece:
        cycles += 970 if fitted % (2 * piece) > 48 * KIB else 270
    return cycles * size / fitted


def transfer_cycles(source: str, target: str, size: int, repeat: int, converts: bool, hit_ratio: float) -> int:
    if converts:
        cycles = _converting_load(size) if source == "GM" else _CONVERTING_STORE.cycles(size, repeat)
    else:
        cycles = PATHS[source, target][1].cycles(size, repeat)
    if target == "GM" or (source, target) == ("GM", "L1"):
        cycles /= hit_ratio + (1 - hit_ratio) / _MISS_PENALTY
    return math.ceil(round(cycles, 6))


def mmad_cycles(products: int, element_bytes: int) -> int:
    if products > 64 * 128 * 64:
        return math.ceil(products / 4096)
    return math.ceil(products * element_bytes / 8192 + 2.44)


class VectorCost(NamedTuple):
    per_repeat: float
    """Cycles for 256 bytes of the first input."""
    floor: int = 4

    def cycles(self, size: int) -> int:
        return max(self.floor, math.ceil((self.per_repeat + 0.002) * size / 256))


_FLOATS = "FP16 FP32"
_NUMBERS = "FP16 FP32 INT16 INT32"
_INTEGERS = "INT16 UINT16 INT32 UINT32"
_UNSIGNED = "UINT16 UINT32"
_CASTS = (
    "FP16>FP32 FP16>INT32 FP16>INT16 FP16>INT8 FP16>UINT8 FP16>INT4 FP32>FP16 FP32>BF16 FP32>INT32 FP32>INT64 "
    "INT4>FP16 INT8>FP16 UINT8>FP16 INT16>FP16 BF16>FP32 INT16>FP32 INT32>FP32 INT64>FP32"
)
# Instructions, the types that they take (input>output where those differ), and their cost.
_VECTOR_ROWS = (
    ("VABS VREC VRSQRT VLRELU VCPADD VCMPVS", _FLOATS, VectorCost(1)),
    ("VADDS VMULS VMAXS VMINS", _NUMBERS, VectorCost(1)),
    ("VECTORDUP", f"{_NUMBERS} {_UNSIGNED}", VectorCost(1)),
    ("VRELU", "FP16 FP32 INT32", VectorCost(1)),
    ("VNOT", "INT16 UINT16", VectorCost(1)),
    ("VCOPY VSHL VSHR", _INTEGERS, VectorCost(1)),
    ("VBRCB", _UNSIGNED, VectorCost(1)),
    ("VCONV", _CASTS, VectorCost(1)),
    ("VCONVDEQ", "INT32>FP16 INT16>INT8", VectorCost(1)),
    ("VCGADD VCGMAX", "FP32", VectorCost(1)),
    ("VADD VSUB VMUL VMAX VMIN", _NUMBERS, VectorCost(2)),
    ("VAND VOR", "INT16 UINT16", VectorCost(2)),
    ("VSEL VCMP VCMPV", _FLOATS, VectorCost(2)),
    ("VAXPY", f"{_FLOATS} FP16>FP32", VectorCost(2)),
    ("VADDRELU VSUBRELU", "FP16 FP32 INT16", VectorCost(2)),
    ("VADDRELUCONV VSUBRELUCONV", "FP32>FP16 FP16>INT8 INT16>INT8", VectorCost(2)),
    ("VMULCONV", "FP16>INT8 FP16>UINT8", VectorCost(2)),
    ("VREDUCE", _UNSIGNED, VectorCost(2)),
    ("VGATHERB", _UNSIGNED, VectorCost(2.09, 12)),
    ("VEXP VLN VSQRT", "FP32", VectorCost(2)),
    ("VCADD", "FP32", VectorCost(3, 1)),
    ("VEXP VLN", "FP16", VectorCost(3.894, 1)),
    ("VSQRT", "FP16", VectorCost(4, 1)),
    ("VDIV", "FP32", VectorCost(4, 1)),
    ("VDIV", "FP16", VectorCost(4.125, 9)),
    ("VMLA", "FP16>FP32", VectorCost(5, 1)),
    ("VMADD VMADDRELU VMLA", _FLOATS, VectorCost(6, 1)),
    ("VCMAX", "FP16", VectorCost(6.81, 1)),
    ("VCMAX VCMIN", "FP32", VectorCost(7, 1)),
    ("VCADD VCGADD VCGMAX VCGMIN VCMIN", "FP16", VectorCost(7, 1)),
    ("VCONVVDEQ", "INT16>INT8", VectorCost(7, 1)),
    ("VGATHER", "UINT32", VectorCost(12.19, 15)),
    ("VREDUCEV2", _UNSIGNED, VectorCost(14, 1)),
    ("VMRGSORT", _FLOATS, VectorCost(16.37, 23)),
    ("VGATHER", "UINT16", VectorCost(24.19, 28)),
)
VECTOR_COSTS = {
    (name, types): cost
    for names, accepted, cost in _VECTOR_ROWS
    for name in names.split()
    for types in accepted.split()
}
FIXED_CYCLES = {"VTRANSPOSE": 22, "VBITSORT": 16}
REGISTER_MOVE = 2, 1
"""The cycles for which it holds its pipe, and those that statistics count."""
REGISTER_ARITHMETIC = 5, 3
