// Making masks, and computing on them ("MaskReg", "MaskReg计算").
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __MASK_BINARY(name) void name(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg& mask);
#define __MASK_UNARY(name) void name(MaskReg& dst, MaskReg& src, MaskReg& mask);
#define __MASK_HALF(name) template <HighLowPart part = HighLowPart::LOWEST> void name(MaskReg& dst, MaskReg& src);
#define __MASK_WEAVE(name) \
    template <class T> [[requires(sizeof(T) <= 4, "the elements must have at most 32 bits")]] void name(MaskReg& dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1);

namespace AscendC {
namespace Reg {
enum class MaskPattern { ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15 };

template <class T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne> [[batched]] MaskReg CreateMask();
template <class T, const RegTrait& regTrait = RegTraitNumOne> [[batched]] MaskReg UpdateMask(uint32_t& scalarValue);
template <class T> [[requires(sizeof(T) == 2 || sizeof(T) == 4, "the elements must have 16 or 32 bits")]] MaskReg MoveMask();
template <__ELEMENT(T), int16_t offset, class U>
[[requires(__BYTES(U) == 2 || __BYTES(U) == 4, "the elements must have 16 or 32 bits")]]
[[requires(0 <= offset && offset < 8 * __BYTES(U), "the offset must be below the bits of an element")]]
void MaskGenWithRegTensor(MaskReg& dst, U& srcReg);

__MASK_BINARY(And) __MASK_BINARY(MaskAnd)
__MASK_BINARY(Or) __MASK_BINARY(MaskOr)
__MASK_BINARY(Xor) __MASK_BINARY(MaskXor)
__MASK_BINARY(Select) __MASK_BINARY(MaskSel)
__MASK_UNARY(Not) __MASK_UNARY(MaskNot)
__MASK_UNARY(Move) __MASK_UNARY(MaskMov)
inline void Move(MaskReg& dst, MaskReg& src) { dst = src; }
inline void MaskMov(MaskReg& dst, MaskReg& src) { dst = src; }
__MASK_HALF(Pack) __MASK_HALF(MaskPack)
__MASK_HALF(UnPack) __MASK_HALF(MaskUnPack)
__MASK_WEAVE(Interleave) __MASK_WEAVE(MaskInterleave)
__MASK_WEAVE(DeInterleave) __MASK_WEAVE(MaskDeInterleave)

template <__ELEMENT(T), CMPMODE mode = CMPMODE::EQ, __REGISTER(U)> __HOLDS(U, __B8, __B16_B32, __B64) __NAMES(T, U)
void Compare(MaskReg& dst, U& srcReg0, U& srcReg1, MaskReg& mask);
#define __COMPARE_SCALAR(name)                                                                                  \
    template <__ELEMENT(T), CMPMODE mode = CMPMODE::EQ, class U, class S> __HOLDS(U, __B8, __B16_B32, __B64) __NAMES(T, U) \
    void name(MaskReg& dst, U& srcReg, S scalarValue, MaskReg& mask);
__COMPARE_SCALAR(Compares) __COMPARE_SCALAR(CompareScalar)
}
}

// The compiler's own spellings of UpdateMask and CreateMask.
struct __post_update {};
constexpr __post_update POST_UPDATE = {};
#define __PREDICATES(width, T)                                                                                       \
    inline vector_bool plt_b##width(uint32_t& count, __post_update) { return AscendC::Reg::UpdateMask<T>(count); }   \
    template <class Pattern> vector_bool pset_b##width(Pattern) { return AscendC::Reg::CreateMask<T, Pattern::value>(); }
__PREDICATES(8, uint8_t) __PREDICATES(16, uint16_t) __PREDICATES(32, uint32_t)
#endif
