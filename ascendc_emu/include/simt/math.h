// Functions of floats ("float类型数学库函数"). The empty packs make them lose to those of <math.h>.
#if __ASCEMU_ARCH__ == 3510
#include "simt/constants.h"

// A mode is a value of AscendC::RoundMode.
template <class To, int mode, bool saturate = false, class From> To __simt_convert(From x);
template <class To, class From> To __simt_bits(From x);
template <class T> T __simt_finite(T x);
template <class T> T __simt_fma(T x, T y, T z);
template <class Format, int mode, bool saturate, class From> uint8_t __simt_encode(From x);
template <class Format> float __simt_decode(uint8_t x);

#define __OF(Result, name, ...) template <class... None> Result name(__VA_ARGS__, None...)
#define __ONE(name) __OF(float, name##f, float x);
#define __TWO(name) __OF(float, name##f, float x, float y);
__ONE(fabs) __ONE(sqrt) __ONE(rsqrt) __ONE(cbrt) __ONE(rcbrt) __ONE(exp) __ONE(exp2) __ONE(exp10) __ONE(expm1)
__ONE(log) __ONE(log2) __ONE(log10) __ONE(log1p) __ONE(logb)
__ONE(sin) __ONE(cos) __ONE(tan) __ONE(sinpi) __ONE(cospi) __ONE(tanpi) __ONE(asin) __ONE(acos) __ONE(atan)
__ONE(sinh) __ONE(cosh) __ONE(tanh) __ONE(asinh) __ONE(acosh) __ONE(atanh)
__ONE(floor) __ONE(ceil) __ONE(trunc) __ONE(round) __ONE(rint) __ONE(nearbyint)
__ONE(erf) __ONE(erfc) __ONE(erfcx) __ONE(erfinv) __ONE(erfcinv) __ONE(normcdf) __ONE(normcdfinv)
__ONE(tgamma) __ONE(lgamma) __ONE(cyl_bessel_i0) __ONE(cyl_bessel_i1)
__TWO(pow) __TWO(atan2) __TWO(hypot) __TWO(rhypot) __TWO(fmod) __TWO(remainder)
__TWO(fmax) __TWO(fmin) __TWO(fdim) __TWO(copysign) __TWO(nextafter) __TWO(fdivide)
__OF(float, fmaf, float x, float y, float z);
__OF(float, norm3df, float a, float b, float c);
__OF(float, rnorm3df, float a, float b, float c);
__OF(float, norm4df, float a, float b, float c, float d);
__OF(float, rnorm4df, float a, float b, float c, float d);
__OF(float, ldexpf, float x, int exp);
__OF(float, scalbnf, float x, int32_t n);
__OF(float, scalblnf, float x, int64_t n);
__OF(int, ilogbf, float x);
__OF(float, jnf, int n, float x);
__OF(float, ynf, int n, float x);
int __quotient_bitsf(float x, float y);

__OF(float, j0f, float x) { return jnf(0, x); }
__OF(float, j1f, float x) { return jnf(1, x); }
__OF(float, y0f, float x) { return ynf(0, x); }
__OF(float, y1f, float x) { return ynf(1, x); }
__OF(long, lroundf, float x) { return __simt_convert<long, 4>(x); }
__OF(long long, llroundf, float x) { return __simt_convert<long, 4>(x); }
__OF(long, lrintf, float x) { return __simt_convert<long, 1>(x); }
__OF(long long, llrintf, float x) { return __simt_convert<long, 1>(x); }
__OF(bool, isnan, float x) { return x != x; }
__OF(bool, isinf, float x) { return fabsf(x) == ASCRT_INF_F; }
__OF(bool, isfinite, float x) { return fabsf(x) < ASCRT_INF_F; }
__OF(int, signbit, float x) { return __simt_bits<int>(x) < 0; }
inline float __fdividef(float x, float y) { return fdividef(x, y); }
inline float __saturatef(float x) { return x > 0.0f ? fminf(x, 1.0f) : 0.0f; }

template <class S, class C> void sincosf(float x, S* s, C* c) { *s = sinf(x); *c = cosf(x); }
template <class S, class C> void sincospif(float x, S* s, C* c) { *s = sinpif(x); *c = cospif(x); }
template <class T> float modff(float x, T* n) { *n = truncf(x); return copysignf(isinf(x) ? 0.0f : x - truncf(x), x); }
template <class T> float remquof(float x, float y, T* quo) { *quo = __quotient_bitsf(x, y); return remainderf(x, y); }
template <class T> float frexpf(float x, T* exp)
{
    int found = x != 0.0f && isfinite(x) ? ilogbf(x) + 1 : 0;
    *exp = found;
    return ldexpf(x, -found);
}
template <class T> float normf(int n, T* a)
{
    float largest = fabsf(a[0]), sum = 0.0f;
    for (int i = 1; i < n; ++i) largest = fmaxf(largest, fabsf(a[i]));
    if (n < 1 || isinf(largest)) return largest;
    for (int i = 0; i < n; ++i) sum = hypotf(sum, fdividef(a[i], largest == 0.0f ? 1.0f : largest));
    return sum * largest;
}
template <class T> float rnormf(int n, T* a) { return 1.0f / normf(n, a); }
#undef __OF
#undef __ONE
#undef __TWO
#endif
