// The element types that the cube unit takes on this target.
#include "basic/tensor.h"

namespace AscendC {
#if __ASCEMU_ARCH__ == 3510
// An fp8 element in L0A or L0B that has a scale. It makes Mmad act as MmadMx.
struct mx_fp8_e4m3_t { uint8_t storage; };
struct mx_fp8_e5m2_t { uint8_t storage; };
#endif

namespace Internal {
template <class T, class... Types> constexpr bool isAmong = (std::is_same<PrimT<T>, Types>::value || ...);
template <class T> constexpr bool isFp8 = isAmong<T, fp8_e4m3fn_t, fp8_e5m2_t>;
template <class T> constexpr bool isFp4 = isAmong<T, fp4x2_e2m1_t, fp4x2_e1m2_t>;
template <class A, class B, class... Types>
constexpr bool areBoth = isAmong<A, Types...> && std::is_same<PrimT<A>, PrimT<B>>::value;

template <class C, class A, class B>
constexpr bool isScaledProduct = isAmong<C, float> && ((isFp4<A> && isFp4<B>) || (isFp8<A> && isFp8<B>));

#if __ASCEMU_ARCH__ == 3510
template <class T> constexpr bool isScaledFp8 = isAmong<T, mx_fp8_e4m3_t, mx_fp8_e5m2_t>;
template <class C, class A, class B>
constexpr bool isProduct = isScaledProduct<C, A, B> || (isAmong<C, int32_t> && areBoth<A, B, int8_t>) ||
    (isAmong<C, float> && (areBoth<A, B, half, bfloat16_t, float, hifloat8_t> || (isScaledFp8<A> && isScaledFp8<B>)));
template <class To, class From>
constexpr bool isFixpipePair =
    (isAmong<From, float> && isAmong<To, float, half, bfloat16_t, int8_t, uint8_t, fp8_e4m3fn_t, hifloat8_t>) ||
    (isAmong<From, int32_t> && isAmong<To, int32_t, half, bfloat16_t, int8_t, uint8_t>);
#else
template <class C, class A, class B>
#if __ASCEMU_ARCH__ <= 2002
constexpr bool isProduct = (isAmong<C, float, half> && areBoth<A, B, half>) ||
    (isAmong<C, int32_t> && isAmong<A, int8_t, uint8_t> && isAmong<B, int8_t>) ||
    (__ASCEMU_ARCH__ == 2002 ? isAmong<C, int32_t> && areBoth<A, B, uint8_t, int4b_t> : isAmong<C, uint32_t> && areBoth<A, B, uint8_t>);
#else
constexpr bool isProduct = (isAmong<C, int32_t> && areBoth<A, B, int8_t, int4b_t>) ||
    (isAmong<C, float> && areBoth<A, B, half, bfloat16_t, float>);
#endif
template <class To, class From>
constexpr bool isFixpipePair = (isAmong<From, float> && isAmong<To, float, half, bfloat16_t, int8_t, uint8_t>) ||
    (isAmong<From, int32_t> && isAmong<To, int32_t, half, int8_t, uint8_t>);
#endif
}
}
