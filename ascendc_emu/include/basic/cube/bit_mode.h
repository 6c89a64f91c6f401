// Parameters packed as the instructions take them. Each overload unpacks them and calls the plain form.
#include "basic/cube/load.h"
#include "basic/cube/mmad.h"
#include "basic/cube/windows.h"

#define ASCEMU_WORD(Name, word)                  \
    uint64_t word = 0;                           \
    uint64_t Get##Name() const { return word; }  \
    void Set##Name(uint64_t value) { word = value; }
#define ASCEMU_BITS(Name, Type, word, shift, width)                                             \
    Type Get##Name() const { return static_cast<Type>(word >> shift & ((1ULL << width) - 1)); } \
    void Set##Name(Type value) { word ^= ((word >> shift ^ uint64_t(value)) & ((1ULL << width) - 1)) << shift; }

namespace AscendC {
struct Load2DBitModeParam {
    ASCEMU_WORD(Config0, config0)
    ASCEMU_WORD(Config1, config1)
    bool ifTranspose = false;
    ASCEMU_BITS(MStartPosition, uint32_t, config0, 0, 16)
    ASCEMU_BITS(KStartPosition, uint32_t, config0, 16, 16)
    ASCEMU_BITS(MStep, uint16_t, config0, 32, 8)
    ASCEMU_BITS(KStep, uint16_t, config0, 40, 8)
    ASCEMU_BITS(SrcStride, int32_t, config1, 0, 16)
    ASCEMU_BITS(DstStride, uint16_t, config1, 16, 16)
    uint64_t GetIfTranspose() const { return ifTranspose; }
    void SetIfTranspose(bool value) { ifTranspose = value; }

    Load2DBitModeParam() {}
    Load2DBitModeParam(const LoadData2DParamsV2& plain) : ifTranspose(plain.ifTranspose) {
        SetMStartPosition(plain.mStartPosition);
        SetKStartPosition(plain.kStartPosition);
        SetMStep(plain.mStep);
        SetKStep(plain.kStep);
        SetSrcStride(plain.srcStride);
        SetDstStride(plain.dstStride);
    }
};

struct Load3DBitModeParam {
    ASCEMU_WORD(Config0, config0)
    ASCEMU_WORD(Config1, config1)
    ASCEMU_BITS(KExtension, uint16_t, config0, 0, 16)
    ASCEMU_BITS(MExtension, uint16_t, config0, 16, 16)
    ASCEMU_BITS(KStartPt, uint16_t, config0, 32, 16)
    ASCEMU_BITS(MStartPt, uint16_t, config0, 48, 16)
    ASCEMU_BITS(StrideW, uint8_t, config1, 0, 6)
    ASCEMU_BITS(StrideH, uint8_t, config1, 6, 6)
    ASCEMU_BITS(FilterW, uint8_t, config1, 12, 8)
    ASCEMU_BITS(FilterH, uint8_t, config1, 20, 8)
    ASCEMU_BITS(DilationFilterW, uint8_t, config1, 28, 8)
    ASCEMU_BITS(DilationFilterH, uint8_t, config1, 36, 8)
    ASCEMU_BITS(FilterSizeW, bool, config1, 44, 1)
    ASCEMU_BITS(FilterSizeH, bool, config1, 45, 1)
    ASCEMU_BITS(Transpose, bool, config1, 46, 1)
    ASCEMU_BITS(FMatrixCtrl, bool, config1, 47, 1)
    ASCEMU_BITS(ChannelSize, uint16_t, config1, 48, 16)

    Load3DBitModeParam() {}
    template <class T> Load3DBitModeParam(const LoadData3DParamsV2<T>& plain) {
        SetKExtension(plain.kExtension);
        SetMExtension(plain.mExtension);
        SetKStartPt(plain.kStartPt);
        SetMStartPt(plain.mStartPt);
        SetStrideW(plain.strideW);
        SetStrideH(plain.strideH);
        SetFilterW(plain.filterW);
        SetFilterH(plain.filterH);
        SetDilationFilterW(plain.dilationFilterW);
        SetDilationFilterH(plain.dilationFilterH);
        SetFilterSizeW(plain.filterSizeW);
        SetFilterSizeH(plain.filterSizeH);
        SetTranspose(plain.enTranspose);
        SetFMatrixCtrl(plain.fMatrixCtrl);
        SetChannelSize(plain.channelSize);
    }
};

struct SetFMatrixBitModeParams {
    ASCEMU_WORD(Config0, config0)
    ASCEMU_BITS(L1H, uint16_t, config0, 0, 16)
    ASCEMU_BITS(L1W, uint16_t, config0, 16, 16)
    ASCEMU_BITS(Pads, uint32_t, config0, 32, 32)
    void SetPadList(const uint8_t pads[4]) { SetPads(pads[0] | pads[1] << 8 | pads[2] << 16 | uint32_t(pads[3]) << 24); }

    SetFMatrixBitModeParams() {}
    template <class T> SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& plain) {
        SetL1H(plain.l1H);
        SetL1W(plain.l1W);
    }
};

struct MmadBitModeParams {
    ASCEMU_WORD(Config0, config0)
    ASCEMU_BITS(M, uint16_t, config0, 0, 12)
    ASCEMU_BITS(K, uint16_t, config0, 12, 12)
    ASCEMU_BITS(N, uint16_t, config0, 24, 12)
    ASCEMU_BITS(UnitFlag, uint8_t, config0, 55, 2)
    ASCEMU_BITS(DisableGemv, bool, config0, 61, 1)
    ASCEMU_BITS(CmatrixSource, bool, config0, 62, 1)
    ASCEMU_BITS(CmatrixInitVal, bool, config0, 63, 1)

    MmadBitModeParams() {}
    MmadBitModeParams(const MmadParams& plain) {
        SetM(plain.m);
        SetK(plain.k);
        SetN(plain.n);
        SetUnitFlag(plain.unitFlag);
        SetDisableGemv(plain.disableGemv);
        SetCmatrixSource(plain.cmatrixSource);
        SetCmatrixInitVal(plain.cmatrixInitVal);
    }
    MmadParams Unpacked(bool hasBias) const {
        MmadParams plain(GetM(), GetN(), GetK(), GetUnitFlag(), GetCmatrixSource(), GetCmatrixInitVal() && !hasBias);
        plain.disableGemv = GetDisableGemv();
        return plain;
    }
};

template <TPosition DstPos, TPosition SrcPos, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& bits) {
    LoadData(dst, src, LoadData2DParamsV2(bits.GetMStartPosition(), bits.GetKStartPosition(), bits.GetMStep(),
                                          bits.GetKStep(), int16_t(bits.GetSrcStride()), bits.GetDstStride(),
                                          bits.ifTranspose, 0));
}

template <TPosition DstPos, TPosition SrcPos, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& bits) {
    // The filter's size and dilation are four bytes in a row in both forms.
    uint64_t filter = bits.GetStrideW() | bits.GetStrideH() << 8 | (bits.config1 >> 12 & 0xFFFFFFFF) << 16;
    LoadData(dst, src, LoadData3DParamsV2Pro(bits.GetChannelSize(), bits.GetTranspose(), false, bits.GetFilterSizeW(),
                                             bits.GetFilterSizeH(), bits.GetFMatrixCtrl(), bits.config0, filter));
}

void SetFmatrix(const SetFMatrixBitModeParams& bits, const FmatrixMode& fmatrixMode) {
    uint32_t pads = bits.GetPads();
    const uint8_t padList[4] = {uint8_t(pads), uint8_t(pads >> 8), uint8_t(pads >> 16), uint8_t(pads >> 24)};
    SetFmatrix(bits.GetL1H(), bits.GetL1W(), padList, fmatrixMode);
}

#define ASCEMU_PACKED(Name)                                                                          \
    template <class T, class U, class S>                                                             \
    void Name(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,     \
              const MmadBitModeParams& bits) { Name(dst, fm, filter, bits.Unpacked(false)); }        \
    template <class T, class U, class S, class V>                                                    \
    void Name(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,     \
              const LocalTensor<V>& bias, const MmadBitModeParams& bits) { Name(dst, fm, filter, bias, bits.Unpacked(true)); }
ASCEMU_PACKED(Mmad)
ASCEMU_PACKED(MmadMx)
}

#undef ASCEMU_PACKED
#undef ASCEMU_BITS
#undef ASCEMU_WORD
