// Loads and stores with cache hints, which change no result, and address spaces ("访存函数", "地址空间谓词函数").
#if __ASCEMU_ARCH__ == 3510
#include "rules.h"

#define __SHORT(name) name##2, name##4, u##name##2, u##name##4
#define __CACHED                                                                                                       \
    template <class T>                                                                                                 \
    [[supports(__simt_plain<T>, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long, \
               long long, unsigned long long, half, bfloat16_t, float, half2, bfloat16x2_t, float2, float4,            \
               __SHORT(char), __SHORT(short), __SHORT(int), __SHORT(long), __SHORT(longlong))]]
#define __IN_GM(name, address) __RULE(__simt_space(address) == __SimtSpace::gm, "param-position", #name " needs an address in GM")
__CACHED [[signals]] __simt_plain<T> asc_ldcg(T* address) { __IN_GM(asc_ldcg, address); return *address; }
__CACHED __simt_plain<T> asc_ldca(T* address) { __IN_GM(asc_ldca, address); return *address; }
__CACHED void asc_stcg(T* address, __simt_plain<T> val) { __IN_GM(asc_stcg, address); *address = val; }
__CACHED void asc_stwt(T* address, __simt_plain<T> val) { __IN_GM(asc_stwt, address); *address = val; }
#define __REFRESH(name)                                                                                 \
    template <class... None> void name(const void* dst, None...)                                        \
    {                                                                                                   \
        __IN_GM(name, dst);                                                                             \
        else __ADVICE(__simt_is_allocated(dst), "param-range", #name " is given an address outside every allocation"); \
    }
__REFRESH(asc_dcci_single) __REFRESH(asc_dcci_entire)
template <class... None> void asc_nop(None...) {}

#define __IN_A_KERNEL(name) __ADVICE(__simt_is_kernel(), "param-wrong-core", #name " is documented only for SIMT kernels, not for asc_vf_call")
#define __SPACE(is, to, from, space, base, pointer)                                                               \
    inline unsigned is(const void* ptr) { __IN_A_KERNEL(is); return __simt_space(ptr) == __SimtSpace::space; }    \
    inline size_t to(const void* ptr)                                                                             \
    {                                                                                                             \
        __IN_A_KERNEL(to);                                                                                        \
        if (!ptr) return (uint32_t)-base;                                                                         \
        __RULE(__simt_space(ptr) == __SimtSpace::space, "param-position", #to " is given a pointer into another space"); \
        return (size_t)ptr;                                                                                       \
    }                                                                                                             \
    inline void* from(size_t rawbits) { __IN_A_KERNEL(from); return rawbits == ~0UL ? (void*)(rawbits + base) : pointer; }
__SPACE(__isGlobal, __cvta_generic_to_global, __cvta_global_to_generic, gm, 0, (void*)rawbits)
__SPACE(__isUbuf, __cvta_generic_to_ubuf, __cvta_ubuf_to_generic, ub, 0x80000, (void*)(__ubuf__ void*)rawbits)
__SPACE(__isLocal, __cvta_generic_to_local, __cvta_local_to_generic, stack, 0x100000, (void*)(rawbits < 0x100000 ? rawbits + 0x100000 : rawbits))
#undef __SHORT
#undef __CACHED
#undef __IN_GM
#undef __REFRESH
#undef __IN_A_KERNEL
#undef __SPACE
#endif
