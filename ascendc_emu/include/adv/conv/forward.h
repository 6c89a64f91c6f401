// Conv3D ("Conv3D Kernel侧接口"). The object only remembers what it is told, until IterateAll.
#include "kernel_operator.h"
#include "adv/conv/common.h"

namespace ConvApi {
template <AscendC::TPosition POSITION, ConvCommonApi::ConvFormat FORMAT, class TYPE> struct ConvType {
    static constexpr AscendC::TPosition pos = POSITION;
    static constexpr ConvCommonApi::ConvFormat format = FORMAT;
    using T = TYPE;
};
// How the device moves its tiles, which changes no result.
struct ConvParam { static constexpr int8_t outputOrder = -1, l0pingpong = -1, bl1bypass = -1, groupConvType = -1; };
}

namespace Conv3dApi {
enum class ConvL0PingPong : uint32_t { ALL_CLOSE, L0A_OPEN, L0B_OPEN, ALL_OPEN };
enum class ConvBL1ByPass : uint32_t { BYPASS_OFF, BYPASS_ON };
enum class GroupConvType : uint32_t { NoGroup_Conv, GroupConv_Weight_Gfz };
struct Conv3dParam : ConvApi::ConvParam {};
using biasType = ConvApi::ConvType<AscendC::TPosition::GM, ConvCommonApi::ConvFormat::ND, float>;

namespace Internal {
template <class T, class W, class B> struct Context {
    const TConv3DApiTiling* conv3dTiling = nullptr;
    AscendC::GlobalTensor<T> agm;
    AscendC::GlobalTensor<W> bgm;
    AscendC::GlobalTensor<B> biasgm;
    bool hasInput = false, hasWeight = false, enableBias = false;
    uint64_t singleCoreCo = 0, singleCoreDo = 0, singleCoreM = 0;
    int64_t diStartPos = 0, mStartPos = 0;
};
template <class T, class W, class B, class O>
void Convolve(const Context<T, W, B>& ctx, const TConv3DApiTiling& tiling, const AscendC::GlobalTensor<O>& output, bool usual);
}

template <class INPUT_TYPE, class WEIGHT_TYPE, class OUTPUT_TYPE, class BIAS_TYPE = biasType, class CONV_CFG = Conv3dParam>
struct Conv3D {
    static_assert(__ASCEMU_ARCH__ == 2201, "Conv3D exists only on the A2 and A3 products");
    using InputT = typename INPUT_TYPE::T;
    using WeightT = typename WEIGHT_TYPE::T;
    using OutputT = typename OUTPUT_TYPE::T;
    using BiasT = typename BIAS_TYPE::T;
    using L0cT = float;
    using ConvParam = CONV_CFG;
    Internal::Context<InputT, WeightT, BiasT> ctx;

    void Init(const void* cubeTiling)
    {
        stage_.Init();
        auto tiling = ctx.conv3dTiling = (const TConv3DApiTiling*)cubeTiling;
        SetSingleOutputShape(tiling->singleCoreCo, tiling->singleCoreDo, tiling->singleCoreM);
    }
    void SetInput(const AscendC::GlobalTensor<InputT>& input) { ctx.agm = input; ctx.hasInput = true; }
    void SetWeight(const AscendC::GlobalTensor<WeightT>& weight) { ctx.bgm = weight; ctx.hasWeight = true; }
    void SetBias(const AscendC::GlobalTensor<BiasT>& bias) { ctx.biasgm = bias; ctx.enableBias = true; }
    void SetSingleOutputShape(uint64_t singleCo, uint64_t singleDo, uint64_t singleM)
    {
        ctx.singleCoreCo = singleCo; ctx.singleCoreDo = singleDo; ctx.singleCoreM = singleM;
    }
    void SetInputStartPosition(int64_t diStartPos, int64_t mStartPos) { ctx.diStartPos = diStartPos; ctx.mStartPos = mStartPos; }
    template <bool sync = true> void IterateAll(const AscendC::GlobalTensor<OutputT>& output, bool enPartialSum = false)
    {
        using Format = ConvCommonApi::ConvFormat;
        bool usual = INPUT_TYPE::format == Format::NDC1HWC0 && WEIGHT_TYPE::format == Format::FRACTAL_Z_3D &&
                     OUTPUT_TYPE::format == Format::NDC1HWC0 && CONV_CFG::groupConvType <= 0;
        stage_.Iterate(enPartialSum);
        Internal::Convolve(ctx, *ctx.conv3dTiling, output, usual);
    }
    void End() { stage_.End(); }
    ConvCommonApi::__Stage stage_;
};
}
