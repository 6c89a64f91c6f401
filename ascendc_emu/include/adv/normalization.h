// Normalisation, its gradients, and Welford's running mean and variance.
#include "adv/config.h"
#include "adv/declare.h"
#include "adv/tiling_data.h"

namespace AscendC {
struct LayerNormConfig {
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
    bool isOutputRstd = true;
};
constexpr LayerNormConfig LNCFG_NORM = {};
struct LayerNormPara { uint32_t aLength; uint32_t rLength; uint32_t rLengthWithPadding; };
struct LayerNormGradShapeInfo { DataFormat dataFormat = DataFormat::ND; };

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
};
constexpr NormalizeConfig NLCFG_NORM = {};
constexpr NormalizeConfig NLCFG_NOBETA = {ReducePattern::AR, -1, true, false};
constexpr NormalizeConfig NLCFG_NOGAMMA = {ReducePattern::AR, -1, false, true};
constexpr NormalizeConfig NLCFG_NOOPT = {ReducePattern::AR, -1, true, true};
struct NormalizePara { uint32_t aLength; uint32_t rLength; uint32_t rLengthWithPadding; };

struct WelfordUpdateConfig {
    constexpr WelfordUpdateConfig(bool inplace) : isInplace(inplace) {}
    bool isInplace;
};
constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {false};
struct WelfordUpdateParam { uint32_t rnLength; uint32_t abLength; uint32_t abComputeLength; float nRec; };
struct WelfordFinalizeConfig {
    constexpr WelfordFinalizeConfig(bool correction) : isCorrection(correction) {}
    bool isCorrection;
};
constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {false};
struct WelfordFinalizePara {
    uint32_t rnLength;
    uint32_t abLength;
    uint32_t headCount;
    uint32_t headCountLength;
    uint32_t tailCount;
    uint32_t tailCountLength;
    float abRec;
    float rRec;
#if __ADV_REGISTERS
    float rRecWithCorrection;
#endif
};

#define __FLOAT const LocalTensor<float>&
#define __OF_U const LocalTensor<U>&
#define __PLAIN template <class T, bool isReuseSource = false> __ADV_USUAL __ADV_FLOATS
#define __BLOCKED template <class T, bool isReuseSource = false, bool isBasicBlock = false> __ADV_USUAL __ADV_FLOATS
#define __RESULTS __ADV_T dst, __ADV_T mean, __ADV_T variance, __ADV_T src
#define __WIDE __ADV_USUAL [[supports(T, half, float __ADV_NEWER(bfloat16_t))]]
#define __MIXED(config_type, fallback) \
    template <class U, class T, bool isReuseSource = false, const config_type& config = fallback> __WIDE [[supports(U, T, float)]] \
    [[requires(!config.isOnlyOutput, "does not take isOnlyOutput")]]
__ADV_SCRATCHED((__PLAIN void LayerNorm), (__RESULTS, __ADV_T gamma, __ADV_T beta), (T epsilon, LayerNormTiling& tiling))
__ADV_SCRATCHED((__PLAIN __ADV_PAGE_RECENT __ADV_REUSES_FLOATS void GroupNorm),
                (__RESULTS, __ADV_T gamma, __ADV_T beta), (T epsilon, GroupNormTiling& tiling))
__ADV_SCRATCHED((__BLOCKED void BatchNorm), (__RESULTS, __ADV_T gamma, __ADV_T beta), (T epsilon, BatchNormTiling& tiling))
__ADV_SCRATCHED((__BLOCKED __ADV_REUSES_FLOATS void DeepNorm), (__RESULTS, __ADV_T residual, __ADV_T beta, __ADV_T gamma),
                (T alpha, T epsilon, DeepNormTiling& tiling))
__ADV_SCRATCHED((template <class T, bool isBasicBlock = false> __ADV_USUAL __ADV_FLOATS void RmsNorm),
                (__ADV_T dst, __ADV_T src, __ADV_T gamma), (T epsilon, const RmsNormTiling& tiling))
__ADV_SCRATCHED((__MIXED(LayerNormConfig, LNCFG_NORM) void LayerNorm),
                (__ADV_T dst, __FLOAT mean, __FLOAT variance, __ADV_T src, __OF_U gamma, __OF_U beta, float epsilon),
                (const LayerNormPara& para, const LayerNormSeparateTiling& tiling))
__ADV_SCRATCHED((__MIXED(NormalizeConfig, NLCFG_NORM) [[documented_if(config.reducePattern == ReducePattern::AR, "the pattern is AR")]]
                 [[requires(__ADV_REGISTERS || config.aLength != 1, "does not take an aLength of 1 on this target")]] void Normalize),
                (__ADV_T dst, __FLOAT rstd, __FLOAT mean, __FLOAT variance, __ADV_T src, __OF_U gamma, __OF_U beta),
                (float epsilon, const NormalizePara& para))

__ADV_SCRATCHED((__PLAIN void LayerNormGrad),
                (__ADV_T dx, __ADV_T normalized, __ADV_T dy, __ADV_T src, __ADV_T variance, __ADV_T mean, __ADV_T gamma),
                (T epsilon, LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& info = {}))
__ADV_SCRATCHED((template <class T, bool isReuseSource = false> __ADV_PAGE_USUAL __ADV_FLOATS void LayerNormGradBeta),
                (__ADV_T dgamma, __ADV_T dbeta, __ADV_T normalized, __ADV_T dy),
                (const LayerNormGradBetaTiling& tiling))

__ADV_SCRATCHED((template <class T, class U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
                 __WIDE [[supports(U, float)]] void WelfordUpdate),
                (__OF_U mean, __OF_U squares, __OF_U old_mean, __OF_U old_squares, __ADV_T src), (const WelfordUpdateParam& para))
#define __FINALIZE(...)                                                                                              \
    __ADV_SCRATCHED((template <bool isReuseSource = false                                                            \
                     __ADV_NEWER(const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG)>                      \
                     __ADV_USUAL void WelfordFinalize),                                                              \
                    (__FLOAT mean, __FLOAT variance, __VA_ARGS__), (WelfordFinalizePara& para))
__FINALIZE(__FLOAT means, __FLOAT squares)
__FINALIZE(__FLOAT means, __FLOAT squares, const LocalTensor<int32_t>& counts)
#undef __FLOAT
#undef __OF_U
#undef __PLAIN
#undef __BLOCKED
#undef __RESULTS
#undef __WIDE
#undef __MIXED
#undef __FINALIZE
}
