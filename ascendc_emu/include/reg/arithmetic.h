// Functions whose result in each lane depends on the operands in that lane. Each has a row in arithmetic.py.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

// `mode` is a MaskMergeMode, or the address of a SpecificMode that also chooses an algorithm.
#define __ANY_MODE auto mode = MaskMergeMode::ZEROING
#define __ZEROES_ANYHOW __ZEROES(__merge_mode<mode>)
#define __REG_UNARY(name, ...)                                                                        \
    template <__ELEMENT(T), __ZEROING, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) __NAMES(T, U) __ZEROES(mode) \
    [[batched]] void name(U& dstReg, U& srcReg, MaskReg& mask);
#define __REG_FUNCTION(name, ...)                                                                                   \
    template <__ELEMENT(T), __ANY_MODE, __REGISTER(U)> __HOLDS(U, half, float) __NAMES(T, U) __ZEROES_ANYHOW __VA_ARGS__ \
    [[batched]] void name(U& dstReg, U& srcReg, MaskReg& mask);
#define __REG_MERGING(name, ...)                                                            \
    template <__ELEMENT(T), __ZEROING, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) __NAMES(T, U) \
    [[batched]] void name(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);
#define __REG_BINARY(name, ...)                                                                            \
    template <__ELEMENT(T), __ZEROING, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) __NAMES(T, U) __ZEROES(mode) \
    [[batched]] void name(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);
#define __REG_SCALAR(name, more, ...)                                                                                    \
    template <__ELEMENT(T), class S, __ZEROING, __REGISTER(U)> __HOLDS(U, __VA_ARGS__) __NAMES(T, U) __ZEROES(mode) more \
    [[batched]] void name(U& dstReg, U& srcReg, S scalarValue, MaskReg& mask);
#define __SCALAR_IS(...) [[supports(S, __VA_ARGS__)]]
#define __REG_SHIFT(name)                                                                                     \
    template <__ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V> __HOLDS(U, __INTEGERS) __ZEROES(mode) \
    [[documented_if(__BYTES(U) == __BYTES(V), "the distances must be as wide as the elements")]]              \
    __HOLDS(V, int8_t, int16_t, int32_t, int64_t) __NAMES(T, U) __NAMES(T1, V)                                \
    [[batched]] void name(U& dstReg, U& srcReg0, V& srcReg1, MaskReg& mask);
#define __REG_CARRY(name, ...)                                           \
    template <__ELEMENT(T), __REGISTER(U)> __HOLDS(U, int32_t, uint32_t) __NAMES(T, U) \
    void name(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, __VA_ARGS__ __VA_OPT__(,) MaskReg& mask);
#define __SPECIFIC_MODE(name, ...)                      \
    struct name##SpecificMode {                         \
        MaskMergeMode mrgMode = MaskMergeMode::ZEROING; \
        __VA_ARGS__                                     \
        name##Algo algo = name##Algo::INTRINSIC;        \
    };
#define __REALS __B8, __B16_B32, __B64
#define __FACTORS int16_t, uint16_t, half, int32_t, uint32_t, float, __B64, __COMPLEX

namespace AscendC {
enum class LogAlgo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log2Algo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log10Algo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };

namespace Reg {
__SPECIFIC_MODE(Exp) __SPECIFIC_MODE(Ln) __SPECIFIC_MODE(Log) __SPECIFIC_MODE(Log2) __SPECIFIC_MODE(Log10)
__SPECIFIC_MODE(Div, bool precisionMode = false;) __SPECIFIC_MODE(Sqrt, bool precisionMode = false;)

template <auto mode> constexpr MaskMergeMode __merge_mode = mode->mrgMode;
template <MaskMergeMode mode> constexpr MaskMergeMode __merge_mode<mode> = mode;
template <auto mode> constexpr bool __exact_root = mode->precisionMode || mode->algo == SqrtAlgo::PRECISION_0ULP_FTZ_FALSE;
template <MaskMergeMode mode> constexpr bool __exact_root<mode> = false;
template <auto mode, class T> constexpr bool __divides =
    mode->algo == DivAlgo::PRECISION_0ULP_FTZ_FALSE                           ? __is_same<T, float>
    : mode->precisionMode || mode->algo == DivAlgo::PRECISION_0ULP_FTZ_TRUE ? __is_among<T, float, complex64>
                                                                              : mode->algo != DivAlgo::PRECISION_1ULP_FTZ_FALSE || __is_among<T, half, float>;
template <MaskMergeMode mode, class T> constexpr bool __divides<mode, T> = true;

__REG_UNARY(Abs, int8_t, int16_t, int32_t, int64_t, half, float)
__REG_UNARY(Neg, int8_t, int16_t, int32_t, int64_t, half, float)
__REG_UNARY(Relu, int32_t, int64_t, half, float)
__REG_UNARY(Not, __INTEGERS, half, float)
__REG_FUNCTION(Exp) __REG_FUNCTION(Ln) __REG_FUNCTION(Log) __REG_FUNCTION(Log2) __REG_FUNCTION(Log10)
__REG_FUNCTION(Sqrt, [[requires((__IS(U, float) || !__exact_root<mode>), "this algorithm is for float only")]])

__REG_MERGING(Add, __REALS, __COMPLEX)
__REG_MERGING(Max, __REALS)
__REG_MERGING(Min, __REALS)
__REG_BINARY(Sub, __REALS, __COMPLEX)
__REG_BINARY(Mul, __B16_B32, __B64, __COMPLEX)
__REG_BINARY(And, bool, __INTEGERS)
__REG_BINARY(Or, bool, __INTEGERS)
__REG_BINARY(Xor, bool, __INTEGERS)
__REG_BINARY(Prelu, half, float)
__REG_BINARY(AbsSub, half, float, int64_t)
__REG_BINARY(FusedAbsSub, half, float, int64_t)
__REG_BINARY(MulAddDst, __B16_B32, __B64)
__REG_BINARY(Mula, __B16_B32, __B64)
__REG_BINARY(MulDstAdd, half, bfloat16_t, float)
__REG_BINARY(FusedMulDstAdd, half, bfloat16_t, float)
__REG_SHIFT(ShiftLeft)
__REG_SHIFT(ShiftRight)

// The C API has these for floats too.
__REG_BINARY(__AndBits, __REALS)
__REG_BINARY(__OrBits, __REALS)

template <__ELEMENT(T), __ANY_MODE, __REGISTER(U)> __NAMES(T, U) __ZEROES_ANYHOW
__HOLDS(U, int16_t, uint16_t, int32_t, uint32_t, half, float, __B64, __COMPLEX)
[[requires((__divides<mode, typename U::ActualT>), "this algorithm is not for this element type")]]
[[batched]] void Div(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);

__REG_SCALAR(Adds, __SCALAR_IS(__REALS, __COMPLEX), __REALS, __COMPLEX)
__REG_SCALAR(Muls, __SCALAR_IS(__FACTORS), __FACTORS)
__REG_SCALAR(Maxs, __SCALAR_IS(__REALS), __REALS)
__REG_SCALAR(Mins, __SCALAR_IS(__REALS), __REALS)
__REG_SCALAR(ShiftLefts, __SCALAR_IS(int16_t), __INTEGERS)
__REG_SCALAR(ShiftRights, __SCALAR_IS(int16_t), __INTEGERS)
__REG_SCALAR(LeakyRelu, __SCALAR_IS(half, float), half, float)
__REG_SCALAR(Axpy, __SCALAR_IS(half, float, __B64), half, float, __B64)

__REG_CARRY(Add) __REG_CARRY(AddCarryOut)
__REG_CARRY(Sub) __REG_CARRY(SubCarryOut)
__REG_CARRY(AddC, MaskReg& carrySrc) __REG_CARRY(AddCarryOuts, MaskReg& carrySrc)
__REG_CARRY(SubC, MaskReg& carrySrc) __REG_CARRY(SubCarryOuts, MaskReg& carrySrc)

template <__ELEMENT(T), __REGISTER(U)> __HOLDS(U, int32_t, uint32_t) __NAMES(T, U)
void Mull(U& dstReg, U& dstReg1, U& srcReg0, U& srcReg1, MaskReg& mask);
template <__ELEMENT(T), RoundMode roundMode = RoundMode::CAST_NONE, __ZEROING, __REGISTER(U)> __HOLDS(U, half, bfloat16_t, float) __ZEROES(mode)
[[documented_if(roundMode <= RoundMode::CAST_TRUNC, "it rounds by CAST_RINT, CAST_ROUND, CAST_FLOOR, CAST_CEIL or CAST_TRUNC")]]
[[batched]] void Truncate(U& dstReg, U& srcReg, MaskReg& mask);
}
}
#endif
