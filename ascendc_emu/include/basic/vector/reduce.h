// Sums, maxima and minima of pairs, data blocks, repeats and whole tensors.
#include "basic/vector/forms.h"

namespace AscendC {
enum class ReduceType { NONE = -1, SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

#define __REDUCE_FORMS(head, before, ...)                        \
    __LIST head(__LIST before, const int32_t mask, __VA_ARGS__); \
    __LIST head(__LIST before, const uint64_t mask[], __VA_ARGS__);
#define __REDUCE_STRIDES const int32_t dstRepStride, const int32_t srcBlkStride, const int32_t srcRepStride
#define __REDUCE_ORDER ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX
#define __HALF_ON_910 __ON_910(PrimT<T>, half)
#define __REDUCED __HALF_ON_910 __TYPES(T, (half, float), int16_t, uint16_t, int32_t, uint32_t)
#define __SUMMED(U, T)                                                                                             \
    __HALF_ON_910 __PAIRS(U, T, (FromTo<half, half>, FromTo<float, float>), FromTo<int16_t, int32_t>, FromTo<int32_t, int32_t>, \
            FromTo<uint16_t, uint32_t>, FromTo<uint32_t, uint32_t>)

#define __REDUCE_PARTS(name, constraints, ...)                                                                     \
    __REDUCE_FORMS((template <ReduceType reduceType, class T, class U, bool isSetMask = true> __LIST constraints   \
                    [[requires(reduceType != ReduceType::NONE, "takes SUM, MAX or MIN")]] void name), (__TENSOR(T) dst, __TENSOR(U) src), const int32_t repeatTime, __VA_ARGS__)
#define __WITHIN_FLOATS __HALF_ON_910 __PAIRS(U, T, (FromTo<half, half>, FromTo<float, float>))
__REDUCE_PARTS(ReduceDataBlock, (__WITHIN_FLOATS), __REDUCE_STRIDES)
__REDUCE_PARTS(ReducePairElem, (__WITHIN_FLOATS [[requires(reduceType == ReduceType::SUM, "can only add")]]), __REDUCE_STRIDES)
__REDUCE_PARTS(ReduceRepeat,
               (__REDUCED [[requires(reduceType == ReduceType::SUM && std::is_integral_v<PrimT<U>>
                                         ? std::is_same_v<PrimT<T>, std::conditional_t<std::is_signed_v<PrimT<U>>, int32_t, uint32_t>>
                                         : std::is_same_v<PrimT<T>, PrimT<U>>,
                                     "keeps the type of its source, except that sums of integers have 32 bits")]]),
               __REDUCE_STRIDES, __REDUCE_ORDER)

// The older spellings.
#define __BLOCK_REDUCE(name)                                                                                       \
    __REDUCE_FORMS((template <class T, bool isSetMask = true> __HALF_ON_910 __TYPES(T, (half, float)) void name),  \
                   (__TENSOR(T) dst, __TENSOR(T) src, const int32_t repeatTime), __REDUCE_STRIDES)
__BLOCK_REDUCE(BlockReduceSum)
__BLOCK_REDUCE(BlockReduceMax)
__BLOCK_REDUCE(BlockReduceMin)
__BLOCK_REDUCE(PairReduceSum)
#define __WHOLE_REDUCE(name)                                                                                       \
    __REDUCE_FORMS((template <class T, bool isSetMask = true> __REDUCED void name), (__TENSOR(T) dst, __TENSOR(T) src), \
                   const int32_t repeatTime, __REDUCE_STRIDES, __REDUCE_ORDER)
__WHOLE_REDUCE(WholeReduceMax)
__WHOLE_REDUCE(WholeReduceMin)
__REDUCE_FORMS((template <class T, bool isSetMask = true, class U = T> __SUMMED(T, U) void WholeReduceSum),
               (__TENSOR(U) dst, __TENSOR(T) src), const int32_t repeatTime, __REDUCE_STRIDES)
template <class T, bool isSetMask = true, class U = T> __SUMMED(T, U)
void RepeatReduceSum(__TENSOR(U) dst, __TENSOR(T) src, const int32_t repeatTime, const int32_t mask,
                     const int32_t dstBlkStride, const int32_t srcBlkStride, const int32_t dstRepStride,
                     const int32_t srcRepStride);

#define __WHOLE_TENSOR __TENSOR(T) dst, __TENSOR(T) src, __TENSOR(T) sharedTmpBuffer
#define __EXTREME(name)                                                                                            \
    template <class T> __HALF_ON_910 __TYPES(T, (half, float), int16_t, uint16_t, int32_t, uint32_t, __B64)        \
    void name(__WHOLE_TENSOR, const int32_t count, bool calIndex = false);                                         \
    __REDUCE_FORMS((template <class T> __REDUCED void name), (__WHOLE_TENSOR), const int32_t repeatTime,           \
                   const int32_t srcRepStride, bool calIndex = false)
__EXTREME(ReduceMax)
__EXTREME(ReduceMin)
template <class T, bool isSetMask = true> __HALF_ON_910 __TYPES(T, (half, float), int32_t, uint32_t, __B64)
void ReduceSum(__WHOLE_TENSOR, const int32_t count);
__REDUCE_FORMS((template <class T> __HALF_ON_910 __TYPES(T, (half, float), int32_t, uint32_t) void ReduceSum), (__WHOLE_TENSOR),
               const int32_t repeatTime, const int32_t srcRepStride)

template <class T> __ALSO_ON() __TYPES(T, (half, float)) T GetReduceRepeatSumSpr();
template <class T> __ALSO_ON() __TYPES(T, (half, float)) T GetAccVal();
// The register's bits.
__ALSO_ON() int64_t GetReduceRepeatSumSpr();
__ALSO_ON() int64_t GetAccVal();
#if __ASCEMU_ARCH__ != 3510
// The 310P keeps no index.
#define __EXTREME(name)                                                                                   \
    template <class T> [[runs_on(2201)]] __TYPES(T, (half, float)) void name(T& maxMinValue, T& maxMinIndex); \
    template <class T> [[runs_on(2002)]] __TYPES(T, (half, float)) void name(T& maxMinValue);
__EXTREME(GetReduceRepeatMaxMinSpr)
__EXTREME(GetReduceMaxMinCount)
#undef __EXTREME
#endif
}
