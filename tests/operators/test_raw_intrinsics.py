"""The compiler's own functions, and the undocumented ones of the vendor's headers, that released operators call."""

import numpy as np
from numpy.testing import assert_array_equal

from tests.cube.bench import fractals, matrix, nz, product, run
from tests.reg import slots
from tests.simt.support import assert_table


def local(space, type, address=0):
    return f"(__{space}__ {type}*)get_imm({address})"


def test_a_product_by_raw_pointers(tmp_path):
    a, b = matrix("half", 32, 48), matrix("half", 48, 16)
    first, second = local("cbuf", "half"), local("cbuf", "half", 8192)
    operands = f"{local('cc', 'float')}, {local('ca', 'half')}, {local('cb', 'half')}"
    steps = [
        "set_padding(0); set_atomic_none(); set_nd_para(1)",
        f"copy_gm_to_cbuf_multi_nd2nz_b16({first}, (__gm__ half*)a, 0, 1, 32, 48, 0, 48, 32, 1, 0)",
        f"copy_gm_to_cbuf({second}, b, 0, 1, 48, 0, 0, 0)",
        f"for (int i = 0; i < 2; ++i) load_cbuf_to_ca({local('ca', 'half')} + i * 768, {first}, i, 3, 2, 0, 0, false, inc)",
        f"load_cbuf_to_cb({local('cb', 'half')}, {second}, 0, 3, 1, 0, true)",
        f"mad({operands}, 32, 48, 16, 0, false, false, true)",
        f"mad({operands}, 32, 48, 16, 0, false, false, false)",
        f"copy_matrix_cc_to_gm((__gm__ half*)c, {local('cc', 'float')}, 0, 16, 32, 16, 32, 0, F322F16, 1, false, true)",
    ]
    result = run(tmp_path, "2201", steps, {"c": "half:32x16"}, a=a, b=b).clean()
    assert_array_equal(result.outputs["c"], np.maximum(2 * product(a, b), 0))


def test_a_transposing_load_and_the_twins_of_the_api(tmp_path):
    a, b = matrix("float", 16, 16), matrix("float", 16, 16, 1)
    steps = [
        "LoadDataImpl(A2<float>, L1<float>(a), LoadData2DParams(0, 2, 1, 0, 0, false, 0))",
        f"L1<float>(b, 4096); load_cbuf_to_cb_transpose({local('cb', 'float')}, {local('cbuf', 'float', 4096)}, 0, 1, 1, 0, inc, 0)",
        "MmadImpl(CO1<float>, A2<float>, B2<float>, MmadParams(16, 16, 16, 0, false, true)); SetNdParaImpl(1)",
        f"copy_matrix_cc_to_gm((__gm__ float*)c, {local('cc', 'float')}, 0, 16, 16, 16, 16, 0, NoQuant, 0, false, true)",
    ]
    result = run(tmp_path, "2201", steps, {"c": "float:16x16"}, a=fractals(a), b=nz(b)).clean()
    assert_array_equal(result.outputs["c"], product(a, b))


def test_copies_by_bytes_on_3510(tmp_path):
    x, ub = np.arange(96, dtype=np.uint8), local("ubuf", "uint8_t")
    steps = [
        f"copy_gm_to_ubuf_align_v2({ub}, x, 0, 2, 32, 0, 0, false, 0, 40, 64)",
        f"copy_ubuf_to_gm_align_v2(y, {ub}, 0, 2, 5, 0, 5, 64)",
    ]
    result = run(tmp_path, "3510", steps, {"y": "uint8:10"}, "__vector__", x=x).clean()
    assert_array_equal(result.outputs["y"], [*range(5), *range(40, 45)])


def test_registers(tmp_path):
    (a, _, d), first = slots.operands("uint32_t"), np.arange(64) < 13
    cases = [
        slots.Case("uint32_t", "vdup(d, 7, tail, MODE_MERGING)", np.where(first, np.uint32(7), d)),
        slots.Case("uint32_t", "vdup(d, 7, tail, MODE_ZEROING)", (7 * first).astype(np.uint32)),
        slots.Case("uint32_t", "UnalignReg u; StoreUnAlign(out, a, u, 3); vstas(u, out, 0, POST_UPDATE)", a[:3]),
        slots.Case("uint32_t", "StoreAlign(out, a, all); mem_bar(VST_VLD); LoadAlign(e, out)", a),
    ]
    for slot, case in zip(slots.run_cases(tmp_path, cases), cases, strict=True):
        slots.check(slot, case)


def test_threads(tmp_path):
    x = np.linspace(0.3, 9, 32, dtype=np.float32)
    table = {
        "__expf(x)": np.exp(x),
        "__logf(x)": np.log(x),
        "__floorf(x)": np.floor(x),
        "__shfl(x, 2, 8)": x[2::8].repeat(8),
    }
    assert_table(tmp_path, table, 1e-6, head='#include "kernel_operator.h"', x=x)
