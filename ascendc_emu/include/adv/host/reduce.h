// The temporary sizes and tilings of reductions, sorting and selection.
#include "adv/host/declare.h"

namespace AscendC {
#define __BY_PATTERN(name) \
    void Get##name##MaxMinTmpSize(__ADV_SHAPE shape, ge::DataType dtype, ReducePattern pattern, bool padded, bool reuse, __ADV_RANGE);
__BY_PATTERN(ReduceSum) __BY_PATTERN(ReduceMean) __BY_PATTERN(ReduceProd) __BY_PATTERN(ReduceMax)
__BY_PATTERN(ReduceMin) __BY_PATTERN(ReduceAny) __BY_PATTERN(ReduceAll)
#undef __BY_PATTERN
void GetSumMaxMinTmpSize(uint32_t count, uint32_t size, bool reuse, __ADV_RANGE);
void GetMeanMaxMinTmpSize(uint32_t count, uint32_t size, uint32_t accumulator_size, bool reuse, __ADV_RANGE);
void GetReduceXorSumMaxMinTmpSize(__ADV_USUAL, __ADV_RANGE);
void GetCumSumMaxMinTmpSize(__ADV_SHAPE shape, uint32_t size, bool last_axis, bool reuse, __ADV_RANGE);

// The older chips sort region proposals of eight elements; the others, records of eight bytes.
inline uint32_t GetConcatTmpSize(__ADV_PLATFORM, uint32_t count, uint32_t size) {
    return __ASCEMU_ARCH__ < 2201 ? 8 * count * size : 0;
}
inline uint32_t GetSortTmpSize(__ADV_PLATFORM, uint32_t count, uint32_t size) {
    return __ASCEMU_ARCH__ < 2201 ? 8 * count * size : 8 * count;
}
void GetSortMaxMinTmpSize(__ADV_SHAPE shape, ge::DataType dtype, ge::DataType index_dtype, bool reuse, const SortConfig& config,
                          __ADV_RANGE);
bool GetTopKMaxMinTmpSize(__ADV_PLATFORM, int32_t width, int32_t rows, bool reuse, bool indexed, TopKMode small, bool largest,
                          uint32_t size, __ADV_RANGE);
bool GetTopKMaxMinTmpSize(int32_t width, int32_t rows, int32_t k, bool reuse, bool indexed, TopKMode small, bool largest,
                          ge::DataType dtype, const TopKConfig& config, __ADV_RANGE);
bool TopKTilingFunc(__ADV_PLATFORM, int32_t width, int32_t rows, int32_t k, uint32_t size, bool indexed, TopKMode small,
                    bool largest, TopkTiling& tiling);

#define __MASKED __ADV_SHAPE src0, __ADV_SHAPE src1, uint32_t size, __ADV_SHAPE mask, uint32_t mask_size, bool reuse
#define __SELECT(name)                        \
    uint32_t Get##name##MaxTmpSize(__MASKED); \
    uint32_t Get##name##MinTmpSize(__MASKED); \
    void Get##name##MaxMinTmpSize(__MASKED, __ADV_RANGE);
__SELECT(Select)
__SELECT(SelectWithBytesMask)
#undef __MASKED
#undef __SELECT
}
