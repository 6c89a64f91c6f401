"""Lays out the context of a tiling or inference function, and reads back what the function has set."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Callable, Sequence
from typing import Any

from ascendc_emu.diagnostics import Note
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.operator.definition import Definition
from ascendc_emu.library.operator.tensor import Tensor
from ascendc_emu.library.session import Session
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import StructType

bindings = Bindings()

TILING_CAPACITY = 1 << 17
UNSET_TILING = (
    "a field of the tiling data that the tiling function never set",
    "set every field, or clear the struct first with memset_s",
)
MOST_WORKSPACES = 16
_ELEMENTS = {"Bool": "?", "Float": "f", "Int": "q"}
_RESULTS = struct.Struct("<QII16x")
"""The end of a `gert::KernelContext`: the tiling key, the block count, the schedule mode, and what changes no result."""


def _words(*values: int) -> Bytes:
    return Bytes(struct.pack(f"<{len(values)}Q", *values))


def attribute_bytes(kind: str, value: Any) -> bytes:
    if kind == "String":
        return str(value).encode("utf-8", "surrogateescape") + b"\0"
    if kind == "ListListInt":
        lists = [attribute_bytes("ListInt", each) for each in value]
        offsets = list(itertools.accumulate(map(len, lists), initial=16 + 8 * len(lists)))
        return attribute_bytes("ListInt", offsets[:-1]) + b"".join(lists)
    if kind.startswith("List"):
        return struct.pack(f"<2Q{len(value)}{_ELEMENTS[kind[4:]]}", len(value), len(value), *value)
    return struct.pack("<" + _ELEMENTS[kind], value).ljust(8, b"\0")


def laid_out(definition: Definition, values: Sequence[Any]) -> list[bytes]:
    """The value of each attribute, as the kind that the definition gives it."""
    kinds = (each.kind for each in definition.attributes.values())
    return [attribute_bytes(*pair) for pair in zip(kinds, values, strict=True)]


class Invocation:
    """One call of an operator. `inputs` and `outputs` hold the tensors of each parameter: none, one or a list."""

    def __init__(
        self,
        definition: Definition,
        inputs: list[list[Tensor]],
        outputs: list[list[Tensor]],
        attributes: Sequence[bytes],
    ) -> None:
        self.definition = definition
        self.inputs, self.outputs = inputs, outputs
        self._attributes = list(map(Bytes, attributes))
        self.errors: list[Note] = []
        """What was logged as an error."""
        self.on_return: list[Callable[[], None]] = []
        self.tiling = Bytes(TILING_CAPACITY)
        self.tiling_type: StructType | None = None
        self.tiling_size = self.key = self.blocks = self.schedule_mode = self.workspace = 0

    def call(self, session: Session, function: str) -> bool:
        """Run one of the operator's functions, and say whether it succeeded. One that it lacks does."""
        found = self.definition.functions.get(function)
        if found is None:
            return True
        session.state(Running).invocation = self
        if not self.tiling_size:  # The runtime reuses the buffer, and does not clear it.
            self.tiling.forget(session.machine.origins.find(*UNSET_TILING))
        tiling = _words(session.addresses.of(Pointer(self.tiling)), TILING_CAPACITY, 0)
        workspaces = _words(MOST_WORKSPACES, 0, *[0] * MOST_WORKSPACES)
        context = self._context(session, tiling, workspaces)
        succeeded = found(Pointer(context)) == 0
        while self.on_return:
            self.on_return.pop(0)()
        session.state(Running).invocation = None
        self.key, self.blocks, self.schedule_mode = _RESULTS.unpack_from(context.data, context.size - _RESULTS.size)
        self.tiling_size = memoryview(tiling.data).cast("Q")[2]
        _, count, *sizes = memoryview(workspaces.data).cast("Q")
        self.workspace = sum(sizes[:count])
        return succeeded

    def _context(self, session: Session, tiling: Bytes, workspaces: Bytes) -> Bytes:
        def address(storage: Bytes) -> int:
            return session.addresses.of(Pointer(storage))

        def table(items: Sequence[Bytes]) -> tuple[int, int]:
            return address(_words(*map(address, items))), len(items)

        def operands(parameters: list[list[Tensor]]) -> tuple[int, ...]:
            counts = list(map(len, parameters))
            spans = itertools.chain(*zip(itertools.accumulate(counts, initial=0), counts, strict=False))
            return *table(list(itertools.chain(*parameters))), address(_words(*spans)), len(counts), 0, sum(counts)

        name = address(Bytes(self.definition.name.encode() + b"\0"))
        node = name, name, *operands(self.inputs), *operands(self.outputs), *table(self._attributes)
        compile_info = session.addresses.of(self.definition.compile_info)
        return _words(*node, 0, compile_info, 0, address(tiling), address(workspaces), 0, *[0] * (_RESULTS.size // 8))


class Running:
    def __init__(self) -> None:
        self.invocation: Invocation | None = None
        """None while static objects are made, and in a program that fills in a context by itself."""
        self.errors: list[Note] = []
        """What was logged as an error while there was none."""


@bindings.with_call("note_tiling_type")
def note_tiling_type(call: Call, size: int) -> None:
    invocation, type = call.session.state(Running).invocation, call.arguments["T"]
    if invocation and isinstance(type, StructType):
        invocation.tiling_type = type
