// What the tiling classes of the two gradients share.
#include "adv/conv/settings.h"

namespace ConvBackpropApi {
using ConvCommonApi::PlatformInfo;

class GradientSettings : public ConvCommonApi::Windows {
public:
    // With no platform it plans for a 910B, whatever the chip is.
    GradientSettings() : Windows(PlatformInfo{platform_ascendc::SocVersion::ASCEND910B, 512 * 1024, 128 * 1024, 256 * 1024, 65536, 65536}) {}
    explicit GradientSettings(const platform_ascendc::PlatformAscendC& platform) : Windows(ConvCommonApi::InfoOf(platform)) {}
    explicit GradientSettings(const PlatformInfo& platform) : Windows(platform) {}

    void SetGradOutputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format, ConvCommonApi::ConvDtype dtype)
    {
        outputType_ = Checked({format, dtype, pos}, {ConvCommonApi::ConvFormat::NDC1HWC0}, ConvCommonApi::ConvDtype::BF16);
    }
};
}
