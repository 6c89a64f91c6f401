// Functions whose result has another element type than their operands.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __EVEN_OR_ODD [[requires(layout == RegLayout::ZERO || layout == RegLayout::ONE, "its layout must be ZERO or ONE")]]
#define __REG_EXP_SUB(name)                                                                                     \
    template <__ELEMENT(T), __ELEMENT(T1), RegLayout layout = RegLayout::ZERO, __ZEROING, class U, class V>     \
    __HOLDS(U, float) __HOLDS(V, half, float) __NAMES(T, U) __NAMES(T1, V) __ZEROES(mode) __EVEN_OR_ODD         \
    void name(U& dstReg, V& srcReg, V& srcReg1, MaskReg& mask);
#define __REG_MULS_CAST(name)                                                                                   \
    template <__ELEMENT(T), __ELEMENT(T1), class S, RegLayout layout = RegLayout::ZERO, class U, class V>       \
    __HOLDS(U, half) __HOLDS(V, float) __NAMES(T, U) __NAMES(T1, V) [[supports(S, float)]] __EVEN_OR_ODD        \
    void name(U& dstReg, V& srcReg, S scalarValue, MaskReg& mask);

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

template <class T> constexpr bool __is_nibbles = __is_among<T, int4x2_t, int4b_t, fp4x2_e2m1_t, fp4x2_e1m2_t>;
#define __TO(type, ...) __is_same<To, type> ? __is_among<From, __VA_ARGS__> :
template <class To, class From> constexpr bool __casts =
    __TO(half, int4x2_t, int4b_t, int8_t, uint8_t, hifloat8_t, int16_t, bfloat16_t, float)
    __TO(float, hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t, int16_t, half, bfloat16_t, int32_t, int64_t)
    __TO(bfloat16_t, int4x2_t, int4b_t, fp4x2_e2m1_t, fp4x2_e1m2_t, fp8_e8m0_t, half, float)
    __TO(int32_t, int8_t, int16_t, half, bfloat16_t, float, int64_t) __TO(uint32_t, uint8_t, int16_t, uint16_t)
    __TO(int16_t, int4x2_t, int4b_t, int8_t, half, int32_t, uint32_t, float) __TO(uint16_t, uint8_t, int32_t, uint32_t)
    __TO(int8_t, half) __TO(uint8_t, int16_t, uint16_t, half, int32_t, uint32_t) __TO(int64_t, int32_t, float)
    __TO(int4x2_t, int16_t, half) __TO(int4b_t, int16_t, half) __TO(hifloat8_t, half, float) __TO(fp8_e5m2_t, float)
    __TO(fp8_e4m3fn_t, float) __TO(fp8_e8m0_t, bfloat16_t) __TO(fp4x2_e2m1_t, bfloat16_t) __TO(fp4x2_e1m2_t, bfloat16_t) false;
#undef __TO
template <class To, class From, RoundMode mode> constexpr bool __rounds =
    __is_same<To, hifloat8_t>                  ? mode == RoundMode::CAST_ROUND || mode == RoundMode::CAST_HYBRID
    : __is_among<To, fp8_e4m3fn_t, fp8_e5m2_t> ? mode == RoundMode::CAST_RINT
    : mode == RoundMode::CAST_ODD              ? __is_same<To, half> && __is_same<From, float>
                                               : mode != RoundMode::CAST_HYBRID;
template <class U, class V> constexpr bool __has_nibbles = __is_nibbles<typename U::ActualT> || __is_nibbles<typename V::ActualT>;
template <class U, class V> constexpr bool __doubles_width =
    (__BYTES(U) == 2 * __BYTES(V) || __BYTES(V) == 2 * __BYTES(U)) && U::REG_NUM == V::REG_NUM && !__has_nibbles<U, V>;

template <__ELEMENT(T), __ELEMENT(T1), const CastTrait& trait = castTrait, class U, class V> __NAMES(T, U) __NAMES(T1, V)
[[runs_if((__casts<typename U::ActualT, typename V::ActualT>), "no register Cast goes between these types")]]
[[requires((!__doubles_width<U, V> || trait.layoutMode == RegLayout::ZERO || trait.layoutMode == RegLayout::ONE),
           "between these widths the layout must be ZERO or ONE")]]
[[requires((trait.mrgMode != MaskMergeMode::MERGING || (trait.layoutMode <= RegLayout::ZERO && !__has_nibbles<U, V>)),
           "MERGING needs the layout ZERO or UNKNOWN, and no type of 4 bits")]]
[[requires((!__IS(U, bfloat16_t) || !__IS(V, float) || trait.roundMode != RoundMode::CAST_NONE), "float to bfloat16_t needs a rounding mode")]]
[[documented_if((__rounds<typename U::ActualT, typename V::ActualT, trait.roundMode>), "this conversion has no such rounding mode")]]
void Cast(U& dstReg, V& srcReg, MaskReg& mask);

__REG_EXP_SUB(ExpSub) __REG_EXP_SUB(FusedExpSub)
__REG_MULS_CAST(MulsCast) __REG_MULS_CAST(FusedMulsCast)

template <__ELEMENT(T), __ELEMENT(T1), __ZEROING, class U, class V, std::enable_if_t<!std::is_same_v<U, V>, bool> = true>
__HOLDS(V, __COMPLEX) __HOLDS(U, half, float) [[requires(2 * __BYTES(U) == __BYTES(V), "the result must have the type of a part")]]
void Abs(U& dstReg, V& srcReg, MaskReg& mask);
}
}
#endif
