// What the tiling classes of the convolutions share.
#include "adv/conv/common.h"
#include "adv/matmul/host.h"

namespace ConvCommonApi {
using matmul_tiling::TPosition;

struct Operand {
    ConvFormat format;
    ConvDtype dtype = ConvDtype::FLOAT16;
    TPosition pos = TPosition::GM;
};

struct PlatformInfo {
    platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::RESERVED_VERSION;
    uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0, btSize = 0, fbSize = 0;
};

inline PlatformInfo InfoOf(const platform_ascendc::PlatformAscendC& platform)
{
    using Memory = platform_ascendc::CoreMemType;
    PlatformInfo info{platform.GetSocVersion()};
    platform.GetCoreMemSize(Memory::L1, info.l1Size);
    platform.GetCoreMemSize(Memory::L0_C, info.l0CSize);
    platform.GetCoreMemSize(Memory::UB, info.ubSize);
    platform.GetCoreMemSize(Memory::L0_A, info.l0ASize);
    platform.GetCoreMemSize(Memory::L0_B, info.l0BSize);
    return info;
}

struct Extent { int64_t d, h, w; };

// How the filter moves over the input.
class Windows {
public:
    void SetPadding(int64_t padFront, int64_t padBack, int64_t padUp, int64_t padDown, int64_t padLeft, int64_t padRight)
    {
        before_ = {padFront, padUp, padLeft};
        after_ = {padBack, padDown, padRight};
    }
    void SetStride(int64_t strideD, int64_t strideH, int64_t strideW) { stride_ = {strideD, strideH, strideW}; }
    void SetDilation(int64_t dilationD, int64_t dilationH, int64_t dilationW) { dilation_ = {dilationD, dilationH, dilationW}; }
    void SetInputType(TPosition pos, ConvFormat format, ConvDtype dtype)
    {
        inputType_ = Checked({format, dtype, pos}, {ConvFormat::NDC1HWC0}, ConvDtype::BF16);
    }
    void SetWeightType(TPosition pos, ConvFormat format, ConvDtype dtype)
    {
        weightType_ = Checked({format, dtype, pos}, {ConvFormat::FRACTAL_Z_3D}, ConvDtype::BF16);
    }

protected:
    explicit Windows(const PlatformInfo& platform) : platformInfo(platform) {}
    // A page allows the `usual` operand, and one other dtype.
    static Operand Checked(Operand given, Operand usual, ConvDtype other)
    {
        ::ascemu::expect(given.pos == usual.pos && given.format == usual.format && (given.dtype == usual.dtype || given.dtype == other),
                         "a convolution's tiling is not documented for this position, format or dtype", "see the setter's page", "param-type");
        return given;
    }
    PlatformInfo platformInfo;
    Operand inputType_{ConvFormat::NDC1HWC0}, weightType_{ConvFormat::FRACTAL_Z_3D}, outputType_{ConvFormat::NDC1HWC0};
    int64_t batch_ = -1, cin_ = -1, cout_ = -1;
    Extent input_{-1, -1, -1}, kernel_{-1, -1, -1}, output_{-1, -1, -1};
    Extent before_{0, 0, 0}, after_{0, 0, 0}, stride_{1, 1, 1}, dilation_{1, 1, 1};
};
}
