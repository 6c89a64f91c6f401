// Memcpy reinterprets the bits of a scalar.
#include <cstdint>
#include <cstdio>
#include <cstring>

template <typename To, typename From>
To bitCast(From v) {
    To out;
    memcpy(&out, &v, sizeof out);
    return out;
}

int main() {
    printf("%x\n", bitCast<uint32_t>(1.0f));
    printf("%.9g\n", bitCast<float>(0x40490fdbu));
    printf("%ld\n", bitCast<int64_t>(-2.0));
    printf("%d\n", bitCast<int16_t>(uint16_t{65535}));
    return 0;
}
