// What the compiler knows with no #include. It is read before every source and every other shipped header.
#include <stdint.h>
#include <stddef.h>
#include <initializer_list>

typedef __half half;
typedef __bf16 bfloat16_t;
#define __builtin_expect(value, expected) (value)
#define __builtin_unreachable() ((void)0)

#include "basic/intrinsics.h"
