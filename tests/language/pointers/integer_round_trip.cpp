// A pointer survives conversion to an integer and back.
#include <cstdint>
#include <cstdio>

int main() {
    alignas(32) int32_t v[4] = {1, 2, 3, 4};
    uintptr_t address = reinterpret_cast<uintptr_t>(v);
    printf("%lu\n", address % 32);
    int32_t* p = reinterpret_cast<int32_t*>(address + 8);
    printf("%d\n", *p);
    *p = 30;
    printf("%d\n", v[2]);
    printf("%lu\n", (uint64_t)&v[3] - address);
    return 0;
}
