// Functions of integers ("整型数学库函数"). min, max and abs are those of basic/scalar.h.
#if __ASCEMU_ARCH__ == 3510
#define __ORDERED(prefix, T)                                 \
    inline T prefix##max(T x, T y) { return x > y ? x : y; } \
    inline T prefix##min(T x, T y) { return x < y ? x : y; }
__ORDERED(ll, long long) __ORDERED(ull, unsigned long long) __ORDERED(u, unsigned)
#undef __ORDERED
template <class... None> long labs(long x, None...) { return x < 0 ? -x : x; }
template <class... None> long long llabs(long long x, None...) { return x < 0 ? -x : x; }

inline int __mulhi(int x, int y) { return (long)x * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long)x * y >> 32; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{
    unsigned long long low = 0xffffffff;
    unsigned long long middle = (x >> 32) * (y & low) + ((x & low) * (y & low) >> 32);
    return (x >> 32) * (y >> 32) + (middle >> 32) + (((x & low) * (y >> 32) + (middle & low)) >> 32);
}
inline long long __mul64hi(long long x, long long y) { return __umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0); }
inline long long __mul_i32toi64(int x, int y) { return (long long)x * y; }
inline unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return (unsigned long long)x * y; }
inline int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
inline unsigned __sad(int x, int y, unsigned z) { return (x > y ? x - y : y - x) + z; }
inline unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x > y ? x - y : y - x) + z; }
inline int __hadd(int x, int y) { return ((long)x + y) >> 1; }
inline int __rhadd(int x, int y) { return ((long)x + y + 1) >> 1; }
inline unsigned __uhadd(unsigned x, unsigned y) { return ((unsigned long)x + y) >> 1; }
inline unsigned __urhadd(unsigned x, unsigned y) { return ((unsigned long)x + y + 1) >> 1; }
inline unsigned __byte_perm(unsigned x, unsigned y, unsigned s)
{
    unsigned long bytes = (unsigned long)y << 32 | x;
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) result |= (bytes >> (s >> 4 * i & 7) * 8 & 0xff) << 8 * i;
    return result;
}

inline int __simt_ones(unsigned long x)
{
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return ((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}
inline unsigned long __simt_reversed(unsigned long x)
{
    unsigned long low = 0xffffffff;
    for (int shift = 32; shift; shift >>= 1, low ^= low << shift) x = (x & low) << shift | (x >> shift & low);
    return x;
}
inline int __simt_lowest(unsigned long x) { return __simt_ones(~x & (x - 1)); }

#define __BITS(Signed, Unsigned)                                                                 \
    inline int __popc(Unsigned x) { return __simt_ones(x); }                                     \
    inline Unsigned __brev(Unsigned x) { return __simt_reversed(x) >> (64 - 8 * sizeof x); }     \
    inline int __ffs(Signed x) { return x ? __simt_lowest(x) + 1 : 0; }                          \
    inline int __clz(Signed x) { return x ? __simt_lowest(__brev((Unsigned)x)) : 8 * sizeof x; } \
    inline int __popc(Signed x) { return __popc((Unsigned)x); }                                  \
    inline int __ffs(Unsigned x) { return __ffs((Signed)x); }                                    \
    inline int __clz(Unsigned x) { return __clz((Signed)x); }
__BITS(int, unsigned) __BITS(long, unsigned long) __BITS(long long, unsigned long long)
#undef __BITS
#endif
