// Functions whose result has another element type than their operands.
#include "reg/types.h"

#define __REG_EXP_SUB(name)                                                                                     \
    template <__ELEMENT(T), __ELEMENT(T1), RegLayout layout = RegLayout::ZERO, __ZEROING, class U, class V>     \
    __HOLDS(U, float) __HOLDS(V, half, float) void name(U& dstReg, V& srcReg, V& srcReg1, MaskReg& mask);
#define __REG_MULS_CAST(name)                                                                                   \
    template <__ELEMENT(T), __ELEMENT(T1), class S, RegLayout layout = RegLayout::ZERO, class U, class V>       \
    __HOLDS(U, half) __HOLDS(V, float) void name(U& dstReg, V& srcReg, S scalarValue, MaskReg& mask);

namespace AscendC {
namespace Reg {
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
struct CastTrait {
    RegLayout layoutMode = RegLayout::UNKNOWN;
    SatMode satMode = SatMode::UNKNOWN;
    MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
    RoundMode roundMode = RoundMode::UNKNOWN;
};
constexpr CastTrait castTrait = {};

template <__ELEMENT(T), __ELEMENT(T1), const CastTrait& trait = castTrait, class U, class V>
void Cast(U& dstReg, V& srcReg, MaskReg& mask);

__REG_EXP_SUB(ExpSub) __REG_EXP_SUB(FusedExpSub)
__REG_MULS_CAST(MulsCast) __REG_MULS_CAST(FusedMulsCast)

template <__ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V, std::enable_if_t<!std::is_same_v<U, V>, bool> = true>
__HOLDS(V, __COMPLEX) void Abs(U& dstReg, V& srcReg, MaskReg& mask);
}
}
