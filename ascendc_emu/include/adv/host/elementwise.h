// The temporary sizes of mathematics and activations.
#include "adv/host/declare.h"

namespace AscendC {
#define __RANGE(name) void Get##name##MaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
#define __FACTORS(name) void Get##name##TmpBufferFactorSize(uint32_t size, __ADV_FACTORS);
#define __BOTH(name) __RANGE(name) __FACTORS(name)
#define __GIVEN(name, first)                                        \
    void Get##name##MaxMinTmpSize(first, __ADV_USUAL, __ADV_RANGE); \
    void Get##name##TmpBufferFactorSize(first, uint32_t size, __ADV_FACTORS);
#define __PLATFORM(name) __GIVEN(name, __ADV_PLATFORM)
__BOTH(Acos) __BOTH(Acosh) __BOTH(Asin) __BOTH(Asinh) __BOTH(Atan) __BOTH(Atanh) __BOTH(Axpy) __BOTH(Ceil)
__BOTH(Clamp) __BOTH(Cos) __BOTH(Cosh) __BOTH(Digamma) __BOTH(Erf) __BOTH(Erfc) __BOTH(Floor) __BOTH(Fmod)
__BOTH(Frac) __BOTH(GeGLU) __BOTH(Hypot) __BOTH(Lgamma) __BOTH(Log) __BOTH(Log10) __BOTH(Log2) __BOTH(Sign)
__BOTH(Sin) __BOTH(Sinh) __BOTH(Tan) __BOTH(Tanh) __BOTH(Trunc) __BOTH(Xor)
__PLATFORM(BitwiseAnd) __PLATFORM(BitwiseNot) __PLATFORM(BitwiseOr) __PLATFORM(BitwiseXor) __PLATFORM(Fma)
__PLATFORM(IsInf) __PLATFORM(IsNan) __PLATFORM(LogicalAnd) __PLATFORM(LogicalAnds) __PLATFORM(LogicalNot)
__PLATFORM(LogicalOr) __PLATFORM(LogicalOrs) __PLATFORM(LogicalXor) __PLATFORM(Rint) __PLATFORM(Round)
__PLATFORM(SinCos) __PLATFORM(Where)
__GIVEN(Sin, const SinConfig& config)
__GIVEN(Cos, const CosConfig& config)
__RANGE(DropOut) __RANGE(ReGlu) __RANGE(Sigmoid)
__FACTORS(Exp) __FACTORS(Mean) __FACTORS(SwiGLU)
#undef __RANGE
#undef __FACTORS
#undef __BOTH
#undef __GIVEN
#undef __PLATFORM

bool GetExpMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetSiluTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetSwishTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetSwiGLUMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, __ADV_RANGE, bool reuse);
void GetGeluMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, __ADV_RANGE);
uint32_t GetGeluMaxTmpSize(__ADV_SHAPE shape, uint32_t size);
uint32_t GetGeluMinTmpSize(__ADV_SHAPE shape, uint32_t size);
uint32_t GetDropOutMaxTmpSize(__ADV_USUAL);
uint32_t GetDropOutMinTmpSize(__ADV_USUAL);
void GetArangeMaxMinTmpSize(__ADV_RANGE);
void GetArithProgressionMaxMinTmpSize(__ADV_RANGE);
void GetPowerMaxMinTmpSize(__ADV_SHAPE base, __ADV_SHAPE exponent, bool integer, uint32_t size, bool reuse, __ADV_RANGE);
void GetPowerTmpBufferFactorSize(bool base, bool exponent, bool integer, uint32_t size, __ADV_FACTORS);
}
