// Copies to and from the UB. A gap runs from the end of a burst to the start of the next; a stride from start to start.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "basic/vector/forms.h"
#include "c_api/raw.h"

// The L2 cache changes no result. Older programs pass these as numbers.
enum class asc_load_l2_cache_mode : uint8_t {
    NORMAL_FIRST_VICTIM, NORMAL_LAST_VICTIM, NORMAL_PERSISTENT, NOTALLOC_KEEP = 4, NOTALLOC_CLEAN, NOTALLOC_DROP
};
enum class asc_store_l2_cache_mode : uint8_t { NORMAL_FIRST_VICTIM, NORMAL_LAST_VICTIM, NORMAL_PERSISTENT, NOTALLOC_CLEAN = 4 };

#define __ASC_COPY(name, to, from, ...)                                                                 \
    template <class T, class U> void name(to T* dst, from U* src, uint32_t size);                       \
    template <class T, class U> void name(to T* dst, from U* src, uint16_t n_burst, uint16_t len_burst, __VA_ARGS__); \
    __ASC_SYNC(name)
#define __ASC_GAPS uint16_t src_gap, uint16_t dst_gap
#define __ASC_PADDING uint8_t left_padding_num, uint8_t right_padding_num
#if __ASCEMU_ARCH__ == 3510
#define __ASC_COPIED __B8, __B16_B32, fp8_e4m3fn_t, fp8_e5m2_t, hifloat8_t
#define __ASC_STORED __ASC_COPIED
#else
#define __ASC_COPIED __B8, __B16_B32
#define __ASC_STORED __ASC_COPIED, __B64, double
#endif

__ASC_COPY(asc_copy_ub2ub, __ubuf__, __ubuf__, __ASC_GAPS)
template <class T> [[supports(T, __ASC_COPIED)]]
void asc_copy_gm2ub_align(__ubuf__ T* dst, __gm__ T* src, uint32_t size);
template <class T> [[supports(T, __ASC_STORED)]]
void asc_copy_ub2gm_align(__gm__ T* dst, __ubuf__ T* src, uint32_t size);
__ASC_SYNC(asc_copy_gm2ub_align)
__ASC_SYNC(asc_copy_ub2gm_align)
template <class T> void asc_set_copy_pad_val(T pad_value);

#if __ASCEMU_ARCH__ == 3510
__ASC_COPY(asc_copy_gm2ub, __ubuf__, __gm__, uint16_t src_stride, uint16_t dst_stride)
__ASC_COPY(asc_copy_ub2gm, __gm__, __ubuf__, uint16_t dst_stride, uint16_t src_stride)
__ASC_COPY(asc_copy_ub2l1, __cbuf__, __ubuf__, __ASC_GAPS)
template <class T, class Mode> [[supports(T, __ASC_COPIED)]]
void asc_copy_gm2ub_align(__ubuf__ T* dst, __gm__ T* src, uint16_t n_burst, uint32_t len_burst, __ASC_PADDING,
                          bool enable_constant_pad, Mode l2_cache_mode, uint64_t src_stride, uint32_t dst_stride);
template <class T, class Mode> [[supports(T, __ASC_STORED)]]
void asc_copy_ub2gm_align(__gm__ T* dst, __ubuf__ T* src, uint16_t n_burst, uint32_t len_burst, Mode l2_cache_mode,
                          uint64_t dst_stride, uint32_t src_stride);
void asc_set_gm2ub_pad(uint32_t pad_val);

#define __ASC_LOOPS(path)                                                            \
    void asc_set_##path##_loop_size(uint64_t loop1_size, uint64_t loop2_size);       \
    void asc_set_##path##_loop1_stride(uint64_t src_stride, uint64_t dst_stride);    \
    void asc_set_##path##_loop2_stride(uint64_t src_stride, uint64_t dst_stride);
__ASC_LOOPS(gm2ub)
__ASC_LOOPS(ub2gm)

union asc_ndim_pad_count_config {
    uint64_t config = 0;
    struct {
        uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
        uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
    };
};
namespace __asc { void set_pad_counts(uint64_t counts); }
void asc_set_ndim_pad_count(asc_ndim_pad_count_config& config) { __asc::set_pad_counts(config.config); }
template <class T> void asc_set_ndim_pad_value(T pad_value);
#define __ASC_AXIS(axis) void asc_set_ndim_loop##axis##_stride(uint64_t dst_stride, uint64_t src_stride);
__ASC_AXIS(0)
__ASC_AXIS(1)
__ASC_AXIS(2)
__ASC_AXIS(3)
__ASC_AXIS(4)
template <class T, class Mode> [[supports(T, __B8, __B16_B32, fp8_e4m3fn_t, fp8_e5m2_t, fp8_e8m0_t, fp4x2_e1m2_t, fp4x2_e2m1_t)]]
void asc_ndim_copy_gm2ub(__ubuf__ T* dst, __gm__ T* src, uint32_t loop0_size, uint32_t loop1_size, uint32_t loop2_size,
                         uint32_t loop3_size, uint32_t loop4_size, uint8_t loop0_lp_count, uint8_t loop0_rp_count,
                         bool padding_mode, Mode l2_cache_mode);
void asc_ndim_copy_dci() { AscendC::NdDmaDci(); }
#else
__ASC_COPY(asc_copy_gm2ub, __ubuf__, __gm__, __ASC_GAPS)
__ASC_COPY(asc_copy_ub2gm, __gm__, __ubuf__, __ASC_GAPS)
template <class T> [[supports(T, __ASC_COPIED)]]
void asc_copy_gm2ub_align(__ubuf__ T* dst, __gm__ T* src, uint16_t n_burst, uint32_t len_burst,
                          __ASC_PADDING, uint32_t src_gap, uint32_t dst_gap);
template <class T> [[supports(T, __ASC_STORED)]]
void asc_copy_ub2gm_align(__gm__ T* dst, __ubuf__ T* src, uint16_t n_burst, uint32_t len_burst,
                          __ASC_PADDING, uint32_t src_gap, uint32_t dst_gap);
#endif
#endif
