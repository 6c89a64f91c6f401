"""The compiler's own functions, which take raw pointers."""

import numpy as np
import pytest

from tests.support import run_source
from tests.vector.bench import DTYPES, kernel, sample, written

A, B = (sample("float", 128, seed, extremes=False) for seed in (1, 2))
BITS = np.unpackbits(B.view(np.uint8), bitorder="little")
WORDS = np.arange(256, dtype=np.int16)


def raw(call, **types):
    """The statement, with `p` before a tensor's name for a pointer to it."""
    pointers = "".join(f"auto p{name} = (__ubuf__ {type}*){name}.GetPhyAddr(); " for name, type in types.items())
    return f"{pointers}set_vector_mask(~0ull, ~0ull); {call}"


def test_arithmetic(on_2201):
    def check(call, values, type="float", rtol=0):
        y = written(type, values, rtol=rtol)
        on_2201.check(raw(call, y=type, a="float", b="float"), y=y, a=A, b=B)

    binary = {"add": A + B, "sub": A - B, "mul": A * B, "div": A / B, "max": np.maximum(A, B), "min": np.minimum(A, B)}
    binary |= {"addrelu": np.maximum(A + B, 0), "madd": A * 77 + B, "mla": A * B + 77}
    for name, values in binary.items():
        check(f"v{name}(py, pa, pb, 2, 1, 1, 1, 8, 8, 8)", values)
    scalar = {"adds": A + 3, "muls": A * 3, "maxs": np.maximum(A, 3), "lrelu": np.where(A < 0, A * 3, A)}
    for name, values in (scalar | {"axpy": A * 3 + 77}).items():
        check(f"v{name}(py, pa, 3, 2, 1, 1, 8, 8)", values)
    for name, values in {"exp": np.exp(A), "abs": np.abs(A), "copy": A}.items():
        check(f"v{name}(py, pa, 2, 1, 1, 8, 8)", values, rtol=1e-6)
    for letter, whole in {"r": np.rint, "f": np.floor, "c": np.ceil, "z": np.trunc}.items():
        check(f"vconv_f322s32{letter}(py, pa, 2, 1, 1, 8, 8)", whole(A), "int32_t")
    check("vconv_f322f16(py, pa, 2, 1, 1, 4, 8)", A.astype(np.float16), "half")
    check("vadd(py, pa, pb, 2, 1, 1, 0, 8, 8, 1)", A + np.tile(B[:16].reshape(2, 8), 8).ravel())
    check("set_vector_mask(0, 7); vector_dup(py, 5, 1, 1, 1, 8, 8)", [5, 5, 5])
    check("vcmpv_lt(py, pa, pb, 2, 1, 1, 1, 8, 8, 8)", np.packbits(A < B, bitorder="little"), "uint8_t")
    check("vcmpvs_ge(py, pa, 1, 2, 1, 1, 8, 8)", np.packbits(A >= 1, bitorder="little"), "uint8_t")
    check("vcgmax(py, pa, 2, 1, 1, 8)", A.reshape(16, 8).max(1))
    check("vcpadd(py, pa, 2, 1, 1, 8)", A[::2] + A[1::2])
    check("vcmin(py, pa, 2, 1, 1, 8, ONLY_VALUE)", A.reshape(2, 64).min(1))
    check("vcadd(py, pa, 2, 1, 1, 8, false)", A.reshape(2, 64).sum(1), rtol=1e-5)
    check("vcmp_gt(pa, pb, 1, 1, 1, 1, 8, 8, 8); vsel(py, pa, pb, 1, 1, 1, 1, 8, 8, 8)", np.maximum(A, B)[:64])
    check("set_cmpmask(pb); vsel(py, pa, pb, 1, 1, 1, 1, 8, 8, 8)", np.where(BITS[:64], A[:64], B[:64]))
    check("set_cmpmask(pa); vsel(py, pa, pb, 2, 1, 1, 1, 8, 8, 8, 1)", np.where(BITS[:128], A, A[0]))
    on_2201.run()


def test_rearranging(on_2201):
    def check(call, values, type="int16_t"):
        on_2201.check(raw(call, y=type, w=type), y=written(type, values), w=WORDS.astype(DTYPES[type]))

    rows = (
        "__ubuf__ int16_t *to[16], *from[16]; for (int i = 0; i < 16; ++i) to[i] = py + 16 * i, from[i] = pw + 16 * i;"
    )
    addresses = "uint64_t at[32]; for (int i = 0; i < 16; ++i) at[i] = (uint64_t)to[i], at[16 + i] = (uint64_t)from[i];"
    registers = "for (int i = 0; i < 4; ++i) set_va_reg_sb((ub_addr8_t)i, at + 8 * i);"
    turned = WORDS.reshape(16, 16).T
    check("vtranspose(py, pw)", turned)
    check(rows + "TransDataTo5HDImpl(to, from, TransDataTo5HDParams())", turned)
    check(rows + addresses + registers + "scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0)", turned)
    check("vbrcb(py, pw, 1, 8, 2)", WORDS[:16].repeat(16), "uint16_t")
    check("vreducev2(py, pw, nullptr, 2, 1, 2, 8, 0); y(128) = get_rsvd_cnt()", [*WORDS[1::2], 128], "uint16_t")
    check(
        "set_vector_mask(0, 7); vshl(pw, pw, 2, 1, 1, 1, 8, 8); vgather(py, pw, (uint64_t)(pw + 5), 8, 1);"
        "vshr(pw, pw, 2, 1, 1, 1, 8, 8)",
        [5, 6, 7],
        "uint32_t",
    )
    check("vshr(py, pw, 2, 2, 1, 1, 8, 8, true)", WORDS + 2 >> 2)
    check("copy_ubuf_to_ubuf(py, pw, 0, 3, 1, 2, 0)", WORDS.reshape(16, 16)[:9:3])
    on_2201.run()


def test_copies(tmp_path):
    body = """auto ub = (__ubuf__ int16_t*)LocalMemAllocator<>().Alloc<int16_t>(256).GetPhyAddr();
        copy_gm_to_ubuf(ub, (__gm__ int16_t*)x, 0, 2, 1, 1, 0);
        set_mov_pad_val(0x1234FFFF);
        copy_gm_to_ubuf_align_b16(ub + 32, x + 6, 0, 1, 26, 1, 2, 0, 0);
        pipe_barrier(PIPE_ALL);
        copy_ubuf_to_gm(y, ub, 0, 1, 3, 0, 0);
        copy_ubuf_to_gm_align_b16(y + 96, ub, 0, 2, 6, 0, 0, 0, 0);"""
    result = run_source(tmp_path, kernel(body), inputs={"x": WORDS}, outputs={"y": ":int16:54"}).clean()
    expected = [*range(16), *range(32, 48), -1, *range(3, 16), -1, -1, 0, 1, 2, 32, 33, 34]
    assert result.outputs["y"].tolist() == expected


@pytest.mark.parametrize(("target", "header"), [("2201", "kernel_operator.h"), ("3510", "c_api/asc_simd.h")])
def test_scalars(tmp_path, target, header):
    source = f"""#include "{header}"
        __global__ __vector__ void k() {{
            uint32_t word = 0xF3;
            printf("%ld %ld %ld %ld %ld %ld ", bcnt1(word), bcnt0(word), clz(word), sff0(word), sff1(8), sflbits(-4));
            printf("%lu %lu %d %d", sbitset0(word, 1), sbitset1(word, 3), conv_f322s32r(2.5f), conv_f322s32a(2.5f));
        }}"""
    printed = run_source(tmp_path, source, target=target).clean().stdout
    assert printed.replace("[AIV Block 0/1] ", "") == "6 58 56 2 3 61 241 251 2 3"


def test_a_program_may_use_their_names(tmp_path):
    source = """#include "kernel_operator.h"
        __aicore__ inline int clz(uint32_t) { return 7; }
        __global__ __vector__ void vadd(int n) { printf("%d", clz(n)); }
        int main() { vadd<<<1, nullptr, nullptr>>>(1); }"""
    assert run_source(tmp_path, source).clean().stdout.endswith("] 7")
