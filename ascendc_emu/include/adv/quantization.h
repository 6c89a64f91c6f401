// Quantisation and its two inverses: Dequant scales an int32 product, AntiQuant widens a stored weight.
#include "adv/declare.h"
#include "basic/vector.h"

namespace AscendC {
struct AscendQuantConfig {
    constexpr AscendQuantConfig(uint32_t count, uint32_t offsets, uint32_t scales, uint32_t space, bool offset = false,
                                int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
        : calcCount(count), offsetCount(offsets), scaleCount(scales), workLocalSize(space), hasOffset(offset), kDim(axis),
          roundMode(mode) {}
    constexpr AscendQuantConfig(bool offset, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
        : hasOffset(offset), kDim(axis), roundMode(mode) {}
    uint32_t calcCount = 0;
    uint32_t offsetCount = 0;
    uint32_t scaleCount = 0;
    uint32_t workLocalSize = 0;
    bool hasOffset;
    int32_t kDim;
    RoundMode roundMode;
};
constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};
enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };
struct DequantParams { uint32_t m; uint32_t n; uint32_t calCount; };
struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0;
    uint32_t offsetWidth = 0;
    uint32_t scaleHeight = 0;
    uint32_t scaleWidth = 0;
};

#define __HEAD(...) __VA_ARGS__
#define __DST const LocalTensor<D>& dst
#define __S const LocalTensor<S>&
#define __QUANT_FORM(head, dst, counts, ...)                              \
    __ADV_SCRATCHED(head, (dst, __ADV_T src), (__VA_ARGS__, __ADV_LIST counts)) \
    __ADV_SCRATCHED(head, (dst, __ADV_T src), (__VA_ARGS__))
#define __QUANT(head, dst)                                                                                                     \
    __QUANT_FORM((__HEAD head void AscendQuant), dst, (uint32_t count), float scale, float offset)                         \
    __QUANT_FORM((__HEAD head __ADV_PAGE_USUAL void AscendQuant), dst, (uint32_t scale_count, uint32_t count), __ADV_T scale, T offset) \
    __QUANT_FORM((__HEAD head __ADV_PAGE_USUAL void AscendQuant), dst, (uint32_t scale_count, uint32_t offset_count, uint32_t count), \
                 __ADV_T scale, __ADV_T offset)
__QUANT((template <class T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
         __ALSO_ON(2002, 1001) [[supports(T, half, float __ADV_NEWER(bfloat16_t))]]), const LocalTensor<int8_t>& dst)

namespace __adv {
// Which scales go with which results. Only a tensor of uint64_t gives half, unless each token or group has its own scale.
template <class D, class S> constexpr bool dequantizes = is<D, half> ? is_tensor<S> && is<S, uint64_t> : is<S, float, bfloat16_t>;
template <class Wide, class S> constexpr bool scales = is<S, Wide, float>;
template <class T> constexpr bool is_fp4 = is<T, fp4x2_e1m2_t, fp4x2_e2m1_t>;
}

#define __DEQUANT(Scale)                                                                 \
    (template <class D, class S, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW> \
     __ADV_USUAL __ON_310P(D, half, float) __ON_310P(S, uint64_t, float)                  \
     [[supports(D, half, bfloat16_t, float)]] [[supports(S, uint64_t, float, bfloat16_t)]] \
     [[requires(__adv::dequantizes<D, Scale>, "gives half from a tensor of uint64_t scales, and only from that")]] void AscendDequant)
__ADV_ELEMENTWISE(__DEQUANT(LocalTensor<S>), __DST, const LocalTensor<int32_t>& src, __S scale)
__ADV_SCRATCHED(__DEQUANT(LocalTensor<S>), (__DST, const LocalTensor<int32_t>& src, __S scale), (DequantParams params))
__ADV_SCRATCHED(__DEQUANT(S), (__DST, const LocalTensor<int32_t>& src, S scale), (DequantParams params))

#define __BYTES int8_t, fp8_e4m3fn_t, fp8_e5m2_t, hifloat8_t
#define __NARROW __BYTES, fp4x2_e1m2_t, fp4x2_e2m1_t
#if __ADV_REGISTERS
#define __WEIGHTS __NARROW
#else
#define __WEIGHTS int8_t, int4b_t
#endif
#define __ANTIQUANT                                                                                       \
    template <class T, class D, bool isTranspose> [[supports(T, __WEIGHTS)]] [[supports(D, half, bfloat16_t)]] \
    __ALSO_ON(2002, 1001) __ADV_PAGE_USUAL __ON_310P(T, int8_t) __ON_310P(D, half) void AscendAntiQuant
#define __ROWS uint32_t k, const AntiQuantShapeInfo& info = {}
__ADV_SCRATCHED((__ANTIQUANT), (__DST, __ADV_T src, const LocalTensor<D>& offset, const LocalTensor<D>& scale), (__ROWS))
__ADV_SCRATCHED((__ANTIQUANT), (__DST, __ADV_T src, D offset, D scale), (__ROWS))
__ANTIQUANT(__DST, __ADV_T src, const LocalTensor<D>& scale, __ADV_TMP, __ROWS);
__ANTIQUANT(__DST, __ADV_T src, D scale, __ADV_TMP, __ROWS);

#if __ADV_REGISTERS
#define __WIDE half, bfloat16_t, float
#define __SCALES(Wide) [[documented_if(__adv::scales<Wide, S>, "a scale is a float, or has the type of the wide tensor")]]
#define __PAIR(to, from) [[supports(D, __ADV_LIST to)]] [[supports(T, __ADV_LIST from)]]
__QUANT((template <class D, class T, bool isReuseSource = false> __PAIR((__BYTES), (__WIDE))), __DST)
__ADV_SCRATCHED((__ANTIQUANT), (__DST, __ADV_T src, const LocalTensor<fp8_e8m0_t>& scale), (__ROWS))

// The forms that take a policy: which elements of an m by n matrix share a scale.
#define __POLICIES PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP
enum class AscendQuantPolicy : int32_t { __POLICIES, PER_CHANNEL_PER_GROUP, PER_TOKEN_PER_GROUP };
enum class AscendAntiQuantPolicy : int32_t { __POLICIES, PER_CHANNEL_PER_GROUP, PER_TOKEN_PER_GROUP };
enum class AscendDeQuantPolicy : int32_t { PER_TOKEN, PER_GROUP, PER_CHANNEL_PER_GROUP, PER_TOKEN_PER_GROUP };
struct AscendDeQuantConfig { bool hasOffset; int32_t kDim = 1; };
struct AscendAntiQuantConfig { bool hasOffset; bool isTranspose; int32_t kDim = 1; };
#define __GROUPED(grouped)                                                                           \
    [[requires(!(grouped) || config.kDim == 0 || config.kDim == 1, "takes a kDim of 0 or 1")]] \
    [[requires(grouped || !(__adv::is_fp4<D> || __adv::is_fp4<T>), "takes 4-bit floats only with PER_GROUP")]]
#define __OLD_POLICY(name, ...)                                                                            \
    template <class D, class T, class S, __VA_ARGS__ const name##Config& config, const name##Policy& policy> \
    [[requires(policy == name##Policy::PER_TOKEN || policy == name##Policy::PER_GROUP, "takes PER_TOKEN or PER_GROUP")]] \
    __GROUPED(policy == name##Policy::PER_GROUP) [[supports(S, __WIDE, fp8_e8m0_t)]]
struct AscendQuantParam { uint32_t m; uint32_t n; uint32_t calCount; uint32_t groupSize = 0; };
struct AscendDeQuantParam { uint32_t m; uint32_t n; uint32_t calCount; uint32_t groupSize = 0; };
struct AscendAntiQuantParam { uint32_t m; uint32_t n; uint32_t calCount; uint32_t groupSize = 0; };
#define __OLD_QUANT (__OLD_POLICY(AscendQuant, bool isReuseSource = false,) __PAIR((__NARROW), (__WIDE)) __SCALES(T) void AscendQuant)
__ADV_SCRATCHED(__OLD_QUANT, (__DST, __ADV_T src), (__S scale, __S offset, const AscendQuantParam& params))
__ADV_SCRATCHED(__OLD_QUANT, (__DST, __ADV_T src), (__S scale, S offset, const AscendQuantParam& params))
__ADV_SCRATCHED((__OLD_POLICY(AscendDeQuant,) __PAIR((__WIDE), (int32_t, float)) __SCALES(D) void AscendDequant),
                (__DST, __ADV_T src, __S scale, __S offset), (const AscendDeQuantParam& params))
__ADV_SCRATCHED((__OLD_POLICY(AscendAntiQuant,) __PAIR((__WIDE), (__NARROW)) void AscendAntiQuant),
                (__DST, __ADV_T src, __S scale, __S offset), (const AscendAntiQuantParam& params))

#define __UNIFORM(name, ...)                                     \
    enum class name##Policy : int32_t { __POLICIES };            \
    struct name##Config { name##Policy policy; __VA_ARGS__ };    \
    struct name##Params { uint32_t m; uint32_t n; uint32_t groupSize = 0; };
#define __IS(name, which) (config.policy == name##Policy::which)
#define __POLICY(name)                                                                                       \
    template <const name##Config& config, class D, class T, class S, class O> __GROUPED(__IS(name, PER_GROUP)) \
    [[requires(__adv::is_tensor<S> != __IS(name, PER_TENSOR), "takes a scalar scale with PER_TENSOR, and otherwise a tensor")]]
#define __TYPES(...) [[requires(__VA_ARGS__, "does not take these types of source, scale and offset with this policy")]]
#define __BY_ROWS(name) (__IS(name, PER_TOKEN) || __IS(name, PER_GROUP))
__UNIFORM(Quantize, bool hasOffset; RoundMode roundMode = RoundMode::CAST_RINT; int32_t kDim = 1;)
__UNIFORM(Dequantize, bool hasOffset = false; int32_t kDim = 1;)
__UNIFORM(AntiQuantize, bool hasOffset; int32_t kDim = 1;)
__ADV_SCRATCHED((__POLICY(Quantize) __PAIR((__NARROW), (__WIDE))
                 __TYPES(__adv::scales<T, S> && __adv::is<O, __adv::Element<S>>) void Quantize), (__DST, __ADV_T src),
                (const S& scale, const O& offset, const QuantizeParams& params))
__ADV_SCRATCHED((__POLICY(Dequantize) __PAIR((__WIDE), (int32_t, float)) [[requires(!config.hasOffset, "takes no offset")]]
                 __TYPES(__BY_ROWS(Dequantize) ? __adv::scales<D, S> : __adv::dequantizes<D, S> && __adv::is<T, int32_t>) void Dequantize),
                (__DST, __ADV_T src, const S& scale, const O& offset), (const DequantizeParams& params))
__ADV_SCRATCHED((__POLICY(AntiQuantize) __PAIR((__WIDE), (__NARROW))
                 [[requires(!(__adv::is_fp4<T> && config.hasOffset), "takes no offset with 4-bit floats")]]
                 __TYPES(Std::is_same_v<S, O> && (__adv::is_fp4<T> ? __adv::is<S, fp8_e8m0_t> && sizeof(D) == 2 :
                         __BY_ROWS(AntiQuantize) ? __adv::scales<D, S> : __adv::is<S, D> && sizeof(D) == 2)) void AntiQuantize),
                (__DST, __ADV_T src, const S& scale, const O& offset), (const AntiQuantizeParams& params))
#undef __WIDE
#undef __PAIR
#undef __POLICIES
#undef __OLD_POLICY
#undef __OLD_QUANT
#undef __UNIFORM
#undef __POLICY
#undef __SCALES
#undef __GROUPED
#undef __IS
#undef __TYPES
#undef __BY_ROWS
#endif
#undef __HEAD
#undef __DST
#undef __S
#undef __QUANT_FORM
#undef __QUANT
#undef __DEQUANT
#undef __BYTES
#undef __NARROW
#undef __WEIGHTS
#undef __ANTIQUANT
#undef __ROWS
}
