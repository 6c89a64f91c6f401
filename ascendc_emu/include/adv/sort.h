// TopK, and the sort that needs no (score, index) records. The other Sort belongs to the basic API.
#include "adv/config.h"
#include "adv/declare.h"
#include "adv/tiling_data.h"

namespace AscendC {
struct TopKInfo { int32_t outter = 1; int32_t inner; int32_t n; };
constexpr TopKConfig defaultTopKConfig = {};
__ADV_SCRATCHED((template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSource = false,
                           TopKMode topkMode = TopKMode::TOPK_NORMAL __ADV_NEWER(const TopKConfig& config = defaultTopKConfig)>
                 __ADV_USUAL [[supports(T, half, float __ADV_NEWER(bfloat16_t, __ADV_INTEGERS))]]
                 __ADV_NEWER_REQUIRES(config.algo == TopKAlgo::MERGE_SORT ? __adv::is<T, half, float> : !isHasfinish,
                                      "takes only half and float with MERGE_SORT, and no isHasfinish with RADIX_SELECT") void TopK),
                (__ADV_T dst, const LocalTensor<int32_t>& dst_index, __ADV_T src, const LocalTensor<int32_t>& src_index,
                 const LocalTensor<bool>& finished),
                (int32_t k, const TopkTiling& tiling, const TopKInfo& info, bool largest = true))

#if __ADV_REGISTERS
constexpr SortConfig DEFAULT_SORT_CONFIG = {};
#define __MERGES(...) [[requires(config.type != SortType::MERGE_SORT || __adv::is<__VA_ARGS__>, "takes with MERGE_SORT only half and float, and indices of uint32_t")]]
#define __SORT(...)                                                                                      \
    template <__VA_ARGS__, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG> \
    [[supports(T, __ADV_NUMBERS)]] __MERGES(T, half, float)
__ADV_COUNTED((__SORT(class T) void Sort), LocalTensor<T>& dst, __ADV_T src)
__ADV_COUNTED((__SORT(class T) void Sort), LocalTensor<T>& dst, LocalTensor<uint32_t>& dst_index, __ADV_T src)
__ADV_COUNTED((__SORT(class T, class U) [[supports(U, int32_t, uint32_t, int64_t, uint64_t)]] __MERGES(U, uint32_t) void Sort),
              __ADV_T dst, const LocalTensor<U>& dst_index, __ADV_T src, const LocalTensor<U>& src_index)
#undef __SORT
#undef __MERGES
#endif
}
