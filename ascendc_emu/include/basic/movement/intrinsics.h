// The compiler's own copies to and from the UB, which take raw pointers. `sid` is reserved.
#include "basic/movement/atomics.h"
#include "basic/movement/copy.h"
#include "basic/movement/pad.h"
#include "c_api/vector_copy.h"

namespace __asc {
template <class T> LocalTensor<T> in_ub(const __ubuf__ void* pointer) { return tensor((__ubuf__ T*)pointer); }
template <class T> GlobalTensor<T> in_gm(const __gm__ void* pointer) {
    GlobalTensor<T> result;
    result.SetGlobalBuffer((__gm__ T*)pointer);
    return result;
}
}

// A constant, for a cast to an address in a local memory.
inline uint64_t get_imm(uint64_t value) { return value; }
inline void set_atomic_none() { AscendC::DisableDmaAtomic(); }

#if __ASCEMU_ARCH__ == 3510
// Strides count bytes, from the start of a burst to the start of the next.
template <class T> void copy_gm_to_ubuf_align_v2(__ubuf__ T* dst, __gm__ T* src, uint8_t sid, uint32_t bursts, uint32_t bytes, uint8_t left,
                                                 uint8_t right, bool padsWithConstant, uint8_t cacheMode, uint64_t srcStride, uint32_t dstStride) {
    asc_copy_gm2ub_align(dst, src, bursts, bytes, left, right, padsWithConstant, cacheMode, srcStride, dstStride);
}
inline void copy_ubuf_to_gm_align_v2(const __gm__ void* dst, const __ubuf__ void* src, uint8_t sid, uint32_t bursts, uint32_t bytes,
                                     uint8_t cacheMode, uint64_t dstStride, uint32_t srcStride) {
    asc_copy_ub2gm_align((__gm__ uint8_t*)dst, (__ubuf__ uint8_t*)src, bursts, bytes, cacheMode, dstStride, srcStride);
}
#else
#define __RAW_COPY(name, To, to, From, from)                                                                      \
    inline void name(To void* dst, const From void* src, uint8_t sid, uint16_t bursts, uint16_t blocks, uint16_t srcGap, \
                     uint16_t dstGap) {                                                                           \
        AscendC::DataCopy(__asc::to<uint8_t>(dst), __asc::from<uint8_t>(src), AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap)); \
    }
__RAW_COPY(copy_gm_to_ubuf, __ubuf__, in_ub, __gm__, in_gm)
__RAW_COPY(copy_ubuf_to_gm, __gm__, in_gm, __ubuf__, in_ub)
__RAW_COPY(copy_ubuf_to_ubuf, __ubuf__, in_ub, __ubuf__, in_ub)

inline void set_mov_pad_val(uint64_t bits) { AscendC::SetPadValue<uint32_t>(bits); }
// The padding counts elements of the width in the name, and takes the low bits of that value.
#define __RAW_BYTES uint8_t sid, uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right, uint32_t srcGap, uint32_t dstGap
#define __RAW_PADDED(width, T)                                                                                    \
    inline void copy_gm_to_ubuf_align_##width(__ubuf__ void* dst, const __gm__ void* src, __RAW_BYTES) {          \
        AscendC::DataCopyPad(__asc::in_ub<T>(dst), __asc::in_gm<T>(src), AscendC::DataCopyExtParams(bursts, bytes, srcGap, dstGap, 0), \
                             AscendC::DataCopyPadExtParams<T>(false, left, right, 0));                            \
    }                                                                                                             \
    inline void copy_ubuf_to_gm_align_##width(__gm__ void* dst, const __ubuf__ void* src, __RAW_BYTES) {          \
        AscendC::DataCopyPad(__asc::in_gm<T>(dst), __asc::in_ub<T>(src), AscendC::DataCopyExtParams(bursts, bytes, srcGap, dstGap, 0)); \
    }
__RAW_PADDED(b8, uint8_t)
__RAW_PADDED(b16, uint16_t)
__RAW_PADDED(b32, uint32_t)
#endif
