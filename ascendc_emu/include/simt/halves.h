// Functions of half and bfloat16_t, and of their pairs ("half类型", "bfloat16类型").
#if __ASCEMU_ARCH__ == 3510
#include "simt/math.h"

#define __FUNCTION(T, Pair, name, ...)                      \
    inline T h##name(T x) { return __VA_ARGS__((float)x); } \
    inline Pair h2##name(Pair x) { return {h##name(x.x), h##name(x.y)}; }
#define __BINARY(T, Pair, name, suffix, ...)                     \
    inline T __h##name##suffix(T x, T y) { return __VA_ARGS__; } \
    inline Pair __h##name##x2##suffix(Pair x, Pair y) { return {__h##name##suffix(x.x, y.x), __h##name##suffix(x.y, y.y)}; }
#define __TEST(T, Pair, name, ...)                                                                                       \
    inline bool __is_##name(T x, T y) { return __VA_ARGS__; }                                                            \
    inline bool __hb##name##x2(Pair x, Pair y) { return __is_##name(x.x, y.x) && __is_##name(x.y, y.y); }                    \
    inline Pair __h##name##x2(Pair x, Pair y) { return {(T)(float)__is_##name(x.x, y.x), (T)(float)__is_##name(x.y, y.y)}; } \
    inline unsigned __h##name##x2_mask(Pair x, Pair y) { return __is_##name(x.x, y.x) * 0xffffU | __is_##name(x.y, y.y) * 0xffff0000U; }
// If either is NaN, the form that ends in `u` is true and the other false, except that the scalar __hne is true.
#define __COMPARISON(T, Pair, name, op)                                   \
    inline bool __h##name(T x, T y) { return x op y; }                    \
    inline bool __h##name##u(T x, T y) { return __is_##name##u(x, y); }   \
    __TEST(T, Pair, name, x == x && y == y && x op y) __TEST(T, Pair, name##u, x != x || y != y || x op y)
#define __FAMILY(T, Pair)                                                                                   \
    __FUNCTION(T, Pair, cos, cosf) __FUNCTION(T, Pair, sin, sinf) __FUNCTION(T, Pair, tanh, tanhf)          \
    __FUNCTION(T, Pair, exp, expf) __FUNCTION(T, Pair, exp2, exp2f) __FUNCTION(T, Pair, exp10, exp10f)      \
    __FUNCTION(T, Pair, log, logf) __FUNCTION(T, Pair, log2, log2f) __FUNCTION(T, Pair, log10, log10f)      \
    __FUNCTION(T, Pair, sqrt, sqrtf) __FUNCTION(T, Pair, rsqrt, rsqrtf) __FUNCTION(T, Pair, rcp, 1.0f /)    \
    __FUNCTION(T, Pair, floor, floorf) __FUNCTION(T, Pair, ceil, ceilf)                                     \
    __FUNCTION(T, Pair, rint, rintf) __FUNCTION(T, Pair, trunc, truncf)                                     \
    __BINARY(T, Pair, add, , x + y) __BINARY(T, Pair, sub, , x - y)                                         \
    __BINARY(T, Pair, mul, , x * y) __BINARY(T, Pair, div, , x / y)                                         \
    __BINARY(T, Pair, max, , fmaxf(x, y)) __BINARY(T, Pair, min, , fminf(x, y))                             \
    __BINARY(T, Pair, max, _nan, x != x || y != y ? x + y : __hmax(x, y))                                   \
    __BINARY(T, Pair, min, _nan, x != x || y != y ? x + y : __hmin(x, y))                                   \
    __COMPARISON(T, Pair, eq, ==) __COMPARISON(T, Pair, ne, !=) __COMPARISON(T, Pair, le, <=)               \
    __COMPARISON(T, Pair, ge, >=) __COMPARISON(T, Pair, lt, <) __COMPARISON(T, Pair, gt, >)                 \
    inline bool __hisnan(T x) { return x != x; }                                                            \
    inline bool __hisinf(T x) { return isinf((float)x); }                                                   \
    inline Pair __isnanx2(Pair x) { return __hneux2(x, x); }                                                \
    inline T __habs(T x) { return fabsf(x); }                                                               \
    inline Pair __habsx2(Pair x) { return {__habs(x.x), __habs(x.y)}; }                                     \
    inline T __hneg(T x) { return -x; }                                                                     \
    inline Pair __hnegx2(Pair x) { return {__hneg(x.x), __hneg(x.y)}; }                                     \
    inline T __hfma(T x, T y, T z) { return __simt_fma(x, y, z); }                                          \
    inline Pair __hfmax2(Pair x, Pair y, Pair z) { return {__hfma(x.x, y.x, z.x), __hfma(x.y, y.y, z.y)}; } \
    inline T __hfma_relu(T x, T y, T z) { return __hmax_nan(__hfma(x, y, z), (T)0.0f); }                    \
    inline Pair __hfmax2_relu(Pair x, Pair y, Pair z) { return {__hfma_relu(x.x, y.x, z.x), __hfma_relu(x.y, y.y, z.y)}; } \
    inline Pair __hcmadd(Pair x, Pair y, Pair z)                                                            \
    {                                                                                                       \
        return {__hfma(__hneg(x.y), y.y, __hfma(x.x, y.x, z.x)), __hfma(x.y, y.x, __hfma(x.x, y.y, z.y))};  \
    }
__FAMILY(half, half2) __FAMILY(bfloat16_t, bfloat16x2_t)
#undef __FUNCTION
#undef __BINARY
#undef __TEST
#undef __COMPARISON
#undef __FAMILY
#endif
