// Alignas raises alignment and size, and pragma pack lowers them.
#include <cstddef>
#include <cstdio>

struct alignas(32) Block {
    char c;
};

struct Spaced {
    char a;
    alignas(8) char b;
};

#pragma pack(push, 1)

struct Tight {
    char a;
    int b;
};

#pragma pack(pop)

int main() {
    printf("%zu\n", sizeof(Block));
    printf("%zu\n", offsetof(Spaced, b));
    printf("%zu\n", sizeof(Spaced));
    printf("%zu\n", sizeof(Tight));
    return 0;
}
