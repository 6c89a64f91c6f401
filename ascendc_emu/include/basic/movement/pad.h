// Copies whose lengths are in bytes.
#include "basic/movement/params.h"

namespace AscendC {
#if __ASCEMU_ARCH__ == 3510
#define __PADDED template <class T, PaddingMode mode = PaddingMode::Normal>
#else
#define __PADDED template <class T> [[runs_on(2201, 3002)]]
#endif
__PADDED void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                          const DataCopyPadParams& padParams);
__PADDED void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                          const DataCopyPadExtParams<T>& padParams);
__PADDED void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params);
__PADDED void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params);
#undef __PADDED

// For tensors of a TensorTrait.
template <class T, class U, std::enable_if_t<std::is_same<PrimT<T>, U>::value && !std::is_same<T, U>::value, bool> = true>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<U>& padParams);

template <class T, TPosition pos = TPosition::MAX> [[runs_on(2201, 3510)]] void SetPadValue(T paddingValue);
}
