// The matrix product, and the modes that govern it.
#include "basic/cube/elements.h"

namespace AscendC {
struct MmadParams {
    MmadParams() {}
    MmadParams(uint16_t m, uint16_t n, uint16_t k, bool isBias, int32_t fmOffset, bool enSsparse, bool enWinogradA,
               bool enWinogradB)
        : m(m), n(n), k(k), isBias(isBias), fmOffset(fmOffset), enSsparse(enSsparse), enWinogradA(enWinogradA),
          enWinogradB(enWinogradB) {}
    MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag, bool cmatrixSource, bool cmatrixInitVal)
        : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource), cmatrixInitVal(cmatrixInitVal) {}
    uint16_t m = 0, n = 0, k = 0;
    bool isBias = false;
    int32_t fmOffset = 0;
    bool enSsparse = false, enWinogradA = false, enWinogradB = false;
    uint8_t unitFlag = 0;
    bool kDirectionAlign = false, cmatrixSource = false, cmatrixInitVal = true;
#if __ASCEMU_ARCH__ == 3510
    bool disableGemv = false;
#endif
};

#define ASCEMU_PRODUCT(kind) \
    [[requires((Internal::kind<T, U, S>), "does not support this combination of dst, fm and filter types on this target")]]

template <class T, class U, class S> ASCEMU_PRODUCT(isProduct)
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter, const MmadParams& params);
template <class T, class U, class S, class V> ASCEMU_PRODUCT(isProduct) [[documented_with(PrimT<V>, PrimT<T>)]]
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const LocalTensor<V>& bias, const MmadParams& params);

#if __ASCEMU_ARCH__ == 3510
template <class T, class U, class S> ASCEMU_PRODUCT(isScaledProduct)
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const MmadParams& params);
template <class T, class U, class S, class V> ASCEMU_PRODUCT(isScaledProduct)
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const LocalTensor<V>& bias, const MmadParams& params);
#else
template <class T = int32_t, class U = int8_t> [[supports(PrimT<T>, int32_t)]] [[supports(PrimT<U>, int8_t)]]
[[runs_on(2201)]] void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<U>& filter,
                    const MmadParams& params);
#endif

#undef ASCEMU_PRODUCT

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };
[[runs_on(2201, 3002, 3510)]] void SetHF32Mode(bool hf32Mode);
void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
[[runs_on(2201, 3002, 3510)]] void SetHF32TransMode(bool hf32TransMode);
void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// The order in which fractals of the result are made changes only the timing.
[[runs_on(2201, 3002, 3510)]] void SetMMRowMajor() {}
[[runs_on(2201, 3002, 3510)]] void SetMMColumnMajor() {}
void SetMMLayoutTransform(bool mmLayoutMode) {}
}
