// The temporary sizes and tilings of normalisation.
#include "adv/host/declare.h"

namespace AscendC {
#define __TILED __ADV_SHAPE shape, uint32_t space, uint32_t size, bool reuse
#define __PADDED __ADV_SHAPE shape, __ADV_SHAPE original
void GetLayerNormMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetLayerNormNDTilingInfo(__TILED, LayerNormTiling& tiling);
void GetLayerNormNDTillingInfo(__TILED, LayerNormTiling& tiling);
void GetLayerNormMaxMinTmpSize(__ADV_USUAL, bool rstd, bool only_output, __ADV_RANGE);
void GetLayerNormNDTilingInfo(__TILED, bool rstd, LayerNormSeparateTiling& tiling);
void GetLayerNormGradMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetLayerNormGradNDTilingInfo(__TILED, LayerNormGradTiling& tiling);
void GetLayerNormGradBetaMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetLayerNormGradBetaNDTilingInfo(__TILED, LayerNormGradBetaTiling& tiling);
void GetGroupNormMaxMinTmpSize(__ADV_USUAL, uint32_t groups, __ADV_RANGE);
void GetGroupNormNDTilingInfo(__TILED, uint32_t groups, GroupNormTiling& tiling);
bool GetBatchNormMaxMinTmpSize(__PADDED, uint32_t size, bool reuse, __ADV_RANGE, bool basic = false);
bool GetBatchNormNDTilingInfo(__PADDED, uint32_t space, uint32_t size, bool reuse, BatchNormTiling& tiling, bool basic = false);
bool GetDeepNormMaxMinTmpSize(__ADV_USUAL, bool basic, __ADV_RANGE);
bool GetDeepNormTilingInfo(__PADDED, uint32_t space, uint32_t size, bool reuse, bool basic, DeepNormTiling& tiling);
bool GetRmsNormMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, __ADV_RANGE, bool basic = false);
bool GetRmsNormTilingInfo(__PADDED, uint32_t space, uint32_t size, RmsNormTiling& tiling, bool basic = false);
void GetNormalizeMaxMinTmpSize(__ADV_SHAPE shape, uint32_t gamma_size, uint32_t size, bool reuse, bool rstd, bool only_output,
                               __ADV_RANGE);
void GetWelfordUpdateMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, uint32_t statistic_size, bool reuse, bool inplace,
                                   __ADV_RANGE);
void GetWelfordFinalizeMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
#undef __TILED
#undef __PADDED
}
