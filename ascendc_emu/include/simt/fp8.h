// Pairs of 8-bit floats ("fp8类型"). The numbers are values of AscendC::RoundMode.
#include "simt/all.h"

#if __ASCEMU_ARCH__ == 3510
enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
typedef unsigned short __asc_fp8x2_storage_t;

#define __PAIR(Pair, T, name)           \
    struct alignas(2) Pair { T x, y; }; \
    inline float2 name##2float2(Pair x) { return {__simt_decode<T>(x.x.storage), __simt_decode<T>(x.y.storage)}; }
__PAIR(hifloat8x2_t, hifloat8_t, __hif82) __PAIR(float8_e4m3x2_t, fp8_e4m3fn_t, __e4m3x2) __PAIR(float8_e5m2x2_t, fp8_e5m2_t, __e5m2x2)
inline half2 __hif822half2(hifloat8x2_t x)
{
    float2 wide = __hif822float2(x);
    return {__simt_finite((half)wide.x), __simt_finite((half)wide.y)};
}

#define __ENCODE(name, Pair, ...) \
    inline hifloat8x2_t name(Pair x) { return {{__simt_encode<hifloat8_t, __VA_ARGS__>(x.x)}, {__simt_encode<hifloat8_t, __VA_ARGS__>(x.y)}}; }
#define __TO_HIFLOAT(suffix, ...) __ENCODE(__float22hif82_##suffix, float2, __VA_ARGS__) __ENCODE(__half22hif82_##suffix, half2, __VA_ARGS__)
__TO_HIFLOAT(rna, 4, false) __TO_HIFLOAT(rna_sat, 4, true) __TO_HIFLOAT(rh, 7, false) __TO_HIFLOAT(rh_sat, 7, true)

template <class T> unsigned __simt_fp8(float x, bool saturate) { return saturate ? __simt_encode<T, 1, true>(x) : __simt_encode<T, 1, false>(x); }
inline __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(float2 x, __asc_saturation_t saturate, __asc_fp8_interpretation_t fp8_interpretation)
{
    if (fp8_interpretation == __ASC_E4M3) return __simt_fp8<fp8_e4m3fn_t>(x.x, saturate) | __simt_fp8<fp8_e4m3fn_t>(x.y, saturate) << 8;
    return __simt_fp8<fp8_e5m2_t>(x.x, saturate) | __simt_fp8<fp8_e5m2_t>(x.y, saturate) << 8;
}
#undef __PAIR
#undef __ENCODE
#undef __TO_HIFLOAT
#endif
