// Arguments deduce types unless they are given explicitly.
#include <cstdint>
#include <cstdio>

template <typename T>
T larger(T a, T b) {
    return a > b ? a : b;
}

template <typename To, typename From>
To convert(From v) {
    return static_cast<To>(v);
}

int main() {
    printf("%d\n", larger(2, 3));
    printf("%.17g\n", larger<double>(2, 2.5));
    printf("%d\n", convert<uint8_t>(300));
    printf("%d\n", larger<uint8_t>(convert<int>(257.5), 2));
    return 0;
}
