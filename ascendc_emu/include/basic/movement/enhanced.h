// Copies with DataCopyEnhancedParams, which matter only between L0C and the UB of the 310P and the 910.
#include "basic/movement/params.h"

namespace AscendC {
#define __ENHANCED const DataCopyParams& params, const DataCopyEnhancedParams& enhancedParams
template <class T> void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, __ENHANCED);
template <class T> void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, __ENHANCED);
template <class T> void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, __ENHANCED);
template <class T, class U, std::enable_if_t<!std::is_same<T, U>::value, bool> = true>
[[supports(Tuple<PrimT<U>, PrimT<T>>, Tuple<float, half>, Tuple<float, bfloat16_t>, Tuple<half, float>, Tuple<int32_t, half>,
           Tuple<int32_t, int16_t>, Tuple<int32_t, int8_t>, Tuple<int32_t, uint8_t>)]]
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, __ENHANCED);
#undef __ENHANCED

template <class T, class U> [[runs_on(2002, 1001)]] [[documented_on(2002)]] [[runs_with(PrimT<T>, half, int32_t, float)]]
[[runs_with(PrimT<U>, PrimT<T>)]]
void BroadCastVecToMM(const LocalTensor<T>& dst, const LocalTensor<U>& src, int32_t blockCount, uint8_t blockLen, uint8_t srcGap,
                      uint8_t dstGap);
}
