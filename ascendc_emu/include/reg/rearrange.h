// Filling registers, and moving elements between their lanes.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __REG_MOVE(name)                                                                                          \
    template <__ELEMENT(T), MaskMergeMode mode = MaskMergeMode::MERGING, __REGISTER(U)> __NAMES(T, U)             \
    __HOLDS(U, bool, __B8, __B16_B32, __B64) [[requires(mode == MaskMergeMode::MERGING, "its mode must be MERGING")]] \
    void name(U& dstReg, U& srcReg, MaskReg mask);                                                                \
    template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U) void name(U& dstReg, U& srcReg) { dstReg = srcReg; }
#define __REG_WEAVE(name)                                                                                     \
    template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U)                                                      \
    [[requires(__BYTES(U) < 8 || U::REG_NUM == 2, "elements of 64 bits need a tensor of RegTraitNumTwo")]]    \
    void name(U& dstReg, U& dstReg1, U& srcReg0, U& srcReg1);
#define __REG_HALF(name, test, why)                                                                           \
    template <__ELEMENT(T), __ELEMENT(T1), HighLowPart part = HighLowPart::LOWEST, class U, __REGISTER(V)>    \
    __HOLDS(U, __INTEGERS) __HOLDS(V, __INTEGERS) __NAMES(T, U) __NAMES(T1, V) [[requires(test, why)]]        \
    [[documented_if(part == HighLowPart::LOWEST || U::REG_NUM + V::REG_NUM == 2, "RegTraitNumTwo needs LOWEST")]] \
    void name(U& dstReg, V& srcReg);
#define __SIGNED(U) __is_signed<typename U::ActualT>

namespace AscendC {
namespace Reg {
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };

template <__ELEMENT(T), class S, __REGISTER(U)> __NAMES(T, U) void Duplicate(U& dstReg, S scalarValue);
template <__ELEMENT(T), __ZEROING, class S, __REGISTER(U), std::enable_if_t<!std::is_same_v<S, U>, bool> = true>
__NAMES(T, U) void Duplicate(U& dstReg, S scalarValue, MaskReg& mask);
template <__ELEMENT(T), HighLowPart pos = HighLowPart::LOWEST, __ZEROING, __REGISTER(U)>
__NAMES(T, U) void Duplicate(U& dstReg, U& srcReg, MaskReg& mask);
template <__ELEMENT(T), IndexOrder order = IndexOrder::INCREASE_ORDER, class S, class U>
__HOLDS(U, int8_t, int16_t, int32_t, int64_t, half, float) __NAMES(T, U) void Arange(U& dstReg, S scalarValue);

__REG_MOVE(Move) __REG_MOVE(Copy)
__REG_WEAVE(Interleave) __REG_WEAVE(DeInterleave)
__REG_HALF(Pack, 2 * __BYTES(U) == __BYTES(V) && !__SIGNED(U), "the result must be unsigned, and half as wide")
__REG_HALF(UnPack, __BYTES(U) == 2 * __BYTES(V) && __SIGNED(U) == __SIGNED(V), "the result must be twice as wide, and of the same sign")
template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U) void Select(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask);
template <__ELEMENT(T), __ELEMENT(T1), class U, __REGISTER(V)> __HOLDS(V, uint8_t, uint16_t, uint32_t) __NAMES(T, U) __NAMES(T1, V)
[[requires(__BYTES(U) == __BYTES(V), "the indexes must be as wide as the elements")]] void Gather(U& dstReg, U& srcReg, V& index);
}
}
#endif
