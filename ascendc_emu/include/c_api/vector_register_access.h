// Loads and stores between the registers of 3510 and the UB. An offset counts elements, or for a mask bytes.
#if __ASCEMU_ARCH__ == 3510
#include "c_api/vector_registers.h"

namespace __asc {
using R::LoadDist;
using R::StoreDist;
template <class T, class D> constexpr D by_size(D b8, D b16, D b32, D b64) { return sizeof(T) == 1 ? b8 : sizeof(T) == 2 ? b16 : sizeof(T) == 4 ? b32 : b64; }
template <class T> __ubuf__ T* bytes_on(__ubuf__ T* pointer, int32_t count) { return (__ubuf__ T*)((__ubuf__ uint8_t*)pointer + count); }
template <class T> vector_bool all() { return R::CreateMask<T>(); }
}
#define __MOVING __asc::R::PostLiteral::POST_MODE_UPDATE
#define __BY_SIZE(Dist, b8, b16, b32, b64) \
    (__asc::by_size<T>(__asc::Dist::DIST_##b8, __asc::Dist::DIST_##b16, __asc::Dist::DIST_##b32, __asc::Dist::DIST_##b64))
// U is the type of the register's elements, and T that of those in the UB.
#define __V_HOLDS [[requires((std::is_same_v<U, T> || (std::is_same_v<U, int4x2_t> && std::is_same_v<T, int4b_t>)), \
                           "the register and the pointer must have the same element type")]]
#define __SIZED(least, most) __V_HOLDS [[requires(least <= sizeof(T) && sizeof(T) <= most, "does not support elements of this size")]]
#define __V_NOT(Type) [[requires((!std::is_same_v<T, Type>), "has no form for " #Type)]]
#define __V_UNALIGNED __V_HOLDS __V_NOT(uint64_t)

#define __ASC_LOAD(name, moving, sized, dist, results, passed)                                                    \
    template <class U, class T> sized void name(__LIST results, __ubuf__ T* src, int32_t offset = 0) {            \
        __asc::R::LoadAlign<T, dist>(__LIST passed, src + offset);                                                \
    }                                                                                                             \
    template <class U, class T> sized void name(__LIST results, __ubuf__ T* src, addr_reg offset) {               \
        __asc::R::LoadAlign<T, dist>(__LIST passed, src, offset);                                                 \
    }                                                                                                             \
    template <class U, class T> sized void moving(__LIST results, __ubuf__ T*& src, int32_t offset) {             \
        __asc::R::LoadAlign<T, __MOVING, dist>(__LIST passed, src, offset);                                       \
    }
#define __ASC_LOAD_ONE(stem, version, least, most, ...)                                                           \
    __ASC_LOAD(stem##version, stem##_postupdate##version, __SIZED(least, most), __BY_SIZE(LoadDist, __VA_ARGS__), (__OUT(U) dst), (dst))
__ASC_LOAD_ONE(asc_loadalign, , 1, 8, NORM, NORM, NORM, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc, , 1, 4, BRC_B8, BRC_B16, BRC_B32, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc_elem, , 1, 4, BRC_B8, BRC_B16, BRC_B32, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc, _v2, 1, 4, BLK, BLK, BLK, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc_datablock, , 1, 4, BLK, BLK, BLK, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc, _v3, 2, 4, NORM, E2B_B16, E2B_B32, NORM)
__ASC_LOAD_ONE(asc_loadalign_brc_elem2datablock, , 2, 4, NORM, E2B_B16, E2B_B32, NORM)
__ASC_LOAD_ONE(asc_loadalign_upsample, , 1, 2, US_B8, US_B16, NORM, NORM)
__ASC_LOAD_ONE(asc_loadalign_downsample, , 1, 2, DS_B8, DS_B16, NORM, NORM)
__ASC_LOAD_ONE(asc_loadalign_unpack, , 1, 4, UNPACK_B8, UNPACK_B16, UNPACK_B32, NORM)
__ASC_LOAD_ONE(asc_loadalign_unpack, _v2, 1, 1, UNPACK4_B8, NORM, NORM, NORM)
__ASC_LOAD_ONE(asc_loadalign_unpack4, , 1, 1, UNPACK4_B8, NORM, NORM, NORM)
__ASC_LOAD(asc_loadalign_deintlv, asc_loadalign_deintlv_postupdate, __SIZED(1, 4),
           __BY_SIZE(LoadDist, DINTLV_B8, DINTLV_B16, DINTLV_B32, NORM), (__OUT(U) dst0, __OUT(U) dst1), (dst0, dst1))

// `masked` is the mask parameter after a comma; where there is none, the last argument declares a mask.
#define __ASC_STORE(name, sized, dist, sources, passed, masked, ...)                                              \
    template <class T, class U> sized void name(__ubuf__ T* dst, __LIST sources __LIST masked) {                  \
        __VA_ARGS__; __asc::R::StoreAlign<T, dist>(dst, __LIST passed, __READ(mask));                             \
    }                                                                                                             \
    template <class T, class U> sized void name(__ubuf__ T* dst, __LIST sources, int32_t offset __LIST masked) {  \
        __VA_ARGS__; __asc::R::StoreAlign<T, dist>(dst + offset, __LIST passed, __READ(mask));                    \
    }                                                                                                             \
    template <class T, class U> sized void name(__ubuf__ T* dst, __LIST sources, addr_reg offset __LIST masked) { \
        __VA_ARGS__; __asc::R::StoreAlign<T, dist>(dst, __LIST passed, offset, __READ(mask));                     \
    }
#define __ASC_STORE_ONE(stem, version, sized, moves, dist, masked, ...)                                           \
    __ASC_STORE(stem##version, sized, dist, (__IN(U) src), (__READ(src)), masked, __VA_ARGS__)                    \
    template <class T, class U> sized moves                                                                       \
    void stem##_postupdate##version(__ubuf__ T*& dst, __IN(U) src, int32_t offset __LIST masked) { \
        __VA_ARGS__; __asc::R::StoreAlign<T, __MOVING, dist>(dst, __READ(src), offset, __READ(mask));             \
    }
__ASC_STORE_ONE(asc_storealign, , __SIZED(1, 4), __V_OF(__V_NUMBERS), __BY_SIZE(StoreDist, NORM_B8, NORM_B16, NORM_B32, NORM), (, __MASK mask))
__ASC_STORE_ONE(asc_storealign_pack, , __SIZED(2, 8), , __BY_SIZE(StoreDist, NORM, PACK_B16, PACK_B32, PACK_B64), (, __MASK mask))
__ASC_STORE_ONE(asc_storealign_pack, _v2, __SIZED(4, 4), , __asc::StoreDist::DIST_PACK4_B32, (, __MASK mask))
__ASC_STORE_ONE(asc_storealign_pack_quarter, , __SIZED(4, 4), , __asc::StoreDist::DIST_PACK4_B32, (, __MASK mask))
__ASC_STORE_ONE(asc_storealign_1st, , __SIZED(1, 4), __V_OF(__V_NUMBERS),
                __BY_SIZE(StoreDist, FIRST_ELEMENT_B8, FIRST_ELEMENT_B16, FIRST_ELEMENT_B32, NORM),
                (), vector_bool mask = __asc::all<T>())
__ASC_STORE(asc_storealign_intlv, __SIZED(1, 4) __V_NOT(float), __BY_SIZE(StoreDist, INTLV_B8, INTLV_B16, INTLV_B32, NORM),
            (__IN(U) src0, __IN(U) src1), (__READ(src0), __READ(src1)), (), vector_bool mask = __asc::all<T>())

// By data blocks. Without an update, repeat_stride is an offset in data blocks.
#define __BLOCKS __asc::R::DataCopyMode::DATA_BLOCK_COPY
#define __BLOCK_STRIDES uint16_t block_stride, uint16_t repeat_stride, vector_bool mask
template <class U, class T> __V_UNALIGNED
void asc_loadalign(__OUT(U) dst, __ubuf__ T* src, __BLOCK_STRIDES) {
    auto start = (__ubuf__ __asc::Unsigned<T>*)__asc::bytes_on(src, 32 * repeat_stride);
    __asc::R::LoadAlign<__asc::Unsigned<T>, __BLOCKS>((__OUT(__asc::Unsigned<T>))dst, start, block_stride, mask);
}
template <class U, class T> __V_UNALIGNED
void asc_loadalign_postupdate(__OUT(U) dst, __ubuf__ T*& src, __BLOCK_STRIDES) {
    asc_loadalign(dst, src, block_stride, 0, mask);
    src = __asc::bytes_on(src, 32 * repeat_stride);
}
template <class T> __V_OF(__V_MOVABLE) void asc_storealign(__ubuf__ T* dst, __IN(T) src, __BLOCK_STRIDES) {
    __asc::R::StoreAlign<T, __BLOCKS>(__asc::bytes_on(dst, 32 * repeat_stride), __READ(src), block_stride, mask);
}
template <class T> __V_OF(__V_MOVABLE) void asc_storealign_postupdate(__ubuf__ T*& dst, __IN(T) src, __BLOCK_STRIDES) {
    __asc::R::StoreAlign<T, __BLOCKS, __MOVING>(dst, __READ(src), block_stride, repeat_stride, mask);
}

#define __ASC_LOAD_MASK(name, dist)                                                                               \
    template <class T> __V_OF(uint32_t) void name(vector_bool& dst, __ubuf__ T* src, int32_t offset = 0) {          \
        __asc::R::LoadAlign<T, __asc::R::MaskDist::dist>(dst, __asc::bytes_on(src, offset));                      \
    }                                                                                                             \
    template <class T> __V_OF(uint32_t) void name(vector_bool& dst, __ubuf__ T* src, addr_reg offset) {             \
        __asc::R::LoadAlign<T, __asc::R::MaskDist::dist>(dst, src, offset);                                       \
    }                                                                                                             \
    template <class T> __V_OF(uint32_t) void name##_postupdate(vector_bool& dst, __ubuf__ T*& src, int32_t offset) { \
        __asc::R::LoadAlign<T, __MOVING, __asc::R::MaskDist::dist>(dst, src, offset);                             \
    }
__ASC_LOAD_MASK(asc_loadalign, DIST_NORM)
__ASC_LOAD_MASK(asc_loadalign_upsample, DIST_US)
__ASC_LOAD_MASK(asc_loadalign_downsample, DIST_DS)
#define __ASC_STORE_MASK(name, dist)                                                                              \
    template <class T> __V_OF(uint8_t, uint16_t, uint32_t) void name(__ubuf__ T* dst, vector_bool src, int32_t offset = 0) { \
        __asc::R::StoreAlign<T, __asc::R::MaskDist::dist>(__asc::bytes_on(dst, offset), src);                     \
    }                                                                                                             \
    template <class T> __V_OF(uint8_t, uint16_t, uint32_t) void name(__ubuf__ T* dst, vector_bool src, addr_reg offset) { \
        __asc::R::StoreAlign<T, __asc::R::MaskDist::dist>(dst, src, offset);                                      \
    }                                                                                                             \
    template <class T> __V_OF(uint8_t, uint16_t, uint32_t) void name##_postupdate(__ubuf__ T*& dst, vector_bool src, int32_t offset) { \
        __asc::R::StoreAlign<T, __MOVING, __asc::R::MaskDist::dist>(dst, src, offset);                            \
    }
__ASC_STORE_MASK(asc_storealign, DIST_NORM)
__ASC_STORE_MASK(asc_storealign_pack, DIST_PACK)

template <class U, class T> __V_UNALIGNED
void asc_load(__OUT(U) dst, __ubuf__ T* src) { __asc::R::Load(dst, src); }
template <class T, class U> __V_UNALIGNED
void asc_store(__ubuf__ T* dst, __IN(U) src, uint32_t count = 256 / sizeof(T)) {
    __ADVICE(count, "param-range", "asc_store: count must be at least 1");
    __asc::R::Store(dst, __READ(src), count);
}

template <class T> void asc_loadunalign_pre(vector_load_unalign& dst, __ubuf__ T* src) { __asc::R::LoadUnAlignPre(dst, src); }
template <class U, class T> __V_UNALIGNED
void asc_loadunalign(__OUT(U) dst, vector_load_unalign& src0, __ubuf__ T* src1) { __asc::R::LoadUnAlign(dst, src0, src1); }
template <class U, class T> __V_UNALIGNED
void asc_loadunalign_postupdate(__OUT(U) dst, vector_load_unalign& src0, __ubuf__ T*& src1, uint32_t count) {
    __asc::R::LoadUnAlign(dst, src0, src1, count);
}
template <class T, class U> __V_UNALIGNED
void asc_storeunalign(__ubuf__ T* dst, vector_store_unalign& src0, __IN(U) src1, uint32_t count) {
    __asc::R::StoreUnAlign(dst, __READ(src1), src0, count);
}
template <class T, class U> __V_UNALIGNED
void asc_storeunalign_postupdate(__ubuf__ T*& dst, vector_store_unalign& src0, __IN(U) src1, uint32_t count) {
    __asc::R::StoreUnAlign(dst, __READ(src1), src0, count);
}
template <class T, class U> __V_UNALIGNED
void asc_storeunalign_postupdate(__ubuf__ T* dst, vector_store_unalign& src0, __IN(U) src1) {
    __asc::R::StoreUnAlign(dst, __READ(src1), src0);
}
template <class T> void asc_storeunalign_postupdate(__ubuf__ T*& dst, vector_store_unalign& src0, vector_bool src1) {
    // With a pointer to bytes, the mask is one of 32-bit elements, as in the vendor's library.
    if constexpr (sizeof(T) == 1) __asc::R::StoreUnAlign((__ubuf__ uint32_t*&)dst, src1, src0);
    else __asc::R::StoreUnAlign(dst, src1, src0);
}
template <class T> void asc_storeunalign_post(__ubuf__ T* dst, vector_store_unalign& src) { __asc::R::StoreUnAlignPost(dst, src); }
template <class T> void asc_storeunalign_post(__ubuf__ T* dst, vector_store_unalign& src, int32_t offset) {
    __asc::R::StoreUnAlignPost<T, __asc::R::PostLiteral::POST_MODE_NORMAL>(dst, src, offset);
}
template <class T> void asc_storeunalign_post_postupdate(__ubuf__ T*& dst, vector_store_unalign& src, int32_t offset) {
    __asc::R::StoreUnAlignPost(dst, src, offset);
}
template <class T> void asc_loadunalign_pre(vector_load_unalign& dst, __ubuf__ T* src, addr_reg offset) { __asc::R::LoadUnAlignPre(dst, src, offset); }
template <class U, class T> __V_UNALIGNED
void asc_loadunalign_postupdate(__OUT(U) dst, vector_load_unalign& src0, __ubuf__ T* src1, addr_reg& offset, uint32_t inc) {
    __asc::R::LoadUnAlign(dst, src0, src1, offset, inc);
}
template <class T, class U> __V_UNALIGNED
void asc_storeunalign_postupdate(__ubuf__ T* dst, vector_store_unalign& src0, __IN(U) src1, addr_reg& count) {
    __asc::R::StoreUnAlign(dst, __READ(src1), src0, count);
}
template <class T> void asc_storeunalign_post(__ubuf__ T* dst, vector_store_unalign& src, addr_reg offset) { __asc::R::StoreUnAlignPost(dst, src, offset); }

template <class U, class T, class I> __V_OF(__V_MOVABLE) [[supports(I, uint16_t, uint32_t)]]
[[requires(sizeof(T) == 2 || sizeof(I) == (sizeof(T) == 1 ? 2 : 4), "the indices are too narrow or too wide for these elements")]]
[[supports(U, std::conditional_t<(__asc::among<T, __B8>), std::conditional_t<std::is_signed_v<T>, int16_t, uint16_t>, T>)]]
void asc_gather(__OUT(U) dst, __ubuf__ T* src, __IN(I) index, __MASK mask) {
    if constexpr (sizeof(T) == 2 && sizeof(I) == 4) {
        __asc::R::__GatherIntoWords(dst, src, __READ(index), __READ(mask));
    } else if constexpr (sizeof(U) == 1) {  // Each byte gets a lane of 16 bits, as an integer's does.
        vector_uint16_t wide;
        __asc::R::Gather(wide, (__ubuf__ uint8_t*)src, __READ(index), __READ(mask));
        dst = __asc::Vector<U>(wide);
    } else {
        __asc::R::Gather(dst, src, __READ(index), __READ(mask));
    }
}
template <class U, class T> __V_HOLDS void asc_gather_datablock(__OUT(U) dst, __ubuf__ T* src, __IN(uint32_t) index, __MASK mask) {
    __asc::R::GatherB(dst, src, __READ(index), __READ(mask));
}
template <class U, class T> void asc_gather_datablock(__OUT(U) dst, __ubuf__ T* src, __IN(uint32_t) index) {
    asc_gather_datablock(dst, src, index, __asc::all<uint8_t>());
}
template <class T, class I> __V_OF(__V_NUMBERS) [[supports(I, std::conditional_t<sizeof(T) == 4, uint32_t, uint16_t>)]]
void asc_scatter(__ubuf__ T* dst, __IN(T) src, __IN(I) index, __MASK mask) {
    __asc::R::Scatter(dst, __READ(src), __READ(index), __READ(mask));
}
template <class T, class I> void asc_scatter(__IN(T) src, __ubuf__ T* dst, __IN(I) index, __MASK mask) { asc_scatter(dst, src, index, mask); }

// An address register follows the counters of the loops around the call, so these are macros. The first stride is the
// outermost loop's, as in Reg::CreateAddrReg, which passes its strides to the same instruction in that order.
#define __ASC_ADDRESS_1(T, a) AscendC::Reg::CreateAddrReg<T>(__ascemu_counter0, a)
#define __ASC_ADDRESS_2(T, a, b) AscendC::Reg::CreateAddrReg<T>(__ascemu_counter1, a, __ascemu_counter0, b)
#define __ASC_ADDRESS_3(T, a, b, c) AscendC::Reg::CreateAddrReg<T>(__ascemu_counter2, a, __ascemu_counter1, b, __ascemu_counter0, c)
#define __ASC_ADDRESS_4(T, a, b, c, d) \
    AscendC::Reg::CreateAddrReg<T>(__ascemu_counter3, a, __ascemu_counter2, b, __ascemu_counter1, c, __ascemu_counter0, d)
#define __ASC_FIFTH(a, b, c, d, chosen, ...) chosen
#define __ASC_ADDRESS(T, ...) __ASC_FIFTH(__VA_ARGS__, __ASC_ADDRESS_4, __ASC_ADDRESS_3, __ASC_ADDRESS_2, __ASC_ADDRESS_1, )(T, __VA_ARGS__)
#define asc_update_addr_reg_b8(...) __ASC_ADDRESS(uint8_t, __VA_ARGS__)
#define asc_update_addr_reg_b16(...) __ASC_ADDRESS(uint16_t, __VA_ARGS__)
#define asc_update_addr_reg_b32(...) __ASC_ADDRESS(uint32_t, __VA_ARGS__)
#define asc_create_iter_reg_b8(...) __ASC_ADDRESS(uint8_t, __VA_ARGS__)
#define asc_create_iter_reg_b16(...) __ASC_ADDRESS(uint16_t, __VA_ARGS__)
#define asc_create_iter_reg_b32(...) __ASC_ADDRESS(uint32_t, __VA_ARGS__)
#endif
