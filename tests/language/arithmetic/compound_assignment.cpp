// Compound assignment computes in the common type and converts back.
#include <cstdint>
#include <cstdio>

int main() {
    uint8_t b = 250;
    b += 10;
    printf("%d\n", b);
    int n = 7;
    n *= 1.5;
    printf("%d\n", n);
    n = -8;
    n /= 2u;
    printf("%d\n", n);
    int16_t s = 0x4000;
    s <<= 1;
    printf("%d\n", s);
    (n = 3) += 4;
    printf("%d\n", n);
    return 0;
}
