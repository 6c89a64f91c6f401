#include <type_traits>
#include "basic/data_format.h"

// Elements that have no scalar arithmetic. The library knows each format by the name of its struct.
struct int4b_t {
    int4b_t() = default;
    int4b_t(int32_t value) : storage(value & 15) {}
    operator int8_t() const { return (storage & 15 ^ 8) - 8; }
    uint8_t storage;
};

namespace AscendC {
enum class TPosition : uint8_t {
    GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, SHM = SPM, TSCM,
    C2PIPE2GM, C2PIPE2LOCAL, MAX
};
using QuePosition = TPosition;
enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

enum class CacheMode { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode { READ = 1, WRITE, RW };

constexpr Hardware GetPhyType(TPosition pos)
{
    if (__ASCEMU_ARCH__ <= 2002 && pos == TPosition::C2) return Hardware::L0C;
    if (__ASCEMU_ARCH__ <= 2002 && pos == TPosition::C1) return Hardware::UB;
    if ((__ASCEMU_ARCH__ <= 2002 || __ASCEMU_ARCH__ == 3002) && pos == TPosition::CO2) return Hardware::UB;
    switch (pos) {
        case TPosition::GM: case TPosition::CO2: return Hardware::GM;
        case TPosition::A1: case TPosition::B1: case TPosition::C1: case TPosition::SHM: case TPosition::TSCM: return Hardware::L1;
        case TPosition::A2: return Hardware::L0A;
        case TPosition::B2: return Hardware::L0B;
        case TPosition::CO1: return Hardware::L0C;
        case TPosition::C2: return Hardware::BIAS;
        case TPosition::C2PIPE2GM: return Hardware::FIXBUF;
        default: return Hardware::UB;
    }
}

struct ShapeInfo {
    ShapeInfo() {}
    ShapeInfo(uint8_t dim, const uint32_t dims[], uint8_t originalDim, const uint32_t originalDims[], DataFormat format)
        : shapeDim(dim), originalShapeDim(originalDim), dataFormat(format)
    {
        for (int i = 0; i < dim; ++i) shape[i] = dims[i];
        for (int i = 0; i < originalDim; ++i) originalShape[i] = originalDims[i];
    }
    ShapeInfo(uint8_t dim, const uint32_t dims[], DataFormat format = DataFormat::ND) : ShapeInfo(dim, dims, dim, dims, format) {}
    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[8] = {};
    uint32_t originalShape[8] = {};
    DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& shapeInfo)
{
    uint64_t product = 1;
    for (int i = 0; i < shapeInfo.shapeDim; ++i) product *= shapeInfo.shape[i];
    return product;
}

using ::int4b_t;

template <class T> struct Complex {
    using EleType = T;
    Complex() : real(0), imag(0) {}
    Complex(T re, T im) : real(re), imag(im) {}
    template <class U> Complex(const U re) : real(T(re)), imag(0) {}
    bool operator==(const Complex& other) const { return real == other.real && imag == other.imag; }
    T real;
    T imag;
};

template <bool b> using BoolInst = std::integral_constant<bool, b>;
using TrueType = BoolInst<true>;
using FalseType = BoolInst<false>;
template <class T, class U> struct IsSameType : std::is_same<T, U> {};
template <bool condition, class T, class U> struct Conditional : std::conditional<condition, T, U> {};
template <class... Types> struct Tuple {};
template <class T, class... Types> constexpr bool SupportType() { return (std::is_same<T, Types>::value || ...); }
template <class T, int... sizes> constexpr bool SupportBytes() { return ((sizeof(T) == sizes) || ...); }
template <auto value, auto... values> constexpr bool SupportEnum() { return ((value == values) || ...); }

// The element of a tensor, whose parameter is either that or a TensorTrait.
template <class T, class = void> struct ElementOf { using type = T; };
template <class T> struct ElementOf<T, std::void_t<typename T::LiteType>> { using type = typename T::LiteType; };
template <class T> using PrimT = typename ElementOf<T>::type;

// switches.h makes it true where the program defines ASCENDC_CPU_DEBUG.
namespace Internal { template <class> constexpr bool inCpuDebugger = false; }
#define __CPU_DEBUGGER_ONLY [[requires(Internal::inCpuDebugger<void>, "exists only where ASCENDC_CPU_DEBUG is defined")]]

constexpr int32_t MIX = 0;
constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;
}

struct fp8_e4m3fn_t { uint8_t storage; };
struct fp8_e5m2_t { uint8_t storage; };
struct fp8_e8m0_t { uint8_t storage; };
struct hifloat8_t { uint8_t storage; };
struct fp4x2_e2m1_t { uint8_t storage; };
struct fp4x2_e1m2_t { uint8_t storage; };
namespace AscendC { using ::fp8_e8m0_t; }
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;
using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;

constexpr int32_t g_coreType = __ascemu_side;
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_AICORE constexpr(false)
#define UB_ADDR __ubuf__ uint8_t*
#define KERNEL_LOG(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define DEBUG_CODE(...)
