// The ## operator joins unexpanded tokens and the result is rescanned.
#define JOIN(a, b) a##b
#define JOIN_VALUES(a, b) JOIN(a, b)
#define BITS 16
#define tile16 found
#define TYPE(n) uint ## n ## _t
#define FIXED left ## right
JOIN(tile, BITS); JOIN_VALUES(tile, BITS); TYPE(8); FIXED;
JOIN(<<, =) JOIN(-, >) JOIN(1, e3) JOIN(1., 5f) JOIN(L, "wide");
JOIN(a b, c d);
