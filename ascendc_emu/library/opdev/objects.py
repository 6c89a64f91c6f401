"""What aclnn functions pass around: tensors with their views and storage, arrays, lists and the executor."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.tensor import MOST_DIMENSIONS, packed_shape, shape_at
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Bytes, Native

Shape = tuple[int, ...]

SUCCESS, NULL_PARAMETER, INVALID_PARAMETER = 0, 161001, 161002
INFERENCE_FAILED, TILING_FAILED, NO_KERNEL = 561001, 561002, 561003

_PRIVATE_NAMES = ("NC1HWC0", "NDC1HWC0", "FRACTAL_Z_3D", "FRACTAL_NZ")
PRIVATE_LAYOUTS = frozenset(
    number for number, name in dtypes.LAYOUTS.items() if name == "FRACTAL_Z" or name.startswith(_PRIVATE_NAMES)
) - {number for number, name in dtypes.LAYOUTS.items() if name.endswith("TRANSPOSE")}
"""The formats whose elements do not lie in the order of the shape."""
_PLACE_UNIT, _PLACE_PADDING = 512, 32
"""The toolkit gives each tensor in the workspace its size plus the padding, in whole units."""


def primary(layout: int) -> int:
    """Without the sub-format and the size of C0, which lie in the upper bits."""
    return layout & 0xFF


def dense_strides(shape: Sequence[int]) -> Shape:
    return tuple(math.prod(shape[at + 1 :]) for at in range(len(shape)))


def is_dense(shape: Sequence[int], strides: Sequence[int]) -> bool:
    return all(size == 1 or got == want for size, got, want in zip(shape, strides, dense_strides(shape), strict=False))


class Dimensions(Bytes):
    """A `gert::Shape` that a layer may hold a reference to."""

    __slots__ = ()

    def __init__(self, shape: Sequence[int]) -> None:
        super().__init__(self._packed(shape))

    @staticmethod
    def _packed(shape: Sequence[int]) -> bytes:
        if len(shape) > MOST_DIMENSIONS:
            raise Fault(f"a tensor has at most {MOST_DIMENSIONS} dimensions, not {len(shape)}", code="param-acl-call")
        return packed_shape(shape)

    def get(self) -> Shape:
        return shape_at(Pointer(self))

    def set(self, shape: Sequence[int]) -> None:
        self.write_bytes(0, self._packed(shape))


class Storage:
    """What the views of a tensor share."""

    def __init__(self, pointer: Pointer = NULL, *, in_workspace: bool = False, on_host: bool = False) -> None:
        self.pointer = pointer
        self.offset = 0
        """In elements."""
        self.in_workspace = in_workspace
        """If so, it has an address only while the executor runs."""
        self.on_host = on_host


class DeviceTensor(Native):
    """An `aclTensor`. `shape`, `strides`, `offset` and `layout` are those of its view."""

    def __init__(self, dtype: int, shape: Sequence[int], layout: int, data: Pointer | Storage) -> None:
        self.dtype, self.offset = dtype, 0
        self.layout = self.stored_layout = self.original_layout = layout
        self.storage = data if isinstance(data, Storage) else Storage(data)
        self.view, self.stored, self.original = Dimensions(shape), Dimensions(shape), Dimensions(shape)
        self.steps = Dimensions(())
        self.vector = Bytes(24)
        """`steps` as a `std::vector`: the address of its elements, their count and its capacity."""
        self.restride(dense_strides(shape))
        self.kernel_strides: Shape = ()
        """What the tiling function is told. Without them a kernel takes the tensor as contiguous."""

    @property
    def shape(self) -> Shape:
        return self.view.get()

    @property
    def strides(self) -> Shape:
        return self.steps.get()

    @property
    def count(self) -> int:
        return math.prod(self.shape)

    @property
    def data(self) -> Pointer:
        """Of its first element."""
        return self.storage.pointer.moved(self.bytes_of(self.offset + self.storage.offset))

    @property
    def is_contiguous(self) -> bool:
        return primary(self.stored_layout) in PRIVATE_LAYOUTS or self.count <= 1 or is_dense(self.shape, self.strides)

    @property
    def fits_storage(self) -> bool:
        if len(self.shape) != len(self.strides):
            return False
        reaches = [(size - 1) * stride for size, stride in zip(self.shape, self.strides, strict=True)]
        low, high = sum(min(each, 0) for each in reaches), sum(max(each, 0) for each in reaches)
        return self.offset + low >= 0 and self.offset + high < math.prod(self.stored.get())

    @property
    def stored_bytes(self) -> int:
        return self.bytes_of(max(math.prod(self.stored.get()), 0))

    def bytes_of(self, count: int) -> int:
        return -(-count * dtypes.bits(self.dtype) // 8)

    def restride(self, strides: Sequence[int]) -> None:
        self.steps.set(strides)
        self.vector.write_bytes(8, np.array([len(strides), MOST_DIMENSIONS], np.uint64).tobytes())

    def set_view(self, shape: Sequence[int]) -> None:
        self.view.set(shape)
        self.restride(dense_strides(shape))

    def reshape(self, shape: Sequence[int]) -> None:
        self.set_view(shape)
        self.stored.set(shape)
        self.original.set(shape)

    def set_layouts(self, view: int, stored: int, original: int) -> None:
        self.layout, self.stored_layout, self.original_layout = view, stored, original

    def seen_as(self, shape: Sequence[int], offset: int) -> DeviceTensor:
        """A contiguous view of the same storage."""
        other = DeviceTensor(self.dtype, shape, self.layout, self.storage)
        other.offset, other.stored_layout, other.original_layout = offset, self.stored_layout, self.original_layout
        return other

    def __str__(self) -> str:
        return f"{dtypes.shown(self.dtype)} {list(self.shape)} with strides {list(self.strides)}"


class Values(Native):
    """A scalar or an array."""

    def __init__(self, array: Array, dtype: int = dtypes.UNDEFINED) -> None:
        """Only a scalar needs `dtype`."""
        self.dtype, self.bytes = dtype, Bytes(array.tobytes())
        self.array: Array = np.frombuffer(self.bytes.data, array.dtype).reshape(array.shape)


class PointerList(Native):
    def __init__(self, items: Sequence[Native | None]) -> None:
        self.pointers = [each.address() if each else NULL for each in items]

    @property
    def items(self) -> list[Any]:
        return [each.base for each in self.pointers if each]


class TensorList(PointerList):
    pass


class ScalarList(PointerList):
    pass


def tensors_of(argument: object) -> list[DeviceTensor]:
    return (
        argument.items if isinstance(argument, TensorList) else [argument] if isinstance(argument, DeviceTensor) else []
    )


class Step(NamedTuple):
    """One kernel, or one of the toolkit's own operations."""

    run: Callable[[Pointer], None]
    """It takes the caller's workspace."""
    tensors: Sequence[DeviceTensor] = ()
    workspace: int = 0


class Executor(Native):
    def __init__(self, *steps: Step) -> None:
        self.steps = list(steps)
        self.relations: list[tuple[Storage, Storage]] = []
        """Each a caller's storage, and that of a result which is computed straight into it."""
        self.may_repeat = True
        self.repeats = self.is_freed = False
        self.is_pooled = False
        """A generated function's is only put back for reuse, so destroying it once more does no harm."""

    def temporaries(self) -> dict[Storage, int]:
        """What the steps keep in the workspace, with its bytes."""
        sizes: dict[Storage, int] = {}
        for tensor in (tensor for step in self.steps for tensor in step.tensors if tensor.storage.in_workspace):
            reach = tensor.stored_bytes + tensor.bytes_of(0 if tensor.kernel_strides else tensor.offset)
            sizes[tensor.storage] = max(sizes.get(tensor.storage, 0), reach)
        return sizes

    @property
    def workspace(self) -> int:
        places = (-(-(size + _PLACE_PADDING) // _PLACE_UNIT) * _PLACE_UNIT for size in self.temporaries().values())
        return sum(places) + max((step.workspace for step in self.steps), default=0)

    def launch(self, workspace: Pointer) -> None:
        for step in self.steps:
            step.run(workspace)


class Arguments(NamedTuple):
    """What a layer gives an operator."""

    inputs: list[list[DeviceTensor]]
    outputs: list[list[DeviceTensor]]
    attributes: list[bytes]
    """As the layer laid them out, whatever kinds the OpDef declares."""


class Operators:
    """The way from a program to the operators that it may call. An int is an error code."""

    prepare: Callable[[str, Sequence[Any]], Executor | int]
    """Takes an operator's name and the arguments of its generated first function."""
    infer: Callable[[str, Arguments], int]
    """Sets the shapes of the outputs."""
    kernel: Callable[[str, Arguments], Step | int]

    def __init__(self) -> None:
        self.built_in: dict[str, None] = {}
        """The toolkit's own operations that have run, in order."""
