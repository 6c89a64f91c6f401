"""The matrix product over raw pointers."""

from __future__ import annotations

from ascendc_emu.library.basic.cube.mmad import Product, multiply
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.cube_copy import tensor_in
from ascendc_emu.library.c_api.raw import Arguments, by_name, require_zero
from ascendc_emu.machine import formats
from ascendc_emu.machine.core import Registers

bindings = Bindings()


class _ByteFloats(Registers):
    in_control_register = True
    are_hifloat8 = False


@bindings.with_call("asc_enable_hif8", "asc_enable_fp8")
def choose_byte_floats(call: Call) -> None:
    call.registers(_ByteFloats).are_hifloat8 = call.name == "asc_enable_hif8"


@bindings.factory("asc_mmad", "asc_mmad_s4", "asc_mmad_sparse", "asc_mmad_mx")
def mmad(call: Call) -> Body:
    operation = Operation(call.machine, call.name)

    def run(a: Arguments) -> None:
        require_zero(call, a, "feat_offset", "smask_offset", "is_weight_offset")
        if a.a_matrix.format.name.startswith("fp8") and call.registers(_ByteFloats).are_hifloat8:
            a.a_matrix.format = a.b_matrix.format = formats.find("hifloat8_t")
        if call.name == "asc_mmad_mx" and not a.disable_gemv and a.left_height > 1:
            operation.refuse("left_height must be 1 unless disable_gemv is true", "warning")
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
