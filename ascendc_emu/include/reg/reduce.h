// Sums, extremes and counts across the lanes of a register.
#include "reg/types.h"

#define __REDUCIBLE(U) __HOLDS(U, int16_t, uint16_t, int32_t, uint32_t, half, float, __B64)
#define __REDUCE_ALIKE(name, ...) \
    template <__VA_ARGS__ __VA_OPT__(,) __ELEMENT(T), __ZEROING, __REGISTER(U)> __REDUCIBLE(U) void name(U& dstReg, U srcReg, MaskReg mask);
#define __REDUCE_WIDER(name, distinct, ...)                                                          \
    template <__VA_ARGS__ __VA_OPT__(,) __ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V,    \
              std::enable_if_t<!(distinct && std::is_same_v<U, V>), bool> = true>                    \
    __REDUCIBLE(V) void name(U& dstReg, V srcReg, MaskReg mask);

namespace AscendC {
namespace Reg {
using ReduceType = AscendC::ReduceType;
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };

__REDUCE_WIDER(Reduce, false, ReduceType type = ReduceType::SUM)
__REDUCE_WIDER(ReduceSum, false) __REDUCE_ALIKE(ReduceMax) __REDUCE_ALIKE(ReduceMin)
__REDUCE_ALIKE(ReduceDataBlock, ReduceType type = ReduceType::SUM)
__REDUCE_WIDER(ReduceDataBlock, true, ReduceType type = ReduceType::SUM)
__REDUCE_ALIKE(ReduceSumWithDataBlock) __REDUCE_ALIKE(ReduceMaxWithDataBlock) __REDUCE_ALIKE(ReduceMinWithDataBlock)
__REDUCE_ALIKE(PairReduceElem, PairReduce type = PairReduce::SUM) __REDUCE_ALIKE(PairReduceSum)

template <__ELEMENT(T), __ELEMENT(T1), HistogramsBinType mode, HistogramsType type, class V, class U>
__HOLDS(U, uint16_t) __HOLDS(V, uint8_t) void Histograms(U& dstReg, V& srcReg, MaskReg& mask);

template <__ELEMENT(T), class U> __HOLDS(U, __INTEGERS) void Unsqueeze(U& dstReg, MaskReg& mask);
template <__ELEMENT(T), class U> __HOLDS(U, __INTEGERS) void PrefixSum(U& dstReg, MaskReg& mask);
}
}
