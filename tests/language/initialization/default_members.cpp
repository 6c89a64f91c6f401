// Default member initialisers see earlier members and yield to explicit ones.
#include <cstdio>

struct Plain {
    int rows = 2;
    int size = rows * 10;
};

struct Built {
    int a = 1;
    int b{a + 1};
    Built() = default;

    Built(int v) : a(v) {}
};

int main() {
    printf("%d\n", Plain{}.size);
    printf("%d\n", Plain{3}.size);
    printf("%d\n", Plain{3, 4}.size);
    printf("%d\n", Built().b);
    printf("%d\n", Built(7).b);
    return 0;
}
