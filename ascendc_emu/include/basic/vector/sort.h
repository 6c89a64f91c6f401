// Sorting, by falling score. A sorted element is a record of 8 bytes: the score, and at byte 4 its index.
#include "basic/vector/forms.h"

namespace AscendC {
struct MrgSort4Info {
    MrgSort4Info() {}
    MrgSort4Info(const uint16_t elementLengthsIn[4], bool ifExhaustedSuspensionIn, uint16_t validBitIn, uint16_t repeatTimesIn)
        : elementLengths{elementLengthsIn[0], elementLengthsIn[1], elementLengthsIn[2], elementLengthsIn[3]},
          ifExhaustedSuspension(ifExhaustedSuspensionIn), validBit(validBitIn), repeatTimes(repeatTimesIn) {}
    uint16_t elementLengths[4] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;
};

template <class T> struct MrgSortSrcList {
    MrgSortSrcList() {}
    MrgSortSrcList(__TENSOR(T) src1In, __TENSOR(T) src2In, __TENSOR(T) src3In, __TENSOR(T) src4In)
        : src1(src1In), src2(src2In), src3(src3In), src4(src4In) {}
    LocalTensor<T> src1, src2, src3, src4;
};

#define __SCORED __TYPES(T, (half, float))
template <class T> __ALSO_ON(3002) __SCORED void Sort32(__TENSOR(T) dst, __TENSOR(T) src0, __TENSOR(uint32_t) src1, const int32_t repeatTime);
template <class T> __ALSO_ON(3002) __SCORED void MrgSort(__TENSOR(T) dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params);
__NOT_ON_910 void GetMrgSortResult(uint16_t& mrgSortList1, uint16_t& mrgSortList2, uint16_t& mrgSortList3, uint16_t& mrgSortList4);

template <class T, bool isExhaustedSuspension = false> __SCORED
[[documented_on(2201, 3510, 2002)]] void MrgSort(__TENSOR(T) dst, const MrgSortSrcList<T>& sortList, const uint16_t elementCountList[4], uint32_t sortedNum[4],
             uint16_t validBit, const int32_t repeatTime) {
    const MrgSort4Info params(elementCountList, isExhaustedSuspension, validBit, repeatTime);
    if constexpr (__ASCEMU_ARCH__ > 2002) MrgSort(dst, sortList, params);
    else MrgSort4(dst, sortList, params);
    if constexpr (isExhaustedSuspension) {
        uint16_t taken[4] = {};
        GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
        for (int i = 0; i < 4; ++i) sortedNum[i] = taken[i];
    }
}

// On the older chips these work on region proposals instead (proposals.h).
#if __ASCEMU_ARCH__ > 2002
template <class T, bool isFullSort> __SCORED
[[documented_on(2201, 3510, 2002)]] void Sort(__TENSOR(T) dst, __TENSOR(T) concat, __TENSOR(uint32_t) index, LocalTensor<T>& tmp, const int32_t repeatTime);
template <class T> [[runs_with(PrimT<T>, half, float)]]
[[documented_on(2201, 3510, 2002)]] void Extract(__TENSOR(T) dstValue, __TENSOR(uint32_t) dstIndex, __TENSOR(T) sorted, const int32_t repeatTime);
template <class T> [[documented_on(2201, 3510, 2002), documented_with(PrimT<T>, half, float)]]
void Concat(LocalTensor<T>& concat, __TENSOR(T) src, __TENSOR(T) tmp, const int32_t repeatTime) { concat = src; }
template <class T> uint32_t GetSortLen(const uint32_t elemCount) { return elemCount * (std::is_same_v<PrimT<T>, half> ? 4 : 2); }
#endif
template <class T> uint32_t GetSortOffset(const uint32_t elemOffset) { return GetSortLen<T>(elemOffset); }
}
