// Conversions under each rounding mode ("数据类型转换", "精度转换函数"). The numbers are values of AscendC::RoundMode.
#if __ASCEMU_ARCH__ == 3510
#include "simt/math.h"

#define __MODES(each, ...) each(rn, 1, __VA_ARGS__) each(rd, 2, __VA_ARGS__) each(ru, 3, __VA_ARGS__) each(rna, 4, __VA_ARGS__) each(rz, 5, __VA_ARGS__)
#define __PLAIN(suffix, mode, name, From, To) inline To name##_##suffix(From x) { return __simt_convert<To, mode>(x); }
#define __EITHER(suffix, mode, name, From, To) \
    __PLAIN(suffix, mode, name, From, To) inline To name##_##suffix##_sat(From x) { return __simt_convert<To, mode, true>(x); }
#define __PAIRED(suffix, mode, name, single, To)                                                     \
    inline To name##_##suffix(float2 x) { return {single##_##suffix(x.x), single##_##suffix(x.y)}; } \
    inline To name##_##suffix##_sat(float2 x) { return {single##_##suffix##_sat(x.x), single##_##suffix##_sat(x.y)}; }
// From 64 bits to 16 the device rounds twice, the first time to float, and to the nearest if the integer has no sign.
#define __TWICE(suffix, mode, name, From, To) \
    inline To name##_##suffix(From x) { return __simt_convert<To, mode>(__simt_convert<float, __is_signed<From> ? mode : 1>(x)); }
#define __WITH_INTEGERS(word, T, from_words, from_longs)                                                  \
    __MODES(__PLAIN, __##word##2##word, T, T)                                                             \
    __MODES(__PLAIN, __##word##2int, T, int) __MODES(__PLAIN, __##word##2uint, T, unsigned)               \
    __MODES(__PLAIN, __##word##2ll, T, long long) __MODES(__PLAIN, __##word##2ull, T, unsigned long long) \
    __MODES(from_words, __int2##word, int, T) __MODES(from_words, __uint2##word, unsigned, T)             \
    __MODES(from_longs, __ll2##word, long long, T) __MODES(from_longs, __ull2##word, unsigned long long, T)

__WITH_INTEGERS(float, float, __PLAIN, __PLAIN) __WITH_INTEGERS(half, half, __EITHER, __TWICE)
__WITH_INTEGERS(bfloat16, bfloat16_t, __PLAIN, __TWICE)
__MODES(__EITHER, __float2half, float, half) __EITHER(ro, 6, __float2half, float, half)
__MODES(__EITHER, __float2bfloat16, float, bfloat16_t)
__MODES(__PLAIN, __half2bfloat16, half, bfloat16_t) __MODES(__EITHER, __bfloat162half, bfloat16_t, half)
__MODES(__PAIRED, __float22half2, __float2half, half2) __PAIRED(ro, 6, __float22half2, __float2half, half2)
__MODES(__PAIRED, __float22bfloat162, __float2bfloat16, bfloat16x2_t)

#define __PARTS(word, T, Pair)                                                       \
    inline T __float2##word(float x) { return __float2##word##_rn(x); }              \
    inline float __##word##2float(T x) { return x; }                                 \
    inline T __ushort_as_##word(unsigned short x) { return __simt_bits<T>(x); }      \
    inline float2 __##word##22float2(Pair x) { return {(float)x.x, (float)x.y}; }    \
    inline Pair __floats2##word##2_rn(float x, float y) { return {__float2##word(x), __float2##word(y)}; } \
    inline Pair __halves2##word##2(T x, T y) { return {x, y}; }                      \
    inline float __low2float(Pair x) { return x.x; }                                 \
    inline float __high2float(Pair x) { return x.y; }                                \
    inline T __low2##word(Pair x) { return x.x; }                                    \
    inline T __high2##word(Pair x) { return x.y; }                                   \
    inline Pair __low2##word##2(Pair x) { return {x.x, x.x}; }                       \
    inline Pair __high2##word##2(Pair x) { return {x.y, x.y}; }                      \
    inline Pair __lows2##word##2(Pair x, Pair y) { return {x.x, y.x}; }              \
    inline Pair __highs2##word##2(Pair x, Pair y) { return {x.y, y.y}; }             \
    inline Pair __lowhigh2highlow(Pair x) { return {x.y, x.x}; }
__PARTS(half, half, half2) __PARTS(bfloat16, bfloat16_t, bfloat16x2_t)
inline bfloat16x2_t __float2bfloat162_rn(float x) { return __floats2bfloat162_rn(x, x); }
inline bfloat16x2_t __bfloat162bfloat162(bfloat16_t x) { return {x, x}; }

inline float __int_as_float(int x) { return __simt_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return __simt_bits<float>(x); }
inline int __float_as_int(float x) { return __simt_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return __simt_bits<unsigned>(x); }
#undef __MODES
#undef __PLAIN
#undef __EITHER
#undef __PAIRED
#undef __TWICE
#undef __WITH_INTEGERS
#undef __PARTS
#endif
