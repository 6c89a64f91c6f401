// Copies into L1, from there to the cube unit's buffers, and out of L0C.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "c_api/vector_copy.h"

union asc_fill_value_config {
    uint64_t config = 0;
    struct { uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17; };
};
namespace __asc { template <class T, class V> void fill(T* dst, V value, uint64_t config); }
// The value's own bits are repeated, whatever the elements are.
#define __ASC_FILL_WITH(name, space, V) \
    template <class T> [[supports(T, __B16_B32)]] \
    void name(space T* dst, V value, const asc_fill_value_config& config) __ASC_RAW(name, __asc::fill(dst, value, config.config))
#define __ASC_FILL(name, space) \
    __ASC_FILL_WITH(name, space, half) __ASC_FILL_WITH(name, space, bfloat16_t) __ASC_FILL_WITH(name, space, uint32_t) __ASC_SYNC(name)
__ASC_FILL(asc_fill_l1, __cbuf__)

template <class T> void asc_copy_l12bt(uint64_t dst, __cbuf__ T* src, uint32_t size);
template <class T> void asc_copy_l12bt(uint64_t dst, __cbuf__ T* src, uint16_t conv_control, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS);
__ASC_SYNC(asc_copy_l12bt)
__ASC_COPY(asc_copy_l12fb, __fbuf__, __cbuf__, __ASC_GAPS)
__ASC_SYNC(asc_copy_gm2l1)
__ASC_SYNC(asc_copy_gm2l1_nd2nz)
__ASC_SYNC(asc_copy_l12l0a)
__ASC_SYNC(asc_copy_l12l0b)
__ASC_SYNC(asc_copy_l12l0b_trans)
__ASC_SYNC(asc_copy_l0c2gm)
__ASC_SYNC(asc_copy_l0c2l1)

void asc_set_l0c_copy_prequant(uint64_t config) { AscendC::SetFixpipePreQuantFlag(config); }
// The addresses are in units of 128 bytes of the Fixpipe buffer.
void asc_set_l0c2gm_config(uint64_t relu_pre, uint64_t quant_pre, bool enable_unit_flag);
// These only matter to the stages of a copy out of L0C that are not modelled.
void asc_set_l0c2gm_lrelu_alpha(half& config) {}
void asc_set_l0c2gm_lrelu_alpha(float& config) {}

#define __ASC_FACTORS __B8, half, bfloat16_t, int32_t, uint32_t, float
#define __ASC_RESULT(space) space T* dst, __cc__ U* src, uint16_t n_size, uint16_t m_size, uint32_t dst_stride, uint16_t src_stride
#define __ASC_CONVERSION uint8_t unit_flag_mode, uint64_t quant_pre, uint8_t relu_pre, bool channel_split, bool nz2nd_en

#if __ASCEMU_ARCH__ == 3510
void asc_copy_gm2l1(__cbuf__ void* dst, __gm__ void* src, uint32_t n_burst, uint32_t len_burst, uint8_t pad_func_mode,
                    uint64_t src_stride, uint32_t dst_stride);
template <class T>
void asc_copy_gm2l1(__cbuf__ T* dst, __gm__ T* src, uint32_t m_start_position, uint32_t k_start_position, uint16_t dst_stride,
                    uint16_t m_step, uint16_t k_step, uint8_t decomp_mode, uint8_t l2_cache_ctl);
template <class T> [[supports(T, __B8, __B16_B32, hifloat8_t)]]
void asc_copy_gm2l1_align(__cbuf__ T* dst, __gm__ T* src, uint32_t n_burst, uint32_t len_burst, __ASC_PADDING,
                          bool enable_constant_pad, uint8_t l2_cache_ctl, uint64_t src_stride, uint32_t dst_stride);
__ASC_SYNC(asc_copy_gm2l1_align)
void asc_set_gm2l1_pad(uint32_t pad_val);
__ASC_LOOPS(gm2l1)

void asc_set_gm2l1_nz_para(uint64_t config);
#define __ASC_TO_FRACTALS(name)                                                                                   \
    template <class T> [[supports(T, __ASC_COPIED)]]                                                              \
    void name(__cbuf__ T* dst, __gm__ T* src, uint64_t loop1_src_stride, uint8_t l2_cache_ctl, \
              uint16_t n_value, uint32_t d_value, uint64_t loop4_src_stride, bool smallc0_en);
__ASC_TO_FRACTALS(asc_copy_gm2l1_nd2nz)
__ASC_TO_FRACTALS(asc_copy_gm2l1_dn2nz)
__ASC_SYNC(asc_copy_gm2l1_dn2nz)

void asc_copy_l12ub(__ubuf__ void* dst, __cbuf__ void* src, bool sub_blockid, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS);
__ASC_SYNC(asc_copy_l12ub)

#define __ASC_GRID(name, space)                                                                                   \
    template <class T> [[supports(T, __ASC_COPIED, int4b_t, fp4x2_e1m2_t, fp4x2_e2m1_t)]]                         \
    void name(space T* dst, __cbuf__ T* src, uint16_t m_start_position, uint16_t k_start_position, \
              uint8_t m_step, uint8_t k_step, int16_t src_stride, uint16_t dst_stride);
#define __ASC_LOADS(name, space)                                                                                  \
    __ASC_GRID(name, space) __ASC_GRID(name##_transpose, space) __ASC_SYNC(name##_transpose)                      \
    void name##_mx(uint64_t dst, __cbuf__ fp8_e8m0_t* src, uint16_t x_start_pos, uint16_t y_start_pos, uint8_t x_step, \
                   uint8_t y_step, uint16_t src_stride, uint16_t dst_stride);                                     \
    __ASC_SYNC(name##_mx)
__ASC_LOADS(asc_copy_l12l0a, __ca__)
__ASC_LOADS(asc_copy_l12l0b, __cb__)
template <class T> [[supports(T, __ASC_FACTORS, fp8_e4m3fn_t, fp8_e5m2_t, hifloat8_t, int4b_t, fp4x2_e1m2_t, fp4x2_e2m1_t)]]
void asc_copy_l12l0b_trans(__cb__ T* dst, __cbuf__ T* src, uint16_t index_id, uint8_t repeat, uint16_t src_stride,
                           uint16_t dst_gap, uint16_t dst_frac_gap, uint16_t src_frac_gap);

enum QuantMode_post {
    NoConv, QS162B8_POST, VQS162B8_POST, QF162B8_POST, VQF162B8_POST, QS162S4_POST, VQS162S4_POST, QF162S4_POST, VQF162S4_POST,
    QS162S16_POST, VQS162S16_POST, QF162S16_POST, VQF162S16_POST
};
void asc_set_l0c2gm_nz2nd(uint64_t nd_num, uint64_t src_nd_stride, uint64_t dst_nd_stride) {
    __RULE(nd_num >> 16 == 0 && src_nd_stride >> 16 == 0 && dst_nd_stride >> 32 == 0, "param-range",
           "asc_set_l0c2gm_nz2nd: nd_num and src_nd_stride must fit in 16 bits, and dst_nd_stride in 32");
    AscendC::SetFixpipeNz2ndFlag(nd_num, src_nd_stride, dst_nd_stride);
}
void asc_set_l0c2gm_channel_para(uint64_t config);
#define __ASC_FINITE(name, bits) __ADVICE((~(bits) >> 23 & 0xFF) != 0, "param-range", #name ": a factor is infinite or NaN")
void asc_set_l0c2gm_relu_alpha(uint64_t config) { __ASC_FINITE(asc_set_l0c2gm_relu_alpha, config); __ASC_FINITE(asc_set_l0c2gm_relu_alpha, config >> 32); }
void asc_set_l0c2gm_quant_post(uint64_t config) { __ASC_FINITE(asc_set_l0c2gm_quant_post, config); }
#define __ASC_STAGES                                                                                              \
    uint8_t clip_relu_pre, __ASC_CONVERSION, uint64_t quant_post, uint8_t relu_post, bool clip_relu_post,         \
    uint8_t eltwise_op, bool eltwise_antq_en, bool c0_pad_en
#define __ASC_ALL_STAGES __ASC_STAGES, bool broadcast_en, bool nz2dn_en
template <class T, class U> void asc_copy_l0c2gm(__ASC_RESULT(__gm__), uint8_t l2_cache_ctl, __ASC_ALL_STAGES);
template <class T, class U> void asc_copy_l0c2l1(__ASC_RESULT(__cbuf__), uint8_t l2_cache_ctl, __ASC_ALL_STAGES);
template <class T, class U> void asc_copy_l0c2l1(__ASC_RESULT(__cbuf__), __ASC_STAGES);
template <class T, class U> void asc_copy_l0c2ub(__ASC_RESULT(__ubuf__), uint8_t dual_dst_ctl, bool sub_blockid, __ASC_ALL_STAGES);
__ASC_SYNC(asc_copy_l0c2ub)

#else
__ASC_FILL(asc_fill_l0a, __ca__)
__ASC_FILL(asc_fill_l0b, __cb__)

void asc_copy_gm2l1(__cbuf__ void* dst, __gm__ void* src, uint32_t size);
void asc_copy_gm2l1(__cbuf__ void* dst, __gm__ void* src, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS);
// Modes 1 to 5 pad 1, 2, 4, 8 or 16 bytes to a data block. Modes 6 to 8 keep 4, 8 or 16 bytes of each.
#define __ASC_PADDED(mode)                                                                                        \
    void asc_copy_gm2l1_pad##mode(__cbuf__ void* dst, __gm__ void* src, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS); \
    void asc_copy_gm2l1_pad##mode(__cbuf__ void* dst, __gm__ void* src, uint32_t size) {                          \
        asc_copy_gm2l1_pad##mode(dst, src, 1, size / 32, 0, 0);                                                   \
    }                                                                                                             \
    __ASC_SYNC(asc_copy_gm2l1_pad##mode)
__ASC_PADDED(1) __ASC_PADDED(2) __ASC_PADDED(3) __ASC_PADDED(4) __ASC_PADDED(5) __ASC_PADDED(6) __ASC_PADDED(7) __ASC_PADDED(8)
template <class T> [[supports(T, half, int8_t)]]
void asc_load_image_to_cbuf(__cbuf__ T* dst, uint16_t hor_size, uint16_t ver_size, uint16_t hor_start_pos, uint16_t ver_start_pos,
                            uint16_t src_hor_size, uint8_t top_pad_size, uint8_t bot_pad_size, uint16_t left_pad_size, uint16_t right_pad_size) {
    const AscendC::LoadImageToLocalParams params(hor_size, ver_size, hor_start_pos, ver_start_pos, src_hor_size, top_pad_size,
                                                 bot_pad_size, left_pad_size, right_pad_size);
    __ASC_RAW(asc_load_image_to_cbuf, AscendC::LoadImageToLocal(__asc::tensor(dst), params))
}
__ASC_SYNC(asc_load_image_to_cbuf)
void asc_copy_l12gm(__gm__ void* dst, __cbuf__ void* src, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS);
__ASC_SYNC(asc_copy_l12gm)
template <class T, class U> void asc_copy_l12l0c(__cc__ T* dst, __cbuf__ U* src, uint16_t n_burst, uint16_t len_burst, __ASC_GAPS) {
    __asc::refuse("asc_copy_l12l0c");
}
__ASC_SYNC(asc_copy_l12l0c)

template <class T> [[supports(T, __ASC_FACTORS, int16_t)]]
void asc_copy_gm2l1_nd2nz(__cbuf__ T* dst, __gm__ T* src, uint16_t nd_num, uint16_t n_value, uint16_t d_value,
                          uint16_t src_nd_matrix_stride, uint16_t src_d_value, uint16_t dst_nz_c0_stride,
                          uint16_t dst_nz_n_stride, uint16_t dst_nz_matrix_stride) {
    __ADVICE(dst_nz_c0_stride <= 16384 && dst_nz_n_stride <= 16384, "param-range", "asc_copy_gm2l1_nd2nz: a stride in dst is above 16384");
    AscendC::GlobalTensor<T> source;
    source.SetGlobalBuffer(src);
    const AscendC::Nd2NzParams params(nd_num, n_value, d_value, src_nd_matrix_stride, src_d_value, dst_nz_c0_stride,
                                      dst_nz_n_stride, dst_nz_matrix_stride);
    __ASC_RAW(asc_copy_gm2l1_nd2nz, AscendC::DataCopy(__asc::tensor(dst), source, params))
}

// Whole fractals. With pointers of these types, asc_copy_gm2l1 of six arguments means this form and not bursts.
#define __ASC_LINE(name, to, from)                                                                                \
    template <class T, std::enable_if_t<__asc::among<T, int4b_t, __ASC_FACTORS>, bool> = true> \
    void name(to T* dst, from T* src, uint16_t start_index, uint8_t repeat, uint16_t src_stride, uint16_t dst_gap);
__ASC_LINE(asc_copy_gm2l1, __cbuf__, __gm__)

#define __ASC_LOADS(buffer, space)                                                                                \
    __ASC_LINE(asc_copy_gm2##buffer, space, __gm__) __ASC_SYNC(asc_copy_gm2##buffer)                              \
    __ASC_LINE(asc_copy_l12##buffer, space, __cbuf__)                                                             \
    template <class T> [[supports(T, __ASC_FACTORS)]]                                                             \
    void asc_copy_l12##buffer##_trans(space T* dst, __cbuf__ T* src, uint16_t index_id, uint8_t repeat, uint16_t src_stride, \
                                      uint16_t dst_gap, bool enable_addr_decrement, uint16_t dst_frac_gap);
__ASC_LOADS(l0a, __ca__)
__ASC_LOADS(l0b, __cb__)
__ASC_SYNC(asc_copy_l12l0a_trans)

void asc_copy_l12l0b_sparse(__cb__ int8_t* dst, __cbuf__ int8_t* src, __cbuf__ int8_t* index, uint16_t start_index, uint8_t repeat)
__ASC_RAW(asc_copy_l12l0b_sparse,
          __ADVICE(repeat, "param-range", "asc_copy_l12l0b_sparse: repeat is 0, outside the range [1, 255]");
          AscendC::LoadDataWithSparse(__asc::tensor(dst), __asc::tensor(src), __asc::tensor((__cbuf__ uint8_t*)index),
                                      AscendC::LoadData2DParams(start_index, repeat, 0, 0, 0, false, 0)))
__ASC_SYNC(asc_copy_l12l0b_sparse)

void asc_set_l0c_copy_params(uint16_t nd_num, uint16_t src_nd_stride, uint16_t dst_nd_stride) {
    __ADVICE(nd_num < 2 || (src_nd_stride >= 1 && src_nd_stride <= 512 && dst_nd_stride >= 1), "param-range",
             "asc_set_l0c_copy_params: src_nd_stride must be in [1, 512], and dst_nd_stride at least 1");
    AscendC::SetFixpipeNz2ndFlag(nd_num, src_nd_stride, dst_nd_stride);
}
// What asc_set_l0c2gm_config was given.
uint64_t asc_get_l0c2gm_relu();
uint64_t asc_get_l0c2gm_prequant();
uint64_t asc_get_l0c2gm_unitflag();
#define __ASC_RESULTS(from_float, from_int32)                                                                     \
    [[requires((std::is_same_v<U, float> ? __asc::among<T, half, bfloat16_t, int8_t, __LIST from_float>           \
                : std::is_same_v<U, int32_t> && __asc::among<T, half, int16_t, int8_t, __LIST from_int32>),       \
               "has no form for this pair of types")]]
template <class T, class U> __ASC_RESULTS((float, uint8_t), (int32_t)) void asc_copy_l0c2gm(__ASC_RESULT(__gm__), __ASC_CONVERSION);
template <class T, class U> __ASC_RESULTS((void), (uint8_t, void)) void asc_copy_l0c2l1(__ASC_RESULT(__cbuf__), __ASC_CONVERSION);
#endif
#endif
