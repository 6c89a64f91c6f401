// Loads and stores whose places come from a register of indices.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __INDEXES(V, U)                                                                                              \
    __HOLDS(V, uint16_t, uint32_t, uint64_t) __NAMES(T2, V)                                                          \
    [[requires(__BYTES(U) <= 2 ? __BYTES(V) == 2 : __BYTES(V) == 4 || __BYTES(V) + __BYTES(U) == 16,                 \
               "the indexes must have 16 bits for elements of up to 16, and else 32, or 64 for elements of 64")]]    \
    [[requires(__BYTES(V) < 8 || U::REG_NUM <= V::REG_NUM, "there must be an index for each element")]]
#define __INDEXED_ACCESS(gather, blocks, scatter)                                                                    \
    template <__ELEMENT(T0), class T, __ELEMENT(T2), class U, class V> __INDEXES(V, U) __NAMES(T0, U)                \
    [[requires(__BYTES(U) == (sizeof(T) == 1 ? 2 : sizeof(T)), "the lanes must be as wide as the elements, or 16 bits for bytes")]] \
    void gather(U& dstReg, __ubuf__ T* address, V& index, MaskReg& mask);                                            \
    template <__ELEMENT(T), class U, class V> __HOLDS(V, uint32_t) __NAMES(T, U) __SINGLE(U) __SINGLE(V)             \
    void blocks(U& dstReg, __ubuf__ T* address, V& index, MaskReg& mask);                                            \
    template <__ELEMENT(T), __ELEMENT(T2), class U, class V> __INDEXES(V, U) __NAMES(T, U)                           \
    void scatter(__ubuf__ T* address, U& srcReg, V& index, MaskReg& mask);

namespace AscendC {
namespace Reg {
__INDEXED_ACCESS(Gather, GatherB, Scatter)
__INDEXED_ACCESS(DataCopyGather, DataCopyGatherB, DataCopyScatter)
// For the C API: 16-bit elements by 32-bit indices, each into a lane of 32 bits.
template <class T, class U, class V> void __GatherIntoWords(U& dstReg, __ubuf__ T* address, V& index, MaskReg& mask);
}
}
#endif
