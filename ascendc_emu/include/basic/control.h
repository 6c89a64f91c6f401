// The control register ("特殊寄存器访问").
int64_t get_ctrl();
void set_ctrl(uint64_t word);

namespace AscendC {
namespace Internal {
constexpr bool isCtrlField(int start, int end)
{
    if (__ASCEMU_ARCH__ != 3510) return start == 48 && end == 48;
    return (6 <= start && start <= end && end <= 10) || (start == end && (end == 45 || end == 48 || end == 50 || end == 53 || end == 59 || end == 60));
}
inline void setCtrlBit(int bit, bool value) { set_ctrl(get_ctrl() & ~(1ull << bit) | uint64_t(value) << bit); }
}

#define __CTRL_FIELD(allowed) template <int8_t startBit, int8_t endBit> [[runs_on(2201, 3510)]] \
    [[requires(allowed || Internal::isCtrlField(startBit, endBit), "takes bit 48 and, on 3510, bits 6 to 10, 45, 50, 53, 59 or 60")]]
__CTRL_FIELD(false) void SetCtrlSpr(int64_t value);
__CTRL_FIELD(__ASCEMU_ARCH__ == 3510 && 0 <= startBit && startBit <= endBit && endBit < 64) int64_t GetCtrlSpr();
__CTRL_FIELD(false) [[archs(3510)]] void ResetCtrlSpr();
#undef __CTRL_FIELD

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };
template <SaturationMode mode> constexpr int8_t SATURATION_BIT = mode == SaturationMode::FLOAT ? 48 : mode == SaturationMode::FLOAT8 ? 50 : mode == SaturationMode::INT ? 53 : 59;
#define __SATURATION template <SaturationMode mode> [[archs(2201, 3510)]] [[documented_on(2201)]] \
    [[requires(__ASCEMU_ARCH__ == 3510 || mode != SaturationMode::FLOAT8, "has FLOAT8 only on 3510")]] \
    [[documented_if(mode != SaturationMode::INT, "the mode is FLOAT or CAST")]]
// Only the bit for integer arithmetic saturates when it is 1.
__SATURATION void SetSaturationFlag(bool enableSat) { Internal::setCtrlBit(SATURATION_BIT<mode>, enableSat == (mode == SaturationMode::INT)); }
__SATURATION bool GetSaturationFlag() { return (get_ctrl() >> SATURATION_BIT<mode> & 1) == (mode == SaturationMode::INT); }
#undef __SATURATION
enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };
template <OverrideStrategy strategy> [[archs(3510)]] void SetSaturationStrategy() { SetCtrlSpr<60, 60>(static_cast<int64_t>(strategy)); }
[[archs(3510)]] inline OverrideStrategy GetSaturationStrategy() { return static_cast<OverrideStrategy>(get_ctrl() >> 60 & 1); }

enum class AtomicDtype { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum class AtomicOp { ATOMIC_SUM };
template <AtomicDtype type, AtomicOp op> [[runs_on(2201, 3002, 3510)]] void SetStoreAtomicConfig();
[[runs_on(2201, 3002, 3510)]] void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp);

struct AscendCUtils {
    static constexpr int32_t GetC0Size() { return 32; }
    static constexpr int32_t GetC0Count(int32_t dtypeSize) { return 32 / dtypeSize; }
    static constexpr int32_t GetBitSize(int32_t byteSize) { return 8 * byteSize; }
    static void SetOverflow(uint64_t keepsInfinity) { Internal::setCtrlBit(48, keepsInfinity == 1); }
    static int64_t GetRsvdCnt() { return __asc::kept_count(); }
    template <class T> static void SetMaskCount() { AscendC::SetMaskCount(); }
    template <class T> static void SetMaskNorm() { AscendC::SetMaskNorm(); }
    static void ResetMask() { AscendC::ResetMask(); }
    template <class T> static void SetMask(int32_t len) { SetVectorMask<T>(len); }
    template <class T> static void SetMask(uint64_t maskHigh, uint64_t maskLow) { SetVectorMask<T>(maskHigh, maskLow); }
};
}
