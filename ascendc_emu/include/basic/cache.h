// The scalar unit's way to GM: its cache, and the accesses that pass it by ("缓存控制", "原子操作").
#include "basic/tensor.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
void dcci(const __gm__ void* address, uint64_t extent, uint64_t destination = CACHELINE_ALL);
#define __builtin_cce_dcci dcci
// Preloading changes no result.
inline void icache_preload(int64_t length) {}
inline void preload(const void* address, int64_t length = 0) {}
inline void dc_preload(const __gm__ void* address, int64_t offset) {}

namespace AscendC {
enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_ALL> [[runs_on(2002, 2201, 3002, 3510)]] void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst)
{
    dcci(dst.GetPhyAddr(), static_cast<uint64_t>(entireType), static_cast<uint64_t>(dcciDst));
}
// The UB is not cached, and preloading changes no result.
template <class T, CacheLine entireType, DcciDst dcciDst> [[runs_on(2002, 2201, 3002, 3510)]] void DataCacheCleanAndInvalid(const LocalTensor<T>& dst) {}
template <class T> [[requires(__ASCEMU_ARCH__ < 3002 || SupportType<T, int16_t, int64_t>(), "takes an offset of int16_t or int64_t")]]
[[documented_with(T, int16_t, int64_t)]] [[documented_on(2002, 2201, 3002, 3510)]]
void DataCachePreload(const GlobalTensor<uint64_t>& src, const T cacheOffset) {}
[[documented_on(2002, 2201, 3510)]] inline void ICachePreLoad(int64_t preFetchLen) {}
[[documented_on(2201, 3510)]] inline int64_t GetICachePreloadStatus() { return 0; }

template <class T> [[archs(2201, 3510)]] [[supports(T, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t)]] T ReadGmByPassDCache(__gm__ T* addr);
template <class T> [[archs(2201, 3510)]] [[supports(T, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t)]] void WriteGmByPassDCache(__gm__ T* addr, T value);

#if __ASCEMU_ARCH__ == 3510
template <class T> [[supports(T, int32_t, uint32_t, float, int64_t, uint64_t)]] T AtomicAdd(__gm__ T* address, T value);
template <class T> [[supports(T, int32_t, uint32_t, float, int64_t, uint64_t)]] T AtomicMax(__gm__ T* address, T value);
template <class T> [[supports(T, int32_t, uint32_t, float, int64_t, uint64_t)]] T AtomicMin(__gm__ T* address, T value);
template <class T> [[supports(T, uint32_t, uint64_t)]] T AtomicExch(__gm__ T* address, T value);
template <class T> [[supports(T, uint32_t, uint64_t)]] T AtomicCas(__gm__ T* address, T value1, T value2);
#endif
}
