"""The rules of the high-level functions' pages: one case of each kind."""

import numpy as np
import pytest

from tests.adv.test_faults import run
from tests.support import run_source

HALVES = "auto h = a.Get<half>(), g = b.Get<half>(); auto bytes = b.Get<int8_t>(); auto ints = a.Get<int32_t>();"
AR = "uint32_t s[] = {2, 8}; ReduceSum<float, Pattern::Reduce::AR>"
LAYOUTS = "auto p = MakeLayout(MakeShape(1, 16, 1, 1, 16), MakeStride()); static constexpr TransDataConfig to = {DataFormat::NCDHW, DataFormat::NDC1HWC0};"
TRANS_DATA = "TransData<to>(g, h, TransDataParams<decltype(p), decltype(q)>{p, q});"


@pytest.mark.parametrize(
    ("arch", "lines", "code", "told"),
    [
        ("2201", "Arange(y, 0.0f, 1.0f, 0);", "param-range", "count above 0"),
        ("2201", "UnPadParams p(0, 8); UnPadTiling t{2, 16}; UnPad(y, x, p, t);", "param-range", "0 and 8"),
        ("2201", "Duplicate(x, 2.0f, 8); Acos(y, x, 256);", "param-domain", "[-1, 1]"),
        ("2201", "Acosh(y, x, 256);", "param-domain", "at least 1"),
        ("2201", f"{AR}(x, x, s, true);", "param-overlap", "forbids"),
        ("3510", "static constexpr RintConfig how = {true}; Rint<how>(y, x, 8);", "param-range", "isReuseSource false"),
        ("2201", "Frac(h, h, 256);", "param-overlap", "forbids"),
        ("2201", "ReGlu(y, x, y, 256);", "param-overlap", "forbids"),
        ("3510", "Asin(x, x);", "param-overlap", "forbids"),
        ("2201", "AscendQuant(bytes, x, 1e6f, 0.0f, 64);", "param-range", "range of half"),
        ("3510", "uint32_t k[2] = {}, n[4] = {}; PhiloxRandom(y, k, n, {4, 2, 8});", "param-range", "4 and 8"),
        ("3510", f"{LAYOUTS} auto q = MakeLayout(MakeShape(1, 1, 2, 1, 16, 16), MakeStride()); {TRANS_DATA}", "param-range", "one tensor"),
        ("2002", "Exp<float, 0>(y, x, tmp, 64);", "compile-undocumented", "Exp"),
    ],
)  # fmt: skip
def test_what_only_a_page_forbids_is_a_warning(tmp_path, arch, lines, code, told):
    result = run(tmp_path, HALVES + lines, arch=arch)
    assert (result.status, result.codes) == ("ok", [code]) and told in result.report, result.report


@pytest.mark.parametrize(
    ("arch", "lines"),
    [
        ("2201", "AscendDequant(g, ints, x);"),
        ("3510", "Digamma<half, true>(g, h, 8);"),
        ("3510", "static constexpr FmodConfig how = {FmodAlgo::NORMAL, 12}; Fmod<float, false, how>(y, x, x, 8);"),
        ("3510", "static constexpr PowerConfig how = {PowerAlgo::DOUBLE_FLOAT_TECH}; Power<int32_t, false, how>(ints, ints, 2, 8);"),
        ("3510", "Clamp(y, x, 0, 1.0f, 8);"),
        ("3510", "LogicalAnds(b.Get<bool>(), 1.0f, 1.0f, 8);"),
        ("3510", "static constexpr SortConfig how = {SortType::MERGE_SORT}; Sort<int32_t, false, how>(ints, ints, 32);"),
        ("3510", "static constexpr QuantizeConfig how = {QuantizePolicy::PER_TOKEN}; Quantize<how>(bytes, x, 1.0f, 0.0f, {1, 32});"),
        ("3510", f"{LAYOUTS} auto q = p; {TRANS_DATA}"),
    ],
)  # fmt: skip
def test_what_the_vendors_compiler_refuses(tmp_path, arch, lines):
    result = run(tmp_path, HALVES + lines, arch=arch)
    assert result.codes[0] in ("compile-api-constraint", "compile-static-assert"), result.report


def test_select_closes_up_a_padded_mask(tmp_path):
    lines = """auto mask = c.Get<int32_t>()[192]; mask.SetSize(32); x.SetSize(16); Arange(mask, 0, 1, 32); PipeBarrier<PIPE_ALL>();
    Select(y, x, 1.0f, mask, rest.Get<uint8_t>(), {2, 8, 16}); PipeBarrier<PIPE_V>(); Cast(y, mask, RoundMode::CAST_NONE, 16);"""
    assert run(tmp_path, lines).clean().outputs["out"][:16].tolist() == [*range(8), *range(16, 24)]


def test_an_interleaving_transpose(tmp_path):
    lines = """auto from = a.Get<int8_t>(); Arange(c.Get<half>(), half(0), half(1), 128); PipeBarrier<PIPE_V>();
    Cast(from, c.Get<half>(), RoundMode::CAST_RINT, 128); PipeBarrier<PIPE_V>(); ConfusionTransposeTiling t{32, 4, 32};
    Transpose(b.Get<int8_t>(), from, TransposeType::TRANSPOSE_ND2NZ_WITH_INTLV, t);"""
    found = run(tmp_path, lines, arch="3510").clean().outputs["out"].view(np.int8)[:128]
    assert found.tolist() == [32 * (r + i) + s + c for s in (0, 16) for r in (0, 2) for c in range(16) for i in (0, 1)]


def test_the_rules_of_a_size_function(tmp_path):
    source = """#include "tiling/tiling_api.h"
        int main() {
            uint32_t most, least;
            AscendC::GetTanhMaxMinTmpSize(ge::Shape({64}), 8, false, most, least);
            AscendC::GetTanhMaxMinTmpSize(ge::Shape({0}), 4, false, most, least);
            AscendC::GetBatchNormMaxMinTmpSize(ge::Shape({2, 3, 3}), ge::Shape({2, 3, 3}), 2, false, most, least);
        }"""
    first, second, third = run_source(tmp_path, source).diagnostics
    assert "2 or 4 bytes" in first.message and "writes nothing" in second.message and "S * H" in third.message
