// Objects are built and changed during constant evaluation.
#include <cstdio>

struct Shape {
    int rows, cols;

    constexpr Shape(int r, int c) : rows(r), cols(c) {}

    constexpr void pad() { cols = (cols + 15) / 16 * 16; }

    constexpr int size() const { return rows * cols; }
};

constexpr Shape padded(Shape s) {
    s.pad();
    return s;
}

constexpr Shape TILE = padded({2, 17});
static_assert(TILE.size() == 64);

int main() {
    char store[TILE.cols];
    printf("%zu\n", sizeof store);
    printf("%d\n", TILE.size());
    return 0;
}
