// A lambda without captures converts to a function pointer.
#include <cstdio>

int apply(int (*f)(int), int v) { return f(v); }

const auto square = [](int v) { return v * v; };

int main() {
    printf("%d\n", apply(square, 5));
    printf("%d\n", apply([](int v) { return -v; }, 5));
    void (*hello)() = [] { puts("hello"); };
    hello();
    printf("%d\n", (+square)(6));
    return 0;
}
