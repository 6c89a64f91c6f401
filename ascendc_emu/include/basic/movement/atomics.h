// Copies to GM that combine with what is there.
#include "basic/types.h"

namespace AscendC {
#if __ASCEMU_ARCH__ == 3510
#define __ATOMIC template <class T> [[supports(T, int8_t, int16_t, int32_t, half, bfloat16_t, float)]]
#else  // Here the vendor's compiler takes any type, so only a call that runs is a fault.
#define __ATOMIC template <class T>
#endif
__ATOMIC void SetAtomicType();
__ATOMIC void SetAtomicAdd();
__ATOMIC void SetAtomicMax();
__ATOMIC void SetAtomicMin();
#undef __ATOMIC

void DisableDmaAtomic();
inline void SetAtomicNone() { DisableDmaAtomic(); }
}
