// Sums, extremes and counts across the lanes of a register.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __IN_BLOCKS int16_t, uint16_t, int32_t, uint32_t, half, float
#define __REDUCE_ALIKE(name, types, ...)                                                                                  \
    template <__VA_ARGS__ __VA_OPT__(,) __ELEMENT(T), __ZEROING, __REGISTER(U)> types(U) __NAMES(T, U) __ZEROES(mode)     \
    void name(U& dstReg, U srcReg, MaskReg mask);
// A sum of 16-bit integers has 32 bits.
#define __REDUCE_WIDER(name, types, distinct, sums, ...)                                             \
    template <__VA_ARGS__ __VA_OPT__(,) __ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V,    \
              std::enable_if_t<!(distinct && std::is_same_v<U, V>), bool> = true>                    \
    types(V) __ZEROES(mode) [[requires((sums && __IS(V, int16_t) ? __IS(U, int32_t) : sums && __IS(V, uint16_t) ? __IS(U, uint32_t) : __is_same<U, V>), \
                                       "the result must have the source's type, or 32 bits for a sum of 16-bit integers")]] \
    void name(U& dstReg, V srcReg, MaskReg mask);
#define __OF_REGISTER(U) __HOLDS(U, __IN_BLOCKS, __B64)
#define __OF_BLOCKS(U) __HOLDS(U, __IN_BLOCKS)
#define __OF_PAIRS(U) __HOLDS(U, half, float)

namespace AscendC {
namespace Reg {
using ReduceType = AscendC::ReduceType;
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };

__REDUCE_WIDER(Reduce, __OF_REGISTER, false, type == ReduceType::SUM, ReduceType type = ReduceType::SUM)
__REDUCE_WIDER(ReduceSum, __OF_REGISTER, false, true)
__REDUCE_ALIKE(ReduceMax, __OF_REGISTER) __REDUCE_ALIKE(ReduceMin, __OF_REGISTER)
__REDUCE_ALIKE(ReduceDataBlock, __OF_BLOCKS, ReduceType type = ReduceType::SUM)
__REDUCE_WIDER(ReduceDataBlock, __OF_BLOCKS, true, type == ReduceType::SUM, ReduceType type = ReduceType::SUM)
__REDUCE_ALIKE(ReduceSumWithDataBlock, __OF_BLOCKS)
__REDUCE_ALIKE(ReduceMaxWithDataBlock, __OF_BLOCKS) __REDUCE_ALIKE(ReduceMinWithDataBlock, __OF_BLOCKS)
__REDUCE_ALIKE(PairReduceElem, __OF_PAIRS, PairReduce type = PairReduce::SUM) __REDUCE_ALIKE(PairReduceSum, __OF_PAIRS)

template <__ELEMENT(T), __ELEMENT(T1), HistogramsBinType mode, HistogramsType type, class V, class U>
__HOLDS(U, uint16_t) __HOLDS(V, uint8_t) void Histograms(U& dstReg, V& srcReg, MaskReg& mask);

template <__ELEMENT(T), class U> __HOLDS(U, __B8, int16_t, uint16_t, int32_t, uint32_t) __NAMES(T, U) void Unsqueeze(U& dstReg, MaskReg& mask);
template <__ELEMENT(T), class U> __HOLDS(U, __B8, int16_t, uint16_t, int32_t, uint32_t) __NAMES(T, U) void PrefixSum(U& dstReg, MaskReg& mask);
}
}
#endif
