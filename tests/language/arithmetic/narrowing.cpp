// Conversion to a narrower integer keeps the low bits.
#include <cstdint>
#include <cstdio>

int8_t low(int v) { return v; }

int take(uint16_t v) { return v; }

int main() {
    int64_t big = 0x180000001;
    int32_t word = big;
    printf("%d\n", word);
    printf("%d\n", low(200));
    printf("%d\n", low(-129));
    printf("%d\n", take(-2));
    printf("%d\n", static_cast<int16_t>(70000));
    return 0;
}
