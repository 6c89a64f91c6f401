"""Memories as real bytes, and the buffers that tensors are given within them."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import POINTER_READ, POINTER_WRITE, Instruction
from ascendc_emu.machine.unwritten import WRITTEN as WRITTEN
from ascendc_emu.machine.unwritten import Marked

if TYPE_CHECKING:
    from ascendc_emu.machine.core import Site
    from ascendc_emu.machine.device import Machine

B = TypeVar("B", bound="Buffer")

GM = "GM"
ALIGNMENTS = {GM: 1, "UB": 32, "L1": 32, "L0A": 512, "L0B": 512, "L0C": 64, "BT": 64, "FB": 64, "SSBUF": 1}
"""What an operand's address must be a multiple of ("通用说明和约束")."""

_BYTE = np.dtype(np.uint8)
_MOST_CACHED_FOOTPRINTS = 4096


class Codec(Protocol):
    """How a value lies in bytes."""

    size: int
    is_scalar: bool

    def read(self, storage: Any, offset: int) -> Any: ...

    def write(self, storage: Any, offset: int, value: Any) -> None: ...


class Shadow(Protocol):
    """One mark for each byte of a memory. The scalar unit cannot wait for a batch to keep them up to date."""

    @property
    def marks(self) -> memoryview | None:
        """None while every byte is written."""

    def loaded(self, buffer: Buffer, offset: int, size: int, value: Any) -> Any: ...

    def stored(self, buffer: Buffer, offset: int, size: int, value: Any) -> None: ...


class Buffer:
    """The range of a memory that a tensor may use. Offsets are always those of the memory."""

    def __init__(self, memory: Memory, start: int, size: int, name: str, site: Site = None) -> None:
        self.memory = memory
        self.start = start
        self.stop = start + size
        self.name = name
        """What made it, such as `TQue<VECIN>`."""
        self.site = site
        self.recipes: dict[object, Any] = {}
        """What the library has made ready for calls that write to it, or that read it and write to GM."""
        self._footprints: dict[object, Footprint] = {}
        self.renew()

    def renew(self) -> None:
        """Forget what a block has done with it."""
        self.freed_at: Site = None
        """Of a queue's buffer, from FreeTensor until the next AllocTensor."""
        self.user_tag = -1

    @cached_property
    def label(self) -> str:
        """For messages: the variable that was given it, or else what made it."""
        memory = self.memory
        named = memory.machine.cursor.statement(self.site).name if memory.is_local or not self.name else ""
        if named or (self.name and not memory.is_local):
            return f"'{named or self.name}'"
        return f"a {self.name} buffer" if self.name else memory.kind

    def box(
        self,
        origin: int,
        dtype: np.dtype[Any],
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None = None,
        alignment: int = 0,
    ) -> Footprint:
        """Local footprints recur, so each is made once, with its view and whatever the checks work out."""
        key = origin, dtype, shape, strides, alignment
        found = self._footprints.get(key)
        if found is None:
            if len(self._footprints) > _MOST_CACHED_FOOTPRINTS:
                self._footprints.clear()
            found = self._footprints[key] = Footprint(self, origin, dtype, shape, strides, alignment)
        return found

    def keep(self, key: object, recipe: object) -> None:
        if len(self.recipes) > _MOST_CACHED_FOOTPRINTS:
            self.recipes.clear()
        if not self.memory.machine.plain:
            self.recipes[key] = recipe

    def load_element(self, instruction: Instruction, codec: Codec, offset: int) -> Any:
        """A read by the scalar unit. A struct comes as a view, whose fields are read in their turn."""
        memory = self.memory
        if not codec.is_scalar:
            return codec.read(memory, offset)
        memory.before_scalar(instruction, self, codec, offset)
        value = codec.read(memory, offset)
        return memory.shadow.loaded(self, offset, codec.size, value) if memory.shadow else value

    def store_element(self, instruction: Instruction, codec: Codec, offset: int, value: Any) -> None:
        memory = self.memory
        if codec.is_scalar:
            memory.before_scalar(instruction, self, codec, offset)
            if memory.shadow:
                memory.shadow.stored(self, offset, codec.size, value)
        codec.write(memory, offset, value)

    def scattered(self, origin: int, dtype: np.dtype[Any], offsets: Array, alignment: int = 0) -> Footprint:
        """Elements at these byte offsets from `origin`."""
        return Footprint(self, origin, dtype, offsets.shape, None, alignment, offsets.astype(np.int64) + origin)


class Memory(Buffer):
    """A local memory or one allocation in GM. It is the buffer, and the storage, of raw pointers into it."""

    defers = False
    """Whether a view of it goes stale (deferring.py)."""

    def __init__(self, machine: Machine, kind: str, data: Any, size: int, name: str = "", site: Site = None) -> None:
        """`data` may be longer than `size`, by the allocator's padding."""
        super().__init__(self, 0, size, name, site)
        self.machine = machine
        self.kind = kind
        self.is_local = kind != GM
        self.alignment = ALIGNMENTS[kind]
        self.data = data
        self.size = size
        self.padded_size = len(data)
        self.state: dict[object, Any] = {}
        """For observers, each under a key of its own."""
        self.plans: dict[object, Any] = {}
        """What the library has worked out for places in it. Unlike `state`, it lasts from one block to the next."""
        self.history: dict[object, Any] = {}
        """The accesses that the race check remembers. It lasts from one block to the next too."""
        self.shadow: Shadow | None = None
        self.output_size = 0
        """How many of its first bytes are a declared output, of which a launch must leave none unwritten."""
        self._buffers: dict[tuple[int, int], Buffer] = {}
        self._made: dict[object, Any] = {}
        self._retired: dict[object, Any] = {}
        """The buffers that this block has made, and those of the last one."""

    def retire(self) -> None:
        """Its block has ended."""
        self.shadow = None
        self.state.clear()
        self._buffers.clear()
        self._retired, self._made = self._made, {}

    def new_buffer(self, cls: type[B], start: int, size: int, name: str) -> B:
        """One that the running statement makes. It is the last block's, with its footprints, if that made the same."""
        site = self.machine.cursor.site
        key = cls, start, size, name, site
        found: B | None = self._retired.pop(key, None)
        if found is None:
            found = cls(self, start, size, name, site)
        else:
            found.renew()
        if len(self._made) < _MOST_CACHED_FOOTPRINTS:
            self._made[key] = found
        self.machine.announce_buffer(found)
        return found

    def view(self, footprint: Footprint) -> Array:
        return footprint.over(self.data)

    def own(self) -> None:
        """Come before a write that is not announced, or a view that must last: the bytes may be only borrowed."""

    def describe(self) -> str:
        if self.is_local:
            return f"the {self.size} bytes of {self.kind}"
        return f"the {self.size} bytes of {self.name or (self.label if self.label != GM else 'the allocation')}"

    def buffer(self, start: int, size: int, name: str) -> Buffer:
        """The buffer of a tensor that the program places by hand."""
        found = self._buffers.get((start, size))
        if found is None:
            found = self._buffers[start, size] = self.new_buffer(Buffer, start, size, name)
        return found

    def before_scalar(self, instruction: Instruction, buffer: Buffer, codec: Codec, offset: int) -> None:
        if self.machine.on_host:
            self.machine.bulk_access(instruction, Footprint(buffer, offset, _BYTE, (codec.size,)))
        else:
            self.machine.core.scalars.access(instruction, buffer, offset, codec.size)

    def load(self, codec: Codec, offset: int) -> Any:
        return self.load_element(POINTER_READ, codec, offset)

    def store(self, codec: Codec, offset: int, value: Any) -> None:
        self.store_element(POINTER_WRITE, codec, offset, value)

    def _bytes(self, instruction: Instruction, offset: int, count: int) -> memoryview:
        footprint = Footprint(self, offset, _BYTE, (count,), None, 1)
        self.machine.bulk_access(instruction, footprint)
        return footprint.array.data

    def read_bytes(self, offset: int, count: int) -> bytes | memoryview:
        data = self._bytes(POINTER_READ, offset, count)
        return self.shadow.loaded(self, offset, count, data) if self.shadow and self.shadow.marks is not None else data

    def write_bytes(self, offset: int, data: bytes | memoryview) -> None:
        self._bytes(POINTER_WRITE, offset, len(data))[:] = data
        if self.shadow and isinstance(data, Marked):
            self.shadow.stored(self, offset, len(data), data)


class GlobalMemory(Memory):
    def box(
        self,
        origin: int,
        dtype: np.dtype[Any],
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None = None,
        alignment: int = 0,
    ) -> Footprint:
        return Footprint(self, origin, dtype, shape, strides, alignment)


@cache
def _garbage_page(seed: int) -> bytes:
    """Each byte is from 0x30 to 0x47, so that the bytes are finite and not zero in every float format.

    A seeded generator of the standard library is used, as importing NumPy's would slow each start.
    """
    import random

    return random.Random(seed).randbytes(4096 + 32).translate(bytes(0x30 + byte % 0x18 for byte in range(256)))


def garbage(size: int, seed: int) -> bytearray:
    data = bytearray(size)
    fill_with_garbage(memoryview(data), seed)
    return data


def fill_with_garbage(data: memoryview, seed: int) -> None:
    page, size = _garbage_page(seed), len(data)
    whole, marks = size - size % len(page), np.frombuffer(data, np.uint8)
    marks[:whole].reshape(-1, len(page))[...] = np.frombuffer(page, np.uint8)
    data[whole:] = page[: size - whole]
