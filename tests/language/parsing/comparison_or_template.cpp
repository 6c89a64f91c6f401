// A less-than sign opens arguments only after a template name.
#include <cstdio>

struct Plain {
    int b;
};

struct Generic {
    template <bool B>
    int b(int v) {
        return B ? v : -v;
    }
};

int main() {
    constexpr int c = 2, d = 5;
    int e = 4;
    Plain a{1};
    Generic g;
    printf("%d\n", a.b < c && d > (e));
    printf("%d\n", g.b < c && d > (e));
    printf("%d\n", e < d > (0));
    return 0;
}
