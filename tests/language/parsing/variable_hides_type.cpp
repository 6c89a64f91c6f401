// A variable hides a type of the same name.
#include <cstdio>

struct Tile {
    int n;
};

using Count = int;

int main() {
    int n = 3;
    {
        int Count = 5;
        Count * n;
        printf("%d\n", (Count)*n);
        printf("%d\n", (Count)-n);
    }
    Count* p = &n;
    Tile Tile{2};
    struct Tile other{*p};
    printf("%d\n", Tile.n * other.n);
    return 0;
}
