// Keeping elements by a mask.
#include "adv/declare.h"

namespace AscendC {
struct DropOutShapeInfo { uint32_t firstAxis = 0; uint32_t srcLastAxis = 0; uint32_t maskLastAxis = 0; };
struct SelectWithBytesMaskShapeInfo { uint32_t firstAxis = 0; uint32_t srcLastAxis = 0; uint32_t maskLastAxis = 0; };
constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1;
constexpr uint32_t DROPOUT_MODE_BYTE_ALIGN = 2;
constexpr uint32_t DROPOUT_MODE_BIT_ALIGN = 3;
constexpr uint32_t DROPOUT_MODE_BIT_MISALIGN = 4;

#if !__ADV_REGISTERS
// It clears the comparison register, from which a DropOut with isInitBitMode takes the value of what it drops.
template <class T> void DropOutBitModeInit(const LocalTensor<T>& tmp) {
    const auto zeros = tmp.template ReinterpretCast<int16_t>();
    Duplicate<int16_t>(zeros, 0, 128);
    PipeBarrier<PIPE_V>();
    SetCmpMask(zeros);
    PipeBarrier<PIPE_V>();
}
inline void DropOutBitModeInit() {
    LocalTensor<int16_t> rest;
    PopStackBuffer<int16_t, TPosition::LCM>(rest);
    DropOutBitModeInit(rest);
}
#endif

__ADV_SCRATCHED((template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0> __ALSO_ON(2002, 1001) __ADV_PAGE_USUAL
                 __ADV_NEWER_REQUIRES(dropOutMode <= 4, "takes a mode from 0 to 4") [[runs_if(dropOutMode <= 4, "takes a mode from 0 to 4")]]
                 [[supports(T, half, float __ADV_NEWER(bfloat16_t))]] void DropOut),
                (__ADV_T dst, __ADV_T src, const LocalTensor<uint8_t>& mask), (float keep, const DropOutShapeInfo& info))

#define __SELECT(name, ...)                                                     \
    template <class T, class U, bool isReuseMask = true> __ADV_USUAL __ADV_FLOATS \
    [[supports(U, bool, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t __ADV_OLDER(half, bfloat16_t, float))]] \
    void name(__ADV_T dst, __VA_ARGS__, const LocalTensor<U>& mask, __ADV_TMP, const SelectWithBytesMaskShapeInfo& info);
__SELECT(Select, __ADV_T src0, T src1)
__SELECT(Select, T src0, __ADV_T src1)
__SELECT(SelectWithBytesMask, __ADV_T src0, T src1)
__SELECT(SelectWithBytesMask, T src0, __ADV_T src1)
#undef __SELECT
}
