// A number is one token, with separators, exponents and suffixes.
#define f wrong
#define E wrong
#define SAME(x) x
1'000'000 0xFF'FF SAME(1'0) 1.f 1.E+5 .5f 0x1p-3 0xE+E;
#if 1'024 == 0x4'00
separators
#endif
