#include "basic/tensor.h"

namespace AscendC {
#define __BINARY(name, ...)                              \
    template <class T> [[supports(T, __VA_ARGS__)]] void \
    name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, const int32_t& count);
__BINARY(Add, half, float, int16_t, int32_t)
__BINARY(Mul, half, float, int16_t, int32_t)
#undef __BINARY
}
