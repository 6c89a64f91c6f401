"""The matrix product over raw pointers."""

from __future__ import annotations

from ascendc_emu.library.basic.cube.mmad import Product, multiply
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.cube_copy import tensor_in
from ascendc_emu.library.c_api.raw import Arguments, by_name, require_zero

bindings = Bindings()


@bindings.factory("asc_mmad", "asc_mmad_s4", "asc_mmad_sparse", "asc_mmad_mx")
def mmad(call: Call) -> Body:
    operation = Operation(call.machine, call.name)

    def run(a: Arguments) -> None:
        require_zero(call, a, "feat_offset", "smask_offset", "is_weight_offset")
        dst, bias = a.c_matrix, None
        bias_address, dst.offset = divmod(dst.offset, 1 << 32)  # One register holds both addresses.
        if a.c_matrix_source and not a.c_matrix_init_val:
            bias = tensor_in(call, "BT", bias_address, dst.format)
        product = Product(
            *(a.left_height, a.right_width, a.n_dim, not a.c_matrix_init_val and not bias, a.unit_flag),
            gemv=not getattr(a, "disable_gemv", False),
            aligns_k=getattr(a, "k_direction_align", False),
            scaled=call.name.endswith("_mx"),
            sparse=call.name.endswith("_sparse"),
        )
        multiply(operation, dst, a.a_matrix, a.b_matrix, product, bias)

    return by_name(call, run)
