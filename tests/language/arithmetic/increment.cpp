// Prefix and postfix steps yield different values and wrap in narrow types.
#include <cstdint>
#include <cstdio>

int main() {
    uint8_t b = 255;
    printf("%d\n", b++);
    printf("%d\n", b);
    printf("%d\n", --b);
    int8_t s = 127;
    ++s;
    printf("%d\n", s);
    float f = 0.5f;
    printf("%.9g\n", f++);
    printf("%.9g\n", ++f);
    int n = 0;
    ++ ++n;
    printf("%d\n", n);
    return 0;
}
