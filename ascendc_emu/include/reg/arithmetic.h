// Functions whose result in each lane depends on the operands in that lane. Each has a row in arithmetic.py.
#include "reg/types.h"

// `mode` is a MaskMergeMode, or the address of a SpecificMode that also chooses an algorithm.
#define __ANY_MODE auto mode = MaskMergeMode::ZEROING
#define __REG_UNARY(name, mode, ...) \
    template <__ELEMENT(T), mode, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) void name(U& dstReg, U& srcReg, MaskReg& mask);
#define __REG_BINARY(name, mode, ...) \
    template <__ELEMENT(T), mode, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) void name(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);
#define __REG_SCALAR(name, ...) \
    template <__ELEMENT(T), class S, __ZEROING, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) void name(U& dstReg, U& srcReg, S scalarValue, MaskReg& mask);
#define __REG_SHIFT(name)                                                                           \
    template <__ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V> __HOLDS(U, __INTEGERS)      \
    void name(U& dstReg, U& srcReg0, V& srcReg1, MaskReg& mask);
#define __REG_CARRY(name, ...)                                           \
    template <__ELEMENT(T), __REGISTER(U)> __HOLDS(U, int32_t, uint32_t) \
    void name(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, __VA_ARGS__ __VA_OPT__(,) MaskReg& mask);
#define __SPECIFIC_MODE(name, ...)                      \
    struct name##SpecificMode {                         \
        MaskMergeMode mrgMode = MaskMergeMode::ZEROING; \
        __VA_ARGS__                                     \
        name##Algo algo = name##Algo::INTRINSIC;        \
    };
#define __REALS __B8, __B16_B32, __B64

namespace AscendC {
enum class LogAlgo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log2Algo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log10Algo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };

namespace Reg {
__SPECIFIC_MODE(Exp) __SPECIFIC_MODE(Ln) __SPECIFIC_MODE(Log) __SPECIFIC_MODE(Log2) __SPECIFIC_MODE(Log10)
__SPECIFIC_MODE(Div, bool precisionMode = false;) __SPECIFIC_MODE(Sqrt, bool precisionMode = false;)

__REG_UNARY(Abs, __ZEROING, int8_t, int16_t, int32_t, int64_t, half, float)
__REG_UNARY(Neg, __ZEROING, int8_t, int16_t, int32_t, int64_t, half, float)
__REG_UNARY(Relu, __ZEROING, int32_t, int64_t, half, float)
__REG_UNARY(Not, __ZEROING, __REALS)
__REG_UNARY(Exp, __ANY_MODE, half, float)
__REG_UNARY(Sqrt, __ANY_MODE, half, float)
__REG_UNARY(Ln, __ANY_MODE, half, float)
__REG_UNARY(Log, __ANY_MODE, half, float)
__REG_UNARY(Log2, __ANY_MODE, half, float)
__REG_UNARY(Log10, __ANY_MODE, half, float)

__REG_BINARY(Add, __ZEROING, __REALS, __COMPLEX)
__REG_BINARY(Sub, __ZEROING, __REALS, __COMPLEX)
__REG_BINARY(Mul, __ZEROING, __B16_B32, __B64, __COMPLEX)
__REG_BINARY(Div, __ANY_MODE, int16_t, uint16_t, int32_t, uint32_t, half, float, __B64, __COMPLEX)
__REG_BINARY(Max, __ZEROING, __REALS)
__REG_BINARY(Min, __ZEROING, __REALS)
__REG_BINARY(And, __ZEROING, bool, __REALS)
__REG_BINARY(Or, __ZEROING, bool, __REALS)
__REG_BINARY(Xor, __ZEROING, bool, __REALS)
__REG_BINARY(Prelu, __ZEROING, half, float)
__REG_BINARY(AbsSub, __ZEROING, half, float, int64_t)
__REG_BINARY(FusedAbsSub, __ZEROING, half, float, int64_t)
__REG_BINARY(MulAddDst, __ZEROING, __B16_B32, __B64)
__REG_BINARY(Mula, __ZEROING, __B16_B32, __B64)
__REG_BINARY(MulDstAdd, __ZEROING, half, bfloat16_t, float)
__REG_BINARY(FusedMulDstAdd, __ZEROING, half, bfloat16_t, float)
__REG_SHIFT(ShiftLeft)
__REG_SHIFT(ShiftRight)

__REG_SCALAR(Adds, __REALS, __COMPLEX)
__REG_SCALAR(Muls, __B16_B32, __B64, __COMPLEX)
__REG_SCALAR(Maxs, __REALS)
__REG_SCALAR(Mins, __REALS)
__REG_SCALAR(ShiftLefts, __INTEGERS)
__REG_SCALAR(ShiftRights, __INTEGERS)
__REG_SCALAR(LeakyRelu, half, float)
__REG_SCALAR(Axpy, half, float, __B64)

__REG_CARRY(Add) __REG_CARRY(AddCarryOut)
__REG_CARRY(Sub) __REG_CARRY(SubCarryOut)
__REG_CARRY(AddC, MaskReg& carrySrc) __REG_CARRY(AddCarryOuts, MaskReg& carrySrc)
__REG_CARRY(SubC, MaskReg& carrySrc) __REG_CARRY(SubCarryOuts, MaskReg& carrySrc)

template <__ELEMENT(T), __REGISTER(U)> __HOLDS(U, int32_t, uint32_t)
void Mull(U& dstReg, U& dstReg1, U& srcReg0, U& srcReg1, MaskReg& mask);
template <__ELEMENT(T), RoundMode roundMode = RoundMode::CAST_NONE, __ZEROING, __REGISTER(U)> __HOLDS(U, half, bfloat16_t, float)
void Truncate(U& dstReg, U& srcReg, MaskReg& mask);
}
}
