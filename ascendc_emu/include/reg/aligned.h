// LoadAlign and StoreAlign, whose older name is DataCopy. `address` is where the pointer is, and `cursor` one that moves.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __LOAD_DIST LoadDist dist = LoadDist::DIST_NORM
#define __STORE_DIST StoreDist dist = StoreDist::DIST_NORM
#define __MASK_DIST MaskDist dist = MaskDist::DIST_NORM
#define __NARROW [[requires(sizeof(T) <= 4, "the elements must have at most 32 bits")]]
#define __POSTED __ELEMENT(T), PostLiteral postMode
#define __LOADS_WIDE [[documented_if(sizeof(T) < 8 || dist == LoadDist::DIST_NORM || dist == LoadDist::DIST_UNPACK_B32, "64-bit elements need DIST_NORM")]]
#define __STORES_WIDE \
    [[documented_if(sizeof(T) < 8 || dist == StoreDist::DIST_NORM || dist == StoreDist::DIST_PACK_B64, "64-bit elements need DIST_NORM or DIST_PACK_B64")]]

#define __ALIGNED_LOADS(name)                                                                                                   \
    template <__ELEMENT(T), __LOAD_DIST, __REGISTER(U)> __NAMES(T, U) __LOADS_WIDE                                              \
    [[batched]] void name(U& dstReg, __ubuf__ T* address);                                                                      \
    template <__ELEMENT(T), __LOAD_DIST, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __LOADS_WIDE                                  \
    [[batched]] void name(U& dstReg, __ubuf__ T* address, AddrReg offset);                                                      \
    template <__POSTED, __LOAD_DIST, __REGISTER(U)> __NAMES(T, U) __LOADS_WIDE __SHOULD_UPDATE                                  \
    [[batched]] void name(U& dstReg, __ubuf__ T*& cursor, int32_t stride);                                                      \
    template <__ELEMENT(T), LoadDist dist, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                             \
    void name(U& dstReg, U& dstReg1, __ubuf__ T* address);                                                                      \
    template <__ELEMENT(T), LoadDist dist, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                             \
    void name(U& dstReg, U& dstReg1, __ubuf__ T* address, AddrReg offset);                                                      \
    template <__POSTED, LoadDist dist, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __SHOULD_UPDATE                                 \
    void name(U& dstReg, U& dstReg1, __ubuf__ T*& cursor, int32_t stride);                                                      \
    template <__ELEMENT(T), DataCopyMode dataMode, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __NARROW                            \
    void name(U& dstReg, __ubuf__ T* address, uint32_t dataBlockStride, MaskReg& mask);                                         \
    template <__ELEMENT(T), DataCopyMode dataMode, PostLiteral postMode, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __NARROW      \
    void name(U& dstReg, __ubuf__ T*& cursor, uint32_t dataBlockStride, uint32_t stride, MaskReg& mask);                        \
    template <class T, __MASK_DIST> void name(MaskReg& dstMask, __ubuf__ T* address);                                           \
    template <class T, __MASK_DIST> void name(MaskReg& dstMask, __ubuf__ T* address, AddrReg offset);                           \
    template <class T, PostLiteral postMode, __MASK_DIST> __SHOULD_UPDATE void name(MaskReg& dstMask, __ubuf__ T*& cursor, int32_t stride);

#define __ALIGNED_STORES(name)                                                                                                  \
    template <__ELEMENT(T), __STORE_DIST, __REGISTER(U)> __NAMES(T, U) __STORES_WIDE                                            \
    [[batched]] void name(__ubuf__ T* address, U& srcReg, MaskReg& mask);                                                       \
    template <__ELEMENT(T), __STORE_DIST, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __STORES_WIDE                                \
    [[batched]] void name(__ubuf__ T* address, U& srcReg, AddrReg offset, MaskReg& mask);                                       \
    template <__POSTED, __STORE_DIST, __REGISTER(U)> __NAMES(T, U) __STORES_WIDE __SHOULD_UPDATE                                \
    [[batched]] void name(__ubuf__ T*& cursor, U& srcReg, int32_t stride, MaskReg& mask);                                       \
    template <__ELEMENT(T), StoreDist dist, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                            \
    void name(__ubuf__ T* address, U& srcReg, U& srcReg1, MaskReg& mask);                                                       \
    template <__ELEMENT(T), StoreDist dist, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                            \
    void name(__ubuf__ T* address, U& srcReg, U& srcReg1, AddrReg offset, MaskReg& mask);                                       \
    template <__ELEMENT(T), DataCopyMode dataMode, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __NARROW                            \
    void name(__ubuf__ T* address, U& srcReg, uint32_t dataBlockStride, MaskReg& mask);                                         \
    template <__ELEMENT(T), DataCopyMode dataMode, PostLiteral postMode, __REGISTER(U)> __NAMES(T, U) __SINGLE(U) __NARROW      \
    void name(__ubuf__ T*& cursor, U& srcReg, uint32_t dataBlockStride, uint32_t stride, MaskReg& mask);                        \
    template <class T, __MASK_DIST> void name(__ubuf__ T* address, MaskReg& srcMask);                                           \
    template <class T, __MASK_DIST> void name(__ubuf__ T* address, MaskReg& srcMask, AddrReg offset);                           \
    template <class T, PostLiteral postMode, __MASK_DIST> __SHOULD_UPDATE void name(__ubuf__ T*& cursor, MaskReg& srcMask, int32_t stride);

namespace AscendC {
namespace Reg {
enum class LoadDist {
    DIST_NORM, DIST_BRC_B8, DIST_BRC_B16, DIST_BRC_B32, DIST_US_B8 = 6, DIST_US_B16, DIST_DS_B8, DIST_DS_B16, DIST_BDINTLV,
    DIST_DINTLV_B8, DIST_DINTLV_B16, DIST_UNPACK_B8, DIST_UNPACK_B16, DIST_BLK, DIST_E2B_B16, DIST_E2B_B32, DIST_UNPACK_B32,
    DIST_DINTLV_B32, DIST_UNPACK4_B8, DIST_SPLT4CHN_B8, DIST_SPLT2CHN_B8, DIST_SPLT2CHN_B16
};
enum class StoreDist {
    DIST_NORM_B8, DIST_NORM_B16, DIST_NORM_B32, DIST_FIRST_ELEMENT_B8, DIST_FIRST_ELEMENT_B16, DIST_FIRST_ELEMENT_B32,
    DIST_PACK_B16, DIST_PACK_B32, DIST_INTLV_B8, DIST_INTLV_B16, DIST_PACK_B64, DIST_INTLV_B32, DIST_PACK4_B32,
    DIST_MRG4CHN_B8, DIST_MRG2CHN_B8, DIST_MRG2CHN_B16, DIST_NORM
};
enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK = 1 };
enum class DataCopyMode { DATA_BLOCK_COPY };

__ALIGNED_LOADS(LoadAlign) __ALIGNED_LOADS(DataCopy)
__ALIGNED_STORES(StoreAlign) __ALIGNED_STORES(DataCopy)
}
}
#endif
