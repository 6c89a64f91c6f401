// How a product is cut among cores and into tiles ("TCubeTiling结构体"). The host and the kernel share one struct.
#include <cstring>

#define __INT(name) int32_t name = 0; void set_##name(int32_t value) { name = value; } int32_t get_##name() const { return name; }
struct TCubeTiling {
    __INT(usedCoreNum) __INT(M) __INT(N) __INT(Ka) __INT(Kb) __INT(singleCoreM) __INT(singleCoreN) __INT(singleCoreK)
    __INT(baseM) __INT(baseN) __INT(baseK) __INT(depthA1) __INT(depthB1) __INT(stepM) __INT(stepN) __INT(isBias) __INT(transLength)
    __INT(iterateOrder) __INT(shareMode) __INT(shareL1Size) __INT(shareL0CSize) __INT(shareUbSize)
    __INT(batchM) __INT(batchN) __INT(singleBatchM) __INT(singleBatchN) __INT(stepKa) __INT(stepKb)
    __INT(depthAL1CacheUB) __INT(depthBL1CacheUB) __INT(dbL0A) __INT(dbL0B) __INT(dbL0C)
    __INT(ALayoutInfoB) __INT(ALayoutInfoS) __INT(ALayoutInfoN) __INT(ALayoutInfoG) __INT(ALayoutInfoD)
    __INT(BLayoutInfoB) __INT(BLayoutInfoS) __INT(BLayoutInfoN) __INT(BLayoutInfoG) __INT(BLayoutInfoD)
    __INT(CLayoutInfoB) __INT(CLayoutInfoS1) __INT(CLayoutInfoN) __INT(CLayoutInfoG) __INT(CLayoutInfoS2)
    __INT(BatchNum) __INT(mxTypePara)

    size_t GetDataSize() const { return sizeof(*this); }
    void SaveToBuffer(void* data, size_t capacity) const { memcpy(data, this, capacity < sizeof(*this) ? capacity : sizeof(*this)); }
};
#undef __INT

namespace AscendC::tiling { using ::TCubeTiling; }
namespace optiling { using ::TCubeTiling; }
