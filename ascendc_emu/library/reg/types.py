"""The registers. Their arrays are replaced, never changed in place, so a copy of a register shares them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.unwritten import Origin, tainted
from ascendc_emu.runtime.storage import Native

bindings = Bindings()

T = TypeVar("T")

WIDTH = 256
"""The bytes of a register, and the bits of a mask."""
_ZEROS = np.zeros(WIDTH, np.uint8)


@bindings.native_class("RegTensor")
class Register(Native):
    """`data` has the type of whatever last wrote it, since programs reinterpret registers freely.

    `unwritten` is None, or has as many bytes: zero where the byte of `data` has a value, and else the complement of its
    mark in the shadow of UB. So whatever moves elements or zeroes them does the same to it.
    """

    __slots__ = ("data", "unwritten")

    def __init__(self, data: Array = _ZEROS, unwritten: Array | None = None) -> None:
        self.data = data
        self.unwritten = unwritten

    def copy(self) -> Register:
        return Register(self.data, self.unwritten)

    def assign(self, other: Register) -> None:
        self.data, self.unwritten = other.data, other.unwritten


class Lanes(dict[int, Any]):
    """A mask's value. For a number of lanes it gives a flag for each, or None if all are on.

    `reach` is the bytes of a register that a tail's mask covers. Any other mask reaches to the end. `unwritten` is as
    a Register's, with a byte for each bit.
    """

    def __init__(self, bits: Array, reach: int = WIDTH, unwritten: Array | None = None) -> None:
        self.bits = bits
        self.reach = reach
        self.unwritten = unwritten if unwritten is not None and unwritten.any() else None

    def __missing__(self, count: int) -> Array | None:
        flags = self.flags(count)
        found = self[count] = None if flags.all() and self.unwritten is None else flags
        return found

    def flags(self, count: int) -> Array:
        """The lowest bit of each lane decides ("MaskReg")."""
        return self.bits[:: WIDTH // count]


class _UnsetLanes(Lanes):
    def __init__(self, origin: Origin) -> None:
        super().__init__(np.zeros(WIDTH, bool))
        self._origin = origin

    def flags(self, count: int) -> Array:
        self._origin.report_use("uninit-branch", "the choice of lanes")
        return super().flags(count)


@cache
def first_lanes(active: int, count: int) -> Lanes:
    bits, step = np.zeros(WIDTH, bool), WIDTH // count
    bits[: active * step : step] = True
    return Lanes(bits, min(active * step, WIDTH))


_NO_LANES = first_lanes(0, WIDTH)


@bindings.native_class("vector_bool")
class Mask(Native):
    __slots__ = ("lanes",)

    def __init__(self, lanes: Lanes = _NO_LANES) -> None:
        self.lanes = lanes

    def copy(self) -> Mask:
        return Mask(self.lanes)

    def assign(self, other: Mask) -> None:
        self.lanes = other.lanes


@bindings.native_class("vector_address")
class Offset(Native):
    __slots__ = ("bytes",)

    def __init__(self, byte_count: int = 0) -> None:
        self.bytes = byte_count

    def copy(self) -> Offset:
        return Offset(self.bytes)

    def assign(self, other: Offset) -> None:
        self.bytes = other.bytes


@bindings.native_class("vector_align")
class Remainder(Native):
    """What an unaligned store has kept back of a data block, and where in UB that starts. Loads only prime it."""

    __slots__ = ("held", "start", "primed")

    def __init__(self) -> None:
        self.held: Register | None = None
        self.start = 0
        self.primed: int | None = None
        """The data block that a load must start in, or -1 after a load has gone on from there."""


def _unset_values(call: Call, what: str, hint: str, make: Callable[[Origin], T], unchecked: T) -> Callable[[], T]:
    """Gives what a new register holds. Origins are few, so the registers of one function share theirs."""
    cursor, known = call.machine.cursor, dict[object, T]()

    def value() -> T:
        if cursor.site not in known:
            function = cursor.statement(cursor.site).function
            origin = call.machine.origins.of_unset(f"a {what} of '{function}' that was never set", hint)
            known[cursor.site] = make(origin) if origin else unchecked
        return known[cursor.site]

    return value


@bindings.factory("RegTensor::RegTensor")
def new_register(call: Call) -> Body:
    def marks(origin: Origin) -> Array | None:
        return ~np.full(WIDTH, origin.number, np.uint8)

    unwritten = _unset_values(
        call, "register", "a register starts with any contents; set it first, as with Duplicate", marks, None
    )
    return Register.copy if call.names else lambda: Register(_ZEROS, unwritten())


@bindings.factory("vector_bool::vector_bool")
def new_mask(call: Call) -> Body:
    lanes = _unset_values(call, "mask", "set it first, with CreateMask or UpdateMask", _UnsetLanes, _NO_LANES)
    return lambda: Mask(lanes())


@bindings.factory("vector_address::vector_address")
def new_offset(call: Call) -> Body:
    unset = _unset_values(
        call, "register of addresses", "set it first, with CreateAddrReg", lambda origin: tainted(0, origin), 0
    )
    return lambda: Offset(unset())


bindings.plain("vector_align::vector_align")(Remainder)


@bindings.factory("CreateAddrReg")
def create_offset(call: Call) -> Body:
    size = call.arguments["T"].size

    def create(i: int, a: int, j: int, b: int, k: int, c: int, m: int, d: int) -> Offset:
        byte_count = (i * a + j * b + k * c + m * d) * size
        return Offset((byte_count + (1 << 31) & 0xFFFFFFFF) - (1 << 31))

    vars(create)["batched"] = lambda _, *arguments: create(*arguments)  # It works on arrays as it is.
    return create
