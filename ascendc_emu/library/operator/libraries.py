"""Functions of the toolkit's binary libraries that the operator repositories declare for themselves.

The tuning bank holds tilings that were found by trial on a device. Here it is empty, as on a fresh installation.
"""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.opdev import l0_math
from ascendc_emu.runtime.types import StructType

bindings = Bindings()
bindings.factories.update(l0_math.bindings.factories)
_NOT_IN_THE_BANK = 1

bindings.plain("RuntimeKb::QueryBank")(lambda *_: _NOT_IN_THE_BANK)
bindings.plain(
    "TuningTilingClassFactory::RegisterTilingData",
    "OpBankKeyFuncRegistry::OpBankKeyFuncRegistry",
    "OpBankKeyFuncRegistryV2::OpBankKeyFuncRegistryV2",
)(lambda *_: None)

# It tells whether a shape is on one of the lists of tuned shapes.
bindings.plain("optiling::CheckSupportConditionQbmm")(lambda *_: 0)
# It only hands the platform to GenTiling, which here asks the target.
bindings.plain("optiling::TilingPrepareForOpCache")(lambda *_: 1)


def _attributes(call: Call, parameter: int) -> dict[str, str]:
    """The Python name of each field of a class that the repository defines."""
    type = call.parameters[parameter][1]
    assert isinstance(type, StructType)
    return {field.name: field.attribute for field in type.fields}


@bindings.with_call("optiling::GenTiling")
def tile_product(call: Call, operator: Any, options: Any, product: Any, tiling: Any, context: Any) -> int:
    """The vendor's search is closed, so this is a valid tiling and not the same one. Sizes count fractals."""
    given = {name: getattr(product, attribute) for name, attribute in _attributes(call, 2).items()}
    if given["dtype_a"] != given["dtype_b"] or not call.target.split_cores:
        message = "the toolkit's tiling search is modelled only for operands of one type, on chips with cube cores"
        raise Unsupported(message, code="unsupported-api")
    m, n, k = (max(given[axis], 1) for axis in "mnk")
    chosen = {"m_l0": min(m, 8), "n_l0": min(n, 8), "k_l0": min(k, 4), "db_al1": 2, "db_bl1": 2, "tiling_id": 0}
    chosen["kal1_16"] = chosen["kbl1_16"] = chosen["k_l0"]
    chosen["n_dim"] = min(-(-n // chosen["n_l0"]), call.target.cube_cores)
    chosen["m_dim"] = min(-(-m // chosen["m_l0"]), call.target.cube_cores // chosen["n_dim"])
    attributes = _attributes(call, 3)
    for name, value in chosen.items():
        setattr(tiling, attributes[name], value)
    return 1
