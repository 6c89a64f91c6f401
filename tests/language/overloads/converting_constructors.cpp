// An implicit constructor converts, but loses to a standard conversion.
#include <cstdio>

struct Size {
    int v;

    Size(int n) : v(n) {}
};

struct Exact {
    explicit Exact(int) {}
};

void f(Size s) { printf("%d\n", s.v); }

void f(Exact) { puts("exact"); }

void g(Size) { puts("size"); }

void g(double) { puts("double"); }

int main() {
    f(3);
    f('a');
    f(Exact(3));
    g(3);
    return 0;
}
