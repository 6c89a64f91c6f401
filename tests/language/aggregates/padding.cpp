// Members are placed at multiples of their alignment.
#include <cstddef>
#include <cstdio>

struct Mixed {
    char a;
    double b;
    short c;
};

struct Outer {
    char tag;
    Mixed inner;
    int tail[3];
};

int main() {
    printf("%zu\n", sizeof(Mixed));
    printf("%zu\n", alignof(Mixed));
    printf("%zu\n", offsetof(Mixed, c));
    printf("%zu\n", offsetof(Outer, inner));
    printf("%zu\n", offsetof(Outer, tail));
    printf("%zu\n", sizeof(Outer));
    return 0;
}
