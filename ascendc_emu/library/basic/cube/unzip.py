"""Loads of compressed weights, of which only the index table's rules are known."""

from __future__ import annotations

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.basic.cube.fractals import FRACTAL
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Call

bindings = Bindings()


@bindings.with_call("LoadUnzipIndex")
def load_index(call: Call, src: Tensor, entries: int) -> None:
    """Only a load that is not modelled would read the table."""
    operation = Operation(call.machine, call.name)
    operation.within("numOfIndexTabEntry", entries, 1, (1 << 32) - 1)
    operation.within("the size of src", src.count, 0, 64 * FRACTAL)
    operation.multiple("the size of src", src.count, FRACTAL)
    operation.multiple("the address of src", src.offset, 2)


@bindings.with_call("LoadDataUnzip", "load_unzip_index_from_gm", "load_gm_to_cbuf_unzip", "load_gm_to_cb_unzip")
def load(call: Call, *_: object) -> None:
    raise Unsupported(
        f"{call.name} is not modelled: the format of compressed weights is not published", code="unsupported-api"
    )
