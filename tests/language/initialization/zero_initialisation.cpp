// Statics and value-initialised objects start at zero.
#include <cstdio>

struct Plain {
    int n;
    float* p;
};

Plain global;
int table[3];

struct Holder {
    int v[2];
    Plain inner;

    Holder() : v{}, inner() {}
};

int main() {
    printf("%d\n", global.n + table[2]);
    printf("%d\n", Plain().p == nullptr);
    Holder h;
    printf("%d\n", h.v[1] + h.inner.n);
    printf("%.17g\n", double());
    for (int i = 0; i < 2; ++i) {
        int fresh[2] = {};
        printf("%d\n", fresh[1]);
        fresh[1] = 5;
    }
    return 0;
}
