// Bitwise operators act on two's complement values.
#include <cstdint>
#include <cstdio>

uint32_t alignUp(uint32_t n, uint32_t to) { return (n + to - 1) & ~(to - 1); }

int main() {
    int n = -12;
    uint64_t all = ~0UL;
    printf("%d\n", n & 0xff);
    printf("%d\n", n | 3);
    printf("%d\n", n ^ -1);
    printf("%d\n", n & -n);
    printf("%u\n", alignUp(33, 32));
    printf("%lu\n", all & ~31u);
    printf("%lu\n", all & ~31);
    return 0;
}
