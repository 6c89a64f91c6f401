// The host's class that makes a Conv3DBackpropFilterTilingData ("Conv3DBackpropFilter Tiling侧接口").
#include "adv/conv/gradient_settings.h"

namespace ConvBackpropApi {
class Conv3dBpFilterTiling : public GradientSettings {
public:
    using GradientSettings::GradientSettings;
    void SetWeightShape(int64_t cout, int64_t cin, int64_t d, int64_t h, int64_t w) { cout_ = cout; cin_ = cin; kernel_ = {d, h, w}; }
    void SetInputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w) { batch_ = n; cin_ = c; input_ = {d, h, w}; }
    void SetGradOutputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w) { batch_ = n; cout_ = c; output_ = {d, h, w}; }
    void SetWeightType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format, ConvCommonApi::ConvDtype dtype)
    {
        const auto only = ConvCommonApi::ConvDtype::FLOAT32;
        weightType_ = Checked({format, dtype, pos}, {ConvCommonApi::ConvFormat::FRACTAL_Z_3D, only}, only);
    }
    int64_t GetTiling(Conv3DBackpropFilterTilingData& tiling);
};
using Conv3dBpFilterTilingBase = Conv3dBpFilterTiling;
}
