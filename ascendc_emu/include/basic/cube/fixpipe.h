// Results out of L0C.
#include "basic/cube/builtins.h"
#include "basic/cube/elements.h"

namespace AscendC {
enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };
enum class ReluMode { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };
enum class ClipReluMode { NOCLIP_RELU, CLIP_RELU };

struct FixpipeConfig {
    constexpr FixpipeConfig(CO2Layout format, bool isToUB = false, bool enableFixVal = false)
        : format(format), isToUB(isToUB) {}
    CO2Layout format;
    bool isToUB;
};
constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
    FixpipeParamsV220() {}
    FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn)
        : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn) {}
    FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn,
                      QuantMode_t quantPre, int64_t deqScalar, uint16_t ndNum, uint16_t srcNdStride,
                      uint16_t dstNdStride, uint8_t unitFlag, bool isChannelSplit = false)
        : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), quantPre(quantPre),
          deqScalar(deqScalar), ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride), reluEn(reluEn),
          unitFlag(unitFlag), isChannelSplit(isChannelSplit) {}
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0;
    bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

#if __ASCEMU_ARCH__ == 3510
struct Nz2NdParams {
    Nz2NdParams() {}
    Nz2NdParams(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride)
        : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride) {}
    uint16_t ndNum = 1, srcNdStride = 0;
    uint32_t dstNdStride = 0;
};
#else
struct Nz2NdParams {
    Nz2NdParams() {}
    Nz2NdParams(bool nz2ndEn, uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride, uint16_t originalNSize)
        : nz2ndEn(nz2ndEn), ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride), originalNSize(originalNSize) {}
    bool nz2ndEn = false;
    uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0, originalNSize = 0;
};
#endif

struct Nz2DnParams {
    Nz2DnParams() {}
    Nz2DnParams(uint16_t dnNum, uint16_t srcNzMatrixStride, uint32_t dstDnMatrixStride, uint16_t srcNzC0Stride)
        : dnNum(dnNum), srcNzMatrixStride(srcNzMatrixStride), dstDnMatrixStride(dstDnMatrixStride),
          srcNzC0Stride(srcNzC0Stride) {}
    uint16_t dnNum = 1, srcNzMatrixStride = 0;
    uint32_t dstDnMatrixStride = 0;
    uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format> struct TransformParams { using PARAMS = uint8_t; };
template <> struct TransformParams<CO2Layout::ROW_MAJOR> { using PARAMS = Nz2NdParams; };
template <> struct TransformParams<CO2Layout::COLUMN_MAJOR> { using PARAMS = Nz2DnParams; };

template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsArch3510 {
    FixpipeParamsArch3510() {}
    FixpipeParamsArch3510(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride)
        : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride) {}
    ReluMode preReluMode = ReluMode::NO_RELU;
    ClipReluMode preClipReluMode = ClipReluMode::NOCLIP_RELU;
    uint64_t reluScalar = 0, vectorRelu = 0;
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0, dualDstCtl = 0;
    bool subBlockId = false;
    typename TransformParams<format>::PARAMS params;
    bool isChannelSplit = false;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
    FixpipeParamsC310() {}
    FixpipeParamsC310(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride)
        : FixpipeParamsArch3510<format>(nSize, mSize, srcStride, dstStride) {}
};

struct DataCopyCO12DstParams {
    DataCopyCO12DstParams() {}
    DataCopyCO12DstParams(uint16_t nSize, uint16_t mSize, uint32_t dstStride, uint16_t srcStride,
                          QuantMode_t quantPre, uint8_t reluPre, bool channelSplit, bool nz2ndEn)
        : nSize(nSize), mSize(mSize), dstStride(dstStride), srcStride(srcStride), quantPre(quantPre),
          reluPre(reluPre), channelSplit(channelSplit), nz2ndEn(nz2ndEn) {}
    uint8_t sid = 0;
    uint16_t nSize = 0, mSize = 0;
    uint32_t dstStride = 0;
    uint16_t srcStride = 0;
    uint8_t unitFlag = 0, clipReluPre = 0, eltWiseOp = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0;
    bool channelSplit = false, nz2ndEn = false;
};

#define ASCEMU_CONVERTS [[runs_on(2201, 3002, 3510)]] \
    [[requires((Internal::isFixpipePair<T, U>), "cannot turn this src type into this dst type on this target")]]
#define ASCEMU_FIXPIPE(Tensor, Params)                                                                      \
    template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR> ASCEMU_CONVERTS                \
    void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const Params& params);                    \
    template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, class S = uint64_t>            \
    ASCEMU_CONVERTS [[supports(PrimT<S>, uint64_t)]]                                                        \
    void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,      \
                 const Params& params);

ASCEMU_FIXPIPE(GlobalTensor, FixpipeParamsV220)
ASCEMU_FIXPIPE(LocalTensor, FixpipeParamsV220)
#if __ASCEMU_ARCH__ == 3510
ASCEMU_FIXPIPE(GlobalTensor, FixpipeParamsArch3510<config.format>)
ASCEMU_FIXPIPE(LocalTensor, FixpipeParamsArch3510<config.format>)
void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride);
#else
[[runs_on(2201, 3002, 3510)]] void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride);
#endif

#define ASCEMU_COPIED [[requires(!Internal::isAmong<T, fp8_e4m3fn_t, hifloat8_t> && !(Internal::isAmong<T, bfloat16_t> && Internal::isAmong<U, int32_t>), \
                                 "cannot turn this src type into this dst type; Fixpipe can")]]
template <class T, class U> ASCEMU_CONVERTS ASCEMU_COPIED
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& params);
template <class T, class U> ASCEMU_CONVERTS ASCEMU_COPIED
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& params);

#undef ASCEMU_COPIED
#undef ASCEMU_FIXPIPE
#undef ASCEMU_CONVERTS

[[runs_on(2201, 3002, 3510)]] void SetFixpipePreQuantFlag(uint64_t config);
template <class T>
[[runs_on(2201, 3002, 3510)]] void SetFixPipeConfig(const LocalTensor<T>& reluPre, const LocalTensor<T>& quantPre, bool isUnitFlag = false);
[[archs(3002)]] void SetFixPipeClipRelu(uint64_t config);
template <class T> [[archs(3002)]] [[supports(T, half)]] void SetFixPipeAddr(const LocalTensor<T>& eleWiseData, uint16_t c0ChStride);
template <class T, bool setRelu = false> [[runs_on(2201, 3002, 3510)]] [[documented_if(!setRelu, "setRelu must be false")]]
void SetFixPipeConfig(const LocalTensor<T>& preData, bool isUnitFlag = false);
}
