// Scalar functions ("标量计算"), and those that the compiler has built in.
#include "basic/std.h"
#include "basic/types.h"
#include "basic/vector/cast.h"

// The empty pack makes each of these lose to any function of the same name that the program or a header declares.
template <class T, class U, class... None> constexpr auto min(T a, U b, None...) { return b < a ? b : a; }
template <class T, class U, class... None> constexpr auto max(T a, U b, None...) { return a < b ? b : a; }
template <class T, class... None, class = decltype(0 - T())> constexpr T abs(T x, None...) { return x > 0 ? x : 0 - x; }
template <class T, class... None> auto sqrt(T x, None...)
{
    if constexpr (std::is_integral<T>::value) return AscendC::Std::sqrt<int64_t>(x);
    else return AscendC::Std::sqrt<float>(x);
}

namespace AscendC {
template <int countValue> [[requires(countValue == 0 || countValue == 1, "countValue must be 0 or 1")]] [[documented_on(2002, 2201, 3510)]] int64_t GetBitCount(uint64_t valueIn);
template <int countValue> [[requires(countValue == 0 || countValue == 1, "countValue must be 0 or 1")]] [[documented_on(2002, 2201, 3510)]] int64_t GetSFFValue(uint64_t valueIn);
[[documented_on(2002, 2201, 3510)]] int64_t CountLeadingZero(uint64_t valueIn);
[[documented_on(2002, 2201, 3510)]] int64_t CountBitsCntSameAsSignBit(int64_t valueIn);
template <class T> [[supports(T, uint32_t, uint64_t)]] void GetUintDivMagicAndShift(T& magic, T& shift, T divisor);

template <class T, class U, RoundMode roundMode>
[[supports(T, float)]] [[requires(std::is_same<U, half>::value ? roundMode == RoundMode::CAST_ODD : std::is_same<U, int32_t>::value &&
    (roundMode == RoundMode::CAST_ROUND || roundMode == RoundMode::CAST_CEIL || roundMode == RoundMode::CAST_FLOOR || roundMode == RoundMode::CAST_RINT),
    "a scalar float goes to half with CAST_ODD, or to int32_t with CAST_ROUND, CAST_CEIL, CAST_FLOOR or CAST_RINT")]]
[[documented_on(2002, 2201, 3510)]] U Cast(T valueIn);
[[documented_on(2201, 3510)]] inline bfloat16_t Cast(const float& fVal) { return bfloat16_t(fVal); }
[[documented_on(2201, 3510)]] inline float Cast(const bfloat16_t& bVal) { return float(bVal); }
#if __ASCEMU_ARCH__ == 3510
template <class T, class U = float, class = std::enable_if_t<SupportType<T, bfloat16_t, hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t, fp4x2_e1m2_t, fp4x2_e2m1_t>()>>
U Cast(T bVal);
#endif

template <int countValue> int64_t ScalarGetCountOfValue(uint64_t valueIn) { return GetBitCount<countValue>(valueIn); }
template <int countValue> int64_t ScalarGetSFFValue(uint64_t valueIn) { return GetSFFValue<countValue>(valueIn); }
inline int64_t ScalarCountLeadingZero(uint64_t valueIn) { return CountLeadingZero(valueIn); }
template <class T, class U, RoundMode roundMode> U ScalarCast(T valueIn) { return Cast<T, U, roundMode>(valueIn); }
inline bfloat16_t ToBfloat16(const float& fVal) { return Cast(fVal); }
template <class T> float ToFloat(const T& bVal)
{
    if constexpr (std::is_class<T>::value) return Cast(bVal);
    else return float(bfloat16_t(bVal));
}

template <class From, class To> To GetScalarBitcodeValue(From value);
template <class T> uint64_t GetScalarBitcodeValue(T value) { return GetScalarBitcodeValue<T, uint64_t>(value); }
}

// The compiler's own spellings of the same.
#define __BUILT_IN(result, name, ...) template <class... None> result name(__VA_ARGS__, None...)
__BUILT_IN(int64_t, bcnt0, uint64_t bits) { return AscendC::GetBitCount<0>(bits); }
__BUILT_IN(int64_t, bcnt1, uint64_t bits) { return AscendC::GetBitCount<1>(bits); }
__BUILT_IN(int64_t, sff0, uint64_t bits) { return AscendC::GetSFFValue<0>(bits); }
__BUILT_IN(int64_t, sff1, uint64_t bits) { return AscendC::GetSFFValue<1>(bits); }
__BUILT_IN(int64_t, clz, uint64_t bits) { return AscendC::CountLeadingZero(bits); }
__BUILT_IN(int64_t, sflbits, int64_t bits) { return AscendC::CountBitsCntSameAsSignBit(bits); }
__BUILT_IN(uint64_t, sbitset0, uint64_t bits, int64_t at) { return bits & ~(1ull << (at & 63)); }
__BUILT_IN(uint64_t, sbitset1, uint64_t bits, int64_t at) { return bits | 1ull << (at & 63); }
#define __SCALAR_CAST(name, To, mode) \
    __BUILT_IN(To, name, float value) { return AscendC::Cast<float, To, AscendC::RoundMode::mode>(value); }
__SCALAR_CAST(conv_f322f16o, half, CAST_ODD)
__SCALAR_CAST(conv_f322s32a, int32_t, CAST_ROUND)
__SCALAR_CAST(conv_f322s32c, int32_t, CAST_CEIL)
__SCALAR_CAST(conv_f322s32f, int32_t, CAST_FLOOR)
__SCALAR_CAST(conv_f322s32r, int32_t, CAST_RINT)
#undef __SCALAR_CAST
#undef __BUILT_IN
