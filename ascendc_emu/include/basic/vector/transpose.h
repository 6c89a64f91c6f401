// Functions that reorder elements in a fixed pattern.
#include "basic/vector/elementwise.h"

namespace AscendC {
enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE, TRANSPOSE_NZ2ND_0213, TRANSPOSE_NZ2NZ_0213, TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N, TRANSPOSE_NZ2ND_012_WITHOUT_N, TRANSPOSE_NZ2NZ_012_WITHOUT_N, TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM, TRANSPOSE_GRAD_ND_UB_GM, TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC, TRANSPOSE_NHWC2NCHW
    __AND_ON_3510(TRANSPOSE_ND2ND_021, TRANSPOSE_ND2ND_102, TRANSPOSE_ND2ND_210, TRANSPOSE_ND2NZ_WITH_INTLV)
};

struct TransposeParamsExt {
    constexpr TransposeParamsExt() {}
    constexpr TransposeParamsExt(uint16_t nSizeIn, uint16_t cSizeIn, uint16_t hSizeIn, uint16_t wSizeIn, TransposeType transposeTypeIn)
        : nSize(nSizeIn), cSize(cSizeIn), hSize(hSizeIn), wSize(wSizeIn), transposeType(transposeTypeIn) {}
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};
template <class T> [[runs_with(PrimT<T>, int16_t, uint16_t, half, bfloat16_t)]] void Transpose(__ONE_SOURCE(T));
template <class T> __TYPES(T, (__B8, __B16_B32), __SMALL_FLOATS, complex32)
[[documented_if(__ASCEMU_ARCH__ == 3510 || !std::is_same_v<PrimT<T>, bfloat16_t>, "bfloat16_t is for 3510")]] [[documented_on(2002, 2201, 3002, 3510)]]
void Transpose(__ONE_SOURCE(T), __TENSOR(uint8_t) sharedTmpBuffer, const TransposeParamsExt& transposeParams);

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams() {}
    constexpr TransDataTo5HDParams(bool dstHighHalfIn, bool srcHighHalfIn, uint8_t repeatTimesIn, uint16_t dstRepStrideIn,
                                   uint16_t srcRepStrideIn)
        : dstHighHalf(dstHighHalfIn), srcHighHalf(srcHighHalfIn), repeatTimes(repeatTimesIn), dstRepStride(dstRepStrideIn),
          srcRepStride(srcRepStrideIn) {}
    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;
};
#define __TO_5HD(types, ...)                                                                            \
    template <class T> __ON_910(PrimT<T>, __B8, int16_t, uint16_t, half)                                \
    types(T, (__B8, int16_t, uint16_t, half, int32_t, uint32_t, float), bfloat16_t)                    \
    void TransDataTo5HD(__VA_ARGS__, const TransDataTo5HDParams& nchwconvParams);
__TO_5HD(__TYPES, const LocalTensor<T> (&dstList)[16], const LocalTensor<T> (&srcList)[16])
__TO_5HD(__RUN_TYPES, uint64_t dstAddresses[16], uint64_t srcAddresses[16])
__TO_5HD(__RUN_TYPES, __TENSOR(uint64_t) dst, __TENSOR(uint64_t) src)

// The vendor's inner layer, which some operators call themselves.
template <class T> void TransDataTo5HDImpl(uint64_t dstList[16], uint64_t srcList[16], const TransDataTo5HDParams& params) {
    TransDataTo5HD<T>(dstList, srcList, params);
}
template <class T> void TransDataTo5HDImpl(__ubuf__ T* dstList[16], __ubuf__ T* srcList[16], const TransDataTo5HDParams& params) {
    uint64_t targets[16], sources[16];
    for (int i = 0; i < 16; ++i) {
        targets[i] = (uint64_t)dstList[i];
        sources[i] = (uint64_t)srcList[i];
    }
    TransDataTo5HD<T>(targets, sources, params);
}

#define __TWO_RESULTS __TENSOR(T) dst0, __TENSOR(T) dst1
__COUNTED(Interleave, (__TWO_RESULTS, __TENSOR(T) src0, __TENSOR(T) src1), __B8, __B16_B32, __B64)
__COUNTED(DeInterleave, (__TWO_RESULTS, __TENSOR(T) src0, __TENSOR(T) src1), __B8, __B16_B32, __B64)
__COUNTED(DeInterleave, (__TWO_RESULTS, __TENSOR(T) src), __B8, __B16_B32, __B64)
}
