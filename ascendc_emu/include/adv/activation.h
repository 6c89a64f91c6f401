// Elementwise activation functions.
#include "adv/declare.h"

namespace AscendC {
#define __PLAIN template <class T, bool isReuseSource = false>
#define __GELU(name)                                                                                              \
    __ADV_COUNTED((template <class T, bool highPrecision = false, bool highPerformance = false>                     \
                   __ADV_PAGE_USUAL __ADV_FLOATS void name), __ADV_T dst, __ADV_T src)
__GELU(Gelu)
__GELU(FasterGelu)
__GELU(FasterGeluV2)
__ADV_ELEMENTWISE((__PLAIN __ALSO_ON(2002, 1001) __ADV_FLOATS void Sigmoid), __ADV_T dst, __ADV_T src)
__PLAIN __ADV_PAGE_USUAL __ADV_FLOATS void Silu(__ADV_T dst, __ADV_T src, uint32_t count);
__PLAIN __ADV_PAGE_USUAL __ADV_FLOATS void Swish(__ADV_T dst, __ADV_T src, uint32_t count, T beta);
__ADV_ELEMENTWISE((__PLAIN __ADV_PAGE_USUAL __ADV_FLOATS void GeGLU), __ADV_T dst, __ADV_T src0, __ADV_T src1)
__ADV_ELEMENTWISE((__PLAIN __ADV_PAGE_USUAL __ADV_FLOATS void SwiGLU), LocalTensor<T>& dst, __ADV_T src0, __ADV_T src1, const float& beta)
__ADV_COUNTED((__PLAIN __ADV_USUAL __ON_310P(T, half, float) [[supports(T, half, bfloat16_t, float)]] void ReGlu),
              __ADV_T dst, __ADV_T src0, __ADV_T src1)
#undef __PLAIN
#undef __GELU
}
