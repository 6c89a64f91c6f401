// Functions that pick elements or data blocks by their offsets, or by a pattern of bits.
#include "basic/vector/elementwise.h"

namespace AscendC {
#define __PICKED_BY_COUNT __RUN_TYPES(T, (__B16_B32 __AND_ON_310B(__B8)), __ANY_BITS)
#define __PICKED_BY_MASK __RUN_TYPES(T, (__B16_B32 __AND_ON_310B(__B8)), __B64, double, __COMPLEX)
#define __BY_OFFSETS(name, only, offsets, base, stride)                                                           \
    template <class T> only __PICKED_BY_COUNT                                                                     \
    void name(__ONE_SOURCE(T), __TENSOR(uint32_t) offsets, const uint32_t base, const uint32_t count);            \
    __MASK_FORMS((template <class T> only __PICKED_BY_MASK void name),                                            \
                 (__ONE_SOURCE(T), __TENSOR(uint32_t) offsets, const uint32_t base), const uint8_t repeatTime, stride)
#define __SCATTERING [[runs_if(__ASCEMU_ARCH__ != 2201 && __ASCEMU_ARCH__ != 1001, "this target cannot scatter; use Gather")]]
__BY_OFFSETS(Gather, __NOT_ON_910 __ON_310P(PrimT<T>, __NO_BFLOAT16), srcOffset, srcBaseOffset, const uint16_t dstRepStride)
__BY_OFFSETS(Scatter, __SCATTERING __ON_310P(PrimT<T>, uint16_t, half, uint32_t, float), dstOffset, dstBaseAddr, const uint8_t srcRepStride)

struct GatherRepeatParams {
    GatherRepeatParams() {}
    GatherRepeatParams(uint8_t dstBlkStrideIn, uint8_t dstRepStrideIn)
        : dstRepStride(dstRepStrideIn), dstBlkStride(dstBlkStrideIn) {}
    uint32_t blockNumber = 8;
    uint16_t dstRepStride = 8;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};
template <class T> __ALSO_ON(3002)
__TYPES(T, (uint16_t, uint32_t __AND_ON_310B(__B8, int16_t, half, bfloat16_t, int32_t, float, int64_t)), int16_t, int32_t, half, bfloat16_t, float, __ANY_BITS)
void Gatherb(__ONE_SOURCE(T), __TENSOR(uint32_t) offset, const uint8_t repeatTime, const GatherRepeatParams& repeatParams);

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode = __ASCEMU_ARCH__ == 2201 ? GatherMaskMode::VERSION_V2 : GatherMaskMode::VERSION_V1;
struct GatherMaskParams {
    GatherMaskParams() {}
    GatherMaskParams(uint8_t src0BlockStrideIn, uint16_t repeatTimesIn, uint16_t src0RepeatStrideIn, uint8_t src1RepeatStrideIn)
        : src0BlockStride(src0BlockStrideIn), repeatTimes(repeatTimesIn), src0RepeatStride(src0RepeatStrideIn),
          src1RepeatStride(src1RepeatStrideIn) {}
    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0, src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;
};
// Before 3510 it takes any type, and moves elements of the pattern's size.
#if __ASCEMU_ARCH__ == 3510
#define __MASK_GATHERED __TYPES(T, (__B16_B32), __B8)
#else
#define __MASK_GATHERED __NOT_ON_910
#endif
#define __GATHER_MASK(pattern)                                                                                    \
    __MASK_GATHERED void GatherMask(__TENSOR(T) dst, __TENSOR(T) src0, pattern, const bool reduceMode,            \
                                    const uint32_t mask, const GatherMaskParams& gatherMaskParams, uint64_t& rsvdCnt);
template <class T, class U, GatherMaskMode mode = defaultGatherMaskMode> __TYPES(U, (uint16_t, uint32_t), uint8_t)
[[requires(__ASCEMU_ARCH__ != 3510 || sizeof(PrimT<T>) == sizeof(PrimT<U>), "needs a pattern whose elements are as wide as the source's")]]
__GATHER_MASK(__TENSOR(U) src1Pattern)
template <class T, GatherMaskMode mode = defaultGatherMaskMode> __GATHER_MASK(const uint8_t src1Pattern)

__MASK_FORMS((template <class T> __ALSO_ON(2002) __TYPES(T, (half)) void BilinearInterpolation),
             (__TENSOR(T) dst, __TENSOR(T) src0, __TENSOR(uint32_t) src0Offset, __TENSOR(T) src1), uint8_t hRepeat,
             bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset, uint8_t vRepeat, __TENSOR(uint8_t) sharedTmpBuffer)
}
