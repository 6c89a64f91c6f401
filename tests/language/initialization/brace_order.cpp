// The elements of a braced list are evaluated left to right.
#include <cstdio>

int next() {
    static int n = 0;
    return ++n;
}

struct Digits {
    int v;

    Digits(int a, int b) : v(a * 10 + b) {}
};

int main() {
    int v[] = {next(), next()};
    printf("%d\n", v[0]);
    Digits d{next(), next()};
    printf("%d\n", d.v);
    return 0;
}
