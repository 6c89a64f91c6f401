// Unsigned arithmetic wraps at the width of its type.
#include <cstdint>
#include <cstdio>

int main() {
    uint32_t a = 4294967295u;
    uint64_t b = 0;
    printf("%u\n", a + 2);
    printf("%u\n", a * a);
    printf("%u\n", -a);
    printf("%lu\n", b - 1);
    printf("%lu\n", (b - 1) * 3);
    printf("%u\n", (a + 10) / 2);
    printf("%d\n", a + 1 < a);
    return 0;
}
