// The temporary sizes and tilings of broadcasting, padding and changes of layout.
#include "adv/host/declare.h"

namespace AscendC {
void GetBroadCastMaxMinTmpSize(__ADV_PLATFORM, __ADV_SHAPE shape, __ADV_SHAPE target, uint32_t size, bool reuse, __ADV_RANGE);
void GetPadMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, __ADV_RANGE);
void PadTilingFunc(__ADV_SHAPE shape, __ADV_SHAPE original, uint32_t space, uint32_t size, PadTiling& tiling);
void GetUnPadMaxMinTmpSize(__ADV_PLATFORM, __ADV_SHAPE shape, uint32_t size, __ADV_RANGE);
void UnPadTilingFunc(__ADV_SHAPE shape, uint32_t space, uint32_t size, UnPadTiling& tiling);

#define __TRANSPOSE(name)                                                                        \
    void Get##name##MaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, uint32_t kind, __ADV_RANGE); \
    void Get##name##TilingInfo(__ADV_SHAPE shape, uint32_t space, uint32_t size, uint32_t kind, ConfusionTransposeTiling& tiling);
__TRANSPOSE(Transpose)
__TRANSPOSE(ConfusionTranspose)
#undef __TRANSPOSE
void GetConfusionTransposeOnlyTilingInfo(__ADV_SHAPE shape, uint32_t space, uint32_t size, ConfusionTransposeTiling& tiling);
bool GetTransDataMaxMinTmpSize(__ADV_PLATFORM, __ADV_SHAPE shape, __ADV_SHAPE target, ge::DataType dtype,
                               const TransDataConfig& config, __ADV_RANGE);
}
