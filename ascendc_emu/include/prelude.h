// What the compiler knows with no #include. It is read before every source and every other shipped header.
#include <stdint.h>
#include <stddef.h>
#include <initializer_list>

typedef __half half;
typedef __bf16 bfloat16_t;
#define __FLT_MAX__ 3.40282347e+38F
#define __FLT_MIN__ 1.17549435e-38F
#define __FLT_EPSILON__ 1.19209290e-7F
#define __DBL_MAX__ 1.7976931348623157e+308
#define __DBL_MIN__ 2.2250738585072014e-308
#define __DBL_EPSILON__ 2.2204460492503131e-16
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 9223372036854775807L
#define __builtin_inff() (1.0f / 0.0f)
#define __builtin_huge_valf() (1.0f / 0.0f)
#define __builtin_nanf(text) (0.0f / 0.0f)
#define __builtin_inf() (1.0 / 0.0)
#define __builtin_expect(value, expected) (value)
#define __builtin_unreachable() ((void)0)

constexpr int __builtin_popcountll(unsigned long long bits) { return bits ? 1 + __builtin_popcountll(bits & (bits - 1)) : 0; }
constexpr int __builtin_clzll(unsigned long long bits) { return bits ? __builtin_clzll(bits >> 1) - 1 : 64; }
constexpr int __builtin_ctzll(unsigned long long bits) { return __builtin_popcountll(~bits & (bits - 1)); }
constexpr int __builtin_popcountl(unsigned long bits) { return __builtin_popcountll(bits); }
constexpr int __builtin_clzl(unsigned long bits) { return __builtin_clzll(bits); }
constexpr int __builtin_ctzl(unsigned long bits) { return __builtin_ctzll(bits); }
constexpr int __builtin_popcount(unsigned bits) { return __builtin_popcountll(bits); }
constexpr int __builtin_clz(unsigned bits) { return __builtin_clzll(bits) - 32; }
constexpr int __builtin_ctz(unsigned bits) { return __builtin_ctzll(bits | 1ULL << 32); }

#include "basic/intrinsics.h"
#include "simt/placed.h"
#if __ASCEMU_ARCH__ == 3510
#include "simt/builtins.h"
#endif
