"""Tells a public name that only another chip has from one that is not modelled."""

from __future__ import annotations

from ascendc_emu.frontend import real_names
from ascendc_emu.frontend.header_index import header_index
from ascendc_emu.targets import Target
from ascendc_emu.targets.chips import ASCEND910B, ASCEND950

# Other headers also hold undocumented names, which a chip may have although they are not declared for it.
_PUBLIC = (
    *("c_api/", "reg/", "simt/", "tensor_api/", "basic/vector/elementwise.h"),
    *("adv/generate.h", "adv/math.h", "adv/quantization.h", "adv/reshape.h", "adv/sort.h"),
)


def having(namespace: str, name: str, target: Target) -> Target | None:
    """A chip for which the shipped headers declare this member of a namespace."""
    documented = (f"{namespace}::{name}" if namespace else name) in real_names.documented()
    for other in (ASCEND950, ASCEND910B):
        places = header_index(other.arch).names.get(namespace, {}).get(name, ()) if other.arch != target.arch else ()
        if any(documented or header.startswith(_PUBLIC) for header, _ in places):
            return other
    return None
