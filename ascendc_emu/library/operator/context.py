"""What tiling and inference functions ask of the call that is running, and what they answer."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ascendc_emu.diagnostics import Fault, Note, Unsupported
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import Definition
from ascendc_emu.library.session import Session
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes, c_string
from ascendc_emu.runtime.types import StructType

bindings = Bindings()

MOST_DIMENSIONS = 25
TILING_CAPACITY = 1 << 17
MOST_WORKSPACES = 16
_SHAPE = struct.Struct(f"<Q{MOST_DIMENSIONS}q")
_DESC = struct.Struct("<3i4x")
_ELEMENTS = {"Bool": "?", "Float": "f", "Int": "q"}


class Tensor(Bytes):
    """A `gert::Tensor`: its origin shape, its storage shape, its dtype and its two formats."""

    __slots__ = ("contents",)

    def __init__(
        self, dtype: int, shape: Sequence[int], layout: int = dtypes.ND, contents: Callable[[], bytes] | None = None
    ) -> None:
        packed = _SHAPE.pack(len(shape), *shape, *[0] * (MOST_DIMENSIONS - len(shape)))
        super().__init__(2 * packed + _DESC.pack(dtype, layout, layout))
        self.contents = contents

    @property
    def shape(self) -> tuple[int, ...]:
        count, *dimensions = _SHAPE.unpack_from(self.data)
        return tuple(dimensions[:count])

    @property
    def dtype(self) -> int:
        return int(_DESC.unpack_from(self.data, 2 * _SHAPE.size)[0])

    @property
    def layout(self) -> int:
        return int(_DESC.unpack_from(self.data, 2 * _SHAPE.size)[1])


def _attribute_bytes(kind: str, value: Any) -> bytes:
    if kind == "String":
        return str(value).encode("utf-8", "surrogateescape") + b"\0"
    if kind == "ListListInt":
        lists = [_attribute_bytes("ListInt", each) for each in value]
        offsets = list(itertools.accumulate(map(len, lists), initial=8 + 8 * len(lists)))
        return _attribute_bytes("ListInt", offsets[:-1]) + b"".join(lists)
    if kind.startswith("List"):
        return struct.pack(f"<Q{len(value)}{_ELEMENTS[kind[4:]]}", len(value), *value)
    return struct.pack("<" + _ELEMENTS[kind], value).ljust(8, b"\0")


class Invocation:
    """One call of an operator. `inputs` and `outputs` hold the tensors of each parameter: none, one or a list."""

    def __init__(
        self, definition: Definition, inputs: list[list[Tensor]], outputs: list[list[Tensor]], attributes: Sequence[Any]
    ) -> None:
        self.definition = definition
        self.inputs, self.outputs = inputs, outputs
        kinds = (each.kind for each in definition.attributes.values())
        self.attributes = [Bytes(_attribute_bytes(*pair)) for pair in zip(kinds, attributes, strict=True)]
        self.encode_key: Callable[[Sequence[int]], int] | None = None
        self.errors: list[Note] = []
        """What was logged as an error."""
        self.on_return: list[Callable[[], None]] = []
        self.blocks = 0
        self.key = 0
        self.tiling_size = 0
        self.tiling_type: StructType | None = None
        self.workspace_count = 0
        self.workspace_sizes = Bytes(8 * MOST_WORKSPACES)

    @cached_property
    def tiling(self) -> Bytes:
        return Bytes(TILING_CAPACITY)

    @property
    def workspace(self) -> int:
        return sum(memoryview(self.workspace_sizes.data).cast("Q")[: self.workspace_count])

    def parameters(self, output: bool) -> list[list[Tensor]]:
        return self.outputs if output else self.inputs

    def call(self, session: Session, function: str) -> bool:
        """Run one of the operator's functions, and say whether it succeeded. One that it lacks does."""
        session.state(Running).invocation = self
        found = self.definition.functions.get(function)
        succeeded = found is None or found(Pointer(Bytes(8))) == 0
        while self.on_return:
            self.on_return.pop(0)()
        return succeeded


class Running:
    invocation: Invocation | None = None


def running(call: Call) -> Invocation:
    found = call.session.state(Running).invocation
    if found is None:
        raise Unsupported("a context that the program builds by itself is not modelled")
    return found


def _asks(*names: str) -> Callable[[Body], Body]:
    """For a static member. The body gets the invocation first."""

    def register(body: Body) -> Body:
        bindings.with_call(*names)(lambda call, *arguments: body(running(call), *arguments))
        return body

    return register


def _member(name: str, body: Body) -> None:
    """The body gets the invocation in place of the context."""
    _asks(name)(lambda invocation, _, *arguments: body(invocation, *arguments))


def _property(name: str, attribute: str) -> None:
    def assign(invocation: Invocation, value: int) -> int:
        setattr(invocation, attribute, value)
        return 0

    _member(f"Get{name}", lambda invocation: getattr(invocation, attribute))
    _member(f"Set{name}", assign)


def _item(items: Sequence[Bytes], index: int) -> Pointer:
    return Pointer(items[index]) if index < len(items) else NULL


_asks("TensorCount")(lambda invocation, output: sum(map(len, invocation.parameters(output))))
_asks("ParameterCount")(lambda invocation, output: len(invocation.parameters(output)))
_asks("At")(lambda invocation, output, index: _item([*itertools.chain(*invocation.parameters(output))], index))
_asks("Input")(
    lambda invocation, ir, instance: _item(invocation.inputs[ir] if ir < len(invocation.inputs) else [], instance)
)
_asks("CompileInfo")(lambda invocation: invocation.definition.compile_info)
_member("GetNodeType", lambda invocation: c_string(invocation.definition.name.encode()))
_member("GetAttrNum", lambda invocation: len(invocation.attributes))
_member("GetPointerByIndex", lambda invocation, index: _item(invocation.attributes, index))
_member("TilingData::GetData", lambda invocation: Pointer(invocation.tiling))
_member("GetCapacity", lambda _: TILING_CAPACITY)
_member("GetWorkspaceNum", lambda invocation: invocation.workspace_count)
_property("DataSize", "tiling_size")
_property("TilingKey", "key")
_property("BlockDim", "blocks")


@_asks("Instances")
def instances(invocation: Invocation, output: bool, ir: int) -> Pointer:
    counts = list(map(len, invocation.parameters(output)))
    return Pointer(Bytes(struct.pack("<2Q", sum(counts[:ir]), counts[ir]))) if ir < len(counts) else NULL


@_asks("GetWorkspaceSizes")
def workspace_sizes(invocation: Invocation, _: Any, count: int) -> Pointer:
    if count > MOST_WORKSPACES:
        return NULL
    invocation.workspace_count = count
    return Pointer(invocation.workspace_sizes)


@bindings.with_call("GetTilingData")
def tiling_data(call: Call, _: Any, size: int) -> Pointer:
    invocation, type = running(call), call.arguments["T"]
    if size > TILING_CAPACITY:
        return NULL
    invocation.tiling_size, invocation.tiling_type = size, type if isinstance(type, StructType) else None
    return Pointer(invocation.tiling)


@bindings.plain("Tensor::GetAddr")
def address(this: Any) -> Pointer:
    tensor = this.address().base
    if not isinstance(tensor, Tensor):
        raise Fault("this tensor is not one of the operator's", code="bounds-invalid-pointer")
    return Pointer(Bytes(tensor.contents())) if tensor.contents else NULL
