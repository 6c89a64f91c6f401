// Filling registers, and moving elements between their lanes.
#include "reg/types.h"

#define __REG_MOVE(name)                                                                                                       \
    template <__ELEMENT(T), MaskMergeMode mode = MaskMergeMode::MERGING, __REGISTER(U)> void name(U& dstReg, U& srcReg, MaskReg mask); \
    template <__ELEMENT(T), __REGISTER(U)> void name(U& dstReg, U& srcReg) { dstReg = srcReg; }
#define __REG_WEAVE(name) template <__ELEMENT(T), __REGISTER(U)> void name(U& dstReg, U& dstReg1, U& srcReg0, U& srcReg1);
#define __REG_HALF(name)                                                                                     \
    template <__ELEMENT(T), __ELEMENT(T1), HighLowPart part = HighLowPart::LOWEST, class U, __REGISTER(V)>   \
    __HOLDS(U, __INTEGERS) __HOLDS(V, __INTEGERS) void name(U& dstReg, V& srcReg);

namespace AscendC {
namespace Reg {
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };

template <__ELEMENT(T), class S, __REGISTER(U)> void Duplicate(U& dstReg, S scalarValue);
template <__ELEMENT(T), __ZEROING, class S, __REGISTER(U), std::enable_if_t<!std::is_same_v<S, U>, bool> = true>
void Duplicate(U& dstReg, S scalarValue, MaskReg& mask);
template <__ELEMENT(T), HighLowPart pos = HighLowPart::LOWEST, __ZEROING, __REGISTER(U)>
void Duplicate(U& dstReg, U& srcReg, MaskReg& mask);
template <__ELEMENT(T), IndexOrder order = IndexOrder::INCREASE_ORDER, class S, class U>
__HOLDS(U, int8_t, int16_t, int32_t, int64_t, half, float) void Arange(U& dstReg, S scalarValue);

__REG_MOVE(Move) __REG_MOVE(Copy)
__REG_WEAVE(Interleave) __REG_WEAVE(DeInterleave)
__REG_HALF(Pack) __REG_HALF(UnPack)
template <__ELEMENT(T), __REGISTER(U)> void Select(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);
template <__ELEMENT(T), __ELEMENT(T1), class U, __REGISTER(V)> void Gather(U& dstReg, U& srcReg, V& index);
}
}
