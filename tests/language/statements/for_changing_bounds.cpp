// A for loop rereads its counter and bound on every pass.
#include <cstdint>
#include <cstdio>

int main() {
    int limit = 10;
    int i;
    for (i = 0; i < limit; ++i) {
        if (i == 1) {
            i += 2;
        }
        --limit;
        printf("%d\n", i);
    }
    printf("%d\n", i);
    for (uint8_t b = 254; b != 2; ++b) {
        printf("%d\n", b);
    }
    for (uint32_t u = 2; u < 3; --u) {
        printf("%u\n", u);
    }
    return 0;
}
