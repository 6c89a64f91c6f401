// A half is stored in the binary16 format.
#include <cstdint>
#include <cstdio>
#include <cstring>

#ifndef __ASCEMU__
using half = _Float16;
#endif

int main() {
    half h = static_cast<half>(-1.5f);
    uint16_t bits;
    memcpy(&bits, &h, 2);
    printf("%x\n", bits);
    bits = 0x3555;
    memcpy(&h, &bits, 2);
    printf("%.9g\n", static_cast<float>(h));
    return 0;
}
