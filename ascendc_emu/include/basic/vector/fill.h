// Functions that fill a tensor with a constant, with indices, or with copies.
#include "basic/vector/forms.h"

namespace AscendC {
#define __FILLED_BEFORE_2201 __ON_910(PrimT<T>, __NO_BFLOAT16) __ON_310P(PrimT<T>, __NO_BFLOAT16) __ON_310B(PrimT<T>, __NO_BFLOAT16)
#define __FILLED __FILLED_BEFORE_2201 __TYPES(T, (__B16_B32), bool, __B8, __SMALL_FLOATS, __B64, __COMPLEX)
template <class T> __FILLED void Duplicate(__TENSOR(T) dst, const T& scalarValue, const int32_t& count);
__MASK_FORMS((template <class T, bool isSetMask = true> __FILLED_BEFORE_2201 __TYPES(T, (__B16_B32)) void Duplicate),
             (__TENSOR(T) dst, const T& scalarValue), const uint8_t repeatTime, const uint16_t dstBlockStride,
             const uint8_t dstRepeatStride)

template <class T> __NOT_ON_910 __TYPES(T, (half, float, int16_t, int32_t), int8_t, int64_t)
void CreateVecIndex(__TENSOR(T) dst, const T& firstValue, uint32_t count);
__MASK_FORMS((template <class T> __NOT_ON_910 __TYPES(T, (half, float, int16_t, int32_t)) void CreateVecIndex),
             (__TENSOR(T) dst, const T& firstValue), uint8_t repeatTime, uint16_t dstBlkStride, uint8_t dstRepStride)

struct BrcbRepeatParams {
    BrcbRepeatParams() {}
    BrcbRepeatParams(uint16_t dstBlkStrideIn, uint16_t dstRepStrideIn)
        : dstRepStride(dstRepStrideIn), dstBlkStride(dstBlkStrideIn) {}
    uint32_t blockNumber = 8;
    uint16_t dstRepStride = 8, dstBlkStride = 1;
    uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};
template <class T> __NOT_ON_910 [[documented_on(2002, 2201, 3510)]] __ON_310P(PrimT<T>, __NO_BFLOAT16) __RUN_TYPES(T, (__B16_B32), __ANY_BITS)
void Brcb(__TENSOR(T) dst, __TENSOR(T) src, const uint8_t repeatTime, const BrcbRepeatParams& repeatParams);

template <class T> [[runs_on(2002)]] __TYPES(T, (__NO_BFLOAT16))
void VectorPadding(__TENSOR(T) dst, __TENSOR(T) src, const uint8_t padMode, const bool padSide, const uint32_t count);
__MASK_FORMS((template <class T, bool isSetMask = true> [[runs_on(2002)]] __TYPES(T, (__NO_BFLOAT16)) void VectorPadding),
             (__TENSOR(T) dst, __TENSOR(T) src, const uint8_t padMode, const bool padSide), __UNARY_REPEATS)

struct CopyRepeatParams {
    CopyRepeatParams() {}
    CopyRepeatParams(uint16_t dstStrideIn, uint16_t srcStrideIn, uint16_t dstRepeatSizeIn, uint16_t srcRepeatSizeIn)
        : dstStride(dstStrideIn), srcStride(srcStrideIn), dstRepeatSize(dstRepeatSizeIn), srcRepeatSize(srcRepeatSizeIn) {}
    uint16_t dstStride = 0, srcStride = 0, dstRepeatSize = 8, srcRepeatSize = 8;
};
#define __COPY template <class T, bool isSetMask = true> __ALSO_ON(3002) __RUN_TYPES(T, (__B16_B32), __B8, __SMALL_FLOATS, __B64) void Copy
__MASK_FORMS((__COPY), (__TENSOR(T) dst, __TENSOR(T) src), const uint8_t repeatTime, const CopyRepeatParams& repeatParams)

#if __ASCEMU_ARCH__ == 3510
__COPY(__TENSOR(T) dst, __TENSOR(T) src, const uint32_t count);
template <class T> __FILLED void Duplicate(__TENSOR(T) dst, __TENSOR(T) src, const int32_t& count);
#endif
}
