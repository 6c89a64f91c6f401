// Whole fractals into L1, L0A and L0B.
#include "basic/cube/elements.h"

namespace AscendC {
struct LoadData2DParams {
    LoadData2DParams() {}
    LoadData2DParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint8_t sid, uint16_t dstGap,
                     bool ifTranspose, uint8_t addrMode)
        : startIndex(startIndex), dstGap(dstGap), srcStride(srcStride), ifTranspose(ifTranspose),
          repeatTimes(repeatTimes), sid(sid), addrMode(addrMode) {}
    uint16_t startIndex = 0, dstGap = 0, srcStride = 0;
    bool ifTranspose = false;
    uint8_t repeatTimes = 0, sid = 0, addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
    LoadData2DParamsV2() {}
    LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, uint16_t mStep, uint16_t kStep,
                       int32_t srcStride, uint16_t dstStride, bool ifTranspose, uint8_t sid)
        : mStartPosition(mStartPosition), kStartPosition(kStartPosition), mStep(mStep), kStep(kStep),
          srcStride(srcStride), dstStride(dstStride), ifTranspose(ifTranspose), sid(sid) {}
    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2DMxParams {
    LoadData2DMxParams() {}
    LoadData2DMxParams(uint16_t xStartPosition, uint16_t yStartPosition, uint8_t xStep, uint8_t yStep,
                       uint16_t srcStride, uint16_t dstStride)
        : xStartPosition(xStartPosition), yStartPosition(yStartPosition), xStep(xStep), yStep(yStep),
          srcStride(srcStride), dstStride(dstStride) {}
    uint16_t xStartPosition = 0, yStartPosition = 0;
    uint8_t xStep = 0, yStep = 0;
    uint16_t srcStride = 0, dstStride = 0;
};

struct LoadData2dTransposeParams {
    LoadData2dTransposeParams() {}
    LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap,
                              uint16_t dstFracGap, uint8_t addrMode = 0)
        : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap),
          dstFracGap(dstFracGap), addrMode(addrMode) {}
    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0;
    uint8_t addrMode = 0;
};

struct LoadData2dTransposeParamsV2 {
    LoadData2dTransposeParamsV2() {}
    LoadData2dTransposeParamsV2(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap,
                                uint16_t dstFracGap, uint16_t srcFracGap, uint8_t addrMode = 0)
        : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap),
          dstFracGap(dstFracGap), srcFracGap(srcFracGap), addrMode(addrMode) {}
    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
    uint8_t addrMode = 0;
};

template <class T> struct InitConstValueParams {
    InitConstValueParams() {}
    InitConstValueParams(uint16_t repeatTimes, uint16_t blockNum, uint16_t dstGap, T initValue)
        : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap), initValue(initValue) {}
    InitConstValueParams(uint16_t repeatTimes, T initValue) : repeatTimes(repeatTimes), initValue(initValue) {}
    uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
    T initValue = 0;
};

#if __ASCEMU_ARCH__ == 3510
#define ASCEMU_LOADS(...) \
    [[supports(PrimT<T>, int8_t, uint8_t, half, bfloat16_t, int32_t, uint32_t, float __VA_OPT__(,) __VA_ARGS__)]]
#elif __ASCEMU_ARCH__ <= 2002
#define ASCEMU_LOADS(...) [[runs_with(PrimT<T>, int4b_t, int8_t, uint8_t, int16_t, uint16_t, half)]]
#else
#define ASCEMU_LOADS(...) \
    [[supports(PrimT<T>, int4b_t, int8_t, uint8_t, half, bfloat16_t, int32_t, uint32_t, float __VA_OPT__(,) __VA_ARGS__)]]
#endif
#define ASCEMU_LOADS_V2 ASCEMU_LOADS(fp4x2_e2m1_t, fp4x2_e1m2_t, hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t)

template <class T> ASCEMU_LOADS(int16_t, uint16_t)
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParams& params);
template <class T> ASCEMU_LOADS(int16_t, uint16_t)
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParams& params);
template <class T> ASCEMU_LOADS_V2
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParamsV2& grid);
template <class T> ASCEMU_LOADS_V2
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParamsV2& grid);

template <class T> ASCEMU_LOADS() [[runs_on(2201, 3002, 3510)]]
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParams& squares);
template <class T> ASCEMU_LOADS() [[runs_on(2201, 3002, 3510)]]
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParamsV2& fractals);

#undef ASCEMU_LOADS
#undef ASCEMU_LOADS_V2

#if __ASCEMU_ARCH__ == 3510
template <class T, class U = T>
[[supports(T, fp4x2_e2m1_t, fp4x2_e1m2_t, fp8_e4m3fn_t, fp8_e5m2_t)]]
[[requires((Internal::isAmong<U, T> || (Internal::isFp8<T> && Internal::isScaledFp8<U>)),
           "needs dst and src of one element type")]]
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& srcMx,
              const LoadData2DParamsV2& grid, const LoadData2DMxParams& scales);
#else
template <class T = int8_t, class U = uint8_t> [[supports(PrimT<T>, int8_t)]] [[supports(PrimT<U>, uint8_t)]]
[[runs_on(2201)]] void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& idx,
                        const LoadData2DParams& params);
#endif

template <class T, class U = PrimT<T>> [[supports(U, PrimT<T>)]]
[[runs_with(U, int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float)]]
[[runs_if((__ASCEMU_ARCH__ > 2002 || Internal::isAmong<U, int16_t, uint16_t, half>), "takes int16_t, uint16_t and half on this target")]]
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& params);
template <class T, class U = PrimT<T>> [[supports(U, PrimT<T>)]]
[[runs_with(U, int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float)]]
[[runs_if((__ASCEMU_ARCH__ > 2002 || Internal::isAmong<U, int16_t, uint16_t, half>), "takes int16_t, uint16_t and half on this target")]]
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params);
}
