// A delegating constructor runs its target first.
#include <cstdio>

struct Tile {
    int rows, cols;

    Tile(int r, int c) : rows(r), cols(c) { puts("full"); }

    Tile(int n) : Tile(n, n) { puts("square"); }

    Tile() : Tile{16} { ++cols; }
};

int main() {
    Tile t;
    printf("%d\n", t.rows);
    printf("%d\n", t.cols);
    return 0;
}
