"""What released operators write and the vendor's compiler takes, though no page shows it."""

import numpy as np
import pytest

from tests.operators.test_repositories import DEFINITION, KERNEL, TILING, checked, filled
from tests.support import run_source

HEAD = '#include "kernel_operator.h"\nusing namespace AscendC;\n'


def with_statements(statements):
    return {"math/fill/op_kernel/fill.cpp": KERNEL.replace("    if (TILING", statements + "\n    if (TILING", 1)}


def test_the_macros_of_the_build(tmp_path):
    macros = "ENABLE_PRINTF(); static_assert(FORMAT_MAX == 255); KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY)"
    macros += " AscendC::AscendCUtils::SetMaskCount<float>(); AscendC::AscendCUtils::SetMaskNorm<float>();"
    assert filled(tmp_path, with_statements(macros)).clean().outputs["y"] == [208]


def test_a_definition_with_a_vector_in_braces_and_a_path_upwards(tmp_path):
    text = DEFINITION.replace('"register/', '"../register/').replace("ge::DT_INT32", "std::vector{ge::DT_INT32}")
    text = text.replace("FORMAT_ND})", "FORMAT_ND}).UnknownShapeFormat({std::vector{ge::FORMAT_ND}})")
    assert filled(tmp_path, {"math/fill/op_host/fill_def.cpp": text}).clean().outputs["y"] == [208]


def test_and_of_bytes_compiles_but_is_reported_when_it_runs(tmp_path):
    bitwise = with_statements(
        "AscendC::LocalTensor<uint8_t> bits(AscendC::TPosition::VECCALC, 0, 64); AscendC::And(bits, bits, bits, 16);"
    )
    assert checked(tmp_path, bitwise).status == "ok"
    assert "param-type" in filled(tmp_path, bitwise).codes


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("p = {1, n * sizeof(T), 0, 0, 0}", "ok"),
        ("p = {1, member, 0, 0, 0}", "ok"),
        ("p = {1, n, 0, 0, 0}", "compile-error"),
        ("DataCopyExtParams q{1, n * sizeof(T), 0, 0, 0}", "compile-error"),
    ],
)
def test_narrowing_in_a_template_as_clang_15_has_it(tmp_path, statement, status):
    source = f"""{HEAD}template <class T> struct Op {{
            int64_t member = 2;
            __aicore__ void Set(int64_t n) {{ DataCopyExtParams p; {statement}; }}
        }};
        __global__ __vector__ void k() {{ Op<half>().Set(2); }}"""
    assert run_source(tmp_path, source).status == status


def test_wide_integers_in_the_braces_of_dim3(tmp_path):
    source = f"""{HEAD}__simt_vf__ void Count(__gm__ int32_t* y) {{ y[threadIdx.x + 2 * threadIdx.y] = blockDim.y; }}
        __global__ __vector__ void k(__gm__ int32_t* y) {{ int64_t a = 2; uint64_t b = 3; asc_vf_call<Count>(dim3{{a, b, 1}}, y); }}"""
    result = run_source(tmp_path, source, target="3510", outputs={"y": ":int32:6"})
    np.testing.assert_array_equal(result.clean().outputs["y"], [3] * 6)


def test_a_tensor_from_the_address_of_a_buffer(tmp_path):
    source = f"""{HEAD}__global__ __vector__ void k(__gm__ int32_t* y) {{
        TPipe pipe; TBuf<TPosition::VECCALC> first, second; pipe.InitBuffer(first, 64); pipe.InitBuffer(second, 96);
        LocalTensor<int32_t> own = second.Get<int32_t>(), same;
        same.SetAddr(second.GetBufferAddr(own.GetBufferHandle()));
        own.SetValue(1, 7); y[0] = same.GetValue(1); y[1] = same.GetSize(); }}"""
    np.testing.assert_array_equal(run_source(tmp_path, source, outputs={"y": ":int32:2"}).clean().outputs["y"], [7, 24])


def test_a_log_macro_takes_a_literal_zero(tmp_path):
    logging = '1; OP_LOGE_FOR_INVALID_TENSORNUM("Fill", "x", 0, ">=1"); return ge::GRAPH_FAILED'
    result = filled(tmp_path, {"math/fill/op_host/fill_tiling.cpp": '#include "log/log.h"' + TILING % logging})
    assert result.status == "failed"


def test_a_global_tensor_takes_the_address_of_another(tmp_path):
    source = f"""{HEAD}__global__ __vector__ void k(__gm__ int32_t* y) {{
        GlobalTensor<int32_t> whole, rest; y[0] = rest.address_ == nullptr;
        whole.SetGlobalBuffer(y, 2); rest.address_ = whole[1].address_; rest.SetValue(0, 5); }}"""
    np.testing.assert_array_equal(run_source(tmp_path, source, outputs={"y": ":int32:2"}).clean().outputs["y"], [1, 5])


def test_the_host_and_the_kernel_see_one_version(tmp_path):
    asking = '[] { int32_t found = 0; char name[] = "asc-devkit"; aclsysGetVersionNum(name, &found); return found; }()'
    changes = with_statements("*(__gm__ int32_t*)y = *(__gm__ int32_t*)tiling == ASC_DEVKIT_VERSION_NUM; return;")
    changes["math/fill/op_host/fill_tiling.cpp"] = '#include "acl/acl.h"' + TILING % asking
    assert filled(tmp_path, changes).clean().outputs["y"] == [1]


def test_a_tiling_may_name_its_own_int_max(tmp_path):
    own = "namespace own { constexpr int INT_MAX = 9; }\nstatic ge::graphStatus"
    text = (TILING % "own::INT_MAX + (INT_MAX == 2147483647)").replace("static ge::graphStatus", own)
    assert filled(tmp_path, {"math/fill/op_host/fill_tiling.cpp": text}).clean().outputs["y"] == [210]


def test_a_function_for_both_sides_and_the_type_of_a_register(tmp_path):
    source = f"""{HEAD}#include "lib/std/tuple.h"
        static_assert(Impl::CFG_ROW_MAJOR_UB.isToUB && Impl::CFG_NZ_UB.format == CO2Layout::NZ);
        static_assert(IsSameType<AscendC::fp8_e8m0_t, fp8_e8m0_t>::value);
        template <class T> __host_aicore__ inline int IsFloat() {{
            return IsSameType<typename MicroAPI::TypeGet<T>::T, vector_f32>::value; }}
        __global__ __vector__ void k(__gm__ int32_t* y) {{ y[0] = IsFloat<half>(); y[1] = IsFloat<float>(); }}"""
    result = run_source(tmp_path, source, target="3510", outputs={"y": ":int32:2"})
    np.testing.assert_array_equal(result.clean().outputs["y"], [0, 1])


def test_a_selection_whose_parenthesis_closes_early_and_a_hashed_name(tmp_path):
    kernel = """#include "kernel_operator.h"
        #include "ascendc/host_api/tiling/template_argument.h"
        ASCENDC_TPL_ARGS_DECL(Fill, ASCENDC_TPL_BOOL_DECL(low, 0, 1), ASCENDC_TPL_BOOL_DECL(high, 0, 1));
        ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(low, 0, 1)), ASCENDC_TPL_BOOL_SEL(high, 1));
        template <bool low, bool high> __global__ __aicore__ void fill(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
            static_assert(high);
            *(__gm__ int32_t*)y = 10 * high + low + *(__gm__ int32_t*)tiling;
        }"""
    tiling = TILING % 'std::unordered_set<ge::AscendString>{"a", "b", "a"}.size()'
    changes = {"math/fill/op_kernel/fill.cpp": kernel, "math/fill/op_host/fill_tiling.cpp": tiling}
    assert checked(tmp_path, changes).status == "ok"
    assert filled(tmp_path, changes).clean().outputs["y"] == [12]


def test_the_kind_of_core_stated_before_the_kernel(tmp_path):
    kernel = KERNEL.replace('extern "C"', 'KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);\nextern "C"')
    assert filled(tmp_path, {"math/fill/op_kernel/fill.cpp": kernel}).clean().outputs["y"] == [208]
