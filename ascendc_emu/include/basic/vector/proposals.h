// The sorting of 310P and 910. A region proposal is 8 elements: x1, y1, x2, y2, score, label and two spare ones.
#include "basic/vector/elementwise.h"
#include "basic/vector/sort.h"

namespace AscendC {
#define __PROPOSING                                                                                               \
    template <class T> [[runs_with(PrimT<T>, half, float)]] __ON_910(PrimT<T>, half)                              \
    [[runs_if(__ASCEMU_ARCH__ <= 2002, "only 310P and 910 have region proposals; use Sort32 and MrgSort")]] void
__PROPOSING ProposalConcat(__ONE_SOURCE(T), const int32_t repeatTime, const int32_t modeNumber);
__PROPOSING ProposalExtract(__ONE_SOURCE(T), const int32_t repeatTime, const int32_t modeNumber);
__PROPOSING RpSort16(__ONE_SOURCE(T), const int32_t repeatTime);
__PROPOSING MrgSort4(__TENSOR(T) dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params);

#if __ASCEMU_ARCH__ <= 2002
template <class T> [[documented_on(2201, 3510, 2002), documented_with(PrimT<T>, half, float)]]
void Concat(LocalTensor<T>& concat, __TENSOR(T) src, __TENSOR(T) tmp, const int32_t repeatTime) {
    ProposalConcat(tmp, src, repeatTime, 4);
    concat = tmp;
}
template <class T, bool isFullSort> __SCORED
[[documented_on(2201, 3510, 2002)]] void Sort(__TENSOR(T) dst, __TENSOR(T) concat, __TENSOR(uint32_t) index, LocalTensor<T>& tmp, const int32_t repeatTime);
template <class T> __SCORED
[[documented_on(2201, 3510, 2002)]] void Extract(__TENSOR(T) dstValue, __TENSOR(uint32_t) dstIndex, __TENSOR(T) sorted, const int32_t repeatTime);
template <class T> uint32_t GetSortLen(const uint32_t elemCount) { return elemCount * 8; }
#endif
}
