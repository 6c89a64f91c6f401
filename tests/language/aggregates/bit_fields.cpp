// Bit-fields truncate what is stored and extend their sign.
#include <cstdint>
#include <cstdio>

struct Config {
    uint32_t mode : 3;
    int32_t delta : 4;
    uint32_t count : 9;
};

int main() {
    Config c{7, -3, 511};
    ++c.mode;
    printf("%d\n", c.mode);
    printf("%d\n", c.delta);
    int nine = 9;
    c.delta = nine;
    printf("%d\n", c.delta);
    printf("%d\n", c.count - 512 < 0);
    printf("%zu\n", sizeof c);
    return 0;
}
