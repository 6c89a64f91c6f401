// The temporary sizes of quantisation.
#include "adv/host/declare.h"

namespace AscendC {
#define __RANGE(name) void Get##name##MaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, __ADV_RANGE);
__RANGE(AscendQuant) __RANGE(Quantize) __RANGE(AscendDequant) __RANGE(Dequantize)
#undef __RANGE
void GetAscendQuantTmpBufferFactorSize(__ADV_FACTORS);
void GetQuantizeTmpBufferFactorSize(__ADV_FACTORS);
void GetAscendDequantTmpBufferFactorSize(__ADV_SHAPE shape, __ADV_FACTORS);
void GetDequantizeTmpBufferFactorSize(__ADV_SHAPE shape, __ADV_FACTORS);

#define __WEIGHTS __ADV_SHAPE shape, __ADV_SHAPE scale, bool transposed, ge::DataType source, ge::DataType result
uint32_t GetAscendAntiQuantMaxTmpSize(__WEIGHTS);
uint32_t GetAscendAntiQuantMinTmpSize(__WEIGHTS);
void GetAscendAntiQuantMaxMinTmpSize(__WEIGHTS, __ADV_RANGE);
void GetAscendAntiQuantTmpBufferFactorSize(__WEIGHTS, __ADV_FACTORS);
void GetAntiQuantizeMaxMinTmpSize(__WEIGHTS, __ADV_RANGE);
void GetAntiQuantizeTmpBufferFactorSize(__ADV_SHAPE shape, __ADV_SHAPE scale, ge::DataType source, ge::DataType result,
                                        __ADV_FACTORS);
#undef __WEIGHTS
}
