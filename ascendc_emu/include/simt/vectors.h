// Short vectors ("内置数据类型").
#if __ASCEMU_ARCH__ == 3510
#define __VECTORS(name, T)                                             \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                 \
    struct name##3 { T x, y, z; };                                     \
    struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };           \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
    inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__VECTORS(char, signed char) __VECTORS(uchar, unsigned char) __VECTORS(short, short) __VECTORS(ushort, unsigned short)
__VECTORS(int, int) __VECTORS(uint, unsigned) __VECTORS(long, long) __VECTORS(ulong, unsigned long)
__VECTORS(longlong, long long) __VECTORS(ulonglong, unsigned long long) __VECTORS(float, float)
#undef __VECTORS

#define __OPERATOR(Pair, op)                                                    \
    Pair operator op(Pair other) const { return {x op other.x, y op other.y}; } \
    Pair& operator op##=(Pair other) { return *this = *this op other; }
#define __PAIR(Pair, T, make)                                                           \
    struct alignas(4) Pair {                                                            \
        T x, y;                                                                         \
        __OPERATOR(Pair, +) __OPERATOR(Pair, -) __OPERATOR(Pair, *) __OPERATOR(Pair, /) \
    };                                                                                  \
    inline Pair make(T x, T y) { return {x, y}; }
__PAIR(half2, __half, make_half2) __PAIR(bfloat16x2_t, __bf16, make_bfloat162)
#undef __PAIR
#undef __OPERATOR
#endif
