// Conversions over the UB, named asc_<from>2<to> with a suffix for the rounding.
#if __ASCEMU_ARCH__ == 2201
#include "c_api/vector_forms.h"

#define __ASC_CAST(name, From, To, mode)                                                                          \
    __ASC_ONE(name, (), To, From, (), (),                                                                         \
              AscendC::Cast<To, From, false>(__ASC_ONE_SOURCE, AscendC::RoundMode::mode, __ASC_UNARY_EXTENT))
#define __ASC_PLAIN(name, From, To) __ASC_CAST(name, From, To, CAST_NONE)
#define __ASC_ROUNDED(name, From, To)                                                                             \
    __ASC_CAST(name##_rn, From, To, CAST_RINT) __ASC_CAST(name##_rna, From, To, CAST_ROUND)                       \
    __ASC_CAST(name##_rd, From, To, CAST_FLOOR) __ASC_CAST(name##_ru, From, To, CAST_CEIL)                        \
    __ASC_CAST(name##_rz, From, To, CAST_TRUNC)
#define __ASC_EITHER(...) __ASC_PLAIN(__VA_ARGS__) __ASC_ROUNDED(__VA_ARGS__)

__ASC_PLAIN(asc_half2float, half, float)
__ASC_PLAIN(asc_bfloat162float, bfloat16_t, float)
__ASC_PLAIN(asc_int42half, int4b_t, half)
__ASC_PLAIN(asc_int82half, int8_t, half)
__ASC_PLAIN(asc_uint82half, uint8_t, half)
__ASC_PLAIN(asc_int162float, int16_t, float)
__ASC_PLAIN(asc_int322int16, int32_t, int16_t)
__ASC_PLAIN(asc_int322int64, int32_t, int64_t)
__ASC_PLAIN(asc_int642int32, int64_t, int32_t)
__ASC_PLAIN(asc_deq_int322half, int32_t, half)
__ASC_ROUNDED(asc_half2int16, half, int16_t)
__ASC_ROUNDED(asc_half2int32, half, int32_t)
__ASC_ROUNDED(asc_bfloat162int32, bfloat16_t, int32_t)
__ASC_ROUNDED(asc_float2float, float, float)
__ASC_ROUNDED(asc_float2bfloat16, float, bfloat16_t)
__ASC_ROUNDED(asc_float2int16, float, int16_t)
__ASC_ROUNDED(asc_float2int32, float, int32_t)
__ASC_ROUNDED(asc_float2int64, float, int64_t)
__ASC_ROUNDED(asc_int642float, int64_t, float)
__ASC_EITHER(asc_half2int4, half, int4b_t)
__ASC_EITHER(asc_half2int8, half, int8_t)
__ASC_EITHER(asc_half2uint8, half, uint8_t)
__ASC_EITHER(asc_int162half, int16_t, half)
__ASC_EITHER(asc_int322float, int32_t, float)
__ASC_EITHER(asc_float2half, float, half)
__ASC_CAST(asc_float2half_ro, float, half, CAST_ODD)

// The bytes from each data block go to the high or the low half of a data block.
#define __ASC_DEQUANTISE(name, by_table, high)                                                                    \
    __ASC_FORMS(name, __ASC_OF(int8_t, uint8_t), (__ubuf__ T* dst, __ubuf__ int16_t* src), (dst, src),            \
                (__ASC_UNARY_REPEATS), (1, 1, 1, 8, 8),                                                           \
                AscendC::CastDequant<T, int16_t, false, by_table, high>(__ASC_ONE_SOURCE, __ASC_UNARY_EXTENT))
__ASC_DEQUANTISE(asc_deq_int162b8_h, false, true)
__ASC_DEQUANTISE(asc_deq_int162b8_l, false, false)
__ASC_DEQUANTISE(asc_vdeq_int162b8_h, true, true)
__ASC_DEQUANTISE(asc_vdeq_int162b8_l, true, false)

constexpr uint8_t ASC_VDEQ_SIZE = 16;
void asc_set_deq_scale(half scale) { AscendC::SetDeqScale(scale); }
void asc_set_deq_scale(float scale, int16_t offset, bool sign_mode) { AscendC::SetDeqScale(scale, offset, sign_mode); }
void asc_set_deq_scale(__ubuf__ uint64_t* tmp, float scale_arr[16], int16_t offset_arr[16], bool sign_mode_arr[16])
__ASC_RAW(asc_set_deq_scale, AscendC::SetDeqScale(__asc::tensor(tmp), AscendC::VdeqInfo(scale_arr, offset_arr, sign_mode_arr)))
#endif
