"""Answers tiling code's questions about the chip from `targets/`."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import c_string
from ascendc_emu.targets import Target, lookup_target

bindings = Bindings()
_MEMORIES = ("L0A", "L0B", "L0C", "L1", "L2", "UB", "HBM", "FB", "BT")
"""In the order of CoreMemType."""
_HELD_BACK = 256
"""The bytes of UB and L1 that PlatformAscendC leaves out on some chips, and PlatFormInfos does not."""


def _target(call: Call, soc: Pointer) -> Target:
    return (lookup_target(soc.text().decode(errors="replace")) if soc else None) or call.target


bindings.with_call("CubeCores")(lambda call, soc: _target(call, soc).cube_cores)
bindings.with_call("VectorCores")(lambda call, soc: _target(call, soc).vector_cores)
bindings.with_call("Architecture")(lambda call, soc: _target(call, soc).arch)
bindings.with_call("SystemWorkspace")(lambda call, soc: _target(call, soc).system_workspace)
bindings.plain("Copy")(lambda soc: c_string(soc.text()) if soc else soc)


@bindings.with_call("MemorySize")
def memory_size(call: Call, soc: Pointer, memory: int, whole: bool) -> int:
    target = _target(call, soc)
    size = {**target.memory_sizes, **target.tiling_sizes}[_MEMORIES[memory]] if 0 <= memory < len(_MEMORIES) else 0
    return size + _HELD_BACK if whole and size % 1024 else size
