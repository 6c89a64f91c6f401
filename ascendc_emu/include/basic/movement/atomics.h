// Copies to GM that combine with what is there.
#include "basic/types.h"

namespace AscendC {
// Before 3510 the vendor's compiler takes any type, so only a call that runs is a fault.
#if __ASCEMU_ARCH__ == 3510
#define __ATOMIC template <class T> [[supports(T, int8_t, int16_t, int32_t, half, bfloat16_t, float)]]
#elif __ASCEMU_ARCH__ == 2201
#define __ATOMIC template <class T> [[runs_with(T, int8_t, int16_t, int32_t, half, bfloat16_t, float)]]
#elif __ASCEMU_ARCH__ == 3002
#define __ATOMIC template <class T> [[runs_with(T, int16_t, int32_t, half, float)]]
#elif __ASCEMU_ARCH__ == 2002
#define __ATOMIC template <class T> [[runs_with(T, int16_t, half, float)]]
#else
#define __ATOMIC template <class T> [[runs_with(T, float)]]
#endif
__ATOMIC [[runs_on(2002, 2201, 3002, 3510)]] void SetAtomicType();
__ATOMIC void SetAtomicAdd();
__ATOMIC [[runs_on(2201, 3510)]] void SetAtomicMax();
__ATOMIC [[runs_on(2201, 3510)]] void SetAtomicMin();
#undef __ATOMIC

void DisableDmaAtomic();
inline void SetAtomicNone() { DisableDmaAtomic(); }
}
