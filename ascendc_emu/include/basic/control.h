// The control register ("特殊寄存器访问").
namespace AscendC {
template <int8_t startBit, int8_t endBit>
[[requires(0 <= startBit && startBit <= endBit && endBit < 64, "the bits must be in order, from 0 to 63")]] void SetCtrlSpr(int64_t value);
template <int8_t startBit, int8_t endBit>
[[requires(0 <= startBit && startBit <= endBit && endBit < 64, "the bits must be in order, from 0 to 63")]] int64_t GetCtrlSpr();
template <int8_t startBit, int8_t endBit>
[[requires(0 <= startBit && startBit <= endBit && endBit < 64, "the bits must be in order, from 0 to 63")]] [[archs(3510)]] void ResetCtrlSpr();

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };
template <SaturationMode mode> constexpr int8_t SATURATION_BIT = mode == SaturationMode::FLOAT ? 48 : mode == SaturationMode::FLOAT8 ? 50 : mode == SaturationMode::INT ? 53 : 59;
// Only the bit for integer arithmetic saturates when it is 1.
template <SaturationMode mode> [[documented_on(2201)]] void SetSaturationFlag(bool enableSat) { SetCtrlSpr<SATURATION_BIT<mode>, SATURATION_BIT<mode>>(enableSat == (mode == SaturationMode::INT)); }
template <SaturationMode mode> [[documented_on(2201)]] bool GetSaturationFlag() { return GetCtrlSpr<SATURATION_BIT<mode>, SATURATION_BIT<mode>>() == (mode == SaturationMode::INT); }
enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };
template <OverrideStrategy strategy> void SetSaturationStrategy() { SetCtrlSpr<60, 60>(static_cast<int64_t>(strategy)); }
inline OverrideStrategy GetSaturationStrategy() { return static_cast<OverrideStrategy>(GetCtrlSpr<60, 60>()); }

enum class AtomicDtype { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum class AtomicOp { ATOMIC_SUM };
template <AtomicDtype type, AtomicOp op> [[runs_on(2201, 3002, 3510)]] void SetStoreAtomicConfig();
[[runs_on(2201, 3002, 3510)]] void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp);
}

inline int64_t get_ctrl() { return AscendC::GetCtrlSpr<0, 63>(); }
inline void set_ctrl(uint64_t word) { AscendC::SetCtrlSpr<0, 63>(word); }

namespace AscendC {
struct AscendCUtils {
    static constexpr int32_t GetC0Size() { return 32; }
    static constexpr int32_t GetC0Count(int32_t dtypeSize) { return 32 / dtypeSize; }
    static constexpr int32_t GetBitSize(int32_t byteSize) { return 8 * byteSize; }
    static void SetOverflow(uint64_t keepsInfinity) { SetCtrlSpr<48, 48>(keepsInfinity == 1); }
    static int64_t GetRsvdCnt() { return __asc::kept_count(); }
    static void ResetMask() { AscendC::ResetMask(); }
    template <class T> static void SetMask(int32_t len) { SetVectorMask<T>(len); }
    template <class T> static void SetMask(uint64_t maskHigh, uint64_t maskLow) { SetVectorMask<T>(maskHigh, maskLow); }
};
}
