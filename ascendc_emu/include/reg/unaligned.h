// Loads and stores at any address, and the AR register that counts the bytes which Squeeze has kept.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

#define __UPDATING PostLiteral postMode = PostLiteral::POST_MODE_UPDATE
#define __MUST_UPDATE [[requires(postMode == PostLiteral::POST_MODE_UPDATE, "its mode must be POST_MODE_UPDATE")]]
#define __UNALIGNED_ACCESS(prime, load, store, finish)                                                                  \
    template <class T> void prime(UnalignReg& ureg, __ubuf__ T* address);                                               \
    template <class T> void prime(UnalignReg& ureg, __ubuf__ T* address, AddrReg& offset);                              \
    template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                                    \
    void load(U& dstReg, UnalignReg& ureg, __ubuf__ T* address);                                                        \
    template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                                    \
    void load(U& dstReg, UnalignReg& ureg, __ubuf__ T* address, AddrReg& offset, uint32_t inc);                         \
    template <__ELEMENT(T), __UPDATING, __REGISTER(U)> __NAMES(T, U) __MUST_UPDATE                                      \
    void load(U& dstReg, UnalignReg& ureg, __ubuf__ T*& cursor, uint32_t stride);                                       \
    template <__ELEMENT(T), __UPDATING, __REGISTER(U)> __NAMES(T, U) __SHOULD_UPDATE                                    \
    void store(__ubuf__ T*& cursor, U& srcReg, UnalignReg& ureg, uint32_t stride);                                      \
    template <__ELEMENT(T), __UPDATING, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                        \
    void store(__ubuf__ T* address, U& srcReg, UnalignReg& ureg, AddrReg& offset);                                      \
    template <__ELEMENT(T), __UPDATING, __REGISTER(U)> __NAMES(T, U) __SINGLE(U)                                        \
    void store(__ubuf__ T* address, U& srcReg, UnalignReg& ureg);                                                       \
    template <class T> [[requires(sizeof(T) == 2 || sizeof(T) == 4, "the elements must have 16 or 32 bits")]]           \
    void store(__ubuf__ T*& cursor, MaskReg& srcMask, UnalignReg& ureg);                                                \
    template <class T, __UPDATING> void finish(__ubuf__ T*& cursor, UnalignReg& ureg, int32_t stride);                  \
    template <class T> void finish(__ubuf__ T* address, UnalignReg& ureg, AddrReg& offset);                             \
    template <class T> void finish(__ubuf__ T* address, UnalignReg& ureg);

namespace AscendC {
template <SpecialPurposeReg spr> int64_t GetSpr();
template <SpecialPurposeReg spr> void ClearSpr();

namespace Reg {
using AscendC::ClearSpr;
using AscendC::GetSpr;

__UNALIGNED_ACCESS(LoadUnAlignPre, LoadUnAlign, StoreUnAlign, StoreUnAlignPost)
__UNALIGNED_ACCESS(DataCopyUnAlignPre, DataCopyUnAlign, DataCopyUnAlign, DataCopyUnAlignPost)

template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U) __SINGLE(U) void Load(U& dstReg, __ubuf__ T* address)
{
    UnalignReg ureg;
    LoadUnAlignPre(ureg, address);
    LoadUnAlign(dstReg, ureg, address);
}

template <__ELEMENT(T), __REGISTER(U)> __NAMES(T, U)
void Store(__ubuf__ T* address, U& srcReg, uint32_t count = U::REG_NUM * VECTOR_REG_WIDTH / sizeof(T))
{
    UnalignReg ureg;
    StoreUnAlign(address, srcReg, ureg, count);
    StoreUnAlignPost(address, ureg, 0);
}

enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
#define __SQUEEZE(name, ...)                                                                                    \
    template <__ELEMENT(T), GatherMaskMode store = GatherMaskMode::NO_STORE_REG, __REGISTER(U)> __VA_ARGS__     \
    void name(U& dstReg, U& srcReg, MaskReg& mask);
#define __SQUEEZABLE __NAMES(T, U) __HOLDS(U, __B8, int16_t, uint16_t, int32_t, uint32_t, half, float)
__SQUEEZE(Squeeze, __SQUEEZABLE) __SQUEEZE(GatherMask, __SQUEEZABLE)
__SQUEEZE(__SqueezeBits)  // The C API has more types.
}
}
#endif
