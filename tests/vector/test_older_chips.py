"""Functions and types that a page's support table denies to the 310B, the 310P or the 910."""

import pytest

from tests.support import run_source


def run(folder, chip, call):
    source = f"""#include "kernel_operator.h"
    using namespace AscendC;
    template <class T> __aicore__ LocalTensor<T> At(uint32_t slot) {{ return {{TPosition::VECCALC, slot * 1024, 128}}; }}
    __global__ __aicore__ void kernel() {{
        TPipe pipe; TBuf<> taken; pipe.InitBuffer(taken, 8192);
        auto f = At<float>(0), g = At<float>(1); auto i = At<int16_t>(2); auto h = At<half>(3);
        {call};
    }}"""
    return run_source(folder, source, target=f"ascend{chip}")


@pytest.mark.parametrize(
    ("call", "lacking", "having"),
    [
        ("ShiftLeft(i, i, int16_t(1), 8)", "310p", "310b"),
        ("AddRelu(i, i, i, 8)", "310b", "310p"),
        ("Add(i, i, i, 8)", "910", "310p"),
        ("Maxs(f, f, 1.0f, 8)", "910", "310b"),
        ("ReduceSum(f, g, g, 8)", "910", "310p"),
        ("Cast(At<bfloat16_t>(5), f, RoundMode::CAST_RINT, 8)", "310p", "310b"),
        ("Cast(h, f, RoundMode::CAST_RINT, 8)", "310p", "310b"),
        ("WholeReduceMax(f, g, 8, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE)", "310p", "310b"),
        ("Erf(f, g, 8)", "310b", "310p"),
        ("Floor(f, g, 8)", "910", "310b"),
        ("uint32_t s[] = {1, 8}; ReduceSum<float, Pattern::Reduce::AR>(f, g, s, true)", "310p", "910b"),
    ],
)
def test_a_chip_lacks_what_another_has(tmp_path, call, lacking, having):
    refused = run(tmp_path, lacking, call)
    assert refused.status == "fault" and refused.codes[0].startswith("param-")
    run(tmp_path, having, call).clean()


def test_a_function_that_only_the_page_denies_is_a_warning(tmp_path):
    result = run(tmp_path, "310b", "Gelu(f, g, 8)")
    assert (result.status, result.codes) == ("ok", ["compile-undocumented"])


def test_the_310p_rounds_through_int32(tmp_path):
    assert run(tmp_path, "310p", "Duplicate(g, 1e10f, 8); Floor(f, g, 8)").codes == ["param-domain"]
