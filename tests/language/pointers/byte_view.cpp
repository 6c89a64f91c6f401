// Any object can be read and written as little-endian bytes.
#include <cstdint>
#include <cstdio>
#include <cstring>

int main() {
    uint32_t word = 0x11223344;
    auto* bytes = reinterpret_cast<unsigned char*>(&word);
    for (int i = 0; i < 4; ++i) {
        printf("%x\n", bytes[i]);
    }
    bytes[3] = 0xff;
    printf("%x\n", word);
    memset(&word, 1, 2);
    printf("%x\n", word);
    return 0;
}
