// Conv3DBackpropFilter and Conv3DBackpropInput (their "Kernel侧接口"). Each Iterate makes one tile of a matrix product.
#include "kernel_operator.h"
#include "adv/conv/common.h"

namespace ConvBackpropApi {
template <AscendC::TPosition POSITION, ConvCommonApi::ConvFormat FORMAT, class T> struct ConvType {
    static constexpr AscendC::TPosition pos = POSITION;
    static constexpr ConvCommonApi::ConvFormat format = FORMAT;
    using Type = T;
};

namespace Internal {
using Format = ConvCommonApi::ConvFormat;

// The tiles that are yet to come, and the one that waits in L0C.
class [[native]] Tiles {
public:
    Tiles();
};

// `other` is the input or the weight, whichever the gradient is not of.
template <class T, class Tiling> struct Context {
    AscendC::TPipe pipe_;
    const Tiling* tiling_ = nullptr;
    AscendC::GlobalTensor<T> gradOutput, other;
    bool hasGradOutput = false, hasOther = false, isFirstIter_ = true;
    uint64_t m = 0, n = 0, k = 0;
    int64_t depth = 0, row = 0;
    Tiles tiles;
    ConvCommonApi::__Stage stage;
};
template <class T> bool NextFilterTile(Context<T, TConv3DBpFilterTiling>& ctx, const TConv3DBpFilterTiling& tiling, bool usual);
template <class T> bool NextInputTile(Context<T, TConv3DBackpropInputTiling>& ctx, const TConv3DBackpropInputTiling& tiling, bool usual);
template <class T> void StoreTile(Tiles& tiles, const AscendC::GlobalTensor<T>& output, bool adds, bool sequential);
}

template <class INPUT_TYPE, class WEIGHT_TYPE, class GRAD_OUTPUT_TYPE, class GRAD_WEIGHT_TYPE> struct Conv3DBackpropFilter {
    static_assert(__ASCEMU_ARCH__ == 2201, "Conv3DBackpropFilter exists only on the A2 and A3 products");
    using SrcT = typename INPUT_TYPE::Type;
    using DstT = typename GRAD_WEIGHT_TYPE::Type;
    using L0cT = float;
    static_assert(AscendC::IsSameType<DstT, float>::value, "the gradient of the weight must be of float");
    Internal::Context<SrcT, TConv3DBpFilterTiling> ctx;

    void Init(const TConv3DBpFilterTiling* tiling) { ctx.stage.Init(); ctx.tiling_ = tiling; ctx.isFirstIter_ = true; }
    void SetInput(const AscendC::GlobalTensor<SrcT>& input) { ctx.other = input; ctx.hasOther = true; }
    void SetGradOutput(const AscendC::GlobalTensor<SrcT>& gradOutput) { ctx.gradOutput = gradOutput; ctx.hasGradOutput = true; }
    void SetSingleShape(uint64_t singleCoreM, uint64_t singleCoreN, uint64_t singleCoreK) { ctx.m = singleCoreM; ctx.n = singleCoreN; ctx.k = singleCoreK; }
    void SetStartPosition(uint32_t hoStartIdx) { ctx.row = hoStartIdx; }
    template <bool sync = true> bool Iterate(bool enPartialSum = false)
    {
        bool usual = INPUT_TYPE::format == Internal::Format::NDC1HWC0 && GRAD_WEIGHT_TYPE::format == Internal::Format::FRACTAL_Z_3D;
        ctx.stage.Iterate(enPartialSum);
        return Internal::NextFilterTile(ctx, *ctx.tiling_, usual);
    }
    template <bool sync = true> void GetTensorC(const AscendC::GlobalTensor<DstT>& output, uint8_t enAtomic = 1, bool enSequentialWrite = false)
    {
        Internal::StoreTile(ctx.tiles, output, enAtomic == 1, enSequentialWrite);
    }
    void End() { ctx.stage.End(); }
};

template <class WEIGHT_TYPE, class INPUT_TYPE, class GRAD_OUTPUT_TYPE, class GRAD_INPUT_TYPE> struct Conv3DBackpropInput {
    static_assert(__ASCEMU_ARCH__ == 2201, "Conv3DBackpropInput exists only on the A2 and A3 products");
    using SrcT = typename WEIGHT_TYPE::Type;
    using DstT = typename GRAD_INPUT_TYPE::Type;
    using L0cT = float;
    Internal::Context<SrcT, TConv3DBackpropInputTiling> ctx;

    void Init(const TConv3DBackpropInputTiling* tiling) { ctx.stage.Init(); ctx.tiling_ = tiling; ctx.isFirstIter_ = true; }
    void SetWeight(const AscendC::GlobalTensor<SrcT>& weight) { ctx.other = weight; ctx.hasOther = true; }
    void SetGradOutput(const AscendC::GlobalTensor<SrcT>& gradOutput) { ctx.gradOutput = gradOutput; ctx.hasGradOutput = true; }
    void SetSingleShape(uint64_t singleShapeM, uint64_t singleShapeK, uint32_t singleShapeN) { ctx.m = singleShapeM; ctx.k = singleShapeK; ctx.n = singleShapeN; }
    void SetStartPosition(uint32_t curDinStartIdx, int32_t curHoStartIdx) { ctx.depth = curDinStartIdx; ctx.row = curHoStartIdx; }
    template <bool sync = true> bool Iterate(bool enPartialSum = false)
    {
        ctx.stage.Iterate(enPartialSum);
        return Internal::NextInputTile(ctx, *ctx.tiling_, GRAD_INPUT_TYPE::format == Internal::Format::NDC1HWC0);
    }
    template <bool sync = true> void GetTensorC(const AscendC::GlobalTensor<DstT>& output, uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        Internal::StoreTile(ctx.tiles, output, enAtomic == 1, enSequentialWrite);
    }
    void End() { ctx.stage.End(); }
};
}
