// Elements of an array of structs are separate objects.
#include <cstdio>

struct Tile {
    char tag;
    int size;
};

int main() {
    Tile tiles[3] = {{'a', 1}, {'b', 2}};
    tiles[2] = tiles[0];
    tiles[0].size = 9;
    for (Tile* t = tiles; t != tiles + 3; ++t) {
        printf("%d\n", t->size);
    }
    printf("%zu\n", sizeof tiles / sizeof *tiles);
    return 0;
}
