// The first 3D form of LoadData, which only the 310P and the 910 have.
#include "basic/cube/windows.h"

namespace AscendC {
template <class T> struct LoadData3DParamsV1 {
    LoadData3DParamsV1() {}
    LoadData3DParamsV1(const uint8_t pads[4], uint16_t l1H, uint16_t l1W, uint16_t c1Index, uint8_t fetchFilterW,
                       uint8_t fetchFilterH, int16_t leftTopW, int16_t leftTopH, uint8_t strideW, uint8_t strideH,
                       uint8_t filterW, uint8_t filterH, uint8_t dilationFilterW, uint8_t dilationFilterH,
                       uint8_t jumpStride, uint8_t repeatMode, uint8_t repeatTime, uint8_t cSize, T padValue)
        : padList{pads[0], pads[1], pads[2], pads[3]}, strideW(strideW), strideH(strideH), filterW(filterW), filterH(filterH),
          dilationFilterW(dilationFilterW), dilationFilterH(dilationFilterH), jumpStride(jumpStride), repeatMode(repeatMode),
          repeatTime(repeatTime), cSize(cSize), padValue(padValue), fetchFilterW(fetchFilterW), fetchFilterH(fetchFilterH),
          l1H(l1H), l1W(l1W), c1Index(c1Index), leftTopW(leftTopW), leftTopH(leftTopH) {}
    uint8_t padList[4] = {};
    uint8_t strideW = 0, strideH = 0, filterW = 0, filterH = 0, dilationFilterW = 0, dilationFilterH = 0;
    uint8_t jumpStride = 0, repeatMode = 0, repeatTime = 0, cSize = 0;
    T padValue = 0;
    uint8_t fetchFilterW = 0, fetchFilterH = 0;
    uint16_t l1H = 0, l1W = 0, c1Index = 0;
    int16_t leftTopW = 0, leftTopH = 0;
};

template <class T, const IsResetLoad3dConfig& defaultConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>>
[[runs_with(PrimT<T>, int8_t, uint8_t, half)]] [[runs_on(1001, 2002)]] [[supports(U, PrimT<T>)]]
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV1<U>& params);
}
