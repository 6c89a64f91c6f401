"""The maths library, against Python's, NumPy's and published values."""

import math
import operator

import ml_dtypes
import numpy as np
import pytest

from tests.simt.support import assert_table, run_both

X = np.array([0.125, 0.3, 0.5, 0.9], np.float32)
Y = np.array([2.5, -1.75, 0.4, 7], np.float32)


def each(function, *arrays):
    return [function(*row) for row in zip(*(array.tolist() for array in arrays), strict=True)]


@pytest.mark.parametrize("head", ["", "#include <cmath>"])
def test_functions_that_c_has_too(tmp_path, head):
    ones = "fabs sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc lgamma"
    table = {f"{name}f(x)": each(getattr(math, name), X) for name in ones.split()}
    table |= {f"{name}f(y)": each(getattr(math, name), Y) for name in ("floor", "ceil", "trunc")}
    table |= {
        f"{name}f(x, y)": each(getattr(math, name), X, Y)
        for name in ("pow", "atan2", "hypot", "fmod", "remainder", "copysign")
    }
    table |= {
        "tgammaf(y)": each(math.gamma, Y),
        "acoshf(x + 1)": np.arccosh(X + 1),
        "roundf(y) + 10 * rintf(y) + 100 * nearbyintf(y)": [223, -222, 0, 777],
        "lroundf(y) + llroundf(y) + 10 * (lrintf(y) + llrintf(y))": [46, -44, 0, 154],
        "fmaxf(x, y) + 2 * fminf(x, ASCRT_NAN_F) + fdimf(y, x)": np.maximum(X, Y) + 2 * X + np.maximum(Y - X, 0),
        "fmaf(x, y, 1.0f)": X * Y + 1,
        "nextafterf(x, y) - x": np.nextafter(X, Y) - X,
        "ldexpf(x, 3) + scalbnf(x, 1) + scalblnf(x, -1)": X * 10.5,
        "isnan(x) + 2 * isinf(x / 0) + 4 * isfinite(y) + 8 * signbit(y)": 6 + 8 * (Y < 0),
    }
    assert_table(tmp_path, table, 1e-6, head=head, x=X, y=Y)


def test_other_functions_of_floats(tmp_path):
    x, y = X.astype(float), Y.astype(float)
    head = "#define WITH(...) [&] { float a, b, v[] = {x, y}; int n; return (float)(__VA_ARGS__); }()"
    table = {
        "rsqrtf(x) + rcbrtf(x) + exp10f(x)": x**-0.5 + x ** (-1 / 3) + 10**x,
        "sinpif(x) + 2 * cospif(y) + tanpif(x / 4)": np.sin(np.pi * x) + 2 * np.cos(np.pi * y) + np.tan(np.pi * x / 4),
        "norm3df(x, y, 1) * rnorm4df(x, y, 1, 2)": np.sqrt((x * x + y * y + 1) / (x * x + y * y + 5)),
        "norm4df(x, y, 0, 0) + rnorm3df(x, y, 0) + rhypotf(x, y)": np.hypot(x, y) + 2 / np.hypot(x, y),
        "logbf(y) + 10 * ilogbf(x)": [-29, -20, -12, -8],
        "erff(erfinvf(x)) + erfcf(erfcinvf(x)) + normcdff(normcdfinvf(x))": 3 * x,
        "erfcxf(y)": np.exp(y * y) * each(math.erfc, y),
        "cyl_bessel_i0f(y)": np.i0(y),
        "cyl_bessel_i1f(1)": 0.5651591040,
        "j0f(1) + 2 * j1f(1) + 4 * jnf(2, 1)": 0.7651976866 + 2 * 0.4400505857 + 4 * 0.1149034849,
        "y0f(1) + 2 * y1f(1) + 4 * ynf(2, 1)": 0.0882569642 - 2 * 0.7812128213 - 4 * 1.6506826068,
        "__saturatef(y) + fdividef(x, y) + __fdividef(x, y)": np.clip(y, 0, 1) + 2 * x / y,
        "WITH(sincosf(x, &a, &b), a + 2 * b)": np.sin(x) + 2 * np.cos(x),
        "WITH(sincospif(x, &a, &b), a + 2 * b)": np.sin(np.pi * x) + 2 * np.cos(np.pi * x),
        "WITH(b = modff(y, &a), a + 2 * b)": np.trunc(y) + 2 * np.modf(y)[0],
        "WITH(a = frexpf(y, &n), a + 10 * n)": np.frexp(y)[0] + 10 * np.frexp(y)[1],
        "WITH(a = remquof(y, 2, &n), a + 10 * n)": [10.5, -9.75, 0.4, 39],
        "WITH(normf(2, v) + rnormf(2, v))": np.hypot(x, y) + 1 / np.hypot(x, y),
        "AscendC::Simt::Exp(x) + AscendC::Simt::Max(x, y) + AscendC::Simt::Abs(y)": np.exp(x)
        + np.maximum(x, y)
        + abs(y),
        "ASCRT_PI_F * ASCRT_LN2_F": math.pi * math.log(2),
    }
    assert_table(tmp_path, table, 3e-6, head=head, x=X, y=Y)


def test_functions_of_integers(tmp_path):
    x, y = np.array([0, 1, -1, 0x12345678, -(2**31)], np.int32), np.array([5, -7, -1, 0x7FEDCBA9, 96], np.int32)
    word = 2**32
    functions = {
        "__popc(x) + 100 * __popc((unsigned long)x)": lambda x, y: (
            (x % word).bit_count() + 100 * (x % word**2).bit_count()
        ),
        "__clz(x) + 100 * __clz((long)y)": lambda x, y: (
            32 - (x % word).bit_length() + 100 * (64 - (y % word**2).bit_length())
        ),
        "__ffs(x)": lambda x, y: (x & -x).bit_length(),
        "__brev((unsigned)x)": lambda x, y: int(f"{x % word:032b}"[::-1], 2),
        "__mulhi(x, y)": lambda x, y: x * y >> 32,
        "__umulhi(x, y)": lambda x, y: x % word * (y % word) >> 32,
        "__mul64hi((long)x << 31, (long)y << 30)": lambda x, y: x * y >> 3,
        "__umul64hi(x, y) >> 1": lambda x, y: x % word**2 * (y % word**2) >> 65,
        "__mul_i32toi64(x, y)": operator.mul,
        "__umul24(x, y)": lambda x, y: x % 2**24 * (y % 2**24) % word,
        "__mul24(0x7f000003, y % 1000)": lambda x, y: 3 * int(math.fmod(y, 1000)),
        "__sad(x, y, 3)": lambda x, y: abs(x - y) + 3,
        "__usad(x, y, 0)": lambda x, y: abs(x % word - y % word),
        "(long)__hadd(x, y) + __rhadd(x, y)": operator.add,
        "(long)__uhadd(x, y) + __urhadd(x, y)": lambda x, y: x % word + y % word,
        "__byte_perm(x, y, 0x7610)": lambda x, y: x & 0xFFFF | y & 0xFFFF0000,
        "llmax(x, y) - min(x, y) + labs(x) + umin(x, y)": lambda x, y: abs(x - y) + abs(x) + min(x % word, y % word),
        "AscendC::Simt::UintDiv(y & 0xffffU, 0x24924925U, 3U)": lambda x, y: (y & 0xFFFF) // 7,
        "__isGlobal(x_) + 2 * __isLocal(x_) + 4 * __isLocal(&x) + 8 * __isUbuf(x_)": lambda x, y: 5,
    }
    table = {text: each(function, x, y) for text, function in functions.items()}
    assert_table(tmp_path, table, result="long", dtype="int64", x=x, y=y)


ROUNDERS = {
    "rn": np.rint,
    "rd": np.floor,
    "ru": np.ceil,
    "rz": np.trunc,
    "rna": lambda v: np.trunc(v + np.copysign(0.5, v)),
}


def test_conversions_round_as_their_suffix_says(tmp_path):
    x = np.array([2.5, -2.5, 3.5, 0.25, -7.75], np.float32)
    table = {}
    for suffix, whole in ROUNDERS.items():
        for word, type in ("float", "float"), ("half", "half"), ("bfloat16", "bfloat16_t"):
            table |= {f"__{word}2{to}_{suffix}(({type})x)": whole(x) for to in (word, "int", "ll")}
            table |= {f"__{word}2{to}_{suffix}(({type})x)": np.maximum(whole(x), 0) for to in ("uint", "ull")}
        # At these sizes, the spacing of the format is 1, and then 4.
        for word, base in ("half", 1536), ("bfloat16", 192):
            table[f"__float2{word}_{suffix}(x + {base})"] = whole(x + base)
            table[f"__float22{word}2_{suffix}(make_float2(0, x - {base})).y"] = whole(x - base)
        for word, base in ("float", 3 << 22), ("half", 1536), ("bfloat16", 192):
            for source in "int", "uint", "ll", "ull":
                table[f"__{source}2{word}_{suffix}((int)(4 * x) + {4 * base})"] = 4 * whole(x.astype(float) + base)
    table["__uint_as_float(__float_as_uint(x) ^ 0x80000000)"] = -x
    table["__high2float(__lowhigh2highlow(__floats2half2_rn(x, 1)))"] = x
    assert_table(tmp_path, table, x=x)


def test_saturation_follows_the_control_register(tmp_path):
    source = """#include "kernel_operator.h"
    __simt_vf__ void convert(__gm__ half* out) { out[0] = __float2half_rn_sat(1e6f); out[1] = __float2half_rn(1e6f); }
    __global__ __vector__ void k(__gm__ half* out) {
        asc_vf_call<convert>(dim3(1), out);
        AscendC::SetCtrlSpr<60, 60>(0);
        asc_vf_call<convert>(dim3(1), out + 2);
    }"""
    assert run_both(tmp_path, source, outputs={"out": ":float16:4"})["out"].tolist() == [np.inf, np.inf, 65504, np.inf]


def test_narrow_functions_saturate_globally(tmp_path):
    source = """#include "kernel_operator.h"
    __simt_vf__ void compute(__gm__ half* out) {
        half large = 60000.0f;
        out[0] = __hadd(large, large); out[1] = hexp(large); out[2] = hlog(-large); out[3] = __hdiv(-large, (half)0.5f);
    }
    __global__ __vector__ void k(__gm__ half* out) {
        asc_vf_call<compute>(dim3(1), out);
        AscendC::SetCtrlSpr<48, 48>(0);
        asc_vf_call<compute>(dim3(1), out + 4);
        AscendC::SetCtrlSpr<48, 48>(1);
    }"""
    found = run_both(tmp_path, source, outputs={"out": ":float16:8"})["out"]
    np.testing.assert_array_equal(found, [np.inf, np.inf, np.nan, -np.inf, 65504, 65504, 0, -65504])


def test_subnormals_are_flushed_where_the_pages_say_so(tmp_path):
    x = np.array([1e-40, -1e-40], np.float32)
    table = {"sqrtf(x)": 0, "fdividef(1, x)": [np.inf, -np.inf], "expf(x - 95)": 0, "fabsf(x)": abs(x)}
    assert_table(tmp_path, table, x=x)


@pytest.mark.parametrize(("dtype", "pair"), [(np.float16, "make_half2"), (ml_dtypes.bfloat16, "make_bfloat162")])
def test_functions_of_narrow_floats_and_their_pairs(tmp_path, dtype, pair):
    narrow = np.array([[1.5, 0.25, 3, np.nan], [2, 0.25, -0.5, 1]]).astype(dtype)
    x, y = narrow.astype(np.float32)
    nan, table = np.isnan(x), {}
    ones = {
        name: getattr(np, name)
        for name in [
            "sin",
            "cos",
            "tanh",
            "exp",
            "exp2",
            "log",
            "log2",
            "log10",
            "sqrt",
            "floor",
            "ceil",
            "rint",
            "trunc",
        ]
    }
    for name, function in (ones | {"exp10": lambda v: 10**v, "rsqrt": lambda v: v**-0.5, "rcp": np.reciprocal}).items():
        table[f"h2{name}({pair}(y, x)).y"] = function(x).astype(dtype)
    twos = {"add": x + y, "sub": x - y, "mul": x * y, "div": x / y, "max": np.maximum(x, y), "min": np.minimum(x, y)}
    table |= {f"__h{name}x2(X, Y).x": value.astype(dtype) for name, value in twos.items()}
    for name in "eq", "ne", "le", "ge", "lt", "gt":
        holds = getattr(operator, name)(x, y)
        table[f"__h{name}(x, y) + 2 * __h{name}u(x, y)"] = (
            holds & ~nan if dtype is ml_dtypes.bfloat16 else holds
        ) + 2 * (holds | nan)
        table[f"(float)__h{name}x2(X, Y).y + 2 * __hb{name}ux2(X, Y)"] = (holds & ~nan) + 2 * (holds | nan)
        table[f"__h{name}x2_mask(X, Y) >> 16"] = 0xFFFF * (holds & ~nan)
    table |= {
        "__hmax(x, y)": np.fmax(x, y),
        "__hmaxx2_nan(X, Y).x": np.maximum(x, y),
        "__hfmax2_relu(X, Y, Y).y": np.maximum(x * y + y, 0),
        "__hcmadd(X, Y, X).y": 2 * x * y + x,
        "__habsx2(__hnegx2(Y)).x": abs(y),
        "(float)__isnanx2(X).x + 2 * __hisinf(y / (y - y))": nan + 2,
        "(X * Y + Y).y": x * y + y,
    }
    assert_table(tmp_path, table, head=f"#define X {pair}(x, x)\n#define Y {pair}(y, y)", x=narrow[0], y=narrow[1])
