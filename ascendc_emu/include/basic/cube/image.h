// Images from GM into L1, with preprocessing on the way (AIPP).
#include "basic/tensor.h"

namespace AscendC {
enum class AippInputFormat : uint8_t { YUV420SP_U8 = 0, XRGB8888_U8 = 1, RGB888_U8 = 4, YUV400_U8 = 9 };

template <class T> struct AippPaddingParams {
    uint32_t paddingMode = 0;
    T paddingValueCh0 = 0, paddingValueCh1 = 0, paddingValueCh2 = 0, paddingValueCh3 = 0;
};
struct AippSwapParams { bool isSwapRB = false, isSwapUV = false, isSwapAX = false; };
struct AippSingleLineParams { bool isSingleLineCopy = false; };
struct AippDataTypeConvParams {
    uint8_t dtcMeanCh0 = 0, dtcMeanCh1 = 0, dtcMeanCh2 = 0;
    half dtcMinCh0 = 0, dtcMinCh1 = 0, dtcMinCh2 = 0, dtcVarCh0 = 1, dtcVarCh1 = 1, dtcVarCh2 = 1;
    uint32_t dtcRoundMode = 0;
};
template <class T> struct AippChannelPaddingParams {
    uint32_t cPaddingMode = 0;
    T cPaddingValue = 0;
};
struct AippColorSpaceConvParams {
    bool isEnableCsc = false;
    int16_t cscMatrixR0C0 = 0, cscMatrixR0C1 = 0, cscMatrixR0C2 = 0;
    int16_t cscMatrixR1C0 = 0, cscMatrixR1C1 = 0, cscMatrixR1C2 = 0;
    int16_t cscMatrixR2C0 = 0, cscMatrixR2C1 = 0, cscMatrixR2C2 = 0;
    uint8_t cscBiasIn0 = 0, cscBiasIn1 = 0, cscBiasIn2 = 0, cscBiasOut0 = 0, cscBiasOut1 = 0, cscBiasOut2 = 0;
};
template <class T> struct AippParams {
    AippPaddingParams<T> paddingParams;
    AippSwapParams swapParams;
    AippSingleLineParams singleLineParams;
    AippDataTypeConvParams dtcParams;
    AippChannelPaddingParams<T> cPaddingParams;
    AippColorSpaceConvParams cscParams;
};

struct LoadImageToLocalParams {
    LoadImageToLocalParams() {}
    LoadImageToLocalParams(uint16_t horizSize, uint16_t vertSize, uint16_t horizStartPos, uint16_t vertStartPos,
                           uint16_t srcHorizSize, uint8_t topPadSize, uint8_t botPadSize, uint16_t leftPadSize,
                           uint16_t rightPadSize)
        : horizSize(horizSize), vertSize(vertSize), horizStartPos(horizStartPos), vertStartPos(vertStartPos),
          srcHorizSize(srcHorizSize), topPadSize(topPadSize), botPadSize(botPadSize), leftPadSize(leftPadSize),
          rightPadSize(rightPadSize) {}
    uint16_t horizSize = 0, vertSize = 0, horizStartPos = 0, vertStartPos = 0, srcHorizSize = 0;
    uint8_t topPadSize = 0, botPadSize = 0;
    uint16_t leftPadSize = 0, rightPadSize = 0;
    uint8_t sid = 0;
};

template <class T, class U> [[supports(U, int8_t, uint8_t, half)]] [[runs_on(2002, 2201, 3002, 3510)]]
void SetAippFunctions(const GlobalTensor<T>& src0, AippInputFormat format, AippParams<U> config);
template <class T, class U> [[supports(U, int8_t, uint8_t, half)]] [[runs_on(2002, 2201, 3002, 3510)]]
void SetAippFunctions(const GlobalTensor<T>& src0, const GlobalTensor<T>& src1, AippInputFormat format,
                      AippParams<U> config);

template <class T>
#if __ASCEMU_ARCH__ == 3510 || __ASCEMU_ARCH__ <= 2002
[[supports(PrimT<T>, int8_t, uint8_t, half)]]
#else
[[supports(PrimT<T>, int8_t, half)]]
#endif
[[runs_on(2002, 2201, 3002, 3510)]] void LoadImageToLocal(const LocalTensor<T>& dst, const LoadImageToLocalParams& params);
}
