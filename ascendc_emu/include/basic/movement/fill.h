// Filling GM with one value.
#include "basic/tensor.h"

namespace AscendC {
template <class T> void InitOutput(GlobalTensor<T> dst, uint32_t size, T value = 0);
}
