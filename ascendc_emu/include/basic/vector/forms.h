// What the vector headers share: the stride parameters, and macros that declare a function in each of its forms.
#include "basic/tensor.h"

#define __LIST(...) __VA_ARGS__
#if __ASCEMU_ARCH__ == 3510
#define __AND_ON_3510(...) __VA_OPT__(,) __VA_ARGS__
#else
#define __AND_ON_3510(...)
#endif

// The element types that a parameter may have on every chip, and then those that 3510 adds.
#define __TYPES(T, common, ...) [[supports(PrimT<T>, __LIST common __AND_ON_3510(__VA_ARGS__))]]
#define __PAIRS(U, T, common, ...) [[supports(FromTo<PrimT<U>, PrimT<T>>, __LIST common __AND_ON_3510(__VA_ARGS__))]]
// As __TYPES, for a function whose types the vendor's compiler checks only on 3510. Elsewhere a call that runs is reported.
#if __ASCEMU_ARCH__ == 3510
#define __RUN_TYPES __TYPES
#else
#define __RUN_TYPES(T, common, ...) [[runs_with(PrimT<T>, __LIST common)]]
#endif
// The types that the algorithms of a `config` on 3510 are limited to, if `chosen` holds.
#if __ASCEMU_ARCH__ == 3510
#define __ALGORITHM(chosen, ...) \
    [[requires(!(chosen) || SupportType<PrimT<T>, __VA_ARGS__>(), "has this algorithm only for " #__VA_ARGS__)]]
#else
#define __ALGORITHM(...)
#endif
// Stands for a function of 3510 on another chip. Any function of that name in the program is a better match.
#define __LACKING(attribute, name) template <class... T> [[attribute(3510)]] void name(...);
// The older chips that have a function too, and the fewer types that one of them takes. Their own headers only assert these.
#define __ALSO_ON(...) [[runs_on(2201, 3510 __VA_OPT__(,) __VA_ARGS__)]]
#define __NOT_ON_910 __ALSO_ON(3002, 2002)
#if __ASCEMU_ARCH__ == 1001
#define __ON_910(...) [[runs_with(__VA_ARGS__)]]
#else
#define __ON_910(...)
#endif
#if __ASCEMU_ARCH__ == 2002
#define __ON_310P(...) [[runs_with(__VA_ARGS__)]]
#else
#define __ON_310P(...)
#endif
#if __ASCEMU_ARCH__ == 3002
#define __ON_310B(...) [[runs_with(__VA_ARGS__)]]
#define __AND_ON_310B(...) , __VA_ARGS__
#else
#define __ON_310B(...)
#define __AND_ON_310B(...)
#endif

#define __B8 int8_t, uint8_t
#define __B16_B32 int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float
#define __B64 int64_t, uint64_t
#define __COMPLEX complex32, complex64
#define __SMALL_FLOATS fp4x2_e2m1_t, fp4x2_e1m2_t, hifloat8_t, fp8_e8m0_t, fp8_e5m2_t, fp8_e4m3fn_t

#define __NO_BFLOAT16 int16_t, uint16_t, half, int32_t, uint32_t, float
#define __ANY_BITS bool, __B8, __SMALL_FLOATS, __B64, double, __COMPLEX
#define __TENSOR(T) const LocalTensor<T>&
#define __UNARY_REPEATS const uint8_t repeatTime, const UnaryRepeatParams& repeatParams
#define __BINARY_REPEATS const uint8_t repeatTime, const BinaryRepeatParams& repeatParams

// One overload whose mask is a number of elements, and one whose mask has a bit for each.
#define __MASK_FORMS(head, before, ...)                     \
    __LIST head(__LIST before, uint64_t mask, __VA_ARGS__); \
    __LIST head(__LIST before, const uint64_t mask[], __VA_ARGS__);

namespace AscendC {
// Names a pair of source and destination types in the message that refuses it.
template <class From, class To> struct FromTo {};

struct UnaryRepeatParams {
    UnaryRepeatParams() {}
    UnaryRepeatParams(uint16_t dstBlkStrideIn, uint16_t srcBlkStrideIn, uint8_t dstRepStrideIn, uint8_t srcRepStrideIn,
                      bool halfBlockIn = false)
        : dstBlkStride(dstBlkStrideIn), srcBlkStride(srcBlkStrideIn), dstRepStride(dstRepStrideIn),
          srcRepStride(srcRepStrideIn), halfBlock(halfBlockIn) {}
    uint32_t blockNumber = 8;
    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

struct BinaryRepeatParams {
    BinaryRepeatParams() {}
    BinaryRepeatParams(uint8_t dstBlkStrideIn, uint8_t src0BlkStrideIn, uint8_t src1BlkStrideIn, uint8_t dstRepStrideIn,
                       uint8_t src0RepStrideIn, uint8_t src1RepStrideIn)
        : dstBlkStride(dstBlkStrideIn), src0BlkStride(src0BlkStrideIn), src1BlkStride(src1BlkStrideIn),
          dstRepStride(dstRepStrideIn), src0RepStride(src0RepStrideIn), src1RepStride(src1RepStrideIn) {}
    uint32_t blockNumber = 8;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

// On 3510 a scalar may stand on either side. Where both operands are tensors, this says which one holds the scalar.
struct BinaryConfig { int8_t scalarTensorIndex = 1; };
constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {1};
struct BinaryDefaultType {};
#define __EITHER_SIDE const BinaryConfig& config = DEFAULT_BINARY_CONFIG

#define __SIDES(Left, Right, Element)                                                                              \
    [[requires(__isTensor<Left> || __isTensor<Right>, "needs a tensor as one of its sources")]]                    \
    [[requires(!__isTensor<Left> || !__isTensor<Right> || (std::is_same_v<Left, Right> && (config.scalarTensorIndex & ~1) == 0), \
               "with two tensors needs them of one type, and a scalarTensorIndex of 0 or 1")]]                     \
    [[supports(PrimT<typename __VectorOperand<Left, Right>::type>, Element)]]

template <class T> constexpr bool __isTensor = false;
template <class T> constexpr bool __isTensor<LocalTensor<T>> = true;
// The element type of whichever operand is a tensor.
template <class Left, class Right> struct __VectorOperand { using type = typename Right::PrimType; };
template <class T, class Right> struct __VectorOperand<LocalTensor<T>, Right> { using type = T; };
}
