// Bit-fields pack from the lowest bit, and a zero width starts a new unit.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Packed {
    uint16_t low : 4, middle : 8, high : 4;
};

struct Split {
    uint32_t a : 1;
    uint32_t : 0;
    uint32_t b : 1;
};

int main() {
    Packed p{1, 0x23, 4};
    uint16_t bits;
    memcpy(&bits, &p, 2);
    printf("%x\n", bits);
    printf("%zu\n", sizeof(Split));
    return 0;
}
