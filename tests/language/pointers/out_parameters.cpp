// Pointers to pointers and references to pointers change the caller's pointer.
#include <cstddef>
#include <cstdint>
#include <cstdio>

uint8_t pool[16];

void allocate(void** out, size_t at) { *out = pool + at; }

void advance(uint8_t*& p) { p += 2; }

int main() {
    void* raw = nullptr;
    allocate(&raw, 4);
    uint8_t* p = static_cast<uint8_t*>(raw);
    advance(p);
    *p = 7;
    printf("%d\n", pool[6]);
    uint8_t** pp = &p;
    ++**pp;
    printf("%d\n", pool[6]);
    return 0;
}
