"""Valid C++ that the vendor's compiler refuses in device code, each beside the form that it accepts."""

import pytest

from tests.support import run_source

SOURCE = """#include <cmath>
#include "kernel_operator.h"
int on_host(int n) { return n; }
__aicore__ inline int on_device(int n) { return n; }
struct Pair { uint16_t count; uint32_t bytes; };
__global__ __vector__ void k(uint32_t n, float x) {
%s
}
"""
PAIRS = [
    ("x /= (float)n;", "x /= (int32_t)n; x = 1.0f / n;"),
    ("if (x > 0) { n = x; }", "constexpr uint32_t m = 3; x = m;"),
    ("for (int i = 0; i < (double)x; ++i) {}", 'x = 0.5; AscendC::printf("%f", x);'),
    ("on_host(n);", "on_device(n);"),
    ("half h = x; h = h + h;", "half h = x; h = (float)h + (float)h; constexpr half two = half(1) + half(1);"),
    ("__gm__ uint8_t* p = nullptr; float* q = (float*)p;", "__gm__ uint8_t* p = nullptr; auto q = (__gm__ float*)p;"),
    ("int a[5000] = {}; { int b[5000] = {}; }", "{ int a[5000] = {}; } { int b[5000] = {}; }"),
    ("class Hidden { __aicore__ Hidden() {} }; Hidden hidden;", "struct Open { __aicore__ Open() {} }; Open open;"),
    ("x = std::exp(x);", "x = std::exp(1.0f);"),
    ("Pair p{1, n * sizeof(float)};", "Pair p{1, uint32_t(n * sizeof(float))};"),
    ("AscendC::DataCopyParams p{1, n, 0, 0};", "AscendC::DataCopyParams p{1, 2 * sizeof(float), 0, 0};"),
]


@pytest.mark.parametrize(("refused", "accepted"), PAIRS)
def test_rule(refused, accepted, tmp_path):
    result = run_source(tmp_path, SOURCE % refused, scalars={"n": 1, "x": 1})
    assert (result.status, [each.location.line for each in result.diagnostics]) == ("compile-error", [7])
    run_source(tmp_path, SOURCE % accepted, scalars={"n": 1, "x": 1}).clean()


def test_api_function_as_a_pointer_and_as_a_template_argument(tmp_path):
    source = """#include "kernel_operator.h"
using namespace AscendC;
using Fill = void (*)(const LocalTensor<float>&, const float&, const int32_t&);
template <Fill fill> __aicore__ inline void apply(LocalTensor<float> tile) { fill(tile, 2.0f, 8); }
__global__ __vector__ void k() {
    LocalTensor<float> tile(TPosition::VECCALC, 0, 16);
    Fill fill = Duplicate<float>;
    fill(tile, 3.0f, 16);
    PipeBarrier<PIPE_ALL>();
    apply<Duplicate>(tile);
    PipeBarrier<PIPE_ALL>();
    printf("%f %f", tile.GetValue(0), tile.GetValue(8));
}"""
    assert "2.000000 3.000000" in run_source(tmp_path, source).clean().stdout


def test_a_constant_table_in_global_memory(tmp_path):
    source = """#include "kernel_operator.h"
constexpr __gm__ int TABLE[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static_assert(TABLE[1] == 2);
__global__ __vector__ void k() {
    AscendC::GlobalTensor<int> table;
    table.SetGlobalBuffer((__gm__ int*)(TABLE + 2), 6);
    AscendC::printf("%d %d", table.GetValue(1), TABLE[7]);
}"""
    assert "4 8" in run_source(tmp_path, source).clean().stdout
