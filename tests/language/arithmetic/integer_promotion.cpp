// Operands narrower than int are promoted before the operation.
#include <cstdint>
#include <cstdio>

int main() {
    uint8_t a = 200, b = 100;
    int8_t c = -128;
    uint16_t w = 65535;
    printf("%d\n", a + b);
    printf("%d\n", b - a);
    printf("%d\n", ~a);
    printf("%d\n", -c);
    printf("%d\n", w + 1);
    printf("%zu\n", sizeof(a + b));
    printf("%zu\n", sizeof(+c));
    return 0;
}
