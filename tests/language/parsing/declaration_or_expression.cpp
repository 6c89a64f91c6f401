// What can be read as a declaration is one.
#include <cstdio>

struct Item {
    int v;

    Item(int n = 1) : v(n) {}
};

Item make() { return 3; }

int main() {
    Item(a);
    printf("%d\n", a.v);
    Item make();
    printf("%d\n", make().v);
    double d = 2.5;
    Item b((int(d)));
    printf("%d\n", b.v);
    int(n) = 4;
    Item(n).v == 4 ? puts("expression") : puts("other");
    return 0;
}
