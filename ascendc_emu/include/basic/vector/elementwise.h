// Functions whose result at each position depends on the operands at that position. Each has a row in operations.py.
// A row here gives what the older chips lack, the types of 2201, those that 3510 adds, and those that it adds to the count
// form alone.
#include "basic/vector/forms.h"

#define __ONE_SOURCE(U) __TENSOR(T) dst, __TENSOR(U) src
#define __TWO_SOURCES(U) __TENSOR(T) dst, __TENSOR(U) src0, __TENSOR(U) src1
#define __WIDER(more, counted) __AND_ON_3510 more __AND_ON_3510 counted

#define __SAME_TYPE(name, operands, repeats, older, common, more, counted, ...)                                    \
    template <class T __AND_ON_3510(__VA_ARGS__)> older __TYPES(T, (__LIST common __WIDER(more, counted)))         \
    void name(__LIST operands, const int32_t& count);                                                              \
    __MASK_FORMS((template <class T, bool isSetMask = true __AND_ON_3510(__VA_ARGS__)> older                       \
                  __TYPES(T, common, __LIST more) void name), operands, __LIST repeats)
#define __UNARY(name, ...) __SAME_TYPE(name, (__ONE_SOURCE(T)), (__UNARY_REPEATS), __VA_ARGS__)
#define __BINARY(name, ...) __SAME_TYPE(name, (__TWO_SOURCES(T)), (__BINARY_REPEATS), __VA_ARGS__)

#define __MIXED_TYPES(name, operands, repeats, older, common, more, counted)                                       \
    template <class T, class U> older __PAIRS(U, T, (__LIST common __WIDER(more, counted)))                        \
    void name(__LIST operands, const int32_t& count);                                                              \
    __MASK_FORMS((template <class T, class U, bool isSetMask = true> older __PAIRS(U, T, common, __LIST more)      \
                  void name), operands, __LIST repeats)
#define __MIXED_BINARY(name, ...) __MIXED_TYPES(name, (__TWO_SOURCES(U)), (__BINARY_REPEATS), __VA_ARGS__)

#define __SCALAR_FORMS(name, parameters, T, operands, older, common, more, counted, ...)                           \
    template <__LIST parameters> older __TYPES(T, (__LIST common __WIDER(more, counted)))                          \
    void name(__LIST operands, const int32_t& count);                                                              \
    __MASK_FORMS((template <__LIST parameters> older __TYPES(T, common, __LIST more) void name), operands,         \
                 __UNARY_REPEATS __VA_OPT__(,) __VA_ARGS__)
#define __SCALAR(name, ...)                                                                                        \
    __SCALAR_FORMS(name, (class T, bool isSetMask = true), T, (__ONE_SOURCE(T), const T& scalarValue), __VA_ARGS__) \
    __SCALAR_FORMS(name, (class T, class U, bool isSetMask = true,                                                 \
                          std::enable_if_t<std::is_same_v<PrimT<T>, U>, bool> = true),                             \
                   T, (__ONE_SOURCE(T), const U& scalarValue), __VA_ARGS__)

#if __ASCEMU_ARCH__ == 3510
#define __SCALAR_ON_EITHER_SIDE(name, older, ...)                                                                  \
    __SCALAR_FORMS(name, (class T = BinaryDefaultType, bool isSetMask = true, __EITHER_SIDE, class U, class S, class V), \
                   typename U::PrimType, (const U& dst, const S& src0, const V& src1), __SIDES(S, V, typename U::PrimType), __VA_ARGS__)
#else
#define __SCALAR_ON_EITHER_SIDE(name, ...)
#endif
#define __ANY_SCALAR(...) __SCALAR(__VA_ARGS__) __SCALAR_ON_EITHER_SIDE(__VA_ARGS__)

#define __PRECISION(name, upper, ...)                       \
    enum class name##Algo { INTRINSIC, __VA_ARGS__ };       \
    struct name##Config { name##Algo algo = name##Algo::INTRINSIC; }; \
    constexpr name##Config DEFAULT_##upper##_CONFIG = {name##Algo::INTRINSIC};

namespace AscendC {
#if __ASCEMU_ARCH__ == 3510
__PRECISION(Exp, EXP, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__PRECISION(Ln, LN, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__PRECISION(Reciprocal, RECIPROCAL, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__PRECISION(Sqrt, SQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
__PRECISION(Rsqrt, RSQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
__PRECISION(Div, DIV, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE,
            PRECISION_1ULP_FTZ_FALSE)
#endif

__UNARY(Exp, , (half, float), (), (), const ExpConfig& config = DEFAULT_EXP_CONFIG)
__UNARY(Ln, , (half, float), (), (), const LnConfig& config = DEFAULT_LN_CONFIG)
__UNARY(Sqrt, __ALGORITHM(config.algo == SqrtAlgo::FAST_INVERSE || config.algo == SqrtAlgo::PRECISION_0ULP_FTZ_FALSE, float),
        (half, float), (), (), const SqrtConfig& config = DEFAULT_SQRT_CONFIG)
__UNARY(Rsqrt, __ALGORITHM(config.algo == RsqrtAlgo::FAST_INVERSE, float),
        (half, float), (), (), const RsqrtConfig& config = DEFAULT_RSQRT_CONFIG)
__UNARY(Reciprocal, , (half, float), (), (__B64), const ReciprocalConfig& config = DEFAULT_RECIPROCAL_CONFIG)
__UNARY(Abs, , (half, float __AND_ON_310B(int16_t)), (int16_t, int32_t), (int8_t, int64_t))
__UNARY(Relu, __ON_910(PrimT<T>, half), (half, float, int32_t), (), (int64_t))
__UNARY(Not, , (int16_t, uint16_t), (int32_t, uint32_t, half, float), (__B8, __B64))

#define __NO_INT16_ON_910 __ON_910(PrimT<T>, half, float, int32_t)
__BINARY(Add, __NO_INT16_ON_910, (half, float, int16_t, int32_t), (uint16_t, uint32_t, bfloat16_t), (__B8, __B64, __COMPLEX))
__BINARY(Sub, __NO_INT16_ON_910, (half, float, int16_t, int32_t), (uint16_t, uint32_t, bfloat16_t), (__B8, __B64, __COMPLEX))
__BINARY(Mul, __NO_INT16_ON_910, (half, float, int16_t, int32_t), (uint16_t, uint32_t, bfloat16_t), (__B64, __COMPLEX))
__BINARY(Div, __ALGORITHM(config.algo == DivAlgo::PRECISION_0ULP_FTZ_TRUE || config.algo == DivAlgo::PRECISION_0ULP_FTZ_FALSE, float, complex64),
         (half, float), (int16_t, uint16_t, int32_t, uint32_t), (__B64, __COMPLEX),
         const DivConfig& config = DEFAULT_DIV_CONFIG)
__BINARY(Max, __NO_INT16_ON_910, (half, float, int16_t, int32_t), (uint16_t, uint32_t, bfloat16_t), (__B8, __B64))
__BINARY(Min, __NO_INT16_ON_910, (half, float, int16_t, int32_t), (uint16_t, uint32_t, bfloat16_t), (__B8, __B64))
__BINARY(AddRelu, __NOT_ON_910 __ON_310B(PrimT<T>, half, float), (half, float, int16_t), (), (__B64))
__BINARY(SubRelu, __NOT_ON_910 __ON_310B(PrimT<T>, half, float), (half, float, int16_t), (), (__B64))
__BINARY(FusedMulAdd, __NOT_ON_910, (half, float), (bfloat16_t), (__B64))
__BINARY(MulAddRelu, __NOT_ON_910, (half, float), (), (__B64))
__BINARY(FusedMulAddRelu, __NOT_ON_910, (half, float), (), (__B64))

// Before 3510 the count form takes 32-bit tensors too, but still counts 16-bit elements.
#define __BITWISE(name)                                                                                            \
    template <class T> __RUN_TYPES(T, (int16_t, uint16_t, int32_t, uint32_t), __B8, __B64)                         \
    [[requires((__ASCEMU_ARCH__ > 2002 || sizeof(PrimT<T>) == 2), "takes only int16_t and uint16_t on this target")]] \
    __ON_310B(PrimT<T>, int16_t, uint16_t)                                                                         \
    void name(__TWO_SOURCES(T), const int32_t& count);                                                             \
    __MASK_FORMS((template <class T, bool isSetMask = true> __TYPES(T, (int16_t, uint16_t), int32_t, uint32_t)     \
                  void name), (__TWO_SOURCES(T)), __BINARY_REPEATS)
__BITWISE(And)
__BITWISE(Or)

#define __ACCUMULATING FromTo<half, half>, FromTo<float, float>, FromTo<half, float>
#define __WITHIN_B64 (FromTo<int64_t, int64_t>, FromTo<uint64_t, uint64_t>)
#define __NARROWING (FromTo<half, int8_t>, FromTo<int16_t, int8_t>, FromTo<float, half>)
#define __FROM_INT64 (FromTo<int64_t, int32_t>, FromTo<int64_t, float>)
#define __WITHIN_INTEGERS FromTo<int16_t, int16_t>, FromTo<uint16_t, uint16_t>, FromTo<int32_t, int32_t>, FromTo<uint32_t, uint32_t>
__MIXED_BINARY(MulAddDst, __NOT_ON_910, (__ACCUMULATING __AND_ON_310B(__WITHIN_INTEGERS)), (), __WITHIN_B64)
__MIXED_BINARY(AddReluCast, __NOT_ON_910 __ON_310B(PrimT<U>, half, float), __NARROWING, (), __FROM_INT64)
__MIXED_BINARY(SubReluCast, __NOT_ON_910 __ON_310B(PrimT<U>, half, float), __NARROWING, (), __FROM_INT64)
#define __TO_BYTES FromTo<half, int8_t>, FromTo<half, uint8_t>
#if __ASCEMU_ARCH__ == 3510
__MIXED_BINARY(MulCast, , (__TO_BYTES), (), __FROM_INT64)
#else
#define __MUL_CAST __NOT_ON_910 [[runs_with(FromTo<PrimT<U>, PrimT<T>>, __TO_BYTES)]] void MulCast
template <class T, class U> __MUL_CAST(__TWO_SOURCES(U), const int32_t& count);
__MASK_FORMS((template <class T, class U, bool isSetMask = true> __MUL_CAST), (__TWO_SOURCES(U)), __BINARY_REPEATS)
#endif
__MIXED_TYPES(Axpy, (__ONE_SOURCE(U), const U& scalarValue), (__UNARY_REPEATS), , (__ACCUMULATING),
              (FromTo<bfloat16_t, bfloat16_t>), __WITHIN_B64)

__ANY_SCALAR(Adds, __ON_910(PrimT<T>, half, float), (half, float, int16_t, int32_t), (bfloat16_t), (__B8, __B64, __COMPLEX))
__ANY_SCALAR(Muls, __ON_910(PrimT<T>, half, float), (half, float, int16_t, int32_t), (bfloat16_t), (__B64, __COMPLEX))
__ANY_SCALAR(Maxs, __NOT_ON_910, (half, float, int16_t, int32_t), (bfloat16_t), (__B8, __B64))
__ANY_SCALAR(Mins, __NOT_ON_910, (half, float, int16_t, int32_t), (bfloat16_t), (__B8, __B64))
__SCALAR(LeakyRelu, __NOT_ON_910, (half, float), (), ())
__SCALAR(ShiftLeft, __ALSO_ON(3002), (int16_t, uint16_t, int32_t, uint32_t), (), (__B8, __B64))
__SCALAR(ShiftRight, __ALSO_ON(3002), (int16_t, uint16_t, int32_t, uint32_t), (), (__B8, __B64), bool roundEn = false)
__SCALAR_ON_EITHER_SIDE(Subs, , (half, float, int16_t, int32_t, bfloat16_t), (), (__B64, __COMPLEX))
__SCALAR_ON_EITHER_SIDE(Divs, , (half, float), (), (__B64, __COMPLEX))
__SCALAR_ON_EITHER_SIDE(Ands, , (int16_t, uint16_t), (), (__B64))
__SCALAR_ON_EITHER_SIDE(Ors, , (int16_t, uint16_t), (), (__B64))

// The functions below have only a count form, and only on 3510.
#define __ONLY_3510 [[archs(3510)]]
#define __COUNTED(name, operands, ...) \
    template <class T> __ONLY_3510 __TYPES(T, (__VA_ARGS__)) void name(__LIST operands, const uint32_t count);
#define __MIXED_COUNTED(name, operands, ...) \
    template <class T, class U> __ONLY_3510 __PAIRS(U, T, (__VA_ARGS__)) void name(__LIST operands, const uint32_t count);

__COUNTED(Neg, (__ONE_SOURCE(T)), int8_t, int16_t, int32_t, int64_t, half, float)
__COUNTED(Prelu, (__TWO_SOURCES(T)), half, float)
__COUNTED(AbsSub, (__TWO_SOURCES(T)), half, float)
__COUNTED(FusedAbsSub, (__TWO_SOURCES(T)), half, float)
__COUNTED(Mull, (__TENSOR(T) dst0, __TENSOR(T) dst1, __TENSOR(T) src0, __TENSOR(T) src1), int32_t, uint32_t)
__MIXED_COUNTED(ExpSub, (__TWO_SOURCES(U)), FromTo<half, float>, FromTo<float, float>)
__MIXED_COUNTED(FusedExpSub, (__TWO_SOURCES(U)), FromTo<half, float>, FromTo<float, float>)

#if __ASCEMU_ARCH__ == 3510
template <class T, class U> __PAIRS(U, T, (FromTo<complex32, half>, FromTo<complex64, float>))
void Abs(__ONE_SOURCE(U), const int32_t& count);

#define __SHIFT_BY_TENSOR(name)                                                                                    \
    template <class T, class U> __TYPES(T, (__B8, int16_t, uint16_t, int32_t, uint32_t, __B64))                    \
    [[requires(std::is_same_v<std::make_signed_t<PrimT<T>>, PrimT<U>>, "shifts by signed integers of its own size")]] \
    void name(__TENSOR(T) dst, __TENSOR(T) src0, __TENSOR(U) src1, const int32_t& count);
__SHIFT_BY_TENSOR(ShiftLeft)
__SHIFT_BY_TENSOR(ShiftRight)

#define __MULS_CAST(name)                                                                                          \
    template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, __EITHER_SIDE, class T2, class T3, class T4> \
    __SIDES(T3, T4, float) [[supports(typename T2::PrimType, half)]]                                               \
    void name(const T2& dst, const T3& src0, const T4& src1, const uint32_t count);
__MULS_CAST(MulsCast)
__MULS_CAST(FusedMulsCast)
#else
__LACKING(archs, Subs) __LACKING(archs, Divs) __LACKING(archs, Ands) __LACKING(archs, Ors)
__LACKING(archs, MulsCast) __LACKING(archs, FusedMulsCast)
#endif
}
