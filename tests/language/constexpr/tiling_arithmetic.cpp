// Constexpr functions size arrays and also run at run time.
#include <cstdint>
#include <cstdio>

constexpr uint32_t ceilDiv(uint32_t a, uint32_t b) { return (a + b - 1) / b; }

constexpr uint32_t TOTAL = 1000;
constexpr uint32_t TILES = ceilDiv(TOTAL, 128);
static_assert(TILES == 8, "eight tiles");

int main() {
    float sums[TILES];
    printf("%zu\n", sizeof sums);
    uint32_t n = 257;
    printf("%u\n", ceilDiv(n, 128));
    return 0;
}
