// The members of a union share storage.
#include <cstdint>
#include <cstdio>
#include <cstring>

union Word {
    uint32_t bits;
    float real;
    uint8_t bytes[6];
};

int main() {
    Word w = {7};
    printf("%u\n", w.bits);
    w.real = 2.0f;
    Word copy = w;
    printf("%.9g\n", copy.real);
    uint32_t bits;
    memcpy(&bits, &w, 4);
    printf("%x\n", bits);
    printf("%zu\n", sizeof(Word));
    printf("%d\n", (void*)&w.bits == (void*)w.bytes);
    return 0;
}
