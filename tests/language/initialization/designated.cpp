// Designated initialisers leave other members at their defaults.
#include <cstdio>

struct Extent {
    int rows, cols;
};

struct Tiling {
    int cores = 8;
    Extent tile;
    float scale = 1.5f;
    int tail;
};

int main() {
    Tiling t = {.tile = {.rows = 2, .cols = 3}, .tail = 4};
    printf("%d\n", t.cores);
    printf("%d\n", t.tile.cols);
    printf("%.9g\n", t.scale);
    printf("%d\n", t.tail);
    Tiling u{.cores = 1};
    printf("%d\n", u.tile.rows);
    return 0;
}
