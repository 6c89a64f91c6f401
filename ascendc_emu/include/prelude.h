// What the compiler knows with no #include. It is read before every source and every other shipped header.
#include <stdint.h>
#include <stddef.h>
#include <initializer_list>
#include <bits/builtins.h>
#include <bits/storage.h>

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

// A built-in of the vendor's compiler ("AOT编译优化").
template <class T> constexpr T convert_from_bytes(const unsigned char* bytes) { return *(const T*)bytes; }

#include "basic/intrinsics.h"
#include "simt/placed.h"
#if __ASCEMU_ARCH__ == 3510
#include "simt/builtins.h"
#endif
