// Copies of whole data blocks.
#include "basic/movement/params.h"

namespace AscendC {
#define __COPIES(Dst, Src, ...)                                                                             \
    template <class T> __VA_ARGS__ void DataCopy(const Dst<T>& dst, const Src<T>& src, uint32_t count);     \
    template <class T> __VA_ARGS__ void DataCopy(const Dst<T>& dst, const Src<T>& src, const DataCopyParams& params);
__COPIES(LocalTensor, GlobalTensor)
__COPIES(GlobalTensor, LocalTensor)
__COPIES(LocalTensor, LocalTensor, [[documented_on(1001, 2002, 2201, 3510)]])
#undef __COPIES

// From L1 to the bias table, which holds 16-bit floats as float.
template <class T, class U, std::enable_if_t<!std::is_same<T, U>::value, bool> = true>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params);

template <class T, uint8_t subBlockId = 0> [[archs(3510)]] [[requires(subBlockId < 2, "subBlockId must be 0 or 1")]]
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count);
template <class T, uint8_t subBlockId = 0> [[archs(3510)]] [[requires(subBlockId < 2, "subBlockId must be 0 or 1")]]
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params);
}
