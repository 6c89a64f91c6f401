// Functions that fill, pick, sort and transpose elements in the UB.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "basic/vector/intrinsics.h"
#include "c_api/vector_forms.h"

template <class T> [[supports(T, int16_t, uint16_t)]] void asc_transpose(__ubuf__ T* dst, __ubuf__ T* src)
__ASC_RAW(asc_transpose, AscendC::Transpose(__ASC_ONE_SOURCE))
__ASC_SYNC(asc_transpose)

template <class T> [[supports(T, half, float)]] void asc_bitsort(__ubuf__ T* dst, __ubuf__ T* src0, __ubuf__ uint32_t* src1, int32_t repeat)
__ASC_RAW(asc_bitsort, AscendC::Sort32(__ASC_TWO_SOURCES, repeat))
__ASC_SYNC(asc_bitsort)

constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;
template <class T> [[supports(T, half, float)]]
void asc_mrgsort4(__ubuf__ T* dst, __ubuf__ T** src, uint8_t repeat, uint16_t element_length_0, uint16_t element_length_1,
                  uint16_t element_length_2, uint16_t element_length_3, bool if_exhausted_suspension, uint8_t valid_bit) {
    const uint16_t lengths[4] = {element_length_0, element_length_1, element_length_2, element_length_3};
    __ADVICE(repeat < 2 || (valid_bit == 15 && !if_exhausted_suspension && lengths[0] == lengths[1] && lengths[0] == lengths[2] && lengths[0] == lengths[3]),
             "param-range", "asc_mrgsort4: several repeats need four lists of one length, and no if_exhausted_suspension");
    AscendC::MrgSortSrcList<T> lists(__asc::tensor(src[0]), __asc::tensor(src[1]), __asc::tensor(src[valid_bit & 4 ? 2 : 0]),
                                     __asc::tensor(src[valid_bit & 8 ? 3 : 0]));
    __ASC_RAW(asc_mrgsort4, AscendC::MrgSort(__asc::tensor(dst), lists, AscendC::MrgSort4Info(lengths, if_exhausted_suspension, valid_bit, repeat)))
    __asc::leave_result();
}
__ASC_SYNC(asc_mrgsort4)

template <class T> [[supports(T, __B8, int16_t, uint16_t, int32_t, uint32_t, half, float)]]
void asc_set_va_reg(ub_addr8_t addr, __ubuf__ T** src_array) {
    for (int i = 0; i < 8; ++i) __asc::set_address(8 * addr + i, (uint64_t)src_array[i]);
}
#define __ASC_TO_5HD(width, more, given)                                                                          \
    void asc_transto5hd_##width(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dst_stride, uint16_t src_stride __LIST more) \
    __ASC_RAW(asc_transto5hd_##width, scatter_vnchwconv_##width(dst, src, repeat, dst_stride, src_stride __LIST given)) \
    __ASC_SYNC(asc_transto5hd_##width)
__ASC_TO_5HD(b8, (, bool dst_high_half, bool src_high_half), (, dst_high_half, src_high_half))
__ASC_TO_5HD(b16, (), ())
__ASC_TO_5HD(b32, (), ())

#if __ASCEMU_ARCH__ == 2201
__ASC_FORMS(asc_duplicate, __ASC_OF(__B16_B32), (__ubuf__ T* dst, __ASC_SCALAR(T) src), (dst, src),
            (uint8_t repeat, uint16_t dst_block_stride, uint16_t dst_repeat_stride), (1, 1, 8),
            vector_dup(dst, src, repeat, dst_block_stride, 1, dst_repeat_stride, 0))
__ASC_ONE(asc_copy, __ASC_OF(int16_t, uint16_t, int32_t, uint32_t), T, T, (), (),
          vcopy(dst, src, repeat, dst_block_stride, src_block_stride, dst_repeat_stride, src_repeat_stride))
template <class T> [[supports(T, uint16_t, uint32_t)]]
void asc_brcb(__ubuf__ T* dst, __ubuf__ T* src, uint16_t dst_block_stride, uint16_t dst_repeat_stride, uint8_t repeat)
__ASC_RAW(asc_brcb, __ADVICE(dst != src, "param-overlap", "asc_brcb: dst and src must not be the same");
          vbrcb(dst, src, dst_block_stride, dst_repeat_stride, repeat))
__ASC_SYNC(asc_brcb)

__ASC_FORMS(asc_gather, __ASC_OF(__B16_B32), (__ubuf__ T* dst, __ubuf__ T* src, __ubuf__ uint32_t* src_offset),
            (dst, src, src_offset), (uint16_t dst_repeat_stride, uint8_t repeat), (8, 1),
            vgather(dst, src_offset, (uint64_t)src, dst_repeat_stride, repeat))
template <class T> [[supports(T, uint16_t, uint32_t)]]
void asc_gather_datablock(__ubuf__ T* dst, __ubuf__ T* src, __ubuf__ uint32_t* src_offset, uint16_t dst_repeat_stride,
                          uint8_t dst_block_stride, uint8_t repeat) {
    AscendC::GatherRepeatParams params;
    params.dstBlkStride = dst_block_stride;
    params.dstRepStride = dst_repeat_stride;
    __ASC_RAW(asc_gather_datablock, AscendC::Gatherb(__ASC_ONE_SOURCE, __asc::tensor(src_offset), repeat, params))
}
__ASC_SYNC(asc_gather_datablock)

__ASC_FORMS(asc_reduce, __ASC_OF(uint16_t, uint32_t), (__ubuf__ T* dst, __ubuf__ T* src0, __ubuf__ T* src1), (dst, src0, src1),
            (uint16_t repeat, uint8_t src0_block_stride, uint8_t pattern_mode, uint16_t src0_repeat_stride, uint8_t src1_repeat_stride),
            (1, 1, 0, 8, 8),
            vreducev2(dst, src0, src1, repeat, src0_block_stride, pattern_mode, src0_repeat_stride, src1_repeat_stride);
            __asc::leave_result())
// The kept elements lie one after another, whatever the destination's strides are.
template <class T> [[supports(T, uint16_t, uint32_t)]] void asc_squeeze(__ubuf__ T* dst, __ubuf__ T* src0, __ubuf__ T* src1, __ASC_BINARY_REPEATS)
__ASC_RAW(asc_squeeze, vreducev2(dst, src0, src1, repeat, src0_block_stride, 0, src0_repeat_stride, src1_repeat_stride))
__ASC_SYNC(asc_squeeze)
int64_t asc_get_acc_val() { return get_acc_val(); }
int64_t asc_get_rsvd_count() { __asc::take_result("asc_get_rsvd_count"); return get_rsvd_cnt(); }
void asc_get_vms4_sr(uint16_t sorted_num[4]) {
    __asc::take_result("asc_get_vms4_sr");
    AscendC::GetMrgSortResult(sorted_num[0], sorted_num[1], sorted_num[2], sorted_num[3]);
}
#endif
#endif
