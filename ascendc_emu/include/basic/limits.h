// NumericLimits ("工具接口/NumericLimits工具类").
#include "basic/tensor.h"

namespace AscendC {
#if __ASCEMU_ARCH__ == 3510
#define __FLOATS half, bfloat16_t, float
#else
#define __FLOATS half, float
#endif
#define __NUMBERS [[supports(T, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, __FLOATS)]]

template <class T> struct [[documented_on(3510)]] NumericLimits {
private:
    static constexpr bool isInteger = std::is_integral<T>::value;
    static constexpr bool isSigned = std::is_signed<T>::value;
    static constexpr T Float(double ofHalf, double ofBfloat16, double ofFloat)
    {
        return T(std::is_same<T, half>::value ? ofHalf : std::is_same<T, bfloat16_t>::value ? ofBfloat16 : ofFloat);
    }

public:
    __NUMBERS static constexpr T Max()
    {
        if constexpr (isInteger) return T(~0ull >> (64 - 8 * sizeof(T) + isSigned));
        else return Float(65504, 0x1.fep127, 0x1.fffffep127);
    }
    __NUMBERS static constexpr T Lowest()
    {
        if constexpr (isInteger) return T(~Max());
        else return T(-float(Max()));
    }
    __NUMBERS static constexpr T Min() { return isInteger ? Lowest() : Float(0x1p-14, 0x1p-126, 0x1p-126); }
    [[supports(T, __FLOATS)]] static constexpr T DeNormMin() { return Float(0x1p-24, 0x1p-133, 0x1p-149); }
    [[supports(T, __FLOATS)]] static constexpr T Infinity() { return T(1e300); }
    [[supports(T, __FLOATS)]] static constexpr T NegativeInfinity() { return T(-1e300); }
    [[supports(T, __FLOATS)]] static T QuietNaN();
    [[supports(T, __FLOATS)]] static T SignalingNaN();

    static void Max(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Max(), count); }
    static void Lowest(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Lowest(), count); }
    static void Min(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Min(), count); }
    static void DeNormMin(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, DeNormMin(), count); }
    static void Infinity(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Infinity(), count); }
    static void NegativeInfinity(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, NegativeInfinity(), count); }
    static void QuietNaN(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, QuietNaN(), count); }
    static void SignalingNaN(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, SignalingNaN(), count); }
};
#undef __NUMBERS
#undef __FLOATS
}
