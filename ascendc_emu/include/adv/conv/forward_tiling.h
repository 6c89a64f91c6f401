// The host's class that makes a TConv3DApiTiling ("Conv3D Tiling侧接口").
#include "adv/conv/settings.h"

namespace Conv3dTilingApi {
using ConvCommonApi::PlatformInfo;

class Conv3dTiling : public ConvCommonApi::Windows {
    using Position = ConvCommonApi::TPosition;
    using Format = ConvCommonApi::ConvFormat;
    using Dtype = ConvCommonApi::ConvDtype;
    using Soc = platform_ascendc::SocVersion;

public:
    explicit Conv3dTiling(const platform_ascendc::PlatformAscendC& platform) : Windows(ConvCommonApi::InfoOf(platform)) {}
    explicit Conv3dTiling(const PlatformInfo& platform) : Windows(platform) {}

    void SetOrgInputShape(int64_t orgCi, int64_t orgDi, int64_t orgHi, int64_t orgWi) { cin_ = orgCi; input_ = {orgDi, orgHi, orgWi}; }
    void SetOrgWeightShape(int64_t orgCo, int64_t orgKd, int64_t orgKh, int64_t orgKw) { cout_ = orgCo; kernel_ = {orgKd, orgKh, orgKw}; }
    void SetSingleWeightShape(int64_t singleCi, int64_t singleKd, int64_t singleKh, int64_t singleKw)
    {
        singleCi_ = singleCi; singleKernel_ = {singleKd, singleKh, singleKw};
    }
    void SetSingleOutputShape(int64_t singleCo, int64_t singleDo, int64_t singleM) { singleCo_ = singleCo; singleDo_ = singleDo; singleM_ = singleM; }
    void SetOutputType(Position pos, Format format, Dtype dtype)
    {
        outputType_ = Checked({format, dtype, pos}, {Format::NDC1HWC0, Dtype::FLOAT16, Position::CO1}, Dtype::BF16);
    }
    void SetBiasType(Position pos, Format format, Dtype dtype)
    {
        hasBias = true;
        biasType_ = Checked({format, dtype, pos}, {Format::ND}, Dtype::FLOAT32);
    }
    void SetGroups(int64_t groups)
    {
        ::ascemu::expect(groups == 1, "Conv3D is documented only for one group", "");
        groups_ = groups;
    }

    int64_t GetTiling(TConv3DApiTiling& tiling)
    {
        bool hasChip = platformInfo.socVersion == Soc::ASCEND910B || platformInfo.socVersion == Soc::ASCEND910_93;
        return hasChip ? Plan(tiling) : -1;
    }
    bool hasBias = false;

private:
    int64_t Plan(TConv3DApiTiling& tiling);
    ConvCommonApi::Operand biasType_{Format::ND};
    ConvCommonApi::Extent singleKernel_{-1, -1, -1};
    int64_t singleCi_ = -1, singleCo_ = -1, singleDo_ = -1, singleM_ = -1, groups_ = 1;
};
using Conv3dTilingBase = Conv3dTiling;
}
