#include <type_traits>

namespace AscendC {
enum class TPosition : uint8_t {
    GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, SHM = SPM, TSCM,
    C2PIPE2GM, C2PIPE2LOCAL, MAX
};
using QuePosition = TPosition;
enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

// Elements that have no scalar arithmetic. The library knows each format by the name of its struct.
struct int4b_t { uint8_t storage; };

template <class T, class U> struct IsSameType : std::is_same<T, U> {};
template <class T> using PrimT = T;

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

constexpr int32_t g_coreType = __ascemu_side;
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
