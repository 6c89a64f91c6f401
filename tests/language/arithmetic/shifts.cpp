// A shift has the type of its promoted left operand.
#include <cstdint>
#include <cstdio>

int main() {
    int n = -17;
    uint32_t u = 0x80000001u;
    uint8_t b = 0x81;
    uint64_t count = 4;
    printf("%d\n", n >> 2);
    printf("%x\n", u << 1);
    printf("%x\n", u >> 31);
    printf("%x\n", b << 8);
    printf("%x\n", u << count);
    printf("%lu\n", 1UL << 63);
    printf("%zu\n", sizeof(b << count));
    return 0;
}
