import struct

from tests.support import run_source


def test_bits_of_a_field_beside_a_tensor(tmp_path):
    source = """#include "kernel_operator.h"
    struct Op { AscendC::GlobalTensor<float> tensor; float scale = 1.5f; };
    __global__ __vector__ void k(__gm__ int32_t* out) { Op op; *(int32_t*)&op.scale += 1; *out = *(int32_t*)&op.scale; }"""
    result = run_source(tmp_path, source, outputs={"out": ":int32:1"}).clean()
    assert result.outputs["out"][0] == struct.unpack("i", struct.pack("f", 1.5))[0] + 1


def test_kernel_of_no_stated_kind_reaches_an_explicit_specialisation(tmp_path):
    source = """template <int N> __aicore__ int pick() { return 1; }
    template <> __aicore__ int pick<2>() { return 7; }
    __global__ __aicore__ void k(__gm__ int* out) { *out = pick<2>(); }"""
    assert run_source(tmp_path, source, outputs={"out": ":int32:1"}, timeout=60).clean().outputs["out"][0] == 7


def test_launch_through_a_pointer(tmp_path):
    source = """#include "kernel_operator.h"
    __global__ __vector__ void abs(int n) { AscendC::printf("%d\\n", n < 0 ? -n : n); }
    template <int N> __global__ __vector__ void scale(int n) { AscendC::printf("%d\\n", N * n); }
    int main() { void (*first)(int) = abs; auto second = scale<3>; first<<<1>>>(-4); second<<<1>>>(5); abs<<<1>>>(6); }"""
    assert run_source(tmp_path, source).clean().stdout == "".join(f"[AIV Block 0/1] {n}\n" for n in (4, 15, 6))


def test_a_cube_kernel_that_signals_between_kinds_of_core_is_mixed(tmp_path):
    source = """#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __aicore__ void k(int n) {
            if ASCEND_IS_AIV { CrossCoreSetFlag<2, PIPE_MTE3>(1); }
            if ASCEND_IS_AIC {
                CrossCoreWaitFlag(1);
                if (n) { Mmad(LocalTensor<float>(), LocalTensor<half>(), LocalTensor<half>(), MmadParams()); }
            }
        }"""
    run_source(tmp_path, source, scalars={"n": 0}).clean()


def test_an_aggregate_that_is_made_in_steps_may_hold_tensors(tmp_path):
    source = """#include "kernel_operator.h"
        struct Base { int k; };
        struct Derived : Base { AscendC::LocalTensor<float> tile; };
        struct Chained { int a = 3, b = a; AscendC::GlobalTensor<float> all; };
        int twice(int n) { return 2 * n; }
        __global__ __vector__ void k() {
            Derived d{{4}};
            Chained c{};
            AscendC::printf("%d %d", d.k + c.b, int(sizeof(&(twice, twice))));
        }"""
    assert run_source(tmp_path, source).clean().stdout.endswith("7 8")


def test_a_scalar_member_that_is_read_too_early_is_zero(tmp_path):
    source = """#include <cstdio>
        struct S { int a, b, c; S(int n) : b(n), a(b + 1), c(last() + 2) {} int last() { return c; } };
        int main() { S s(5); printf("%d %d %d", s.a, s.b, s.c); }"""
    assert run_source(tmp_path, source).clean().stdout == "1 5 2"
