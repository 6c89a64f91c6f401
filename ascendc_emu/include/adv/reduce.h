// Reductions and running sums along one axis of a matrix.
#include "adv/declare.h"

namespace AscendC {
// A names an axis that stays, R one that is reduced.
namespace Pattern::Reduce {
struct R {};
struct AR {};
struct RA {};
struct ARA {};
struct RAR {};
}

struct SumParams { uint32_t outter = 1; uint32_t inner; uint32_t n; };
struct MeanParams { uint32_t outter = 1; uint32_t inner; uint32_t n; };
enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };
struct CumSumConfig {
    bool isLastAxis = true;
    bool isReuseSource = false;
    bool outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
constexpr CumSumConfig defaultCumSumConfig = {true, false, true};
struct CumSumInfo { uint32_t outter = 0; uint32_t inner = 0; };

#define __BY_PATTERN(name, ...)                                                                            \
    __ADV_SCRATCHED((template <class T, class pattern, bool isReuseSource = false> [[supports(T, __VA_ARGS__)]] \
                     [[supports(pattern, Pattern::Reduce::AR, Pattern::Reduce::RA)]] __ALSO_ON() void name), \
                    (__ADV_T dst, __ADV_T src), (const uint32_t shape[], bool padded))
__BY_PATTERN(ReduceSum, float __ADV_NEWER(int32_t, uint32_t, int64_t, uint64_t))
__BY_PATTERN(ReduceMax, half, float __ADV_NEWER(bfloat16_t, __ADV_INTEGERS))
__BY_PATTERN(ReduceMin, half, float __ADV_NEWER(bfloat16_t, __ADV_INTEGERS))
#if __ADV_REGISTERS
__BY_PATTERN(ReduceMean, float)
#else
__BY_PATTERN(ReduceMean, half, float)
#endif
__BY_PATTERN(ReduceProd, float)
__BY_PATTERN(ReduceAny, uint8_t, float)
__BY_PATTERN(ReduceAll, uint8_t, float)
#undef __BY_PATTERN

__ADV_SCRATCHED((template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
                 __ADV_PAGE_USUAL __ADV_FLOATS void Sum), (__ADV_T dst, __ADV_T src), (const SumParams& params))
__ADV_SCRATCHED((template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false,
                           int32_t reduceDim = -1> __ADV_PAGE_USUAL __ADV_FLOATS [[supports(accType, T, float)]] void Mean),
                (__ADV_T dst, __ADV_T src), (const MeanParams& params))
__ADV_COUNTED((template <class T, bool isReuseSource = false> __ADV_USUAL [[supports(T, int16_t)]] void ReduceXorSum),
              LocalTensor<T>& dst, __ADV_T src0, __ADV_T src1)
__ADV_SCRATCHED((template <class T, const CumSumConfig& config = defaultCumSumConfig> __ADV_USUAL __ADV_FLOATS void CumSum),
                (LocalTensor<T>& dst, LocalTensor<T>& last_row, __ADV_T src), (const CumSumInfo& info))
}
