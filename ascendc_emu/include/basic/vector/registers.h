// The registers that vector instructions read: the mask and the scale of dequantisation.
#include "basic/vector/forms.h"

namespace AscendC {
enum class MaskMode : uint8_t { NORMAL, COUNTER };
constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

[[documented_on(2002, 2201, 3002, 3510)]] void SetMaskCount();
[[documented_on(2002, 2201, 3002, 3510)]] void SetMaskNorm();
[[documented_on(2002, 2201, 3002, 3510)]] void ResetMask();
template <class T, MaskMode mode = MaskMode::NORMAL> void SetVectorMask(const uint64_t maskHigh, const uint64_t maskLow);
template <class T, MaskMode mode = MaskMode::NORMAL> void SetVectorMask(int32_t len);

struct VdeqInfo {
    VdeqInfo() {}
    VdeqInfo(const float vdeqScaleIn[16], const int16_t vdeqOffsetIn[16], const bool vdeqSignModeIn[16]) {
        for (int i = 0; i < 16; ++i) {
            vdeqScale[i] = vdeqScaleIn[i];
            vdeqOffset[i] = vdeqOffsetIn[i];
            vdeqSignMode[i] = vdeqSignModeIn[i];
        }
    }
    float vdeqScale[16] = {};
    int16_t vdeqOffset[16] = {};
    bool vdeqSignMode[16] = {};
};

__ALSO_ON(2002) void SetDeqScale(half scale);
__ALSO_ON(2002) void SetDeqScale(float scale, int16_t offset, bool signMode);
template <class T> __ALSO_ON(2002) [[runs_with(PrimT<T>, uint64_t, int64_t)]]
void SetDeqScale(__TENSOR(T) vdeq, const VdeqInfo& vdeqInfo);
}
