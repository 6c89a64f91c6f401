// Loads and stores whose places come from a register of indices.
#include "reg/types.h"

#define __INDEXED_ACCESS(gather, blocks, scatter)                                                                  \
    template <__ELEMENT(T0), class T, __ELEMENT(T2), class U, class V> __HOLDS(V, uint16_t, uint32_t, uint64_t)    \
    void gather(U& dstReg, __ubuf__ T* address, V& index, MaskReg& mask);                                          \
    template <__ELEMENT(T), class U, class V> __HOLDS(V, uint32_t)                                                 \
    void blocks(U& dstReg, __ubuf__ T* address, V& index, MaskReg& mask);                                          \
    template <__ELEMENT(T), __ELEMENT(T2), class U, class V> __HOLDS(V, uint16_t, uint32_t, uint64_t)              \
    void scatter(__ubuf__ T* address, U& srcReg, V& index, MaskReg& mask);

namespace AscendC {
namespace Reg {
__INDEXED_ACCESS(Gather, GatherB, Scatter)
__INDEXED_ACCESS(DataCopyGather, DataCopyGatherB, DataCopyScatter)
}
}
