"""What an instruction says about itself, once, for every observer."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

S, V, M, MTE1, MTE2, MTE3, FIX = PIPES = range(7)
PIPE_NAMES = ("S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX")
CUBE_PIPES = frozenset({S, M, MTE1, MTE2, MTE3, FIX})
VECTOR_PIPES = frozenset({S, V, MTE2, MTE3})

# How definedness flows from what is read to what is written.
COPY = "copy"
"""Element i of each write comes from element i of the read in the same place. Further writes are as by FILL."""
ELEMENTWISE = "elementwise"
"""Element i of each write comes from element i of every read."""
REDUCE = "reduce"
"""Any element written may come from any element read."""
FILL = "fill"
"""What is written does not come from memory."""
SCRATCH = "scratch"
"""What is written is a library function's own, and of no use to the program."""
RESERVED = "reserved"
"""Likewise, at the top of the UB, which the program has not lent it."""


class Loading(NamedTuple):
    """How a function that multiplies whole matrices brings one of them into L1, and on to L0."""

    base_lines: int
    base_k: int
    """The size of a tile in L0: its rows of A or columns of B, and its K."""
    load_k: int
    """The K of one load into L1."""
    fetched: float
    """The share of the tiles that come from GM. The others are still in L1."""
    run: int
    pitch: int
    """The consecutive bytes that a load takes from GM, and the distance between such runs."""
    overlaps: bool
    """Whether L1 has room for the next load while the last is used."""


class MatrixProduct(NamedTuple):
    """What footprints do not tell of a product's cost."""

    m: int
    n: int
    k: int
    format: str
    """That of A's elements, or `hf32`."""
    bits: int
    loading: tuple[Loading, Loading] | None = None
    """Of A and of B, if the function also loads them."""


class Instruction(NamedTuple):
    name: str
    """The API's name, as the user wrote it."""
    pipe: int
    flow: str
    side: str = ""
    """`cube` or `vector` if only that kind of core runs it. By default, any core that has the pipe does."""
    auto_sync: bool = True
    """Whether the compiler's automatic synchronisation sees it: it takes tensors, not raw pointers."""
    in_order: bool = False
    """Whether the hardware itself orders it after the earlier work of its pipe."""
    unit_flag: int = 0
    """2 or 3 where Mmad and Fixpipe are ordered by a bit for each 512 bytes of L0C."""
    atomic: bool = False
    """Whether its writes combine with what is there."""
    bypasses_cache: bool = False
    """Whether an access to GM on pipe S goes past the scalar unit's data cache. Atomic ones always do."""
    uses_nddma: bool = False
    """Whether it reads GM through the cache of many-dimensional copies."""
    repeats_itself: bool = False
    """Whether it stores again until other cores have arrived, which undoes their clearing of what it has cleared too."""
    spread: Callable[[list[Any]], list[Any]] | None = None
    """In place of `flow`: from a mask of each read's unwritten elements, one that broadcasts to each write."""
    has_barriers: bool = False
    """Whether it stands for many instructions with barriers between, which order what is before and after them too."""
    product: MatrixProduct | None = None
    basic_name: str = ""
    """If `name` is another spelling of a function of the basic API, that function."""


@lru_cache(1024)
def issued_raw(instruction: Instruction, name: str) -> Instruction:
    """The same instruction, from a function that takes raw pointers."""
    return instruction._replace(name=name, basic_name=instruction.name, auto_sync=False)


SCALAR_READ = Instruction("GetValue", S, REDUCE)
SCALAR_WRITE = Instruction("SetValue", S, FILL)
POINTER_READ = Instruction("a read through a pointer", S, REDUCE, auto_sync=False)
POINTER_WRITE = Instruction("a write through a pointer", S, FILL, auto_sync=False)
BYPASSING_READ = Instruction("ReadGmByPassDCache", S, REDUCE, auto_sync=False, bypasses_cache=True)
BYPASSING_WRITE = Instruction("WriteGmByPassDCache", S, FILL, auto_sync=False, bypasses_cache=True)
