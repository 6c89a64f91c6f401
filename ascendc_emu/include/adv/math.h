// Elementwise mathematics.
#include "adv/config.h"
#include "adv/declare.h"

namespace AscendC {
enum class AtanAlgo { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
enum class ErfAlgo { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class TanhAlgo { INTRINSIC, SUBSECTION_COMPENSATION };
enum class PowerAlgo { INTRINSIC, DOUBLE_FLOAT_TECH };
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
struct AtanConfig { AtanAlgo algo = AtanAlgo::TAYLOR_EXPANSION; };
struct ErfConfig { ErfAlgo algo = ErfAlgo::PADE_APPROXIMATION; };
struct TanhConfig { TanhAlgo algo = TanhAlgo::INTRINSIC; };
struct PowerConfig { PowerAlgo algo = PowerAlgo::INTRINSIC; };
struct FmodConfig { FmodAlgo algo = FmodAlgo::NORMAL; uint32_t iterationNum = FMOD_ITERATION_NUM_MAX; };
constexpr AtanConfig defaultAtanConfig = {};
constexpr CosConfig defaultCosConfig = {};
constexpr SinConfig defaultSinConfig = {};
constexpr ErfConfig defaultErfConfig = {};
constexpr PowerConfig defaultPowerConfig = {};
constexpr TanhConfig DEFAULT_TANH_CONFIG = {};
constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

#define __EVERYWHERE template <class T, bool isReuseSource = false>
#define __PLAIN __EVERYWHERE __ADV_USUAL
#define __TUNED(name, fallback) \
    template <class T, bool isReuseSource = false __ADV_NEWER(const name##Config& config = fallback)> __ADV_USUAL
#define __UNARY(head, name) __ADV_ELEMENTWISE((head __ADV_FLOATS void name), __ADV_T dst, __ADV_T src)
#define __COUNTED_UNARY(name) __ADV_COUNTED((__PLAIN __ADV_FLOATS void name), __ADV_T dst, __ADV_T src)
__UNARY(__PLAIN, Acos)
__UNARY(__PLAIN, Acosh)
__UNARY(__PLAIN, Asin)
__UNARY(__PLAIN, Asinh)
__UNARY(__PLAIN, Atanh)
__UNARY(__PLAIN, Cosh)
__UNARY(__PLAIN, Erfc)
__UNARY(__PLAIN, Frac)
__UNARY(__PLAIN, Log2)
__UNARY(__PLAIN, Sinh)
__UNARY(__PLAIN, Tan)
__UNARY(__PLAIN, Trunc)
__UNARY(__TUNED(Atan, defaultAtanConfig) __ALGORITHM(config.algo == AtanAlgo::POLYNOMIAL_APPROXIMATION, float), Atan)
__UNARY(__TUNED(Cos, defaultCosConfig), Cos)
__UNARY(__TUNED(Erf, defaultErfConfig), Erf)
__UNARY(__TUNED(Sin, defaultSinConfig), Sin)
__UNARY(__TUNED(Tanh, DEFAULT_TANH_CONFIG), Tanh)
__COUNTED_UNARY(Ceil)
__ADV_COUNTED((__PLAIN __ADV_FLOATS __ADV_REUSES_FLOATS void Digamma), __ADV_T dst, __ADV_T src)
__ADV_COUNTED((__EVERYWHERE __NOT_ON_910 __ADV_FLOATS void Floor), __ADV_T dst, __ADV_T src)
__COUNTED_UNARY(Lgamma)
__COUNTED_UNARY(Round)
__PLAIN __ADV_FLOATS void Log(__ADV_T dst, __ADV_T src, uint32_t count);
__PLAIN __ADV_FLOATS void Log(__ADV_T dst, __ADV_T src);
__PLAIN __ADV_FLOATS void Log10(__ADV_T dst, __ADV_T src, uint32_t count);
__PLAIN __ADV_FLOATS void Log10(__ADV_T dst, __ADV_T src);
__ADV_ELEMENTWISE((__PLAIN [[supports(T, half, float __ADV_NEWER(int64_t))]] void Sign), __ADV_T dst, __ADV_T src)
__ADV_COUNTED((template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
               __ADV_USUAL __ADV_PAGE_RECENT __ADV_FLOATS void Exp), __ADV_T dst, __ADV_T src)

#define __POWER (__TUNED(Power, defaultPowerConfig) \
    __ADV_NEWER_REQUIRES(config.algo == PowerAlgo::INTRINSIC ? !__adv::is<T, bfloat16_t> : __adv::is<T, half, bfloat16_t, float>, \
                         "takes bfloat16_t only with DOUBLE_FLOAT_TECH, and integers only with INTRINSIC") \
    [[supports(T, half, float, int32_t __ADV_NEWER(bfloat16_t, int8_t, uint8_t, int16_t, uint16_t, uint32_t))]] void Power)
__ADV_ELEMENTWISE(__POWER, __ADV_T dst, __ADV_T src0, __ADV_T src1)
__ADV_ELEMENTWISE(__POWER, __ADV_T dst, __ADV_T src0, const T& src1)
__ADV_ELEMENTWISE(__POWER, __ADV_T dst, const T& src0, __ADV_T src1)
__ADV_ELEMENTWISE((__TUNED(Fmod, DEFAULT_FMOD_CONFIG) __ADV_FLOATS __ALGORITHM(config.algo == FmodAlgo::ITERATION_COMPENSATION, float)
                   __ADV_NEWER_REQUIRES(1 <= config.iterationNum && config.iterationNum <= 11, "iterates 1 to 11 times")
                   void Fmod), __ADV_T dst, __ADV_T src0, __ADV_T src1)
__ADV_ELEMENTWISE((__EVERYWHERE __NOT_ON_910 [[supports(T, int16_t, uint16_t)]] void Xor), __ADV_T dst, __ADV_T src0, __ADV_T src1)
// Before 3510 these are one Mins or Maxs, and take their types.
#if __ADV_REGISTERS
#define __CLAMPED __ADV_FLOATS
#else
#define __CLAMPED [[supports(T, half, float, int16_t, int32_t)]]
#endif
__ADV_SCRATCHED((__PLAIN __CLAMPED void ClampMax), (__ADV_T dst, __ADV_T src), (T scalar, uint32_t count))
__ADV_SCRATCHED((__PLAIN __CLAMPED void ClampMin), (__ADV_T dst, __ADV_T src), (T scalar, uint32_t count))
template <class T, class U, bool isReuseSource = false> __ADV_PAGE_USUAL __ADV_FLOATS [[supports(U, half, T)]]
void Axpy(__ADV_T dst, const LocalTensor<U>& src, U scalar, __ADV_TMP, uint32_t count);

#if __ADV_REGISTERS
#define __REUSE(name, fallback) struct name##Config { bool isReuseSource; }; constexpr name##Config fallback = {false};
#define __CONFIGURED(name, fallback, ...) template <const name##Config& config = fallback, __VA_ARGS__>
#define __BITWISE(name, fallback, ...)                                       \
    __REUSE(name, fallback)                                                  \
    __CONFIGURED(name, fallback, class T) [[supports(T, __ADV_INTEGERS)]] \
    void name(__ADV_T dst, __VA_ARGS__, uint32_t count);
__BITWISE(BitwiseAnd, DEFAULT_BITWISE_AND_CONFIG, __ADV_T src0, __ADV_T src1)
__BITWISE(BitwiseOr, DEFAULT_BITWISE_OR_CONFIG, __ADV_T src0, __ADV_T src1)
__BITWISE(BitwiseXor, DEFAULT_BITWISE_XOR_CONFIG, __ADV_T src0, __ADV_T src1)
__BITWISE(BitwiseNot, DEFAULT_BITWISE_NOT_CONFIG, __ADV_T src)

#define __OF_U const LocalTensor<U>&
#define __LOGICAL(name, fallback, ...)                                                                       \
    __REUSE(name, fallback)                                                                                  \
    __CONFIGURED(name, fallback, class T, class U) [[supports(T, bool)]] [[supports(U, bool, __ADV_NUMBERS)]] \
    void name(__ADV_T dst, __VA_ARGS__, uint32_t count);
__LOGICAL(LogicalAnd, DEFAULT_LOGICAL_AND_CONFIG, __OF_U src0, __OF_U src1)
__LOGICAL(LogicalOr, DEFAULT_LOGICAL_OR_CONFIG, __OF_U src0, __OF_U src1)
__LOGICAL(LogicalXor, DEFAULT_LOGICAL_XOR_CONFIG, __OF_U src0, __OF_U src1)
__LOGICAL(LogicalNot, DEFAULT_LOGICAL_NOT_CONFIG, __OF_U src)

#define __LOGICAL_SCALAR(name, fallback)                                          \
    struct name##Config { bool isReuseSource; int8_t scalarTensorIndex; };        \
    constexpr name##Config fallback = {false, 1};                                 \
    __CONFIGURED(name, fallback, class T, class U, class S) [[supports(T, bool)]] \
    [[supports(__adv::Element<U>, bool, __ADV_NUMBERS)]] [[supports(__adv::Element<S>, __adv::Element<U>)]] \
    [[requires(__adv::is_tensor<U> || __adv::is_tensor<S>, "needs a tensor among its two operands")]]      \
    [[requires(config.scalarTensorIndex == 0 || config.scalarTensorIndex == 1, "takes a scalarTensorIndex of 0 or 1")]] \
    void name(__ADV_T dst, const U& src0, const S& src1, uint32_t count);
__LOGICAL_SCALAR(LogicalAnds, DEFAULT_LOGICAL_ANDS_CONFIG)
__LOGICAL_SCALAR(LogicalOrs, DEFAULT_LOGICAL_ORS_CONFIG)

#define __CLASSIFY(name, fallback)                                                                  \
    __REUSE(name, fallback)                                                                         \
    __ADV_COUNTED((__CONFIGURED(name, fallback, class T, class U) [[supports(U, half, float)]] \
                   [[supports(T, bool, U)]] void name), __ADV_T dst, __OF_U src)
__CLASSIFY(IsNan, DEFAULT_IS_NAN_CONFIG)
__CLASSIFY(IsInf, DEFAULT_IS_INF_CONFIG)
template <class T, class U> [[supports(T, half, bfloat16_t, float)]] [[supports(U, bool, T)]]
void IsFinite(__OF_U dst, __ADV_T src, uint32_t count);

#define __FLOATING(name, fallback, ...) \
    __REUSE(name, fallback) __ADV_COUNTED((__CONFIGURED(name, fallback, class T) __ADV_FLOATS void name), __VA_ARGS__)
__FLOATING(Rint, DEFAULT_RINT_CONFIG, __ADV_T dst, __ADV_T src)
__FLOATING(Fma, DEFAULT_FMA_CONFIG, __ADV_T dst, __ADV_T src0, __ADV_T src1, __ADV_T src2)
__FLOATING(SinCos, DEFAULT_SINCOS_CONFIG, __ADV_T sines, __ADV_T cosines, __ADV_T src)
__ADV_ELEMENTWISE((__PLAIN [[supports(T, half, bfloat16_t, float)]] void Hypot), __ADV_T dst, __ADV_T src0, __ADV_T src1)

__REUSE(Clamp, DEFAULT_CLAMP_CONFIG)
__CONFIGURED(Clamp, DEFAULT_CLAMP_CONFIG, class T, class U, class S) [[supports(T, __ADV_NUMBERS)]]
[[supports(__adv::Element<U>, T)]] [[supports(__adv::Element<S>, T)]]
void Clamp(__ADV_T dst, __ADV_T src, const U& low, const S& high, uint32_t count);
template <class T, class U, class S, class V> [[supports(T, bool, __ADV_NUMBERS)]] [[supports(V, bool)]]
[[requires((!__adv::is_tensor<U> || __adv::is<U, T>) && (!__adv::is_tensor<S> || __adv::is<S, T>), "takes tensors of one type")]]
void Where(__ADV_T dst, const U& src0, const S& src1, const LocalTensor<V>& condition, uint32_t count);
#undef __REUSE
#undef __CONFIGURED
#undef __BITWISE
#undef __OF_U
#undef __LOGICAL
#undef __LOGICAL_SCALAR
#undef __CLASSIFY
#undef __FLOATING
#endif
#undef __EVERYWHERE
#undef __PLAIN
#undef __TUNED
#undef __UNARY
#undef __COUNTED_UNARY
#undef __POWER
#undef __CLAMPED
}
