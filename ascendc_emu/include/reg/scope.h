// Vector functions. All that one does, its scalar accesses to UB included, runs on pipe V.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

void __ascemu_nest_vector_scope(int change);
struct __ascemu_vector_scope {
    __ascemu_vector_scope() { __ascemu_nest_vector_scope(1); }
    ~__ascemu_vector_scope() { __ascemu_nest_vector_scope(-1); }
};
using __guard_of_simd_vf = __ascemu_vector_scope;
#define __VEC_SCOPE__ if (__ascemu_vector_scope __scope; true)

template <auto funcPtr, class... Args>
[[documented_if((!__is_class<__decay<Args>> && ...), "its arguments must be numbers and pointers")]]
void asc_vf_call(Args&&... args)
{
    if ASCEND_IS_NOT_AIC {
        __ascemu_vector_scope scope;
        funcPtr(args...);
    }
}

namespace AscendC {
template <auto funcPtr, class... Args> void VF_CALL(Args&&... args) { ::asc_vf_call<funcPtr>(args...); }

namespace Reg {
enum class MemType { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };
// By its source, in the order of MemType, a bit for each target that a barrier may have.
constexpr int __barrier_targets[] = {0b001111, 0b000101, 0b000011, 0b000001, 0b110000, 0b010000};
template <MemType src, MemType dst> [[requires(__barrier_targets[(int)src] & (1 << (int)dst), "no barrier lies between these two kinds")]]
void LocalMemBar();
}
}
#endif
