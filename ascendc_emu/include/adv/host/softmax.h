// The temporary sizes and tilings of the softmax family.
#include "adv/host/declare.h"

namespace AscendC {
#define __SIZES(name, ...)                                                   \
    uint32_t Get##name##MaxTmpSize(__ADV_SHAPE shape, uint32_t size, __VA_ARGS__); \
    uint32_t Get##name##MinTmpSize(__ADV_SHAPE shape, uint32_t size, __VA_ARGS__);
__SIZES(SoftMax, bool reuse)
__SIZES(LogSoftMax, bool reuse)
__SIZES(SoftMaxFlash, bool special, bool reuse)
__SIZES(SoftMaxGrad, bool special, bool reuse)
__SIZES(SoftMaxFlashV2, uint32_t statistic_size, bool special, bool basic = false, bool compact = false)
#undef __SIZES
void GetSoftMaxFlashV3MaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, uint32_t statistic_size, __ADV_RANGE, bool special,
                                    bool basic = false);

void SoftMaxTilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t space, SoftMaxTiling& tiling);
void LogSoftMaxTilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t space, LogSoftMaxTiling& tiling);
void SoftMaxFlashTilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t space, SoftMaxTiling& tiling, bool special = false);
void SoftMaxGradTilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t space, SoftMaxTiling& tiling, bool special = false);
void SoftMaxFlashV2TilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t statistic_size, uint32_t space,
                              SoftMaxTiling& tiling, bool special, bool basic = false, bool compact = false);
void SoftMaxFlashV3TilingFunc(__ADV_SHAPE shape, uint32_t size, uint32_t statistic_size, uint32_t space,
                              SoftMaxTiling& tiling, bool special, bool basic = false);

inline bool IsBasicBlockInSoftMax(SoftMaxTiling& tiling, uint32_t size = 2) {
    return size && !tiling.tailM && tiling.srcK % 64 == 0 && tiling.srcK * size >= 256 && tiling.srcK < 2048;
}
}
