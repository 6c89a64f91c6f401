// Deduction looks inside arrays, template arguments and bases.
#include <cstddef>
#include <cstdio>

template <typename T, int N>
struct Buffer {};

struct Floats : Buffer<float, 8> {};

template <typename T, int N>
size_t bytes(const Buffer<T, N>&) {
    return sizeof(T) * N;
}

template <typename T, size_t N>
size_t count(T (&)[N]) {
    return N;
}

int main() {
    int grid[3][5];
    printf("%zu\n", count(grid));
    printf("%zu\n", count(grid[0]));
    printf("%zu\n", bytes(Buffer<short, 3>()));
    printf("%zu\n", bytes(Floats()));
    return 0;
}
