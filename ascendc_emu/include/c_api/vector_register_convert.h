// Conversions in the registers of 3510, named asc_<from>2<to>[_<rounding>][_sat][_v<part>].
// The part says which of the two or four narrow lanes within a wide one is meant.
#if __ASCEMU_ARCH__ == 3510
#include "c_api/vector_registers.h"

namespace __asc {
template <R::RegLayout part, R::SatMode saturation, RoundMode rounding>
constexpr R::CastTrait trait = {part, saturation, R::MaskMergeMode::ZEROING, rounding};
}
#define __ASC_CONVERT(name, part, From, To, rounding, saturation)                                                 \
    void name(__OUT(To) dst, __IN(From) src, __MASK mask) {                                                       \
        __asc::R::Cast<To, From, __asc::trait<__asc::R::RegLayout::part, __asc::R::SatMode::saturation, AscendC::RoundMode::rounding>>( \
            dst, __READ(src), __READ(mask));                                                                      \
    }
#define __PARTS_1(name, ...) __ASC_CONVERT(name, UNKNOWN, __VA_ARGS__)
#define __PARTS_2(name, ...) __ASC_CONVERT(name, ZERO, __VA_ARGS__) __ASC_CONVERT(name##_v2, ONE, __VA_ARGS__)
#define __PARTS_4(name, ...) __PARTS_2(name, __VA_ARGS__) __ASC_CONVERT(name##_v3, TWO, __VA_ARGS__) __ASC_CONVERT(name##_v4, THREE, __VA_ARGS__)
#define __NEVER_SATURATED(name, parts, ...) __PARTS_##parts(name, __VA_ARGS__, UNKNOWN)
#define __ALSO_SATURATED(name, parts, ...) __PARTS_##parts(name, __VA_ARGS__, NO_SAT) __PARTS_##parts(name##_sat, __VA_ARGS__, SAT)
#define __ALL_ROUNDINGS(forms, name, ...)                                                                         \
    forms(name##_rn, __VA_ARGS__, CAST_RINT) forms(name##_rna, __VA_ARGS__, CAST_ROUND) forms(name##_rd, __VA_ARGS__, CAST_FLOOR) \
    forms(name##_ru, __VA_ARGS__, CAST_CEIL) forms(name##_rz, __VA_ARGS__, CAST_TRUNC)
#define __EXACT(...) __NEVER_SATURATED(__VA_ARGS__, UNKNOWN)
#define __NARROWED(...) __ALSO_SATURATED(__VA_ARGS__, UNKNOWN)
#define __ROUNDED(...) __ALL_ROUNDINGS(__NEVER_SATURATED, __VA_ARGS__)
#define __ROUNDED_AND_NARROWED(...) __ALL_ROUNDINGS(__ALSO_SATURATED, __VA_ARGS__)

__EXACT(asc_half2float, 2, half, float)
__EXACT(asc_bfloat162float, 2, bfloat16_t, float)
__EXACT(asc_hif82half, 2, hifloat8_t, half)
__EXACT(asc_hif82float, 4, hifloat8_t, float)
__EXACT(asc_e4m32float, 4, fp8_e4m3fn_t, float)
__EXACT(asc_e5m22float, 4, fp8_e5m2_t, float)
__EXACT(asc_e2m1x22bfloat16, 4, fp4x2_e2m1_t, bfloat16_t)
__EXACT(asc_e1m2x22bfloat16, 4, fp4x2_e1m2_t, bfloat16_t)
__EXACT(asc_int4x22int16, 4, int4x2_t, int16_t)
__EXACT(asc_int4x22half, 4, int4x2_t, half)
__EXACT(asc_int4x22bfloat16, 4, int4x2_t, bfloat16_t)
__EXACT(asc_int82half, 2, int8_t, half)
__EXACT(asc_int82int16, 2, int8_t, int16_t)
__EXACT(asc_int82int32, 4, int8_t, int32_t)
__EXACT(asc_uint82half, 2, uint8_t, half)
__EXACT(asc_uint82uint16, 2, uint8_t, uint16_t)
__EXACT(asc_uint82uint32, 4, uint8_t, uint32_t)
__EXACT(asc_int162float, 2, int16_t, float)
__EXACT(asc_int162int32, 2, int16_t, int32_t)
__EXACT(asc_int162uint32, 2, int16_t, uint32_t)
__EXACT(asc_uint162uint32, 2, uint16_t, uint32_t)
__EXACT(asc_int322int64, 2, int32_t, int64_t)

__NARROWED(asc_int162uint8, 2, int16_t, uint8_t)
__NARROWED(asc_uint162uint8, 2, uint16_t, uint8_t)
__NARROWED(asc_int322uint8, 4, int32_t, uint8_t)
__NARROWED(asc_int322int16, 2, int32_t, int16_t)
__NARROWED(asc_int322uint16, 2, int32_t, uint16_t)
__NARROWED(asc_uint322uint8, 4, uint32_t, uint8_t)
__NARROWED(asc_uint322int16, 2, uint32_t, int16_t)
__NARROWED(asc_uint322uint16, 2, uint32_t, uint16_t)
__NARROWED(asc_int642int32, 2, int64_t, int32_t)

__ROUNDED(asc_half2bfloat16, 1, half, bfloat16_t)
__ROUNDED(asc_half2int32, 2, half, int32_t)
__ROUNDED(asc_int162half, 1, int16_t, half)
__ROUNDED(asc_int322float, 1, int32_t, float)
__ROUNDED(asc_int642float, 2, int64_t, float)
__ROUNDED(asc_bfloat162e2m1x2, 4, bfloat16_t, fp4x2_e2m1_t)
__ROUNDED(asc_bfloat162e1m2x2, 4, bfloat16_t, fp4x2_e1m2_t)

__ROUNDED_AND_NARROWED(asc_float2half, 2, float, half)
__ROUNDED_AND_NARROWED(asc_float2bfloat16, 2, float, bfloat16_t)
__ROUNDED_AND_NARROWED(asc_float2int16, 2, float, int16_t)
__ROUNDED_AND_NARROWED(asc_float2int32, 1, float, int32_t)
__ROUNDED_AND_NARROWED(asc_float2int64, 2, float, int64_t)
__ROUNDED_AND_NARROWED(asc_half2int4x2, 4, half, int4x2_t)
__ROUNDED_AND_NARROWED(asc_half2int8, 2, half, int8_t)
__ROUNDED_AND_NARROWED(asc_half2uint8, 2, half, uint8_t)
__ROUNDED_AND_NARROWED(asc_half2int16, 1, half, int16_t)
__ROUNDED_AND_NARROWED(asc_bfloat162int32, 2, bfloat16_t, int32_t)

// The vendor's code rounds upwards for _rn here.
#define __TO_HALF(suffix, rounding) __ALSO_SATURATED(asc_bfloat162half_##suffix, 1, bfloat16_t, half, rounding)
__TO_HALF(rn, CAST_CEIL) __TO_HALF(rna, CAST_ROUND) __TO_HALF(rd, CAST_FLOOR) __TO_HALF(ru, CAST_CEIL) __TO_HALF(rz, CAST_TRUNC)

__ALSO_SATURATED(asc_float2half_ro, 2, float, half, CAST_ODD)
__ALSO_SATURATED(asc_float2e4m3_rn, 4, float, fp8_e4m3fn_t, CAST_RINT)
__ALSO_SATURATED(asc_float2e5m2_rn, 4, float, fp8_e5m2_t, CAST_RINT)
__ALSO_SATURATED(asc_float2hif8_rna, 4, float, hifloat8_t, CAST_ROUND)
__ALSO_SATURATED(asc_float2hif8_rh, 4, float, hifloat8_t, CAST_HYBRID)
__ALSO_SATURATED(asc_half2hif8_rna, 2, half, hifloat8_t, CAST_ROUND)
__ALSO_SATURATED(asc_half2hif8_rh, 2, half, hifloat8_t, CAST_HYBRID)
#endif
