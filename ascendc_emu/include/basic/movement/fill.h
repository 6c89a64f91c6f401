// Filling GM with one value.
#include "basic/tensor.h"

namespace AscendC {
template <class T> void InitOutput(GlobalTensor<T> dst, uint32_t size, T value = 0);
template <class T> void Fill(GlobalTensor<T>& dst, uint64_t size, T value);
template <class T> void InitGlobalMemory(GlobalTensor<T>& dst, uint64_t size, T value);
}
