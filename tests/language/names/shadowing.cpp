// An inner declaration hides an outer one from that point on.
#include <cstdio>

int v = 1;

int main() {
    printf("%d\n", v);
    int v = 2;
    {
        printf("%d\n", v);
        int v = ::v + 10;
        printf("%d\n", v);
    }
    for (int v = 7; v < 8; ++v) {
        printf("%d\n", v);
    }
    printf("%d\n", v);
    return 0;
}
