// A struct can be copied through a byte buffer.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Tiling {
    uint32_t total;
    uint16_t tiles;
    int16_t tail;
    float scale;
};

int main() {
    Tiling a{4096, 8, -3, 0.5f};
    uint8_t wire[sizeof(Tiling)];
    memcpy(wire, &a, sizeof a);
    wire[4] = 9;
    Tiling b;
    for (size_t i = 0; i < sizeof b; ++i) {
        reinterpret_cast<uint8_t*>(&b)[i] = wire[i];
    }
    printf("%u\n", b.total);
    printf("%d\n", b.tiles);
    printf("%d\n", b.tail);
    printf("%.9g\n", b.scale);
    return 0;
}
