// Functions of half and bfloat16_t, and of their pairs ("half类型", "bfloat16类型").
#if __ASCEMU_ARCH__ == 3510
#include "simt/math.h"

// The saturation mode governs the arithmetic of half, but of bfloat16_t only its division and its functions.
template <class T> T __simt_result(T x) { if constexpr (__is_same<T, half>) return __simt_finite(x); else return x; }
inline float __simt_reciprocal(float x) { return fdividef(1.0f, x); }
// Of a half, the root is rounded, and perhaps saturated, before the division.
template <class T> float __simt_reciprocal_root(float x) { return __is_same<T, half> ? __simt_reciprocal(__simt_finite<T>(sqrtf(x))) : rsqrtf(x); }
#define __FUNCTION(T, Pair, name, function)                                \
    inline T h##name(T x) { return __simt_finite<T>(function((float)x)); } \
    inline Pair h2##name(Pair x) { return {h##name(x.x), h##name(x.y)}; }
#define __BINARY(T, Pair, name, suffix, ...)                     \
    inline T __h##name##suffix(T x, T y) { return __VA_ARGS__; } \
    inline Pair __h##name##x2##suffix(Pair x, Pair y) { return {__h##name##suffix(x.x, y.x), __h##name##suffix(x.y, y.y)}; }
// The scalar forms pass over a NaN, and the forms for pairs give it.
#define __EXTREME(T, Pair, name)                                                \
    inline T __h##name(T x, T y) { return f##name##f(x, y); }                   \
    __BINARY(T, Pair, name, _nan, x != x || y != y ? x + y : __h##name(x, y))   \
    inline Pair __h##name##x2(Pair x, Pair y) { return {__simt_result(__h##name##_nan(x.x, y.x)), __simt_result(__h##name##_nan(x.y, y.y))}; }
#define __TEST(T, Pair, name, ...)                                                                                       \
    inline bool __is_##name(T x, T y) { return __VA_ARGS__; }                                                            \
    inline bool __hb##name##x2(Pair x, Pair y) { return __is_##name(x.x, y.x) && __is_##name(x.y, y.y); }                    \
    inline Pair __h##name##x2(Pair x, Pair y) { return {(T)(float)__is_##name(x.x, y.x), (T)(float)__is_##name(x.y, y.y)}; } \
    inline unsigned __h##name##x2_mask(Pair x, Pair y) { return __is_##name(x.x, y.x) * 0xffffU | __is_##name(x.y, y.y) * 0xffff0000U; }
// If either is NaN, the form that ends in `u` is true and the other false, except that the scalar __hne of half is true.
#define __COMPARISON(T, Pair, name, op)                                   \
    inline bool __h##name(T x, T y) { return __is_same<T, half> ? x op y : __is_##name(x, y); } \
    inline bool __h##name##u(T x, T y) { return __is_##name##u(x, y); }   \
    __TEST(T, Pair, name, x == x && y == y && x op y) __TEST(T, Pair, name##u, x != x || y != y || x op y)
#define __FAMILY(T, Pair)                                                                                   \
    __FUNCTION(T, Pair, cos, cosf) __FUNCTION(T, Pair, sin, sinf) __FUNCTION(T, Pair, tanh, tanhf)          \
    __FUNCTION(T, Pair, exp, expf) __FUNCTION(T, Pair, exp2, exp2f) __FUNCTION(T, Pair, exp10, exp10f)      \
    __FUNCTION(T, Pair, log, logf) __FUNCTION(T, Pair, log2, log2f) __FUNCTION(T, Pair, log10, log10f)      \
    __FUNCTION(T, Pair, sqrt, sqrtf) __FUNCTION(T, Pair, rsqrt, __simt_reciprocal_root<T>)                  \
    __FUNCTION(T, Pair, rcp, __simt_reciprocal)                                                             \
    __FUNCTION(T, Pair, floor, floorf) __FUNCTION(T, Pair, ceil, ceilf)                                     \
    __FUNCTION(T, Pair, rint, rintf) __FUNCTION(T, Pair, trunc, truncf)                                     \
    __BINARY(T, Pair, add, , __simt_result<T>(x + y)) __BINARY(T, Pair, sub, , __simt_result<T>(x - y))     \
    __BINARY(T, Pair, mul, , __simt_result<T>(x * y))                                                       \
    __BINARY(T, Pair, div, , __simt_finite<T>(fdividef(x, y)))                                              \
    __EXTREME(T, Pair, max) __EXTREME(T, Pair, min)                                                         \
    __COMPARISON(T, Pair, eq, ==) __COMPARISON(T, Pair, ne, !=) __COMPARISON(T, Pair, le, <=)               \
    __COMPARISON(T, Pair, ge, >=) __COMPARISON(T, Pair, lt, <) __COMPARISON(T, Pair, gt, >)                 \
    inline bool __hisnan(T x) { return x != x; }                                                            \
    inline bool __hisinf(T x) { return isinf((float)x); }                                                   \
    inline Pair __isnanx2(Pair x) { return __hneux2(x, x); }                                                \
    inline T __habs(T x) { return fabsf(x); }                                                               \
    inline Pair __habsx2(Pair x) { return {__simt_result(__habs(x.x)), __simt_result(__habs(x.y))}; }       \
    inline T __hneg(T x) { return __simt_result<T>(-x); }                                                   \
    inline Pair __hnegx2(Pair x) { return {__hneg(x.x), __hneg(x.y)}; }                                     \
    inline T __hfma(T x, T y, T z) { return __simt_result(__simt_fma(x, y, z)); }                           \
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
#undef __EXTREME
#undef __TEST
#undef __COMPARISON
#undef __FAMILY
#endif
