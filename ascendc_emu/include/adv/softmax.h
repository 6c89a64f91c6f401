// The softmax family. A row's maximum and sum each fill one data block.
#include "adv/declare.h"
#include "adv/tiling_data.h"

namespace AscendC {
enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };
struct SoftmaxConfig {
    constexpr SoftmaxConfig(bool check, uint32_t m = 0, uint32_t k = 0, SoftmaxMode layout = SoftmaxMode::SOFTMAX_NORMAL)
        : isCheckTiling(check), oriSrcM(m), oriSrcK(k), mode(layout) {}
    bool isCheckTiling;
    uint32_t oriSrcM;
    uint32_t oriSrcK;
    SoftmaxMode mode;
};
constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true};
struct SoftMaxShapeInfo { uint32_t srcM = 0; uint32_t srcK = 0; uint32_t oriSrcM = 0; uint32_t oriSrcK = 0; };
struct SoftMaxParams {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    uint32_t loopCnt = 1;
    uint32_t splitMeanCnt = 8;
    float alpha = 0.9375f;
};

#define __SOFTMAX_FLOATS __NOT_ON_910 __ADV_FLOATS
#define __HALF const LocalTensor<half>&
#define __FLOAT const LocalTensor<float>&
#define __OF_U const LocalTensor<U>&
#define __CONFIG const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG
#define __FLAGS bool isReuseSource = false, bool isBasicBlock = false
#define __ALL_FLAGS __FLAGS, bool isDataFormatNZ = false, __CONFIG
#define __SHAPE const SoftMaxShapeInfo& shape = {}
#define __TILED(head, ...) __ADV_SCRATCHED(head, (__VA_ARGS__), (const SoftMaxTiling& tiling, __SHAPE))

// Half rows may also keep their statistics in float.
#define __WITH_STATISTICS(name)                                                                                       \
    __TILED((template <class T, __ALL_FLAGS> __SOFTMAX_FLOATS void name), __ADV_T dst, __ADV_T total, __ADV_T peak, __ADV_T src) \
    __TILED((template <class T, __ALL_FLAGS> __NOT_ON_910 void name), __HALF dst, __FLOAT total, __FLOAT peak, __HALF src)
__WITH_STATISTICS(SoftMax)
__WITH_STATISTICS(SimpleSoftMax)
__TILED((template <class T, __FLAGS, __CONFIG> __SOFTMAX_FLOATS void SoftMax), __ADV_T dst, __ADV_T src)
template <class T, bool isReuseSource = false, bool isDataFormatNZ = false> __SOFTMAX_FLOATS __ADV_PAGE_USUAL
void LogSoftMax(__ADV_T dst, __ADV_T total, __ADV_T peak, __ADV_T src, __ADV_TMP, const LogSoftMaxTiling& tiling, __SHAPE);

#define __RUNNING(row, statistic) \
    statistic total, statistic peak, row src, row rescale, statistic old_total, statistic old_peak
#define __FLASH(row, statistic)                                                                                 \
    __ADV_SCRATCHED((template <class T, __FLAGS> __ADV_USUAL __ADV_FLOATS void SoftmaxFlash), (row dst, __RUNNING(row, statistic)), \
                    (const SoftMaxTiling& tiling, bool update = false, __SHAPE))
__FLASH(__ADV_T, __ADV_T)
__FLASH(__HALF, __FLOAT)
#define __FLASH_V2(...) (template <class T, bool isUpdate = false, __ALL_FLAGS> __SOFTMAX_FLOATS __VA_ARGS__ void SoftmaxFlashV2)
__TILED(__FLASH_V2(), __ADV_T dst, __RUNNING(__ADV_T, __ADV_T))
__TILED(__FLASH_V2(), __HALF dst, __RUNNING(__HALF, __FLOAT))
__TILED(__FLASH_V2(__ADV_PAGE_RECENT), __ADV_T dst, __ADV_T own_peak, __RUNNING(__ADV_T, __ADV_T))
__ADV_SCRATCHED((template <class T, class U, bool isUpdate = false, __ALL_FLAGS>
                 __NOT_ON_910 __ADV_PAGE_RECENT [[supports(T, half)]] [[supports(U, float)]] void SoftmaxFlashV3),
                (__ADV_T dst, __OF_U mean, __OF_U total, __OF_U peak, __ADV_T src, __ADV_T rescale, __OF_U old_mean, __OF_U old_total,
                 __OF_U old_peak),
                (const SoftMaxTiling& tiling, const SoftMaxParams& shape))

__ADV_SCRATCHED((template <class T, bool isReuseSource = false, bool isDataFormatNZ = false> __SOFTMAX_FLOATS void SoftmaxGrad),
                (__ADV_T dst, __ADV_T grad, __ADV_T src), (const SoftMaxTiling& tiling, bool front = false, __SHAPE))
__TILED((template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false> __SOFTMAX_FLOATS void SoftmaxGradFront),
        __ADV_T dst, __ADV_T grad, __ADV_T src)
template <class T, class U, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0> __SOFTMAX_FLOATS __ADV_PAGE_USUAL [[supports(U, half, float)]]
bool AdjustSoftMaxRes(__ADV_T dst, __OF_U peak, uint32_t bits, T value, const SoftMaxShapeInfo& shape);

// The kernel's own tiling function. Its space is counted in floats, where the host's is in bytes.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t m, uint32_t k, uint32_t rowTypeSize,
    uint32_t statisticTypeSize, uint32_t space, bool isUpdate = false, bool isBasicBlock = false,
    bool isDataFormatNZ = false, bool isFlashOutputBrc = false) {
    const uint32_t block = 32 / statisticTypeSize;
    const uint32_t unit = isFlashOutputBrc && rowTypeSize == 2 ? 16 : 8;
    uint32_t rows = space / (isDataFormatNZ ? k + 48 : rowTypeSize == 2 ? 2 * block + k + 64 : block + 64);
    if (isBasicBlock && !isDataFormatNZ && k % 64 == 0 && m % 8 == 0) {  // Equal parts, of fewer than 256 repeats.
        rows = space / (block + 64 + (rowTypeSize == 2 ? k : 0));
        rows = rows < m ? rows : m;
        if (rows > 8) {
            for (rows -= rows % 8; m % rows; rows -= 8) {}
            while (rows * k >= 64 * 256) rows /= 2;
        }
    }
    rows = rows >= m ? m : rows > unit ? rows / unit * unit : rows;
    const uint32_t rounds = rows ? m / rows : 0, tail = rows ? m % rows : 0;
    return {m, k, m * k, m, block, m * block, rows, k, rows * k, rows, block, rows * block,
            rounds, tail, tail * k, tail * block};
}
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t rowTypeSize,
    uint32_t statisticTypeSize, uint32_t space, bool isUpdate = false, bool isBasicBlock = false,
    bool isDataFormatNZ = false, bool isFlashOutputBrc = false) {
    return SoftMaxFlashV2TilingFuncImpl(shape.srcM, shape.srcK, rowTypeSize, statisticTypeSize, space, isUpdate, isBasicBlock,
                                        isDataFormatNZ, isFlashOutputBrc);
}
#undef __SOFTMAX_FLOATS
#undef __HALF
#undef __FLOAT
#undef __OF_U
#undef __CONFIG
#undef __FLAGS
#undef __ALL_FLAGS
#undef __SHAPE
#undef __TILED
#undef __WITH_STATISTICS
#undef __RUNNING
#undef __FLASH
#undef __FLASH_V2
}
