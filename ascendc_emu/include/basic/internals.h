// Names that no page describes, but that the vendor's headers leave visible and released operators use.
#include "basic/cross_core.h"
#include "basic/cube/intrinsics.h"
#include "basic/movement/intrinsics.h"

namespace AscendC {
template <class T> struct SizeOfBits { static constexpr uint32_t value = 8 * sizeof(T); };
template <> struct SizeOfBits<int4b_t> { static constexpr int value = 4; };
template <> struct SizeOfBits<fp4x2_e2m1_t> { static constexpr uint32_t value = 4; };
template <> struct SizeOfBits<fp4x2_e1m2_t> { static constexpr uint32_t value = 4; };

constexpr TEventID INVALID_TEVENTID = -1;
constexpr uint16_t SYNC_AIC_FLAG = 11;
constexpr uint16_t SYNC_AIV_FLAG = 12;
constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;
constexpr FixpipeConfig CFG_ROW_MAJOR_UB = {CO2Layout::ROW_MAJOR, true};
namespace Impl {
using AscendC::CFG_ROW_MAJOR_UB;
constexpr FixpipeConfig CFG_NZ_UB = {CO2Layout::NZ, true};
}

// It tells a debugging build of the vendor's how long an allocation is. Here that is always known.
template <class T> void OOMCheckAddrRange(__gm__ T* gmAddr, uint64_t gmSize) {}

// The vendor's are empty too.
inline void InitDump(bool mixFlag, uint32_t gmLen) {}
inline void InitDump(bool mixFlag, GM_ADDR dumpStartAddr, uint32_t gmLen) {}

template <class T> void DataCopyGM2UBImpl(__ubuf__ T* dst, __gm__ T* src, const DataCopyParams& params) { DataCopy(__asc::tensor(dst), __asc::in_gm<T>(src), params); }
template <class T> void DataCopyUB2GMImpl(__gm__ T* dst, __ubuf__ T* src, const DataCopyParams& params) { DataCopy(__asc::in_gm<T>(dst), __asc::tensor(src), params); }
template <class T, class Params, class Padding> void DataCopyPadGm2UBImpl(__ubuf__ T* dst, __gm__ T* src, const Params& params, const Padding& padding)
{
    DataCopyPad(__asc::tensor(dst), __asc::in_gm<T>(src), params, padding);
}
template <class T, class Params> void DataCopyPadUB2GMImpl(__gm__ T* dst, __ubuf__ T* src, const Params& params) { DataCopyPad(__asc::in_gm<T>(dst), __asc::tensor(src), params); }

template <class T> void DataCopyUB2L1Impl(__cbuf__ T* dst, __ubuf__ T* src, const DataCopyParams& params) { DataCopy(__asc::tensor(dst), __asc::tensor(src), params); }

template <class... Args> void MmadImpl(const Args&... args) { Mmad(args...); }
template <class... Args> void SetFixPipeConfigImpl(const Args&... args) { SetFixPipeConfig(args...); }
template <class T, class Source, class Params> void LoadDataImpl(const LocalTensor<T>& dst, const Source& src, const Params& params) { LoadData(dst, src, params); }
template <class T, const IsResetLoad3dConfig& config, class Params>
void LoadDataImpl(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& params) { LoadData<T, config>(dst, src, params); }
#if __ASCEMU_ARCH__ != 3510
inline void SetNdParaImpl(uint64_t config) { if ASCEND_IS_AIC set_nd_para(config); }
#endif
inline void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[4]) { SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT); }
template <class T> void Load3DSetPaddingCal(T padValue) { SetLoadDataPaddingValue(padValue); }
inline int64_t GetSubBlockIdxImpl() { return GetSubBlockIdx(); }
}

// The vendor's TopK leaves these in the global namespace.
constexpr uint32_t TWO = 2;
constexpr uint32_t THREE = 3;
constexpr uint32_t FOUR = 4;
constexpr uint32_t FIVE = 5;
constexpr uint32_t SIX = 6;
constexpr uint32_t SEVEN = 7;
constexpr uint32_t EIGHT = 8;
constexpr uint32_t NINE = 9;
constexpr uint32_t TWELVE = 12;
constexpr uint32_t SIXTEEN = 16;
constexpr uint32_t THIRTY_TWO = 32;

// Preloading instructions changes no result.
#define PRELOAD(len) {}
