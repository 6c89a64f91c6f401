// A member hides base overloads unless they are brought in.
#include <cstdio>

struct Base {
    void f(int) { puts("base"); }
};

struct Hiding : Base {
    void f(double) { puts("hiding"); }
};

struct Merging : Base {
    using Base::f;

    void f(double) { puts("merging"); }
};

int main() {
    Hiding().f(1);
    Merging().f(1);
    Merging().f(1.0);
    return 0;
}
